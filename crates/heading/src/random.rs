//! Random numbers that replay.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::Angle;

/// A seeded source of random numbers, the same on every platform.
///
/// ```
/// use heading::Random;
///
/// let roll = Random::new(7).below(6);
/// assert!(roll < 6 && roll == Random::new(7).below(6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Random(Pcg32);

impl Random {
    /// The sequence of a seed.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A whole number from 0 up to, but not including, `end`. It is 0 where `end` is.
    pub fn below(&mut self, end: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(end)) >> 64) as u32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.0.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    /// Any direction.
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits(self.0.next_u32())
    }
}
