//! The few edges that a short move can meet, found once for all its sweeps.

use arrayvec::ArrayVec;
use glam::{DVec2, IVec2};

use super::outline::Overlap;
use super::sweep::{Sweep, Touch};
use super::{Edge, Outline};
use crate::{Blocks, Map};

/// Past this many tiles a move searches as it goes, since most of its vicinity is off its way.
const LONGEST_MOVE: f64 = 1.5;

#[derive(Default)]
pub(super) struct Vicinity {
    edges: ArrayVec<(Edge, IVec2), 24>,
}

impl Vicinity {
    /// Gathers the edges that an outline could touch within `distance`, and says whether that is
    /// all of them.
    #[inline]
    pub(super) fn gather(&mut self, map: &Map, outline: &Outline, distance: f64) -> bool {
        if distance > LONGEST_MOVE * map.unit() {
            return false;
        }
        // Being put on one surface after another can add a little to the way.
        let outline = outline.grown(distance + 4.0 * outline.tolerance.embedded());
        let (reach, mut has_all) = (outline.reach(), true);
        map.edges_in(outline.bounds(), Blocks::BODIES, |edge, cell| {
            if edge.nearest_to(outline.centre).distance_squared(outline.centre) < reach * reach {
                has_all &= self.edges.try_push((*edge, cell)).is_ok();
            }
        });
        has_all
    }

    #[inline]
    pub(super) fn deepest_overlap(&self, outline: &Outline, least: f64) -> Option<Overlap> {
        let overlaps = self.edges.iter().filter_map(|(edge, _)| outline.overlap(edge, least));
        overlaps.reduce(|a, b| if b.depth > a.depth { b } else { a })
    }

    #[inline(always)]
    pub(super) fn sweep(&self, outline: Outline, motion: DVec2) -> Option<(Touch, IVec2)> {
        if self.edges.is_empty() {
            return None;
        }
        let (mut sweep, mut hit_cell) = (Sweep::new(outline, motion), IVec2::ZERO);
        for (edge, cell) in &self.edges {
            if sweep.meet(edge, 0.0) {
                hit_cell = *cell;
            }
        }
        sweep.first.map(|touch| (touch, hit_cell))
    }
}
