//! Tells a cache which cells have changed since it last looked, even across a rollback.

use glam::IVec2;

use crate::Map;

/// How many edits are kept, in case they are undone.
const KEPT: usize = 256;

#[derive(Default)]
pub(super) struct Stamp {
    layout: u64,
    revision: u64,
    /// Revisions that it has seen. The cells from one's first entry on may differ from how they were.
    trail: Vec<(u64, IVec2)>,
}

impl Stamp {
    /// Moves on to the map as it is. Gives the cells that may have changed a route, or `None` where
    /// any might have.
    #[inline]
    pub(super) fn catch_up(&mut self, map: &Map) -> Option<impl ExactSizeIterator<Item = IVec2>> {
        let first =
            if self.layout == map.layout() { Some(self.trail.len()) } else { self.extend(map) };
        (self.layout, self.revision) = (map.layout(), map.revision());
        Some(self.trail[first?..].iter().map(|&(_, cell)| cell))
    }

    /// Adds the map's edits since the last revision that both know, and says where that one starts.
    fn extend(&mut self, map: &Map) -> Option<usize> {
        let trail = &mut self.trail;
        if let Some(&(stale, _)) = trail.iter().nth_back(KEPT) {
            trail.drain(..=trail.iter().rposition(|entry| entry.0 == stale)?);
        }
        let mut seen = [self.revision].into_iter().chain(trail.iter().rev().map(|entry| entry.0));
        let Some((shared, cells)) = seen.find_map(|seen| Some((seen, map.edits_since(seen)?)))
        else {
            trail.clear();
            return None;
        };
        let first = trail.iter().position(|entry| entry.0 == shared).unwrap_or(trail.len());
        trail[first..].iter_mut().for_each(|entry| entry.0 = shared);
        trail.extend(cells.map(|cell| (shared, cell)));
        Some(first)
    }
}
