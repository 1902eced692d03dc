//! `bevy`: what a Bevy app adds to the cost of the plain calls in `move` and `bullets`.
//!
//! Each call is a whole frame with one tick in it: the schedules, the components, the messages
//! and every actor's interpolated `Transform`.

use anyhow::{Result, ensure};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_heading::{Actor, Drive, HeadingPlugin, HitActor, HitWall, Simulation};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use heading::Map;

use super::bullets::{self, Storm, settled};
use super::moves;
use super::world::BASELINE;
use crate::report::Row;
use crate::scene::{DT, Scene};
use crate::timer::Timer;
use crate::walkers::{self, Walker};

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    Ok(vec![moving(scene, timer)?.case("move"), shooting(scene, timer)?.case("bullets")])
}

fn moving(scene: &Scene, timer: &Timer) -> Result<Row> {
    let mut walkers = walkers::circles(scene, moves::COUNT)?;
    let (mut app, entities) = app_with(&scene.map, &walkers);
    app.update();
    for (walker, entity) in walkers.iter_mut().zip(entities) {
        walker.step(&scene.map, &walkers::controls());
        let body = app.world().get::<Actor>(entity).map(|actor| actor.body);
        ensure!(body == Some(walker.body), "a move differs");
    }
    let (direct, _) = moves::direct(scene, timer, &walkers);
    let ours = timer.time(moves::COUNT, || app.update());
    Ok(Row::against_baseline(ours, Some(timer.noted(BASELINE, direct))))
}

fn shooting(scene: &Scene, timer: &Timer) -> Result<Row> {
    let storm = Storm::new(scene, bullets::COUNT)?;
    let ((mut app, _), mut launches) = (app_with(&scene.map, &storm.targets), storm.launches());
    let mut in_bevy = settled(|| {
        let mut simulation = app.world_mut().resource_mut::<Simulation>();
        for launch in launches.by_ref().take(bullets::COUNT - simulation.bullets().len()) {
            simulation.fire(launch).expect("the shot is sound");
        }
        app.update();
        written::<HitWall>(&app) + written::<HitActor>(&app)
    });
    let mut direct = storm.direct();
    ensure!(direct() == in_bevy(), "the numbers of hits differ");
    let baseline = timer.peer(BASELINE, bullets::COUNT, || _ = direct());
    Ok(Row::against_baseline(timer.time(bullets::COUNT, || _ = in_bevy()), baseline))
}

fn written<M: Message>(app: &App) -> usize {
    app.world().resource::<Messages<M>>().iter_current_update_messages().len()
}

fn app_with(map: &Map, walkers: &[Walker]) -> (App, Vec<Entity>) {
    let mut app = App::new();
    app.add_plugins((TimePlugin, HeadingPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(f64::from(DT).recip().round()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // No time passes in the first frame. Frames then fall half way between ticks.
    app.update();
    let world = app.world_mut();
    let mut time = world.resource_mut::<Time<Fixed>>();
    let half = time.timestep() / 2;
    time.accumulate_overstep(half);
    world.resource_mut::<Simulation>().set_map(map.clone());
    let parts = |walker: &Walker| (Actor(walker.actor()), Drive::Intent(walker.intent()));
    let entities = world.spawn_batch(walkers.iter().map(parts)).collect();
    (app, entities)
}
