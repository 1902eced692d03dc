//! Bullets hit the first wall or moving target on their way, however the map changes under them.

use heading::glam::DVec2;
use heading::{Blocks, Body, Bullet, Bullets, Impact, Launch, Shot, Struck, Target};

use crate::chance::Chance;
use crate::level::Level;
use crate::reference::{Figure, direction, distance};
use crate::{DT, for_seeds};

#[test]
fn bullets_hit_what_brute_force_says_that_they_hit() {
    for_seeds(100, |chance| {
        let mut level = chance.plan().build();
        let target = |id| Target {
            team: chance.pick(&[0, 1, 2]),
            ..Target::new(
                id,
                Body::new(chance.point(&level), chance.shape(level.unit() / 2.0))
                    .facing(chance.angle()),
            )
        };
        let mut targets: Vec<_> = (0..6).map(target).collect();
        let (mut bullets, mut twins) = (Bullets::default(), Vec::new());
        for tick in 0..30 {
            for _ in 0..chance.pick(&[0, 0, 1, 3, 70]) {
                edit(&mut level, chance);
            }
            for launch in (0..4).filter_map(|number| launch(&level, chance, 4 * tick + number)) {
                bullets.fire(&level.map, launch).unwrap();
                twins.push(Twin::new(launch));
            }
            for target in &mut targets {
                let pace =
                    chance.magnitude(0.01, 3.0) * level.unit() * chance.pick(&[0.0, 1.0, 1.0]);
                target.travel = chance.angle().direction() * pace as f32;
                target.body.position = level.map.wrap(target.body.position + target.travel);
            }
            let impacts = bullets.step(&level.map, targets.iter().copied(), DT).to_vec();
            twins.retain_mut(|twin| {
                let tag = twin.launch.shot.tag;
                let impacts: Vec<_> = impacts.iter().filter(|impact| impact.tag == tag).collect();
                let flying = bullets.iter(&level.map).find(|bullet| bullet.tag == tag);
                twin.follow(&level, &targets, &impacts, flying)
            });
        }
    });
}

/// Fills or clears a cell that no shape reaches into.
fn edit(level: &mut Level, chance: &mut Chance) {
    let cell = chance.cell(level.plan.cells);
    let (min, max) = (cell.as_dvec2(), cell.as_dvec2() + 1.0);
    let mut bounds = level.plan.shapes.iter().map(|shape| shape.bounds);
    if !bounds.any(|[low, high]| low.cmple(max).all() && high.cmpge(min).all()) {
        level.set(cell, if chance.one_in(6) { Blocks::ALL } else { Blocks::NONE });
    }
}

fn launch(level: &Level, chance: &mut Chance, tag: u32) -> Option<Launch> {
    let lingering = chance.between(2.0, 40.0) * level.unit();
    let any = chance.speed().min(6000.0 * level.unit());
    let shot = Shot {
        radius: (chance.pick(&[0.0, 0.0, 0.05, 0.4]) * level.unit()) as f32,
        lifetime: (chance.whole(0, 30) as f32 + 0.5) * DT,
        bounces: chance.pick(&[0, 0, 0, 3]),
        pierces: chance.pick(&[0, 0, 0, 3]),
        tag,
        ..Shot::new(chance.pick(&[lingering, any]) as f32)
    };
    let launch = shot.launch(chance.open_point(level, shot.radius, Blocks::SHOTS)?, chance.angle());
    Some(Launch { team: chance.pick(&[0, 1]), owner: chance.pick(&[None, Some(0)]), ..launch })
}

/// A bullet as the reference follows it. Times within a tick are seconds from its start.
#[derive(Debug)]
struct Twin {
    launch: Launch,
    position: DVec2,
    velocity: DVec2,
    life: f64,
    now: f64,
    bounces: u16,
    pierces: u16,
    /// The targets that it has gone through since it last ricocheted.
    pierced: Vec<u32>,
}

impl Twin {
    fn new(launch: Launch) -> Self {
        let velocity = direction(launch.heading) * f64::from(launch.shot.speed);
        let (position, life) = (launch.from.as_dvec2(), launch.shot.lifetime.into());
        Self {
            launch,
            position,
            velocity,
            life,
            now: 0.0,
            bounces: 0,
            pierces: 0,
            pierced: Vec::new(),
        }
    }

    fn figure(&self) -> Figure {
        Figure { core: vec![self.position], radius: self.launch.shot.radius.into() }
    }

    /// Rounding grows with the way flown.
    fn slack(&self, level: &Level) -> f64 {
        let flown = f64::from(self.launch.shot.lifetime) - self.life + f64::from(DT);
        2.0 * level.tolerance() + 2e-6 * self.velocity.length() * flown
    }

    /// Judges one tick, and says whether there is more to follow.
    fn follow(
        &mut self,
        level: &Level,
        targets: &[Target],
        impacts: &[&Impact],
        flying: Option<Bullet>,
    ) -> bool {
        if level.depth(&self.figure(), Blocks::SHOTS) > self.slack(level) {
            // A cell was filled on top of it. If only its rim was caught, it may be on its way out.
            let buried =
                level.depth(&Figure::point(self.position), Blocks::SHOTS) > self.slack(level);
            assert!(!(buried && impacts.is_empty()), "{self:?} flew on inside a wall");
            return false;
        }
        let end = self.life.min(DT.into());
        self.now = 0.0;
        for impact in impacts {
            let bent = impact.velocity.as_dvec2().distance(self.velocity) / self.velocity.length();
            assert!(bent < 1e-5, "{self:?} came as {impact:?}");
            self.fly_until(self.time_of(level, targets, impact, end), level, targets);
            if !self.hit(level, targets, impact) {
                assert!(flying.is_none(), "{self:?} outlived {impact:?}");
                return false;
            }
        }
        self.fly_until(end, level, targets);
        assert_eq!(flying.is_some(), self.life > f64::from(DT), "{self:?} after {impacts:?}");
        let Some(bullet) = flying else { return false };
        let off = level.offset(self.position, bullet.position.as_dvec2());
        assert!(off.length() <= self.slack(level), "{self:?} is {off} from {bullet:?}");
        if self.bounces > 0 {
            // Each ricochet magnifies rounding, so it isn't left to add up.
            (self.position, self.velocity) = (self.position + off, bullet.velocity.as_dvec2());
        }
        self.life -= f64::from(DT);
        true
    }

    /// When an impact happened. It fails unless the bullet was in that place then.
    fn time_of(&self, level: &Level, targets: &[Target], impact: &Impact, end: f64) -> f64 {
        let slack = self.slack(level);
        let passes = |from: f64, until: f64| {
            let centre = (impact.point + impact.normal * self.launch.shot.radius).as_dvec2();
            let ends = [from, until].map(|time| self.position + self.velocity * (time - self.now));
            let laps = level.laps(&Figure { core: ends.to_vec(), radius: 0.0 }, level.unit());
            let places = laps.map(|lap| centre - lap).filter(|&at| distance(at, ends) <= slack);
            let ahead = places.map(|at| (at - self.position).dot(self.velocity));
            let first =
                ahead.reduce(f64::min).unwrap_or_else(|| panic!("{self:?} misses {impact:?}"));
            (self.now + first / self.velocity.length_squared()).clamp(from, until)
        };
        let Struck::Target(id) = impact.struck else { return passes(self.now, end) };
        let target = &targets[id as usize];
        let depth_by = |time| self.depth_in(level, target, time);
        assert!(depth_by(end) >= -slack, "{self:?} never reaches {target:?}");
        // One that starts in a target may be said to hit any point of its outline.
        if depth_by(self.now) >= -slack {
            return self.now;
        }
        let [earliest, latest] = [-slack, slack].map(|depth| {
            let halve = |[early, late]: [f64; 2], _| match early.midpoint(late) {
                middle if depth_by(middle) < depth => [middle, late],
                middle => [early, middle],
            };
            (0..40).fold([self.now, end], halve)[1]
        });
        passes(earliest, latest);
        earliest
    }

    /// How deep the bullet gets in a moving target between now and `until`.
    fn depth_in(&self, level: &Level, target: &Target, until: f64) -> f64 {
        // The target is held where it ends the tick, and the bullet makes up the difference.
        let seen = |time: f64| {
            let to_come = target.travel.as_dvec2() * (1.0 - time / f64::from(DT));
            self.position + self.velocity * (time - self.now) + to_come
        };
        let way = Figure { core: vec![seen(self.now), seen(until)], ..self.figure() };
        let outline = Figure::of(&target.body);
        let depths =
            level.laps(&way, 4.0 * level.unit()).map(|lap| way.moved(lap).depth_in(&outline.core));
        depths.fold(f64::MIN, f64::max) + outline.radius
    }

    fn can_hit(&self, target: &Target) -> bool {
        let is_friend = self.launch.team != 0 && self.launch.team == target.team;
        let is_owner = self.launch.owner == Some(target.id) && self.bounces == 0;
        !is_friend && !is_owner && !self.pierced.contains(&target.id)
    }

    /// Moves on, through what must be empty space.
    fn fly_until(&mut self, time: f64, level: &Level, targets: &[Target]) {
        let (motion, slack) = (self.velocity * (time - self.now), self.slack(level));
        let depth = level.depth_along(&self.figure(), motion, Blocks::SHOTS);
        assert!(depth <= slack, "{self:?} went {depth} into a wall by {time}");
        for target in targets.iter().filter(|target| time > self.now && self.can_hit(target)) {
            let depth = self.depth_in(level, target, time);
            // A slow bullet's place says little of the time, in which a target may go far.
            let blur = f64::from(target.travel.length() / DT) / self.velocity.length();
            assert!(
                depth <= slack * (1.0 + blur),
                "{self:?} went {depth} into {target:?} by {time}"
            );
        }
        (self.position, self.now) = (self.position + motion, time);
    }

    /// Takes a hit, and says whether the bullet flies on.
    fn hit(&mut self, level: &Level, targets: &[Target], impact: &Impact) -> bool {
        let flies_on = match impact.struck {
            Struck::Target(id) => {
                assert!(self.can_hit(&targets[id as usize]), "{self:?} can't make {impact:?}");
                self.pierced.push(id);
                self.pierces += 1;
                self.pierces <= self.launch.shot.pierces
            }
            Struck::Wall(_) => {
                let gap = -level.depth(&self.figure(), Blocks::SHOTS);
                assert!(gap <= self.slack(level), "{self:?} is {gap} from a wall at {impact:?}");
                self.velocity =
                    impact.velocity.as_dvec2().reflect(impact.normal.as_dvec2().normalize());
                self.bounces += 1;
                self.pierced.clear();
                self.bounces <= self.launch.shot.bounces
            }
        };
        assert_eq!(impact.flies_on, flies_on, "{self:?} at {impact:?}");
        flies_on
    }
}
