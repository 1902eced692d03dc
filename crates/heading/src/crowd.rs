//! Bodies that block and push each other.
//!
//! A step has two halves. First the bodies agree how far each goes, sharing every push by weight.
//! That is only nearly right in a throng, so then they move one at a time, each stopped by the
//! walls and the others where they stand. The first half is fair, and the second is safe.

mod links;
mod moves;
mod pairs;
mod pushes;
mod room;

use glam::Vec2;

use self::links::{EASING, Link, Links};
use self::moves::Task;
use self::pushes::Prop;
use self::room::Bound;
use crate::collide::Outline;
use crate::collide::tolerance::FARTHEST;
use crate::scratch::Scratch;
use crate::{Body, Map, Motion, Slide};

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
    #[inline]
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
    /// Where each member stands, which follows it as it moves.
    outlines: Vec<Outline>,
    links: Links,
    /// The longest travel that was asked for.
    fastest: f32,
    props: Vec<Prop>,
    waiting: Vec<Task>,
    touches: Vec<[usize; 2]>,
}

/// What the step knows of a member.
#[derive(Clone, Copy)]
struct Place {
    /// A circle round its outline, where it starts.
    centre: Vec2,
    reach: f32,
    /// The radius of a circle within it.
    thickness: f32,
    travel: Vec2,
    /// How far it has moved so far.
    gone: Vec2,
    /// The longest travel that its links allow for.
    allowance: f32,
    /// Its share of a push: one over its weight.
    give: f32,
    /// How far it may sink into others, to get out of a deeper overlap that they hem in.
    squeeze: f32,
    /// The walls that it met in a trial of its move.
    walls: [Bound; 2],
    passes: Option<u8>,
    /// Whether its body is sound.
    takes_part: bool,
    /// Whether it moves of its own accord, or out of an overlap.
    pushes: bool,
    is_called: bool,
}

impl Crowd {
    /// Moves every member for `dt` seconds, and returns the pairs of indices that pressed on each other.
    pub fn step(&mut self, map: &Map, members: &mut [Member], dt: f32) -> &[[usize; 2]] {
        let (work, per_second) = (&mut *self.0, if dt > 0.0 { dt.recip() } else { 0.0 });
        work.take_places(map, members);
        work.links.find(map, &work.places, &work.outlines);
        work.find_props(map, members);
        work.share_pushes(members, per_second);
        if work.limit_travels() {
            work.note_touches();
            work.links.find(map, &work.places, &work.outlines);
        }
        work.move_all(map, members, per_second);
        work.note_touches();
        &work.touches
    }
}

impl Work {
    fn take_places(&mut self, map: &Map, members: &[Member]) {
        let farthest = (FARTHEST * map.unit()) as f32;
        self.touches.clear();
        self.outlines.clear();
        self.outlines.extend(members.iter().map(|member| Outline::of(&member.body, map)));
        self.places.clear();
        self.places.extend(members.iter().zip(&self.outlines).map(|(member, outline)| {
            let takes_part = map.can_hold(&member.body);
            let is_sound = takes_part && member.motion.travel.length_squared().is_finite();
            let travel =
                if is_sound { member.motion.travel.clamp_length_max(farthest) } else { Vec2::ZERO };
            let reach = (outline.reach() + 8.0 * outline.tolerance.touch) as f32;
            Place {
                centre: if takes_part { outline.centre.as_vec2() } else { map.origin() },
                reach: if takes_part { reach } else { 0.0 },
                thickness: outline.thickness() as f32,
                travel,
                gone: Vec2::ZERO,
                allowance: travel.length(),
                give: if member.weight > 0.0 { member.weight.recip().min(1e12) } else { 1.0 },
                squeeze: 0.0,
                walls: [Bound::NONE; 2],
                passes: member.passes,
                takes_part,
                pushes: travel != Vec2::ZERO,
                is_called: false,
            }
        }));
        self.fastest = self.places.iter().fold(0.0, |fastest, place| {
            if place.allowance > fastest { place.allowance } else { fastest }
        });
        // Allowing for a push of the usual size saves finding the links twice in most steps.
        for place in &mut self.places {
            place.allowance = place.allowance.max(self.fastest.min(place.reach * EASING));
        }
    }

    fn note_touches(&mut self) {
        let (had_some, mut count) = (!self.touches.is_empty(), self.touches.len());
        self.touches.resize(count + self.links.all.len(), [0; 2]);
        for &Link { ends: [a, b], pressed, .. } in &self.links.all {
            self.touches[count] = [a.min(b) as usize, a.max(b) as usize];
            count += usize::from(pressed);
        }
        self.touches.truncate(count);
        if had_some {
            self.touches.sort_unstable_by_key(|&[a, b]| (a as u64) << 32 | b as u64);
            self.touches.dedup();
        }
    }
}

impl Place {
    /// Notes the first and last wall that it met in a trial of its move.
    #[inline]
    fn note_walls(&mut self, slide: &Slide, gone: Vec2) {
        for (number, contact) in slide.contacts().iter().enumerate() {
            let toward = -contact.normal;
            self.walls[number.min(1)] = Bound { toward, gap: gone.dot(toward).max(0.0) };
        }
    }
}
