//! Turn, move, aim, shoot and see on 2D tile maps.
//!
//! The quickest way in is a [`World`] of [`Actor`]s on a [`Map`]. Give each an [`Intent`] or an
//! [`Order`], step it, and read the [`Event`]s.
//!
//! ```
//! use heading::{Actor, Intent, Map, World};
//!
//! let mut world = World::new(Map::from_text(".....#", 32.0)?);
//! let hero = world.spawn(Actor::tank([16.0, 16.0]).radius(6.0))?;
//! world.drive(hero, Intent::FORWARD);
//! for _ in 0..60 {
//!     world.step();
//! }
//! assert_eq!(world.actor(hero).unwrap().body.position.x, 154.0);
//! # Ok::<(), heading::Error>(())
//! ```
//!
//! If your engine keeps its own entities, use the parts that `World` is made of:
//!
//! | To | Use |
//! |---|---|
//! | Move among walls | [`Body`], [`Controls::step`], [`Map::advance`], [`Map::slide`] |
//! | Move among other bodies | [`Crowd`], [`Sensors`], [`Targets`] |
//! | Shoot | [`Gun`], [`Turret`], [`Bullets`], [`Map::cast_ray`] |
//! | Chase and see | [`Controls::seek`], [`FlowField`], [`Path`], [`Lead`], [`Vision`] |
//! | Draw | [`Camera`] |
//!
//! x is right and y is down. Angle 0 is +x, and positive turns toward +y. Lengths are in your
//! level's units and times in seconds. The same calls give the same bits on every platform.

mod actor;
mod angle;
mod bits;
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
mod prefetch;
mod random;
mod route;
#[cfg(feature = "save")]
mod save;
mod scratch;
mod sensors;
mod shot;
mod sight;
mod steer;
mod targets;
mod tree;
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
#[cfg(feature = "save")]
pub use crate::save::SaveError;
pub use crate::sensors::{Crossing, Sensors};
pub use crate::shot::{Launch, Shot};
pub use crate::sight::Vision;
pub use crate::targets::{Target, Targets};
pub use crate::turret::Turret;
pub use crate::world::{ActorId, Event, Order, World};
