//! Flies bullets through one step.

use glam::{Vec2, Vec4};

use super::flight::{Flight, NO_OWNER, REMEMBERED, Tricks};
use super::homing::Quarry;
use super::{Impact, Run, Struck};
use crate::bits::ones;
use crate::collide::{Outline, Touch};
use crate::prefetch::prefetch;
use crate::targets::Placed;
use crate::{Hit, Map, Targets};

/// How many tiles ahead a point, and a bullet with a radius, look for walls.
const LOOKAHEAD: [f32; 2] = [128.0, 16.0];
/// Past this many hits in one step, a bullet loses the rest of the step.
const MOST_HITS: usize = 1024;

/// All that bullets meet in one step.
pub(super) struct Field<'a> {
    pub map: &'a Map,
    pub targets: &'a Targets,
    pub quarry: &'a Quarry,
    /// The x and y of the middles of the cells that have changed since the last step, by fours.
    pub edits: &'a [[Vec4; 2]],
    pub all_changed: bool,
    /// How far from a square of the grid its targets may be hit.
    pub margin: f32,
    /// An allowance for the rounding of the quick tests, which are in `f32`.
    pub slack: f32,
    pub dt: f32,
}

impl Field<'_> {
    pub(super) fn fly_straight(&self, flights: &mut [Flight], run: &mut Run) {
        const BATCH: usize = 256;
        let (mut near, mut eventful, mut starts) = ([0u8; BATCH], [0u8; BATCH], [0.0; BATCH]);
        for (number, batch) in flights.chunks_mut(BATCH).enumerate() {
            if self.all_changed || !self.edits.is_empty() {
                batch.iter_mut().for_each(|flight| self.notice_edits(flight));
            }
            // Each pass lists the few for the next without a branch, which the many would pay for.
            let (mut nears, mut events) = (0, 0);
            for (index, (flight, start)) in batch.iter_mut().zip(&mut starts).enumerate() {
                prefetch(flight, BATCH);
                let is_coasting = self.is_coasting(flight);
                let is_near = self.targets.grid.has_any_at(self.middle(flight, flight.age));
                (*start, flight.age) = (flight.age, flight.age + self.dt);
                (near[nears % BATCH], eventful[events % BATCH]) = (index as u8, index as u8);
                nears += usize::from(is_coasting & is_near);
                events += usize::from(!is_coasting);
            }
            for &index in &near[..nears] {
                eventful[events % BATCH] = index;
                events += usize::from(
                    self.may_hit(&batch[usize::from(index)], starts[usize::from(index)]),
                );
            }
            // Going through bits in order restores the bullets' own order.
            let mut marks = [0u64; BATCH / 64];
            eventful[..events]
                .iter()
                .for_each(|&index| marks[usize::from(index) / 64] |= 1 << (index % 64));
            for (word, marks) in marks.into_iter().enumerate() {
                for index in ones(marks).map(|bit| word * 64 + bit) {
                    batch[index].age = starts[index];
                    if !self.fly(&mut batch[index], &mut { Tricks::NONE }, &mut run.impacts) {
                        run.ended.push((number * BATCH + index) as u16);
                    }
                }
            }
        }
    }

    pub(super) fn fly_tricky(&self, flights: &mut [(Flight, Tricks)], run: &mut Run) {
        for (index, (flight, tricks)) in flights.iter_mut().enumerate() {
            self.notice_edits(flight);
            if let Some(rate) = tricks.homing.filter(|_| !flight.fresh && flight.age > 0.0) {
                self.home(flight, tricks, rate);
            }
            if self.is_coasting(flight) && !self.may_hit(flight, flight.age) {
                flight.age += self.dt;
            } else if !self.fly(flight, tricks, &mut run.impacts) {
                run.ended.push(index as u16);
            }
        }
    }

    /// Whether only a target in one square of the grid could happen to a bullet in this step.
    #[inline(always)]
    fn is_coasting(&self, flight: &Flight) -> bool {
        (flight.age + self.dt < flight.free_until) & self.is_narrow(flight)
    }

    /// Where a bullet is half way through a step that it starts at an age.
    #[inline(always)]
    fn middle(&self, flight: &Flight, start: f32) -> Vec2 {
        flight.origin + flight.velocity * (start + self.dt / 2.0)
    }

    /// Visits the targets in a narrow bullet's square, by fours, with a bit for each that it may hit.
    #[inline(always)]
    fn suspects(&self, flight: &Flight, start: f32, mut visit: impl FnMut(&[u32], u32)) {
        let (middle, step) = (self.middle(flight, start), flight.velocity * self.dt);
        let radius = flight.radius + self.slack;
        for four in self.targets.grid.at(middle).chunks(4) {
            visit(four, self.targets.sift(self.map, four, middle, step, radius));
        }
    }

    #[inline(always)]
    fn may_hit(&self, flight: &Flight, start: f32) -> bool {
        let mut any = 0;
        self.suspects(flight, start, |_, suspects| any |= suspects);
        any != 0
    }

    /// Whether all that it can hit in a step is listed in one square.
    #[inline]
    fn is_narrow(&self, flight: &Flight) -> bool {
        let fastest = (self.margin - flight.radius) * (2.0 / self.dt);
        flight.velocity.length_squared() <= fastest * fastest.abs()
    }

    /// Makes a bullet look for walls again if the way ahead of it passes a cell that has changed.
    #[inline]
    fn notice_edits(&self, flight: &mut Flight) {
        let (position, Vec2 { x: along_x, y: along_y }) = (flight.position(), flight.velocity);
        let near = self.map.tile().max_element() + flight.radius;
        let limit = Vec4::splat(near * near * flight.velocity.length_squared());
        let passes = |&[x, y]: &[Vec4; 2]| {
            let [x, y] = self.map.shortest_four([x - position.x, y - position.y]);
            let (aside, behind) =
                (y * along_x - x * along_y, (x * along_x + y * along_y).min(Vec4::ZERO));
            (aside * aside + behind * behind).cmple(limit).any()
        };
        // Only the nearest way round a wrapping map is tried.
        let is_too_wide = self.map.wraps() && 4.0 * near > self.map.size().min_element();
        if !flight.fresh
            && (self.all_changed || self.edits.iter().any(|four| is_too_wide || passes(four)))
        {
            flight.free_until = 0.0;
        }
    }

    /// Flies a bullet through the step, and says whether it is still in flight.
    #[inline]
    fn fly(&self, flight: &mut Flight, tricks: &mut Tricks, impacts: &mut Vec<Impact>) -> bool {
        // Its age at the start and the end of the step, on its present line.
        let (mut start, mut end) = (flight.age, flight.age + self.dt);
        let mut from = start.max(0.0);
        if flight.fresh {
            if end <= 0.0 {
                flight.age = end;
                return true;
            }
            (from, flight.free_until, flight.fresh) = (flight.free_until, 0.0, false);
        }
        for _ in 0..MOST_HITS {
            let until = end.min(flight.ends);
            let wall = if until < flight.free_until {
                None
            } else {
                self.look_ahead(flight, tricks, from.max(0.0), until)
            };
            let to = wall.map_or(until, |wall| wall.distance);
            if let Some((target, touch)) = self.first_target(flight, tricks, start, [from, to]) {
                let (point, normal) = (self.map.settle(touch.point), touch.normal.as_vec2());
                impacts.push(flight.impact(
                    Struck::Target(target),
                    point,
                    normal,
                    tricks.pierces > 0,
                ));
                let Some(pierces) = tricks.pierces.checked_sub(1) else { return false };
                tricks.pierced.rotate_right(1);
                (tricks.pierces, tricks.pierced[0]) = (pierces, target);
                from = (from + (to - from) * touch.time as f32).min(to);
            } else if let Some(wall) = wall {
                impacts.push(flight.impact(
                    Struck::Wall(wall.cell),
                    wall.point,
                    wall.normal,
                    tricks.bounces > 0,
                ));
                let Some(bounces) = tricks.bounces.checked_sub(1) else { return false };
                self.ricochet(flight, &wall);
                (tricks.bounces, tricks.pierced) = (bounces, Tricks::NONE.pierced);
                (start, end, from) = (start - to, end - to, 0.0);
            } else {
                flight.age = end;
                return end < flight.ends;
            }
        }
        flight.age = from;
        true
    }

    /// Finds how long a bullet's way is free, and returns the wall if it meets one by `until`.
    fn look_ahead(
        &self,
        flight: &mut Flight,
        tricks: &Tricks,
        from: f32,
        until: f32,
    ) -> Option<Hit> {
        let mut distance = LOOKAHEAD[usize::from(flight.radius > 0.0)] * self.map.unit() as f32;
        if self.map.wraps() {
            // A cell on its way is then nearer that way than round the other.
            distance = distance.min(self.map.size().min_element() / 4.0);
        }
        // Looking far is wasted where the answer won't last the step.
        let will_last = tricks.homing.is_none() && !self.all_changed;
        let ahead = if will_last { distance / flight.velocity.length() } else { 0.0 };
        let horizon = (until + ahead).min(flight.ends);
        let wall =
            self.map.cast_shot(flight.origin, flight.velocity, flight.radius, [from, horizon]);
        flight.free_until = wall.map_or(horizon, |wall| wall.distance);
        wall.filter(|wall| wall.distance <= until)
    }

    fn ricochet(&self, flight: &mut Flight, wall: &Hit) {
        // Back along its way and off the wall, so that rounding can't leave it beyond either this
        // wall or one that meets it here.
        let there = Outline::disc(flight.at(wall.distance), 0.0, self.map);
        let away = wall.normal.as_dvec2() - flight.velocity.as_dvec2().normalize_or_zero() * 3.0;
        let origin = self.map.settle(there.centre + away * there.tolerance.touch);
        flight.redirect(wall.distance, origin, flight.velocity.reflect(wall.normal));
        flight.ricocheted = true;
    }

    /// The first target that a bullet meets between two ages, where the step began at `start`.
    #[inline]
    fn first_target(
        &self,
        flight: &Flight,
        tricks: &Tricks,
        start: f32,
        [from, to]: [f32; 2],
    ) -> Option<(u32, Touch)> {
        let is_usual = from >= start && self.is_narrow(flight);
        let mut first: Option<(u32, Touch)> = None;
        let mut try_target = |target: &Placed| {
            if !flight.can_hit(target) || tricks.pierced.contains(&target.id) {
                return;
            }
            let disc = Outline::disc(flight.at(from), flight.radius.into(), self.map);
            let shares = [from, to].map(|age| f64::from(((age - start) / self.dt).clamp(0.0, 1.0)));
            let touch = target.struck_by(&disc, flight.at(to) - disc.centre, shares, self.map);
            let may_have_forgotten = tricks.pierced[REMEMBERED - 1] != NO_OWNER;
            if let Some(touch) = touch.filter(|touch| !(may_have_forgotten && touch.time == 0.0))
                && first.is_none_or(|(id, first)| (touch.time, target.id) < (first.time, id))
            {
                first = Some((target.id, touch));
            }
        };
        if is_usual {
            self.suspects(flight, start, |four, suspects| {
                ones(suspects.into())
                    .for_each(|lane| try_target(&self.targets.placed[four[lane] as usize]));
            });
        } else {
            let disc = Outline::disc(flight.at(from), flight.radius.into(), self.map);
            self.targets.along(&disc, flight.at(to) - disc.centre, try_target);
        }
        first
    }
}
