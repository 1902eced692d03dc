//! The second half of a step: the members move one at a time.

use glam::{DVec2, Vec2};

use super::links::Neighbour;
use super::room::{BOUNDS, Bound, Room};
use super::{Member, Place, Work};
use crate::bits::ones;
use crate::collide::{Outline, Sweep, Touch};
use crate::{Map, Motion};

/// What is still to do for a member.
pub(super) enum Task {
    Call(u32),
    Move(u32),
}

impl Work {
    pub(super) fn move_all(&mut self, map: &Map, members: &mut [Member], per_second: f32) {
        // A link knows only the short way round a wrapping map.
        let is_wide =
            |place: &Place| 8.0 * (place.reach + place.allowance) > map.size().min_element();
        let links_hold = !(map.wraps() && self.places.iter().any(is_wide));
        // Those that push go first, since a member that has moved can be pushed no more.
        for pushes in [true, false] {
            for first in 0..members.len() {
                if self.places[first].pushes != pushes {
                    continue;
                }
                let mut next = Some(Task::Call(first as u32));
                while let Some(task) = next.take().or_else(|| self.waiting.pop()) {
                    match task {
                        Task::Call(member) if self.places[member as usize].is_called => {}
                        Task::Call(member) => next = Some(self.call(member)),
                        Task::Move(member) => {
                            let index = member as usize;
                            self.move_one(map, &mut members[index], index, per_second, links_hold);
                        }
                    }
                }
            }
        }
    }

    /// Queues a member's move behind those of the neighbours that give way to it. Any push that
    /// they still lack is passed on with its weight behind it, so a queue of any length moves.
    ///
    /// It returns the task that is to be done first.
    fn call(&mut self, member: u32) -> Task {
        self.places[member as usize].is_called = true;
        let mut next = Task::Move(member);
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
                self.waiting.push(std::mem::replace(&mut next, Task::Call(member)));
            }
        }
        next
    }

    fn move_one(
        &mut self,
        map: &Map,
        member: &mut Member,
        index: usize,
        per_second: f32,
        links_hold: bool,
    ) {
        let motion = Motion { travel: self.places[index].travel, ..member.motion };
        if self.links.around(index).is_empty() {
            member.slide = map.advance(&mut member.body, motion);
            return;
        }
        // A first try may only find a wall that the others have pushed it to.
        let has_moved = links_hold
            && self.may_shuffle(index)
            && (0..2).any(|_| self.shuffle(map, member, index, per_second));
        if !has_moved {
            self.sweep(map, member, index, motion);
        }
        let (place, outline) = (&mut self.places[index], &mut self.outlines[index]);
        place.gone = map.offset(place.centre, member.body.position);
        outline.centre = member.body.position.as_dvec2();
        if !outline.is_round() {
            *outline = Outline::of(&member.body, map);
        }
    }

    #[inline(always)]
    fn may_shuffle(&self, index: usize) -> bool {
        let place = &self.places[index];
        // A longer step could be turned by a wall, and pass through a neighbour on its way.
        let is_short = place.travel.length_squared() <= place.thickness * place.thickness;
        is_short
            && place.squeeze == 0.0
            && self.links.around(index).len() <= BOUNDS - place.walls.len()
    }

    /// Takes a short step that keeps to its own side of each link, or returns false. That needs no
    /// sweep, and nearly every move in a throng is one.
    #[inline(always)]
    fn shuffle(&mut self, map: &Map, member: &mut Member, index: usize, per_second: f32) -> bool {
        let (place, outline) = (&self.places[index], &self.outlines[index]);
        let (neighbours, links) = self.links.around_mut(index);
        let neighbour = |number: usize| &neighbours[number.min(neighbours.len() - 1)];
        let bound = |number: usize| {
            let &Neighbour { member, toward, gap, .. } = neighbour(number);
            Bound { toward, gap: gap + self.places[member as usize].gone.dot(toward) }
        };
        let [wall, other_wall] = place.walls;
        let bounds = [wall, other_wall, bound(0), bound(1), bound(2), bound(3), bound(4), bound(5)];
        let room = Room::new(bounds, outline.tolerance);

        let (step, pressed) = room.nearest_to(place.travel);
        for bound in pressed {
            let link = &mut links[neighbour(bound.wrapping_sub(2)).link as usize];
            link.pressed |= (2..BOUNDS).contains(&bound);
        }
        // It still leans on the walls, so that its move meets them and reports them.
        let lean = |wall: usize| {
            let (toward, is_pressed) =
                (place.walls[wall].toward, (pressed[0] == wall) | (pressed[1] == wall));
            toward * (place.travel - step).dot(toward).max(0.0) * f32::from(is_pressed)
        };
        let travel = step + lean(0) + lean(1);
        // The others take only as much speed as they took travel, since they may be moving on.
        let (velocity, lost) = (member.motion.velocity, place.travel - travel);
        let share = velocity.dot(lost) / (lost.length_squared() + f32::MIN_POSITIVE);
        let velocity = velocity - lost * share.max(0.0).min(per_second);

        let mut body = member.body;
        member.slide = map.advance(&mut body, Motion { travel, velocity, ..member.motion });
        let gone = map.offset(place.centre, body.position);
        let fits = room.crossed_by(gone) >> 2 == 0;
        if fits {
            member.body = body;
        } else {
            self.places[index].note_walls(&member.slide, gone);
        }
        fits
    }

    /// Slides along the walls and the others, at any speed.
    #[inline(never)]
    fn sweep(&mut self, map: &Map, member: &mut Member, index: usize, motion: Motion) {
        let (places, outlines) = (&self.places, &self.outlines);
        let (neighbours, links) = self.links.around_mut(index);
        let others = |outline: Outline, motion: DVec2| {
            let (centre, way) = (outline.centre.as_vec2(), motion.as_vec2());
            let mut sweep = Sweep::new(outline.shrunk(places[index].squeeze.into()), motion);
            let mut link = 0;
            for neighbour in neighbours {
                let other = &outlines[neighbour.member as usize];
                let near = places[neighbour.member as usize].reach + places[index].reach;
                if (map.wraps() || may_meet(other.centre.as_vec2() - centre, way, near))
                    && sweep.meet_outline(other, map)
                {
                    link = neighbour.link;
                }
            }
            let touch = sweep.first?;
            links[link as usize].pressed = true;
            // Being put on another's surface could be being put in a wall.
            Some(Touch { depth: 0.0, ..touch })
        };
        member.slide = map.advance_among(&mut member.body, motion, others);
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
