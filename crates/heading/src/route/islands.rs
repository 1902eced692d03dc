//! Parts of a lattice that are known to be cut off from the rest.
//!
//! A search only learns that there is no way by running out of nodes. For a body shut in a
//! cupboard that would cost the whole map, and again for every new goal.

use glam::IVec2;

use super::flood::{Cost, Flood};
use super::lattice::Lattice;
use super::pages::Pages;
use crate::Map;

#[derive(Default)]
pub(super) struct Islands {
    /// Each node's island, where that has been charted.
    numbers: Pages<u32>,
    count: u32,
    probe: Option<Box<Flood>>,
}

impl Islands {
    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.count = 0;
    }

    /// Takes note that a node's links may have changed.
    pub(super) fn doubt(&mut self, node: IVec2) {
        if self.numbers.get(node) != 0 {
            self.clear();
        }
    }

    /// Whether it is known that no way joins two nodes.
    pub(super) fn separate(&self, a: IVec2, b: IVec2) -> bool {
        self.numbers.get(a) != self.numbers.get(b)
    }

    /// Makes an island of all that a flood came to before it ran out.
    pub(super) fn chart(&mut self, flood: &Flood) {
        if self.numbers.get(flood.goal) != 0 {
            return;
        }
        self.count += 1;
        for (corner, costs) in flood.costs.iter() {
            let numbers = self.numbers.page(corner);
            for (number, &cost) in numbers.iter_mut().zip(costs) {
                *number = if cost == Cost::NONE { *number } else { self.count };
            }
        }
    }
}

impl Lattice {
    /// Spends about so much `work` on finding whether a node is shut in.
    pub(super) fn probe(&mut self, map: &Map, node: IVec2, work: usize) {
        let mut probe = self.islands.probe.take().unwrap_or_default();
        probe.restart(map, self, node);
        if probe.fill(map, self, work) {
            self.islands.chart(&probe);
        }
        self.islands.probe = Some(probe);
    }
}
