//! What the page in `static/` calls. The games and the window are those of the desktop.

use std::cell::Cell;
use std::io;

use heading::{Body, Scheme};
use heading_games::{GAMES, explore};
use heading_level::{Level, Options};
use heading_play::{Session, Stage, Window};
use wasm_bindgen::prelude::*;

thread_local! {
    /// What the window is to play from its next frame on.
    static NEXT: Cell<Option<Session>> = const { Cell::new(None) };
    static IS_OPEN: Cell<bool> = const { Cell::new(false) };
    static HERO: Cell<Option<Body>> = const { Cell::new(None) };
}

fn play(session: Session) -> Result<(), JsError> {
    if IS_OPEN.replace(true) {
        NEXT.set(Some(session));
        return Ok(());
    }
    let window = Window::new("Heading")?.each_frame(|session| {
        if let Some(next) = NEXT.take() {
            *session = next;
        }
        HERO.set(Some(session.stage.hero().body));
    });
    Ok(window.play(session)?)
}

/// The names of the built-in games.
#[wasm_bindgen]
pub fn games() -> Vec<String> {
    GAMES.map(|(name, _)| name.to_owned()).into()
}

/// Starts the game at this place in [`games`].
#[wasm_bindgen(js_name = playGame)]
pub fn play_game(number: usize) -> Result<(), JsError> {
    let (_, game) = GAMES.get(number).ok_or_else(|| JsError::new("there is no such game"))?;
    play(game(0)?)
}

/// Where the hero is, in the coordinates of the level's editor.
#[wasm_bindgen]
pub fn whereabouts() -> String {
    HERO.get().map_or_else(String::new, |Body { position, heading, .. }| {
        format!("At {:.0}, {:.0} facing {:.0}°", position.x, position.y, heading.to_degrees())
    })
}

#[wasm_bindgen]
extern "C" {
    /// The files that were dropped.
    #[wasm_bindgen(typescript_type = "{ bytes(path: string): Uint8Array | undefined }")]
    pub type Files;

    #[wasm_bindgen(method)]
    fn bytes(this: &Files, path: &str) -> Option<Vec<u8>>;
}

/// A level that has been read.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Opened(Level);

#[wasm_bindgen]
impl Opened {
    /// Reads the level at a path among the files.
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str, files: &Files) -> Result<Self, JsError> {
        Ok(Self(Level::load(path, &Options::default(), |path| {
            files.bytes(&path.to_string_lossy()).ok_or(io::Error::other("drop it here too"))
        })?))
    }

    /// Starts to play it, and gives what its author should be told.
    pub fn play(&self) -> Result<Vec<String>, JsError> {
        play(explore(Stage::of_level(&self.0, Scheme::Tank)?, &self.0, None)?)?;
        Ok(self.0.report.warnings.clone())
    }
}
