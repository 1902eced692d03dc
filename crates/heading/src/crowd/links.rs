//! How two members of a crowd would meet.

use glam::Vec2;

use super::Place;
use super::pairs::Pairs;
use crate::collide::Outline;
use crate::{Angle, Map};

/// The share of the smaller radius by which an overlap is eased in one step.
pub(super) const EASING: f32 = 0.5;

/// Two members that may meet.
pub(super) struct Link {
    pub ends: [u32; 2],
    /// The unit vector across a line that parts them, from the first toward the second.
    pub normal: Vec2,
    /// How far they may close along it.
    pub gap: f32,
    /// Each one's share of a push.
    pub shares: [f32; 2],
    /// How far they have pushed each other so far.
    pub push: f32,
    /// Whether they overlap by more than rounding, and must part.
    pub overlaps: bool,
    /// Whether they have pressed on each other.
    pub pressed: bool,
}

#[derive(Default)]
pub(super) struct Links {
    pub all: Vec<Link>,
    /// Whether any of them overlaps.
    pub has_overlaps: bool,
    /// Each member's neighbours lie together, from its place in `starts`.
    neighbours: Vec<Neighbour>,
    starts: Vec<u32>,
    pairs: Pairs,
}

/// A link, as one of its ends sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    pub member: u32,
    pub link: u32,
    pub toward: Vec2,
    pub gap: f32,
}

impl Links {
    pub(super) fn find(&mut self, map: &Map, places: &[Place], outlines: &[Outline]) {
        let pairs = self.pairs.find(map, places);
        self.all.clear();
        // Pairs come side by side. Dealt out, no link's push need wait for that of the one before.
        for first in 0..8 {
            for index in (first..pairs.len()).step_by(8) {
                self.all.push(link(map, places, outlines, pairs[index]));
            }
        }
        self.sort_by_member(places.len());
    }

    /// A member's neighbours, less those that it already overlaps.
    #[inline]
    pub(super) fn around(&self, member: usize) -> &[Neighbour] {
        &self.neighbours[self.starts[member] as usize..self.starts[member + 1] as usize]
    }

    #[inline]
    pub(super) fn around_mut(&mut self, member: usize) -> (&[Neighbour], &mut [Link]) {
        (
            &self.neighbours[self.starts[member] as usize..self.starts[member + 1] as usize],
            &mut self.all,
        )
    }

    fn sort_by_member(&mut self, members: usize) {
        let apart = self.all.iter().zip(0..).filter(|(link, _)| !link.overlaps);
        self.starts.clear();
        self.starts.resize(members + 1, 0);
        for (&Link { ends: [a, b], .. }, _) in apart.clone() {
            self.starts[a as usize] += 1;
            self.starts[b as usize] += 1;
        }
        for member in 0..members {
            self.starts[member + 1] += self.starts[member];
        }
        self.has_overlaps = self.starts[members] as usize != 2 * self.all.len();
        self.neighbours.resize(self.starts[members] as usize, Neighbour::default());
        for (&Link { ends: [a, b], normal, gap, .. }, link) in apart {
            for (owner, member, toward) in [(a, b, normal), (b, a, -normal)] {
                self.starts[owner as usize] -= 1;
                self.neighbours[self.starts[owner as usize] as usize] =
                    Neighbour { member, link, toward, gap };
            }
        }
    }
}

#[inline(always)]
fn link(map: &Map, places: &[Place], outlines: &[Outline], ends: [u32; 2]) -> Link {
    let (a, b) = (&places[ends[0] as usize], &places[ends[1] as usize]);
    let (own, other) = (&outlines[ends[0] as usize], &outlines[ends[1] as usize]);
    let (offset, embedded) = (map.offset(a.centre, b.centre), own.tolerance.embedded() as f32);
    let (mut normal, mut gap) = own.parting(other, offset, a.travel - b.travel, map);
    if gap < -embedded {
        // It may be only the line that is astray, where it was drawn for a distant graze.
        (normal, gap) = own.parting(other, offset, Vec2::ZERO, map);
    }
    let overlaps = gap < -embedded;
    if overlaps {
        // Asking for a little more than the overlap gets it over with.
        gap = (gap - 4.0 * embedded).max(-EASING * a.reach.min(b.reach));
        if !normal.is_normalized() {
            // Any way will do, so long as a heap doesn't part along one line.
            normal = Angle::from_bits(ends[1].wrapping_mul(0x9e37_79b9)).direction();
        }
    }
    // Two that can't be pushed still share the stop between them, or the first to move would win.
    let shares = if a.give + b.give > 0.0 {
        (Vec2::new(a.give, b.give) / (a.give + b.give)).into()
    } else {
        let toward = [a.travel, -b.travel].map(|travel| travel.dot(normal).max(0.0));
        toward.map(|toward_other| toward_other / (toward[0] + toward[1]).max(f32::MIN_POSITIVE))
    };
    Link { ends, normal, gap, shares, push: 0.0, overlaps, pressed: false }
}
