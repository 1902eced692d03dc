//! Heading's events as Bevy's messages, with entities for ids. Points are on the level's axes.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use heading::{ActorId, Contact, IVec2, Vec2};

use crate::Simulation;

/// An actor's gun fired a bullet.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Fired {
    /// The actor.
    pub by: Entity,
    /// Where the bullet started.
    pub point: Vec2,
}

/// A bullet hit a wall.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct HitWall {
    /// Who fired it, if that is still an actor.
    pub by: Option<Entity>,
    /// Its shot's tag.
    pub tag: u32,
    /// The wall's cell.
    pub cell: IVec2,
    /// The point on the wall.
    pub point: Vec2,
    /// The unit vector out of the wall.
    pub normal: Vec2,
    /// Whether the bullet ricocheted.
    pub flies_on: bool,
}

/// A bullet hit an actor.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct HitActor {
    /// Who fired it, if that is still an actor.
    pub by: Option<Entity>,
    /// Its shot's tag.
    pub tag: u32,
    /// Who was hit.
    pub actor: Entity,
    /// The point on the actor.
    pub point: Vec2,
    /// The unit vector out of the actor.
    pub normal: Vec2,
    /// Whether the bullet pierced it.
    pub flies_on: bool,
}

/// An actor pressed on a wall, having pressed on none in the tick before.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Bumped {
    /// The actor.
    pub actor: Entity,
    /// The wall.
    pub contact: Contact,
}

/// Two solid actors pressed on each other. It comes in every tick that they do.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touched {
    /// The two.
    pub actors: [Entity; 2],
}

/// An actor came into a sensor.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entered {
    /// The sensor.
    pub sensor: Entity,
    /// Who came in.
    pub actor: Entity,
}

/// An actor left a sensor, or one of the two was despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Left {
    /// The sensor.
    pub sensor: Entity,
    /// Who left.
    pub actor: Entity,
}

/// An actor came to rest on the point that it was going to.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrived {
    /// The actor.
    pub actor: Entity,
}

/// An actor is in a wall with no clear place near. It comes once, until the actor is free.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    /// The actor.
    pub actor: Entity,
}

pub(crate) fn register(app: &mut App) {
    app.add_message::<Fired>()
        .add_message::<HitWall>()
        .add_message::<HitActor>()
        .add_message::<Bumped>()
        .add_message::<Touched>()
        .add_message::<Entered>()
        .add_message::<Left>()
        .add_message::<Arrived>()
        .add_message::<Stuck>();
}

#[derive(SystemParam)]
pub(crate) struct Reporter<'w> {
    fired: MessageWriter<'w, Fired>,
    hit_wall: MessageWriter<'w, HitWall>,
    hit_actor: MessageWriter<'w, HitActor>,
    bumped: MessageWriter<'w, Bumped>,
    touched: MessageWriter<'w, Touched>,
    entered: MessageWriter<'w, Entered>,
    left: MessageWriter<'w, Left>,
    arrived: MessageWriter<'w, Arrived>,
    stuck: MessageWriter<'w, Stuck>,
}

impl Reporter<'_> {
    /// Writes a message for each event of the last step.
    pub(crate) fn report(&mut self, simulation: &Simulation) {
        for &event in simulation.events() {
            self.write(event, |id| simulation.entity(id));
        }
    }

    #[inline]
    fn write(
        &mut self,
        event: heading::Event,
        entity: impl Fn(ActorId) -> Option<Entity>,
    ) -> Option<()> {
        use heading::Event;
        match event {
            Event::Fired { by, point } => {
                self.fired.write(Fired { by: entity(by)?, point });
            }
            Event::HitWall { by, tag, cell, point, normal, flies_on } => {
                let by = by.and_then(&entity);
                self.hit_wall.write(HitWall { by, tag, cell, point, normal, flies_on });
            }
            Event::HitActor { by, tag, actor, point, normal, flies_on } => {
                let by = by.and_then(&entity);
                self.hit_actor.write(HitActor {
                    by,
                    tag,
                    actor: entity(actor)?,
                    point,
                    normal,
                    flies_on,
                });
            }
            Event::Bumped { actor, contact } => {
                self.bumped.write(Bumped { actor: entity(actor)?, contact });
            }
            Event::Touched { actors } => {
                self.touched.write(Touched { actors: [entity(actors[0])?, entity(actors[1])?] });
            }
            Event::Entered { sensor, actor } => {
                self.entered.write(Entered { sensor: entity(sensor)?, actor: entity(actor)? });
            }
            Event::Left { sensor, actor } => {
                self.left.write(Left { sensor: entity(sensor)?, actor: entity(actor)? });
            }
            Event::Arrived { actor } => {
                self.arrived.write(Arrived { actor: entity(actor)? });
            }
            Event::Stuck { actor } => {
                self.stuck.write(Stuck { actor: entity(actor)? });
            }
            _ => {}
        }
        Some(())
    }
}
