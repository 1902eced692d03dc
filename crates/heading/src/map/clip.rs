//! Cuts outlines along grid lines, so that each cell holds just its own part.
//!
//! All points here are in cells, which makes the grid lines whole numbers.

use glam::{DVec2, IVec2};

/// A block of cells, from `min` up to but not including `max`.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub min: IVec2,
    pub max: IVec2,
}

/// What an outline leaves in a region.
pub(super) enum Part<'a> {
    /// A polygon covers all of it.
    Covered,
    /// The region is one cell, and these segments are in it. A polygon's are closed by segments
    /// on the cell's sides.
    Segments(&'a mut [[DVec2; 2]]),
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

    /// The two halves, and the axis along which they follow each other.
    fn halves(self) -> Option<([Self; 2], usize)> {
        let size = self.max - self.min;
        let axis = size.max_position();
        let (mut first, mut second) = (self, self);
        first.max[axis] = self.min[axis] + size[axis] / 2;
        second.min[axis] = first.max[axis];
        (size[axis] > 1).then_some(([first, second], axis))
    }
}

/// Halves the region until a part is trivial, so the cost follows the outline and not the area.
pub(super) fn polygon(
    points: Vec<DVec2>,
    region: Region,
    found: &mut impl FnMut(Region, Part<'_>),
) {
    let mut cutter = Cutter { points, segments: Vec::new(), ends: Vec::new() };
    let first = region.sides().into_iter().fold(0, |first, side| cutter.cut(first, side));
    cutter.divide(first, region, found);
}

struct Cutter {
    /// A stack of outlines, each cut from the one before. The last is the one in hand, and is
    /// known by the index of its `first` point.
    points: Vec<DVec2>,
    segments: Vec<[DVec2; 2]>,
    ends: Vec<DVec2>,
}

impl Cutter {
    /// Stacks the part of the outline within one side, and returns where that starts.
    fn cut(&mut self, first: usize, (axis, line, inward): (usize, f64, f64)) -> usize {
        let (points, end) = (&self.points[first..], self.points.len());
        if points.iter().all(|point| (point[axis] - line) * inward >= 0.0) {
            return first;
        }
        let mut last = DVec2::NAN;
        for index in first..end {
            let next = if index + 1 == end { first } else { index + 1 };
            let Some(part) = clip([self.points[index], self.points[next]], axis, line, inward)
            else {
                continue;
            };
            for point in part {
                if point != last {
                    self.points.push(point);
                    last = point;
                }
            }
        }
        end
    }

    fn divide(&mut self, first: usize, region: Region, found: &mut impl FnMut(Region, Part<'_>)) {
        let points = &self.points[first..];
        let (min, max) = (region.min.as_dvec2(), region.max.as_dvec2());
        let is_inner = |&[a, b]: &[DVec2; 2]| {
            let level = a.cmpeq(b);
            !(level.all() | (level & (a.cmpeq(min) | a.cmpeq(max))).any())
        };
        if !ring(points).any(|segment| is_inner(&segment)) {
            let middle = min.midpoint(max);
            if ring(points).filter(|&[a, b]| crosses_right_of(middle, a, b)).count() % 2 == 1 {
                found(region, Part::Covered);
            }
        } else if let Some((halves, axis)) = region.halves() {
            let (end, line) = (self.points.len(), halves[1].min[axis].into());
            for (half, inward) in halves.into_iter().zip([-1.0, 1.0]) {
                let part = self.cut(first, (axis, line, inward));
                self.divide(part, half, found);
                self.points.truncate(end);
            }
        } else {
            let Self { segments, ends, .. } = self;
            segments.clear();
            ring(points).filter(is_inner).for_each(|segment| segments.push(segment));
            // Clipping a concave polygon joins its parts by runs along the sides, there and back.
            // Pairing the sorted ends keeps what is run an odd number of times, which is the real.
            for (axis, line, _) in region.sides() {
                let is_along =
                    |&[a, b]: &[DVec2; 2]| (a[axis] == line) & (b[axis] == line) & (a != b);
                ends.clear();
                ring(points).filter(is_along).for_each(|segment| ends.extend(segment));
                ends.sort_unstable_by(|a, b| a[1 - axis].total_cmp(&b[1 - axis]));
                segments.extend(ends.as_chunks::<2>().0.iter().filter(|[a, b]| a != b));
            }
            found(region, Part::Segments(segments));
        }
    }
}

/// A segment that lies on a grid line goes to the cells on both sides.
pub(super) fn segment(whole: [DVec2; 2], region: Region, found: &mut impl FnMut(Region, Part<'_>)) {
    let mut sides = region.sides().into_iter();
    let inside = sides.try_fold(whole, |part, (axis, line, inward)| clip(part, axis, line, inward));
    let Some(part) = inside.filter(|[a, b]| a != b) else { return };
    match region.halves() {
        Some((halves, _)) => halves.into_iter().for_each(|half| segment(part, half, found)),
        None => found(region, Part::Segments(&mut [part])),
    }
}

/// Whether a line from `point` toward +x crosses the segment: one step of the even-odd rule.
pub(super) fn crosses_right_of(point: DVec2, a: DVec2, b: DVec2) -> bool {
    (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
}

fn ring(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    let next = |index: usize| *points.get(index + 1).unwrap_or(&points[0]);
    points.iter().enumerate().map(move |(index, &point)| [point, next(index)])
}

/// The part of a segment on the inner side of a grid line.
#[inline(always)]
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
