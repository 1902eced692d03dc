//! Ways round walls.
//!
//! A [`Lattice`](lattice::Lattice) says where a circle of some size can stand and step. A
//! [`Flood`](flood::Flood) measures its distances to a goal, and a [`Path`] searches it for one
//! way. All of it is worked out when first asked for and kept in pages, so the cost follows the
//! area searched. What has been asked before never changes an answer.

mod clearance;
mod field;
mod flood;
mod islands;
mod lattice;
mod pages;
mod path;
mod spot;

pub use self::field::FlowField;
pub(crate) use self::field::SharedFields;
pub use self::path::Path;

use glam::Vec2;

use crate::Map;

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
    fn reaches(&self, map: &Map, point: Vec2) -> bool {
        map.is_clear(self.position, map.offset(self.position, point), self.radius)
    }

    /// How many of the points ahead of it, from one that it reaches, are too near to make for.
    fn skips(&self, map: &Map, ahead: &[Vec2]) -> usize {
        let slimmer = Self { radius: self.radius * SLIMMING, ..*self };
        let is_passed = |&&[point, next]: &&[Vec2; 2]| {
            let distance = map.offset(self.position, point).length();
            // From right on one point, only rounding can hide the next.
            distance <= map.unit() as f32 / 64.0
                || (distance < self.foresight && slimmer.reaches(map, next))
        };
        ahead.array_windows().take_while(is_passed).count()
    }
}
