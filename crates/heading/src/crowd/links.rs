//! Which members of a crowd may meet in a step, and how.

use glam::{DVec2, Vec2};

use super::Place;
use crate::collide::tolerance::FARTHEST;
use crate::grid::Grid;
use crate::{Angle, Map};

/// The share of its radius that a member may be pushed without its links being found again.
const SLACK: f32 = 0.125;
/// The share of the smaller radius by which an overlap is eased in one step.
const EASING: f64 = 0.5;
/// With this many overlaps a member has enough to ease apart, which keeps a heap from costing
/// the square of its size.
const MOST_OVERLAPS: usize = 16;

/// Two members that may meet.
pub(super) struct Link {
    pub ends: [u32; 2],
    /// The unit vector from the first toward the second.
    pub normal: Vec2,
    /// How far they may close along it. Negative where they overlap and must part.
    pub gap: f32,
    /// Each one's share of a push.
    pub shares: [f32; 2],
    /// How far they have pushed each other so far.
    pub push: f32,
}

impl Link {
    pub(super) fn overlaps(&self) -> bool {
        self.gap < 0.0
    }
}

#[derive(Default)]
pub(super) struct Links {
    pub all: Vec<Link>,
    /// Each member's links lie together in `by_member`, from its place in `starts`.
    by_member: Vec<u32>,
    starts: Vec<u32>,
    /// A circle round all that each member may cover, and the travel that this allows for.
    circles: Vec<(Vec2, f32, f32)>,
    grid: Grid,
}

impl Links {
    pub(super) fn find(&mut self, map: &Map, places: &[Place]) {
        self.circles.clear();
        self.circles.extend(places.iter().map(|place| {
            let reach = place.outline.reach() as f32;
            let travel = place.travel.length().min((FARTHEST * map.unit()) as f32) + reach * SLACK;
            if place.takes_part {
                (place.outline.centre.as_vec2(), reach + travel, travel)
            } else {
                (map.origin(), 0.0, f32::INFINITY)
            }
        }));
        let square = |&(centre, radius, _): &(Vec2, f32, f32)| [centre - radius, centre + radius];
        let usual =
            self.circles.iter().map(|circle| circle.1).sum::<f32>() / places.len().max(1) as f32;
        self.grid.rebuild(map, usual * 4.0, places.len() * 4, self.circles.iter().map(square));

        self.all.clear();
        for (a, circle) in self.circles.iter().enumerate().filter(|&(a, _)| places[a].takes_part) {
            let mut overlaps = 0;
            self.grid.within(square(circle), |b| {
                let (other, near) = (self.circles[b].0, circle.1 + self.circles[b].1);
                if (b > a) & (map.offset(circle.0, other).length_squared() < near * near)
                    && overlaps < MOST_OVERLAPS
                {
                    let link = link(map, places, [a, b]);
                    overlaps += usize::from(link.as_ref().is_some_and(Link::overlaps));
                    self.all.extend(link);
                }
            });
        }
        self.sort_by_member(places.len());
    }

    /// Whether the links still hold all that the members can meet.
    pub(super) fn cover(&self, places: &[Place]) -> bool {
        (places.iter().zip(&self.circles))
            .all(|(place, &(.., travel))| place.travel.length_squared() <= travel * travel)
    }

    /// A member's neighbours, each with the way toward it and their link.
    #[inline]
    pub(super) fn around(&self, member: usize) -> impl Iterator<Item = (usize, Vec2, &Link)> {
        self.by_member[self.starts[member] as usize..self.starts[member + 1] as usize].iter().map(
            |&entry| {
                let (link, end) = (&self.all[entry as usize / 2], entry as usize % 2);
                (link.ends[1 - end] as usize, link.normal * [1.0, -1.0][end], link)
            },
        )
    }

    fn sort_by_member(&mut self, members: usize) {
        let ends = self.all.iter().flat_map(|link| link.ends).map(|end| end as usize);
        self.starts.clear();
        self.starts.resize(members + 1, 0);
        ends.clone().for_each(|member| self.starts[member] += 1);
        for member in 0..members {
            self.starts[member + 1] += self.starts[member];
        }
        self.by_member.resize(self.all.len() * 2, 0);
        for (member, entry) in ends.zip(0..) {
            self.starts[member] -= 1;
            self.by_member[self.starts[member] as usize] = entry;
        }
    }
}

fn link(map: &Map, places: &[Place], ends: [usize; 2]) -> Option<Link> {
    let [a, b] = ends.map(|end| &places[end]);
    if !b.takes_part || (a.passes.is_some() && a.passes == b.passes) {
        return None;
    }
    let nearest = a.outline.overlap_with(&b.outline, map, f64::NEG_INFINITY)?;
    let (mut normal, mut gap) = (-nearest.normal, (-nearest.depth).max(0.0));
    let closing = (a.travel - b.travel).as_dvec2();
    if nearest.depth > a.outline.tolerance.embedded() {
        let smaller = a.outline.reach().min(b.outline.reach());
        gap = -nearest.depth.min(EASING * smaller);
        if a.outline.centre == b.outline.centre {
            // Any way will do, so long as a heap doesn't part along one line.
            normal = Angle::from_bits((ends[1] as u32).wrapping_mul(0x9e37_79b9)).axis();
        }
    } else if gap > 0.0 && closing.dot(normal) > gap {
        // They push where they will touch, which may be nowhere, and not where they are nearest now.
        (normal, gap) = match a.outline.sweep_toward(&b.outline, closing, map) {
            Some(touch) => (-touch.normal, (-closing.dot(touch.normal) * touch.time).max(0.0)),
            None => (DVec2::ZERO, gap),
        };
    }
    // Two that can't be pushed still share the stop between them, or the first to move would win.
    let shares = if a.give + b.give > 0.0 {
        [a.give, b.give].map(|give| give / (a.give + b.give))
    } else {
        let toward = [a.travel, -b.travel].map(|travel| travel.dot(normal.as_vec2()).max(0.0));
        toward.map(|toward_other| toward_other / (toward[0] + toward[1]).max(f32::MIN_POSITIVE))
    };
    Some(Link {
        ends: ends.map(|end| end as u32),
        normal: normal.as_vec2(),
        gap: gap as f32,
        shares,
        push: 0.0,
    })
}
