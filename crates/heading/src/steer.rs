//! Steering: the intent that takes a body where it should go, whatever its controls.

mod car;
mod ship;

use glam::{DVec2, Vec2};

use crate::collide::tolerance::Tolerance;
use crate::{Angle, Body, Controls, Intent, Lead, Map, Scheme, Turn};

/// Below this share of its top speed a body is at rest.
const REST: f64 = 1e-6;
/// The most seconds ahead that a quarry is trusted to keep its course.
const FORESIGHT: f32 = 1.0;
/// A tank that faces this far from its way only turns.
const TANK_PIVOT: f64 = 1.0;

/// What a body is to do at the point that it is heading for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    /// Go through it at full speed.
    Ram,
    /// Come to it slowly enough to turn, since its way bends there.
    Pass,
    /// Come to rest on it.
    Stop,
}

/// Where a body is to go in one step.
#[derive(Clone, Copy)]
struct Course {
    /// A unit vector, or zero once it is there.
    way: DVec2,
    distance: f64,
    end: End,
    dt: f64,
}

impl Course {
    fn bearing(&self) -> Option<Angle> {
        Angle::of(self.way.as_vec2())
    }
}

/// Steering. Each call gives the [`Intent`] for the next `dt` seconds, and moves nothing. It goes
/// straight, and the short way round a wrapping map: to get round walls, steer along a
/// [`Path`](crate::Path) or a [`FlowField`](crate::FlowField).
///
/// None sets `aim` or `fire`, so add those with `|`.
impl Controls {
    /// Heads for a point without braking. A body with no inertia stops on it.
    #[must_use]
    pub fn seek(&self, map: &Map, body: &Body, point: impl Into<Vec2>, dt: f32) -> Intent {
        self.steer(map, body, map.offset(body.position, point), End::Ram, dt)
    }

    /// Heads for a point and comes to rest there, after which its heading holds.
    ///
    /// ```
    /// use heading::{Body, Controls, Map, Scheme, Vec2};
    ///
    /// let map = Map::new([20, 20], [32.0, 32.0])?;
    /// let (controls, dt) = (Controls::new(Scheme::Tank), 1.0 / 60.0);
    /// let (mut body, goal) = (Body::circle([50.0, 50.0], 6.0), Vec2::new(50.0, 300.0));
    /// while !controls.has_arrived(&map, &body, goal) {
    ///     let motion = controls.step(&map, &body, controls.arrive(&map, &body, goal, dt), dt);
    ///     map.advance(&mut body, motion);
    /// }
    /// assert!(body.position.distance(goal) < 0.04 && body.velocity == Vec2::ZERO);
    /// # Ok::<(), heading::Error>(())
    /// ```
    #[must_use]
    pub fn arrive(&self, map: &Map, body: &Body, point: impl Into<Vec2>, dt: f32) -> Intent {
        self.steer(map, body, map.offset(body.position, point), End::Stop, dt)
    }

    /// Comes to rest as soon as it can.
    #[must_use]
    pub fn halt(&self, map: &Map, body: &Body, dt: f32) -> Intent {
        self.steer(map, body, Vec2::ZERO, End::Stop, dt)
    }

    /// Heads for where it can meet a moving quarry, looking a second ahead at the most.
    #[must_use]
    pub fn pursue(&self, map: &Map, body: &Body, quarry: &Body, dt: f32) -> Intent {
        self.steer(map, body, self.interception(map, body, quarry), End::Ram, dt)
    }

    /// Heads straight away from a point. From right on it, that is ahead.
    #[must_use]
    pub fn flee(&self, map: &Map, body: &Body, threat: impl Into<Vec2>, dt: f32) -> Intent {
        let away = map.offset(threat, body.position).normalize_or(body.heading.direction());
        self.steer(map, body, away * crate::error::LARGEST, End::Ram, dt)
    }

    /// Whether a body is at rest on a point: within a thousandth of a tile, or for `thrust` and
    /// `car`, which can't place themselves so finely, within its own reach or a quarter of a tile.
    #[must_use]
    pub fn has_arrived(&self, map: &Map, body: &Body, point: impl Into<Vec2>) -> bool {
        let drift = if self.scheme == Scheme::Thrust { self.rest() } else { 0.0 };
        f64::from(map.offset(body.position, point).length()) <= self.near_enough(map, body)
            && body.velocity.as_dvec2().length() <= drift
    }

    /// Heads for a point on the way to a goal, and arrives if it is the goal.
    pub(crate) fn make_for(
        &self,
        map: &Map,
        body: &Body,
        [waypoint, goal]: [Vec2; 2],
        dt: f32,
    ) -> Intent {
        let end = if waypoint == goal { End::Stop } else { End::Pass };
        self.steer(map, body, map.offset(body.position, waypoint), end, dt)
    }

    /// How far off a point must be for it to steer at it.
    pub(crate) fn foresight(&self) -> f32 {
        if self.scheme == Scheme::Car { 0.6 * car::turning_radius(self) as f32 } else { 0.0 }
    }

    /// The offset from a body to where it would meet a quarry.
    pub(crate) fn interception(&self, map: &Map, body: &Body, quarry: &Body) -> Vec2 {
        let offset = map.offset(body.position, quarry.position);
        let meeting = Lead::new(map, body.position, quarry, self.speed).map(|lead| lead.time);
        // With no meeting, guessing farther ahead than the gap between them would turn it away.
        let time = meeting.unwrap_or(offset.length() / quarry.velocity.length());
        offset + quarry.velocity * time.min(FORESIGHT)
    }

    pub(crate) fn steer(&self, map: &Map, body: &Body, to: Vec2, end: End, dt: f32) -> Intent {
        if !(dt > 0.0 && dt.is_finite() && to.is_finite() && self.speed > 0.0) {
            return Intent::NONE;
        }
        let (way, distance) = to.as_dvec2().normalize_and_length();
        let near = self.near_enough(map, body);
        // Stopping well inside what counts as there leaves room for the stop itself.
        let at_rest = body.velocity.as_dvec2().length() <= self.rest();
        let is_there = distance <= if at_rest { near } else { near * 0.75 };
        let (way, distance) = match end {
            _ if distance == 0.0 => (DVec2::ZERO, 0.0),
            _ if is_there && (end == End::Stop || self.rates().is_none()) => (DVec2::ZERO, 0.0),
            End::Pass => (way, distance + near),
            _ => (way, distance),
        };
        let course = Course { way, distance, end, dt: dt.into() };
        match self.scheme {
            Scheme::Walk | Scheme::Follow => self.steer_walker(body, course),
            Scheme::Tank => self.steer_tank(body, course),
            Scheme::Thrust => ship::steer(self, body, course),
            Scheme::Car => car::steer(self, map, body, course),
        }
        .cleaned()
    }

    fn steer_walker(&self, body: &Body, course: Course) -> Intent {
        let velocity = body.velocity.as_dvec2();
        let speed = self.approach_speed(velocity.dot(course.way), course);
        let stick = if speed > 0.0 {
            course.way * (speed / f64::from(self.speed))
        } else {
            -velocity.normalize_or_zero() * self.braking_input(body)
        };
        // Making up a small overshoot is no reason to turn round.
        let is_far = course.distance > f64::from(body.shape.reach()) / 4.0;
        let face = course.bearing().filter(|_| is_far);
        Intent { stick: stick.as_vec2(), face, ..Intent::NONE }
    }

    fn steer_tank(&self, body: &Body, course: Course) -> Intent {
        let rolling = body.velocity.as_dvec2().dot(body.heading.axis());
        let braking = (-self.braking_input(body).copysign(rolling)) as f32;
        let Some(bearing) = course.bearing() else {
            return Intent { throttle: braking, ..Intent::NONE };
        };
        let turn = self.turn_rate.over(course.dt as f32);
        let astray = body.heading.turn_toward(bearing, turn).turn_to(bearing).abs();
        let speed = (self.approach_speed(rolling, course))
            .min(f64::from(self.speed) * (1.0 - astray.radians() / TANK_PIVOT))
            .min(self.cornering_speed(astray, course.distance) / 2.0);
        let throttle = if speed > 0.0 { (speed / f64::from(self.speed)) as f32 } else { braking };
        Intent { throttle, ..Intent::facing(bearing) }
    }

    /// The speed to ask of a walker or a tank that is closing at `closing`.
    fn approach_speed(&self, closing: f64, Course { distance, end, dt, .. }: Course) -> f64 {
        let speed = match self.rates() {
            None => distance / dt,
            Some(_) if distance == 0.0 => 0.0,
            Some(_) if end == End::Ram => f64::INFINITY,
            Some([_, brake]) => {
                let steady = stoppable_speed(distance, brake, dt);
                // Slowing to the new speed takes some of the distance too.
                let slowed = closing - brake * dt;
                let root = slowed * slowed - 2.0 * closing * closing + 4.0 * brake * distance;
                if closing <= steady { steady } else { slowed.midpoint(root.max(0.0).sqrt()) }
            }
        };
        speed.min(self.speed.into())
    }

    /// The speed at which its tightest turn still passes through a point that is `astray` of its
    /// heading. Any faster and it would orbit.
    fn cornering_speed(&self, astray: Turn, distance: f64) -> f64 {
        let aside = (Angle::ZERO + astray).axis().y.abs();
        let speed = f64::from(self.turn_rate.to_radians()) * distance / (2.0 * aside);
        if aside > 0.0 { speed } else { f64::INFINITY }
    }

    /// With no input some controls coast, so braking asks for the least motion the other way.
    fn braking_input(&self, body: &Body) -> f64 {
        let is_moving = body.velocity.as_dvec2().length() > self.rest();
        if is_moving && self.rates().is_some() { REST / 2.0 } else { 0.0 }
    }

    fn rest(&self) -> f64 {
        REST * f64::from(self.speed)
    }

    fn near_enough(&self, map: &Map, body: &Body) -> f64 {
        match self.scheme {
            Scheme::Thrust | Scheme::Car => f64::from(body.shape.reach()).max(map.unit() / 4.0),
            _ => Tolerance::at(body.position.as_dvec2(), map.unit()).overlap(),
        }
    }
}

/// The speed from which it can stop in `distance`, if braking starts after `delay`.
fn stoppable_speed(distance: f64, brake: f64, delay: f64) -> f64 {
    (brake * delay * brake * delay + 2.0 * brake * distance).sqrt() - brake * delay
}
