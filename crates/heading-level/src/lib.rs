//! Opens Tiled, LDtk, Moving AI and text levels as walls, markers and art.
//!
//! The format comes from the content, and walls, doors, the start and enemies are recognised
//! from how authors usually mark them.
//!
//! ```
//! use heading_level::{Level, Options};
//!
//! let level = Level::from_bytes(b"#####\n#P.E#\n#####", &Options::default())?;
//! assert_eq!(level.map.cells().to_array(), [5, 3]);
//! assert_eq!(level.start().unwrap().position.to_array(), [48.0, 48.0]);
//! assert_eq!(level.enemies().count(), 1);
//! # Ok::<(), heading_level::Error>(())
//! ```
//!
//! [`Level::open`] reads from disk. [`Level::load`] and [`Level::fetch`] take a function that
//! supplies each file, so they need no file system.

// Each format is read into a `plan::Plan`. From that, `roles` finds the start and enemies,
// `walls` builds the map and `paint` loads the art.
mod characters;
mod document;
mod error;
mod files;
mod grids;
mod ldtk;
mod level;
mod limits;
mod marker;
mod open_area;
mod options;
mod paint;
mod plan;
mod report;
mod roles;
mod sense;
mod tiled;
mod walls;
mod words;

pub use error::Error;
pub use files::{decode_text, read_file};
pub use level::{Level, Start};
pub use marker::{Figure, Marker, Properties, Role, Value};
pub use options::Options;
pub use report::{Format, Report};
