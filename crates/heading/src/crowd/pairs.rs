//! Which members of a crowd are near enough to meet in a step.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::Place;
use crate::Map;
use crate::grid::Grid;

/// With this many deep overlaps a member is in a heap, and has enough to ease apart.
const HEAP: u32 = 8;
/// An overlap is deep within this share of the distance at which two touch.
const DEEP: f32 = 0.9;
/// How many are tried at once: about as many as a row of a search can hold.
const BATCH: usize = 8;

#[derive(Default)]
pub(super) struct Pairs {
    grid: Grid,
    circles: Circles,
    found: Vec<[u32; 2]>,
}

/// The members in the grid's order, field by field, with a batch to spare at the end.
#[derive(Default)]
struct Circles {
    x: Vec<f32>,
    y: Vec<f32>,
    /// The radius round all that each may cover, and the one that is well within it.
    outer: Vec<f32>,
    inner: Vec<f32>,
    /// Those of one group pass through each other.
    group: Vec<f32>,
    /// Where the next of another group is.
    group_end: Vec<u32>,
    /// The largest `outer` radius that isn't far above the mean.
    usual: f32,
}

impl Pairs {
    pub(super) fn find(&mut self, map: &Map, places: &[Place]) -> &[[u32; 2]] {
        let Self { grid, circles, found } = self;
        let (mut sum, mut largest) = (0.0, 0.0);
        for radius in places.iter().map(|place| place.reach + place.allowance) {
            (sum, largest) = (sum + radius, if radius > largest { radius } else { largest });
        }
        circles.usual = f32::min(largest, 1.5 * sum / places.len() as f32);
        let centres = places.iter().map(|place| [place.centre; 2]);
        grid.rebuild(map, 2.0 * circles.usual, 4 * places.len(), centres);
        circles.fill(places, grid.items());

        let mut count = 0;
        for own in 0..places.len() {
            let mut overlaps = 0;
            let mut search = |mut others: Range<usize>| {
                while others.start < others.end && overlaps < HEAP {
                    let (pairs, deep) = circles.test(map, own, others.start);
                    let pairs = pairs & ((1 << others.len().min(BATCH)) - 1);
                    if pairs & deep != 0 {
                        overlaps += (pairs & deep).count_ones();
                    }
                    if found.len() < count + BATCH {
                        found.resize(2 * (count + BATCH), [0; 2]);
                    }
                    let (slots, mut kept) = (&mut found[count..count + BATCH], 0);
                    for lane in 0..BATCH {
                        slots[kept % BATCH] = [own as u32, (others.start + lane) as u32];
                        kept += pairs as usize >> lane & 1;
                    }
                    (count, others.start) = (count + kept, others.start + BATCH);
                    if others.start < others.end
                        && circles.group[others.start] == circles.group[own]
                    {
                        others.start = circles.group_end[others.start] as usize;
                    }
                }
            };
            grid.rows_within(circles.search_area(own), |row| {
                // In a heap each starts beside itself, or all would push on the same few.
                let is_long = row.len() > 4 * BATCH && row.contains(&own);
                let first = if is_long { own } else { row.start };
                for part in [first..row.end, row.start..first] {
                    search(part);
                }
            });
        }
        let found = &mut found[..count];
        found.as_flattened_mut().iter_mut().for_each(|end| *end = grid.items()[*end as usize]);
        found
    }
}

/// Of two that are no larger than usual, the upper finds the lower. Otherwise the larger finds the
/// smaller, so that bodies of any sizes mix.
impl Circles {
    fn fill(&mut self, places: &[Place], order: &[u32]) {
        let Self { x, y, outer, inner, group, group_end, .. } = self;
        let [x, y, outer, inner, group] = [x, y, outer, inner, group].map(|column| {
            column.resize(order.len() + BATCH, 0.0);
            &mut column[..order.len()]
        });
        group_end.resize(order.len(), 0);
        let (mut last_group, mut end) = (f32::NAN, 0);
        for (at, &member) in order.iter().enumerate().rev() {
            let place = &places[member as usize];
            (x[at], y[at], inner[at]) = (place.centre.x, place.centre.y, DEEP * place.thickness);
            outer[at] = if place.takes_part { place.reach + place.allowance } else { f32::NAN };
            // Groups also break ties. Shuffled, they leave each in a heap on one spot some to find.
            let own_group = f32::from_bits(1 << 29 | member.reverse_bits() >> 3);
            group[at] = place.passes.map_or(own_group, |team| -f32::from(team));
            if std::mem::replace(&mut last_group, group[at]) != group[at] {
                end = at as u32 + 1;
            }
            group_end[at] = end;
        }
    }

    #[inline(always)]
    fn search_area(&self, own: usize) -> [Vec2; 2] {
        let (centre, outer) = (Vec2::new(self.x[own], self.y[own]), self.outer[own]);
        let (range, above) =
            if outer > self.usual { (2.0 * outer, 2.0 * outer) } else { (outer + self.usual, 0.0) };
        [centre - Vec2::new(range, above), centre + range]
    }

    /// A bit for each in a batch that one finds, and for each that it overlaps deeply.
    #[inline(always)]
    fn test(&self, map: &Map, own: usize, batch: usize) -> (u32, u32) {
        let (mut pairs, mut deep) = (0, 0);
        for lane in (0..BATCH).step_by(4) {
            let both = |column: &[f32]| {
                (Vec4::splat(column[own]), Vec4::from_slice(&column[batch + lane..]))
            };
            let (x, y, group) = (both(&self.x), both(&self.y), both(&self.group));
            let (outer, inner) = (both(&self.outer), both(&self.inner));
            let [x, y] = map.shortest_four([x.1 - x.0, y.1 - y.0]);
            let is_within = |radius: Vec4| (x * x + y * y).cmplt(radius * radius);
            let size = (outer.0.max(Vec4::splat(self.usual)), outer.1.max(Vec4::splat(self.usual)));
            let is_above = y.cmpgt(Vec4::ZERO) | y.cmpeq(Vec4::ZERO) & group.0.cmplt(group.1);
            let finds = size.0.cmpgt(size.1) | size.0.cmpeq(size.1) & is_above;
            pairs |=
                (is_within(outer.0 + outer.1) & finds & group.0.cmpne(group.1)).bitmask() << lane;
            deep |= is_within(inner.0 + inner.1).bitmask() << lane;
        }
        (pairs, deep)
    }
}
