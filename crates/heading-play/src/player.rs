//! A person at a session: what their keys do, and what one frame of play is.

use heading::Scheme;
use heading_view::Frame;
use winit::keyboard::KeyCode;

use crate::devices::{Devices, mouse_looks};
use crate::pacer::Pace;
use crate::{Input, Session, hud};

pub(crate) struct Player {
    pub(crate) session: Session,
    pub(crate) devices: Devices,
    /// The commands that wait for the next tick, so that a recording has them.
    commands: Input,
    paused: bool,
    shows_keys: bool,
}

impl Player {
    pub(crate) fn new(session: Session) -> Self {
        let (devices, commands) = Default::default();
        Self { session, devices, commands, paused: false, shows_keys: true }
    }

    /// Acts on a key that has just gone down.
    pub(crate) fn command(&mut self, key: KeyCode) {
        let stage = &self.session.stage;
        match key {
            KeyCode::KeyV => {
                self.commands.view = Some(self.commands.view.unwrap_or(stage.view).next())
            }
            KeyCode::KeyC => {
                let now = self.commands.controls.unwrap_or(stage.hero().controls.scheme);
                self.commands.controls = Some(Scheme::ALL[(now as usize + 1) % Scheme::ALL.len()]);
            }
            KeyCode::KeyR => (self.commands.restart, self.paused) = (true, false),
            KeyCode::KeyP | KeyCode::Pause => self.paused ^= true,
            KeyCode::KeyH => self.shows_keys ^= true,
            KeyCode::KeyM => self.session.display.overlays.hides_minimap ^= true,
            KeyCode::KeyO => self.session.display.overlays.shows_walls ^= true,
            _ => {}
        }
    }

    /// Whether the window should hold the mouse, for looking round.
    pub(crate) fn wants_mouse(&self) -> bool {
        let stage = &self.session.stage;
        !self.paused && mouse_looks(stage.hero().controls.scheme, stage.view)
    }

    pub(crate) fn frame(&mut self, pace: &Pace, frame: &mut Frame<'_>) {
        for _ in 0..pace.ticks {
            let stage = &self.session.stage;
            let intent = self.devices.intent(stage.hero(), stage.view, &stage.camera);
            if self.paused {
                continue;
            }
            let input = Input { intent, ..std::mem::take(&mut self.commands) };
            if self.session.replay_tick() {
                // Whoever watches a replay may still choose the view.
                let stage = &mut self.session.stage;
                stage.view = input.view.unwrap_or(stage.view);
            } else {
                self.session.tick(input);
            }
        }
        let (alpha, dt) = if self.paused { (1.0, 0.0) } else { (pace.alpha, pace.dt) };
        self.session.draw(frame, alpha, dt);
        if self.shows_keys {
            self.session.display.hud.keys(frame, &self.session.stage);
        }
        if self.paused {
            hud::banner(frame, "Paused", "P to go on", 1.0);
        }
    }
}
