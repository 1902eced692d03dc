//! The first half of a step: the members agree how far each goes.

use super::links::{EASING, Link};
use super::room::Bound;
use super::{Member, Work};
use crate::{Map, Motion};

/// How many times the pushes are passed round before anyone moves.
const ROUNDS: usize = 3;

/// A wall that a member leans on. Pushes stop there, and so squeeze others aside.
pub(super) struct Prop {
    member: usize,
    wall: Bound,
    /// How much farther the member wants to go.
    lean: f32,
    /// How far it has pushed back so far.
    push: f32,
}

impl Work {
    /// Finds the walls that jostling members would meet if they were alone.
    pub(super) fn find_props(&mut self, map: &Map, members: &[Member]) {
        self.props.clear();
        for (member, place) in self.places.iter_mut().enumerate() {
            let mut body = members[member].body;
            if body.bounce != 0.0 || self.links.around(member).is_empty() {
                continue;
            }
            let slide =
                map.advance(&mut body, Motion { travel: place.travel, ..Motion::default() });
            let gone = map.offset(place.centre, body.position);
            place.note_walls(&slide, gone);
            for &wall in &place.walls[..slide.contacts().len().min(2)] {
                let lean = (place.travel.dot(wall.toward) - wall.gap).max(0.0);
                self.props.push(Prop { member, wall, lean, push: 0.0 });
            }
        }
    }

    pub(super) fn share_pushes(&mut self, members: &mut [Member], per_second: f32) {
        self.relax(|link| link.gap.max(0.0));
        for (member, place) in members.iter_mut().zip(&self.places) {
            member.motion.velocity += (place.travel - member.motion.travel) * per_second;
        }
        self.links.all.iter_mut().for_each(|link| link.pressed = link.push > 0.0);
        // Easing an overlap apart gives no speed, or the two would fly off afterwards.
        if self.links.has_overlaps {
            self.relax(|link| if link.overlaps { link.gap } else { link.gap.max(0.0) });
            for link in self.links.all.iter().filter(|link| link.overlaps) {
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
                let more = (travel.dot(prop.wall.toward) - prop.wall.gap).max(0.0);
                (*travel, prop.push) = (*travel - prop.wall.toward * more, prop.push + more);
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
            self.places[prop.member].travel += prop.wall.toward * lean;
        }
    }

    /// Keeps anyone from being squeezed out faster than the fastest goes, and says whether some
    /// travel is still longer than its links allow for.
    pub(super) fn limit_travels(&mut self) -> bool {
        let is_easing = self.links.has_overlaps;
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
}
