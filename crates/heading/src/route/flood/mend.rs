//! Follows edits to the map, at a cost that follows how many distances they change.

use super::{Cost, Flood};
use crate::Map;
use crate::route::lattice::Lattice;

/// Checking a node costs about as much as spreading to this many.
const CHECK: usize = 8;

impl Flood {
    /// Mends the costs about the suspects. False where starting again would be quicker, which must
    /// then be done.
    pub(super) fn mend(&mut self, map: &Map, lattice: &mut Lattice) -> bool {
        let mut suspects = std::mem::take(&mut self.suspects);
        // A node that no neighbour leads on from loses its cost, and they may have relied on it.
        let mut checked = 0;
        while checked < self.work / CHECK
            && let Some(&node) = suspects.get(checked)
        {
            let cost = self.costs.get(node);
            let leads_on = |(step, next): (usize, _)| {
                self.costs.get(next).0 + self.queue.steps[step] <= cost.0
            };
            if cost != Cost::NONE
                && node != self.goal
                && !lattice.neighbours(map, node).any(leads_on)
            {
                *self.costs.at(node) = Cost::NONE;
                suspects.extend(lattice.neighbours(map, node).map(|(_, next)| next));
            }
            checked += 1;
        }
        let is_mended = checked == suspects.len();
        if is_mended {
            for &node in &suspects {
                if self.costs.get(node) != Cost::NONE {
                    self.offer_from(map, lattice, node);
                }
            }
            self.sift(map, lattice);
        }
        suspects.clear();
        self.suspects = suspects;
        is_mended
    }

    /// Drops the offers of ways that there no longer are.
    fn sift(&mut self, map: &Map, lattice: &mut Lattice) {
        let (spacing, steps) = (self.queue.spacing, self.queue.steps);
        self.queue.sort(self.queue.focus, &mut |offer| {
            let (node, back) = (offer.node(), offer.step() ^ 4);
            lattice.links(map, node).steps >> back & 1 != 0
                && self.costs.get(spacing.next(node, back)).0 + steps[back] <= offer.cost
        });
    }
}
