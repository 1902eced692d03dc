//! Which members of a crowd are near enough to meet in a step.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::Place;
use crate::Map;
use crate::collide::Outline;
use crate::grid::Grid;

/// With this many others' centres inside it, a member is in a heap and has enough to ease apart.
const HEAP: u32 = 4;
/// How many are tried at once: about as many as a row of a search can hold.
const BATCH: usize = 8;

#[derive(Default)]
pub(super) struct Pairs {
    grid: Grid,
    /// The members' circles in the grid's order, field by field, with a batch to spare.
    columns: [Vec<f32>; 4],
    found: Vec<[u32; 2]>,
}

/// The x, y and radius of a circle round all that a member may cover, and its group. Those of one
/// group pass through each other.
fn circle(place: &Place, member: u32) -> [f32; 4] {
    // Groups also break ties. Shuffled, they leave each in a heap on one spot as many to find.
    let own_group = f32::from_bits(1 << 29 | member.reverse_bits() >> 3);
    let radius = if place.takes_part { place.reach + place.allowance } else { f32::NAN };
    [
        place.centre.x,
        place.centre.y,
        radius,
        place.passes.map_or(own_group, |team| -f32::from(team)),
    ]
}

impl Pairs {
    pub(super) fn find(
        &mut self,
        map: &Map,
        places: &[Place],
        outlines: &[Outline],
    ) -> &[[u32; 2]] {
        let radii = places.iter().map(|place| place.reach + place.allowance);
        let (sum, largest) =
            radii.fold((0.0, 0.0), |(sum, most), r| (sum + r, if r > most { r } else { most }));
        let usual = f32::min(largest, 1.5 * sum / places.len() as f32);
        let centres = places.iter().map(|place| [place.centre; 2]);
        self.grid.rebuild(map, 2.0 * usual, 4 * places.len(), centres);
        let members = self.grid.items();
        self.columns.iter_mut().for_each(|column| column.resize(members.len() + BATCH, 0.0));
        let [xs, ys, radii, groups] = self.columns.each_mut().map(Vec::as_mut_slice);
        for (at, &member) in members.iter().enumerate() {
            [xs[at], ys[at], radii[at], groups[at]] = circle(&places[member as usize], member);
        }

        let mut count = 0;
        for (at, &member) in members.iter().enumerate() {
            // Of two that are no larger than usual, the upper finds the lower. Otherwise the larger
            // finds the smaller, so that bodies of any sizes mix.
            let (centre, radius, group) =
                (Vec2::new(xs[at], ys[at]), radii[at], Vec4::splat(groups[at]));
            let size = Vec4::splat(radius).max(Vec4::splat(usual));
            let range = Vec2::splat(radius + size.x);
            let above = if radius > usual { range } else { range.with_y(0.0) };
            let outline = &outlines[member as usize];
            let inside = Vec4::splat(outline.thickness() as f32);

            let mut buried = 0;
            let mut search = |mut others: Range<usize>| {
                while others.start < others.end && buried < HEAP {
                    let (mut pairs, mut within) = (0, 0);
                    for lane in (0..BATCH).step_by(4) {
                        let four =
                            |column: &[f32]| Vec4::from_slice(&column[others.start + lane..]);
                        let [x, y] = map.shortest_four([four(xs) - centre.x, four(ys) - centre.y]);
                        let (apart, near) = (x * x + y * y, four(radii) + radius);
                        let other_size = four(radii).max(Vec4::splat(usual));
                        let is_above =
                            y.cmpgt(Vec4::ZERO) | y.cmpeq(Vec4::ZERO) & group.cmplt(four(groups));
                        let finds = size.cmpgt(other_size) | size.cmpeq(other_size) & is_above;
                        let is_pair = apart.cmplt(near * near) & finds & group.cmpne(four(groups));
                        pairs |= is_pair.bitmask() << lane;
                        within |= apart.cmplt(inside * inside).bitmask() << lane;
                    }
                    pairs &= (1 << others.len().min(BATCH)) - 1;
                    if pairs & within != 0 {
                        buried += (pairs & within).count_ones();
                    }
                    if self.found.len() < count + BATCH {
                        self.found.resize(2 * (count + BATCH), [0; 2]);
                    }
                    let (found, mut kept) = (&mut self.found[count..count + BATCH], 0);
                    for lane in 0..BATCH {
                        found[kept % BATCH] = [member, (others.start + lane) as u32];
                        kept += pairs as usize >> lane & 1;
                    }
                    (count, others.start) = (count + kept, others.start + BATCH);
                }
            };
            self.grid.rows_within([centre - above, centre + range], |row| {
                // Each starts in another place, or a whole heap would push on the same few.
                let first =
                    if row.len() > 4 * BATCH { row.start + at % row.len() } else { row.start };
                for part in [first..row.end, row.start..first] {
                    search(part);
                }
            });
        }
        self.found[..count].iter_mut().for_each(|pair| pair[1] = members[pair[1] as usize]);
        &self.found[..count]
    }
}
