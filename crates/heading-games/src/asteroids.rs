//! Thrust round a field that wraps, splitting rocks and dodging a saucer that leads its shots.

use std::sync::LazyLock;

use heading::{
    Actor, ActorId, Angle, Event, Gun, Intent, Map, Order, Presence, Random, Shot, TurnRate, Vec2,
};
use heading_play::{Error, Game, Session, Stage, Status, Zoom};
use heading_view::{Colour, Scene, Sprite, Theme};

use crate::HEROES;
use crate::foes::{Breed, Foes, Wreck};
use crate::vitals::{Vitals, touching};

const CELLS: [u32; 2] = [32, 18];
const TILE: f32 = 32.0;
const WAVES: u32 = 5;
const LIVES: u32 = 4;
const GRACE_SECONDS: f32 = 2.5;
const SECONDS_BETWEEN_WAVES: f32 = 1.5;
const SECONDS_BETWEEN_SAUCERS: f32 = 16.0;

const STONE: Colour = Colour::rgb(0xb0a090);
const GREEN: Colour = Colour::rgb(0x7be06a);
const FLAME: Colour = Colour::rgb(0xffa030);

/// Each size of rock, from the largest: its radius, its speed and its breed. Its tag is its index.
static ROCKS: [(f32, f32, Breed); 3] = [
    (44.0, 38.0, rock(3, 20, || Sprite::rock(STONE, 0))),
    (25.0, 66.0, rock(1, 50, || Sprite::rock(STONE, 1))),
    (13.0, 100.0, rock(1, 100, || Sprite::rock(STONE, 2))),
];
static SAUCER: Breed = Breed {
    health: 3,
    score: 1000,
    colour: GREEN,
    sprite: Some(LazyLock::new(|| Sprite::saucer(GREEN))),
};
const SAUCER_TAG: u32 = ROCKS.len() as u32;

const fn rock(health: u32, score: u32, sprite: fn() -> Sprite) -> Breed {
    Breed { health, score, colour: STONE, sprite: Some(LazyLock::new(sprite)) }
}

#[derive(Clone)]
struct Asteroids {
    vitals: Vitals,
    foes: Foes,
    wave: u32,
    next_wave_in: f32,
    next_saucer_in: f32,
}

/// Thrust round a field that wraps, splitting five waves of rocks and dodging a saucer that leads
/// its shots.
///
/// # Errors
/// None, as it stands.
pub fn asteroids(seed: u64) -> Result<Session, Error> {
    let map = Map::new(CELLS, [TILE; 2])?.wrapping(true);
    let gun = Gun {
        interval: 0.18,
        muzzle: 14.0,
        ..Gun::new(Shot { radius: 2.0, range: 480.0, ..Shot::new(620.0) })
    };
    let ship = Actor::thrust(map.size() / 2.0)
        .facing(Angle::from_degrees(270.0))
        .radius(12.0)
        .team(HEROES);
    let mut stage = Stage::new(map, ship.speed(380.0).accel(340.0).half_life(2.0).gun(gun))?;
    (stage.theme, stage.zoom) = (Theme::space, Zoom::WholeMap);
    *stage.world.random() = Random::new(seed);
    let mut game = Asteroids {
        vitals: Vitals::new(LIVES, GRACE_SECONDS),
        foes: Foes::default(),
        wave: 0,
        next_wave_in: 0.0,
        next_saucer_in: SECONDS_BETWEEN_SAUCERS,
    };
    game.begin_wave(&mut stage);
    Ok(Session::new(stage, game))
}

impl Game for Asteroids {
    fn tick(&mut self, stage: &mut Stage, events: &[Event]) {
        self.vitals.tick(stage, events);
        for event in events {
            let wreck = match touching(event, stage.hero_id) {
                Some(foe) => self.foes.destroy(stage, foe),
                None => self.foes.take_hit(stage, event),
            };
            if let Some(Wreck { actor, score }) = wreck {
                self.vitals.score += score;
                (0..2).for_each(|_| self.add_rock(stage, actor.tag + 1, actor.body.position));
            }
        }
        let dt = stage.world.dt();
        if self.foes.len() > 0 {
            self.next_saucer_in -= dt;
        } else {
            self.next_wave_in -= dt;
        }
        if self.next_wave_in <= 0.0 && self.wave < WAVES {
            self.vitals.heal(1);
            self.begin_wave(stage);
        }
        if self.next_saucer_in <= 0.0 {
            self.next_saucer_in = SECONDS_BETWEEN_SAUCERS;
            self.add_saucer(stage);
        }
    }

    fn draw(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        self.foes.draw(stage, scene, alpha);
        if let Some(ship) =
            stage.world.pose(stage.hero_id, alpha).filter(|_| stage.intent().throttle > 0.0)
        {
            for step in [0.0, 1.0, 2.0, 3.0] {
                let along = step + (scene.time * 9.0).fract();
                let place = ship.position - ship.heading.direction() * (11.0 + along * 4.5);
                scene.add_glow(place, 4.5 - along, FLAME);
            }
        }
        self.vitals.draw_hero(stage, scene, alpha);
        scene.add_bullets(&stage.world, alpha);
    }

    fn status(&self) -> Status {
        Status {
            title: Some(("Asteroids", "Clear five waves of rocks")),
            progress: Some(("Wave", self.wave, WAVES)),
            ..self.vitals.status(self.wave == WAVES && self.foes.len() == 0)
        }
    }
}

impl Asteroids {
    fn begin_wave(&mut self, stage: &mut Stage) {
        (self.wave, self.next_wave_in) = (self.wave + 1, SECONDS_BETWEEN_WAVES);
        for _ in 0..self.wave + 3 {
            let place = far_from_ship(stage);
            self.add_rock(stage, 0, place);
        }
    }

    /// Does nothing past the smallest size.
    fn add_rock(&mut self, stage: &mut Stage, size: u32, at: Vec2) {
        let Some((radius, speed, breed)) = ROCKS.get(size as usize) else { return };
        let random = stage.world.random();
        let velocity =
            random.angle().direction() * *speed * random.between(0.7, 1.2 + self.wave as f32 * 0.1);
        let spin = Intent { turn: random.between(-1.0, 1.0), ..Intent::NONE };
        let rock = Actor::thrust(at)
            .radius(*radius)
            .facing(random.angle())
            .moving(velocity)
            .weight(*radius);
        let id = self.add(stage, rock.turn_rate(TurnRate::from_degrees(*speed)).tag(size), breed);
        stage.world.drive(id, spin);
    }

    fn add_saucer(&mut self, stage: &mut Stage) {
        let shot = Shot { radius: 3.0, range: 520.0, ..Shot::new(220.0 + self.wave as f32 * 20.0) };
        let gun = Gun { interval: 1.5, cooldown: 1.5, ..Gun::new(shot) };
        let saucer =
            Actor::walk(far_from_ship(stage)).radius(19.0).speed(110.0).accel(40.0).gun(gun);
        let id = self.add(stage, saucer.tag(SAUCER_TAG), &SAUCER);
        let order = Order::Attack { target: stage.hero_id, range: 330.0 };
        stage.world.order(id, order).expect("the saucer is in the world");
    }

    fn add(&mut self, stage: &mut Stage, actor: Actor, breed: &'static Breed) -> ActorId {
        let actor = actor.presence(Presence::SolidToOtherTeams);
        self.foes.spawn(stage, actor, breed).expect("rocks and saucers have good values")
    }
}

/// A point on the lines that would be the edges of the field if the ship were in its middle.
fn far_from_ship(stage: &mut Stage) -> Vec2 {
    let (half, way) = (stage.world.map().size() / 2.0, stage.world.random().angle().direction());
    stage.hero().body.position + half * way / way.abs().max_element()
}
