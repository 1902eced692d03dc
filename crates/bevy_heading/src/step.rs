//! One tick: components go into the world, it steps, and the results come back.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};
use heading::ActorId;

use crate::messages::Reporter;
use crate::{Actor, Drive, Link, Simulation};

/// It is one system because a system doesn't see its own writes as changes, so whatever has
/// changed was changed by the game.
pub(crate) fn step(
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Fixed>>,
    mut cast: Cast,
    mut reporter: Reporter,
) -> Result {
    let simulation = &mut *simulation;
    simulation.world.set_tick_rate(tick_rate(time.timestep()))?;
    let staying = cast.take_edits(simulation);
    cast.dismiss(simulation, staying);
    let someone_joined = cast.admit(simulation);
    cast.drive(simulation, someone_joined);

    simulation.world.step();
    simulation.stepped_at = time.elapsed();

    cast.write_back(simulation);
    reporter.report(simulation);
    // Only now, since the step names them as having left sensors.
    for id in cast.leaving.drain(..) {
        simulation.entities.remove(&id);
    }
    Ok(())
}

/// Bevy rounds its step to whole nanoseconds, which would turn 144 Hz into 144.00002.
fn tick_rate(timestep: Duration) -> f32 {
    let rate = timestep.as_secs_f64().recip();
    let is_whole = Duration::try_from_secs_f64(rate.round().recip()) == Ok(timestep);
    (if is_whole { rate.round() } else { rate }) as f32
}

type Parts = (Entity, &'static mut Actor, &'static mut Link, Ref<'static, Drive>);

/// The entities that are actors. The world's results depend on the order in which actors join and
/// leave it, so neither is taken from a query.
#[derive(SystemParam)]
pub(crate) struct Cast<'w, 's> {
    actors: Query<'w, 's, Parts>,
    joining: Local<'s, Vec<(u64, Entity)>>,
    leaving: Local<'s, Vec<ActorId>>,
}

impl Cast<'_, '_> {
    /// Passes on the game's changes, lists the newcomers, and counts those who are in the world.
    fn take_edits(&mut self, simulation: &mut Simulation) -> usize {
        let mut staying = 0;
        for (entity, mut actor, link, _) in &mut self.actors {
            // One that missed a tick was disabled, and has been taken out.
            let Some(id) = link.id.filter(|_| link.last_tick == simulation.tick()) else {
                if !link.refused || actor.is_changed() {
                    self.joining.push((link.seniority, entity));
                }
                continue;
            };
            staying += 1;
            if actor.is_changed()
                && let Err(error) = simulation.world.edit(id, |old| *old = actor.0)
            {
                log::error!("the change to the Actor of {entity} is undone: {error}");
                actor.0 = simulation.actor(id).copied().unwrap_or(actor.0);
            }
        }
        staying
    }

    /// Takes out of the world those whose entities are no longer actors.
    fn dismiss(&mut self, simulation: &mut Simulation, staying: usize) {
        if staying == simulation.actors().len() {
            return;
        }
        let is_gone = |&id: &ActorId| {
            simulation.entity(id).and_then(|it| id_of(&self.actors, it)) != Some(id)
        };
        self.leaving.extend(simulation.actors().map(|(id, _)| id).filter(is_gone));
        for &id in &self.leaving {
            simulation.world.despawn(id);
        }
    }

    /// Spawns the newcomers, and says whether there were any.
    fn admit(&mut self, simulation: &mut Simulation) -> bool {
        let any = !self.joining.is_empty();
        self.joining.sort_unstable();
        for (_, entity) in self.joining.drain(..) {
            let Ok((_, actor, mut link, _)) = self.actors.get_mut(entity) else { continue };
            let spawned = simulation.world.spawn(actor.0);
            match &spawned {
                Ok(id) => _ = simulation.entities.insert(*id, entity),
                Err(error) => log::error!("the Actor of {entity} is left out: {error}"),
            }
            (link.refused, link.id) = (spawned.is_err(), spawned.ok());
        }
        any
    }

    /// Passes on the drives that have changed, or all of them if one might name a newcomer.
    fn drive(&self, simulation: &mut Simulation, someone_joined: bool) {
        for (entity, _, link, drive) in &self.actors {
            if (someone_joined || drive.is_changed())
                && let Some(id) = link.id
                && let Err(error) =
                    drive.give(&mut simulation.world, id, |it| id_of(&self.actors, it))
            {
                log::error!("the Drive of {entity} is ignored: {error}");
            }
        }
    }

    fn write_back(&mut self, simulation: &Simulation) {
        for (_, mut actor, mut link, _) in &mut self.actors {
            let Some(now) = link.id.and_then(|id| simulation.actor(id)) else { continue };
            link.bypass_change_detection().last_tick = simulation.tick();
            // These are all that a step changes.
            if (&actor.body, &actor.gun, &actor.turret) != (&now.body, &now.gun, &now.turret) {
                let actor = &mut actor.0;
                (actor.body, actor.gun, actor.turret) = (now.body, now.gun, now.turret);
            }
        }
    }
}

fn id_of(actors: &Query<Parts>, entity: Entity) -> Option<ActorId> {
    actors.get(entity).ok().and_then(|(_, _, link, _)| link.id)
}
