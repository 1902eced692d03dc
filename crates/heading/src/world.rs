//! A whole game's movement in one value.

mod agent;
mod event;
mod orders;
mod queries;
mod roster;
mod step;
#[cfg(feature = "save")]
mod stored;

use std::sync::{Mutex, RwLock};

use glam::Vec2;

pub use self::event::Event;
pub use self::orders::Order;
use self::orders::Orders;
pub use self::roster::ActorId;
pub(crate) use self::roster::MOST_ACTORS;
use self::roster::Roster;
use crate::checksum::Checksum;
use crate::error::require;
use crate::scratch::Scratch;
use crate::{
    Actor, Body, Bullet, Bullets, Crowd, Error, Intent, Launch, Map, Member, Motion, Random,
    Sensors,
};

/// A map, its actors and bullets, random numbers and the tick.
///
/// The same calls give the same bits on every platform. A clone is a snapshot: it shares the map
/// until that is edited, and `clone_from` restores one without allocating.
///
/// ```
/// use heading::{Actor, Event, Intent, Map, World};
///
/// let mut world = World::new(Map::from_text("....#", 32.0)?);
/// let hero = world.spawn(Actor::tank([16.0, 16.0]))?;
/// world.drive(hero, Intent::FORWARD | Intent::FIRE);
/// while !world.step().iter().any(|event| matches!(event, Event::Bumped { .. })) {}
/// assert_eq!(world.actor(hero).unwrap().body.position.x, 118.0);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    map: Map,
    roster: Roster,
    orders: Orders,
    bullets: Bullets,
    sensors: Sensors,
    random: Random,
    tick: u64,
    dt: f32,
    events: Vec<Event>,
    work: Scratch<Work>,
}

#[derive(Default)]
struct Work {
    fields: crate::route::SharedFields,
    /// By slot.
    berths: Vec<agent::Berth>,
    /// What each actor's controls ask.
    motions: Vec<Motion>,
    crowd: Crowd,
    members: Vec<Member>,
    /// Where in the roster the members are, the actors whose guns need a step, and the sensors.
    places: Vec<usize>,
    armed: Vec<usize>,
    sensors: Vec<usize>,
    index: RwLock<queries::Index>,
    indexing: Mutex<()>,
}

impl World {
    /// An empty world on a map, at 60 ticks a second and with seed 0.
    #[must_use]
    pub fn new(map: Map) -> Self {
        Self {
            map,
            roster: Roster::default(),
            orders: Orders::default(),
            bullets: Bullets::default(),
            sensors: Sensors::default(),
            random: Random::new(0),
            tick: 0,
            dt: 1.0 / 60.0,
            events: Vec::new(),
            work: Scratch::default(),
        }
    }

    /// With other random numbers.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { random: Random::new(seed), ..self }
    }

    /// With another number of ticks a second.
    pub fn with_tick_rate(mut self, per_second: f32) -> Result<Self, Error> {
        self.set_tick_rate(per_second).map(|()| self)
    }

    /// Changes the number of ticks a second.
    pub fn set_tick_rate(&mut self, per_second: f32) -> Result<(), Error> {
        require(
            "tick rate",
            per_second,
            (1.0..=10_000.0).contains(&per_second),
            "between 1 and 10000",
        )?;
        self.dt = 1.0 / per_second;
        Ok(())
    }

    /// Adds an actor. One that starts in a wall is moved out by the next step.
    pub fn spawn(&mut self, mut actor: Actor) -> Result<ActorId, Error> {
        actor.check()?;
        actor.body.position = self.map.wrap(actor.body.position);
        self.roster.insert(actor).inspect(|&id| self.note_place(id))
    }

    /// Removes an actor, and returns it. Its bullets fly on.
    pub fn despawn(&mut self, id: ActorId) -> Option<Actor> {
        self.orders.remove(id);
        let entry = self.roster.remove(id)?;
        self.note_place(id);
        Some(entry.actor)
    }

    /// An actor, unless it has been despawned.
    #[must_use]
    #[inline]
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.roster.get(id).map(|entry| &entry.actor)
    }

    /// Every actor, in an order that is the same in every run.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = (ActorId, &Actor)> {
        self.roster.entries.iter().map(|entry| (entry.id, &entry.actor))
    }

    /// Changes an actor in any way, unless that would give it a bad value. A new position is a
    /// teleport.
    pub fn edit(&mut self, id: ActorId, change: impl FnOnce(&mut Actor)) -> Result<(), Error> {
        let entry = self.roster.get_mut(id).ok_or(Error::NoSuchActor)?;
        let mut actor = entry.actor;
        change(&mut actor);
        actor.check()?;
        let before = std::mem::replace(&mut entry.actor, actor).body;
        if actor.body.heading != before.heading {
            entry.last_heading = actor.body.heading;
        }
        if (actor.body.position, actor.body.shape) != (before.position, before.shape)
            || actor.body.heading != before.heading
        {
            if actor.body.position != before.position {
                (entry.actor.body.position, entry.travel) =
                    (self.map.wrap(actor.body.position), Vec2::ZERO);
            }
            self.note_place(id);
        }
        Ok(())
    }

    /// Sets what an actor is asked to do, from now until it is set again. It ends any [`Order`].
    #[inline]
    pub fn drive(&mut self, id: ActorId, intent: Intent) {
        self.orders.remove(id);
        if let Some(entry) = self.roster.get_mut(id) {
            entry.intent = intent.cleaned();
        }
    }

    /// [Knocks](Body::knock) an actor.
    pub fn knock(&mut self, id: ActorId, velocity: impl Into<Vec2>) {
        if let Some(entry) = self.roster.get_mut(id) {
            entry.actor.body.knock(velocity);
        }
    }

    /// An actor's body `alpha` of the way through the last tick, for drawing between ticks. It
    /// draws no streak across a teleport, or the edge of a wrapping map.
    #[must_use]
    #[inline]
    pub fn pose(&self, id: ActorId, alpha: f32) -> Option<Body> {
        let entry = self.roster.get(id)?;
        let body = entry.actor.body;
        let position = self.map.wrap(body.position - entry.travel * (1.0 - alpha));
        Some(Body { position, heading: body.heading.lerp(entry.last_heading, 1.0 - alpha), ..body })
    }

    /// Fires a bullet that comes from no actor's gun.
    #[inline]
    pub fn fire(&mut self, launch: Launch) -> Result<(), Error> {
        self.bullets.fire(&self.map, launch).map(|_| ())
    }

    /// The bullets in flight.
    #[must_use]
    pub fn bullets(&self) -> &Bullets {
        &self.bullets
    }

    /// Removes the bullets that `keep` refuses.
    pub fn retain_bullets(&mut self, keep: impl FnMut(Bullet) -> bool) {
        self.bullets.retain(&self.map, keep);
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map, to edit or replace.
    pub fn map_mut(&mut self) -> &mut Map {
        &mut self.map
    }

    /// The world's random numbers. A game that draws its own from here replays and rolls back too.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// How many steps have been run.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The seconds in a tick.
    #[must_use]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// What happened in the last step.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A hash of all that the next steps depend on. It doesn't grow with the size of the map.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        let Self { map, roster, orders, bullets, sensors, random, tick, dt, events: _, work: _ } =
            self;
        let (mut sum, mut random) = (Checksum::default(), random.clone());
        sum.word(map.fingerprint()).word(*tick).floats(&[*dt]);
        sum.words(&[random.angle().to_bits(), random.angle().to_bits()]);
        roster.add_to(&mut sum);
        orders.by_slot.iter().flatten().for_each(|order| order.add_to(&mut sum));
        bullets.add_to(&mut sum);
        sensors.inside.iter().for_each(|&(sensor, visitor)| _ = sum.words(&[sensor, visitor]));
        sum.finish()
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.map.clone());
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { map, roster, orders, bullets, sensors, random, tick, dt, events, work: _ } =
            source;
        self.map.clone_from(map);
        self.roster.copy_from(roster);
        self.orders.by_slot.clone_from(&orders.by_slot);
        self.bullets.clone_from(bullets);
        self.sensors.inside.clone_from(&sensors.inside);
        self.events.clone_from(events);
        (self.random, self.tick, self.dt) = (random.clone(), *tick, *dt);
        self.forget_places();
    }
}
