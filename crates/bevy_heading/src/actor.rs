//! The components that make an entity an actor.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::prelude::Transform;
use heading::ActorId;

use crate::Drive;
use crate::interpolate::placed;

/// Puts its entity in the [`Simulation`](crate::Simulation), from the next tick until it is
/// removed or the entity is disabled or despawned.
///
/// It holds the actor as of the last tick, on the level's axes. Change it to teleport, knock or
/// rearm the actor. A bad value is logged as an error: a new actor then stays out until it is
/// mended, and a change is undone.
///
/// The entity's `Transform` follows it, keeping its own z and scale, and is never read.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[require(Drive, Link, Transform)]
#[component(on_add = enlist)]
pub struct Actor(pub heading::Actor);

/// Ties an [`Actor`] to its id, which is how the calls of [`heading::World`] name it.
#[derive(Component, Debug, Default)]
pub struct Link {
    pub(crate) id: Option<ActorId>,
    /// How many actors were added before this one. They join in this order, not a query's.
    pub(crate) seniority: u64,
    /// The last tick that it took part in.
    pub(crate) last_tick: u64,
    /// Whether it has a bad value, which has been reported.
    pub(crate) refused: bool,
}

impl Link {
    /// The id that the actor was given in its first tick.
    #[must_use]
    pub fn id(&self) -> Option<ActorId> {
        self.id
    }
}

/// How many actors have been added.
#[derive(Resource, Default)]
pub(crate) struct Enlisted(u64);

fn enlist(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut enlisted) = world.get_resource_mut::<Enlisted>() else { return };
    let seniority = enlisted.0;
    enlisted.0 += 1;
    if let Some(mut link) = world.get_mut::<Link>(entity) {
        *link = Link { seniority, ..Link::default() };
    }
    // Otherwise an actor spawned in `Update` would be drawn at the origin for a frame.
    let body = world.get::<Actor>(entity).map(|actor| actor.body);
    if let (Some(body), Some(mut transform)) = (body, world.get_mut::<Transform>(entity)) {
        *transform = placed(*transform, &body);
    }
}
