//! Twin-stick play against crowds and tens of thousands of bullets, among walls that break.

use std::sync::LazyLock;

use heading::{
    Actor, ActorId, Angle, Event, Gun, Intent, Order, Pattern, Random, Shot, Turn, TurnRate, Vec2,
};
use heading_play::{Error, Game, Session, Stage, Status, Zoom};
use heading_view::{Colour, Scene, Sprite, Theme};

use crate::arena::{self, Wear, middle_of};
use crate::foes::{Breed, Foes, Wreck};
use crate::pickups::{self, HEART};
use crate::vitals::{Vitals, touching};
use crate::{FOES, HEROES};

/// The plots that have a spire in each wave.
const WAVES: [&[[i32; 2]]; 4] = [
    &[[0, 1], [2, 1]],
    &[[1, 0], [0, 2], [2, 2]],
    &[[0, 0], [2, 0], [1, 2], [0, 1], [2, 1]],
    &[[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]],
];

const HEALTH: u32 = 12;
const GRACE_SECONDS: f32 = 1.2;
/// How far round a wound, a drone's wreck and a spire's wreck the storm is cleared.
const WOUND_CLEARS: f32 = 130.0;
const DRONE_CLEARS: f32 = 36.0;
const SPIRE_CLEARS: f32 = 420.0;
/// A spire fires for the first part of each beat, which leaves gaps to slip through.
const BEAT_SECONDS: f32 = 2.0;
const FIRING_SECONDS: f32 = 0.6;
const SECONDS_BETWEEN_WAVES: f32 = 3.0;
const DRONES_PER_WAVE: usize = 80;
const SECONDS_PER_DRONE: f32 = 0.4;
/// How many bullets of the storm one of the hero's is worth, against a wall.
const HEROS_SHOT: u16 = 50;

const SPIRE_RADIUS: f32 = 30.0;
const SPIRE_TAG: u32 = 1;
const ORANGE: Colour = Colour::rgb(0xff9a3c);
const MAGENTA: Colour = Colour::rgb(0xff4fd8);
/// A spire's bullets have the colour of their tag.
const STORM_COLOURS: [Colour; 3] = [MAGENTA, Colour::rgb(0xa06bff), Colour::rgb(0xff5a5a)];

static DRONE: Breed = Breed {
    health: 1,
    score: 10,
    colour: ORANGE,
    sprite: Some(LazyLock::new(|| Sprite::ship(ORANGE))),
};
static SPIRE: Breed = Breed {
    health: 70,
    score: 1000,
    colour: MAGENTA,
    sprite: Some(LazyLock::new(|| Sprite::saucer(MAGENTA))),
};

#[derive(Clone)]
struct Storm {
    vitals: Vitals,
    foes: Foes,
    spires: Vec<ActorId>,
    wave: usize,
    next_wave_in: f32,
    next_drone_in: f32,
    wear: Wear,
}

/// Bring down four waves of spires, through crowds of drones and tens of thousands of bullets,
/// among walls that break.
///
/// # Errors
/// None, as it stands.
pub fn storm(seed: u64) -> Result<Session, Error> {
    let mut random = Random::new(seed);
    let map = arena::map(&mut random)?;
    let pattern =
        Pattern { scatter: Turn::from_degrees(3.0), ..Pattern::spread(3, Turn::from_degrees(9.0)) };
    let shot = Shot { radius: 2.0, range: 360.0, pierces: 2, ..Shot::new(760.0) };
    let gun = Gun { interval: 0.09, muzzle: 14.0, pattern, ..Gun::new(shot) };
    let hero = Actor::walk(map.size() / 2.0).speed(220.0).weight(4.0).gun(gun).team(HEROES);
    let mut stage = Stage::new(map, hero)?;
    (stage.theme, stage.zoom, *stage.world.random()) = (Theme::neon, Zoom::Tiles(22.0), random);
    let vitals = Vitals::new(HEALTH, GRACE_SECONDS);
    let mut game = Storm {
        vitals,
        foes: Foes::default(),
        spires: Vec::new(),
        wave: 0,
        next_wave_in: 0.0,
        next_drone_in: 2.0,
        wear: Wear::none(),
    };
    game.begin_wave(&mut stage);
    Ok(Session::new(stage, game))
}

impl Game for Storm {
    fn tick(&mut self, stage: &mut Stage, events: &[Event]) {
        if self.vitals.tick(stage, events) {
            clear_storm(stage, stage.hero().body.position, WOUND_CLEARS);
        }
        for event in events {
            if let Event::HitWall { by, cell, .. } = *event {
                self.wear.add(stage, cell, if by == Some(stage.hero_id) { HEROS_SHOT } else { 1 });
            }
            let wreck = match touching(event, stage.hero_id) {
                Some(drone) if !self.spires.contains(&drone) => self.foes.destroy(stage, drone),
                _ => self.foes.take_hit(stage, event),
            };
            wreck.into_iter().for_each(|wreck| self.salvage(stage, &wreck));
            if let Some((heart, HEART)) = pickups::reached(stage, event) {
                self.vitals.heal(3);
                pickups::take(stage, heart);
            }
        }
        self.spires.retain(|&spire| stage.world.actor(spire).is_some());
        if self.spires.is_empty() && self.wave < WAVES.len() {
            self.next_wave_in -= stage.world.dt();
            if self.next_wave_in <= 0.0 {
                self.begin_wave(stage);
            }
        }
        self.work_spires(stage);
    }

    fn draw(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        let world = &stage.world;
        pickups::draw(stage, scene);
        self.foes.draw(stage, scene, alpha);
        self.vitals.draw_hero(stage, scene, alpha);
        scene.add_bullets_coloured(world, alpha, |bullet| match bullet.team {
            FOES => STORM_COLOURS[bullet.tag as usize],
            team => Colour::of_team(team),
        });
        let Some(hero) = world.pose(stage.hero_id, alpha) else { return };
        draw_ring(scene, hero.position, 16.0, Colour::of_team(HEROES));
        for &plot in
            WAVES.get(self.wave).filter(|_| self.spires.is_empty()).into_iter().copied().flatten()
        {
            draw_ring(scene, middle_of(plot), SPIRE_RADIUS * (1.0 + self.next_wave_in), MAGENTA);
        }
        for spire in self.spires.iter().filter_map(|&spire| world.actor(spire)) {
            let way = (spire.body.position - hero.position).normalize_or_zero();
            scene.add_arrow(hero.position + way * 34.0, way * 14.0, Colour::WHITE.faded(0.7));
        }
    }

    fn status(&self) -> Status {
        Status {
            title: Some(("Storm", "Follow the arrows, and bring down the spires")),
            progress: Some(("Wave", self.wave as u32, WAVES.len() as u32)),
            ..self.vitals.status(self.spires.is_empty() && self.wave == WAVES.len())
        }
    }
}

impl Storm {
    fn begin_wave(&mut self, stage: &mut Stage) {
        for (number, &plot) in WAVES[self.wave].iter().enumerate() {
            let style = (self.wave + number) % STORM_COLOURS.len();
            let shot = Shot {
                radius: 2.0,
                range: 640.0,
                tag: style as u32,
                ..Shot::new([84.0, 70.0, 100.0][style])
            };
            // Scatter makes each arm a shoal, and spin slants it.
            let (arms, spin, scatter) = [(6, 0.07, 14.0), (9, -0.04, 10.0), (4, 0.12, 20.0)][style];
            let [spin, scatter] = [spin, scatter].map(Turn::from_degrees);
            let pattern = Pattern { spin, scatter, ..Pattern::ring(arms) };
            let gun = Gun { interval: 0.003, muzzle: SPIRE_RADIUS, pattern, ..Gun::new(shot) };
            let spire = Actor::tank(middle_of(plot))
                .radius(SPIRE_RADIUS)
                .weight(f32::INFINITY)
                .gun(gun)
                .tag(SPIRE_TAG);
            let spire = spire.turn_rate(TurnRate::from_degrees(11.0));
            self.spires
                .push(self.foes.spawn(stage, spire, &SPIRE).expect("a spire has good values"));
        }
        (self.wave, self.next_wave_in) = (self.wave + 1, SECONDS_BETWEEN_WAVES);
    }

    /// Fires the spires to their beat, and has them let out drones.
    fn work_spires(&mut self, stage: &mut Stage) {
        let (dt, tick) = (stage.world.dt(), stage.world.tick());
        let fire = (tick as f32 * dt) % BEAT_SECONDS < FIRING_SECONDS;
        for &spire in &self.spires {
            stage.world.drive(spire, Intent { fire, turn: f32::from(!fire), ..Intent::NONE });
        }
        self.next_drone_in -= dt;
        if self.next_drone_in > 0.0 {
            return;
        }
        self.next_drone_in = SECONDS_PER_DRONE;
        for &spire in &self.spires {
            let has_room = self.foes.len() < DRONES_PER_WAVE * self.wave;
            let Some(&Actor { body, .. }) = stage.world.actor(spire).filter(|_| has_room) else {
                break;
            };
            let place = body.position + stage.world.random().angle().direction() * 44.0;
            let drone = Actor::walk(place)
                .radius(9.0)
                .speed(105.0)
                .turn_rate(TurnRate::from_degrees(400.0));
            let spawned = self.foes.spawn(stage, drone, &DRONE);
            let ordered =
                spawned.and_then(|drone| stage.world.order(drone, Order::Chase(stage.hero_id)));
            ordered.expect("a drone has good values");
        }
    }

    fn salvage(&mut self, stage: &mut Stage, wreck: &Wreck) {
        let (place, is_spire) = (wreck.actor.body.position, wreck.actor.tag == SPIRE_TAG);
        self.vitals.score += wreck.score;
        clear_storm(stage, place, if is_spire { SPIRE_CLEARS } else { DRONE_CLEARS });
        if is_spire {
            pickups::drop(stage, HEART, place).expect("a heart has good values");
        }
    }
}

fn draw_ring(scene: &mut Scene, centre: Vec2, radius: f32, colour: Colour) {
    scene.add_path(
        (0..=32u32).map(|step| centre + Angle::from_bits(step << 27).direction() * radius),
        colour,
    );
}

/// Takes the foes' bullets out of a circle.
fn clear_storm(stage: &mut Stage, centre: Vec2, radius: f32) {
    let is_outside = |place: Vec2| place.distance_squared(centre) > radius * radius;
    stage.world.retain_bullets(|bullet| bullet.team == HEROES || is_outside(bullet.position));
}
