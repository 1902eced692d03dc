//! `fan`: a ray for each column of a first-person view, cast as one batch.

use std::hint::black_box;

use anyhow::Result;
use heading::{Blocks, Vec2};

use super::ray::{REACH, fastest_peer};
use crate::report::Row;
use crate::scene::Scene;
use crate::timer::Timer;

const COLUMNS: usize = 1920;
const VIEWS: usize = 32;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let views = scene.rays(VIEWS, 5)?;
    let fans: Vec<_> =
        views.into_iter().map(|(eye, facing)| (eye, columns(facing.direction()))).collect();
    let mut hits = vec![None; COLUMNS];
    let ours = timer.time(VIEWS * COLUMNS, || {
        for (eye, directions) in &fans {
            scene.map.cast_rays(*eye, directions, REACH, Blocks::SHOTS, black_box(&mut hits));
        }
    });

    let rays: Vec<_> =
        fans.iter().flat_map(|(eye, directions)| directions.iter().map(|&d| (*eye, d))).collect();
    let answers = fans.iter().flat_map(|(eye, directions)| {
        scene.map.cast_rays(*eye, directions, REACH, Blocks::SHOTS, &mut hits);
        hits.clone()
    });
    Ok(vec![Row::new(ours, fastest_peer(scene, timer, &rays, answers)?)])
}

/// Unit directions across a field of view of 90°.
fn columns(facing: Vec2) -> Vec<Vec2> {
    let across = |column: usize| (2 * column + 1) as f32 / COLUMNS as f32 - 1.0;
    (0..COLUMNS).map(|column| (facing + facing.perp() * across(column)).normalize()).collect()
}
