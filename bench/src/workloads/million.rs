//! `million`: ten times the bullets, through `World::step` on two threads.

use anyhow::{Result, ensure};

use super::bullets::{self, Storm};
use crate::heap;
use crate::report::{Row, duration};
use crate::scene::Scene;
use crate::timer::{Timer, on_two_cores};

const COUNT: usize = 1_000_000;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let few = Storm::new(scene, bullets::COUNT)?;
    let mut tick = few.direct();
    let usual_share = tick() as f64 / bullets::COUNT as f64;
    let baseline = timer.peer("bullets, one thread", bullets::COUNT, || _ = tick());

    let storm = Storm::new(scene, COUNT)?;
    let (fired, own_bytes) = heap::kept_by(|| storm.fired());
    drop(fired?);
    on_two_cores(|| {
        let (tick, bytes) = heap::kept_by(|| storm.in_world());
        let mut tick = tick?;
        let share = tick() as f64 / COUNT as f64;
        ensure!((share / usual_share - 1.0).abs() < 0.1, "{share} hit, against {usual_share}");
        let ours = timer.time(COUNT, || _ = tick());
        let note = format!(
            "two threads; {} a tick; {:.1} bytes a bullet, or {:.1} with the whole world and its events",
            duration(ours * COUNT as f64),
            own_bytes / COUNT as f64,
            bytes / COUNT as f64
        );
        Ok(vec![Row::against_baseline(ours, baseline).note(note)])
    })
}
