//! The flow fields of many bodies, where those of one goal and about one size have the same one.

use glam::Vec2;

use super::Traveller;
use super::flood::{Cost, Flood};
use super::lattice::Lattice;
use super::pages::{Pages, Spares};
use super::spacing::Spacing;
use crate::Map;
use crate::bits::floor;

/// How many lattices are kept for later when nothing uses them.
const MOST_IDLE: usize = 4;

#[derive(Default)]
pub(crate) struct SharedFields {
    sizes: Vec<Size>,
    retired: Vec<Flood>,
    /// Floods draw on one stock, or each would in time hold as many pages as the largest.
    pages: Spares<Cost>,
}

#[derive(Default)]
struct Size {
    lattice: Lattice,
    /// For how many rounds nothing has used it.
    idle: u32,
    /// Each with whether it has been used in this round.
    floods: Vec<(Flood, bool)>,
    /// For each node that is a goal, one more than the index of its flood.
    index: Pages<u32>,
}

impl SharedFields {
    /// As [`FlowField::waypoint`](super::FlowField::waypoint), for points that are on the map.
    pub(crate) fn waypoint(&mut self, map: &Map, traveller: Traveller, goal: Vec2) -> Option<Vec2> {
        if traveller.goes_straight(map, goal) {
            return Some(goal);
        }
        let spacing = Spacing::new(map, size_class(map, traveller.radius));
        let is_for_it = |size: &Size| size.lattice.spacing.radius == spacing.radius;
        let place = self.sizes.iter().position(is_for_it).unwrap_or_else(|| {
            self.sizes.push(Size::default());
            self.sizes.len() - 1
        });
        let Size { lattice, idle, floods, index } = &mut self.sizes[place];
        lattice.update(map, spacing);
        *idle = 0;

        let exit = lattice.exit(map, goal)?;
        let number = index.at(exit);
        if *number == 0 {
            floods.push((self.retired.pop().unwrap_or_default(), true));
            *number = floods.len() as u32;
        }
        let (flood, is_used) = &mut floods[*number as usize - 1];
        *is_used = true;
        std::mem::swap(&mut flood.costs.spares, &mut self.pages);
        flood.update(map, lattice, exit);
        let waypoint = traveller.waypoint(map, lattice, flood, goal);
        std::mem::swap(&mut flood.costs.spares, &mut self.pages);
        waypoint
    }

    /// Frees for other goals the fields that nothing has used since the last call.
    pub(crate) fn end_round(&mut self) {
        for Size { idle, floods, index, .. } in &mut self.sizes {
            for (mut flood, _) in floods.extract_if(.., |(_, is_used)| !std::mem::take(is_used)) {
                flood.retire(&mut self.pages);
                self.retired.push(flood);
            }
            index.clear();
            (1..).zip(&*floods).for_each(|(number, (flood, _))| *index.at(flood.goal) = number);
            *idle = idle.saturating_add(1);
        }
        while self.sizes.iter().filter(|size| size.idle > 1).count() > MOST_IDLE {
            let stalest = (0..self.sizes.len()).max_by_key(|&place| self.sizes[place].idle);
            self.sizes.swap_remove(stalest.unwrap_or_default());
        }
    }
}

/// Rounds a radius up by at most an eighth, so that bodies of every size need few lattices. It
/// still fits every gap along the grid that the true one does.
fn size_class(map: &Map, radius: f32) -> f32 {
    const DROPPED: u64 = (1 << (f64::MANTISSA_DIGITS - 4)) - 1;
    // A radius that is in a class, but for its rounding, stays there.
    let least = f64::from(radius) * (1.0 - 1e-6);
    let tiles = f64::from_bits(((least / map.unit()).to_bits() + DROPPED) & !DROPPED);
    let half_tile = map.tile().as_dvec2() / 2.0;
    let gaps = (floor(least / half_tile) + 1).as_dvec2() * half_tile;
    radius.max(gaps.min_element().min(tiles * map.unit()) as f32)
}
