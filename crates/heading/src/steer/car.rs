//! Steering a car, which must roll to turn, and backs up where there is no room to.

use std::f64::consts::FRAC_PI_2;

use super::{Course, End, stoppable_speed};
use crate::controls::car::{FULL_LOCK_SPEED, REVERSE_SPEED, ROLLING_FRICTION};
use crate::{Angle, Blocks, Body, Controls, Intent, Map, Turn};

/// The share of its brakes that it plans on.
const BRAKING: f64 = 0.6;
/// In radians: it backs away from a wall if it is more astray than the first, and stops backing
/// at the second. The gap keeps it from changing gear on every step.
const ASTRAY: [f64; 2] = [0.45, 0.15];

pub(super) fn steer(controls: &Controls, map: &Map, body: &Body, course: Course) -> Intent {
    let ([accel, brake], top) = (controls.rates().unwrap_or_default(), f64::from(controls.speed));
    let rolling = body.velocity.as_dvec2().dot(body.heading.axis());
    let braking = -controls.braking_input(body).copysign(rolling);
    let Some(bearing) = course.bearing() else {
        return Intent { throttle: braking as f32, ..Intent::NONE };
    };
    let astray = body.heading.turn_to(bearing).abs();
    // Any slower and it turns no tighter.
    let manoeuvring = top * FULL_LOCK_SPEED;
    let throttle = if must_reverse(controls, map, body, astray, course) {
        -0.6 * FULL_LOCK_SPEED / REVERSE_SPEED
    } else {
        let mut speed = (top * (1.0 - astray.radians()))
            .min(controls.cornering_speed(astray, course.distance) / 2.0)
            .max(manoeuvring * 0.8);
        if course.end != End::Ram {
            speed = speed.min(stoppable_speed(course.distance, brake * BRAKING, course.dt));
        }
        let too_fast = rolling > speed + accel * ROLLING_FRICTION * course.dt;
        if too_fast { braking } else { speed / top }
    };
    Intent { throttle: throttle as f32, ..Intent::facing(bearing) }
}

pub(super) fn turning_radius(controls: &Controls) -> f64 {
    f64::from(controls.speed) * FULL_LOCK_SPEED / f64::from(controls.steering_rate().to_radians())
}

/// Its velocity says which gear it is in, so it needs no memory to finish a three-point turn.
fn must_reverse(controls: &Controls, map: &Map, body: &Body, astray: Turn, course: Course) -> bool {
    // A bend in its way moves on as it drives, so it can't be left circling that.
    let distance = if course.end == End::Pass { f64::INFINITY } else { course.distance };
    let nose = body.heading.axis();
    let is_backing = body.velocity.as_dvec2().dot(nose) < -controls.rest();
    if astray.radians() < ASTRAY[1] {
        return false;
    }
    let radius = turning_radius(controls);
    let room = |sign: f64| {
        let most = radius.min(8.0 * map.unit());
        let hit = map.cast_body(body, (nose * sign * most).as_vec2(), Blocks::BODIES);
        hit.map_or(f64::INFINITY, |hit| hit.distance.into())
    };
    let (aside, near) = ((Angle::ZERO + astray).axis().y, controls.near_enough(map, body));
    let (bumper, [ahead, behind]) = (near / 8.0, [1.0, -1.0].map(room));
    if is_backing {
        let swing = if astray.radians() < FRAC_PI_2 { radius * aside } else { radius };
        behind > bumper && (distance < 2.4 * radius * aside || ahead < swing)
    } else {
        let is_within_circle = distance + near / 2.0 < 2.0 * radius * aside;
        let is_held = body.velocity.as_dvec2().length() <= controls.rest();
        let is_at_wall = ahead <= bumper && (is_held || astray.radians() > ASTRAY[0]);
        (is_within_circle && behind > near) || (is_at_wall && behind > bumper)
    }
}
