//! Bodies that block and push each other.
//!
//! A step has two halves. First the bodies agree how far each goes, sharing every push by weight.
//! That is only nearly right in a throng, so then they move one at a time, each sliding along the
//! walls and the others where they stand. The first half is fair, and the second is safe.

mod links;

use glam::{DVec2, Vec2};

use self::links::{Link, Links};
use crate::collide::{Outline, Touch};
use crate::scratch::Scratch;
use crate::{Body, Map, Motion, Slide};

/// How many times the pushes are passed round. More would carry one farther down a queue in a step.
const ROUNDS: usize = 3;

/// One body in a [`Crowd`]'s step.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The body, which the step moves.
    pub body: Body,
    /// What its controls ask.
    pub motion: Motion,
    /// How hard it is to push. At infinity it only blocks.
    pub weight: f32,
    /// Members that have the same number here pass through each other.
    pub passes: Option<u8>,
    /// What the walls did to it, which the step fills in.
    pub slide: Slide,
}

impl Member {
    /// A member of weight 1 that is solid to all the others.
    #[must_use]
    pub fn new(body: Body, motion: Motion) -> Self {
        Self { body, motion, weight: 1.0, passes: None, slide: Slide::default() }
    }
}

/// Moves many bodies at once, so that none enters a wall or another body, at any speed.
///
/// Bodies that were put on top of each other, and hulls that turn into others, are eased apart
/// over a few steps. It keeps nothing between steps but memory.
///
/// ```
/// use heading::{Body, Crowd, Map, Member, Motion, Vec2};
///
/// let map = Map::new([10, 1], [10.0, 10.0])?;
/// let walker = |x: f32, step: f32| {
///     Member::new(Body::circle([x, 5.0], 4.0), Motion { travel: Vec2::X * step, ..Motion::default() })
/// };
/// let mut members = [walker(10.0, 80.0), walker(90.0, -80.0)];
/// Crowd::default().step(&map, &mut members, 1.0);
/// assert_eq!(members.map(|member| member.body.position.x), [46.0, 54.0]);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd(Scratch<Work>);

#[derive(Default)]
struct Work {
    places: Vec<Place>,
    links: Links,
    waiting: Vec<(u32, u32)>,
    touches: Vec<[usize; 2]>,
}

/// What the step knows of a member.
#[derive(Clone, Copy)]
struct Place {
    outline: Outline,
    travel: Vec2,
    /// Its share of a push: one over its weight.
    give: f32,
    passes: Option<u8>,
    /// Whether its body is sound.
    takes_part: bool,
    is_called: bool,
}

impl Crowd {
    /// Moves every member for `dt` seconds, and returns the pairs of indices that pressed on each other.
    pub fn step(&mut self, map: &Map, members: &mut [Member], dt: f32) -> &[[usize; 2]] {
        let work = &mut *self.0;
        work.touches.clear();
        work.places.clear();
        work.places.extend(members.iter().map(|member| Place {
            outline: Outline::of(&member.body, map),
            travel: if member.motion.travel.is_finite() {
                member.motion.travel
            } else {
                Vec2::ZERO
            },
            give: if member.weight > 0.0 { member.weight.recip().min(1e12) } else { 1.0 },
            passes: member.passes,
            takes_part: member.body.check().is_ok(),
            is_called: false,
        }));
        work.links.find(map, &work.places);
        work.share_pushes(members, dt);
        if !work.links.cover(&work.places) {
            work.links.find(map, &work.places);
        }
        for first in 0..members.len() {
            work.move_from(map, members, first);
        }
        work.touches.sort_unstable();
        work.touches.dedup();
        &work.touches
    }
}

impl Work {
    fn share_pushes(&mut self, members: &mut [Member], dt: f32) {
        self.relax(|link| link.gap.max(0.0));
        for (member, place) in members.iter_mut().zip(&self.places) {
            if place.travel != member.motion.travel && dt > 0.0 && member.motion.travel.is_finite()
            {
                member.motion.velocity += (place.travel - member.motion.travel) / dt;
            }
        }
        let pressed = self.links.all.iter().filter(|link| link.push > 0.0);
        self.touches.extend(pressed.map(|link| link.ends.map(|end| end as usize)));
        // Easing an overlap apart gives no speed, or the two would fly off afterwards.
        if self.links.all.iter().any(Link::overlaps) {
            self.relax(|link| link.gap);
        }
    }

    /// Changes the travels until no pair closes by more than `allowed`.
    fn relax(&mut self, allowed: impl Fn(&Link) -> f32) {
        for _ in 0..ROUNDS {
            for link in &mut self.links.all {
                let [a, b] = link.ends.map(|end| end as usize);
                let closing = (self.places[a].travel - self.places[b].travel).dot(link.normal);
                let more = (closing - allowed(link)).max(-link.push);
                link.push += more;
                self.places[a].travel -= link.normal * (more * link.shares[0]);
                self.places[b].travel += link.normal * (more * link.shares[1]);
            }
        }
    }

    /// Moves a member, after those that are getting out of its way.
    fn move_from(&mut self, map: &Map, members: &mut [Member], first: usize) {
        if std::mem::replace(&mut self.places[first].is_called, true) {
            return;
        }
        self.waiting.push((first as u32, 0));
        while let Some((member, seen)) = self.waiting.pop() {
            let travel = self.places[member as usize].travel;
            let mut neighbours = self.links.around(member as usize).zip(0..).skip(seen as usize);
            let leader = neighbours.find(|&((other, toward, _), _)| {
                let other = &self.places[other];
                !other.is_called & (travel.dot(toward) > 0.0) & (other.travel.dot(toward) > 0.0)
            });
            drop(neighbours);
            if let Some(((leader, ..), number)) = leader {
                self.places[leader].is_called = true;
                self.waiting.extend([(member, number + 1), (leader as u32, 0)]);
            } else {
                self.move_one(map, &mut members[member as usize], member as usize);
            }
        }
    }

    fn move_one(&mut self, map: &Map, member: &mut Member, index: usize) {
        let Self { places, links, touches, .. } = self;
        let others = |outline: Outline, motion: DVec2| {
            let mut first: Option<(Touch, usize)> = None;
            for (other, ..) in links.around(index).filter(|(.., link)| !link.overlaps()) {
                if let Some(touch) = outline.sweep_toward(&places[other].outline, motion, map)
                    && first.is_none_or(|(first, _)| touch.time < first.time)
                {
                    first = Some((touch, other));
                }
            }
            let (touch, other) = first?;
            touches.push([index.min(other), index.max(other)]);
            // Being put on another's surface could be being put in a wall.
            Some(Touch { depth: 0.0, ..touch })
        };
        let motion = Motion { travel: places[index].travel, ..member.motion };
        member.slide = if links.around(index).next().is_some() {
            map.advance_among(&mut member.body, motion, others)
        } else {
            map.advance(&mut member.body, motion)
        };
        places[index].outline = Outline::of(&member.body, map);
    }
}
