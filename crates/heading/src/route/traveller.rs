//! How far along its way a circle can head straight for.

use glam::Vec2;

use super::flood::Flood;
use super::lattice::Lattice;
use crate::Map;

/// How many nodes along its way a body looks for a short cut.
const LOOKAHEAD: usize = 16;
/// The share of its radius that must be clear for a body to slide round a corner.
const SLIMMING: f32 = 0.3;

/// A circle on its way.
#[derive(Clone, Copy)]
pub(crate) struct Traveller {
    pub position: Vec2,
    pub radius: f32,
    /// It would rather brush a wall than make for a point nearer than this.
    pub foresight: f32,
}

impl Traveller {
    pub(super) fn goes_straight(&self, map: &Map, goal: Vec2) -> bool {
        map.joins(self.position, goal, self.radius) && !map.is_inside_wall(self.position.as_dvec2())
    }

    /// The point to head for, on the way down a flood to a goal by its end.
    pub(super) fn waypoint(
        &self,
        map: &Map,
        lattice: &mut Lattice,
        flood: &mut Flood,
        goal: Vec2,
    ) -> Option<Vec2> {
        let Self { position, radius, .. } = *self;
        let entry = flood.entry(map, lattice, position, radius)?;
        if entry == flood.goal && !map.has_room(goal, radius) {
            // It doesn't fit on the goal, and is as near as the nodes go.
            return Some(goal);
        }
        let mut ahead = [Vec2::ZERO; LOOKAHEAD];
        let way = flood.way(map, lattice, entry).chain([goal]);
        let count = ahead.iter_mut().zip(way).map(|(slot, place)| *slot = place).count();
        let reached = ahead[1..count].partition_point(|&place| map.joins(position, place, radius));
        Some(ahead[reached + self.skips(map, &ahead[reached..count])])
    }

    /// How many of the points ahead of it, from one that it reaches, are too near to make for.
    pub(super) fn skips(&self, map: &Map, ahead: &[Vec2]) -> usize {
        let Self { position, radius, foresight } = *self;
        let is_passed = |&&[point, next]: &&[Vec2; 2]| {
            let distance = map.offset(position, point).length();
            // From right on one point, only rounding can hide the next.
            distance <= map.unit() as f32 / 64.0
                || (distance < foresight && map.joins(position, next, radius * SLIMMING))
        };
        ahead.array_windows().take_while(is_passed).count()
    }
}
