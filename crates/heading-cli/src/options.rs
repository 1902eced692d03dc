//! The options that say what is played, and how. A recording's header holds the same ones.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use clap::{Arg, ArgMatches, Args, CommandFactory, Parser};
use heading::{Actor, Angle, Scheme, Shape, TurnRate, UVec2, Vec2};
use heading_level::Level;
use heading_play::{Feel, Stage};
use heading_view::View;

const MOST_ENEMIES: i64 = 100_000;
const LONGEST_SIDE: u32 = 8192;

/// How to read a level file.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Level")]
pub(crate) struct LevelOptions {
    /// The layer, object, tile property or IntGrid value that is the walls, or `none`; may be repeated
    #[arg(long, value_name = "NAME")]
    walls: Vec<String>,
    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The size of a cell in a text or .map level [default: 32]
    #[arg(long, value_name = "PX", value_parser = positive)]
    tile_size: Option<f32>,
    /// Join each edge of the level to the opposite one
    #[arg(long)]
    wrap: bool,
}

impl LevelOptions {
    /// Opens a level, with its images only if `art` is set.
    pub(crate) fn open(&self, path: &Path, art: bool) -> Result<Level> {
        let mut level = Level::open(path, &self.for_reading(art))?;
        level.map = level.map.wrapping(self.wrap);
        Ok(level)
    }

    pub(crate) fn for_reading(&self, art: bool) -> heading_level::Options {
        let tile_size = self.tile_size.unwrap_or(heading_level::Options::default().tile_size);
        heading_level::Options {
            walls: self.walls.clone(),
            level: self.level.clone(),
            tile_size,
            art,
        }
    }
}

#[derive(Parser, Clone, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) level: LevelOptions,

    /// tank, thrust, walk, follow or car [default: tank, or the game's own]
    #[arg(long, value_name = "SCHEME", help_heading = "Hero")]
    controls: Option<Scheme>,
    /// Where it starts [default: the level's start]
    #[arg(long, value_name = "X,Y", value_parser = point, help_heading = "Hero")]
    at: Option<Vec2>,
    /// Its heading: 0 is right and 90 is down
    #[arg(long, value_name = "DEG", value_parser = finite, help_heading = "Hero")]
    facing: Option<f32>,
    /// Make it a circle
    #[arg(long, value_name = "PX", value_parser = not_negative, help_heading = "Hero")]
    radius: Option<f32>,
    /// Make it a box, W long and H wide
    #[arg(long, value_name = "WxH", value_parser = hull, conflicts_with = "radius", help_heading = "Hero")]
    hull: Option<Vec2>,

    /// Top speed
    #[arg(long, value_name = "PX/S", value_parser = not_negative, help_heading = "Feel")]
    speed: Option<f32>,
    /// How fast it turns
    #[arg(long, value_name = "DEG/S", value_parser = not_negative, help_heading = "Feel")]
    turn_rate: Option<f32>,
    /// How fast it gains speed [default for tank, walk and follow: at once]
    #[arg(long, value_name = "PX/S²", value_parser = positive, help_heading = "Feel")]
    accel: Option<f32>,
    /// Drag: the time in which its speed halves [default: none]
    #[arg(long, value_name = "S", value_parser = positive, help_heading = "Feel")]
    half_life: Option<f32>,

    /// How fast its shots fly
    #[arg(long, value_name = "PX/S", value_parser = positive, help_heading = "Gun")]
    shot_speed: Option<f32>,
    /// The time between shots; 0 fires on every tick
    #[arg(long, value_name = "S", value_parser = not_negative, help_heading = "Gun")]
    fire_interval: Option<f32>,
    /// How far from its centre shots start
    #[arg(long, value_name = "PX", value_parser = not_negative, help_heading = "Gun")]
    muzzle: Option<f32>,

    /// How many chasers and turrets [default: the level's enemy markers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_ENEMIES), help_heading = "World")]
    pub(crate) enemies: Option<u32>,
    /// Chooses the random numbers
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "World")]
    pub(crate) seed: u64,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = 60.0, value_parser = positive, help_heading = "World")]
    tick_rate: f32,

    /// top, turning or first-person [default: top]
    #[arg(long, help_heading = "Picture")]
    view: Option<View>,
    /// The size of the window, PNG or GIF [default: 1280x720, or 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = "Picture")]
    pub(crate) size: Option<UVec2>,
}

/// Lets a value start with a minus, as in `--at -16,40`, so that it is judged as a value.
pub(crate) fn allow_minus(option: Arg) -> Arg {
    let is_text = matches!(option.get_value_names(), Some([name]) if ["NAME", "FILE"].contains(&name.as_str()));
    let is_allowed = option.get_long().is_some() && option.get_action().takes_values() && !is_text;
    option.allow_hyphen_values(is_allowed)
}

/// Options as they were typed: a name without its dashes, and a value, which a flag leaves empty.
pub(crate) type Typed = Vec<(String, String)>;

impl Options {
    /// Those of these options that are on a command line.
    pub(crate) fn typed(matches: &ArgMatches) -> Typed {
        let mut typed = Typed::new();
        for option in Self::command().get_arguments() {
            let (id, name) = (option.get_id().as_str(), option.get_long().unwrap_or_default());
            if matches.value_source(id) == Some(clap::parser::ValueSource::CommandLine) {
                let takes_value = option.get_action().takes_values();
                for value in matches.get_raw(id).into_iter().flatten() {
                    let value = if takes_value { value.to_string_lossy() } else { "".into() };
                    typed.push((name.into(), value.into()));
                }
            }
        }
        typed
    }

    pub(crate) fn from_typed(typed: &Typed) -> Result<Self> {
        let words = typed.iter().map(|(name, value)| {
            format!("--{name}{}{value}", if value.is_empty() { "" } else { "=" })
        });
        let command = Self::command().no_binary_name(true).disable_help_flag(true);
        let matches = command.try_get_matches_from(words).map_err(|error| {
            let text = error.to_string();
            anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        Ok(clap::FromArgMatches::from_arg_matches(&matches)?)
    }

    /// Changes the world, the hero and the view as asked.
    pub(crate) fn apply(&self, stage: &mut Stage) -> Result<()> {
        stage.view = self.view.unwrap_or(stage.view);
        stage.world.set_tick_rate(self.tick_rate)?;
        let map = stage.world.map();
        let (first, last) = (map.origin(), map.origin() + map.size());
        if let Some(at) = self.at.filter(|_| !map.wraps()) {
            ensure!(
                at.clamp(first, last) == at,
                "--at {},{} is outside the level, which reaches from {},{} to {},{}",
                at.x,
                at.y,
                first.x,
                first.y,
                last.x,
                last.y
            );
        }
        stage.feel = Feel {
            speed: self.speed,
            turn_rate: self.turn_rate.map(TurnRate::from_degrees),
            accel: self.accel,
            half_life: self.half_life,
        };
        let mut hero = *stage.hero();
        hero.controls = stage.feel.over(hero.controls);
        if let Some(scheme) = self.controls.filter(|&scheme| scheme != hero.controls.scheme) {
            hero.controls = stage.controls(scheme);
        }
        Ok(stage.world.edit(stage.hero_id, |actor| *actor = self.tuned(hero))?)
    }

    fn tuned(&self, mut hero: Actor) -> Actor {
        let Actor { body, gun, .. } = &mut hero;
        body.position = self.at.unwrap_or(body.position);
        body.heading = self.facing.map_or(body.heading, Angle::from_degrees);
        body.shape =
            (self.radius.map(Shape::circle).or(self.hull.map(Shape::hull))).unwrap_or(body.shape);
        if let Some(gun) = gun {
            gun.shot.speed = self.shot_speed.unwrap_or(gun.shot.speed);
            gun.interval = self.fire_interval.unwrap_or(gun.interval);
            gun.muzzle = self.muzzle.unwrap_or(gun.muzzle);
        }
        hero
    }
}

fn number(text: &str, holds: fn(f32) -> bool, expected: &'static str) -> Result<f32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&number: &f32| number.is_finite() && holds(number))
        .ok_or(expected)
}

fn finite(text: &str) -> Result<f32, &'static str> {
    number(text, |_| true, "expected a finite number")
}

pub(crate) fn not_negative(text: &str) -> Result<f32, &'static str> {
    number(text, |number| number >= 0.0, "expected a finite number that is not negative")
}

fn positive(text: &str) -> Result<f32, &'static str> {
    number(text, |number| number > 0.0, "expected a finite number above zero")
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    let (x, y) = text.split_once(',').ok_or("expected two numbers, such as 48,120")?;
    Ok(Vec2::new(finite(x)?, finite(y)?))
}

fn hull(text: &str) -> Result<Vec2, &'static str> {
    let (length, width) =
        text.split_once(['x', 'X', '×']).ok_or("expected two sizes, such as 28x20")?;
    Ok(Vec2::new(positive(length)?, positive(width)?))
}

fn size(text: &str) -> Result<UVec2, String> {
    let fits =
        |size: &Vec2| size.fract() == Vec2::ZERO && size.max_element() <= LONGEST_SIDE as f32;
    let size = hull(text).ok().filter(fits).map(|size| size.as_uvec2());
    size.ok_or(format!("expected two whole numbers from 1 to {LONGEST_SIDE}, such as 1280x720"))
}
