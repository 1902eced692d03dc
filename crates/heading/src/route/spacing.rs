//! Where the nodes of a lattice are, and what the steps between them cost.
//!
//! Among full cells, a circle no wider than a tile needs only the cells' middles. Otherwise there
//! is a node every half tile, which also falls in the middle of a gap of an even width.

use glam::{DVec2, IVec2};

use super::spot::Spot;
use crate::Map;
use crate::bits::floor;

/// Clockwise, so the odd ones are diagonal, and the last four undo the first four.
pub(super) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];
/// The cost of the longer straight step. Whole numbers add up the same in any order.
pub(super) const UNIT_COST: u64 = 1 << 32;
/// Tiles that are longer than this many times their width cost as if they weren't.
const MOST_STRETCH: f64 = 64.0;

/// Circles with equal ones can share a lattice.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spacing {
    pub count: IVec2,
    pub step: DVec2,
    first: DVec2,
    wraps: bool,
    /// The circle's radius, unless the nodes are the cells.
    pub radius: Option<f32>,
}

impl Spacing {
    pub(super) fn new(map: &Map, radius: f32) -> Self {
        let (cells, tile, wraps) = (map.cells().as_ivec2(), map.tile().as_dvec2(), map.wraps());
        let first = map.corner_of(IVec2::ZERO);
        if f64::from(radius) <= map.unit() / 2.0 && !map.has_shapes() {
            Self { count: cells, step: tile, first: first + tile / 2.0, wraps, radius: None }
        } else {
            // A circle as large as the map fits nowhere that a larger one doesn't.
            let radius = Some(radius.min(map.size().max_element()).max(0.0));
            Self { count: cells * 2 + i32::from(!wraps), step: tile / 2.0, first, wraps, radius }
        }
    }

    /// The cost of each of the [`STEPS`].
    pub(super) fn costs(&self) -> [u64; 8] {
        let step = (self.step / self.step.max_element()).max(DVec2::splat(MOST_STRETCH.recip()));
        STEPS.map(|way| ((way.as_dvec2() * step).length() * UNIT_COST as f64 + 0.5) as u64)
    }

    pub(super) fn length(&self, cost: u64) -> f32 {
        (cost as f64 / UNIT_COST as f64 * self.step.max_element()) as f32
    }

    /// The node itself, unless it is off the map.
    #[inline]
    pub(super) fn home(&self, node: IVec2) -> Option<IVec2> {
        let is_within = node.as_uvec2().cmplt(self.count.as_uvec2()).all();
        if is_within { Some(node) } else { self.wraps.then(|| node.rem_euclid(self.count)) }
    }

    /// The same, for a node that a link leads to.
    #[inline]
    pub(super) fn wrap(&self, node: IVec2) -> IVec2 {
        if self.wraps { self.home(node).unwrap_or(node) } else { node }
    }

    #[inline]
    pub(super) fn next(&self, node: IVec2, step: usize) -> IVec2 {
        self.wrap(node + STEPS[step % 8])
    }

    /// The fewest steps along each axis from one node to another.
    #[inline]
    pub(super) fn apart(&self, a: IVec2, b: IVec2) -> IVec2 {
        let apart = (a - b).abs();
        if self.wraps { apart.min(self.count - apart) } else { apart }
    }

    /// The nodes whose links an edit of a cell can change.
    pub(super) fn around(self, map: &Map, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let [first, last] = self.radius.map_or([cell - 1, cell + 1], |radius| {
            // A link depends on the spots at both ends, and an edit mends its neighbours' seams.
            let sight = Spot::sight(self.step, radius.into());
            let margin = floor(sight / self.step).min(self.count) + 2;
            let [first, last] = [cell, cell + 1].map(|corner| self.nearest(map.corner_of(corner)));
            [first - margin, last + margin]
        });
        between(first, last).filter_map(move |node| self.home(node))
    }

    pub(super) fn nearest(&self, point: DVec2) -> IVec2 {
        floor((point - self.first) / self.step + 0.5)
    }

    pub(super) fn middle(&self, node: IVec2) -> DVec2 {
        self.first + node.as_dvec2() * self.step
    }
}

/// Row by row, both ends included.
pub(super) fn between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| IVec2::new(x, y)))
}
