//! Tells a cache which cells have changed since it last looked, even across a rollback.

use glam::IVec2;

use crate::Map;

/// How many edits are kept, in case they are undone.
const KEPT: usize = 256;

/// The cells from a revision's first edit on may differ from how they were in it.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    since: u64,
    pub cell: IVec2,
}

#[derive(Default)]
pub(super) struct Stamp {
    layout: u64,
    revision: u64,
    trail: Vec<Edit>,
}

impl Stamp {
    /// Moves on to the map as it is. Gives the edits that may have changed a route, or `None` where
    /// any might have.
    #[inline]
    pub(super) fn catch_up(&mut self, map: &Map) -> Option<&[Edit]> {
        let first =
            if self.layout == map.layout() { Some(self.trail.len()) } else { self.extend(map) };
        (self.layout, self.revision) = (map.layout(), map.revision());
        self.trail.get(first?..)
    }

    /// Adds the map's edits since the last revision that both know, and says where that one starts.
    fn extend(&mut self, map: &Map) -> Option<usize> {
        let trail = &mut self.trail;
        if let Some(&Edit { since: stale, .. }) = trail.iter().nth_back(KEPT) {
            trail.drain(..=trail.iter().rposition(|edit| edit.since == stale)?);
        }
        let mut seen = [self.revision].into_iter().chain(trail.iter().rev().map(|edit| edit.since));
        let Some((shared, cells)) = seen.find_map(|seen| Some((seen, map.edits_since(seen)?)))
        else {
            trail.clear();
            return None;
        };
        let first = trail.iter().position(|edit| edit.since == shared).unwrap_or(trail.len());
        trail[first..].iter_mut().for_each(|edit| edit.since = shared);
        trail.extend(cells.map(|cell| Edit { since: shared, cell }));
        Some(first)
    }
}
