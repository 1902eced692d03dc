//! Counts what goes wrong when each library slides a circle, judged by plain geometry.

use std::fmt::Write;

use anyhow::Result;
use fastrand::Rng;
use heading::{Blocks, Body, IVec2, Vec2};

use crate::peers::{self, Box2d, Builder, Layout, Peer, Walls};
use crate::scene::{DT, Grid, Scene, TILE, angle, between, cells};
use crate::timer::Timer;
use crate::walkers::RADIUS;

/// Pixels of error that are forgiven: more than any peer's own gap or slop.
const FORGIVEN: f32 = 0.1;

/// From a position, a radius and a motion to where the circle ends.
type Slide<'a> = &'a dyn Fn(Vec2, f32, Vec2) -> Vec2;

/// A Markdown table with a row for Heading and for each peer set-up.
pub fn table(timer: &Timer) -> Result<String> {
    let moves = if timer.quick { 10_000 } else { 1_000_000 };
    let trials = moves / 100;
    let mut table = format!(
        "| Set-up | In a wall, of {moves} | Through a wall, of {moves} | Snags, of {moves} \
         | Jitter, of {trials} | Exact fits refused, of {trials} |\n|---|--:|--:|--:|--:|--:|\n"
    );
    let fine: Builder = Box::new(|walls| Box::new(Box2d::at_scale(walls, Layout::Outlines, 1.0)));
    let peers = peers::builders().chain([("Box2D, outlines, 1 px/m".to_owned(), fine)]);
    let peers = peers.filter(|_| !timer.ours_only).map(|(name, build)| (name, Some(build)));
    for (name, build) in [("Heading".to_owned(), None)].into_iter().chain(peers) {
        let random = &mut Rng::with_seed(9);
        let (rubble, hall) = (rubble(random), hall(random));
        let (in_rubble, in_hall) = (slider(&rubble, &build)?, slider(&hall, &build)?);
        let (inside, through) = wander(&rubble, &in_rubble, moves, random);
        let mut count = |times, fails: fn(Slide, &mut Rng) -> bool| {
            (0..times).filter(|_| fails(&in_hall, random)).count()
        };
        let (snags, jitter) = (count(moves, snags), count(trials, jitters));
        let refused = count(trials, refuses_an_exact_fit);
        writeln!(table, "| {name} | {inside} | {through} | {snags} | {jitter} | {refused} |")?;
        anyhow::ensure!(
            build.is_some() || inside + through + snags + jitter + refused == 0,
            "Heading has faults:\n{table}"
        );
    }
    Ok(table)
}

/// Slides with the peer that `build` makes, or with Heading.
fn slider(grid: &Grid, build: &Option<Builder>) -> Result<impl Fn(Vec2, f32, Vec2) -> Vec2> {
    let scene = Scene::new("", grid.map()?, Vec::new())?;
    let peer: Option<Box<dyn Peer>> =
        build.as_ref().map(|build| build(&Walls::new(&scene, Blocks::BODIES)));
    Ok(move |position, radius, motion: Vec2| match &peer {
        Some(peer) => peer.slide(position, radius, motion),
        None => {
            let mut body = Body::circle(position, radius).moving(motion / DT);
            scene.map.slide(&mut body, DT);
            body.position
        }
    })
}

/// One tick's travel at 1 to 100,000 px/s, with each power of ten equally likely.
fn travel(random: &mut Rng) -> f32 {
    libm::powf(10.0, between(0.0, 5.0, random)) * DT
}

/// Noise dense enough to break the floor into many sealed pockets.
fn rubble(random: &mut Rng) -> Grid {
    Grid::from_fn(64, |_| random.f32() < 0.42)
}

/// Counts moves that end in a wall, and moves that end in another pocket.
fn wander(grid: &Grid, slide: Slide, moves: usize, random: &mut Rng) -> (usize, usize) {
    let floor: Vec<_> =
        cells(IVec2::ZERO, IVec2::splat(grid.side)).filter(|&cell| !grid.is_wall(cell)).collect();
    let pockets = pockets(grid, &floor);
    let cell_at = |point: Vec2| (point / TILE).floor().as_ivec2();
    let pocket = |point| pockets[(cell_at(point).y * grid.side + cell_at(point).x) as usize];
    let (mut inside, mut through) = (0, 0);
    let mut last = None;
    for step in 0..moves {
        let fresh = (floor[random.usize(..floor.len())].as_vec2() + 0.5) * TILE;
        let start = last.take().filter(|_| step % 100 != 0).unwrap_or(fresh);
        let end = slide(start, RADIUS, angle(random).direction() * travel(random));
        let overlaps = |wall: IVec2| {
            let nearest = end.clamp(wall.as_vec2() * TILE, (wall + 1).as_vec2() * TILE);
            grid.is_wall(wall) && end.distance(nearest) < RADIUS - FORGIVEN
        };
        if cells(cell_at(end) - 1, cell_at(end) + 2).any(overlaps) {
            inside += 1;
        } else if pocket(end) != pocket(start) {
            through += 1;
        } else {
            last = Some(end);
        }
    }
    (inside, through)
}

/// For each floor cell, the first cell of the pocket that it is in.
fn pockets(grid: &Grid, floor: &[IVec2]) -> Vec<Option<IVec2>> {
    let mut pockets = vec![None; grid.walls.len()];
    for &first in floor {
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            let pocket = &mut pockets[(cell.y * grid.side + cell.x) as usize];
            if pocket.is_none() {
                *pocket = Some(first);
                let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
                open.extend(sides.map(|side| cell + side).iter().filter(|&&c| !grid.is_wall(c)));
            }
        }
    }
    pockets
}

/// The hall's left face, its top face, and the row of its corridor, in tiles.
const LEFT: i32 = 4;
const TOP: i32 = 1;
const CORRIDOR: i32 = 64;

/// A hall whose left wall is flat in front and ragged behind, as walls between rooms are.
/// A corridor one tile wide leaves it to the right, from column 16.
fn hall(random: &mut Rng) -> Grid {
    Grid::from_fn(128, |cell| match cell.x {
        x if x < LEFT - 1 => random.bool(),
        x if x < LEFT => true,
        x if x < 16 => cell.y < TOP,
        _ => cell.y != CORRIDOR,
    })
}

/// Whether a move that leans on the left wall loses some of its travel along it.
fn snags(slide: Slide, random: &mut Rng) -> bool {
    let leaning = Vec2::new(-between(0.05, 1.0, random), 1.0).normalize();
    let near = Vec2::new(LEFT as f32 * TILE + RADIUS + 0.5, between(3.0, 16.0, random) * TILE);
    let start = slide(near, RADIUS, Vec2::NEG_X);
    let motion = leaning * travel(random);
    let gone = slide(start, RADIUS, motion).y - start.y;
    gone < 0.99 * motion.y - FORGIVEN
}

/// Whether a circle that has long been pushed into a corner still moves by a hundredth of a pixel.
fn jitters(slide: Slide, random: &mut Rng) -> bool {
    let corner = IVec2::new(LEFT, TOP).as_vec2() * TILE + RADIUS;
    let push = -Vec2::new(between(0.5, 2.0, random), 1.0).normalize() * travel(random);
    let settled = (0..40).fold(corner + FORGIVEN, |at, _| slide(at, RADIUS, push));
    let later = std::iter::successors(Some(settled), |&at| Some(slide(at, RADIUS, push)));
    later.take(10).any(|at| at.distance(settled) > 0.01)
}

/// Whether a circle as wide as the corridor, aimed straight down it, is held up at the mouth.
fn refuses_an_exact_fit(slide: Slide, random: &mut Rng) -> bool {
    let start = Vec2::new(between(15.0, 15.5, random), CORRIDOR as f32 + 0.5) * TILE;
    let step = Vec2::X * between(1.0, 20.0, random);
    let end = (0..40).fold(start, |at, _| slide(at, TILE / 2.0, step));
    end.x - start.x < 0.9 * 40.0 * step.x
}
