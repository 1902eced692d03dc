//! The way from a global tile number to the palette.

use std::rc::Rc;

use glam::{UVec2, Vec2};
use heading_art::{Flip, Frame, Stamp, Tile};

use super::image::StatedImage;
use super::tilesets::Tileset;
use super::{Reader, objects, properties};
use crate::document::Node;
use crate::error::Result;
use crate::plan::{Cut, Kind, Label, Look};

/// The top four bits of a global tile number are flips. The lowest is only for hexagonal maps.
const NUMBER_BITS: u32 = 0x0fff_ffff;
/// Global numbers below this are looked up in a table.
const TABLE_SIZE: usize = 1 << 20;

/// Splits a global tile number from its flips.
pub(super) fn split(gid: u32) -> (u32, Flip) {
    let bit = |index: u32| gid >> index & 1 != 0;
    (gid & NUMBER_BITS, Flip { mirror_x: bit(31), mirror_y: bit(30), transpose: bit(29) })
}

impl Reader<'_, '_> {
    /// A tile's index in the palette, which it joins on first use along with its frames.
    pub(super) fn palette_index(&mut self, tileset: usize, id: u32, user: Node<'_>) -> Result<u32> {
        let first_new = self.palette.tiles.len();
        let index = self.add_to_palette(tileset, id, user)?;
        let mut next = first_new;
        while next < self.palette.tiles.len() {
            let mut frames = std::mem::take(&mut self.palette.tiles[next].frames);
            for frame in &mut frames {
                frame.tile = self.add_to_palette(tileset, frame.tile, user)?;
            }
            self.palette.tiles[next].frames = frames;
            next += 1;
        }
        Ok(index)
    }

    fn add_to_palette(&mut self, tileset: usize, id: u32, user: Node<'_>) -> Result<u32> {
        let set = &mut self.tilesets.all[tileset];
        if let Some(&index) = set.in_palette.get(&id) {
            return Ok(index);
        }
        user.blame(self.files.budget.tiles.spend(1))?;
        let (size, old_properties) = (set.tile, set.old_properties.remove(&id));
        let (mut kind, frames) = match set.described.remove(&id) {
            Some(entry) => self.read_tile(entry.node(), size)?,
            None => {
                if (1..=id).contains(&set.count) && old_properties.is_none() {
                    self.lacking.push((id, set.count));
                }
                (Kind { size: size.as_vec2(), ..Kind::default() }, Vec::new())
            }
        };
        if let Some(table) = old_properties {
            kind.label.properties = properties::read_table(table.node(), &mut self.files.budget)?;
        }
        let set = &mut self.tilesets.all[tileset];
        if let (None, Some(sheet)) = (&kind.look, &set.sheet) {
            let Tileset { tile: size, margin, spacing, columns, .. } = *set;
            let cut = Cut::Numbered { number: id, size, margin, spacing, columns };
            kind.look = Some(Look { sheet: Rc::clone(sheet), cut });
        }
        let unstated = matches!(kind.look, Some(Look { cut: Cut::Whole, .. }));
        let room = if set.fills_cell { self.cell } else { kind.size };
        let (size, corner) = set.fit(kind.size, room);
        let offset = corner + Vec2::Y * (size.y - room.y);
        // A picture whose size the file leaves out takes its image's, once that is loaded.
        let size =
            if unstated && !set.fills_cell && kind.shapes.is_empty() { Vec2::ZERO } else { size };
        let index = self.palette.add(kind, Tile { size, offset, frames, ..Tile::default() });
        set.in_palette.insert(id, index);
        Ok(index)
    }

    fn read_tile(&mut self, node: Node<'_>, usual_size: UVec2) -> Result<(Kind, Vec<Frame>)> {
        let properties = properties::read(node, &mut self.files.budget)?;
        let label = Label { name: String::new(), class: objects::class(node).into(), properties };
        let mut kind = Kind { label, size: usual_size.as_vec2(), ..Kind::default() };
        if let Some(StatedImage { sheet, size }) = StatedImage::read(node)? {
            let corner = node.size(["x", "y"], UVec2::ZERO)?;
            let size = node.size(["width", "height"], size)?;
            let stated = size.min_element() > 0;
            kind.size = if stated { size.as_vec2() } else { kind.size };
            let cut = if stated { Cut::Rectangle { corner, size } } else { Cut::Whole };
            kind.look = Some(Look { sheet, cut });
        }
        if let Some(group) = node.get("objectgroup") {
            kind.shapes = self.read_shapes(group)?;
        }
        let frames = node.list("animation").map(|frame| {
            Ok(Frame { tile: frame.whole("tileid", 0)?, milliseconds: frame.whole("duration", 0)? })
        });
        Ok((kind, frames.collect::<Result<_>>()?))
    }

    #[inline]
    pub(super) fn stamp(&mut self, gid: u32, user: Node<'_>) -> Result<Stamp> {
        match self.stamps.get(gid as usize) {
            Some(&Some(known)) => Ok(known),
            _ => self.flipped_or_new(gid, user),
        }
    }

    #[cold]
    fn flipped_or_new(&mut self, gid: u32, user: Node<'_>) -> Result<Stamp> {
        let (number, flip) = split(gid);
        let slot = number as usize;
        if let Some(index) = self.stamps.get(slot).and_then(|&known| known?.tile()) {
            return Ok(Stamp::new(index, flip));
        }
        if number == 0 {
            return Ok(Stamp::EMPTY);
        }
        let (tileset, id) = self.locate(number, user)?;
        let index = self.palette_index(tileset, id, user)?;
        if slot < TABLE_SIZE {
            self.stamps.resize(self.stamps.len().max(slot + 1), None);
            self.stamps[slot] = Some(Stamp::new(index, Flip::default()));
        }
        Ok(Stamp::new(index, flip))
    }
}
