//! Finds the things that are near a place, among things that move every step.

use std::ops::Range;

use glam::{IVec2, Vec2};

use crate::Map;
use crate::bits::ROUNDER;

/// The range in which [`ROUNDER`] works, with room to spare.
const FARTHEST_CELL: f32 = (1 << 21) as f32;

/// Boxes, listed in each square of a grid that they touch.
///
/// The squares share a table by wrapping round it, so its size follows the work and not the map.
/// A wrapping map is a whole number of tables wide, so its edge needs no care.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    origin: Vec2,
    per_square: Vec2,
    /// One less than the table's sides, which are powers of two.
    mask: IVec2,
    row_shift: u32,
    /// Where each list starts in `items`, and where the last ends.
    starts: Vec<u32>,
    items: Vec<u32>,
    /// A bit for each list that has any. Unlike `starts`, it stays in the nearest cache.
    filled: Vec<u64>,
    /// Each box's first and last square.
    spans: Vec<[IVec2; 2]>,
}

impl Grid {
    /// Lists `boxes` in squares of about `side`, in a table of about `room` lists.
    pub(crate) fn rebuild(
        &mut self,
        map: &Map,
        side: f32,
        room: usize,
        boxes: impl Iterator<Item = [Vec2; 2]>,
    ) {
        let across = (map.size() / side.max(map.tile().min_element() / 16.0)).max(Vec2::ONE);
        let mut table =
            across.as_uvec2().min(glam::UVec2::splat(1 << 18)).map(u32::next_power_of_two);
        self.origin = map.origin();
        self.per_square = if map.wraps() { table.as_vec2() } else { across } / map.size();
        while u64::from(table.x) * u64::from(table.y) > room.max(1) as u64 {
            let longer = table.max_position();
            table[longer] /= 2;
        }
        (self.mask, self.row_shift) = (table.as_ivec2() - 1, table.x.ilog2());

        let (mut spans, mut starts) =
            (std::mem::take(&mut self.spans), std::mem::take(&mut self.starts));
        spans.clear();
        spans.extend(boxes.map(|area| self.span(area)));
        starts.clear();
        starts.resize(table.element_product() as usize + 1, 0);
        let mut filled = std::mem::take(&mut self.filled);
        filled.clear();
        filled.resize(starts.len().div_ceil(64), 0);
        for &span in &spans {
            self.each_list(span, |list| {
                starts[list] += 1;
                filled[list / 64] |= 1 << (list % 64);
            });
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = std::mem::take(&mut self.items);
        items.resize(total as usize, 0);
        for (item, &span) in spans.iter().enumerate().rev() {
            self.each_list(span, |list| {
                starts[list] -= 1;
                items[starts[list] as usize] = item as u32;
            });
        }
        (self.spans, self.starts, self.items, self.filled) = (spans, starts, items, filled);
    }

    /// The longer side of a square.
    pub(crate) fn side(&self) -> f32 {
        self.per_square.min_element().recip()
    }

    /// The boxes that may hold a point, in order.
    #[inline]
    pub(crate) fn at(&self, point: Vec2) -> &[u32] {
        self.list(self.index(square((point - self.origin) * self.per_square)))
    }

    /// Whether [`at`](Self::at) has any.
    #[inline]
    pub(crate) fn has_any_at(&self, point: Vec2) -> bool {
        let list = self.index(square((point - self.origin) * self.per_square));
        self.filled[list / 64] >> (list % 64) & 1 != 0
    }

    /// All the lists, end to end.
    #[inline]
    pub(crate) fn items(&self) -> &[u32] {
        &self.items
    }

    /// Visits the [`items`](Self::items) in the squares of an area, a row at a time. Where the boxes
    /// are points, that is each of them once.
    #[inline(always)]
    pub(crate) fn rows_within(&self, area: [Vec2; 2], mut visit: impl FnMut(Range<usize>)) {
        let [first, last] = self.span(area);
        for y in first.y..=last.y {
            let (mut from, to) = (self.index(first.with_y(y)), self.index(last.with_y(y)));
            loop {
                // A row that runs off the end of the table carries on at its start.
                let end = if from <= to { to } else { from | self.mask.x as usize };
                visit(self.starts[from] as usize..self.starts[end + 1] as usize);
                if end == to {
                    break;
                }
                from &= !self.mask.x as usize;
            }
        }
    }

    /// Visits each box that may touch an area, once.
    #[inline]
    pub(crate) fn within(&self, area: [Vec2; 2], mut visit: impl FnMut(usize)) {
        let [first, last] = self.span(area);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let here = IVec2::new(x, y);
                for &item in self.list(self.index(here)) {
                    // Of the squares that the two share, the one where either begins reports it.
                    let [begins, ends] = self.spans[item as usize];
                    let begins_here = ((here - begins) & self.mask).cmpeq(IVec2::ZERO);
                    let began_before = ((first - begins) & self.mask).cmple(ends - begins);
                    if (here.cmpeq(first) | begins_here & !began_before).all() {
                        visit(item as usize);
                    }
                }
            }
        }
    }

    /// The first and last square of a box, cut so as not to go round the table twice.
    #[inline]
    fn span(&self, area: [Vec2; 2]) -> [IVec2; 2] {
        let limit = Vec2::splat(FARTHEST_CELL);
        let square = |corner: Vec2| {
            square(((corner - self.origin) * self.per_square).max(-limit).min(limit))
        };
        let first = square(area[0]);
        [first, square(area[1]).min(first + self.mask)]
    }

    #[inline]
    fn each_list(&self, [first, last]: [IVec2; 2], mut visit: impl FnMut(usize)) {
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                visit(self.index(IVec2::new(x, y)));
            }
        }
    }

    #[inline]
    fn index(&self, square: IVec2) -> usize {
        let square = square & self.mask;
        (square.y << self.row_shift | square.x) as usize
    }

    #[inline]
    fn list(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// The square of a point that is measured in squares, offset by a multiple of any table's side.
#[inline]
fn square(point: Vec2) -> IVec2 {
    IVec2::new((point.x + ROUNDER).to_bits() as i32, (point.y + ROUNDER).to_bits() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn an_area_finds_each_box_that_touches_it_exactly_once() {
        let mut random = Random::new(3);
        let mut area = |largest| {
            let corner = Vec2::new(random.between(-50.0, 300.0), random.between(-50.0, 300.0));
            [corner, corner + Vec2::new(random.between(0.0, largest), random.between(0.0, largest))]
        };
        let map = Map::new([25, 25], [10.0, 10.0]).unwrap();
        for (room, largest) in [(1, 30.0), (16, 30.0), (16, 400.0), (4096, 30.0), (4096, 400.0)] {
            let boxes: Vec<_> = (0..100).map(|_| area(largest)).collect();
            let mut grid = Grid::default();
            grid.rebuild(&map, 12.0, room, boxes.iter().copied());
            for [min, max] in (0..100).map(|_| area(largest)) {
                let mut visits = [0; 100];
                grid.within([min, max], |item| visits[item] += 1);
                for (visits, [low, high]) in visits.into_iter().zip(&boxes) {
                    let touches = low.cmple(max).all() && high.cmpge(min).all();
                    assert!(visits == 1 || (visits == 0 && !touches));
                }
            }
        }
    }
}
