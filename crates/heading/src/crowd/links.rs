//! Which members of a crowd may meet in a step, and how.

use glam::{DVec2, Vec2};

use super::Place;

use crate::grid::Grid;
use crate::{Angle, Map};

/// The share of the smaller radius by which an overlap is eased in one step.
pub(super) const EASING: f32 = 0.5;
/// Within this share of a radius, two members are nearest where they will touch.
const TOUCHING: f64 = 1.0 / 8.0;
/// With this many overlaps a member has enough to ease apart.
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
    /// Whether they have pressed on each other.
    pub pressed: bool,
}

impl Link {
    pub(super) fn overlaps(&self) -> bool {
        self.gap < 0.0
    }
}

#[derive(Default)]
pub(super) struct Links {
    pub all: Vec<Link>,
    /// Each member's neighbours lie together, from its place in `starts`.
    neighbours: Vec<Neighbour>,
    starts: Vec<u32>,
    /// A circle round all that each member may cover.
    circles: Vec<(Vec2, f32)>,
    grid: Grid,
    pairs: Vec<[u32; 2]>,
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
    pub(super) fn find(&mut self, map: &Map, places: &[Place]) {
        self.circles.clear();
        self.circles
            .extend(places.iter().map(|place| (place.centre, place.reach + place.allowance)));
        let usual =
            self.circles.iter().map(|circle| circle.1).sum::<f32>() / places.len().max(1) as f32;
        self.grid.rebuild(
            map,
            usual * 3.0,
            places.len() * 8,
            self.circles.iter().map(|circle| [circle.0; 2]),
        );

        // The larger of each pair finds the other's centre, so that bodies of any sizes mix.
        let rank =
            |radius: f32, member: u32| u64::from(radius.to_bits()) << 32 | u64::from(!member);
        let (mut count, circles, wraps) = (0, &self.circles[..], map.wraps());
        for (&(centre, radius), a) in circles.iter().zip(0..) {
            self.grid.rows_within([centre - 2.0 * radius, centre + 2.0 * radius], |row| {
                if self.pairs.len() < count + row.len() {
                    self.pairs.resize(2 * (count + row.len()), [0; 2]);
                }
                let (found, mut kept) = (&mut self.pairs[count..count + row.len()], 0);
                for &b in row {
                    let (other, other_radius) = circles[b as usize];
                    let offset = if wraps { map.offset(centre, other) } else { other - centre };
                    let is_near =
                        offset.length_squared() < (radius + other_radius) * (radius + other_radius);
                    found[kept] = [a, b];
                    kept += usize::from(is_near & (rank(other_radius, b) < rank(radius, a)));
                }
                count += kept;
            });
        }
        self.all.clear();
        for pairs in self.pairs[..count].chunk_by(|first, second| first[0] == second[0]) {
            let mut overlaps = 0;
            for link in pairs.iter().filter_map(|&ends| link(map, places, ends)) {
                overlaps += usize::from(link.overlaps());
                self.all.push(link);
                if overlaps == MOST_OVERLAPS {
                    break;
                }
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
        let apart = self.all.iter().zip(0..).filter(|(link, _)| !link.overlaps());
        self.starts.clear();
        self.starts.resize(members + 1, 0);
        for (&Link { ends: [a, b], .. }, _) in apart.clone() {
            self.starts[a as usize] += 1;
            self.starts[b as usize] += 1;
        }
        for member in 0..members {
            self.starts[member + 1] += self.starts[member];
        }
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

#[inline]
fn link(map: &Map, places: &[Place], ends: [u32; 2]) -> Option<Link> {
    let (a, b) = (&places[ends[0] as usize], &places[ends[1] as usize]);
    if !(a.takes_part && b.takes_part) || (a.passes.is_some() && a.passes == b.passes) {
        return None;
    }
    let nearest = a.outline.overlap_with(&b.outline, map, f64::NEG_INFINITY)?;
    let (mut normal, mut gap) = (-nearest.normal, (-nearest.depth).max(0.0));
    let (closing, touching) = ((a.travel - b.travel).as_dvec2(), TOUCHING * f64::from(b.reach));
    if nearest.depth > a.outline.tolerance.embedded() {
        // Asking for a little more than the overlap gets it over with.
        gap = -(nearest.depth + 4.0 * a.outline.tolerance.embedded())
            .min((EASING * a.reach.min(b.reach)).into());
        if a.outline.centre == b.outline.centre && a.outline.is_round() {
            // Any way will do, so long as a heap doesn't part along one line.
            normal = Angle::from_bits(ends[1].wrapping_mul(0x9e37_79b9)).axis();
        }
    } else if gap.min(closing.dot(normal) - gap + touching) > touching {
        // They push where they will touch, which may be nowhere, and not where they are nearest now.
        (normal, gap) = match a.outline.sweep_toward(&b.outline, closing, map) {
            Some(touch) => (-touch.normal, (-closing.dot(touch.normal) * touch.time).max(0.0)),
            None => (DVec2::ZERO, gap),
        };
    }
    // Two that can't be pushed still share the stop between them, or the first to move would win.
    let shares = if a.give + b.give > 0.0 {
        (Vec2::new(a.give, b.give) / (a.give + b.give)).into()
    } else {
        let toward = [a.travel, -b.travel].map(|travel| travel.dot(normal.as_vec2()).max(0.0));
        toward.map(|toward_other| toward_other / (toward[0] + toward[1]).max(f32::MIN_POSITIVE))
    };
    Some(Link {
        ends,
        normal: normal.as_vec2(),
        gap: gap as f32,
        shares,
        push: 0.0,
        pressed: false,
    })
}
