//! A car: its nose turns as it rolls, and its tyres pull the velocity after it.

use glam::DVec2;

use super::Controls;
use super::inertia::Glide;
use crate::{Body, Intent, Turn};

/// Steering, grip and speed depend on each other, so a step is worked through in pieces this
/// short, in seconds, whatever the tick rate.
const PIECE: f64 = 1.0 / 240.0;
const MOST_PIECES: u32 = 256;
/// The share of the top speed at which it turns fastest. Below that it keeps to one circle.
pub(crate) const FULL_LOCK_SPEED: f64 = 0.4;
pub(crate) const REVERSE_SPEED: f64 = 0.5;
/// Shares of the acceleration, the braking and the grip.
pub(crate) const ROLLING_FRICTION: f64 = 0.4;
const HANDBRAKE_FRICTION: f64 = 0.25;
const HANDBRAKE_GRIP: f64 = 0.15;

pub(super) fn drive(controls: &Controls, body: &Body, intent: Intent, dt: f64) -> (Turn, Glide) {
    let pieces = ((dt / PIECE + 0.99) as u32).clamp(1, MOST_PIECES);
    let piece = dt / f64::from(pieces);
    let (top, [accel, brake]) = (f64::from(controls.speed), controls.rates().unwrap_or_default());
    let grip = f64::from(controls.grip) * if intent.handbrake { HANDBRAKE_GRIP } else { 1.0 };
    let slip_kept = libm::exp(-grip * piece);
    let wanted =
        f64::from(intent.throttle) * top * if intent.throttle < 0.0 { REVERSE_SPEED } else { 1.0 };
    let roll = |speed: f64| {
        let toward = |wanted: f64, brake| {
            Glide::approaching(DVec2::X * speed, DVec2::X * wanted, accel, brake, piece)
        };
        match controls.half_life {
            _ if intent.handbrake => toward(0.0, brake * HANDBRAKE_FRICTION),
            _ if wanted * speed < 0.0 => toward(wanted, brake),
            Some(half_life) if wanted == 0.0 => {
                Glide::coasting(DVec2::X * speed, half_life, piece, top)
            }
            _ => toward(wanted, accel * ROLLING_FRICTION),
        }
    };

    let (mut turn, mut travel, mut velocity) = (Turn::ZERO, DVec2::ZERO, body.velocity.as_dvec2());
    let mut nose = body.heading.axis();
    for _ in 0..pieces {
        let rolling = (velocity.dot(nose) / (top * FULL_LOCK_SPEED)).clamp(-1.0, 1.0);
        let lock = controls.steering_rate().over((piece * rolling) as f32);
        let steered = match intent.face {
            Some(face) => (body.heading + turn).turn_to(face).limit(lock),
            None => lock * intent.turn,
        };
        turn = turn + steered;
        nose = (body.heading + turn).axis();
        let (forward, slip) = (roll(velocity.dot(nose)), nose.perp_dot(velocity));
        let slip_after = if slip.abs() < 1e-4 * top { 0.0 } else { slip * slip_kept };
        travel += nose.rotate(forward.travel.with_y(slip.midpoint(slip_after) * piece));
        velocity = nose.rotate(forward.velocity.with_y(slip_after));
    }
    (turn, Glide { travel, velocity })
}
