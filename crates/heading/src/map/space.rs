//! Points, cells and the ways between them, on a map that may wrap.

use glam::{DVec2, IVec2, Vec2, Vec4};

use super::Map;
use crate::bits::{ROUNDER, floor};

impl Map {
    /// The cell that holds a point. It may be outside the map, unless the map wraps.
    #[must_use]
    #[inline]
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        self.wrap_cell(floor((point.into().as_dvec2() - self.origin) / self.tile))
    }

    /// The middle of a cell.
    #[must_use]
    #[inline]
    pub fn centre_of(&self, cell: impl Into<IVec2>) -> Vec2 {
        (self.corner_of(cell.into()) + self.tile / 2.0).as_vec2()
    }

    /// The same place, within the map if it wraps.
    #[must_use]
    #[inline]
    pub fn wrap(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        if self.wraps { self.settle(point.as_dvec2()) } else { point }
    }

    /// The shortest vector from one point to another: across the edge, if the map wraps.
    #[must_use]
    #[inline]
    pub fn offset(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Vec2 {
        let (from, to) = (from.into(), to.into());
        if self.wraps {
            self.shortest(to.as_dvec2() - from.as_dvec2()).as_vec2()
        } else {
            to - from
        }
    }

    #[inline]
    pub(crate) fn wrap_cell(&self, cell: IVec2) -> IVec2 {
        if self.wraps && !self.holds(cell) { cell.rem_euclid(self.count) } else { cell }
    }

    #[inline]
    pub(crate) fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.origin + cell.as_dvec2() * self.tile
    }

    /// A point's place on the grid, in cells.
    #[inline]
    pub(crate) fn to_grid(&self, point: DVec2) -> DVec2 {
        (point - self.origin) * self.per_tile
    }

    #[inline]
    pub(crate) fn extent(&self) -> DVec2 {
        self.count.as_dvec2() * self.tile
    }

    /// The shorter side of a cell, which lengths are judged by.
    #[inline]
    pub(crate) fn unit(&self) -> f64 {
        self.tile.min_element()
    }

    #[inline]
    pub(crate) fn shortest(&self, offset: DVec2) -> DVec2 {
        if self.wraps && offset.abs().cmpgt(self.extent() / 2.0).any() {
            offset - (offset / self.extent()).round() * self.extent()
        } else {
            offset
        }
    }

    /// The same for four offsets, given as their x and their y.
    #[inline(always)]
    pub(crate) fn shortest_four(&self, [x, y]: [Vec4; 2]) -> [Vec4; 2] {
        let shortest =
            |offsets: Vec4, size: f32| offsets - (offsets / size + ROUNDER - ROUNDER) * size;
        if self.wraps { [shortest(x, self.size().x), shortest(y, self.size().y)] } else { [x, y] }
    }

    /// Wraps a point and rounds it for the caller.
    #[inline]
    pub(crate) fn settle(&self, point: DVec2) -> Vec2 {
        if !self.wraps {
            return point.as_vec2();
        }
        let (within, extent) = (point - self.origin, self.extent());
        let outside = within.cmplt(DVec2::ZERO) | within.cmpge(extent);
        let point = if outside.any() { self.origin + within.rem_euclid(extent) } else { point };
        // Rounding may land on the far edge, which belongs to the near one.
        let point = point.as_vec2();
        Vec2::select(point.cmpge((self.origin + extent).as_vec2()), self.origin(), point)
    }

    /// The first and last cell that a box touches, less those that could add nothing: past the
    /// border, or round a wrapping map again and again.
    #[inline(always)]
    pub(crate) fn cells_in(&self, [min, max]: [DVec2; 2]) -> [IVec2; 2] {
        let (first, last) = (floor(self.to_grid(min)), floor(self.to_grid(max)));
        if self.wraps {
            let middle = (first + last) / 2;
            [first.max(middle - self.count * 2 - 2), last.min(middle + self.count * 2 + 2)]
        } else {
            [first.max(IVec2::NEG_ONE), last.min(self.count)]
        }
    }
}
