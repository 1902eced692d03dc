//! Standing orders, which steer and aim actors on every tick.

use glam::Vec2;

use super::World;
use crate::checksum::Checksum;
use crate::error::{finite_vector, require};
use crate::route::{SharedFields, Traveller};
use crate::steer::End;
use crate::{Actor, ActorId, Angle, Blocks, Body, Error, Event, Intent, Map, Scheme, Shape, Turn};

/// How many tiles ahead a fleeing actor looks, and the turns from straight away that it tries.
const FLIGHT: f32 = 6.0;
const SWERVES: [f32; 11] = [0.0, 22.5, -22.5, 45.0, -45.0, 67.5, -67.5, 90.0, -90.0, 112.5, -112.5];

/// What an actor does by itself, under any controls: see [`World::order`].
///
/// It halts while there is no way to go, and once the actor that it names is gone.
///
/// ```
/// use heading::{Actor, Event, Map, Order, Vec2, World};
///
/// let mut world = World::new(Map::from_text(".#.\n...", 32.0)?);
/// let tank = world.spawn(Actor::tank([16.0, 16.0]))?;
/// world.order(tank, Order::GoTo(Vec2::new(80.0, 16.0)))?;
/// while !world.step().contains(&Event::Arrived { actor: tank }) {}
/// assert_eq!(world.actor(tank).unwrap().body.velocity, Vec2::ZERO);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Order {
    /// Go round the walls to a point, or as near as it fits, and stay there. It reports
    /// [`Event::Arrived`].
    GoTo(Vec2),
    /// Go round the walls to an actor, and run into it.
    Chase(ActorId),
    /// Run from an actor, along the walls rather than into them.
    Flee(ActorId),
    /// Stand, aim ahead of an actor while it is in sight, and fire when the shot would hit.
    Shoot(ActorId),
    /// Chase an actor until there is a clear shot, and then shoot.
    Attack {
        /// Whom to attack.
        target: ActorId,
        /// How near it must be before shooting.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unbounded::read"))]
        range: f32,
    },
}

impl Order {
    pub(crate) fn check(self) -> Result<(), Error> {
        match self {
            Self::GoTo(point) => finite_vector("goal", point),
            Self::Attack { range, .. } => require("range", range, range >= 0.0, "zero or more"),
            _ => Ok(()),
        }
    }
}

/// An actor's order. They are kept apart from the roster, so that actors with none pay nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub actor: ActorId,
    pub order: Order,
    /// Whether its arrival has been reported.
    pub arrived: bool,
}

impl Standing {
    pub(super) fn add_to(&self, sum: &mut Checksum) {
        let Self { actor, order, arrived } = *self;
        let (kind, target, numbers) = match order {
            Order::GoTo(point) => (0, actor, point),
            Order::Chase(target) => (1, target, Vec2::ZERO),
            Order::Flee(target) => (2, target, Vec2::ZERO),
            Order::Shoot(target) => (3, target, Vec2::ZERO),
            Order::Attack { target, range } => (4, target, Vec2::X.with_y(range)),
        };
        sum.words(&[actor.to_bits(), kind, target.to_bits(), arrived.into()]).vector(numbers);
    }
}

impl World {
    /// Gives an actor an order, which holds until it is given another or is [driven](Self::drive).
    pub fn order(&mut self, id: ActorId, order: Order) -> Result<(), Error> {
        self.actor(id).ok_or(Error::NoSuchActor)?;
        order.check()?;
        let standing = Standing { actor: id, order, arrived: false };
        match self.find_order(id) {
            Ok(place) if self.orders[place].order == order => {}
            Ok(place) => self.orders[place] = standing,
            Err(place) => self.orders.insert(place, standing),
        }
        Ok(())
    }

    /// The order that an actor is under.
    #[must_use]
    pub fn order_of(&self, id: ActorId) -> Option<Order> {
        self.find_order(id).ok().map(|place| self.orders[place].order)
    }

    #[inline]
    pub(super) fn cancel_order(&mut self, id: ActorId) {
        if let Ok(place) = self.find_order(id) {
            self.orders.remove(place);
        }
    }

    #[inline]
    pub(super) fn find_order(&self, id: ActorId) -> Result<usize, usize> {
        self.orders.binary_search_by_key(&id, |standing| standing.actor)
    }

    /// Sets the intent of every actor that has an order.
    pub(super) fn follow_orders(&mut self) {
        let Self { map, roster, orders, work, dt, .. } = self;
        for &Standing { actor: id, order, .. } in &*orders {
            let Some(entry) = roster.get(id) else { continue };
            let mut agent = Agent { map, fields: &mut work.fields, actor: &entry.actor, dt: *dt };
            let body = |id| roster.get(id).map(|entry| &entry.actor.body);
            let intent = match order {
                Order::GoTo(point) => agent.go_to(point),
                Order::Chase(target) => body(target).and_then(|target| agent.chase(target)),
                Order::Flee(threat) => body(threat).map(|threat| agent.flee(threat)),
                Order::Shoot(target) => body(target).and_then(|target| agent.shoot(target)),
                Order::Attack { target, range } => body(target).and_then(|target| {
                    let is_near =
                        map.offset(agent.actor.body.position, target.position).length() <= range;
                    is_near.then(|| agent.shoot(target)).flatten().or_else(|| agent.chase(target))
                }),
            };
            let intent = intent.unwrap_or_else(|| agent.halt());
            if let Some(entry) = roster.get_mut(id) {
                entry.intent = intent;
            }
        }
        work.fields.end_round();
    }

    pub(super) fn report_arrivals(&mut self) {
        for Standing { actor: id, order, arrived } in &mut self.orders {
            if let (Order::GoTo(point), Some(entry), false) =
                (*order, self.roster.get(*id), *arrived)
            {
                let Actor { controls, body, .. } = &entry.actor;
                *arrived =
                    controls.has_arrived(&self.map, body, resting_place(&self.map, body, point));
                self.events.extend(arrived.then_some(Event::Arrived { actor: *id }));
            }
        }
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
struct Agent<'a> {
    map: &'a Map,
    fields: &'a mut SharedFields,
    actor: &'a Actor,
    dt: f32,
}

impl Agent<'_> {
    fn halt(&self) -> Intent {
        self.actor.controls.halt(self.map, &self.actor.body, self.dt)
    }

    fn go_to(&mut self, point: Vec2) -> Option<Intent> {
        let Actor { controls, body, .. } = self.actor;
        let goal = resting_place(self.map, body, point);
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
        let (Actor { body, gun, turret, controls, .. }, map) = (self.actor, self.map);
        let (from, gun) = (body.position, gun.as_ref()?);
        let lead = gun.lead(map, body, target).filter(|_| map.sees(from, target.position))?;
        let flight = map.offset(from, target.position) + target.velocity * lead.time;
        // A wall that the target will stop at is no reason to hold fire, so it is aimed at instead.
        let is_clear = |flight| {
            map.cast_body(&Body::circle(from, gun.shot.radius), flight, Blocks::SHOTS).is_none()
        };
        let (heading, flight) = if is_clear(flight) {
            (lead.heading, flight)
        } else {
            let direct = map.offset(from, target.position);
            (Angle::of(direct).filter(|_| is_clear(direct))?, direct)
        };

        let (mut intent, mut barrel) = (self.halt(), self.actor.gun_heading());
        // `follow` would walk to its `aim`, so it turns as a whole.
        if let Some(mut turret) = turret.filter(|_| controls.scheme != Scheme::Follow) {
            intent.aim = Some(from + heading.direction() * map.size().min_element() / 4.0);
            intent.face = intent.face.or(Some(body.heading));
            turret.track(body, heading, self.dt);
            barrel = turret.heading(body);
            let off_centre = (body.heading + turret.mount).turn_to(heading);
            if turret.arc.is_some_and(|arc| off_centre.abs() > arc.abs() * 0.5) {
                intent.face = Some(body.heading + off_centre);
            }
        } else if controls.scheme == Scheme::Car {
            // A car must roll to turn.
            if barrel.turn_to(heading).abs()
                > Turn::from_radians(target.shape.reach() / flight.length() / 2.0)
            {
                intent = controls.steer(
                    map,
                    body,
                    heading.direction() * flight.length(),
                    End::Stop,
                    self.dt,
                );
            }
        } else if controls.scheme != Scheme::Thrust || intent.face.is_none() {
            intent.face = Some(body.heading + barrel.turn_to(heading));
            barrel = barrel.turn_toward(heading, controls.turn_rate.over(self.dt));
        }
        let miss = barrel.turn_to(heading).abs().to_radians() * flight.length();
        Some(Intent { fire: miss <= target.shape.reach() + gun.shot.radius, ..intent })
    }
}
