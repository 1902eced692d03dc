//! Sliding doors.

use glam::{DVec2, IVec2};

use super::{DOOR, EDGE_SHIFT, Map};
use crate::collide::{Edge, Outline};
use crate::error::{fraction, not_negative, positive};
use crate::{Blocks, Body, Error};

/// The share of its cell that a door's slab is thick.
const THICKNESS: f64 = 0.25;

/// One of the map's two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// A slab across the middle of a cell, a quarter of it thick, that opens by sliding toward −x or
/// −y. It is solid exactly as far as it is shut, and won't shut while a body overlaps its cell.
///
/// ```
/// use heading::{Axis, Door, Map};
///
/// let mut map = Map::from_text("...", 32.0)?;
/// map.add_door([1, 0], Door::new(Axis::Y))?;
/// assert!(!map.sees([16.0, 16.0], [80.0, 16.0]));
/// map.open_door([1, 0]);
/// map.step_doors(1.0, []);
/// assert!(map.sees([16.0, 16.0], [80.0, 16.0]));
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Door {
    /// The axis that it lies and slides along.
    pub axis: Axis,
    /// What it stops.
    pub blocks: Blocks,
    /// The seconds that it takes to open or shut.
    pub duration: f32,
    /// If set, it also opens by itself while a body is within this many tiles of its cell.
    pub opens_within: Option<f32>,
    pub(super) openness: f32,
    pub(super) told_to_open: bool,
    /// What the bodies about it ask for, within one step.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) visited: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) occupied: bool,
}

impl Door {
    /// A shut door that stops everything, takes 0.4 s to move, and moves when it is told to.
    #[must_use]
    pub const fn new(axis: Axis) -> Self {
        Self {
            axis,
            blocks: Blocks::ALL,
            duration: 0.4,
            opens_within: None,
            openness: 0.0,
            told_to_open: false,
            visited: false,
            occupied: false,
        }
    }

    /// The same door, but opening by itself for any body within 1.5 tiles of its cell, in 0.2 s: in
    /// time for one that comes at the default speed.
    #[must_use]
    pub const fn automatic(self) -> Self {
        Self { opens_within: Some(1.5), duration: 0.2, ..self }
    }

    /// From 0, shut, to 1, open.
    #[must_use]
    pub const fn openness(&self) -> f32 {
        self.openness
    }

    /// Whether a body that comes to it can expect to pass: it has been told to open, or is automatic.
    #[must_use]
    pub const fn admits(&self) -> bool {
        self.told_to_open || self.opens_within.is_some()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        positive("a door's duration", self.duration)?;
        fraction("a door's openness", self.openness)?;
        not_negative("a door's range", self.opens_within.unwrap_or(0.0))
    }
}

impl Map {
    /// Puts a door in a cell, in place of all that was there.
    pub fn add_door(&mut self, cell: impl Into<IVec2>, door: Door) -> Result<(), Error> {
        let cell = self.wrap_cell(cell.into());
        door.check()?;
        if !self.holds(cell) {
            return Err(Error::OutsideMap(cell));
        }
        let byte = DOOR | (door.blocks & Blocks::ALL).bits() << EDGE_SHIFT;
        self.replace(cell, byte);
        let (Ok(place) | Err(place)) = self.find_door(cell);
        self.doors.insert(place, (cell, door));
        self.history.changed(
            cell,
            u32::from(byte) << 2 | (door.axis as u32) << 1 | u32::from(door.told_to_open),
        );
        self.history.mix(door.duration.to_bits(), door.openness.to_bits());
        self.history.mix(door.opens_within.map_or(u32::MAX, f32::to_bits), 0);
        Ok(())
    }

    /// The door in a cell.
    #[must_use]
    #[inline]
    pub fn door(&self, cell: impl Into<IVec2>) -> Option<&Door> {
        let cell = cell.into();
        if self.byte(cell) & DOOR == 0 {
            return None;
        }
        self.find_door(cell).ok().map(|place| &self.doors[place].1)
    }

    /// Every door and its cell, row by row.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = (IVec2, &Door)> {
        self.doors.iter().map(|(cell, door)| (*cell, door))
    }

    /// Tells the door in a cell, if there is one, to open and stay open.
    pub fn open_door(&mut self, cell: impl Into<IVec2>) {
        self.tell_door(cell.into(), true);
    }

    /// Tells the door in a cell, if there is one, to shut once it is clear.
    pub fn shut_door(&mut self, cell: impl Into<IVec2>) {
        self.tell_door(cell.into(), false);
    }

    fn tell_door(&mut self, cell: IVec2, open: bool) {
        let Ok(place) = self.find_door(cell) else { return };
        let (cell, door) = &mut self.doors[place];
        if door.told_to_open != open {
            door.told_to_open = open;
            self.history.changed(*cell, open.into());
        }
    }

    /// Moves the doors on by `dt` seconds. They open for `bodies`, and wait for them.
    pub fn step_doors<'a>(&mut self, dt: f32, bodies: impl IntoIterator<Item = &'a Body>) {
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        let watching = self.doors.iter().filter_map(|(_, door)| {
            door.opens_within.or((!door.told_to_open && door.openness > 0.0).then_some(0.0))
        });
        if let Some(range) = watching.reduce(f32::max) {
            for body in bodies.into_iter().filter(|body| body.check().is_ok()) {
                self.notice(body, range.into());
            }
        }
        for (cell, door) in &mut self.doors {
            let (step, before) = (dt / door.duration, door.openness);
            if door.told_to_open || door.visited {
                door.openness = (before + step).min(1.0);
            } else if !door.occupied {
                door.openness = if before > step { before - step } else { 0.0 };
            }
            (door.visited, door.occupied) = (false, false);
            if door.openness != before {
                self.history.door_slid(*cell, door.openness);
            }
        }
    }

    /// Marks the doors that a body is near or in. None opens from farther than `range` tiles.
    fn notice(&mut self, body: &Body, range: f64) {
        let (outline, mut doors) = (Outline::of(body, self), std::mem::take(&mut self.doors));
        self.cells_with(DOOR, outline.grown(range * self.unit()).bounds(), |cell| {
            let Ok(place) = find(&doors, self.wrap_cell(cell)) else { return };
            let (door, area) =
                (&mut doors[place].1, [self.corner_of(cell), self.corner_of(cell + 1)]);
            door.occupied |= outline.overlaps_box(area);
            if let Some(tiles) = door.opens_within {
                door.visited |= outline.grown(f64::from(tiles) * self.unit()).overlaps_box(area);
            }
        });
        self.doors = doors;
    }

    pub(super) fn find_door(&self, cell: IVec2) -> Result<usize, usize> {
        find(&self.doors, self.wrap_cell(cell))
    }

    /// The corners of what shows of a door, measured from the map's origin.
    pub(super) fn door_slab(&self, cell: IVec2, door: &Door) -> Option<[DVec2; 2]> {
        let (mut min, mut max) =
            (DVec2::splat(0.5 - THICKNESS / 2.0), DVec2::splat(0.5 + THICKNESS / 2.0));
        min[door.axis as usize] = 0.0;
        max[door.axis as usize] = 1.0 - f64::from(door.openness);
        (door.openness < 1.0)
            .then(|| [min, max].map(|corner| (cell.as_dvec2() + corner) * self.tile))
    }

    /// The edges that the door in a cell has when it is shut.
    pub(crate) fn shut_door_edges(&self, cell: IVec2) -> Option<[Edge; 4]> {
        let edges = self.door_edges(cell, &Door { openness: 0.0, ..*self.door(cell)? })?;
        Some(edges.map(|edge| edge.shifted(self.origin)))
    }

    pub(super) fn door_edges(&self, cell: IVec2, door: &Door) -> Option<[Edge; 4]> {
        self.door_slab(cell, door).map(|[min, max]| Edge::of_box(min, max))
    }
}

/// Where a cell's door is among them, or where it would be.
fn find(doors: &[(IVec2, Door)], cell: IVec2) -> Result<usize, usize> {
    doors.binary_search_by_key(&(cell.y, cell.x), |(cell, _)| (cell.y, cell.x))
}
