//! `ray`: single rays from random points in random directions.

use std::hint::black_box;

use anyhow::Result;
use heading::{Blocks, Hit, Vec2};

use super::agree;
use crate::peers::{self, Walls};
use crate::report::Row;
use crate::scene::Scene;
use crate::timer::{Timer, Timing};

pub const REACH: f32 = 1024.0;
/// More than a branch predictor can learn by heart.
const COUNT: usize = 50_000;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let rays = scene.rays(COUNT, 4)?.into_iter();
    let rays: Vec<_> = rays.map(|(origin, heading)| (origin, heading.direction())).collect();
    let cast = |&(origin, direction): &(Vec2, Vec2)| {
        scene.map.cast_ray(origin, direction, REACH, Blocks::SHOTS)
    };
    let ours = timer.time(COUNT, || {
        for ray in &rays {
            black_box(cast(ray));
        }
    });
    Ok(vec![Row::new(ours, fastest_peer(scene, timer, &rays, rays.iter().map(cast))?)])
}

/// Times the peers on `rays`, and checks the winner's answers against `hits`.
pub fn fastest_peer(
    scene: &Scene,
    timer: &Timer,
    rays: &[(Vec2, Vec2)],
    hits: impl Iterator<Item = Option<Hit>>,
) -> Result<Option<Timing>> {
    let walls = Walls::new(scene, Blocks::SHOTS);
    let fastest = timer.fastest(rays.len(), peers::all(&walls), |peer| {
        for &(origin, direction) in rays {
            black_box(peer.cast_ray(origin, direction, REACH));
        }
    });
    let Some((timing, peer)) = fastest else { return Ok(None) };
    let answers = rays.iter().zip(hits).map(|(&(origin, direction), hit)| {
        match (hit, peer.cast_ray(origin, direction, REACH)) {
            (Some(hit), Some((distance, normal))) => {
                (hit.distance - distance).abs() < 0.1 && hit.normal.distance(normal) < 0.01
            }
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    });
    agree(&timing.name, 0.995, answers)?;
    Ok(Some(timing))
}
