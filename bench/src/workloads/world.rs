//! `world`: what `World` adds to the cost of the plain calls in `move` and `bullets`.

use anyhow::{Result, ensure};
use heading::World;

use super::bullets::{self, Storm};
use super::moves;
use crate::report::Row;
use crate::scene::Scene;
use crate::timer::Timer;
use crate::walkers;

pub const BASELINE: &str = "the direct call";

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    Ok(vec![moving(scene, timer)?.case("move"), shooting(scene, timer)?.case("bullets")])
}

fn moving(scene: &Scene, timer: &Timer) -> Result<Row> {
    let mut walkers = walkers::circles(scene, moves::COUNT)?;
    let mut world = World::new(scene.map.clone());
    let ids: Vec<_> =
        walkers.iter().map(|walker| walker.spawn_in(&mut world)).collect::<Result<_>>()?;
    world.step();
    for (walker, id) in walkers.iter_mut().zip(ids) {
        walker.step(&scene.map, &walkers::controls());
        ensure!(world.actor(id).map(|actor| actor.body) == Some(walker.body), "a move differs");
    }
    let (direct, _) = moves::direct(scene, timer, &walkers);
    let ours = timer.time(moves::COUNT, || {
        world.step();
    });
    Ok(Row::against_baseline(ours, Some(timer.noted(BASELINE, direct))))
}

fn shooting(scene: &Scene, timer: &Timer) -> Result<Row> {
    let storm = Storm::new(scene, bullets::COUNT)?;
    let (mut direct, mut in_world) = (storm.direct(), storm.in_world()?);
    ensure!(direct() == in_world(), "the numbers of hits differ");
    let baseline = timer.peer(BASELINE, bullets::COUNT, || _ = direct());
    Ok(Row::against_baseline(timer.time(bullets::COUNT, || _ = in_world()), baseline))
}
