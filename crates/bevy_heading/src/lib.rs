//! Heading in Bevy: actors are entities, levels are assets and hits are messages.
//!
//! ```
//! use bevy_app::App;
//! use bevy_heading::heading::{self, Intent, Map};
//! use bevy_heading::{Actor, Drive, HeadingPlugin, Simulation};
//! use bevy_time::{TimePlugin, TimeUpdateStrategy};
//! use bevy_transform::prelude::Transform;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, HeadingPlugin::default()));
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(60));
//! let world = app.world_mut();
//! world.resource_mut::<Simulation>().set_map(Map::from_text("...#", 32.0)?);
//! let tank = Actor(heading::Actor::tank([16.0, 16.0]));
//! let tank = world.spawn((tank, Drive::Intent(Intent::FORWARD))).id();
//!
//! (0..10).for_each(|_| app.update());
//! let against_the_wall = app.world().get::<Transform>(tank).unwrap().translation;
//! assert_eq!(against_the_wall.to_array(), [86.0, -16.0, 0.0]);
//! # Ok::<(), heading::Error>(())
//! ```
//!
//! The simulation keeps the level's axes, with y down. What is there to be drawn, `Transform` and
//! [`Simulation::drawn_bullets`], has Bevy's, with y up. [`flip`] goes between the two.

mod actor;
mod axes;
mod drive;
mod interpolate;
mod level;
mod loader;
mod messages;
mod plugin;
mod simulation;
mod step;

pub use {heading, heading_level};

pub use crate::actor::{Actor, Link};
pub use crate::axes::{flip, rotation};
pub use crate::drive::Drive;
pub use crate::level::{CurrentLevel, Level, LevelReady};
pub use crate::messages::{
    Arrived, Bumped, Entered, Fired, HitActor, HitWall, Left, Stuck, Touched,
};
pub use crate::plugin::{HeadingPlugin, HeadingSystems};
pub use crate::simulation::Simulation;
