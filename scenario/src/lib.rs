//! One game, as data, that every binding must play to the same bits.
//!
//! `level.txt` is a map with no symmetry, so a flipped axis shows. `scenario.json` holds the
//! actors, which are spawned in order, and their inputs. Angles in it are degrees.

use std::fmt::Write;

use heading::{Actor, Angle, Intent, Map, Shape, Vec2, World};
use serde::Deserialize;

/// The level, as text.
pub const LEVEL: &str = include_str!("../level.txt");

/// What `scenario.json` holds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Scenario {
    /// The size of a cell.
    pub tile: f32,
    /// Ticks a second.
    pub tick_rate: f32,
    /// The world's seed.
    pub seed: u64,
    /// How many ticks it lasts.
    pub ticks: u64,
    actors: Vec<Role>,
    inputs: Vec<Input>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Role {
    controls: String,
    at: [f32; 2],
    facing: f32,
    radius: Option<f32>,
    hull: Option<[f32; 2]>,
    team: u8,
}

/// Given once `tick` steps have run, and held until the actor's next.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    tick: u64,
    actor: usize,
    intent: Held,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Held {
    throttle: f32,
    turn: f32,
    stick: [f32; 2],
    aim: Option<[f32; 2]>,
    face: Option<f32>,
    fire: bool,
    handbrake: bool,
}

impl Scenario {
    /// The scenario.
    #[must_use]
    pub fn read() -> Self {
        serde_json::from_str(include_str!("../scenario.json")).expect("a well-formed scenario")
    }

    /// The actors, in the order that they are spawned.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.actors.iter().map(|role| {
            let shape = role.radius.map(Shape::circle).or(role.hull.map(Shape::hull));
            Actor::new(role.controls.parse().expect("a scheme's name"), role.at)
                .shape(shape.expect("a radius or a hull"))
                .facing(Angle::from_degrees(role.facing))
                .team(role.team)
        })
    }

    /// The intents that begin once `tick` steps have run, each with its actor's number.
    pub fn inputs(&self, tick: u64) -> impl Iterator<Item = (usize, Intent)> {
        self.inputs.iter().filter(move |input| input.tick == tick).map(|input| {
            let Held { throttle, turn, stick, aim, face, fire, handbrake } = input.intent;
            let (stick, aim, face) =
                (stick.into(), aim.map(Vec2::from), face.map(Angle::from_degrees));
            (input.actor, Intent { throttle, turn, stick, aim, face, fire, handbrake })
        })
    }

    /// Plays it in a plain [`World`], and gives a [`line()`] for each step.
    #[must_use]
    pub fn trace(&self) -> String {
        let map = Map::from_text(LEVEL, self.tile).expect("a valid map");
        let mut world = World::new(map).with_seed(self.seed);
        world.set_tick_rate(self.tick_rate).expect("a valid tick rate");
        let ids: Vec<_> =
            self.actors().map(|actor| world.spawn(actor).expect("a valid actor")).collect();
        let step = |tick| {
            self.inputs(tick).for_each(|(actor, intent)| world.drive(ids[actor], intent));
            world.step();
            let actors = ids.iter().filter_map(|&id| world.actor(id));
            line(&world, actors.map(|actor| actor.body.position))
        };
        (0..self.ticks).map(step).collect()
    }
}

/// The tick and the number of bullets, in decimal; then, in hexadecimal, the bits of each actor's
/// x and y, and the world's checksum.
pub fn line(world: &World, positions: impl Iterator<Item = Vec2>) -> String {
    let mut line = format!("{} {}", world.tick(), world.bullets().len());
    for coordinate in positions.flat_map(|position| position.to_array()) {
        _ = write!(line, " {:08x}", coordinate.to_bits());
    }
    _ = writeln!(line, " {:016x}", world.checksum());
    line
}
