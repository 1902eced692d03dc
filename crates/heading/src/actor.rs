//! A body with its controls and its gun, as a [`World`](crate::World) keeps it.

use glam::Vec2;

use crate::error::require;
use crate::{Angle, Body, Controls, Error, Gun, Scheme, Shape, TurnRate, Turret};

/// What an actor is to the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Presence {
    /// It blocks and pushes other solid actors.
    #[default]
    Solid,
    /// The same, but it passes through those of its team that are like this too.
    SolidToOtherTeams,
    /// It passes through other actors. Walls, bullets and sensors still find it.
    Ghost,
    /// A pickup or a trigger: it reports who enters and leaves it, and bullets pass through it.
    /// It may overlap walls for as long as it stands still.
    Sensor,
}

/// Something in a [`World`](crate::World). The defaults suit tiles of 32 units: see
/// [`scaled`](Self::scaled) for others.
///
/// ```
/// use heading::{Actor, Gun, Shot};
///
/// let tank = Actor::tank([48.0, 48.0]).hull([28.0, 20.0]).speed(120.0).gun(Gun::new(Shot::new(400.0)));
/// assert_eq!(tank.controls.speed, 120.0);
/// assert_eq!(tank.radius(-1.0).check().unwrap_err().to_string(), "radius must be zero or more, not -1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Actor {
    /// Its shape, place and velocity.
    pub body: Body,
    /// How it is driven.
    pub controls: Controls,
    /// What it fires, along its turret if it has one, or else its heading.
    pub gun: Option<Gun>,
    /// A mount that tracks its intent's `aim`.
    pub turret: Option<Turret>,
    /// Its bullets pass through actors of this team, unless that is 0.
    pub team: u8,
    /// What it is to other actors.
    pub presence: Presence,
    /// How hard it is to push. At infinity it only blocks.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::unbounded::read"))]
    pub weight: f32,
    /// Any number of the game's.
    pub tag: u32,
}

impl Actor {
    /// A solid circle of radius 10, with the default gun.
    #[must_use]
    pub fn new(scheme: Scheme, at: impl Into<Vec2>) -> Self {
        Self {
            body: Body::circle(at, 10.0),
            controls: Controls::new(scheme),
            gun: Some(Gun::default()),
            turret: None,
            team: 0,
            presence: Presence::Solid,
            weight: 1.0,
            tag: 0,
        }
    }

    /// An actor with [`Scheme::Tank`].
    #[must_use]
    pub fn tank(at: impl Into<Vec2>) -> Self {
        Self::new(Scheme::Tank, at)
    }

    /// An actor with [`Scheme::Thrust`].
    #[must_use]
    pub fn thrust(at: impl Into<Vec2>) -> Self {
        Self::new(Scheme::Thrust, at)
    }

    /// An actor with [`Scheme::Walk`].
    #[must_use]
    pub fn walk(at: impl Into<Vec2>) -> Self {
        Self::new(Scheme::Walk, at)
    }

    /// An actor with [`Scheme::Follow`].
    #[must_use]
    pub fn follow(at: impl Into<Vec2>) -> Self {
        Self::new(Scheme::Follow, at)
    }

    /// An actor with [`Scheme::Car`].
    #[must_use]
    pub fn car(at: impl Into<Vec2>) -> Self {
        Self::new(Scheme::Car, at)
    }

    /// A [`Presence::Sensor`] that stands still.
    #[must_use]
    pub fn sensor(at: impl Into<Vec2>, shape: Shape) -> Self {
        Self { gun: None, ..Self::walk(at) }.shape(shape).presence(Presence::Sensor)
    }

    /// With every length and speed `factor` times as large, in the same place.
    #[must_use]
    pub fn scaled(mut self, factor: f32) -> Self {
        self.controls = self.controls.scaled(factor);
        self.gun = self.gun.map(|gun| gun.scaled(factor));
        self.shape(self.body.shape.scaled(factor))
    }

    /// With another shape.
    #[must_use]
    pub const fn shape(mut self, shape: Shape) -> Self {
        self.body.shape = shape;
        self
    }

    /// As a circle.
    #[must_use]
    pub const fn radius(self, radius: f32) -> Self {
        self.shape(Shape::circle(radius))
    }

    /// As a box: its length along the heading, and its width.
    #[must_use]
    pub fn hull(self, size: impl Into<Vec2>) -> Self {
        self.shape(Shape::hull(size))
    }

    /// With another heading.
    #[must_use]
    pub const fn facing(self, heading: Angle) -> Self {
        Self { body: self.body.facing(heading), ..self }
    }

    /// With another velocity.
    #[must_use]
    pub fn moving(self, velocity: impl Into<Vec2>) -> Self {
        Self { body: self.body.moving(velocity), ..self }
    }

    /// With another [`Body::bounce`].
    #[must_use]
    pub const fn bounce(self, bounce: f32) -> Self {
        Self { body: Body { bounce, ..self.body }, ..self }
    }

    /// With another [`Controls::speed`].
    #[must_use]
    pub const fn speed(self, speed: f32) -> Self {
        Self { controls: Controls { speed, ..self.controls }, ..self }
    }

    /// With another [`Controls::turn_rate`].
    #[must_use]
    pub const fn turn_rate(self, turn_rate: TurnRate) -> Self {
        Self { controls: Controls { turn_rate, ..self.controls }, ..self }
    }

    /// With inertia: see [`Controls::accel`].
    #[must_use]
    pub const fn accel(self, accel: f32) -> Self {
        Self { controls: Controls { accel: Some(accel), ..self.controls }, ..self }
    }

    /// With drag: see [`Controls::half_life`].
    #[must_use]
    pub const fn half_life(self, seconds: f32) -> Self {
        Self { controls: Controls { half_life: Some(seconds), ..self.controls }, ..self }
    }

    /// With another gun.
    #[must_use]
    pub const fn gun(self, gun: Gun) -> Self {
        Self { gun: Some(gun), ..self }
    }

    /// With a turret.
    #[must_use]
    pub const fn turret(self, turret: Turret) -> Self {
        Self { turret: Some(turret), ..self }
    }

    /// In a team.
    #[must_use]
    pub const fn team(self, team: u8) -> Self {
        Self { team, ..self }
    }

    /// With another presence.
    #[must_use]
    pub const fn presence(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    /// With another weight.
    #[must_use]
    pub const fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// With a tag.
    #[must_use]
    pub const fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Where its gun points.
    #[must_use]
    pub fn gun_heading(&self) -> Angle {
        self.turret.map_or(self.body.heading, |turret| turret.heading(&self.body))
    }

    /// Names the first value that can't be used, if there is one.
    pub fn check(&self) -> Result<(), Error> {
        self.body.check()?;
        self.controls.check()?;
        self.gun.as_ref().map_or(Ok(()), Gun::check)?;
        self.turret.as_ref().map_or(Ok(()), Turret::check)?;
        require("weight", self.weight, self.weight > 0.0, "more than zero")
    }
}
