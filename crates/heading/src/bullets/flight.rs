//! What is kept of a bullet in flight.

use glam::{DVec2, Vec2};

use super::{Bullet, Impact, Struck};
use crate::checksum::Checksum;
use crate::collide::Outline;
use crate::collide::tolerance::FARTHEST;
use crate::targets::Placed;
use crate::{Blocks, Hit, Launch, Map, Shot, TurnRate};

pub(super) const NO_OWNER: u32 = u32::MAX;
/// The speed of an instant shot, in tiles a second: any range within the shortest step.
const INSTANT: f32 = 1e9;
/// How many of the targets that it has pierced a bullet remembers. Past that, it only hits those
/// that it comes to from outside.
pub(super) const REMEMBERED: usize = 8;

/// A bullet on a straight line. Its times are seconds since it was at `origin`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub origin: Vec2,
    pub velocity: Vec2,
    /// Negative until it leaves the muzzle.
    pub age: f32,
    /// Before this it meets no wall and doesn't end. While `fresh`, it is the time at which the
    /// bullet would have been at the back of the barrel.
    pub free_until: f32,
    pub ends: f32,
    pub radius: f32,
    pub tag: u32,
    pub owner: u32,
    pub team: u8,
    pub fresh: bool,
    pub ricocheted: bool,
}

/// What more a bullet may do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tricks {
    pub bounces: u16,
    pub pierces: u16,
    pub homing: Option<TurnRate>,
    /// The latest first.
    pub pierced: [u32; REMEMBERED],
}

impl Tricks {
    pub(super) const NONE: Self =
        Self { bounces: 0, pierces: 0, homing: None, pierced: [NO_OWNER; REMEMBERED] };

    pub(super) fn of(&Shot { bounces, pierces, homing, .. }: &Shot) -> Option<Self> {
        (bounces > 0 || pierces > 0 || homing.is_some()).then_some(Self {
            bounces,
            pierces,
            homing,
            ..Self::NONE
        })
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        sum.words(&[self.bounces.into(), self.pierces.into()]).words(&self.pierced);
        sum.option(self.homing.map(TurnRate::to_degrees));
    }
}

impl Flight {
    #[inline]
    pub(super) fn new(map: &Map, launch: &Launch) -> Self {
        let Launch { shot, from, .. } = *launch;
        let (from, barrel, tile) = (map.wrap(from), launch.heading.direction(), map.unit() as f32);
        let speed = shot.speed.clamp(tile / INSTANT, INSTANT * tile);
        let muzzle = launch.muzzle.min(FARTHEST as f32 * tile);
        let wall = if muzzle > 0.0 {
            map.cast_shot(from, barrel, shot.radius, [0.0, muzzle])
        } else {
            None
        };
        let delay = if shot.speed.is_finite() { launch.delay } else { 0.0 };
        // With a wall in the barrel, it has already flown from the back of the barrel to that wall.
        let (muzzle, inherited, age) = match wall {
            Some(wall) => (0.0, Vec2::ZERO, wall.distance / speed),
            None => (muzzle, launch.inherited, -delay),
        };
        let velocity = barrel * speed + inherited;
        let mut range = shot.range.min(FARTHEST as f32 * tile);
        if map.wraps() && shot.range.is_infinite() && shot.lifetime.is_infinite() {
            range = map.size().max_element();
        }
        Self {
            origin: from + barrel * muzzle,
            velocity,
            age,
            free_until: -muzzle / speed,
            ends: shot.lifetime.min(
                range
                    / if inherited == Vec2::ZERO {
                        speed
                    } else {
                        velocity.length().max(speed / 16.0)
                    },
            ),
            radius: shot.radius,
            tag: shot.tag,
            owner: launch.owner.unwrap_or(NO_OWNER),
            team: launch.team,
            fresh: true,
            ricocheted: false,
        }
    }

    #[inline]
    pub(super) fn position(&self) -> Vec2 {
        self.origin + self.velocity * self.age.max(0.0)
    }

    #[inline]
    pub(super) fn at(&self, age: f32) -> DVec2 {
        self.origin.as_dvec2() + self.velocity.as_dvec2() * f64::from(age)
    }

    /// How far it reaches from the middle of a step.
    #[inline]
    pub(super) fn reach(&self, dt: f32) -> f32 {
        self.velocity.length() * dt / 2.0 + self.radius
    }

    #[inline]
    pub(super) fn view(&self, map: &Map) -> Bullet {
        let Self { velocity, radius, team, tag, .. } = *self;
        let position = map.wrap(self.position());
        Bullet { position, velocity, age: self.age.max(0.0), radius, team, tag }
    }

    #[inline]
    pub(super) fn can_hit(&self, target: &Placed) -> bool {
        (self.team == 0 || self.team != target.team) && (self.ricocheted || self.owner != target.id)
    }

    /// Starts a new line from where it is at `age`.
    pub(super) fn redirect(&mut self, age: f32, origin: Vec2, velocity: Vec2) {
        (self.origin, self.velocity) = (origin, velocity);
        (self.ends, self.age, self.free_until) = (self.ends - age, 0.0, 0.0);
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        sum.vector(self.origin).vector(self.velocity).floats(&[
            self.age,
            self.ends,
            self.radius,
            self.free_until,
        ]);
        sum.words(&[
            self.tag,
            self.owner,
            u32::from_le_bytes([self.team, self.fresh.into(), self.ricocheted.into(), 0]),
        ]);
    }

    pub(super) fn impact(
        &self,
        struck: Struck,
        point: Vec2,
        normal: Vec2,
        flies_on: bool,
    ) -> Impact {
        let owner = (self.owner != NO_OWNER).then_some(self.owner);
        Impact { struck, point, normal, velocity: self.velocity, owner, tag: self.tag, flies_on }
    }
}

impl Map {
    /// The first wall that stops a shot between two times on its line. The hit's distance is the
    /// time.
    #[inline]
    pub(super) fn cast_shot(
        &self,
        origin: Vec2,
        velocity: Vec2,
        radius: f32,
        [from, to]: [f32; 2],
    ) -> Option<Hit> {
        if radius == 0.0 && velocity != Vec2::ZERO {
            return self.cast_ray_between(origin, velocity, [from, to], Blocks::SHOTS);
        }
        let motion = velocity.as_dvec2() * (f64::from(to) - f64::from(from));
        let disc = Outline::disc(
            origin.as_dvec2() + velocity.as_dvec2() * f64::from(from),
            radius.into(),
            self,
        );
        let disc = Outline { radius: disc.radius.max(disc.tolerance.least_radius()), ..disc };
        let (hit, share) = self.cast_outline(disc, motion, Blocks::SHOTS)?;
        Some(Hit {
            distance: (f64::from(from) + (f64::from(to) - f64::from(from)) * share) as f32,
            ..hit
        })
    }
}
