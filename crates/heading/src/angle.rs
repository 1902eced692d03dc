//! Directions.

mod turn;

use std::f64::consts::TAU;
use std::ops::{Add, AddAssign, Sub};

use glam::{DVec2, Vec2};

pub use self::turn::{Turn, TurnRate};

const WHOLE_TURN: f64 = (1u64 << 32) as f64;
const PER_DEGREE: f64 = WHOLE_TURN / 360.0;
const PER_RADIAN: f64 = WHOLE_TURN / TAU;

/// cos x and (sin x) / x, within an eighth of a turn, from their Taylor series. It is summed as a
/// tree, since everything that moves waits for it.
#[inline]
pub(crate) fn cos_and_sinc(x: f64) -> DVec2 {
    let square = x * x;
    let terms = |first: [f64; 2], second: [f64; 2]| {
        DVec2::from(first).recip() - DVec2::from(second).recip() * square
    };
    let (fourth, low) = (square * square, terms([1.0, 1.0], [2.0, 6.0]));
    let high = terms([40_320.0, 362_880.0], [3_628_800.0, 39_916_800.0]);
    low + terms([24.0, 120.0], [720.0, 5_040.0]) * fourth + high * (fourth * fourth)
}

/// A direction. Zero is +x, and positive turns toward +y: clockwise on a screen whose y points down.
///
/// It is a wrapping `u32` share of a turn, so sums are exact and the four axes give exact unit
/// vectors. A number that isn't finite makes the zero angle.
///
/// ```
/// use heading::{Angle, Turn, Vec2};
///
/// let down = Angle::from_degrees(350.0) + Turn::from_degrees(100.0);
/// assert_eq!(down.to_degrees(), 90.0);
/// assert_eq!(Angle::from_degrees(90.0).direction(), Vec2::Y);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(u32);

impl Angle {
    /// Along +x.
    pub const ZERO: Self = Self(0);

    /// The angle of any number of degrees.
    #[must_use]
    pub fn from_degrees(degrees: f32) -> Self {
        Self::ZERO + Turn::from_degrees(degrees % 360.0)
    }

    /// The angle of any number of radians.
    #[must_use]
    pub fn from_radians(radians: f32) -> Self {
        Self::ZERO + Turn::nearest(f64::from(radians) % TAU * PER_RADIAN)
    }

    /// The angle of `bits` / 2³² turns.
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The direction of a vector, or `None` where it is zero or not finite.
    #[must_use]
    pub fn of(vector: impl Into<Vec2>) -> Option<Self> {
        let vector = vector.into().as_dvec2();
        (vector.is_finite() && vector != DVec2::ZERO)
            .then(|| Self::ZERO + Turn::nearest(libm::atan2(vector.y, vector.x) * PER_RADIAN))
    }

    /// The direction from one point to another, or `None` where they are the same.
    #[must_use]
    pub fn between(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Self> {
        Self::of(to.into() - from.into())
    }

    /// In 2⁻³² turns.
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// In degrees, in [0, 360).
    #[must_use]
    pub fn to_degrees(self) -> f32 {
        Turn(self.0.into()).to_degrees() % 360.0
    }

    /// In radians, in [0, 2π).
    #[must_use]
    pub fn to_radians(self) -> f32 {
        Turn(self.0.into()).to_radians() % std::f32::consts::TAU
    }

    /// The unit vector.
    #[must_use]
    #[inline]
    pub fn direction(self) -> Vec2 {
        self.axis().as_vec2()
    }

    /// The unit vector, good to 2e-10.
    ///
    /// The nearest axis comes from the bits, so there is no range to reduce, and turned or
    /// mirrored angles give exactly turned or mirrored vectors.
    #[inline]
    pub(crate) fn axis(self) -> DVec2 {
        let quadrant = self.0.wrapping_add(1 << 29) >> 30;
        let x = f64::from(self.0.wrapping_sub(quadrant << 30) as i32) * (1.0 / PER_RADIAN);
        let series = cos_and_sinc(x);
        const AXES: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        AXES[quadrant as usize].rotate(DVec2::new(series.x, series.y * x))
    }

    /// The shortest turn to `target`. An exact half turn is negative: to the left.
    #[must_use]
    pub fn turn_to(self, target: Self) -> Turn {
        Turn((target.0.wrapping_sub(self.0) as i32).into())
    }

    /// Turns the short way toward `target`, by `most` at the most, and stops on it.
    #[must_use]
    pub fn turn_toward(self, target: Self, most: Turn) -> Self {
        self + self.turn_to(target).limit(most)
    }

    /// The angle a `share` of the short way to `target`.
    #[must_use]
    pub fn lerp(self, target: Self, share: f32) -> Self {
        self + self.turn_to(target) * share
    }
}

impl Add<Turn> for Angle {
    type Output = Self;

    fn add(self, turn: Turn) -> Self {
        Self(self.0.wrapping_add(turn.0 as u32))
    }
}

impl AddAssign<Turn> for Angle {
    fn add_assign(&mut self, turn: Turn) {
        *self = *self + turn;
    }
}

impl Sub<Turn> for Angle {
    type Output = Self;

    fn sub(self, turn: Turn) -> Self {
        self + -turn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_from_359_to_1_degree_takes_two_ticks_then_holds() {
        let target = Angle::from_degrees(1.0);
        let step = TurnRate::from_degrees(60.0).over(1.0 / 60.0);
        let first = Angle::from_degrees(359.0).turn_toward(target, step);
        assert!(first.turn_to(Angle::ZERO).abs().to_degrees() < 1e-5);
        assert_eq!(first.turn_toward(target, step), target);
        assert_eq!(target.turn_toward(target, step), target);
    }

    #[test]
    fn an_exact_half_turn_goes_left() {
        for degrees in [0.0, 45.0, 180.0, 270.0] {
            let from = Angle::from_degrees(degrees);
            assert_eq!(from.turn_to(Angle::from_degrees(degrees + 180.0)).to_degrees(), -180.0);
        }
    }

    #[test]
    fn the_axes_are_exact() {
        let axes =
            [0.0, 90.0, 180.0, -90.0].map(|degrees| Angle::from_degrees(degrees).direction());
        assert_eq!(axes, [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]);
    }

    #[test]
    fn directions_match_libm_all_the_way_round() {
        for bits in (0..=u32::MAX).step_by(999_983).chain([1 << 29, (1 << 29) - 1, u32::MAX]) {
            let (sin, cos) = libm::sincos(f64::from(bits) / WHOLE_TURN * TAU);
            assert!(Angle(bits).axis().distance(DVec2::new(cos, sin)) < 2e-10, "{bits}");
            let back = Angle::of(Angle(bits).direction()).unwrap();
            assert!(back.turn_to(Angle(bits)).abs().to_degrees() < 1e-5);
        }
    }

    #[test]
    fn just_short_of_a_whole_turn_never_reads_360() {
        assert_eq!(Angle(u32::MAX).to_degrees(), 0.0);
        assert_eq!(Angle(u32::MAX).to_radians(), 0.0);
    }

    #[test]
    fn a_point_has_no_angle_to_itself() {
        assert_eq!(Angle::between([3.0, 4.0], [3.0, 4.0]), None);
        assert_eq!(Angle::of([f32::NAN, 1.0]), None);
    }
}
