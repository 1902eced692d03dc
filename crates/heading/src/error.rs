//! Why something could not be made.

use glam::{IVec2, UVec2, Vec2};

/// A value that can't be used. Only making and editing things can fail: stepping never does.
///
/// ```
/// let error = heading::Map::from_text("#", -2.0).unwrap_err();
/// assert_eq!(error.to_string(), "tile size must be between 1e-6 and 1e6, not -2");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or out of its range.
    #[error("{name} must be {expected}, not {value}")]
    BadValue {
        /// What the number is for.
        name: &'static str,
        /// What it should have been.
        expected: &'static str,
        /// What it was.
        value: f32,
    },
    /// A map has no cells, or more than [`Map::MAX_SIDE`](crate::Map::MAX_SIDE) along a side.
    #[error("a map must be 1 to {} cells along each side, not {} × {}", crate::Map::MAX_SIDE, .0.x, .0.y)]
    BadMapSize(UVec2),
    /// A cell is not on the map.
    #[error("cell ({}, {}) is outside the map", .0.x, .0.y)]
    OutsideMap(IVec2),
    /// The actor has been despawned.
    #[error("the actor is no longer in the world")]
    NoSuchActor,
    /// A world holds as many actors as it can.
    #[error("a world holds at most {} actors", crate::world::MOST_ACTORS)]
    TooManyActors,
    /// As many bullets are in flight as can be.
    #[error("at most {} bullets can be in flight", crate::Bullets::MOST)]
    TooManyBullets,
    /// A word is not the name of a [`Scheme`](crate::Scheme).
    #[error("controls must be tank, thrust, walk, follow or car, not {0:?}")]
    UnknownScheme(String),
}

/// Sums and products of values this large still fit an `f32`.
pub(crate) const LARGEST: f32 = 1e12;

#[inline]
pub(crate) fn require(
    name: &'static str,
    value: f32,
    holds: bool,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::BadValue { name, expected, value }) }
}

#[inline]
pub(crate) fn finite(name: &'static str, value: f32) -> Result<(), Error> {
    require(name, value, value.abs() <= LARGEST, "a number within ±1e12")
}

#[inline]
pub(crate) fn finite_vector(name: &'static str, vector: Vec2) -> Result<(), Error> {
    finite(name, vector.x)?;
    finite(name, vector.y)
}

#[inline]
pub(crate) fn not_negative(name: &'static str, value: f32) -> Result<(), Error> {
    require(name, value, value >= 0.0, "zero or more")?;
    finite(name, value)
}

#[inline]
pub(crate) fn positive(name: &'static str, value: f32) -> Result<(), Error> {
    require(name, value, value > 0.0, "more than zero")?;
    finite(name, value)
}

#[inline]
pub(crate) fn fraction(name: &'static str, value: f32) -> Result<(), Error> {
    require(name, value, (0.0..=1.0).contains(&value), "between 0 and 1")
}
