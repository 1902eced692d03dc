//! Runs a Heading game: in a window, in a browser, or with no display.
//!
//! A [`Stage`] is a world with a hero in it, and a [`Game`] is your rules. A [`Session`] joins the
//! two, and advances by one [`Input`] a tick, whether that comes from a [`Window`], a [`Script`] or
//! a test.
//!
//! ```no_run
//! use heading::{Actor, Map};
//! use heading_play::{Session, Stage, Window};
//!
//! let map = Map::from_text("######\n#....#\n#..#.#\n#....#\n######", 32.0)?;
//! let stage = Stage::new(map, Actor::tank([48.0, 48.0]))?;
//! Window::new("My game")?.play(Session::new(stage, ()))?;
//! # Ok::<(), heading_play::Error>(())
//! ```

mod devices;
mod display;
mod error;
mod game;
mod gamepad;
mod hud;
mod input;
mod pacer;
mod player;
mod recorder;
mod replay;
mod script;
mod session;
mod sparks;
mod stage;
mod window;

pub use error::Error;
pub use game::{Game, Outcome, Status};
pub use input::Input;
pub use replay::Difference;
pub use script::Script;
pub use session::Session;
pub use stage::{Feel, Stage, Zoom};
pub use window::Window;
