//! The distances to one node, found outward from it only as far as they are asked for.

use glam::{IVec2, U16Vec2};

use super::lattice::{Lattice, STEPS, Spacing, Stamp, UNIT_COST};
use super::pages::{AREA, Pages, SIDE, place};
use crate::Map;
use crate::grid::ones;

/// The cost of the best way so far from a node to the goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(pub u64);

impl Default for Cost {
    fn default() -> Self {
        Self(u64::MAX)
    }
}

/// Dijkstra's search, with a bucket for each shortest step's worth of cost. No node can improve
/// another in its own bucket, so they need no sorting.
#[derive(Default)]
pub(super) struct Flood {
    pub goal: IVec2,
    pub costs: Pages<Cost>,
    spacing: Spacing,
    /// The cost of each step.
    steps: [u64; 8],
    stamp: Stamp,
    /// A ring, whose length is a power of two.
    buckets: Vec<Vec<U16Vec2>>,
    /// The bucket to take next. Costs in it and before it are final.
    front: u64,
    waiting: usize,
}

impl Flood {
    /// Starts again, unless what it has found still holds.
    pub(super) fn update(&mut self, map: &Map, spacing: Spacing, goal: IVec2) {
        let edits = self.stamp.catch_up(map);
        let is_reached = |cell| spacing.around(map, cell).any(|node| self.costs.has_page(node));
        if (self.goal, self.spacing) == (goal, spacing)
            && edits.is_none_or(|cells| cells.is_some_and(|mut cells| !cells.any(is_reached)))
        {
            return;
        }
        (self.goal, self.spacing, self.front, self.waiting) = (goal, spacing, 0, 1);
        self.steps = spacing.costs();
        let longest = (self.steps[2] / UNIT_COST) as usize;
        self.buckets.resize_with((longest + 2).next_power_of_two(), Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets[0].push(goal.as_u16vec2());
        self.costs.reset(spacing.count);
        *self.costs.at(goal) = Cost(0);
    }

    /// The cost of the best way from a node, if there is one.
    pub(super) fn cost(&mut self, map: &Map, lattice: &mut Lattice, node: IVec2) -> Option<u64> {
        let mut work = 0usize;
        while self.costs.get(node).0 / UNIT_COST > self.front {
            if self.waiting == 0 || lattice.islands.separate(node, self.goal) {
                if self.waiting == 0 && work > 0 {
                    lattice.chart(map, self.goal, usize::MAX);
                }
                return None;
            }
            let milestone = (work + 1).next_power_of_two();
            work += self.spread(map, lattice);
            if work >= milestone {
                lattice.suspect(map, node, milestone);
            }
        }
        Some(self.costs.get(node).0)
    }

    pub(super) fn finish(&mut self, map: &Map, lattice: &mut Lattice) {
        while self.waiting > 0 {
            self.spread(map, lattice);
        }
    }

    /// Takes one bucket, and says how many nodes were in it.
    fn spread(&mut self, map: &Map, lattice: &mut Lattice) -> usize {
        let (steps, last) = (self.steps, self.buckets.len() - 1);
        let mut bucket = std::mem::take(&mut self.buckets[self.front as usize & last]);
        let Self { costs, buckets, waiting, front, spacing, .. } = self;
        let mut improve = |known: &mut Cost, cost: u64, node: IVec2| {
            if cost < known.0 {
                if cost / UNIT_COST != known.0 / UNIT_COST {
                    buckets[(cost / UNIT_COST) as usize & last].push(node.as_u16vec2());
                    *waiting += 1;
                }
                known.0 = cost;
            }
        };
        for node in bucket.iter().map(|node| node.as_ivec2()) {
            let (page, here) = (costs.page(node), place(node));
            let Cost(cost) = page[here];
            if cost / UNIT_COST != *front {
                continue;
            }
            let links = lattice.links(map, node);
            let is_inner = ((node + 1) & (SIDE - 1)).cmpgt(IVec2::ONE).all()
                && (node + 1).cmplt(spacing.count).all();
            if is_inner {
                // Comparing all eight without a branch leaves the one or two that it improves.
                let there = |step: usize| {
                    here.wrapping_add_signed((STEPS[step].y * SIDE + STEPS[step].x) as isize) % AREA
                };
                let is_better =
                    |step: usize| u8::from(cost + steps[step] < page[there(step)].0) << step;
                let better = (0..8).fold(0, |better, step| better | is_better(step));
                for step in ones((better & links).into()) {
                    improve(&mut page[there(step)], cost + steps[step], node + STEPS[step]);
                }
            } else {
                for (step, next) in lattice.neighbours(map, node) {
                    improve(costs.at(next), cost + steps[step], next);
                }
            }
        }
        let taken = bucket.len();
        bucket.clear();
        self.buckets[self.front as usize & last] = bucket;
        (self.front, self.waiting) = (self.front + 1, self.waiting - taken);
        taken
    }
}

impl Lattice {
    /// The nodes of a best way from one whose cost is final, itself included, to the goal.
    pub(super) fn descend<'a>(
        &'a mut self,
        map: &'a Map,
        costs: &'a Pages<Cost>,
        from: IVec2,
    ) -> impl Iterator<Item = glam::Vec2> + 'a {
        let (steps, mut next, mut turn) = (self.spacing.costs(), Some(from), false);
        std::iter::from_fn(move || {
            let node = next?;
            let Cost(cost) = costs.get(node);
            let mut best = (self.neighbours(map, node))
                .filter(|&(step, next)| costs.get(next).0.checked_add(steps[step]) == Some(cost));
            // Taking straight and diagonal steps by turns keeps it nearer a straight line.
            let first = best.next();
            turn = !turn;
            let is_due = |&(step, _): &(usize, IVec2)| (step & 2 != 0) == turn;
            next = first.filter(is_due).or_else(|| best.find(is_due)).or(first).map(|step| step.1);
            self.place(map, node).map(|place| map.settle(place))
        })
    }
}
