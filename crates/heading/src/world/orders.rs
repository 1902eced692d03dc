//! Standing orders, which steer and aim actors on every tick.

use glam::Vec2;

use super::agent::{Agent, Berth};
use super::{Work, World};
use crate::checksum::Checksum;
use crate::error::{finite_vector, require};
use crate::{Actor, ActorId, Error, Event};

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

/// An actor's order.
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

/// They are kept apart from the roster, so that a world with none pays nothing.
#[derive(Debug, Default)]
pub(super) struct Orders {
    pub by_slot: Vec<Option<Standing>>,
}

impl Orders {
    #[inline]
    pub(super) fn get(&self, id: ActorId) -> Option<&Standing> {
        self.by_slot.get(id.slot())?.as_ref().filter(|standing| standing.actor == id)
    }

    pub(super) fn insert(&mut self, standing: Standing) {
        let slot = standing.actor.slot();
        self.by_slot.resize(self.by_slot.len().max(slot + 1), None);
        self.by_slot[slot] = Some(standing);
    }

    #[inline]
    pub(super) fn remove(&mut self, id: ActorId) {
        if self.get(id).is_some() {
            self.by_slot[id.slot()] = None;
        }
    }
}

impl World {
    /// Gives an actor an order, which holds until it is given another or is [driven](Self::drive).
    pub fn order(&mut self, id: ActorId, order: Order) -> Result<(), Error> {
        self.actor(id).ok_or(Error::NoSuchActor)?;
        order.check()?;
        let standing = Standing { actor: id, order, arrived: false };
        if self.order_of(id) != Some(order) {
            self.orders.insert(standing);
        }
        Ok(())
    }

    /// The order that an actor is under.
    #[must_use]
    pub fn order_of(&self, id: ActorId) -> Option<Order> {
        self.orders.get(id).map(|standing| standing.order)
    }

    /// Sets the intent of every actor that has an order.
    pub(super) fn follow_orders(&mut self) {
        let Self { map, roster, orders, work, dt, .. } = self;
        work.berths.resize_with(orders.by_slot.len(), Berth::default);
        for &Standing { actor: id, order, .. } in orders.by_slot.iter().flatten() {
            let Some(entry) = roster.get(id) else { continue };
            let Work { fields, berths, .. } = &mut **work;
            let mut agent =
                Agent { map, fields, berth: &mut berths[id.slot()], actor: &entry.actor, dt: *dt };
            let intent = agent.obey(order, |id| roster.get(id).map(|entry| &entry.actor.body));
            if let Some(entry) = roster.get_mut(id) {
                entry.intent = intent;
            }
        }
        work.fields.end_round();
    }

    pub(super) fn report_arrivals(&mut self) {
        for Standing { actor: id, order, arrived } in self.orders.by_slot.iter_mut().flatten() {
            if let (Order::GoTo(point), Some(entry), false) =
                (*order, self.roster.get(*id), *arrived)
            {
                let Actor { controls, body, .. } = &entry.actor;
                *arrived = controls.has_arrived(
                    &self.map,
                    body,
                    self.work.berths[id.slot()].near(&self.map, body, point),
                );
                self.events.extend(arrived.then_some(Event::Arrived { actor: *id }));
            }
        }
    }
}
