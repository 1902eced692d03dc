//! A straight piece of an obstacle.

use glam::DVec2;

/// A segment that is solid from both sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub start: DVec2,
    pub end: DVec2,
    /// The unit vector from start to end.
    pub tangent: DVec2,
    pub length: f64,
    /// Whether a body can hit its start, and its end. Not where a flat wall carries on, nor where
    /// the next edge answers for the point.
    pub corners: [bool; 2],
}

impl Edge {
    pub(crate) fn new(start: DVec2, end: DVec2) -> Self {
        let length = start.distance(end);
        let tangent = if length > 0.0 { (end - start) / length } else { DVec2::X };
        Self { start, end, tangent, length, corners: [true; 2] }
    }

    /// The top, right, bottom and left of a box, clockwise.
    #[inline]
    pub(crate) fn of_box(min: DVec2, max: DVec2) -> [Self; 4] {
        let (top_right, bottom_left, size) = (min.with_x(max.x), min.with_y(max.y), max - min);
        let edge = |start, end, tangent, length| Self {
            start,
            end,
            tangent,
            length,
            corners: [true, false],
        };
        [
            edge(min, top_right, DVec2::X, size.x),
            edge(top_right, max, DVec2::Y, size.y),
            edge(max, bottom_left, DVec2::NEG_X, size.x),
            edge(bottom_left, min, DVec2::NEG_Y, size.y),
        ]
    }

    #[inline]
    pub(crate) fn shifted(self, by: DVec2) -> Self {
        Self { start: self.start + by, end: self.end + by, ..self }
    }

    #[inline]
    pub(crate) fn nearest_to(&self, point: DVec2) -> DVec2 {
        let along = (point - self.start).dot(self.tangent);
        self.start + self.tangent * along.max(0.0).min(self.length)
    }
}
