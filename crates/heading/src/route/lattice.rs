//! The places where a circle can stand, and the steps between them.
//!
//! Among full cells, a circle no wider than a tile needs only the cells' middles. Otherwise there
//! is a node every half tile, which also falls in the middle of a gap of an even width.

use glam::{DVec2, IVec2, Vec2};

use super::clearance::nodes_between;
use super::islands::Islands;
use super::pages::Pages;
use super::spot::Spot;
use crate::collide::Edge;
use crate::map::{floor, mask};
use crate::{Blocks, Map};

/// A node's links are a bit for each of these. The last four undo the first four.
pub(super) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];
/// The cost of the shortest step. Whole numbers add up the same in any order.
pub(super) const UNIT_COST: u64 = 1 << 28;
/// Tiles that are longer than this many times their width cost as if they weren't.
const MOST_STRETCH: f64 = 64.0;

/// Where the nodes are, and what they are for. Circles with equal ones can share a lattice.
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
        let origin = map.corner_of(IVec2::ZERO);
        if f64::from(radius) <= map.unit() / 2.0 && !map.has_shapes() {
            Self { count: cells, step: tile, first: origin + tile / 2.0, wraps, radius: None }
        } else {
            // A circle as large as the map fits nowhere that a larger one doesn't.
            let radius = Some(radius.min(map.size().max_element()).max(0.0));
            Self {
                count: cells * 2 + i32::from(!wraps),
                step: tile / 2.0,
                first: origin,
                wraps,
                radius,
            }
        }
    }

    pub(super) fn costs(&self) -> [u64; 8] {
        let step = (self.step / self.step.min_element()).min(DVec2::splat(MOST_STRETCH));
        let cost = |length: f64| (length * UNIT_COST as f64 + 0.5) as u64;
        let (x, y, diagonal) = (cost(step.x), cost(step.y), cost(step.length()));
        [x, y, diagonal, diagonal, x, y, diagonal, diagonal]
    }

    pub(super) fn length(&self, cost: u64) -> f32 {
        (cost as f64 / UNIT_COST as f64 * self.step.min_element()) as f32
    }

    /// The node itself, unless it is off the map.
    #[inline]
    pub(super) fn home(&self, node: IVec2) -> Option<IVec2> {
        let is_within = node.as_uvec2().cmplt(self.count.as_uvec2()).all();
        if is_within { Some(node) } else { self.wraps.then(|| node.rem_euclid(self.count)) }
    }

    /// The fewest steps along each axis from one node to another.
    pub(super) fn apart(&self, a: IVec2, b: IVec2) -> IVec2 {
        let apart = (a - b).abs();
        if self.wraps { apart.min(self.count - apart) } else { apart }
    }

    /// The nodes that an edit of a cell can change.
    pub(super) fn around(self, map: &Map, cell: IVec2) -> impl Iterator<Item = IVec2> {
        // A link depends on the spots at both its ends, and an edit mends its neighbours' seams.
        let sight = self.radius.map_or(0.0, |radius| Spot::sight(self.step, radius.into()));
        let margin = floor(sight / self.step).min(self.count) + 2;
        let [first, last] = [cell, cell + 1].map(|corner| self.nearest(map.corner_of(corner)));
        nodes_between(first - margin, last + margin).filter_map(move |node| self.home(node))
    }

    fn nearest(&self, point: DVec2) -> IVec2 {
        floor((point - self.first) / self.step + 0.5)
    }

    fn middle(&self, node: IVec2) -> DVec2 {
        self.first + node.as_dvec2() * self.step
    }
}

/// The state of a map that something was worked out from.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    layout: u64,
    revision: u64,
}

impl Stamp {
    /// Moves on to the map as it is. If routes may have changed, gives the cells that were edited,
    /// where those are known.
    pub(super) fn catch_up<'a>(
        &mut self,
        map: &'a Map,
    ) -> Option<Option<impl Iterator<Item = IVec2> + use<'a>>> {
        let old = std::mem::replace(self, Self { layout: map.layout(), revision: map.revision() });
        (old.layout != self.layout).then(|| map.edits_since(old.revision))
    }
}

#[derive(Default)]
pub(super) struct Lattice {
    pub spacing: Spacing,
    pub islands: Islands,
    stamp: Stamp,
    spots: Pages<Option<Spot>>,
    links: Pages<Option<u8>>,
    edges: Vec<Edge>,
    nearby: Vec<(f64, IVec2)>,
    /// The last goal and revision that an exit was found for. Chasers come in runs of one goal.
    last_exit: Option<((Vec2, u64), Option<IVec2>)>,
}

impl Lattice {
    /// Forgets what no longer holds.
    pub(super) fn update(&mut self, map: &Map, spacing: Spacing) {
        let edits = self.stamp.catch_up(map);
        let is_same = std::mem::replace(&mut self.spacing, spacing) == spacing;
        match edits {
            None if is_same => return,
            Some(Some(cells)) if is_same => {
                for node in cells.flat_map(|cell| spacing.around(map, cell)) {
                    self.spots.forget(node);
                    self.links.forget(node);
                }
            }
            _ => {
                self.spots.reset(spacing.count);
                self.links.reset(spacing.count);
            }
        }
        self.islands.reset(spacing.count);
        self.last_exit = None;
    }

    /// Which of the [`STEPS`] can be taken from a node. Each can be taken back.
    #[inline]
    pub(super) fn links(&mut self, map: &Map, node: IVec2) -> u8 {
        self.links.get(node).unwrap_or_else(|| self.find_links(map, node))
    }

    /// The nodes that a node links to, each with the number of its step.
    pub(super) fn neighbours(
        &mut self,
        map: &Map,
        node: IVec2,
    ) -> impl Iterator<Item = (usize, IVec2)> + use<> {
        let (links, spacing) = (self.links(map, node), self.spacing);
        crate::grid::ones(links.into())
            .filter_map(move |step| Some((step, spacing.home(node + STEPS[step])?)))
    }

    /// Where a circle stands at a node, if it can. The node may be beyond a wrapping map's edge.
    pub(super) fn place(&mut self, map: &Map, node: IVec2) -> Option<DVec2> {
        match self.spot(map, self.spacing.home(node)?) {
            Spot::Blocked => None,
            Spot::Open => Some(self.spacing.middle(node)),
            Spot::Near(offset) => Some(self.spacing.middle(node) + offset.as_dvec2()),
        }
    }

    /// The nearest node to a goal that has a straight line to it. A large circle may not get close.
    pub(super) fn exit(&mut self, map: &Map, goal: Vec2) -> Option<IVec2> {
        let question = (goal, map.revision());
        if let Some((_, exit)) = self.last_exit.filter(|last| last.0 == question) {
            return exit;
        }
        let reach = 1.5 * f64::from(self.spacing.radius.unwrap_or(0.0)) / self.spacing.step;
        let mut nearest = |rings| {
            self.nearest(map, goal, rings, |_, node, to| {
                map.is_clear(goal, to, 0.0).then_some(node)
            })
        };
        let exit = nearest(IVec2::ONE).or_else(|| nearest(floor(reach) + 2));
        self.last_exit = Some((question, exit));
        exit
    }

    /// What `accept` makes of the nearest node that a circle can go straight to. One that is
    /// squeezed, as a hull's bounding circle can be, takes a node that only its centre can.
    pub(super) fn entry<T>(
        &mut self,
        map: &Map,
        (from, radius): (Vec2, f32),
        mut accept: impl FnMut(&mut Self, IVec2) -> Option<T>,
    ) -> Option<T> {
        let mut has_room = false;
        let roomy = self.nearest(map, from, IVec2::ONE, |lattice, node, to| {
            let is_clear = map.is_clear(from, to, radius);
            has_room |= is_clear;
            is_clear.then(|| accept(lattice, node))?
        });
        if has_room {
            return roomy;
        }
        self.nearest(map, from, IVec2::splat(2), |lattice, node, to| {
            map.is_clear(from, to, 0.0).then(|| accept(lattice, node))?
        })
    }

    /// Offers the nodes within some rings of a point, each with its offset, the nearest first.
    fn nearest<T>(
        &mut self,
        map: &Map,
        point: Vec2,
        rings: IVec2,
        mut accept: impl FnMut(&mut Self, IVec2, Vec2) -> Option<T>,
    ) -> Option<T> {
        let (point, mut nearby) = (point.as_dvec2(), std::mem::take(&mut self.nearby));
        let middle = self.spacing.nearest(point);
        nearby.clear();
        for node in nodes_between(middle - rings, middle + rings) {
            nearby.extend(self.place(map, node).map(|place| (place.distance_squared(point), node)));
        }
        let mut found = None;
        while found.is_none()
            && let Some(best) =
                (0..nearby.len()).min_by(|&a, &b| nearby[a].0.total_cmp(&nearby[b].0))
        {
            let (_, node) = nearby.swap_remove(best);
            found = (self.place(map, node).zip(self.spacing.home(node)))
                .and_then(|(place, node)| accept(self, node, (place - point).as_vec2()));
        }
        self.nearby = nearby;
        found
    }

    fn spot(&mut self, map: &Map, node: IVec2) -> Spot {
        let Some(radius) = self.spacing.radius else {
            return if is_floor(map, node) { Spot::Near(Vec2::ZERO) } else { Spot::Blocked };
        };
        let (middle, step) = (self.spacing.middle(node), self.spacing.step);
        *(self.spots.at(node))
            .get_or_insert_with(|| Spot::find(map, middle, step, radius.into(), &mut self.edges))
    }

    fn find_links(&mut self, map: &Map, node: IVec2) -> u8 {
        let Some(radius) = self.spacing.radius else {
            link_cells(map, node, self.links.page(node));
            return self.links.get(node).unwrap_or(0);
        };
        let links = (0..8).fold(0, |links, step| {
            // Both ends ask the same question, so that rounding can't make a link one-way.
            let start = if step < 4 { Some(node) } else { self.spacing.home(node + STEPS[step]) };
            let is_linked =
                start.is_some_and(|start| self.joins(map, start, STEPS[step % 4], radius));
            links | u8::from(is_linked) << step
        });
        *self.links.at(node).insert(links)
    }

    fn joins(&mut self, map: &Map, node: IVec2, step: IVec2, radius: f32) -> bool {
        let (Some(from), Some(to)) = (self.place(map, node), self.place(map, node + step)) else {
            return false;
        };
        let mut ends = [Some(node), self.spacing.home(node + step)].into_iter().flatten();
        ends.any(|end| self.spots.get(end) == Some(Spot::Open))
            || map.passes(from, to - from, radius.into(), None)
    }
}

#[inline]
fn is_floor(map: &Map, cell: IVec2) -> bool {
    let byte = map.byte(cell);
    byte & mask(Blocks::BODIES) == 0 || (byte & Blocks::BODIES.bits() == 0 && !map.bars(cell))
}

/// Links all the cells on the page of one of them. A diagonal step cuts no corner.
fn link_cells(map: &Map, cell: IVec2, page: &mut [Option<u8>; super::pages::AREA]) {
    const SIDE: usize = super::pages::SIDE as usize;
    let corner = (cell & !(SIDE as i32 - 1)) - 1;
    let mut floor = [[0; SIDE + 2]; SIDE + 2];
    for (y, row) in (corner.y..).zip(&mut floor) {
        for (x, floor) in (corner.x..).zip(row) {
            *floor = if is_floor(map, IVec2::new(x, y)) { u8::MAX } else { 0 };
        }
    }
    for (links, [above, row, below]) in page.chunks_exact_mut(SIDE).zip(floor.array_windows()) {
        for (x, links) in links.iter_mut().enumerate() {
            let (east, south, west, north) = (row[x + 2], below[x + 1], row[x], above[x + 1]);
            let straight = east & 1 | south & 2 | west & 16 | north & 32;
            let down = south & (east & below[x + 2] & 4 | west & below[x] & 8);
            let up = north & (west & above[x] & 64 | east & above[x + 2] & 128);
            *links = Some((straight | down | up) & row[x + 1]);
        }
    }
}
