//! `move`: circles that drive, turn slowly and slide along walls.

use anyhow::Result;
use heading::Blocks;

use super::agree;
use crate::peers::{self, Walls};
use crate::report::Row;
use crate::scene::{DT, Scene};
use crate::timer::Timer;
use crate::walkers::{self, RADIUS, Walker};

pub const COUNT: usize = 10_000;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let start = walkers::circles(scene, COUNT)?;
    let (ours, touching) = direct(scene, timer, &start);

    let walls = Walls::new(scene, Blocks::BODIES);
    let setups = peers::all(&walls).map(|(name, peer)| (name, (peer, start.clone())));
    let fastest = timer.fastest(COUNT, setups, |(peer, walkers)| {
        for walker in walkers {
            let motion = walker.steer() * DT;
            walker.body.position = peer.slide(walker.body.position, RADIUS, motion);
        }
    });
    if let Some((timing, (peer, _))) = &fastest {
        let answers = start.iter().map(|&walker| {
            let (mut ours, mut theirs) = (walker, walker);
            ours.step(&scene.map, &walkers::controls());
            let end = peer.slide(walker.body.position, RADIUS, theirs.steer() * DT);
            end.distance(ours.body.position) < 0.5
        });
        agree(&timing.name, 0.97, answers)?;
    }
    let row = Row::new(ours, fastest.map(|(timing, _)| timing));
    Ok(vec![row.note(format!("{:.0}% touch a wall", 100.0 * touching))])
}

/// The time of one move through the plain calls, and the share of moves that touch a wall.
pub fn direct(scene: &Scene, timer: &Timer, start: &[Walker]) -> (f64, f64) {
    // Opaque, as a game's settings are, so that the compiler can't specialise on them.
    let controls = std::hint::black_box(walkers::controls());
    let mut walkers = start.to_vec();
    let (mut touches, mut moves) = (0, 0);
    let ns = timer.time(start.len(), || {
        for walker in &mut walkers {
            touches += usize::from(walker.step(&scene.map, &controls));
        }
        moves += start.len();
    });
    (ns, touches as f64 / moves as f64)
}
