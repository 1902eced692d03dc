//! Actors that take hits, flash and blow up.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use heading::{Actor, ActorId, Event};
use heading_play::Stage;
use heading_view::{Colour, Placement, Scene, Sprite};

use crate::FOES;

const FLASH_SECONDS: f32 = 0.12;
/// The speed that a shot gives to a foe of weight 1, on tiles of the usual size.
const KNOCK: f32 = 160.0;

/// What all foes of one kind share.
pub(crate) struct Breed {
    pub(crate) health: u32,
    pub(crate) score: u32,
    pub(crate) colour: Colour,
    /// Made when first drawn. `None` is the view's own choice.
    pub(crate) sprite: Option<LazyLock<Sprite>>,
}

#[derive(Clone)]
struct Foe {
    breed: &'static Breed,
    health: u32,
    /// The tick of its last wound.
    hit_at: Option<u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Foes(BTreeMap<ActorId, Foe>);

/// A foe that has been shot to pieces.
pub(crate) struct Wreck {
    pub(crate) actor: Actor,
    pub(crate) score: u32,
}

impl Foes {
    pub(crate) fn spawn(
        &mut self,
        stage: &mut Stage,
        actor: Actor,
        breed: &'static Breed,
    ) -> Result<ActorId, heading::Error> {
        let id = stage.world.spawn(actor.team(FOES))?;
        self.0.insert(id, Foe { breed, health: breed.health, hit_at: None });
        Ok(id)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_wounded(&self, id: ActorId) -> bool {
        self.0.get(&id).is_some_and(|foe| foe.hit_at.is_some())
    }

    /// Wounds the foe that an event says was shot. If that was the end of it, returns what is left.
    pub(crate) fn take_hit(&mut self, stage: &mut Stage, event: &Event) -> Option<Wreck> {
        let Event::HitActor { actor: id, normal, .. } = *event else { return None };
        let foe = self.0.get_mut(&id)?;
        (foe.health, foe.hit_at) = (foe.health - 1, Some(stage.world.tick()));
        if foe.health > 0 {
            stage.world.knock(id, -normal * KNOCK * stage.scale() / stage.world.actor(id)?.weight);
            return None;
        }
        self.destroy(stage, id)
    }

    pub(crate) fn destroy(&mut self, stage: &mut Stage, id: ActorId) -> Option<Wreck> {
        let (breed, actor) = (self.0.remove(&id)?.breed, stage.world.despawn(id)?);
        stage.burst(
            actor.body.position,
            actor.body.shape.reach() * 2.0 + 16.0 * stage.scale(),
            breed.colour,
        );
        Some(Wreck { actor, score: breed.score })
    }

    pub(crate) fn draw(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        let world = &stage.world;
        for (&id, foe) in &self.0 {
            let (Some(actor), Some(pose)) = (world.actor(id), world.pose(id, alpha)) else {
                continue;
            };
            let Some(sprite) = &foe.breed.sprite else {
                scene.add_actor(actor, &pose);
                continue;
            };
            let since_hit =
                foe.hit_at.map_or(f32::INFINITY, |tick| (world.tick() - tick) as f32 * world.dt());
            let flash = Colour::WHITE.faded(0.8 * (1.0 - since_hit / FLASH_SECONDS).max(0.0));

            scene.add_sprite(sprite, Placement { flash, ..Placement::of(&pose) });
        }
    }
}
