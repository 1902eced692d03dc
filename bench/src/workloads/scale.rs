//! `scale`: each feature through `World`, against a world a tenth as large and as full.

use anyhow::Result;
use fastrand::Rng;
use heading::{
    Actor, Angle, Axis, Blocks, Controls, Door, Map, Order, Presence, Scheme, Shape, Shot,
    TurnRate, Vec2, World,
};

use crate::report::Row;
use crate::scene::{TILE, angle};
use crate::timer::Timer;
use crate::walkers::{RADIUS, Walker};

/// Each actor has this many cells, and so many bullets if there are any.
const ROOM: usize = 16;
const BULLETS: usize = 10;

/// How a world differs from solid circles that drive among pillars.
#[derive(Clone, Copy)]
enum Feature {
    Actors(fn(Actor) -> Actor),
    Chasers,
    Wrapping,
    Shapes,
    Doors,
    Bullets(Shot),
    BulletsAndEdits,
    HomingFromAfar,
}

pub fn run(timer: &Timer) -> Result<Vec<Row>> {
    let shot = Shot::new(600.0);
    let features = [
        ("circles", Feature::Actors(|actor| actor)),
        ("ghosts", Feature::Actors(|actor| actor.presence(Presence::Ghost))),
        ("hulls", Feature::Actors(|actor| actor.hull([14.0, 10.0]))),
        (
            "cars",
            Feature::Actors(|actor| Actor {
                controls: Controls::new(Scheme::Car).scaled(0.5),
                ..actor
            }),
        ),
        ("chasers", Feature::Chasers),
        ("wrapping", Feature::Wrapping),
        ("shapes", Feature::Shapes),
        ("doors", Feature::Doors),
        ("bullets", Feature::Bullets(shot)),
        ("wide bullets", Feature::Bullets(Shot { radius: 3.0, ..shot })),
        ("ricochets", Feature::Bullets(Shot { bounces: 5, ..shot })),
        ("homing", Feature::Bullets(missile())),
        ("homing afar", Feature::HomingFromAfar),
        ("edits", Feature::BulletsAndEdits),
    ];
    let rows = features.map(|(name, feature)| {
        let most = if feature.shot().is_some() { 100_000 / BULLETS } else { 100_000 };
        let actors = if timer.quick { most / 20 } else { most };
        let baseline = timer.noted("a tenth as many", feature.time(actors / 10, timer)?);
        Ok(Row::against_baseline(feature.time(actors, timer)?, Some(baseline)).case(name))
    });
    rows.into_iter().collect()
}

impl Feature {
    fn shot(self) -> Option<Shot> {
        match self {
            Self::Bullets(shot) => Some(shot),
            Self::BulletsAndEdits => Some(Shot::new(600.0)),
            Self::HomingFromAfar => Some(missile()),
            _ => None,
        }
    }

    /// The time of a tick for each bullet, or where there are none, for each actor.
    fn time(self, actors: usize, timer: &Timer) -> Result<f64> {
        let random = &mut Rng::with_seed(12);
        let mut world = World::new(self.map((actors * ROOM).isqrt() as u32, random)?);
        let mut quarry = None;
        for _ in 0..actors {
            let spread = if let Self::HomingFromAfar = self { 0.1 } else { 1.0 };
            let walker =
                Walker::new(anywhere(world.map(), random) * spread, Shape::circle(RADIUS), random);
            let solid = walker.actor().presence(Presence::Solid);
            let id = world.spawn(match self {
                Self::Actors(change) => change(solid),
                _ if self.shot().is_some() => walker.actor(),
                _ => solid,
            })?;
            match (self, *quarry.get_or_insert(id)) {
                (Self::Chasers, quarry) if quarry != id => world.order(id, Order::Chase(quarry))?,
                (Self::HomingFromAfar, _) => {}
                _ => world.drive(id, walker.intent()),
            }
        }
        let bullets = self.shot().map(|_| actors * BULLETS);
        let mut tick = || {
            if let Self::BulletsAndEdits = self {
                let cell = world.map().cell_at(anywhere(world.map(), random));
                let flipped = !world.map().full(cell);
                world.map_mut().set(cell, flipped);
            }
            if let Some((shot, bullets)) = self.shot().zip(bullets) {
                for _ in world.bullets().len()..bullets {
                    let launch = shot.launch(anywhere(world.map(), random), angle(random));
                    world.fire(launch).expect("the shot is sound");
                }
            }
            world.step();
        };
        // Those that start in a wall or in each other are out by then.
        (0..10).for_each(|_| tick());
        Ok(timer.time(bullets.unwrap_or(actors), tick))
    }

    fn map(self, side: u32, random: &mut Rng) -> Result<Map> {
        let pillars = if let Self::Shapes = self { 0.0 } else { 0.03 };
        let pillar = |_| if random.f32() < pillars { Blocks::ALL } else { Blocks::NONE };
        let mut map = Map::from_fn([side; 2], [TILE; 2], pillar)?;
        for number in 0..side * side / 100 {
            match self {
                Self::Shapes => {
                    let (centre, facing) = (anywhere(&map, random), angle(random).direction());
                    let corner =
                        |turns: u8| Angle::from_degrees(72.0 * f32::from(turns)).direction();
                    let corners =
                        [0, 1, 2, 3, 4].map(|turns| centre + facing.rotate(corner(turns)) * TILE);
                    map.add_polygon(&corners, Blocks::ALL)?;
                }
                Self::Doors => {
                    let index = (number * 100 + random.u32(..100)) as i32;
                    map.add_door(
                        [index % side as i32, index / side as i32],
                        Door::new(Axis::X).automatic(),
                    )?;
                }
                _ => break,
            }
        }
        Ok(map.wrapping(matches!(self, Self::Wrapping)))
    }
}

fn missile() -> Shot {
    Shot { homing: Some(TurnRate::from_degrees(180.0)), ..Shot::new(600.0) }
}

fn anywhere(map: &Map, random: &mut Rng) -> Vec2 {
    map.size() * Vec2::new(random.f32(), random.f32())
}
