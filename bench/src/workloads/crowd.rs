//! `crowd`: circles that drive as in `move`, and block each other.

use anyhow::{Result, ensure};
use fastrand::Rng;
use heading::{Blocks, Body, Crowd, Map, Member, Shape, Vec2};

use crate::peers::{self, Walls};
use crate::report::Row;
use crate::scene::{DT, Scene, cells};
use crate::timer::{Timer, median, once_ns};
use crate::walkers::{self, RADIUS, SPEED, Walker};

const COUNT: usize = 2_000;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let (map, start) = (&scene.map, spread_out(scene));
    ensure!(!start.is_empty(), "the level has no open floor");
    let ticks = if timer.quick { 60 } else { 300 };
    let (mut crowd, mut members, controls) = (Crowd::default(), Vec::new(), walkers::controls());
    let ours = Outcome::of(map, &start, ticks, |walkers| {
        members.clear();
        members.extend(walkers.iter().map(|walker| {
            Member::new(walker.body, controls.step(map, &walker.body, walker.intent(), DT))
        }));
        crowd.step(map, &mut members, DT);
        walkers.iter_mut().zip(&members).for_each(|(walker, member)| walker.body = member.body);
    });
    ensure!(ours.in_walls == 0, "{} bodies ended a tick in a wall", ours.in_walls);

    let walls = Walls::new(scene, Blocks::BODIES);
    let engines = peers::engines(&walls).take_while(|_| !timer.ours_only);
    let outcomes = engines.map(|(name, mut engine)| {
        start.iter().for_each(|walker| engine.add_circle(walker.body.position, RADIUS));
        let mut buffers = [vec![Vec2::ZERO; start.len()], vec![Vec2::ZERO; start.len()]];
        let outcome = Outcome::of(map, &start, ticks, |walkers| {
            let [velocities, positions] = &mut buffers;
            walkers.iter_mut().zip(&mut *velocities).for_each(|(walker, v)| *v = walker.steer());
            engine.step(velocities, positions);
            walkers.iter_mut().zip(positions).for_each(|(walker, at)| walker.body.position = *at);
        });
        (timer.noted(&name, outcome.ns), outcome)
    });
    let Some((timing, theirs)) = outcomes.min_by(|a, b| a.0.ns.total_cmp(&b.0.ns)) else {
        return Ok(vec![
            Row::new(ours.ns, None).note(format!("worst overlap {:.2} px", ours.overlap)),
        ]);
    };
    // Crowds are chaotic, so only their flow can be compared: jamming solid would be cheap.
    ensure!(ours.pace > 0.5 * theirs.pace, "a pace of {}, against {}", ours.pace, theirs.pace);
    let note = format!(
        "worst overlap {:.2} px against {:.2}; {:.0}% of full speed against {:.0}%",
        ours.overlap,
        theirs.overlap,
        100.0 * ours.pace,
        100.0 * theirs.pace
    );
    Ok(vec![Row::new(ours.ns, Some(timing)).note(note)])
}

/// Walkers that are clear of the walls and of each other: as many as there is room for.
fn spread_out(scene: &Scene) -> Vec<Walker> {
    const PITCH: f32 = 16.0;
    let (map, random) = (&scene.map, &mut Rng::with_seed(11));
    let mut places: Vec<_> = cells(Default::default(), (map.size() / PITCH).as_ivec2())
        .map(|place| map.origin() + (place.as_vec2() + 0.5) * PITCH)
        .filter(|&at| map.fits(&Body::circle(at, RADIUS)))
        .collect();
    random.shuffle(&mut places);
    places.iter().take(COUNT).map(|&at| Walker::new(at, Shape::circle(RADIUS), random)).collect()
}

struct Outcome {
    /// The median tick of the run's second half, when jams have formed.
    ns: f64,
    /// The deepest that two bodies ever overlapped.
    overlap: f32,
    in_walls: usize,
    /// The mean speed, as a share of the full one.
    pace: f32,
}

impl Outcome {
    fn of(map: &Map, start: &[Walker], ticks: usize, mut tick: impl FnMut(&mut [Walker])) -> Self {
        let places =
            |walkers: &[Walker]| -> Vec<_> { walkers.iter().map(|w| w.body.position).collect() };
        let (mut walkers, mut times) = (start.to_vec(), Vec::new());
        let (mut overlap, mut in_walls, mut gone) = (0.0, 0, 0.0);
        for _ in 0..ticks {
            let before = places(&walkers);
            times.push(once_ns(|| tick(&mut walkers)));
            let after = places(&walkers);
            gone += before.iter().zip(&after).map(|(a, b)| a.distance(*b)).sum::<f32>();
            in_walls += walkers.iter().filter(|walker| !map.fits(&walker.body)).count();
            overlap = worst_overlap(after).max(overlap);
        }
        let pace = gone / (SPEED * DT * (ticks * start.len()) as f32);
        Self { ns: median(times.split_off(ticks / 2)), overlap, in_walls, pace }
    }
}

fn worst_overlap(mut centres: Vec<Vec2>) -> f32 {
    centres.sort_by(|a, b| a.x.total_cmp(&b.x));
    let overlaps = centres.iter().enumerate().flat_map(|(index, a)| {
        let near = centres[index + 1..].iter().take_while(|b| b.x - a.x < 2.0 * RADIUS);
        near.map(|b| 2.0 * RADIUS - a.distance(*b))
    });
    overlaps.fold(0.0, f32::max)
}
