//! The resource that holds Heading's world.

use std::ops::Deref;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use heading::{ActorId, Bullet, Error, Launch, Map, Random, World};

use crate::flip;

/// The map, the bullets and the actors. It derefs to a [`World`], for rays, sight and the other
/// queries. Actors are changed through their components.
///
/// Nothing moves until it has a map, from [`CurrentLevel`](crate::CurrentLevel) or
/// [`set_map`](Self::set_map).
#[derive(Resource, Debug)]
pub struct Simulation {
    pub(crate) world: World,
    pub(crate) entities: HashMap<ActorId, Entity>,
    pub(crate) has_map: bool,
    /// The fixed clock's time at the last tick.
    pub(crate) stepped_at: Duration,
    /// How far through the last tick this frame is drawn.
    pub(crate) alpha: f32,
}

impl Simulation {
    pub(crate) fn new(seed: u64) -> Self {
        let nowhere = Map::new([1, 1], [1.0, 1.0]).expect("one cell is a valid map");
        Self {
            world: World::new(nowhere).with_seed(seed),
            entities: HashMap::new(),
            has_map: false,
            stepped_at: Duration::ZERO,
            alpha: 1.0,
        }
    }

    /// Plays on this map. Actors stay where they are, and bullets in flight are removed.
    pub fn set_map(&mut self, map: Map) {
        self.world.retain_bullets(|_| false);
        *self.world.map_mut() = map;
        self.has_map = true;
    }

    /// The map, to break a wall or open a door.
    pub fn map_mut(&mut self) -> &mut Map {
        self.world.map_mut()
    }

    /// The entity of an actor that a query has found.
    #[must_use]
    #[inline]
    pub fn entity(&self, id: ActorId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// Fires a bullet that comes from no actor's gun.
    #[inline]
    pub fn fire(&mut self, launch: Launch) -> Result<(), Error> {
        self.world.fire(launch)
    }

    /// Removes the bullets that `keep` refuses.
    pub fn retain_bullets(&mut self, keep: impl FnMut(Bullet) -> bool) {
        self.world.retain_bullets(keep);
    }

    /// The simulation's random numbers.
    pub fn random(&mut self) -> &mut Random {
        self.world.random()
    }

    /// The bullets as this frame shows them: between ticks like the actors, and on Bevy's axes.
    pub fn drawn_bullets(&self) -> impl Iterator<Item = Bullet> {
        let (map, early) = (self.map(), self.dt() * (1.0 - self.alpha));
        self.bullets().iter(map).map(move |bullet| Bullet {
            position: flip(map.wrap(bullet.position_before(early))),
            velocity: flip(bullet.velocity),
            ..bullet
        })
    }
}

impl Deref for Simulation {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
