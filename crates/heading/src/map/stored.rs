//! A map to its stored form and back.

use glam::IVec2;

use super::history::History;
use super::{ANY_EDGE, DOOR, Door, Map};
use crate::save::form;
use crate::{Blocks, Error};

impl Map {
    pub(crate) fn to_form(&self) -> form::Map {
        let Self {
            count,
            tile: _,
            per_tile: _,
            origin: _,
            wraps,
            bytes,
            sides: _,
            doors,
            history: _,
        } = self;
        let mut full = Vec::with_capacity(count.element_product() as usize);
        let mut shaped = Vec::new();
        for y in 0..count.y {
            let row = &bytes[self.index(IVec2::new(0, y))..][..count.x as usize];
            full.extend(row.iter().map(|byte| byte & Blocks::ALL.bits()));
            let columns =
                (0..).zip(row).filter(|&(_, byte)| byte & ANY_EDGE != 0 && byte & DOOR == 0);
            shaped.extend(columns.map(|(x, _)| self.shaped_cell(IVec2::new(x, y))));
        }
        form::Map {
            cells: self.cells(),
            tile: self.tile(),
            origin: self.origin(),
            wraps: *wraps,
            fingerprint: self.fingerprint(),
            full,
            shaped,
            doors: doors.iter().map(|(cell, door)| door.to_form(*cell)).collect(),
        }
    }

    fn shaped_cell(&self, cell: IVec2) -> form::ShapedCell {
        let parts =
            self.sides(cell).chunk_by(|a, b| (a.polygon, a.blocks) == (b.polygon, b.blocks));
        let parts = parts.map(|sides| form::Part {
            blocks: sides[0].blocks,
            filled: sides[0].polygon.is_some(),
            segments: sides.iter().map(|side| [side.edge.start, side.edge.end]).collect(),
        });
        form::ShapedCell { cell, parts: parts.collect() }
    }

    /// The map had `revision` before the cells were `edited`. Caches trust a revision, so it must
    /// follow from the contents: no file may choose it.
    pub(crate) fn from_form(
        form: form::Map,
        revision: u64,
        edited: &[IVec2],
    ) -> Result<Self, Error> {
        let form::Map { cells, tile, origin, wraps, fingerprint, full, shaped, doors } = form;
        let mut full = full.into_iter().map(Blocks::from_bits_truncate);
        let map = Self::from_fn(cells, tile, |_| full.next().unwrap_or_default())?;
        let mut map = map.with_origin(origin)?.wrapping(wraps);
        for door in doors {
            map.add_door(door.cell, door.to_door())?;
        }
        for form::ShapedCell { cell, parts } in &shaped {
            parts
                .iter()
                .for_each(|part| map.add_sides(*cell, &part.segments, part.blocks, part.filled));
        }
        shaped.iter().for_each(|shaped| map.mend_seams_around(shaped.cell));
        map.history = History::new(revision);
        edited.iter().for_each(|&cell| map.history.changed(cell, 0));
        map.history.fingerprint = fingerprint;
        Ok(map)
    }
}

impl Door {
    fn to_form(self, cell: IVec2) -> form::Door {
        let Self {
            axis,
            blocks,
            duration,
            opens_within,
            openness,
            told_to_open,
            visited: _,
            occupied: _,
        } = self;
        form::Door { cell, axis, blocks, duration, opens_within, openness, told_to_open }
    }
}

impl form::Door {
    pub(crate) fn to_door(&self) -> Door {
        let Self { cell: _, axis, blocks, duration, opens_within, openness, told_to_open } = *self;
        Door { blocks, duration, opens_within, openness, told_to_open, ..Door::new(axis) }
    }
}
