//! The thing that moves: a shape with a place, a velocity and a heading.

use glam::Vec2;

use crate::error::{finite_vector, fraction, not_negative, positive};
use crate::{Angle, Error};

/// The outline of a [`Body`], about its centre.
///
/// ```
/// assert_eq!(heading::Shape::hull([8.0, 6.0]).reach(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// A circle.
    Circle {
        /// Half its width.
        radius: f32,
    },
    /// A box that turns with its body.
    Hull {
        /// Its length along the heading, and its width.
        size: Vec2,
        /// The radius of its corners, which are cut from within `size`.
        rounding: f32,
    },
}

impl Shape {
    /// A circle.
    #[must_use]
    pub const fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// A box with sharp corners: its length along the heading, and its width.
    #[must_use]
    pub fn hull(size: impl Into<Vec2>) -> Self {
        Self::Hull { size: size.into(), rounding: 0.0 }
    }

    /// The distance from the centre to the farthest point.
    #[must_use]
    #[inline]
    pub fn reach(self) -> f32 {
        match self {
            Self::Circle { radius } => radius,
            Self::Hull { size, rounding } => {
                let rounding = rounding.min(size.min_element() / 2.0);
                (size / 2.0 - rounding).length() + rounding
            }
        }
    }

    /// The same shape, `factor` times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        match self {
            Self::Circle { radius } => Self::circle(radius * factor),
            Self::Hull { size, rounding } => {
                Self::Hull { size: size * factor, rounding: rounding * factor }
            }
        }
    }

    #[inline]
    pub(crate) fn check(self) -> Result<(), Error> {
        match self {
            Self::Circle { radius } => not_negative("radius", radius),
            Self::Hull { size, rounding } => {
                positive("hull length", size.x)?;
                positive("hull width", size.y)?;
                not_negative("hull rounding", rounding)
            }
        }
    }
}

/// Something that moves. It is plain data: keep it wherever your engine keeps such things.
///
/// A body that fails [`check`](Self::check) is left where it is and reported stuck.
///
/// ```
/// use heading::{Body, Map};
///
/// let map = Map::from_text("#...", 30.0)?;
/// let mut body = Body::circle([75.0, 15.0], 6.0).moving([-180.0, 0.0]);
/// map.slide(&mut body, 1.0);
/// assert_eq!(body.position.x, 36.0);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// Its centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// Where it faces.
    pub heading: Angle,
    /// Its outline.
    pub shape: Shape,
    /// The share of its speed into a wall that it leaves with: 0 slides, 1 loses nothing.
    pub bounce: f32,
    /// What is left of recent [knocks](Self::knock), for controls that have no inertia.
    pub knockback: Vec2,
}

impl Body {
    /// A body at rest, facing +x.
    #[must_use]
    #[inline]
    pub fn new(position: impl Into<Vec2>, shape: Shape) -> Self {
        Self {
            position: position.into(),
            velocity: Vec2::ZERO,
            heading: Angle::ZERO,
            shape,
            bounce: 0.0,
            knockback: Vec2::ZERO,
        }
    }

    /// A circle at rest.
    #[must_use]
    #[inline]
    pub fn circle(position: impl Into<Vec2>, radius: f32) -> Self {
        Self::new(position, Shape::circle(radius))
    }

    /// A box at rest: its length along the heading, and its width.
    #[must_use]
    pub fn hull(position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::new(position, Shape::hull(size))
    }

    /// With another heading.
    #[must_use]
    pub const fn facing(self, heading: Angle) -> Self {
        Self { heading, ..self }
    }

    /// With another velocity.
    #[must_use]
    #[inline]
    pub fn moving(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Adds a sudden velocity, as a hit or a blast does. One that isn't finite is ignored.
    ///
    /// Controls with inertia lose it as they lose any speed. Under the others it halves every
    /// tenth of a second.
    pub fn knock(&mut self, velocity: impl Into<Vec2>) {
        let velocity = velocity.into();
        if finite_vector("knock", self.velocity + velocity).is_ok() {
            self.velocity += velocity;
            self.knockback += velocity;
        }
    }

    /// Names the first value that can't be used, if there is one.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        finite_vector("position", self.position)?;
        finite_vector("velocity", self.velocity)?;
        finite_vector("knockback", self.knockback)?;
        fraction("bounce", self.bounce)?;
        self.shape.check()
    }
}
