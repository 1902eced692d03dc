//! Arcs, and rates of turning.

use std::ops::{Add, Mul, Neg, Sub};

use super::{PER_DEGREE, PER_RADIAN};

/// A signed arc, positive to the right. Unlike an [`Angle`](super::Angle) it doesn't wrap, so
/// 360° is not 0°.
///
/// ```
/// use heading::Angle;
///
/// let turn = Angle::from_degrees(10.0).turn_to(Angle::from_degrees(350.0));
/// assert_eq!(turn.to_degrees(), -20.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turn(pub(super) i64);

impl Turn {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// All the way round.
    pub const FULL: Self = Self(1 << 32);

    /// An arc in degrees. NaN makes no turn.
    #[must_use]
    pub fn from_degrees(degrees: f32) -> Self {
        Self::nearest(f64::from(degrees) * PER_DEGREE)
    }

    /// An arc in radians. NaN makes no turn.
    #[must_use]
    pub fn from_radians(radians: f32) -> Self {
        Self::nearest(f64::from(radians) * PER_RADIAN)
    }

    /// The arc of `bits` / 2³² turns.
    #[must_use]
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// In 2⁻³² turns.
    #[must_use]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// In degrees.
    #[must_use]
    pub fn to_degrees(self) -> f32 {
        (self.0 as f64 / PER_DEGREE) as f32
    }

    /// In radians.
    #[must_use]
    pub fn to_radians(self) -> f32 {
        self.radians() as f32
    }

    /// The same arc, to the right.
    #[must_use]
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// This turn, cut short to `most` either way.
    #[must_use]
    pub fn limit(self, most: Self) -> Self {
        // Within a millionth counts as there. Otherwise 90 rounded steps of 1° could fall short
        // of 90° and cost a tick more.
        let most = most.abs().0;
        if self.abs().0 <= most.saturating_add(most >> 20) {
            self
        } else {
            Self(self.0.clamp(-most, most))
        }
    }

    #[inline]
    pub(crate) fn radians(self) -> f64 {
        self.0 as f64 * (1.0 / PER_RADIAN)
    }

    /// One of so many equal parts.
    pub(crate) fn split(self, parts: u16) -> Self {
        Self::nearest(self.0 as f64 / f64::from(parts))
    }

    #[inline]
    pub(super) fn nearest(bits: f64) -> Self {
        Self((bits + 0.5f64.copysign(bits)) as i64)
    }
}

impl Add for Turn {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Turn {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Turn {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<f32> for Turn {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::nearest(self.0 as f64 * f64::from(factor))
    }
}

/// How fast something turns.
///
/// ```
/// use heading::{Turn, TurnRate};
///
/// assert_eq!(TurnRate::from_degrees(360.0).over(0.25), Turn::from_degrees(90.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TurnRate(
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unbounded::read"))] f32,
);

impl TurnRate {
    /// No limit: whatever is aimed at is faced at once.
    pub const INSTANT: Self = Self(f32::INFINITY);

    /// A rate in degrees a second.
    #[must_use]
    pub const fn from_degrees(per_second: f32) -> Self {
        Self(per_second)
    }

    /// A rate in radians a second.
    #[must_use]
    pub const fn from_radians(per_second: f32) -> Self {
        Self(per_second.to_degrees())
    }

    /// In degrees a second.
    #[must_use]
    pub const fn to_degrees(self) -> f32 {
        self.0
    }

    /// In radians a second.
    #[must_use]
    pub const fn to_radians(self) -> f32 {
        self.0.to_radians()
    }

    /// The arc covered in `seconds`.
    #[must_use]
    #[inline]
    pub fn over(self, seconds: f32) -> Turn {
        Turn::nearest(f64::from(self.0) * f64::from(seconds) * PER_DEGREE)
    }

    pub(crate) fn check(self, name: &'static str) -> Result<(), crate::Error> {
        crate::error::require(name, self.0, self.0 >= 0.0, "zero or more")
    }
}
