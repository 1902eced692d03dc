//! What a game adds to a stage: rules, pictures and a score.

use heading::{Event, Intent};
use heading_view::Scene;

use crate::Stage;

/// A game's own rules. `()` is the game with none.
///
/// Keep all that the rules depend on in `self` and the world, and take random numbers from
/// [`World::random`](heading::World::random). Then the game restarts and replays by itself.
///
/// ```
/// use heading::{Actor, Event, Intent, Map};
/// use heading_play::{Game, Session, Stage, Status};
///
/// #[derive(Clone)]
/// struct Hits(u32);
///
/// impl Game for Hits {
///     fn tick(&mut self, _: &mut Stage, events: &[Event]) {
///         self.0 += events.iter().filter(|event| matches!(event, Event::HitWall { .. })).count() as u32;
///     }
///
///     fn status(&self) -> Status {
///         Status { score: Some(self.0), ..Status::default() }
///     }
/// }
///
/// let stage = Stage::new(Map::from_text(".#", 32.0)?, Actor::tank([16.0, 16.0]))?;
/// let mut session = Session::new(stage, Hits(0));
/// session.tick(Intent::FIRE);
/// assert_eq!(session.status().score, Some(1));
/// # Ok::<(), heading_play::Error>(())
/// ```
pub trait Game {
    /// Steps the world with the player's intent. A game that has more to do first, such as one
    /// that is played over a network, does it here.
    fn step(&mut self, stage: &mut Stage, intent: Intent) {
        stage.world.drive(stage.hero_id, intent);
        stage.world.step();
    }

    /// Runs after each step of the world, with what happened in it.
    fn tick(&mut self, stage: &mut Stage, events: &[Event]);

    /// Adds what stands in the level to a frame's scene, `alpha` of the way through the last tick.
    fn draw(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        scene.add_world(&stage.world, alpha);
    }

    /// How the game stands.
    fn status(&self) -> Status {
        Status::default()
    }
}

impl Game for () {
    fn tick(&mut self, _: &mut Stage, _: &[Event]) {}
}

/// How a game stands. What is set is shown over the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// The game's name and a line on what to do, shown as it starts.
    pub title: Option<(&'static str, &'static str)>,
    /// The points so far.
    pub score: Option<u32>,
    /// The hero's health and the most that it can be. The screen flashes when it falls.
    pub health: Option<(u32, u32)>,
    /// A word, a count and a total, as in "Wave 2/5".
    pub progress: Option<(&'static str, u32, u32)>,
    /// Once this is set, the world stands still until the game is restarted.
    pub outcome: Option<Outcome>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal was reached.
    Won,
    /// It no longer can be.
    Lost,
}
