//! The one place where the level's y, which points down, meets Bevy's, which points up.

use heading::glam::Quat;
use heading::{Angle, Vec2};

/// Takes a point or a direction from the level's axes to Bevy's, or back.
///
/// ```
/// assert_eq!(bevy_heading::flip([3.0, 4.0]).to_array(), [3.0, -4.0]);
/// ```
#[must_use]
#[inline]
pub fn flip(vector: impl Into<Vec2>) -> Vec2 {
    vector.into() * Vec2::new(1.0, -1.0)
}

/// The rotation that points a sprite along a heading, if it was drawn facing right.
///
/// ```
/// use bevy_heading::heading::{Angle, glam::Vec3};
///
/// let down_the_level = bevy_heading::rotation(Angle::from_degrees(90.0));
/// assert!((down_the_level * Vec3::X).abs_diff_eq(Vec3::NEG_Y, 1e-6));
/// ```
#[must_use]
#[inline]
pub fn rotation(heading: Angle) -> Quat {
    let half = flip(Angle::from_bits(heading.to_bits() / 2).direction());
    Quat::from_xyzw(0.0, 0.0, half.y, half.x)
}
