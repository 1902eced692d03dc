//! What holds for every move: never in or through a wall, no snags, no jitter, honest velocity.

use std::cell::Cell;
use std::collections::{BTreeSet, VecDeque};

use heading::glam::DVec2;
use heading::{Angle, Blocks, Body, IVec2, Shape, Slide};

use crate::chance::Chance;
use crate::level::{Level, Plan, cells};
use crate::reference::{Figure, direction};
use crate::{DT, for_seeds};

#[test]
fn circles_keep_every_guarantee_at_any_speed() {
    for_seeds(260, |chance| wander(chance, Chance::circle));
}

#[test]
fn hulls_keep_every_guarantee_at_any_speed() {
    for_seeds(260, |chance| wander(chance, Chance::hull));
}

/// Four bodies make 50 moves each, often repeating one so as to press on a wall.
fn wander(chance: &mut Chance, shape: fn(&mut Chance, f64) -> Shape) {
    let level = chance.plan().build();
    for _ in 0..4 {
        let shape = shape(chance, level.unit());
        let Some(mut body) = chance.body(&level, shape) else { continue };
        let mut velocity = chance.velocity();
        for _ in 0..50 {
            if chance.one_in(3) {
                velocity = chance.velocity();
            }
            body = checked_move(
                &level,
                body.moving(velocity),
                chance.pick(&[1.0 / 30.0, DT, 1.0 / 144.0]),
            );
        }
    }
}

/// Slides a body, and judges all that came of it.
pub(crate) fn checked_move(level: &Level, before: Body, dt: f32) -> Body {
    let mut after = before;
    let slide = level.map.slide(&mut after, dt);
    let step = Move { level, before, after, slide, dt };
    assert!(!step.slide.stuck, "stuck: {step}");
    level.assert_clear(&after, &before);
    let has_route = step.has_a_clear_route([0.0, 1.0], [before, after]);
    assert!(has_route || step.may_lap() && step.ends_within_reach(), "through a wall: {step}");
    step.has_true_contacts();
    step.loses_only_what_walls_took();
    step.stands_still_only_if_cornered();
    after
}

struct Move<'a> {
    level: &'a Level,
    before: Body,
    after: Body,
    slide: Slide,
    dt: f32,
}

impl std::fmt::Display for Move<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { before, after, dt, .. } = self;
        let (at, velocity, contacts) = (after.position, after.velocity, self.slide.contacts());
        write!(f, "{before:?} for {dt} s ended at {at} with {velocity} after {contacts:?}")
    }
}

impl Move<'_> {
    fn motion(&self) -> DVec2 {
        self.before.velocity.as_dvec2() * f64::from(self.dt)
    }

    fn between(&self, from: &Body, to: &Body) -> DVec2 {
        self.level.offset(from.position.as_dvec2(), to.position.as_dvec2())
    }

    /// Some chain of clear, straight legs must join the start to the end. Shorter moves of the
    /// same body suggest where the legs meet, but only the reference says whether they are clear.
    fn has_a_clear_route(&self, [early, late]: [f64; 2], [from, to]: [Body; 2]) -> bool {
        if self.is_clear(&Figure::of(&from), self.between(&from, &to)) {
            return true;
        }
        let (middle, mut halfway) = (early.midpoint(late), self.before);
        self.level.map.slide(&mut halfway, (middle * f64::from(self.dt)) as f32);
        late - early > 1e-7
            && self.has_a_clear_route([early, middle], [from, halfway])
            && self.has_a_clear_route([middle, late], [halfway, to])
    }

    /// Searches a lattice for such a chain. Over many laps of a wrapping level, rounding can send
    /// the shorter moves another way, and then they suggest nothing.
    fn ends_within_reach(&self) -> bool {
        let (start, spacing) = (Figure::of(&self.before), self.level.unit() / 8.0);
        let whole_way = self.between(&self.before, &self.after);
        let (mut open, mut seen) = (VecDeque::from([IVec2::ZERO]), BTreeSet::new());
        while let Some(node) = open.pop_front().filter(|_| seen.len() < 100_000) {
            let gone = node.as_dvec2() * spacing;
            let (here, rest) = (start.moved(gone), self.level.offset(gone, whole_way));
            if rest.length() < self.level.unit() && self.is_clear(&here, rest) {
                return true;
            }
            open.extend(cells(node - 1, node + 2).filter(|next| {
                !seen.contains(&next.to_array())
                    && self.is_clear(&here, (next - node).as_dvec2() * spacing)
                    && seen.insert(next.to_array())
            }));
        }
        false
    }

    fn is_clear(&self, figure: &Figure, leg: DVec2) -> bool {
        self.level.depth_along(figure, leg, Blocks::BODIES) <= self.level.tolerance()
    }

    fn may_lap(&self) -> bool {
        self.level.plan.wraps && self.motion().length() > self.level.size().min_element() / 2.0
    }

    fn has_true_contacts(&self) {
        for contact in self.slide.contacts() {
            let depth = self.level.depth(&Figure::point(contact.point.as_dvec2()), Blocks::BODIES);
            assert!(depth.abs() <= 2.0 * self.level.tolerance(), "contact {depth} off: {self}");
            assert!((contact.normal.length() - 1.0).abs() < 1e-5, "bad normal: {self}");
        }
    }

    fn loses_only_what_walls_took(&self) {
        let (level, motion) = (self.level, self.motion());
        let (velocity, kept) = (self.before.velocity.as_dvec2(), self.after.velocity.as_dvec2());
        let speck = 1e-5 * velocity.length();
        let slack = level.tolerance() + 1e-6 * motion.length();
        let gone = self.between(&self.before, &self.after);
        assert!(kept.length() <= velocity.length() + speck, "gained speed: {self}");
        assert!(gone.length() <= motion.length() + slack, "went too far: {self}");

        let short = level.offset(gone, motion);
        let Some(last) = self.slide.contacts().last() else {
            assert!(kept == velocity && short.length() <= slack, "slowed by nothing: {self}");
            return;
        };
        let normal = last.normal.as_dvec2();
        assert!(kept.dot(normal) >= -speck, "still heading into the wall: {self}");
        let depth = level.depth_along(&Figure::of(&self.before), motion, Blocks::BODIES);
        assert!(depth >= -slack, "touched a wall that was {depth} away: {self}");
        if self.slide.contacts().len() == 1 {
            let along = normal.perp();
            assert!((kept - velocity).dot(along).abs() <= speck, "lost speed along: {self}");
            assert!(kept.dot(normal) <= speck, "bounced: {self}");
            assert!(self.may_lap() || short.dot(along).abs() <= slack, "lost way along: {self}");
        }
    }

    fn stands_still_only_if_cornered(&self) {
        let (level, motion) = (self.level, self.motion());
        let probe = 20.0 * level.tolerance();
        if self.after.position != self.before.position || motion.length() < probe || self.may_lap()
        {
            return;
        }
        // A point that meets a point may stop or not, so the way must be open from either side of it.
        let aside = motion.normalize().perp() * level.tolerance() / 2.0;
        let starts = [DVec2::ZERO, aside, -aside].map(|by| Figure::of(&self.before).moved(by));
        let depth = |figure: &Figure| level.depth(figure, Blocks::BODIES);
        for way in (0..16).map(|sixteenth| direction(Angle::from_bits(sixteenth << 28))) {
            let is_open = |start: &Figure| {
                depth(&start.moved(way * probe)) < -0.1 * probe
                    && depth(&start.swept(way * probe)) <= depth(start).max(0.0) + 1e-6 * probe
            };
            let snagged = way.dot(motion.normalize()) > 0.3 && starts.iter().all(is_open);
            assert!(!snagged, "snagged with {way} open: {self}");
        }
    }
}

#[test]
fn a_steady_push_never_goes_back_to_a_place_that_it_left() {
    for_seeds(300, |chance| {
        let level = Plan { wraps: false, ..chance.plan() }.build();
        let shape = chance.shape(level.unit());
        let Some(mut body) = chance.body(&level, shape) else { return };
        let push = chance.velocity();
        let mut places = vec![body.position];
        for _ in 0..200 {
            body.velocity = push;
            level.map.slide(&mut body, DT);
            if places.last() != Some(&body.position) {
                let last = &places[places.len().saturating_sub(4)..];
                assert!(
                    !places.contains(&body.position),
                    "{body:?} jitters under {push}: {last:?}"
                );
                places.push(body.position);
            }
        }
    });
}

#[test]
fn a_body_in_a_wall_is_moved_out_the_short_way_or_is_stuck() {
    let (bodies, detours) = (Cell::new(0), Cell::new(0));
    for_seeds(300, |chance| {
        let level = chance.plan().build();
        for _ in 0..5 {
            let before =
                Body::new(chance.point(&level), chance.shape(level.unit())).facing(chance.angle());
            let (mut body, centre) = (before, Figure::point(before.position.as_dvec2()));
            let is_buried = level.depth(&centre, Blocks::BODIES) > level.tolerance();
            let moved = if level.map.slide(&mut body, DT).stuck {
                assert_eq!(body.position, before.position);
                level.unit() * if is_buried { 3.0 } else { 0.5 }
            } else {
                level.assert_clear(&body, &before);
                level.offset(centre.core[0], body.position.as_dvec2()).length()
            };
            let nearer = (0.9 * moved - 2.0 * level.tolerance()).max(0.0);
            let is_way_out = |way: DVec2| {
                level.depth(&Figure::of(&before).moved(way), Blocks::BODIES) < -level.tolerance()
                    && (is_buried
                        || level.depth_along(&centre, way, Blocks::BODIES) < -level.tolerance())
            };
            let mut ways = (0..40)
                .map(|_| direction(chance.angle()) * nearer * chance.between(0.0, 1.0).sqrt());
            bodies.update(|count| count + 1);
            detours.update(|count| count + u32::from(nearer > 0.0 && ways.any(is_way_out)));
        }
    });
    // The search for a clear place has a budget, so among clutter it can miss the very nearest.
    assert!(detours.get() * 1000 <= bodies.get(), "{detours:?} of {bodies:?} had a shorter way");
}
