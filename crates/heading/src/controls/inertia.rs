//! Gaining and losing speed. Each law is solved over the step, not sampled at its start, which is
//! why the tick rate doesn't matter.

use std::f64::consts::LN_2;

use glam::{DVec2, Vec2};

use super::Controls;
use crate::{Motion, Turn};

/// Drag alone never stops a body, so it is stopped below this share of a speed that is usual for it.
const CRAWL: f64 = 1e-4;

/// How far a body goes in some time, and its velocity after.
#[derive(Clone, Copy, Default)]
pub(super) struct Glide {
    pub travel: DVec2,
    pub velocity: DVec2,
}

impl Glide {
    #[inline]
    fn steady(velocity: DVec2, dt: f64) -> Self {
        Self { travel: velocity * dt, velocity }
    }

    /// Under a steady push, and a drag that takes `drag` times the velocity each second.
    fn pushed(velocity: DVec2, push: DVec2, drag: f64, dt: f64) -> Self {
        // The seconds' worth of the push that drag leaves, and the integral of that.
        let (kept, gone) = if drag * dt < 1e-7 {
            (dt, dt * dt / 2.0)
        } else {
            let kept = -libm::expm1(-drag * dt) / drag;
            (kept, (dt - kept) / drag)
        };
        let change = push - velocity * drag;
        Self { travel: velocity * dt + change * gone, velocity: velocity + change * kept }
    }

    pub(super) fn coasting(velocity: DVec2, half_life: f32, dt: f64, usual_speed: f64) -> Self {
        if velocity.length() < CRAWL * usual_speed {
            return Self::default();
        }
        Self::pushed(velocity, DVec2::ZERO, LN_2 / f64::from(half_life), dt)
    }

    /// Straight toward another velocity: braking while that slows it, then accelerating.
    pub(super) fn approaching(from: DVec2, to: DVec2, accel: f64, brake: f64, dt: f64) -> Self {
        let (way, change) = (to - from).normalize_and_length();
        let slowing = (-from.dot(way)).max(0.0).min(change);
        let (mut glide, mut left) = (Self::steady(from, 0.0), dt);
        for (change, rate) in [(slowing, brake), (change - slowing, accel)] {
            if change > rate * left {
                return glide.then(Self::pushed(glide.velocity, way * rate, 0.0, left));
            } else if change > 0.0 {
                glide = glide.then(Self::pushed(glide.velocity, way * rate, 0.0, change / rate));
                left -= change / rate;
            }
        }
        glide.then(Self::steady(to, left))
    }

    #[inline(always)]
    pub(super) fn turning(self, turn: Turn) -> Motion {
        // Adding zero makes −0 positive.
        let (travel, velocity) = (self.travel.as_vec2(), self.velocity.as_vec2() + 0.0);
        Motion { turn, travel, velocity, knockback: Vec2::ZERO }
    }

    fn then(self, next: Self) -> Self {
        Self { travel: self.travel + next.travel, velocity: next.velocity }
    }
}

impl Controls {
    /// How fast it gains speed and sheds it, if it has inertia at all.
    #[inline]
    pub(crate) fn rates(&self) -> Option<[f64; 2]> {
        let always = matches!(self.scheme, super::Scheme::Thrust | super::Scheme::Car);
        let accel = self.accel.or(always.then_some(self.speed))?;
        Some([accel, self.brake.unwrap_or(accel)].map(f64::from))
    }

    #[inline]
    pub(super) fn approach(&self, velocity: DVec2, wanted: DVec2, dt: f64) -> Glide {
        match (self.rates(), self.half_life) {
            (None, _) => Glide::steady(wanted, dt),
            (_, Some(half_life)) if wanted == DVec2::ZERO => {
                Glide::coasting(velocity, half_life, dt, self.speed.into())
            }
            (Some([accel, brake]), _) => Glide::approaching(velocity, wanted, accel, brake, dt),
        }
    }

    /// To a point `offset` away, stopping exactly on it.
    pub(super) fn stop_on(&self, velocity: DVec2, offset: DVec2, dt: f64) -> Glide {
        let ((way, distance), speed) = (offset.normalize_and_length(), f64::from(self.speed));
        let there = Glide { travel: offset, velocity: DVec2::ZERO };
        let Some([accel, brake]) = self.rates() else {
            // A last step that is longer only by rounding would cost a tick.
            return if distance <= speed * dt * (1.0 + 1e-5) {
                there
            } else {
                Glide::steady(way * speed, dt)
            };
        };
        let gentlest = accel.min(brake) * dt;
        if velocity.length() <= brake * dt
            && distance <= (velocity.dot(way).max(0.0) + gentlest) * dt / 2.0
        {
            return there;
        }
        // The speed at the end of this step from which braking ends on the point.
        let (half_step, left) = (brake * dt / 2.0, distance - velocity.dot(way) * dt / 2.0);
        let stoppable = (half_step * half_step + 2.0 * brake * left.max(0.0)).sqrt() - half_step;
        Glide::approaching(velocity, way * stoppable.min(speed), accel, brake, dt)
    }

    /// Under thrust in a direction, whose length is the throttle.
    pub(super) fn thrust(&self, velocity: DVec2, direction: DVec2, dt: f64) -> Glide {
        let push = direction * self.rates().map_or(0.0, |[accel, _]| accel);
        if push == DVec2::ZERO {
            let coasting = |half_life| Glide::coasting(velocity, half_life, dt, self.speed.into());
            return self.half_life.map_or(Glide::steady(velocity, dt), coasting);
        }
        let drag = self.half_life.map_or(0.0, |half_life| LN_2 / f64::from(half_life));
        let free = Glide::pushed(velocity, push, drag, dt);
        // A knock past the top speed isn't cut short, but thrust adds nothing to it.
        let cap = velocity.length().max(self.speed.into());
        if free.velocity.length() <= cap {
            return free;
        }
        // The velocity runs along a straight line, so where it meets the cap is a quadratic.
        let (way, rate) = (push - velocity * drag).normalize_and_length();
        let (along, aside) = (velocity.dot(way), velocity.perp_dot(way));
        let kept = ((cap * cap - aside * aside).max(0.0).sqrt() - along).max(0.0) / rate;
        let until = if drag > 0.0 { -libm::log1p(-drag * kept) / drag } else { kept }.min(dt);
        let before = Glide::pushed(velocity, push, drag, until);
        // On the cap, thrust still swings the velocity round.
        let velocity = (before.velocity + push * (dt - until)).clamp_length_max(cap);
        before.then(Glide { travel: before.velocity.midpoint(velocity) * (dt - until), velocity })
    }
}
