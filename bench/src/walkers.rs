//! Bodies that drive forward and turn slowly: the movers, the crowd and the bullets' targets.

use anyhow::Result;
use fastrand::Rng;
use heading::{
    Actor, ActorId, Body, Controls, Intent, Map, Presence, Scheme, Shape, TurnRate, Vec2, World,
};

use crate::scene::{DT, Scene, angle, between};

pub const RADIUS: f32 = 6.0;
pub const SPEED: f32 = 180.0;
const DEGREES_A_SECOND: f32 = 20.0;

#[derive(Clone, Copy)]
pub struct Walker {
    pub body: Body,
    /// The share of the full turn rate that it holds, from -1 to 1.
    pub turn: f32,
}

impl Walker {
    pub fn new(at: Vec2, shape: Shape, random: &mut Rng) -> Self {
        Self { body: Body::new(at, shape).facing(angle(random)), turn: between(-1.0, 1.0, random) }
    }

    pub fn intent(&self) -> Intent {
        Intent { turn: self.turn, ..Intent::FORWARD }
    }

    /// The same walker as an actor, which passes through the others.
    pub fn actor(&self) -> Actor {
        let tank = Actor::tank(self.body.position).presence(Presence::Ghost);
        Actor { body: self.body, controls: controls(), ..tank }
    }

    pub fn spawn_in(&self, world: &mut World) -> Result<ActorId> {
        let id = world.spawn(self.actor())?;
        world.drive(id, self.intent());
        Ok(id)
    }

    /// One tick as a game does it, from intent to new position. Says whether it touched a wall.
    #[inline]
    pub fn step(&mut self, map: &Map, controls: &Controls) -> bool {
        let motion = controls.step(map, &self.body, self.intent(), DT);
        !map.advance(&mut self.body, motion).contacts().is_empty()
    }

    /// Turns as `step` does, and returns the velocity that a peer should move it by.
    #[inline]
    pub fn steer(&mut self) -> Vec2 {
        let turn = TurnRate::from_degrees(DEGREES_A_SECOND).over(DT * self.turn);
        self.body.heading += turn;
        self.body.heading.direction() * SPEED
    }
}

pub fn controls() -> Controls {
    let turn_rate = TurnRate::from_degrees(DEGREES_A_SECOND);
    Controls { speed: SPEED, turn_rate, ..Controls::new(Scheme::Tank) }
}

/// Circles that have already driven for two seconds, so that many have met a wall.
pub fn circles(scene: &Scene, count: usize) -> Result<Vec<Walker>> {
    // Peers keep a small gap from walls, and should not begin by having to make it.
    let padded = RADIUS + 0.1;
    let (random, controls) = (&mut Rng::with_seed(2), controls());
    (0..count)
        .map(|_| {
            let at = scene.open_point(padded, random)?;
            let mut walker = Walker::new(at, Shape::circle(padded), random);
            for _ in 0..120 {
                walker.step(&scene.map, &controls);
            }
            walker.body.shape = Shape::circle(RADIUS);
            Ok(walker)
        })
        .collect()
}
