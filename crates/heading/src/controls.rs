//! The control schemes, which turn an intent into a motion.

pub(crate) mod car;
mod inertia;

use std::fmt;
use std::str::FromStr;

use glam::{DVec2, Vec2};

use self::inertia::Glide;
use crate::angle::cos_and_sinc;
use crate::error::{not_negative, positive};
use crate::{Angle, Body, Error, Intent, Map, Motion, Turn, TurnRate};

/// The seconds in which a knock halves, under controls that have no inertia.
const KNOCKBACK_HALF_LIFE: f32 = 0.1;
/// How fast `left` and `right` turn a body that could turn at once.
const STEADY_TURN: TurnRate = TurnRate::from_degrees(240.0);

/// A way of driving a body.
///
/// ```
/// assert_eq!("Tank".parse(), Ok(heading::Scheme::Tank));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Scheme {
    /// Turns on the spot, and drives forward or back.
    #[default]
    Tank,
    /// Turns, thrusts and coasts, as in Asteroids.
    Thrust,
    /// Moves with the stick, and faces `aim`.
    Walk,
    /// Faces `aim`, goes straight to it and stops on it. With no `aim` it walks.
    Follow,
    /// Steers only as it rolls, and drifts.
    Car,
}

impl Scheme {
    /// Every scheme.
    pub const ALL: [Self; 5] = [Self::Tank, Self::Thrust, Self::Walk, Self::Follow, Self::Car];

    const fn name(self) -> &'static str {
        ["tank", "thrust", "walk", "follow", "car"][self as usize]
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let scheme = Self::ALL.into_iter().find(|scheme| word.eq_ignore_ascii_case(scheme.name()));
        scheme.ok_or_else(|| Error::UnknownScheme(word.to_owned()))
    }
}

/// A scheme and its feel. Every rate is per second, and the result is the same at any tick rate.
///
/// ```
/// use heading::{Body, Controls, Intent, Map, Scheme};
///
/// let map = Map::new([20, 20], [32.0, 32.0])?;
/// let controls = Controls { speed: 100.0, ..Controls::new(Scheme::Tank) };
/// let mut body = Body::circle([50.0, 50.0], 6.0);
/// let motion = controls.step(&map, &body, Intent::FORWARD, 0.5);
/// map.advance(&mut body, motion);
/// assert_eq!(body.position.x, 100.0);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Controls {
    /// How an intent is read.
    pub scheme: Scheme,
    /// The top speed. A knock may pass it.
    pub speed: f32,
    /// How fast it turns.
    pub turn_rate: TurnRate,
    /// How fast it gains speed. With `None`, `tank`, `walk` and `follow` have no inertia, and the
    /// others take a second to reach their top speed.
    pub accel: Option<f32>,
    /// How fast it sheds speed, if not at `accel`. `thrust` has no brakes.
    pub brake: Option<f32>,
    /// Drag: the seconds in which its speed halves. `thrust` always feels it. The others coast by
    /// it, rather than brake, when nothing is asked of them.
    pub half_life: Option<f32>,
    /// How fast a car's sideways slip dies away: to 1/e in 1/`grip` seconds.
    pub grip: f32,
}

impl Controls {
    /// A scheme with a feel that suits tiles of 32 units.
    #[must_use]
    pub const fn new(scheme: Scheme) -> Self {
        let (speed, turn_rate, accel, brake) = match scheme {
            Scheme::Tank => (180.0, STEADY_TURN, None, None),
            Scheme::Thrust => (640.0, STEADY_TURN, Some(300.0), None),
            Scheme::Walk | Scheme::Follow => (180.0, TurnRate::INSTANT, None, None),
            Scheme::Car => (320.0, TurnRate::from_degrees(170.0), Some(360.0), Some(800.0)),
        };
        Self { scheme, speed, turn_rate, accel, brake, half_life: None, grip: 12.0 }
    }

    /// The same feel in a world `factor` times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        let scale = |rate: Option<f32>| rate.map(|rate| rate * factor);
        Self {
            speed: self.speed * factor,
            accel: scale(self.accel),
            brake: scale(self.brake),
            ..self
        }
    }

    /// Names the first value that can't be used, if there is one.
    pub fn check(&self) -> Result<(), Error> {
        not_negative("speed", self.speed)?;
        self.turn_rate.check("turn rate")?;
        self.accel.map_or(Ok(()), |accel| positive("acceleration", accel))?;
        self.brake.map_or(Ok(()), |brake| positive("braking", brake))?;
        self.half_life.map_or(Ok(()), |half_life| positive("half-life", half_life))?;
        not_negative("grip", self.grip)
    }

    /// What the body would do in the next `dt` seconds if there were no walls. The map only tells
    /// which way `aim` lies, where it wraps.
    #[must_use]
    #[inline(always)]
    pub fn step(&self, map: &Map, body: &Body, intent: Intent, dt: f32) -> Motion {
        if !(dt > 0.0 && dt.is_finite()) {
            return Motion {
                velocity: body.velocity,
                knockback: body.knockback,
                ..Motion::default()
            };
        }
        let intent = intent.cleaned();
        if self.scheme == Scheme::Car {
            let (turn, glide) = car::drive(self, body, intent, dt.into());
            return glide.turning(turn);
        }
        let to_aim = (intent.aim.filter(|_| matches!(self.scheme, Scheme::Walk | Scheme::Follow)))
            .map(|aim| map.offset(body.position, aim));
        // Facing something happens at once, and steering is spread over the step, as an arc.
        let (facing, steering) = match intent.face.or_else(|| Angle::of(to_aim?)) {
            Some(face) => (body.heading.turn_to(face).limit(self.turn_rate.over(dt)), Turn::ZERO),
            None => (Turn::ZERO, self.steering_rate().over(dt * intent.turn)),
        };
        let arc = Arc::new(body.heading + facing, steering);
        let (velocity, dt) = (body.velocity.as_dvec2(), f64::from(dt));
        let (speed, throttle) = (f64::from(self.speed), f64::from(intent.throttle));

        let turn = facing + steering;
        let mut motion = match (self.scheme, to_aim) {
            (Scheme::Thrust, _) => {
                return self.thrust(velocity, arc.mean * throttle, dt).turning(turn);
            }
            (Scheme::Follow, Some(to_aim)) => {
                self.stop_on(velocity, to_aim.as_dvec2(), dt).turning(turn)
            }
            (Scheme::Tank, _) if self.accel.is_none() => {
                let speed = throttle * speed;
                Glide { travel: arc.mean * (speed * dt), velocity: arc.end * speed }.turning(turn)
            }
            (Scheme::Tank, _) => {
                // Tracks carry the velocity round with them, so it is changed in their frame.
                let local = arc.start.with_y(-arc.start.y).rotate(velocity);
                let Glide { travel, velocity } =
                    self.approach(local, DVec2::X * (throttle * speed), dt);
                Glide { travel: arc.mean.rotate(travel), velocity: arc.end.rotate(velocity) }
                    .turning(turn)
            }
            _ => {
                let stick = (intent.stick.as_dvec2() + arc.mean * throttle).clamp_length_max(1.0);
                self.approach(velocity, stick * speed, dt).turning(turn)
            }
        };
        if self.accel.is_none() && body.knockback != Vec2::ZERO {
            let knocked =
                Glide::coasting(body.knockback.as_dvec2(), KNOCKBACK_HALF_LIFE, dt, map.unit());
            motion.knockback = knocked.velocity.as_vec2();
            motion.velocity += motion.knockback;
            motion.travel += knocked.travel.as_vec2();
        }
        motion
    }

    /// How fast `left` and `right` turn it.
    #[inline]
    pub(crate) fn steering_rate(&self) -> TurnRate {
        if self.turn_rate == TurnRate::INSTANT { STEADY_TURN } else { self.turn_rate }
    }
}

/// The directions of a body that turns steadily through a step.
struct Arc {
    start: DVec2,
    /// Their mean, which is the chord of the arc over its length.
    mean: DVec2,
    end: DVec2,
}

impl Arc {
    #[inline(always)]
    fn new(heading: Angle, turn: Turn) -> Self {
        let start = heading.axis();
        let half_turn = turn.radians() / 2.0;
        let (half, chord) = if half_turn.abs() <= std::f64::consts::FRAC_PI_4 {
            let series = cos_and_sinc(half_turn);
            (series.with_y(series.y * half_turn), series.y)
        } else {
            let half = (Angle::ZERO + turn * 0.5).axis();
            (half, half.y / half_turn)
        };
        let middle = half.rotate(start);
        Self { start, mean: middle * chord, end: half.rotate(middle) }
    }
}
