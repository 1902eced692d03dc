//! Getting on to a lattice from a point, and off it to a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::lattice::Lattice;
use super::spacing::between;
use crate::Map;
use crate::bits::floor;

#[derive(Default)]
pub(super) struct Access {
    /// Nodes, by the bits of their squared distance from a point.
    nearby: BinaryHeap<Reverse<(u64, [i32; 2])>>,
    /// The last goal and revision that an exit was found for. Chasers come in runs of one goal.
    last_exit: Option<((Vec2, u64), Option<IVec2>)>,
}

impl Access {
    pub(super) fn forget(&mut self) {
        self.last_exit = None;
    }
}

impl Lattice {
    /// The nearest node to a goal that has a straight line to it. A large circle may not get close.
    pub(super) fn exit(&mut self, map: &Map, goal: Vec2) -> Option<IVec2> {
        let question = (goal, map.revision());
        if let Some((_, exit)) = self.access.last_exit.filter(|last| last.0 == question) {
            return exit;
        }
        let reach = 1.5 * f64::from(self.spacing.radius.unwrap_or(0.0)) / self.spacing.step;
        let mut nearest =
            |rings| self.nearest(map, goal, rings, &mut |_, _, to| map.is_clear(goal, to, 0.0));
        let exit = nearest(IVec2::ONE).or_else(|| nearest(floor(reach) + 2));
        self.access.last_exit = Some((question, exit));
        exit
    }

    /// The nearest node that a circle can go straight to, and that `has_way`. One that is squeezed,
    /// as a hull's bounding circle can be, takes a node that only its centre can.
    pub(super) fn entry(
        &mut self,
        map: &Map,
        from: Vec2,
        radius: f32,
        mut has_way: impl FnMut(&mut Self, IVec2) -> bool,
    ) -> Option<IVec2> {
        let mut has_room = false;
        let roomy = self.nearest(map, from, IVec2::ONE, &mut |lattice, node, to| {
            let is_clear = map.is_clear(from, to, radius);
            has_room |= is_clear;
            is_clear && has_way(lattice, node)
        });
        if has_room {
            return roomy;
        }
        self.nearest(map, from, IVec2::splat(2), &mut |lattice, node, to| {
            map.is_clear(from, to, 0.0) && has_way(lattice, node)
        })
    }

    /// The first node that `accept` takes, given its offset: a point's own, and then those within
    /// some rings of that, the nearest first.
    fn nearest(
        &mut self,
        map: &Map,
        point: Vec2,
        rings: IVec2,
        accept: &mut dyn FnMut(&mut Self, IVec2, Vec2) -> bool,
    ) -> Option<IVec2> {
        let point = point.as_dvec2();
        let mut offer = |lattice: &mut Self, node| {
            let (place, node) = (lattice.place(map, node)?, lattice.spacing.home(node)?);
            accept(lattice, node, (place - point).as_vec2()).then_some(node)
        };
        let own = self.spacing.nearest(point);
        let mut found = offer(self, own);
        if found.is_some() {
            return found;
        }
        self.access.nearby.clear();
        for node in between(own - rings, own + rings).filter(|&node| node != own) {
            if let Some(place) = self.place(map, node) {
                let distance = place.distance_squared(point).to_bits();
                self.access.nearby.push(Reverse((distance, node.into())));
            }
        }
        while found.is_none() {
            let Reverse((_, node)) = self.access.nearby.pop()?;
            found = offer(self, node.into());
        }
        found
    }
}
