//! A game being played, one input a tick.

use std::fmt;
use std::io::Write;

use heading::{Event, Intent, World};
use heading_view::{Colour, Frame};

use crate::display::Display;
use crate::recorder::Recorder;
use crate::replay::Replay;
use crate::{Difference, Error, Game, Input, Script, Stage, Status};

/// A game being played. It has no clock and no window, so tests and bots drive it as players do.
///
/// ```
/// use heading::{Actor, Map};
/// use heading_play::{Script, Session, Stage};
///
/// let stage = Stage::new(Map::from_text("........", 32.0)?, Actor::tank([16.0, 16.0]).speed(120.0))?;
/// let mut session = Session::new(stage, ());
/// session.replay(Script::parse(b"30 forward")?);
/// while session.replay_tick() {}
/// assert_eq!(session.stage.hero().body.position.x, 76.0);
/// # Ok::<(), heading_play::Error>(())
/// ```
pub struct Session {
    /// The world and its hero. A restart goes back to how they were before the first tick.
    pub stage: Stage,
    game: Box<dyn Game>,
    new_game: Box<dyn Fn() -> Box<dyn Game>>,
    first_world: Option<World>,
    events: Vec<Event>,
    ticks: u64,
    recorder: Result<Option<Recorder>, Error>,
    replay: Option<Replay>,
    pub(crate) display: Display,
}

impl Session {
    /// A game about to start. A restart goes back to a clone of `game`.
    pub fn new(stage: Stage, game: impl Game + Clone + 'static) -> Self {
        let new_game = Box::new(move || Box::new(game.clone()) as Box<dyn Game>);
        Self {
            stage,
            game: new_game(),
            new_game,
            first_world: None,
            events: Vec::new(),
            ticks: 0,
            recorder: Ok(None),
            replay: None,
            display: Display::default(),
        }
    }

    /// Runs one tick: the player's commands, a step of the world, and then the game's rules.
    pub fn tick(&mut self, input: impl Into<Input>) {
        let input = input.into();
        self.obey(&input);
        let stage = &mut self.stage;
        stage.intent = Intent::NONE;
        self.events.clear();
        if self.game.status().outcome.is_none() {
            stage.intent = input.intent;
            self.game.step(stage, input.intent);
            self.events.extend(stage.world.events());
            stage.last_hero = *stage.hero();
            for event in &self.events {
                if let Event::HitWall { by, point, .. } | Event::HitActor { by, point, .. } = *event
                    && by == Some(stage.hero_id)
                {
                    stage.burst(point, 12.0 * stage.scale(), Colour::of_team(stage.hero().team));
                }
            }
            self.game.tick(stage, &self.events);
        }
        self.ticks += 1;
        stage.sparks.age(stage.world.dt());
        self.display.hud.tick(&self.game.status(), stage.world.dt());
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = recorder.add(input, &stage.world).map_err(Error::Recording)
        {
            self.notify(&error, f32::INFINITY);
            self.recorder = Err(error);
        }
    }

    fn obey(&mut self, input: &Input) {
        let stage = &mut self.stage;
        let first_world = self.first_world.get_or_insert_with(|| stage.world.clone());
        let mut scheme = input.controls;
        if input.restart {
            // The random numbers run on, so that the next game is another one.
            let random = stage.world.random().clone();
            scheme = scheme.or(Some(stage.hero().controls.scheme));
            stage.world.clone_from(first_world);
            *stage.world.random() = random;
            self.game = (self.new_game)();
        }
        if let Some(scheme) = scheme {
            let first = first_world.actor(stage.hero_id).map(|hero| hero.controls);
            let controls =
                first.filter(|first| first.scheme == scheme).unwrap_or(stage.controls(scheme));
            // It fails only if the hero is gone, and then there is nothing to change.
            _ = stage.world.edit(stage.hero_id, |hero| hero.controls = controls);
        }
        stage.view = input.view.unwrap_or(stage.view);
    }

    /// Draws the game `alpha` of the way through the last tick, `dt` seconds after the last frame.
    pub fn draw(&mut self, frame: &mut Frame<'_>, alpha: f32, dt: f32) {
        self.display.draw(frame, &mut self.stage, &*self.game, alpha, dt);
    }

    /// How many ticks have been run, through all restarts.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// What happened in the last tick.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How the game stands.
    #[must_use]
    pub fn status(&self) -> Status {
        self.game.status()
    }

    /// Shows a line of text over the picture for some seconds of play, in place of the last.
    pub fn notify(&mut self, text: impl fmt::Display, seconds: f32) {
        self.display.hud.notify(text.to_string(), seconds);
    }

    /// Gives way to another session, such as one on a level that was just saved. The view, the
    /// controls and the hero's place and motion are kept, unless that place is now deep in a wall.
    pub fn replace(&mut self, mut next: Self) {
        let (old, stage) = (self.stage.hero(), &mut next.stage);
        next.first_world = Some(stage.world.clone());
        (stage.view, stage.camera) = (self.stage.view, self.stage.camera);
        next.display.overlays = self.display.overlays;
        let mut body = heading::Body { shape: stage.hero().body.shape, ..old.body };
        if !stage.world.map().slide(&mut body, 0.0).stuck {
            _ = stage.world.edit(stage.hero_id, |hero| hero.body = body);
        }
        next.obey(&Input { controls: Some(old.controls.scheme), ..Input::default() });
        *self = next;
    }

    /// Writes every tick from now on as a recording, a second at a time. The header's names and
    /// values say how to set the same game up again, and come back from [`Script::header`].
    ///
    /// # Errors
    /// If the header can't be written, or holds a control character.
    pub fn record(
        &mut self,
        out: impl Write + 'static,
        header: &[(&str, &str)],
    ) -> Result<(), Error> {
        let recorder = Recorder::new(Box::new(out), header, self.stage.world.dt().recip().round());
        self.recorder = Ok(Some(recorder.map_err(Error::Recording)?));
        Ok(())
    }

    /// Ends the recording, if there is one.
    ///
    /// # Errors
    /// If any of it could not be written.
    pub fn stop_recording(&mut self) -> Result<(), Error> {
        let recorder = std::mem::replace(&mut self.recorder, Ok(None))?;
        recorder.map_or(Ok(()), |mut recorder| recorder.flush().map_err(Error::Recording))
    }

    /// Sets a script for [`replay_tick`](Self::replay_tick) to follow. A [`Window`](crate::Window)
    /// follows it too, and then hands over to the player.
    pub fn replay(&mut self, script: Script) {
        self.replay = Some(Replay::new(script));
    }

    /// Runs the script's next tick, and says whether there was one.
    pub fn replay_tick(&mut self) -> bool {
        let Some(input) = self.replay.as_mut().and_then(Replay::next_input) else { return false };
        self.tick(input);
        if let Some(news) =
            self.replay.as_mut().and_then(|replay| replay.compare(&self.stage.world))
        {
            self.notify(news, 10.0);
        }
        true
    }

    /// How the replay has parted from its recording so far, if it has.
    #[must_use]
    pub fn difference(&self) -> Option<Difference> {
        self.replay.as_ref()?.difference
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("ticks", &self.ticks).finish_non_exhaustive()
    }
}
