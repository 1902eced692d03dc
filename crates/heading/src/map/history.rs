//! The latest edits, so that whatever was worked out from a map can tell if it still holds.

use glam::{IVec2, Vec2};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Map;

/// Past this many edits, starting afresh is cheaper than looking at each.
const REMEMBERED: usize = 64;

#[derive(Clone)]
pub(super) struct History {
    /// A hash of how the map was made and of every edit since. A counter would not tell two maps
    /// apart, nor two futures of one map after a rollback.
    revision: u64,
    /// The same, but for the sliding of doors, which changes no route.
    layout: u64,
    /// What stands for the map in a checksum. It starts as the revision does, but is carried through
    /// a saved world, and so is never trusted by a cache.
    pub fingerprint: u64,
    /// A ring of the revision before each edit, and its cell.
    edits: [(u64, IVec2); REMEMBERED],
    count: u64,
}

impl History {
    pub(super) fn new(revision: u64) -> Self {
        let edits = [(0, IVec2::ZERO); REMEMBERED];
        Self { revision, layout: revision, fingerprint: revision, edits, count: 0 }
    }

    pub(super) fn changed(&mut self, cell: IVec2, how: u32) {
        self.edits[self.count as usize % REMEMBERED] = (self.revision, cell);
        self.count = self.count.wrapping_add(1);
        self.mix(cell.x as u32, cell.y as u32);
        self.mix(how, 0);
    }

    pub(super) fn door_slid(&mut self, cell: IVec2, openness: f32) {
        let layout = self.layout;
        self.changed(cell, openness.to_bits());
        self.layout = layout;
    }

    pub(super) fn changed_all(&mut self, how: &[Vec2]) {
        self.count = 0;
        self.mix(how.len() as u32, 1);
        for vector in how {
            self.mix((vector.x + 0.0).to_bits(), (vector.y + 0.0).to_bits());
        }
    }

    pub(super) fn mix(&mut self, high: u32, low: u32) {
        let word = u64::from(high) << 32 | u64::from(low);
        for hash in [&mut self.revision, &mut self.layout, &mut self.fingerprint] {
            *hash = xxh3_64_with_seed(&word.to_le_bytes(), *hash);
        }
    }
}

impl Map {
    /// A number that changes with every edit and every move of a door. Maps that were made and
    /// edited alike have the same one.
    #[must_use]
    pub fn revision(&self) -> u64 {
        self.history.revision
    }

    /// A number that changes with every edit, but not as doors slide.
    pub(crate) fn layout(&self) -> u64 {
        self.history.layout
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.history.fingerprint
    }

    /// The cells that have changed since the map had that [`revision`](Self::revision), or `None`
    /// where any might have.
    #[must_use]
    pub fn edits_since(&self, revision: u64) -> Option<impl Iterator<Item = IVec2> + Clone> {
        let History { edits, count, .. } = &self.history;
        let edit = |number: u64| edits[number as usize % REMEMBERED];
        let first = if revision == self.revision() {
            *count
        } else {
            (count.saturating_sub(REMEMBERED as u64)..*count).rfind(|&n| edit(n).0 == revision)?
        };
        Some((first..*count).map(move |number| edit(number).1))
    }
}
