//! A world with a hero in it, and how it is to be shown.

use heading::{Actor, ActorId, Camera, Controls, Intent, Map, Scheme, TurnRate, Vec2, World};
use heading_art::Art;
use heading_level::Level;
use heading_view::{Colour, Theme, View};

use crate::Error;
use crate::sparks::Sparks;

/// The size of tile that the defaults of an [`Actor`] suit.
const USUAL_TILE: f32 = 32.0;

/// A world with a hero in it, and how it is to be shown.
///
/// ```
/// use heading::Scheme;
/// use heading_level::{Level, Options};
/// use heading_play::Stage;
///
/// let level = Level::from_bytes(b".P.", &Options { tile_size: 16.0, ..Options::default() })?;
/// let stage = Stage::of_level(&level, Scheme::Tank)?;
/// assert_eq!(stage.hero().body.position.to_array(), [24.0, 8.0]);
/// assert_eq!(stage.hero().controls.speed, 90.0);
/// # Ok::<(), heading_play::Error>(())
/// ```
#[derive(Debug)]
pub struct Stage {
    /// The simulation.
    pub world: World,
    /// The actor that the player drives and the camera follows.
    pub hero_id: ActorId,
    /// How it is looked at.
    pub view: View,
    /// The level's own pictures, if it has any. They are read when the first frame is drawn.
    pub art: Option<Art>,
    /// Makes the look of floors and walls that have no pictures.
    pub theme: fn() -> Theme,
    /// How much of the map is shown from above.
    pub zoom: Zoom,
    /// What holds when the hero is given other controls.
    pub feel: Feel,
    pub(crate) intent: Intent,
    pub(crate) camera: Camera,
    pub(crate) sparks: Sparks,
    /// The hero when it was last in the world.
    pub(crate) last_hero: Actor,
}

/// How much of a map is shown from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zoom {
    /// What suits its art.
    Natural,
    /// This many tiles along the shorter side of the picture.
    Tiles(f32),
    /// All of it, with a camera that stands still in the top view.
    WholeMap,
}

/// The parts of [`Controls`] that the player chose, whatever the scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Feel {
    /// The top speed.
    pub speed: Option<f32>,
    /// How fast the hero turns.
    pub turn_rate: Option<TurnRate>,
    /// How fast it gains speed.
    pub accel: Option<f32>,
    /// The time in which its speed halves.
    pub half_life: Option<f32>,
}

impl Feel {
    /// The controls, with whatever was chosen in place of their own.
    #[must_use]
    pub fn over(self, controls: Controls) -> Controls {
        Controls {
            speed: self.speed.unwrap_or(controls.speed),
            turn_rate: self.turn_rate.unwrap_or(controls.turn_rate),
            accel: self.accel.or(controls.accel),
            half_life: self.half_life.or(controls.half_life),
            ..controls
        }
    }
}

impl Stage {
    /// A hero on a map.
    ///
    /// # Errors
    /// If the hero has a bad value.
    pub fn new(map: Map, hero: Actor) -> Result<Self, Error> {
        let mut world = World::new(map);
        Ok(Self {
            hero_id: world.spawn(hero)?,
            world,
            view: View::default(),
            art: None,
            theme: Theme::default,
            zoom: Zoom::Natural,
            feel: Feel::default(),
            intent: Intent::NONE,
            camera: Camera::new(Vec2::ONE),
            sparks: Sparks::default(),
            last_hero: hero,
        })
    }

    /// A level with its art, and a hero of team 1 at its start, sized to suit its tiles.
    ///
    /// # Errors
    /// If the level has no floor.
    pub fn of_level(level: &Level, scheme: Scheme) -> Result<Self, Error> {
        let start = level
            .start()
            .ok_or_else(|| Error::NoFloor { walls_from: level.report.walls_from.clone() })?;
        let hero = Actor::new(scheme, start.position).facing(start.heading).team(1);
        let stage = Self::new(level.map.clone(), hero.scaled(scale_of(&level.map)))?;
        Ok(Self { art: Some(level.art.clone()), ..stage })
    }

    /// The hero, as it is, or as it last was if the game has despawned it.
    #[must_use]
    pub fn hero(&self) -> &Actor {
        self.world.actor(self.hero_id).unwrap_or(&self.last_hero)
    }

    /// What the player asked of the hero in the last tick.
    #[must_use]
    pub fn intent(&self) -> Intent {
        self.intent
    }

    /// What to give [`Actor::scaled`] so that an actor's defaults suit this map's tiles.
    #[must_use]
    pub fn scale(&self) -> f32 {
        scale_of(self.world.map())
    }

    /// A scheme with the feel that suits this map's tiles, and then the [`feel`](Self::feel) chosen.
    pub fn controls(&self, scheme: Scheme) -> Controls {
        self.feel.over(Controls::new(scheme).scaled(self.scale()))
    }

    /// Throws sparks out to a radius. They are only for show, and change no checksum.
    pub fn burst(&mut self, at: impl Into<Vec2>, radius: f32, colour: Colour) {
        self.sparks.add(at.into(), radius, colour);
    }
}

fn scale_of(map: &Map) -> f32 {
    map.tile().min_element() / USUAL_TILE
}
