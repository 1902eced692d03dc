//! When bullets are fired, and in which directions.

use crate::error::{finite, not_negative, require};
use crate::{Angle, Body, Error, Launch, Random, Shot, Turn};

/// A volley that is due within this last share of a step waits for the next. Otherwise the
/// rounding of `dt` would decide which step has it, and differently at each tick rate.
const END_OF_STEP: f64 = 1e-3;
/// The most volleys in one step.
const MOST_VOLLEYS: u32 = 10_000;

/// The directions of the bullets in one volley.
///
/// ```
/// use heading::{Pattern, Turn};
///
/// let spiral = Pattern { spin: Turn::from_degrees(11.0), ..Pattern::ring(4) };
/// assert_eq!(spiral.gap.to_degrees(), 90.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pattern {
    /// How many bullets.
    pub count: u16,
    /// The turn from each to the next.
    pub gap: Turn,
    /// The turn from the gun's heading to the first.
    pub first: Turn,
    /// What is added to `first` after each volley, which makes a spiral.
    pub spin: Turn,
    /// The arc within which each strays at random: half of it to each side.
    pub scatter: Turn,
}

impl Pattern {
    /// One bullet, straight ahead.
    pub const SINGLE: Self = Self {
        count: 1,
        gap: Turn::ZERO,
        first: Turn::ZERO,
        spin: Turn::ZERO,
        scatter: Turn::ZERO,
    };

    /// Bullets evenly spread over an arc about the heading, with one at each end of it.
    #[must_use]
    pub fn spread(count: u16, arc: Turn) -> Self {
        let gaps = count.saturating_sub(1);
        let gap = arc.split(gaps.max(1));
        Self { count, gap, first: gap * (f32::from(gaps) * -0.5), ..Self::SINGLE }
    }

    /// Bullets evenly spread all the way round, the first along the heading.
    #[must_use]
    pub fn ring(count: u16) -> Self {
        Self { count, gap: Turn::FULL.split(count.max(1)), ..Self::SINGLE }
    }
}

/// A shot, a pattern and a rate of fire that is the same at any tick rate.
///
/// ```
/// use heading::{Body, Gun, Random, Shot};
///
/// let mut gun = Gun { interval: 0.25, ..Gun::new(Shot::new(600.0)) };
/// let (hero, mut random) = (Body::circle([0.0, 0.0], 6.0), Random::new(1));
/// let delays: Vec<f32> = gun.step(true, &hero, 1.0, &mut random).map(|shot| shot.delay).collect();
/// assert_eq!(delays, [0.0, 0.25, 0.5, 0.75]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gun {
    /// What it fires.
    pub shot: Shot,
    /// The seconds between volleys. At 0 it fires once a step.
    pub interval: f32,
    /// How far from the body's centre its bullets start.
    pub muzzle: f32,
    /// The bullets of each volley.
    pub pattern: Pattern,
    /// The share of the body's velocity that its bullets get.
    pub inherit: f32,
    /// The seconds until it can fire again.
    pub cooldown: f64,
}

impl Gun {
    /// A gun that fires one bullet five times a second, from 20 units out.
    #[must_use]
    pub const fn new(shot: Shot) -> Self {
        Self {
            shot,
            interval: 0.2,
            muzzle: 20.0,
            pattern: Pattern::SINGLE,
            inherit: 0.0,
            cooldown: 0.0,
        }
    }

    /// The same gun in a world `factor` times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self { shot: self.shot.scaled(factor), muzzle: self.muzzle * factor, ..self }
    }

    /// Names the first value that can't be used, if there is one.
    pub fn check(&self) -> Result<(), Error> {
        self.shot.check()?;
        not_negative("fire interval", self.interval)?;
        not_negative("muzzle", self.muzzle)?;
        finite("inherit", self.inherit)?;
        require("cooldown", self.cooldown as f32, !self.cooldown.is_nan(), "a number")
    }

    /// Runs the gun for `dt` seconds, and gives the bullets that it fires along the body's heading.
    #[inline]
    pub fn step<'a>(
        &mut self,
        trigger: bool,
        body: &Body,
        dt: f32,
        random: &'a mut Random,
    ) -> impl Iterator<Item = Launch> + use<'a> {
        let (start, pattern) = (self.cooldown, self.pattern);
        let dt = if dt.is_finite() { f64::from(dt).max(0.0) } else { 0.0 };
        let interval = if self.interval > 0.0 { self.interval.into() } else { dt };
        let mut volleys = 0;
        while trigger
            && self.cooldown < dt * (1.0 - END_OF_STEP)
            && dt > 0.0
            && volleys < MOST_VOLLEYS
        {
            self.cooldown += interval;
            self.pattern.first =
                Angle::ZERO.turn_to(Angle::ZERO + self.pattern.first + pattern.spin);
            volleys += 1;
        }
        self.cooldown = (self.cooldown - dt).max(if trigger { -dt * END_OF_STEP } else { 0.0 });

        let launch = Launch {
            muzzle: self.muzzle,
            inherited: body.velocity * self.inherit,
            ..self.shot.launch(body.position, body.heading + pattern.first)
        };
        let count = u32::from(pattern.count);
        (0..volleys * count).map(move |number| {
            let (volley, bullet) = (number / count, number % count);
            let mut heading =
                launch.heading + pattern.spin * volley as f32 + pattern.gap * bullet as f32;
            if pattern.scatter != Turn::ZERO {
                heading += pattern.scatter * random.between(-0.5, 0.5);
            }
            let delay = (start + f64::from(volley) * interval).max(0.0) as f32;
            Launch { heading, delay, ..launch }
        })
    }
}

impl Default for Gun {
    /// A gun that suits tiles of 32 units.
    fn default() -> Self {
        Self::new(Shot::new(600.0))
    }
}
