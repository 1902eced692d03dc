//! The built-in games, written on Heading's public API as yours would be.
//!
//! Each is a function from a seed to a [`Session`], which a [`Window`](heading_play::Window), a
//! script or a bot can play.
//!
//! ```
//! use heading::Intent;
//!
//! let mut session = heading_games::asteroids(7)?;
//! (0..600).for_each(|_| session.tick(Intent::LEFT | Intent::FIRE));
//! assert!(session.status().score > Some(0));
//! # Ok::<(), heading_play::Error>(())
//! ```

mod arena;
mod asteroids;
mod dungeon;
mod explore;
mod foes;
mod guards;
mod pickups;
mod storm;
mod vitals;

use heading_play::{Error, Session};

pub use asteroids::asteroids;
pub use dungeon::{DUNGEON_DEMO, dungeon};
pub use explore::explore;
pub use storm::storm;

/// Starts a game from a seed.
pub type NewGame = fn(u64) -> Result<Session, Error>;

/// Every game, by name.
pub const GAMES: [(&str, NewGame); 3] =
    [("dungeon", dungeon), ("asteroids", asteroids), ("storm", storm)];

/// The hero's team, and everyone else's.
const HEROES: u8 = 1;
const FOES: u8 = 2;
