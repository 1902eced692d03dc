//! Turn, move, aim, shoot and see on 2D tile maps.

pub use glam::{self, IVec2, UVec2, Vec2};
