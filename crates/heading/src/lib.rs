//! Turn, move, aim, shoot and see on 2D tile maps.

mod angle;
mod blocks;
mod body;
mod collide;
mod error;
mod map;

pub use glam::{self, IVec2, UVec2, Vec2};

pub use crate::angle::{Angle, Turn, TurnRate};
pub use crate::blocks::Blocks;
pub use crate::body::{Body, Shape};
pub use crate::collide::{Contact, Motion, Slide};
pub use crate::error::Error;
pub use crate::map::{Axis, Cell, Door, Hit, Map};
