//! What an actor is told to do.

use bevy_ecs::prelude::*;
use heading::{ActorId, Error, Intent, Order, Vec2, World};

/// What an [`Actor`](crate::Actor) does until this is changed: it follows an intent, or one of
/// Heading's [`Order`]s. Points and sticks are on the level's axes.
///
/// An order about an entity that is not an actor does nothing for as long as that lasts.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    /// Do as a player's input says.
    Intent(Intent),
    /// Go round the walls to a point, and report [`Arrived`](crate::Arrived).
    GoTo(Vec2),
    /// Go round the walls to an actor, and run into it.
    Chase(Entity),
    /// Run from an actor.
    Flee(Entity),
    /// Stand, and shoot at an actor while it is in sight.
    Shoot(Entity),
    /// Chase an actor until there is a clear shot, and then shoot.
    Attack {
        /// Whom to attack.
        target: Entity,
        /// How near it must be before shooting.
        range: f32,
    },
}

impl Default for Drive {
    fn default() -> Self {
        Self::Intent(Intent::NONE)
    }
}

impl Drive {
    /// Passes it on to an actor.
    #[inline]
    pub(crate) fn give(
        self,
        world: &mut World,
        actor: ActorId,
        id_of: impl Fn(Entity) -> Option<ActorId>,
    ) -> Result<(), Error> {
        let order = match self {
            Self::Intent(intent) => {
                world.drive(actor, intent);
                return Ok(());
            }
            Self::GoTo(point) => Some(Order::GoTo(point)),
            Self::Chase(target) => id_of(target).map(Order::Chase),
            Self::Flee(threat) => id_of(threat).map(Order::Flee),
            Self::Shoot(target) => id_of(target).map(Order::Shoot),
            Self::Attack { target, range } => {
                id_of(target).map(|target| Order::Attack { target, range })
            }
        };
        let given = order.map(|order| world.order(actor, order));
        // What it was doing before must not go on.
        if given != Some(Ok(())) {
            world.drive(actor, Intent::NONE);
        }
        given.unwrap_or(Ok(()))
    }
}
