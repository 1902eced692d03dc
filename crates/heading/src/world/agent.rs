//! Turns one actor's order into its intent for a tick.

use glam::Vec2;

use crate::route::{SharedFields, Traveller};
use crate::steer::End;
use crate::{Actor, ActorId, Angle, Blocks, Body, Intent, Map, Order, Scheme, Shape, Turn};

/// How many tiles ahead a fleeing actor looks, and the turns from straight away that it tries.
const FLIGHT: f32 = 6.0;
const SWERVES: [f32; 11] = [0.0, 22.5, -22.5, 45.0, -45.0, 67.5, -67.5, 90.0, -90.0, 112.5, -112.5];

/// The last [`resting_place`] of an actor, which is slow to find for a point in a wall.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Berth(Option<((u64, Shape, Vec2), Vec2)>);

impl Berth {
    pub(super) fn near(&mut self, map: &Map, body: &Body, point: Vec2) -> Vec2 {
        let question = (map.revision(), body.shape, point);
        self.0.take_if(|last| last.0 != question);
        self.0.get_or_insert_with(|| (question, resting_place(map, body, point))).1
    }
}

/// The nearest place to a point where a body fits, with room to turn if that is close by.
fn resting_place(map: &Map, body: &Body, point: Vec2) -> Vec2 {
    let point = map.wrap(point);
    let nearest = |radius| {
        let mut circle = Body::circle(point, radius);
        // A door that is only shut for now is no reason to move it.
        if !map.has_room(point, radius) {
            map.slide(&mut circle, 0.0);
        }
        circle.position
    };
    let (reach, roomy) = (body.shape.reach(), nearest(body.shape.reach()));
    match body.shape {
        Shape::Hull { size, .. } if map.offset(point, roomy).length() > reach => {
            nearest(size.y / 2.0)
        }
        _ => roomy,
    }
}

/// One actor, deciding what to do. `None` is nothing that it can.
pub(super) struct Agent<'a> {
    pub map: &'a Map,
    pub fields: &'a mut SharedFields,
    pub berth: &'a mut Berth,
    pub actor: &'a Actor,
    pub dt: f32,
}

impl Agent<'_> {
    pub(super) fn obey<'b>(
        &mut self,
        order: Order,
        body_of: impl Fn(ActorId) -> Option<&'b Body>,
    ) -> Intent {
        let intent = match order {
            Order::GoTo(point) => self.go_to(point),
            Order::Chase(target) => body_of(target).and_then(|target| self.chase(target)),
            Order::Flee(threat) => body_of(threat).map(|threat| self.flee(threat)),
            Order::Shoot(target) => body_of(target).and_then(|target| self.shoot(target)),
            Order::Attack { target, range } => body_of(target).and_then(|target| {
                let distance = self.map.offset(self.actor.body.position, target.position).length();
                let shot = if distance <= range { self.shoot(target) } else { None };
                shot.or_else(|| self.chase(target))
            }),
        };
        intent.unwrap_or_else(|| self.halt())
    }

    fn halt(&self) -> Intent {
        self.actor.controls.halt(self.map, &self.actor.body, self.dt)
    }

    fn go_to(&mut self, point: Vec2) -> Option<Intent> {
        let Actor { controls, body, .. } = self.actor;
        let goal = self.berth.near(self.map, body, point);
        Some(controls.make_for(self.map, body, [self.waypoint(goal)?, goal], self.dt))
    }

    fn chase(&mut self, quarry: &Body) -> Option<Intent> {
        let (Actor { controls, body, .. }, map) = (self.actor, self.map);
        let waypoint = self.waypoint(quarry.position)?;
        Some(if waypoint != quarry.position {
            controls.make_for(map, body, [waypoint, quarry.position], self.dt)
        } else if quarry.velocity != Vec2::ZERO
            && map.is_clear(
                body.position,
                controls.interception(map, body, quarry),
                body.shape.reach(),
            )
        {
            controls.pursue(map, body, quarry, self.dt)
        } else {
            controls.seek(map, body, waypoint, self.dt)
        })
    }

    /// A hull takes a way with room to turn if there is one, or else one as wide as itself.
    fn waypoint(&mut self, goal: Vec2) -> Option<Vec2> {
        let Body { position, shape, .. } = self.actor.body;
        let foresight = self.actor.controls.foresight();
        let mut waypoint = |radius| {
            self.fields.waypoint(self.map, Traveller { position, radius, foresight }, goal)
        };
        waypoint(shape.reach()).or_else(|| match shape {
            Shape::Hull { size, .. } => waypoint(size.y / 2.0),
            Shape::Circle { .. } => None,
        })
    }

    fn flee(&self, threat: &Body) -> Intent {
        let (Actor { controls, body, .. }, map) = (self.actor, self.map);
        let apart = map.offset(threat.position, body.position);
        let away = Angle::of(apart).unwrap_or(body.heading);
        let far = FLIGHT * (map.unit() as f32).max(body.shape.reach());
        let (mut best, mut is_open) = (Vec2::ZERO, false);
        for swerve in SWERVES {
            let way = (away + Turn::from_degrees(swerve)).direction();
            let hit = map.cast_body(body, way * far, Blocks::BODIES);
            let run = way * hit.map_or(far, |hit| hit.distance);
            if (apart + run).length_squared() > (apart + best).length_squared() {
                (best, is_open) = (run, hit.is_none());
            }
            if is_open {
                break;
            }
        }
        controls.steer(map, body, best, if is_open { End::Ram } else { End::Stop }, self.dt)
    }

    fn shoot(&self, target: &Body) -> Option<Intent> {
        let (Actor { body, gun, .. }, map) = (self.actor, self.map);
        let (from, gun) = (body.position, gun.as_ref()?);
        let lead = gun.lead(map, body, target).filter(|_| map.sees(from, target.position))?;
        let (shot, direct) =
            (Body::circle(from, gun.shot.radius), map.offset(from, target.position));
        // A target that is running at a wall will stop there, so it is then aimed at directly.
        let aims =
            [(lead.heading, direct + target.velocity * lead.time), (Angle::of(direct)?, direct)];
        let (heading, flight) = (aims.into_iter())
            .find(|&(_, flight)| map.cast_body(&shot, flight, Blocks::SHOTS).is_none())?;
        let leeway = Turn::from_radians((target.shape.reach() + gun.shot.radius) / flight.length());
        let (intent, barrel) = self.take_aim(heading, leeway * 0.5);
        Some(Intent { fire: barrel.turn_to(heading).abs() <= leeway, ..intent })
    }

    /// Stands and turns its gun toward a heading. Also gives where the gun will then point.
    fn take_aim(&self, heading: Angle, leeway: Turn) -> (Intent, Angle) {
        let (Actor { body, turret, controls, .. }, map) = (self.actor, self.map);
        let far = heading.direction() * map.size().min_element() / 4.0;
        let (mut intent, mut barrel) = (self.halt(), self.actor.gun_heading());
        // `follow` would walk to its `aim`, so it turns as a whole.
        if let Some(mut turret) = turret.filter(|_| controls.scheme != Scheme::Follow) {
            intent.aim = Some(body.position + far);
            intent.face = intent.face.or(Some(body.heading));
            turret.track(body, heading, self.dt);
            barrel = turret.heading(body);
            let off_centre = (body.heading + turret.mount).turn_to(heading).abs();
            if turret.arc.is_none_or(|arc| off_centre <= arc.abs() * 0.5) {
                return (intent, barrel);
            }
        }
        let astray = barrel.turn_to(heading);
        match controls.scheme {
            // A car must roll to turn, and a ship's nose is busy until it has stopped.
            Scheme::Car if astray.abs() > leeway => {
                let ahead = (body.heading + astray).direction() * far.length();
                let rolling = controls.steer(map, body, ahead, End::Pass, self.dt);
                intent = Intent { aim: intent.aim, ..rolling };
            }
            Scheme::Car => {}
            Scheme::Thrust if !controls.has_arrived(map, body, body.position) => {}
            _ => {
                intent.face = Some(body.heading + astray);
                barrel += astray.limit(controls.turn_rate.over(self.dt));
            }
        }
        (intent, barrel)
    }
}
