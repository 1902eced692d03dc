//! The distances to one node, found outward from it only as far as they are asked for.

mod mend;
mod queue;
mod run;

use glam::{IVec2, Vec2};

use self::queue::{Offer, Queue};
use super::lattice::Lattice;
use super::pages::{Pages, Spares, place};
use super::spacing::{Spacing, UNIT_COST};
use super::stamp::{Edit, Stamp};
use crate::Map;

/// A search that has done this much work for a node, and each time that doubles, spends a
/// sixteenth as much on finding whether the node is shut in.
const SUSPICIOUS: usize = 1024;

/// The cost of the best way so far from a node to the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cost(u64);

impl Cost {
    /// Dearer than any way, with room to add to it.
    pub(super) const NONE: Self = Self(u64::MAX / 4 * 3);
}

impl Default for Cost {
    fn default() -> Self {
        Self::NONE
    }
}

/// Dijkstra's search, or A* while all that is asked about lies to one side. It can stop, and go on
/// for another node. Ways are followed only roughly in order, and a node that gets a better one is
/// simply spread from again.
#[derive(Default)]
pub(super) struct Flood {
    pub goal: IVec2,
    pub costs: Pages<Cost>,
    queue: Queue,
    stamp: Stamp,
    /// How many times a node has been given a cost.
    work: usize,
    is_charted: bool,
    /// The nodes whose costs edits may have changed.
    suspects: Vec<IVec2>,
}

impl Flood {
    /// Follows the goal and the map. The lattice must already have.
    #[inline]
    pub(super) fn update(&mut self, map: &Map, lattice: &mut Lattice, goal: IVec2) {
        let is_same = (self.goal, self.queue.spacing) == (goal, lattice.spacing);
        let edits = self.stamp.catch_up(map).filter(|_| is_same);
        for &Edit { cell, .. } in edits.unwrap_or_default() {
            let nodes = lattice.spacing.around(map, cell);
            self.suspects.extend(nodes.filter(|&node| self.costs.get(node) != Cost::NONE));
        }
        if edits.is_none() || !(self.suspects.is_empty() || self.mend(map, lattice)) {
            self.restart(map, lattice, goal);
        }
    }

    /// Gives up all that it has found, so that its pages can serve another.
    pub(super) fn retire(&mut self, spares: &mut Spares<Cost>) {
        self.costs.clear_into(spares);
        self.queue.spacing = Spacing::default();
    }

    pub(super) fn restart(&mut self, map: &Map, lattice: &mut Lattice, goal: IVec2) {
        (self.goal, self.work, self.is_charted) = (goal, 0, false);
        self.queue.reset(lattice.spacing);
        self.costs.clear();
        *self.costs.at(goal) = Cost(0);
        self.offer_from(map, lattice, goal);
        self.focus(None);
    }

    /// The node that a circle at a point joins its way by.
    pub(super) fn entry(
        &mut self,
        map: &Map,
        lattice: &mut Lattice,
        from: Vec2,
        radius: f32,
    ) -> Option<IVec2> {
        lattice.entry(map, from, radius, |lattice, node| self.reach(map, lattice, node))
    }

    /// The length of the way from an [entry](Self::entry).
    pub(super) fn length(&self, entry: IVec2) -> f32 {
        self.queue.spacing.length(self.costs.get(entry).0)
    }

    /// The places on the way from an [entry](Self::entry), itself included.
    pub(super) fn way<'a>(
        &'a self,
        map: &'a Map,
        lattice: &'a mut Lattice,
        entry: IVec2,
    ) -> impl Iterator<Item = Vec2> {
        let Queue { spacing, steps, .. } = &self.queue;
        let mut next = Some((entry, self.costs.get(entry).0, 0));
        std::iter::from_fn(move || {
            let (node, cost, last_step) = next.take()?;
            let links = lattice.links(map, node).steps;
            // Taking straight and diagonal steps by turns keeps it nearer a straight line.
            for step in [1, 7, 0, 2, 6, 3, 5, 4].map(|turn| (last_step + turn) % 8) {
                let beside = spacing.next(node, step);
                let Cost(rest) = self.costs.get(beside);
                if (links >> step & 1 != 0) & (rest + steps[step] == cost) {
                    next = Some((beside, rest, step));
                    break;
                }
            }
            lattice.place(map, node).map(|place| map.settle(place))
        })
    }

    /// Spreads all round until it has done so much `work`. True if it ran out of nodes.
    pub(super) fn fill(&mut self, map: &Map, lattice: &mut Lattice, work: usize) -> bool {
        self.focus(None);
        while !self.queue.is_empty() && self.work < work {
            self.spread(map, lattice);
        }
        self.queue.is_empty()
    }

    /// Spreads until a node's cost is final, as are those on all its best ways. False if it has none.
    fn reach(&mut self, map: &Map, lattice: &mut Lattice, node: IVec2) -> bool {
        let is_final = |flood: &Self| flood.queue.is_past(flood.costs.get(node).0, node);
        if is_final(self) {
            return true;
        } else if lattice.islands.separate(node, self.goal) {
            return false;
        } else if self.work == 0 {
            self.focus(Some(node));
        } else if self.queue.estimate(node) > self.queue.estimate(self.goal) + UNIT_COST {
            self.focus(None);
        }
        let (before, mut milestone) = (self.work, SUSPICIOUS);
        while !is_final(self) && !self.queue.is_empty() {
            self.spread(map, lattice);
            if self.work - before >= milestone {
                lattice.probe(map, node, milestone / 16);
                if lattice.islands.separate(node, self.goal) {
                    return false;
                }
                milestone = (self.work - before) * 2;
            }
        }
        let has_way = self.costs.get(node) != Cost::NONE;
        if !has_way && !std::mem::replace(&mut self.is_charted, true) {
            lattice.islands.chart(self);
        }
        has_way
    }

    /// Takes one bucket of offers.
    fn spread(&mut self, map: &Map, lattice: &mut Lattice) {
        while let Some(offer) = self.queue.pop() {
            let (node, costs) = (offer.node(), self.costs.page(offer.node()));
            if offer.cost < costs[place(node)].0 {
                self.work +=
                    run::take(offer, costs, lattice.links_about(map, node), &mut self.queue);
            }
        }
    }

    /// Offers every step from a node that would be a gain. The queue must then be sorted.
    fn offer_from(&mut self, map: &Map, lattice: &mut Lattice, node: IVec2) {
        for (step, next) in lattice.neighbours(map, node) {
            let cost = self.costs.get(node).0 + self.queue.steps[step];
            if cost < self.costs.get(next).0 {
                self.queue.push(Offer::new(cost, next, step));
            }
        }
    }

    fn focus(&mut self, node: Option<IVec2>) {
        self.queue.sort(node, &mut |_| true);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::route::spacing::between;
    use crate::{Axis, Blocks, Door};

    /// Tries every link of every node, over and over until nothing changes.
    fn slow_costs(map: &Map, spacing: Spacing, goal: IVec2) -> Pages<Cost> {
        let (mut lattice, mut costs) = (Lattice::default(), Pages::default());
        lattice.update(map, spacing);
        *costs.at(goal) = Cost(0);
        let (steps, mut changed) = (spacing.costs(), std::collections::VecDeque::from([goal]));
        while let Some(node) = changed.pop_front() {
            for (step, next) in lattice.neighbours(map, node) {
                let cost = costs.get(node).0 + steps[step];
                if cost < costs.get(next).0 {
                    *costs.at(next) = Cost(cost);
                    changed.push_back(next);
                }
            }
        }
        costs
    }

    #[test]
    fn costs_are_the_least_whatever_has_been_asked_edited_or_undone() {
        let mut random = fastrand::Rng::with_seed(2);
        for number in 0..48 {
            let (tile, density) = ([1.0, [1.0, 0.4, 3.0][number % 3]], random.f32() * 0.3);
            let wall = |_| if random.f32() < density { Blocks::ALL } else { Blocks::NONE };
            let mut map = Map::from_fn([37, 26], tile, wall).unwrap().wrapping(number % 8 < 4);
            let (size, mut dice) = (map.size(), random.fork());
            let mut point = || size * Vec2::new(dice.f32(), dice.f32());
            for _ in 0..number % 2 * 6 {
                map.add_polyline(&[point(), point()], Blocks::ALL).unwrap();
            }
            let spacing = Spacing::new(&map, [0.15, 0.15, 0.15, 0.6][number % 4]);
            let (mut lattice, mut flood, goal) = (Lattice::default(), Flood::default(), point());
            let mut saved = map.clone();
            for round in 0..24 {
                match random.u8(..8) {
                    0 => saved.clone_from(&map),
                    1 => std::mem::swap(&mut saved, &mut map),
                    2 => map.clone_from(&saved),
                    _ => {}
                }
                for cell in [point(), point()].map(|point| map.cell_at(point)) {
                    match random.u8(..8) {
                        0 => map.add_door(cell, Door::new(Axis::X)).unwrap(),
                        _ => map.set(cell, map.full(cell) ^ Blocks::ALL),
                    }
                }
                lattice.update(&map, spacing);
                let Some(exit) = lattice.exit(&map, goal) else { continue };
                flood.update(&map, &mut lattice, exit);
                let expected = slow_costs(&map, spacing, exit);
                let [first, last] = match round % 8 {
                    7 => [IVec2::ZERO, IVec2::splat(80)],
                    _ => [spacing.nearest(point().as_dvec2()); 2],
                };
                for node in between(first, last).filter_map(|node| spacing.home(node)) {
                    let has_way = flood.reach(&map, &mut lattice, node);
                    let cost = if has_way { flood.costs.get(node) } else { Cost::NONE };
                    assert_eq!(cost.0, expected.get(node).0, "{node}, map {number}, round {round}");
                }
            }
        }
    }
}
