//! What happened in a tick.

use glam::{IVec2, Vec2};

use crate::{ActorId, Contact};

/// Something that happened in a [`World`](crate::World)'s step, for the game's own rules.
///
/// The actors that it names may be gone by the time that it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    /// An actor's gun fired a bullet.
    Fired {
        /// The actor.
        by: ActorId,
        /// Where the bullet started.
        point: Vec2,
    },
    /// A bullet hit a wall.
    HitWall {
        /// Who fired it.
        by: Option<ActorId>,
        /// Its shot's tag.
        tag: u32,
        /// The wall's cell.
        cell: IVec2,
        /// The point on the wall.
        point: Vec2,
        /// The unit vector out of the wall.
        normal: Vec2,
        /// Whether the bullet ricocheted.
        flies_on: bool,
    },
    /// A bullet hit an actor.
    HitActor {
        /// Who fired it.
        by: Option<ActorId>,
        /// Its shot's tag.
        tag: u32,
        /// Who was hit.
        actor: ActorId,
        /// The point on the actor.
        point: Vec2,
        /// The unit vector out of the actor.
        normal: Vec2,
        /// Whether the bullet pierced it.
        flies_on: bool,
    },
    /// An actor pressed on a wall, having pressed on none in the tick before.
    Bumped {
        /// The actor.
        actor: ActorId,
        /// The wall.
        contact: Contact,
    },
    /// Two solid actors pressed on each other. It comes in every tick that they do.
    Touched {
        /// The two.
        actors: [ActorId; 2],
    },
    /// An actor came into a sensor.
    Entered {
        /// The sensor.
        sensor: ActorId,
        /// Who came in.
        actor: ActorId,
    },
    /// An actor left a sensor, or one of the two was despawned.
    Left {
        /// The sensor.
        sensor: ActorId,
        /// Who left.
        actor: ActorId,
    },
    /// An actor came to rest on the point that it was going to.
    Arrived {
        /// The actor.
        actor: ActorId,
    },
    /// An actor is in a wall with no clear place near. It comes once, until the actor is free.
    Stuck {
        /// The actor.
        actor: ActorId,
    },
}
