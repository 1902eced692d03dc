//! `snapshot`: saving and restoring a busy world, against one tick of it.

use anyhow::{Result, ensure};
use fastrand::Rng;
use heading::{Blocks, IVec2, Map, Shot, World};

use crate::report::{Row, duration};
use crate::scene::{Scene, TILE, cells};
use crate::timer::Timer;
use crate::walkers;

const ACTORS: usize = 200;
const BULLETS: usize = 10_000;
/// As many as a rollback keeps, so that they aren't all in the nearest cache.
const KEPT: usize = 8;

pub fn run(timer: &Timer) -> Result<Vec<Row>> {
    let mut random = Rng::with_seed(1);
    let pillar = |_| if random.f32() < 0.03 { Blocks::ALL } else { Blocks::NONE };
    let vast = Scene::new("4096²", Map::from_fn([4096, 4096], [TILE; 2], pillar)?, Vec::new())?;
    Ok(vec![
        row(&Scene::named("rooms")?, false, timer)?.case("rooms"),
        row(&Scene::named("arena")?, false, timer)?.case("arena"),
        row(&vast, false, timer)?.case("4096²"),
        row(&vast, true, timer)?.case("4096², edited"),
    ])
}

fn row(scene: &Scene, edits: bool, timer: &Timer) -> Result<Row> {
    let mut world = World::new(scene.map.clone());
    for walker in walkers::circles(scene, ACTORS)? {
        walker.spawn_in(&mut world)?;
    }
    let mut muzzles = scene.rays(BULLETS, 10)?.into_iter().cycle();
    let mut tick = |world: &mut World| {
        world.step();
        for (from, heading) in muzzles.by_ref().take(BULLETS - world.bullets().len()) {
            world.fire(Shot::new(600.0).launch(from, heading)).expect("the shot is sound");
        }
    };
    (0..40).for_each(|_| tick(&mut world));
    let baseline = timer.peer("one tick", 1, || tick(&mut world));

    let (mut snapshots, mut restored) = (vec![world.clone(); KEPT], world.clone());
    let (mut random, mut next) = (Rng::with_seed(2), 0);
    let mut save_and_restore = || {
        if edits {
            let cell = [0; 2].map(|_| random.i32(0..scene.map.cells().min_element() as i32));
            let flipped = !world.map().full(cell);
            world.map_mut().set(cell, flipped);
        }
        snapshots[next % KEPT].clone_from(&world);
        next += 1;
        restored.clone_from(&snapshots[next % KEPT]);
    };
    (0..2 * KEPT).for_each(|_| save_and_restore());
    let ours = timer.time(1, save_and_restore);

    restored.clone_from(&snapshots[(next - 1) % KEPT]);
    let same_walls = cells(IVec2::ZERO, scene.map.cells().as_ivec2())
        .all(|cell| restored.map().full(cell) == world.map().full(cell));
    ensure!(same_walls && restored.checksum() == world.checksum(), "a restored world differs");
    let checksum = timer.time(1, || _ = std::hint::black_box(world.checksum()));
    Ok(Row::against_baseline(ours, baseline)
        .note(format!("a checksum takes {}", duration(checksum))))
}
