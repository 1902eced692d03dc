//! Bodies that block and push each other.
//!
//! A step has two halves. First the bodies agree how far each goes, sharing every push by weight.
//! That is only nearly right in a throng, so then they move one at a time, each sliding along the
//! walls and the others where they stand. The first half is fair, and the second is safe.

mod links;

use glam::{DVec2, Vec2};

use self::links::{EASING, Link, Links, Neighbour};
use crate::collide::tolerance::FARTHEST;
use crate::collide::{Outline, Sweep, Touch};
use crate::grid::ones;
use crate::scratch::Scratch;
use crate::{Body, Contact, Map, Motion, Slide};

/// How many times the pushes are passed round before anyone moves.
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
    /// The longest travel that was asked for.
    fastest: f32,
    props: Vec<Prop>,
    waiting: Vec<Task>,
    touches: Vec<[usize; 2]>,
}

/// A wall that a member leans on. Pushes stop there, and so squeeze others aside.
struct Prop {
    member: usize,
    normal: Vec2,
    /// How far the member can go toward it, and how much farther it wants to.
    gap: f32,
    lean: f32,
    /// How far it has pushed back so far.
    push: f32,
}

/// What is still to do for a member.
enum Task {
    Call(u32),
    Move(u32),
}

/// What the step knows of a member.
#[derive(Clone, Copy)]
struct Place {
    outline: Outline,
    /// A circle round the outline.
    centre: Vec2,
    reach: f32,
    travel: Vec2,
    /// The longest travel that its links allow for.
    allowance: f32,
    /// Its share of a push: one over its weight.
    give: f32,
    passes: Option<u8>,
    /// Whether its body is sound.
    takes_part: bool,
    /// Whether it moves of its own accord, or out of an overlap.
    pushes: bool,
    /// How far it may sink into others, to get out of a deeper overlap that they hem in.
    squeeze: f32,
    is_called: bool,
}

impl Crowd {
    /// Moves every member for `dt` seconds, and returns the pairs of indices that pressed on each other.
    pub fn step(&mut self, map: &Map, members: &mut [Member], dt: f32) -> &[[usize; 2]] {
        let work = &mut *self.0;
        work.take_places(map, members);
        work.links.find(map, &work.places);
        work.find_props(map, members);
        work.share_pushes(members, dt);
        if work.limit_travels() {
            work.note_touches();
            work.links.find(map, &work.places);
        }
        // Those that push go first, since a member that has moved can be pushed no more.
        for pushes in [true, false] {
            for first in 0..members.len() {
                if work.places[first].pushes == pushes {
                    work.move_from(map, members, first);
                }
            }
        }
        work.note_touches();
        &work.touches
    }
}

impl Work {
    fn take_places(&mut self, map: &Map, members: &[Member]) {
        let farthest = (FARTHEST * map.unit()) as f32;
        self.touches.clear();
        self.places.clear();
        self.places.extend(members.iter().map(|member| {
            let takes_part = map.can_hold(&member.body);
            let outline = Outline::of(&member.body, map);
            let is_sound = takes_part && member.motion.travel.length_squared().is_finite();
            let travel =
                if is_sound { member.motion.travel.clamp_length_max(farthest) } else { Vec2::ZERO };
            Place {
                outline,
                centre: if takes_part { outline.centre.as_vec2() } else { map.origin() },
                reach: if takes_part {
                    (outline.reach() + 8.0 * outline.tolerance.touch) as f32
                } else {
                    0.0
                },
                travel,
                allowance: travel.length(),
                give: if member.weight > 0.0 { member.weight.recip().min(1e12) } else { 1.0 },
                passes: member.passes,
                takes_part,
                pushes: travel != Vec2::ZERO,
                squeeze: 0.0,
                is_called: false,
            }
        }));
        self.fastest = self.places.iter().fold(0.0, |fastest, place| place.allowance.max(fastest));
        // Allowing for a push of the usual size saves finding the links twice in most steps.
        for place in &mut self.places {
            place.allowance = place.allowance.max(self.fastest.min(place.reach * EASING));
        }
    }

    /// Keeps anyone from being squeezed out faster than the fastest goes, and says whether some
    /// travel is still longer than its links allow for.
    fn limit_travels(&mut self) -> bool {
        let is_easing = self.links.all.iter().any(Link::overlaps);
        let mut outruns_links = false;
        for place in &mut self.places {
            let limit =
                if is_easing { self.fastest.max(place.reach * EASING) } else { self.fastest };
            let length = place.travel.length();
            place.travel *= (limit / length).min(1.0);
            outruns_links |= length.min(limit) > place.allowance;
            place.allowance = place.allowance.max(length.min(limit));
        }
        outruns_links
    }

    fn note_touches(&mut self) {
        let had_some = !self.touches.is_empty();
        let pressed = self.links.all.iter().filter(|link| link.pressed);
        self.touches.extend(
            pressed.map(|&Link { ends: [a, b], .. }| [a.min(b) as usize, a.max(b) as usize]),
        );
        if had_some {
            self.touches.sort_unstable();
            self.touches.dedup();
        }
    }

    /// Finds the walls that jostling members would meet if they were alone.
    fn find_props(&mut self, map: &Map, members: &[Member]) {
        self.props.clear();
        for (member, (&Member { mut body, .. }, place)) in
            members.iter().zip(&self.places).enumerate()
        {
            if body.bounce == 0.0 && !self.links.around(member).is_empty() {
                let slide =
                    map.advance(&mut body, Motion { travel: place.travel, ..Motion::default() });
                let gone = map.offset(place.centre, body.position);
                self.props.extend(slide.contacts().iter().map(|&Contact { normal, .. }| {
                    let gap = (-gone.dot(normal)).max(0.0);
                    Prop {
                        member,
                        normal,
                        gap,
                        lean: (-place.travel.dot(normal) - gap).max(0.0),
                        push: 0.0,
                    }
                }));
            }
        }
    }

    fn share_pushes(&mut self, members: &mut [Member], dt: f32) {
        self.relax(|link| link.gap.max(0.0));
        let per_second = if dt > 0.0 { dt.recip() } else { 0.0 };
        for (member, place) in members.iter_mut().zip(&self.places) {
            member.motion.velocity += (place.travel - member.motion.travel) * per_second;
        }
        self.links.all.iter_mut().for_each(|link| link.pressed = link.push > 0.0);
        // Easing an overlap apart gives no speed, or the two would fly off afterwards.
        if self.links.all.iter().any(Link::overlaps) {
            self.relax(|link| link.gap);
            for link in self.links.all.iter().filter(|link| link.overlaps()) {
                for end in link.ends {
                    let place = &mut self.places[end as usize];
                    (place.pushes, place.squeeze) = (true, place.squeeze.max(-link.gap / 2.0));
                }
            }
        }
    }

    /// Changes the travels until no pair closes by more than `allowed`.
    fn relax(&mut self, allowed: impl Fn(&Link) -> f32) {
        for _ in 0..ROUNDS {
            for prop in &mut self.props {
                let travel = &mut self.places[prop.member].travel;
                let more = (-travel.dot(prop.normal) - prop.gap).max(0.0);
                (*travel, prop.push) = (*travel + prop.normal * more, prop.push + more);
            }
            for link in &mut self.links.all {
                let (a, b) = (link.ends[0] as usize, link.ends[1] as usize);
                let closing = (self.places[a].travel - self.places[b].travel).dot(link.normal);
                let more = (closing - allowed(link)).max(-link.push);
                link.push += more;
                self.places[a].travel -= link.normal * (more * link.shares[0]);
                self.places[b].travel += link.normal * (more * link.shares[1]);
            }
        }
        // Each gets its own lean back, so that its move meets the wall and reports it.
        for prop in &mut self.props {
            let lean = std::mem::take(&mut prop.push).min(prop.lean);
            self.places[prop.member].travel -= prop.normal * lean;
        }
    }

    /// Moves a member, after those that are getting out of its way.
    fn move_from(&mut self, map: &Map, members: &mut [Member], first: usize) {
        let mut next = Some(Task::Call(first as u32));
        while let Some(task) = next.take().or_else(|| self.waiting.pop()) {
            match task {
                Task::Move(member) => {
                    self.move_one(map, &mut members[member as usize], member as usize)
                }
                Task::Call(member) if !self.places[member as usize].is_called => self.call(member),
                Task::Call(_) => {}
            }
        }
    }

    /// Queues a member's move behind those of the neighbours that give way to it. Any push that
    /// they still lack is passed on with its weight behind it, so a queue of any length moves.
    fn call(&mut self, member: u32) {
        self.places[member as usize].is_called = true;
        self.waiting.push(Task::Move(member));
        let Place { travel, give, .. } = self.places[member as usize];
        for some in self.links.around(member as usize).chunks(64) {
            let leaders = marks(some, |neighbour| {
                let (other, toward) = (&self.places[neighbour.member as usize], neighbour.toward);
                !other.is_called
                    & (travel.dot(toward) > neighbour.gap)
                    & (other.travel.dot(toward) >= 0.0)
            });
            for &Neighbour { member, toward, gap, .. } in ones(leaders).map(|number| &some[number])
            {
                let other = &mut self.places[member as usize];
                let lacking = (travel - other.travel).dot(toward) - gap;
                if lacking > 0.0 && other.give > 0.0 {
                    let share = other.give / (give + other.give);
                    other.travel = (other.travel + toward * (lacking * share))
                        .clamp_length_max(other.allowance);
                    other.give = give * share;
                }
                self.waiting.push(Task::Call(member));
            }
        }
    }

    fn move_one(&mut self, map: &Map, member: &mut Member, index: usize) {
        let (places, (neighbours, links)) = (&self.places, self.links.around_mut(index));
        let others = |outline: Outline, motion: DVec2| {
            let (centre, way) = (outline.centre.as_vec2(), motion.as_vec2());
            let outline = outline.shrunk(places[index].squeeze.into());
            let (mut sweep, mut link) = (None, 0);
            for some in neighbours.chunks(64) {
                // A rough test of all without a branch leaves the one or two that are in the way.
                let suspects = marks(some, |neighbour| {
                    let other = &places[neighbour.member as usize];
                    map.wraps()
                        | may_meet(other.centre - centre, way, other.reach + places[index].reach)
                });
                for neighbour in ones(suspects).map(|number| some[number]) {
                    let sweep = sweep.get_or_insert_with(|| Sweep::new(outline, motion));
                    if sweep.meet_outline(&places[neighbour.member as usize].outline, map) {
                        link = neighbour.link;
                    }
                }
            }
            let touch = sweep?.first?;
            links[link as usize].pressed = true;
            // Being put on another's surface could be being put in a wall.
            Some(Touch { depth: 0.0, ..touch })
        };
        let motion = Motion { travel: places[index].travel, ..member.motion };
        member.slide = if neighbours.is_empty() {
            map.advance(&mut member.body, motion)
        } else {
            map.advance_among(&mut member.body, motion, others)
        };
        let place = &mut self.places[index];
        if !neighbours.is_empty() && place.takes_part {
            (place.outline.centre, place.centre) =
                (member.body.position.as_dvec2(), member.body.position);
            if !place.outline.is_round() {
                place.outline = Outline::of(&member.body, map);
            }
        }
    }
}

/// A bit for each of up to 64 neighbours that passes a test.
#[inline]
fn marks(neighbours: &[Neighbour], test: impl Fn(&Neighbour) -> bool) -> u64 {
    neighbours.iter().rev().fold(0, |marks, neighbour| marks << 1 | u64::from(test(neighbour)))
}

/// Whether a way from the origin comes within `near` of a point.
#[inline]
fn may_meet(point: Vec2, way: Vec2, near: f32) -> bool {
    let share = (point.dot(way) / (way.length_squared() + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    (point - way * share).length_squared() <= near * near
}
