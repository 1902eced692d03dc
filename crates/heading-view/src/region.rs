//! The parts of a map that are in sight.

use heading::{IVec2, Map, UVec2, Vec2};

use crate::lanes::ROUNDER;

/// A rectangle of a map's cells, each at most once. In a wrapping map it may cross the edges.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    first: IVec2,
    size: IVec2,
    /// The size of the map.
    all: IVec2,
}

impl Region {
    /// The cells from `first` to `last`, as far as the map has them.
    pub(crate) fn new(map: &Map, first: IVec2, last: IVec2) -> Self {
        let all = map.cells().as_ivec2();
        let (first, end) = match map.wraps() {
            true => (first, last + 1),
            false => (first.max(IVec2::ZERO), (last + 1).min(all)),
        };
        Self { first: first.rem_euclid(all), size: (end - first).clamp(IVec2::ZERO, all), all }
    }

    /// The cells that the box between two points touches.
    pub(crate) fn of_box(map: &Map, [low, high]: [Vec2; 2]) -> Self {
        const FARTHEST: IVec2 = IVec2::splat(1 << 29);
        let [first, last] = [low, high].map(|point| {
            ((point - map.origin()) / map.tile()).floor().as_ivec2().clamp(-FARTHEST, FARTHEST)
        });
        Self::new(map, first, last)
    }

    /// With a ring of cells round it.
    pub(crate) fn grown(self, map: &Map) -> Self {
        Self::new(map, self.first - 1, self.first + self.size)
    }

    pub(crate) fn area(self) -> usize {
        self.size.as_usizevec2().element_product()
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        let end = (other.first - self.first).rem_euclid(other.all) + other.size;
        (end.cmple(self.size) | self.size.cmpeq(other.all)).all()
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = IVec2> {
        cells(self.size.as_uvec2()).map(move |step| {
            let cell = self.first + step.as_ivec2();
            IVec2::select(cell.cmplt(self.all), cell, cell - self.all)
        })
    }
}

/// The cells of a grid, row by row.
pub(crate) fn cells(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// The lowest and highest corners of the box round some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    let none = [Vec2::INFINITY, Vec2::NEG_INFINITY];
    points.into_iter().fold(none, |[low, high], point| [low.min(point), high.max(point)])
}

/// Calls `visit` with each shift that brings something at `point` within `reach` of `centre`
/// on both axes. There is at most one, and it is zero, unless the map wraps.
#[inline]
pub(crate) fn for_each_copy(
    map: &Map,
    point: Vec2,
    (centre, reach): (Vec2, Vec2),
    mut visit: impl FnMut(Vec2),
) {
    // Zoomed far out, a tiny map repeats without end.
    const MOST: IVec2 = IVec2::splat(16);
    let (mut nearest, size) = (Vec2::ZERO, map.size());
    if map.wraps() {
        nearest = ((centre - point) / size + ROUNDER - ROUNDER) * size;
    }
    let gap = centre - point - nearest;
    if !gap.abs().cmple(reach).all() {
        return;
    }
    let laps =
        |room: Vec2| if map.wraps() { (room / size).as_ivec2().min(MOST) } else { IVec2::ZERO };
    let (first, last) = (-laps(reach - gap), laps(reach + gap));
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            visit(nearest + IVec2::new(x, y).as_vec2() * size);
        }
    }
}
