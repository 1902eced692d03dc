//! Bursts of sparks, for hits and explosions.

use std::collections::VecDeque;

use heading::{Random, Vec2};
use heading_view::{Colour, Scene};

const SECONDS: f32 = 0.45;
const MOST_BURSTS: usize = 256;
const SPARKS_PER_BURST: u32 = 12;

/// Each spark's place follows from its burst's age and number, so no spark is stored.
#[derive(Debug, Default)]
pub(crate) struct Sparks {
    bursts: VecDeque<Burst>,
    count: u64,
}

#[derive(Debug)]
struct Burst {
    centre: Vec2,
    radius: f32,
    colour: Colour,
    age: f32,
    number: u64,
}

impl Sparks {
    pub(crate) fn add(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.pop_front();
        }
        self.count += 1;
        self.bursts.push_back(Burst { centre, radius, colour, age: 0.0, number: self.count });
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.bursts.iter_mut().for_each(|burst| burst.age += seconds);
        self.bursts.retain(|burst| burst.age < SECONDS);
    }

    /// Draws them as they were `ago` seconds before now.
    pub(crate) fn draw(&self, scene: &mut Scene, ago: f32) {
        for burst in &self.bursts {
            let left = 1.0 - (burst.age - ago).max(0.0) / SECONDS;
            let spread = burst.radius * (1.0 - left * left * left);
            let colour = burst.colour.mix(Colour::WHITE, left * left * 0.6).faded(left * 2.0);
            let mut random = Random::new(burst.number);
            for _ in 0..SPARKS_PER_BURST {
                let offset = random.angle().direction() * spread * random.between(0.2, 1.0);
                let radius = burst.radius * random.between(0.04, 0.12) * left;
                scene.add_glow(burst.centre + offset, radius, colour);
            }
        }
    }
}
