//! `hull`: boxes that slide along walls. They keep their headings while their courses turn,
//! since rapier's character controller can't sweep a turn.

use anyhow::Result;
use fastrand::Rng;
use heading::{Blocks, Body, Shape, Vec2};

use super::{agree, moves};
use crate::peers::{self, Layout, Rapier, Walls};
use crate::report::{Row, duration};
use crate::scene::{DT, Scene, angle};
use crate::timer::Timer;
use crate::walkers::Walker;

const COUNT: usize = 2_000;
const SIZE: Vec2 = Vec2::new(14.0, 10.0);

#[derive(Clone, Copy)]
struct Crate {
    body: Body,
    course: Walker,
}

impl Crate {
    fn step(&mut self, scene: &Scene) {
        self.body.velocity = self.course.steer();
        scene.map.slide(&mut self.body, DT);
    }

    fn step_with(&mut self, rapier: &Rapier) {
        let motion = self.course.steer() * DT;
        self.body.position = rapier.slide_box(self.body.position, SIZE, self.body.heading, motion);
    }
}

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let random = &mut Rng::with_seed(3);
    // They settle against the walls a little oversize, which leaves rapier the gap that it wants.
    let padded = Shape::hull(SIZE + 0.2);
    let mut start = Vec::new();
    for _ in 0..COUNT {
        let course = Walker::new(scene.open_point(padded.reach(), random)?, padded, random);
        let mut hull = Crate { body: course.body.facing(angle(random)), course };
        (0..120).for_each(|_| hull.step(scene));
        hull.body.shape = Shape::hull(SIZE);
        start.push(hull);
    }

    let mut hulls = start.clone();
    let ours = timer.time(COUNT, || hulls.iter_mut().for_each(|hull| hull.step(scene)));
    let tanks: Vec<_> =
        start.iter().map(|hull| Walker { body: hull.body, ..hull.course }).collect();
    let (turning, _) = moves::direct(scene, timer, &tanks);

    let walls = Walls::new(scene, Blocks::BODIES);
    let setups =
        peers::each("rapier", &Layout::ALL, |layout| (Rapier::new(&walls, layout), start.clone()));
    let fastest = timer.fastest(COUNT, setups, |(rapier, hulls)| {
        hulls.iter_mut().for_each(|hull| hull.step_with(rapier));
    });
    if let Some((timing, (rapier, _))) = &fastest {
        let answers = start.iter().map(|&hull| {
            let (mut ours, mut theirs) = (hull, hull);
            ours.step(scene);
            theirs.step_with(rapier);
            ours.body.position.distance(theirs.body.position) < 0.5
        });
        agree(&timing.name, 0.95, answers)?;
    }
    let row = Row::new(ours, fastest.map(|(timing, _)| timing));
    Ok(vec![row.note(format!("{} with a swept turn", duration(turning)))])
}
