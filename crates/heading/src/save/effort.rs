//! Refuses a small file that asks for a huge amount of work.
//!
//! Values that are each in range can still make a step take hours: a gun that fires a billion
//! bullets, or a body a million tiles wide that laps a wrapping map in a tick. Effort is counted
//! in looks at a cell, and what is allowed grows with the size of the world.

use glam::Vec2;

use super::{SaveError, form};
use crate::Gun;
use crate::collide::tolerance::FARTHEST;

/// What any world is allowed, and what more for each cell, and for each actor, bullet or side.
const ALLOWED: f64 = (1 << 26) as f64;
const FOR_EACH_CELL: f64 = 16.0;
const FOR_EACH_THING: f64 = 1024.0;
/// What making a bullet and keeping it in memory counts as.
const FIRING: f64 = 64.0;
const PLACES_A_CELL: f64 = 4.0;

impl form::World {
    pub(super) fn check_effort(&self) -> Result<(), SaveError> {
        let (map, dt) = (&self.map, f64::from(self.dt));
        let sides = map
            .shaped
            .iter()
            .map(|shaped| shaped.parts.iter().map(|part| part.segments.len() as f64).sum::<f64>());
        let door_range = map.doors.iter().filter_map(|door| door.opens_within).fold(0.0, f32::max);
        let moves = self.actors.iter().map(|actor| {
            let reach = f64::from(actor.body.shape.reach());
            let travel = (top_speed(actor) * dt).min(FARTHEST * map.unit());
            let doors = map.sweep(reach + f64::from(door_range) * map.unit(), 0.0, 0);
            // The end of a route is sought among as many places as the body covers.
            let route = actor.order.map_or(0.0, |_| map.sweep(reach, 0.0, 0));
            map.sweep(reach, travel, 0) + doors + PLACES_A_CELL * route * route
        });
        let guns = self
            .actors
            .iter()
            .filter_map(|actor| Some(map.second_of_fire(&actor.gun?.0, top_speed(actor), dt)));
        let flights = self.bullets.iter().map(|bullet| {
            let from = match bullet.stage {
                form::Stage::InBarrel(time) => time,
                form::Stage::ClearUntil(_) => bullet.age,
            };
            let to = bullet.age + self.dt;
            let travel = length(bullet.velocity) * f64::from((to.min(bullet.ends) - from).abs());
            let bounces = bullet.tricks.as_ref().map_or(0, |tricks| tricks.bounces);
            map.sweep(bullet.radius.into(), travel, bounces)
        });
        let efforts: [(&str, f64); 4] = [
            ("crowded shapes", sides.clone().map(|sides| sides * sides).sum()),
            ("actors' sizes and speeds", moves.sum()),
            ("guns", guns.sum()),
            ("bullets' sizes and speeds", flights.sum()),
        ];
        let things = (self.actors.len() + self.bullets.len()) as f64 + sides.sum::<f64>();
        let allowed = ALLOWED + FOR_EACH_CELL * map.full.len() as f64 + FOR_EACH_THING * things;
        if efforts.iter().map(|(_, effort)| effort).sum::<f64>() <= allowed {
            return Ok(());
        }
        let worst = efforts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        Err(SaveError::TooDemanding(worst.unwrap_or_default().0))
    }
}

impl form::Map {
    fn unit(&self) -> f64 {
        self.tile.min_element().into()
    }

    fn longer_side(&self) -> f64 {
        (self.cells.as_dvec2() * self.tile.as_dvec2()).max_element()
    }

    /// The cells that a disc passes over.
    fn sweep(&self, radius: f64, travel: f64, bounces: u16) -> f64 {
        let (width, travel) = if self.wraps {
            ((2.0 * radius).min(4.0 * self.longer_side()), travel)
        } else {
            let crossings = f64::from(bounces) + 1.0;
            ((2.0 * radius).min(self.longer_side()), travel.min(self.longer_side() * crossings))
        };
        let across = width / self.unit() + 2.0;
        across * (across + travel / self.unit())
    }

    /// The first step of every bullet that a gun can fire in the next second.
    fn second_of_fire(&self, gun: &Gun, carrier_speed: f64, dt: f64) -> f64 {
        let Gun { shot, interval, muzzle, pattern, inherit, cooldown } = *gun;
        let interval = if interval > 0.0 { interval.into() } else { dt };
        let volleys = (1.0 - cooldown.min(0.0)) / interval + 1.0;
        let (speed, inherited) = (f64::from(shot.speed), f64::from(inherit.abs()) * carrier_speed);
        let is_endless = shot.range.is_infinite() && shot.lifetime.is_infinite();
        let range = if is_endless && self.wraps { self.longer_side() } else { shot.range.into() };
        let flight = ((speed + inherited) * dt).min(range).min(FARTHEST * self.unit());
        let barrel = f64::from(muzzle) * (1.0 + inherited / speed);
        let each = FIRING + self.sweep(shot.radius.into(), barrel + flight, shot.bounces);
        volleys.min(f64::from(u32::MAX)) * f64::from(pattern.count.max(1)) * each
    }
}

/// The most that an actor's speed can be in the next second.
fn top_speed(form::Actor { body, controls, .. }: &form::Actor) -> f64 {
    let gained = controls.speed.min(controls.accel.unwrap_or(f32::INFINITY));
    length(body.velocity) + length(body.knockback) + f64::from(gained)
}

fn length(vector: Vec2) -> f64 {
    vector.as_dvec2().length()
}
