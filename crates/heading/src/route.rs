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

/// Whether a body is so near a point on its way that only rounding can hide the next.
fn is_passed(map: &Map, position: Vec2, point: Vec2) -> bool {
    f64::from(map.offset(position, point).length()) <= map.unit() / 64.0
}
