//! `build`: a large map made ready for queries, and the cost of editing it.

use std::hint::black_box;

use anyhow::Result;
use fastrand::Rng;
use heading::{Blocks, IVec2};

use super::agree;
use crate::heap;
use crate::peers::{self, Box2d, Walls};
use crate::report::{Row, duration};
use crate::scene::{Grid, Scene, cave};
use crate::timer::Timer;

pub fn run(timer: &Timer) -> Result<Vec<Row>> {
    let random = &mut Rng::with_seed(6);
    let grid = cave(1024, random);
    let ours = timer.time(1, || drop(black_box(grid.map())));
    let (map, bytes) = heap::kept_by(|| grid.map());
    let mut note = format!(
        "{:.2} MB; an edit takes {}, or {} on a map of 64 × 64",
        bytes / 1e6,
        duration(edit(&grid, timer)?),
        duration(edit(&cave(64, random), timer)?),
    );

    // The peers are handed their cells, boxes and outlines ready made, free of charge.
    let scene = Scene::new("", map?, Vec::new())?;
    let walls = Walls::new(&scene, Blocks::ALL);
    let fastest = timer.fastest(1, peers::builders(), |build| drop(black_box(build(&walls))));
    if let Some((timing, build)) = &fastest {
        let (peer, bytes) = heap::kept_by(|| build(&walls));
        note += &format!("; the peer holds {:.2} MB", (bytes + Box2d::bytes()) / 1e6);
        let answers = scene.rays(1000, 7)?.into_iter().map(|(origin, heading)| {
            let direction = heading.direction();
            let ours = scene.map.cast_ray(origin, direction, 1e5, Blocks::ALL);
            (ours.zip(peer.cast_ray(origin, direction, 1e5)))
                .is_some_and(|(ours, theirs)| (ours.distance - theirs.0).abs() < 0.1)
        });
        agree(&timing.name, 0.99, answers)?;
    }
    Ok(vec![Row::new(ours, fastest.map(|(timing, _)| timing)).case("1024 × 1024").note(note)])
}

/// The time to fill or clear one random cell.
fn edit(grid: &Grid, timer: &Timer) -> Result<f64> {
    const EDITS: usize = 1000;
    let (mut map, mut random) = (grid.map()?, Rng::with_seed(8));
    Ok(timer.time(EDITS, || {
        for _ in 0..EDITS {
            let cell = IVec2::new(random.i32(0..grid.side), random.i32(0..grid.side));
            map.set(cell, map.full(cell) ^ Blocks::ALL);
        }
    }))
}
