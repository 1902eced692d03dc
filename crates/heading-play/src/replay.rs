//! Follows a script, and holds the world to what a recording says of it.

use std::fmt;

use heading::{Vec2, World};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Input, Script};

/// How a replay has parted from its recording. Ticks count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// After this tick, and none before, an actor or a bullet was not as recorded.
    Motion(u64),
    /// Everything has moved as recorded, but after this tick the world's checksum was another, as
    /// it is when a wall that nothing touched has changed.
    Checksum(u64),
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Motion(tick) => {
                write!(f, "the replay first differs from the recording at tick {tick}")
            }
            Self::Checksum(tick) => write!(
                f,
                "everything moves as recorded, but the world's checksum differs at tick {tick}"
            ),
        }
    }
}

pub(crate) struct Replay {
    script: Script,
    inputs: Box<dyn Iterator<Item = Input>>,
    tick: u64,
    pub(crate) difference: Option<Difference>,
}

impl Replay {
    pub(crate) fn new(script: Script) -> Self {
        Self { inputs: Box::new(script.inputs()), script, tick: 0, difference: None }
    }

    pub(crate) fn next_input(&mut self) -> Option<Input> {
        self.inputs.next().inspect(|_| self.tick += 1)
    }

    /// Compares the world after the last input with the recording, and returns what is news.
    pub(crate) fn compare(&mut self, world: &World) -> Option<Difference> {
        let (tick, script) = (self.tick, &self.script);
        let found = match self.difference {
            Some(Difference::Motion(_)) => return None,
            _ if script.digest(tick).is_some_and(|recorded| recorded != digest(world)) => {
                Difference::Motion(tick)
            }
            None if script.checksum(tick).is_some_and(|recorded| recorded != world.checksum()) => {
                Difference::Checksum(tick)
            }
            _ => return None,
        };
        Some(*self.difference.insert(found))
    }
}

/// A short hash of where every actor and bullet is. Unlike the world's checksum it leaves out the
/// map, so that after an edit it shows when the edit first mattered.
pub(crate) fn digest(world: &World) -> u16 {
    let mut hash = Xxh3Default::new();
    // Adding zero makes the two zeros one.
    let bits = |vector: Vec2| (vector + Vec2::ZERO).to_array().map(|part| part.to_le_bytes());
    for (_, actor) in world.actors() {
        hash.update(
            [bits(actor.body.position), bits(actor.body.velocity)].as_flattened().as_flattened(),
        );
        hash.update(&actor.body.heading.to_bits().to_le_bytes());
    }
    for bullet in world.bullets().iter(world.map()) {
        hash.update(bits(bullet.position).as_flattened());
    }
    hash.digest() as u16
}
