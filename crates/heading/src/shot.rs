//! What a bullet is, and how one sets out.

use glam::Vec2;

use crate::error::{finite_vector, not_negative, require};
use crate::{Angle, Error, TurnRate};

/// A kind of bullet.
///
/// In a wrapping map, one with no range and no lifetime ends after the length of the map.
///
/// ```
/// use heading::Shot;
///
/// let ricochet = Shot { bounces: 3, ..Shot::new(600.0) };
/// assert!(ricochet.check().is_ok() && Shot::new(-1.0).check().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shot {
    /// Its speed. Infinity hits at once, as a ray.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unbounded::read"))]
    pub speed: f32,
    /// Its radius, against walls and targets alike.
    pub radius: f32,
    /// How far it flies.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unbounded::read"))]
    pub range: f32,
    /// For how many seconds it flies.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unbounded::read"))]
    pub lifetime: f32,
    /// Any number of the game's, which comes back with each hit.
    pub tag: u32,
    /// How many times it ricochets off walls.
    pub bounces: u16,
    /// How many targets it passes through. It hits each once, or once more after each ricochet.
    pub pierces: u16,
    /// If set, it turns this fast toward the nearest target that it could hit.
    pub homing: Option<TurnRate>,
}

impl Shot {
    /// A point that flies straight until it hits something.
    #[must_use]
    pub const fn new(speed: f32) -> Self {
        let (range, lifetime) = (f32::INFINITY, f32::INFINITY);
        Self { speed, radius: 0.0, range, lifetime, tag: 0, bounces: 0, pierces: 0, homing: None }
    }

    /// A ray that hits in the step that it is fired in.
    #[must_use]
    pub const fn instant() -> Self {
        Self::new(f32::INFINITY)
    }

    /// The same shot in a world `factor` times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            speed: self.speed * factor,
            radius: self.radius * factor,
            range: self.range * factor,
            ..self
        }
    }

    /// This shot, setting out from a point.
    #[must_use]
    #[inline]
    pub fn launch(self, from: impl Into<Vec2>, heading: Angle) -> Launch {
        let (from, inherited) = (from.into(), Vec2::ZERO);
        Launch {
            shot: self,
            from,
            heading,
            muzzle: 0.0,
            inherited,
            delay: 0.0,
            owner: None,
            team: 0,
        }
    }

    /// Names the first value that can't be used, if there is one.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        for (name, value) in
            [("shot speed", self.speed), ("range", self.range), ("lifetime", self.lifetime)]
        {
            require(name, value, value > 0.0, "more than zero")?;
        }
        not_negative("a shot's radius", self.radius)?;
        self.homing.map_or(Ok(()), |rate| rate.check("homing rate"))
    }
}

/// One bullet about to be [fired](crate::Bullets::fire). A [`Gun`](crate::Gun) makes these, and so
/// does [`Shot::launch`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Launch {
    /// What is fired.
    pub shot: Shot,
    /// The back of the barrel.
    pub from: Vec2,
    /// Where the barrel points.
    pub heading: Angle,
    /// How far along the barrel the bullet starts. It still hits whatever the barrel pokes through.
    pub muzzle: f32,
    /// A velocity to add to its own.
    pub inherited: Vec2,
    /// The seconds into the next step at which it leaves.
    pub delay: f32,
    /// The [`Target`](crate::Target) that fired it, which it can't hit until it has ricocheted.
    pub owner: Option<u32>,
    /// It passes through targets of this team, unless that is 0.
    pub team: u8,
}

impl Launch {
    /// Names the first value that can't be used, if there is one.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.shot.check()?;
        finite_vector("a shot's origin", self.from)?;
        finite_vector("inherited velocity", self.inherited)?;
        not_negative("muzzle", self.muzzle)?;
        not_negative("a shot's delay", self.delay)
    }
}
