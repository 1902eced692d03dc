//! Aiming ahead of a moving target.

use glam::Vec2;

use crate::{Angle, Body, Gun, Map};

/// How to hit a target that keeps its velocity.
///
/// ```
/// use heading::{Body, Lead, Map, Vec2};
///
/// let map = Map::new([20, 20], [1.0, 1.0])?;
/// let target = Body::circle([8.0, 0.0], 0.5).moving([0.0, 3.0]);
/// let lead = Lead::new(&map, [0.0, 0.0], &target, 5.0).unwrap();
/// assert_eq!((lead.point, lead.time), (Vec2::new(8.0, 6.0), 2.0));
/// assert_eq!(Lead::new(&map, [0.0, 0.0], &target.moving([6.0, 0.0]), 5.0), None);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// Where to point the gun.
    pub heading: Angle,
    /// Where the shot meets the target.
    pub point: Vec2,
    /// The seconds until it does.
    pub time: f32,
}

impl Lead {
    /// The soonest meeting of a shot from a point with a target's centre, or `None` where the
    /// target outruns it. Walls are not looked at.
    #[must_use]
    pub fn new(map: &Map, from: impl Into<Vec2>, target: &Body, shot_speed: f32) -> Option<Self> {
        let gun = Gun { muzzle: 0.0, ..Gun::new(crate::Shot::new(shot_speed)) };
        gun.lead(map, &Body::circle(from, 0.0), target)
    }
}

impl Gun {
    /// The [`Lead`] for this gun on a body, allowing for its muzzle and the velocity that its shots
    /// inherit. It is also `None` where the shot would end before the meeting.
    #[must_use]
    pub fn lead(&self, map: &Map, shooter: &Body, target: &Body) -> Option<Lead> {
        let offset = map.offset(shooter.position, target.position).as_dvec2();
        let inherited = (shooter.velocity * self.inherit).as_dvec2();
        let drift = target.velocity.as_dvec2() - inherited;
        let (speed, muzzle) = (f64::from(self.shot.speed), f64::from(self.muzzle));
        // |offset + drift × time| = muzzle + speed × time. This form of the earlier root holds
        // when the two speeds are equal, too.
        let gap = offset.length_squared() - muzzle * muzzle;
        let (time, flown) = if gap <= 0.0 || speed == f64::INFINITY {
            (0.0, offset.length() - muzzle)
        } else {
            let closing = speed * muzzle - offset.dot(drift);
            let root = (closing * closing + (speed * speed - drift.length_squared()) * gap).sqrt();
            let time = gap / (closing + root);
            let barrel = (offset + drift * time).normalize_or_zero();
            (time, (barrel * speed + inherited).length() * time)
        };
        let point = map.wrap(target.position + target.velocity * time as f32);
        let reaches = (0.0..=self.shot.lifetime.into()).contains(&time)
            && flown <= self.shot.range.into()
            && speed >= 0.0
            && point.is_finite();
        let heading = Angle::of((offset + drift * time).as_vec2()).unwrap_or(shooter.heading);
        reaches.then_some(Lead { heading, point, time: time as f32 })
    }
}
