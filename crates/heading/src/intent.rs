//! What a player, a recording or a steering function asks of a body.

use std::ops::{BitOr, BitOrAssign};

use glam::Vec2;

use crate::Angle;

/// What is asked of a body for a step. Its [`Controls`](crate::Controls) decide what comes of it.
///
/// Values out of range are clamped, and those that aren't finite are ignored.
///
/// ```
/// use heading::Intent;
///
/// assert_eq!(Intent::LEFT | Intent::RIGHT | Intent::FIRE, Intent::FIRE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Intent {
    /// From −1, back, to 1, forward.
    pub throttle: f32,
    /// From −1, left, to 1, right.
    pub turn: f32,
    /// Where `walk` and `follow` move, on the level's axes. Its length is at most 1.
    pub stick: Vec2,
    /// A point that `walk` faces, `follow` chases and a turret tracks.
    pub aim: Option<Vec2>,
    /// A heading to turn toward, as a mouse or a second stick gives. It overrules `aim` for the body.
    pub face: Option<Angle>,
    /// Whether the trigger is held.
    pub fire: bool,
    /// Whether a car's handbrake is on.
    pub handbrake: bool,
}

impl Intent {
    /// Nothing.
    pub const NONE: Self = Self {
        throttle: 0.0,
        turn: 0.0,
        stick: Vec2::ZERO,
        aim: None,
        face: None,
        fire: false,
        handbrake: false,
    };
    /// Full ahead.
    pub const FORWARD: Self = Self { throttle: 1.0, ..Self::NONE };
    /// Full back.
    pub const BACK: Self = Self { throttle: -1.0, ..Self::NONE };
    /// Turn left.
    pub const LEFT: Self = Self { turn: -1.0, ..Self::NONE };
    /// Turn right.
    pub const RIGHT: Self = Self { turn: 1.0, ..Self::NONE };
    /// Hold the trigger.
    pub const FIRE: Self = Self { fire: true, ..Self::NONE };
    /// Pull the handbrake.
    pub const HANDBRAKE: Self = Self { handbrake: true, ..Self::NONE };

    /// Move with a stick.
    #[must_use]
    pub fn moving(stick: impl Into<Vec2>) -> Self {
        Self { stick: stick.into(), ..Self::NONE }
    }

    /// Aim at a point.
    #[must_use]
    pub fn aiming(point: impl Into<Vec2>) -> Self {
        Self { aim: Some(point.into()), ..Self::NONE }
    }

    /// Turn toward a heading.
    #[must_use]
    pub const fn facing(heading: Angle) -> Self {
        Self { face: Some(heading), ..Self::NONE }
    }

    /// Within range, and finite.
    #[inline(always)]
    pub(crate) fn cleaned(self) -> Self {
        let axis = |value: f32| if value.is_finite() { value.clamp(-1.0, 1.0) } else { 0.0 };
        let stick = match self.stick.as_dvec2().length_squared() {
            ..=1.0 => self.stick,
            _ => self.stick.as_dvec2().normalize_or_zero().as_vec2(),
        };
        let aim = self.aim.filter(|&aim| crate::error::finite_vector("aim", aim).is_ok());
        Self { throttle: axis(self.throttle), turn: axis(self.turn), stick, aim, ..self }
    }
}

/// Both at once: opposites cancel, and the right side's `aim` and `face` win.
impl BitOr for Intent {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            throttle: (self.throttle + other.throttle).clamp(-1.0, 1.0),
            turn: (self.turn + other.turn).clamp(-1.0, 1.0),
            stick: self.stick + other.stick,
            aim: other.aim.or(self.aim),
            face: other.face.or(self.face),
            fire: self.fire || other.fire,
            handbrake: self.handbrake || other.handbrake,
        }
    }
}

impl BitOrAssign for Intent {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
