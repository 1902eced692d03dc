//! Turn, move, aim, shoot and see on 2D tile maps.

mod actor;
mod angle;
mod blocks;
mod body;
mod bullets;
mod camera;
mod checksum;
mod collide;
mod controls;
mod crowd;
mod error;
mod grid;
mod gun;
mod intent;
mod lead;
mod map;
mod random;
mod route;
mod scratch;
mod sensors;
mod shot;
mod sight;
mod steer;
mod targets;
mod turret;
#[cfg(feature = "serde")]
mod unbounded;
mod world;

pub use glam::{self, IVec2, UVec2, Vec2};

pub use crate::actor::{Actor, Presence};
pub use crate::angle::{Angle, Turn, TurnRate};
pub use crate::blocks::Blocks;
pub use crate::body::{Body, Shape};
pub use crate::bullets::{Bullet, Bullets, Impact, Struck};
pub use crate::camera::Camera;
pub use crate::collide::{Contact, Motion, Slide};
pub use crate::controls::{Controls, Scheme};
pub use crate::crowd::{Crowd, Member};
pub use crate::error::Error;
pub use crate::gun::{Gun, Pattern};
pub use crate::intent::Intent;
pub use crate::lead::Lead;
pub use crate::map::{Axis, Cell, Door, Hit, Map};
pub use crate::random::Random;
pub use crate::route::{FlowField, Path};
pub use crate::sensors::{Crossing, Sensors};
pub use crate::shot::{Launch, Shot};
pub use crate::sight::Vision;
pub use crate::targets::{Target, Targets};
pub use crate::turret::Turret;
pub use crate::world::{ActorId, Event, Order, World};
