//! The chasers and turrets that a level's markers stand for.

use std::sync::LazyLock;

use heading::{
    Actor, ActorId, Angle, Error, Gun, Order, Pattern, Shot, Turn, TurnRate, Turret, Vec2,
};
use heading_level::{Marker, Role};
use heading_play::Stage;
use heading_view::{Colour, Sprite};

use crate::foes::{Breed, Foes};

const RED: Colour = Colour::rgb(0xf0524a);
const VIOLET: Colour = Colour::rgb(0xb45cff);

static CHASER: Breed = Breed {
    health: 2,
    score: 100,
    colour: RED,
    sprite: Some(LazyLock::new(|| Sprite::droid(RED))),
};
static TURRET: Breed = Breed { health: 4, score: 250, colour: RED, sprite: None };
static WARDEN: Breed = Breed {
    health: 24,
    score: 2000,
    colour: VIOLET,
    sprite: Some(LazyLock::new(|| Sprite::droid(VIOLET))),
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Guard {
    Chaser,
    Turret,
    /// A large chaser with a gun.
    Warden,
}

/// Where a guard stands, and the way that it faces.
#[derive(Clone, Copy)]
pub(crate) struct Post {
    pub(crate) guard: Guard,
    pub(crate) position: Vec2,
    pub(crate) facing: Angle,
}

impl Post {
    pub(crate) fn of(marker: &Marker) -> Self {
        let guard = match marker.role {
            Role::Turret => Guard::Turret,
            _ if marker.name.eq_ignore_ascii_case("warden") => Guard::Warden,
            _ => Guard::Chaser,
        };
        Self { guard, position: marker.centre(), facing: marker.heading() }
    }

    /// Spawns the guard, and returns it with the order that sets it on the hero.
    pub(crate) fn man(self, foes: &mut Foes, stage: &mut Stage) -> Result<(ActorId, Order), Error> {
        let (hero, scale) = (stage.hero_id, stage.scale());
        let walker =
            Actor::walk(self.position).facing(self.facing).turn_rate(TurnRate::from_degrees(540.0));
        let gun = Gun {
            interval: 1.1,
            ..Gun::new(Shot { radius: 3.0, range: 480.0, ..Shot::new(230.0) })
        };
        let (actor, breed, order) = match self.guard {
            Guard::Chaser => {
                (Actor { gun: None, ..walker.speed(115.0) }, &CHASER, Order::Chase(hero))
            }
            Guard::Turret => {
                let base = Actor::tank(self.position)
                    .facing(self.facing)
                    .radius(13.0)
                    .weight(f32::INFINITY);
                (
                    base.turret(Turret::new(TurnRate::from_degrees(110.0))).gun(gun),
                    &TURRET,
                    Order::Shoot(hero),
                )
            }
            Guard::Warden => {
                let gun = Gun {
                    interval: 0.9,
                    pattern: Pattern::spread(5, Turn::from_degrees(70.0)),
                    ..gun
                };
                let order = Order::Attack { target: hero, range: 190.0 * scale };
                (walker.radius(15.0).speed(80.0).weight(4.0).gun(gun), &WARDEN, order)
            }
        };
        Ok((foes.spawn(stage, actor.scaled(scale), breed)?, order))
    }
}
