//! Why a game could not be set up or played.

use std::io;

use crate::Script;

/// Why a game could not be set up or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map or an actor has a bad value.
    #[error(transparent)]
    World(#[from] heading::Error),
    /// A level could not be read.
    #[error(transparent)]
    Level(#[from] heading_level::Error),
    /// A level is walls from edge to edge.
    #[error("the level has no floor to start on: it is all walls, found by {}; choose others with --walls NAME", walls_from.join(" and "))]
    NoFloor {
        /// The rules that found them.
        walls_from: Vec<String>,
    },
    /// Far more enemies were asked for than a level can hold.
    #[error("there is no room near the hero for so many enemies: at most {most} fit")]
    NoRoom {
        /// How many it can.
        most: usize,
    },
    /// A line of a script is wrong.
    #[error("line {line}: {cause}")]
    Script {
        /// Its number, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A script has too many bytes or lines.
    #[error("a script may have at most {} MiB and {} lines", Script::MAX_BYTES >> 20, Script::MAX_LINES)]
    LongScript,
    /// A recording could not be written.
    #[error("can't write the recording: {0}")]
    Recording(io::Error),
    /// There is nowhere to open a window.
    #[error("there is no display to open a window on ({0})")]
    NoDisplay(String),
    /// The window system refused something.
    #[error("the window failed: {0}")]
    Window(String),
}
