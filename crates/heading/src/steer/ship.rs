//! Steering a ship, which can only thrust along its nose, forward or back.

use std::f64::consts::FRAC_PI_2;

use super::{Course, End, stoppable_speed};
use crate::{Angle, Body, Controls, Intent};

/// The share of its thrust that it plans to brake with. The rest is for holding its line.
const BRAKING: f64 = 0.7;
/// It asks for no more speed than this many seconds of thrust give, or a far top speed would
/// drown out the drift that it must cancel.
const EAGERNESS: f64 = 0.4;
/// An error that this many seconds of thrust would mend is too small to turn the nose far for.
const STEADINESS: f64 = 0.03;

pub(super) fn steer(controls: &Controls, body: &Body, course: Course) -> Intent {
    let [accel, _] = controls.rates().unwrap_or_default();
    let (velocity, nose) = (body.velocity.as_dvec2(), body.heading.axis());
    let mut speed = velocity.dot(course.way).max(0.0) + accel * EAGERNESS.max(course.dt);
    let swing = (FRAC_PI_2 / f64::from(controls.turn_rate.to_radians())).min(2.0) + course.dt;
    if course.end != End::Ram {
        // It would orbit a point that it drifts past faster than its nose can follow.
        let drift = velocity.perp_dot(course.way).abs() * swing;
        let distance = (course.distance - 2.0 * drift).max(0.0);
        speed = speed.min(stoppable_speed(distance, accel * BRAKING, swing));
    }
    let error = course.way * speed.min(controls.speed.into()) - velocity;
    if course.distance == 0.0 && error.length() <= controls.rest() {
        return Intent::NONE;
    }
    // Either end of the ship will do, but with some way to go it would rather fly nose first.
    let ahead = course.way * (course.distance / (accel * swing * swing)).min(1.0);
    let end = error.dot(nose + ahead * 0.7).signum();
    let face = Angle::of((error * end + ahead * (accel * STEADINESS)).as_vec2());

    let turn = controls.turn_rate.over(course.dt as f32);
    let nose = face.map_or(nose, |face| body.heading.turn_toward(face, turn).axis());
    // Thrust with the nose far off would keep the error square to it, however long it turned.
    let readiness = (error.normalize_or_zero().dot(nose).abs() * 4.0 - 3.0).max(0.0);
    let throttle = (error.dot(nose) / (accel * course.dt)).clamp(-1.0, 1.0) * readiness;
    Intent { throttle: throttle as f32, face, ..Intent::NONE }
}
