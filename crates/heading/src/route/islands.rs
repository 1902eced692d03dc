//! Parts of a lattice that are known to be cut off from the rest.
//!
//! A search only learns that there is no way by running out of nodes. For a body shut in a
//! cupboard that would cost the whole map, and again for every new goal.

use glam::IVec2;

use super::lattice::Lattice;
use super::pages::Pages;
use crate::Map;

#[derive(Default)]
pub(super) struct Islands {
    /// Each node's island, where that has been charted in full.
    numbers: Pages<u32>,
    count: u32,
    queue: Vec<IVec2>,
}

impl Islands {
    pub(super) fn reset(&mut self, count: IVec2) {
        self.numbers.reset(count);
        self.count = 0;
    }

    /// Whether it is known that no way joins two nodes.
    #[inline]
    pub(super) fn separate(&self, a: IVec2, b: IVec2) -> bool {
        self.count > 0 && self.numbers.get(a) != self.numbers.get(b)
    }
}

impl Lattice {
    /// For a search that has taken `work` nodes and not yet come to `node`: now and then spends a
    /// share of that on finding whether `node` is shut in.
    #[inline]
    pub(super) fn suspect(&mut self, map: &Map, node: IVec2, work: usize) {
        if work >= 1024 && work.is_power_of_two() {
            self.chart(map, node, work / 16);
        }
    }

    /// Charts a node's island, unless it has more than `most` nodes.
    pub(super) fn chart(&mut self, map: &Map, node: IVec2, most: usize) {
        if self.islands.numbers.get(node) != 0 {
            return;
        }
        let (number, mut queue) = (self.islands.count + 1, std::mem::take(&mut self.islands.queue));
        *self.islands.numbers.at(node) = number;
        queue.push(node);
        let mut done = 0;
        while done < queue.len().min(most) {
            for (_, next) in self.neighbours(map, queue[done]) {
                if std::mem::replace(self.islands.numbers.at(next), number) != number {
                    queue.push(next);
                }
            }
            done += 1;
        }
        if done == queue.len() {
            self.islands.count = number;
        } else {
            queue.iter().for_each(|&node| self.islands.numbers.forget(node));
        }
        queue.clear();
        self.islands.queue = queue;
    }
}
