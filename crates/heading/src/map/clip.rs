//! Cuts outlines along grid lines, so that each cell holds just its own part.
//!
//! All points here are in cells, which makes the grid lines whole numbers.

use std::borrow::Cow;

use glam::{DVec2, IVec2};

/// A block of cells, from `min` up to but not including `max`.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub min: IVec2,
    pub max: IVec2,
}

/// What an outline leaves in a region.
pub(super) enum Part {
    /// A polygon covers all of it.
    Covered,
    /// The region is one cell, and these segments are in it. A polygon's are closed by segments
    /// on the cell's sides.
    Segments(Vec<[DVec2; 2]>),
}

impl Region {
    pub(super) fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }

    /// The axis and place of each side, and the sign of the way in.
    fn sides(self) -> [(usize, f64, f64); 4] {
        let (min, max) = (self.min.as_dvec2(), self.max.as_dvec2());
        [(0, min.x, 1.0), (0, max.x, -1.0), (1, min.y, 1.0), (1, max.y, -1.0)]
    }

    fn halves(self) -> Option<[Self; 2]> {
        let size = self.max - self.min;
        let axis = size.max_position();
        let (mut first, mut second) = (self, self);
        first.max[axis] = self.min[axis] + size[axis] / 2;
        second.min[axis] = first.max[axis];
        (size[axis] > 1).then_some([first, second])
    }
}

/// Halves the region until a part is trivial, so the cost follows the outline and not the area.
pub(super) fn polygon(points: &[DVec2], region: Region, found: &mut impl FnMut(Region, Part)) {
    let mut points = Cow::Borrowed(points);
    for (axis, line, inward) in region.sides() {
        if points.iter().any(|point| (point[axis] - line) * inward < 0.0) {
            let mut kept = Vec::with_capacity(2 * points.len());
            for [a, b] in ring(&points) {
                kept.extend(clip([a, b], axis, line, inward).into_iter().flatten());
            }
            kept.dedup();
            points = Cow::Owned(kept);
        }
    }
    let on_side =
        |[a, b]: [DVec2; 2], (axis, line, _): (usize, f64, f64)| a[axis] == line && b[axis] == line;
    let is_inner =
        |&[a, b]: &[DVec2; 2]| a != b && !region.sides().iter().any(|&side| on_side([a, b], side));
    if !ring(&points).any(|segment| is_inner(&segment)) {
        let middle = (region.min + region.max).as_dvec2() / 2.0;
        if ring(&points).filter(|&[a, b]| crosses_right_of(middle, a, b)).count() % 2 == 1 {
            found(region, Part::Covered);
        }
    } else if let Some(halves) = region.halves() {
        halves.into_iter().for_each(|half| polygon(&points, half, found));
    } else {
        // Clipping a concave polygon joins its parts by runs along the sides, there and back.
        // Pairing the sorted ends keeps what is run an odd number of times, which is the real.
        let (mut segments, mut ends) = (Vec::with_capacity(points.len()), Vec::new());
        segments.extend(ring(&points).filter(is_inner));
        for side in region.sides() {
            let along = 1 - side.0;
            ends.clear();
            ends.extend(ring(&points).filter(|&segment| on_side(segment, side)).flatten());
            ends.sort_by(|a: &DVec2, b| a[along].total_cmp(&b[along]));
            segments.extend(ends.as_chunks::<2>().0.iter().filter(|[a, b]| a != b));
        }
        found(region, Part::Segments(segments));
    }
}

/// A segment that lies on a grid line goes to the cells on both sides.
pub(super) fn segment(whole: [DVec2; 2], region: Region, found: &mut impl FnMut(Region, Part)) {
    let mut sides = region.sides().into_iter();
    let inside = sides.try_fold(whole, |part, (axis, line, inward)| clip(part, axis, line, inward));
    let Some(part) = inside.filter(|[a, b]| a != b) else { return };
    match region.halves() {
        Some(halves) => halves.into_iter().for_each(|half| segment(part, half, found)),
        None => found(region, Part::Segments(vec![part])),
    }
}

/// Whether a line from `point` toward +x crosses the segment: one step of the even-odd rule.
pub(super) fn crosses_right_of(point: DVec2, a: DVec2, b: DVec2) -> bool {
    (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
}

fn ring(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The part of a segment on the inner side of a grid line.
fn clip([a, b]: [DVec2; 2], axis: usize, line: f64, inward: f64) -> Option<[DVec2; 2]> {
    let crossing = || {
        let mut point = a + (b - a) * ((line - a[axis]) / (b[axis] - a[axis]));
        point[axis] = line;
        point.clamp(a.min(b), a.max(b))
    };
    let (depth_a, depth_b) = ((a[axis] - line) * inward, (b[axis] - line) * inward);
    match (depth_a >= 0.0, depth_b >= 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, if depth_a == 0.0 { a } else { crossing() }]),
        (false, true) => Some([if depth_b == 0.0 { b } else { crossing() }, b]),
        (false, false) => None,
    }
}
