//! The nearest wall in every direction.
//!
//! Within a quarter turn about +x, a direction is its slope y / x, and a wall's nearness, 1 / x, is
//! linear in that. So the view is the upper envelope of straight lines, and walls that cross each
//! other need no case of their own.

use std::cell::RefCell;

use glam::DVec2;

/// A gap narrower than this slope is the rounding of a join, and a wall that narrow is edge on.
const HAIRLINE: f64 = 1e-9;
/// Walls whose nearness differs by less than this share are the same.
const SAME: f64 = 1e-9;

/// A wall's nearness straight ahead, and how that grows with the slope.
#[derive(Clone, Copy, PartialEq)]
struct Line(DVec2);

impl Line {
    fn nearness(self, slope: f64) -> f64 {
        self.0.x + self.0.y * slope
    }
}

/// A range of slopes in which one wall is the nearest.
#[derive(Clone, Copy)]
struct Span {
    left: f64,
    right: f64,
    line: Line,
}

#[derive(Default)]
pub(super) struct Horizon {
    /// They cover the slopes from −1 to 1, in order.
    spans: Vec<Span>,
    patch: Vec<Span>,
    /// The ends of the spans of the quarters that are done.
    outline: Vec<DVec2>,
}

impl Horizon {
    /// Lends an empty one, whose memory is kept for the thread's next call.
    pub(super) fn with(work: impl FnOnce(&mut Self)) {
        thread_local!(static KEPT: RefCell<Horizon> = RefCell::default());
        KEPT.with_borrow_mut(|horizon| {
            horizon.outline.clear();
            work(horizon);
        });
    }

    pub(super) fn start_quarter(&mut self, range: f64) {
        self.spans.clear();
        self.spans.push(Span { left: -1.0, right: 1.0, line: Line(DVec2::X / range) });
    }

    /// Hides what is behind a wall, whose ends are measured from the eye.
    pub(super) fn add(&mut self, start: DVec2, end: DVec2) {
        let (start, end) = if start.perp_dot(end) > 0.0 { (start, end) } else { (end, start) };
        // An end that is behind the eye lies beyond that side of the quarter.
        let left = if start.x > 0.0 { start.y / start.x } else { -1.0 }.max(-1.0);
        let right = if end.x > 0.0 { end.y / end.x } else { 1.0 }.min(1.0);
        let is_edge_on = start.perp_dot(end) <= HAIRLINE * start.dot(end).max(0.0);
        if right - left < HAIRLINE || start.x.max(end.x) <= 0.0 || is_edge_on {
            return;
        }
        let line = Line((start - end).perp() / start.perp_dot(end));
        let first = self.spans.partition_point(|span| span.right <= left);
        let last = self.spans.partition_point(|span| span.left < right);
        let covered = |span: &Span| {
            let ends = [left.max(span.left), right.min(span.right)];
            let gains = ends.map(|end| line.nearness(end) - span.line.nearness(end));
            let least = SAME * line.nearness(ends[0]).min(line.nearness(ends[1]));
            let crossing = ends[0] + (ends[1] - ends[0]) * gains[0] / (gains[0] - gains[1]);
            (gains[0].max(gains[1]) > least).then_some(match gains {
                [gain, _] if gain < -least => [crossing, ends[1]],
                [_, gain] if gain < -least => [ends[0], crossing],
                _ => ends,
            })
        };
        self.patch.clear();
        for span in &self.spans[first..last] {
            let [left, right] = covered(span).unwrap_or([span.right; 2]);
            let parts = [
                Span { right: left, ..*span },
                Span { left, right, line },
                Span { left: right, ..*span },
            ];
            for part in parts.into_iter().filter(|part| part.left < part.right) {
                match self.patch.last_mut() {
                    Some(last) if last.line == part.line => last.right = part.right,
                    _ => self.patch.push(part),
                }
            }
        }
        self.spans.splice(first..last, self.patch.iter().copied());
    }

    /// The first run of slopes past `after` in which the view reaches beyond `depth`.
    pub(super) fn next_opening(&self, depth: f64, after: f64) -> Option<[f64; 2]> {
        let is_open = |span: &Span| {
            let farthest = span.line.nearness(span.left).min(span.line.nearness(span.right));
            span.right - span.left >= HAIRLINE && farthest * depth < 1.0
        };
        let spans = &self.spans[self.spans.partition_point(|span| span.right <= after)..];
        let mut run =
            spans.iter().skip_while(|span| !is_open(span)).take_while(|span| is_open(span));
        let first = run.next()?;
        Some([first.left, run.last().unwrap_or(first).right])
    }

    pub(super) fn end_quarter(&mut self, axis: DVec2) {
        for span in self.spans.iter().filter(|span| span.right - span.left >= HAIRLINE) {
            for slope in [span.left, span.right] {
                let corner = axis.rotate(DVec2::new(1.0, slope) / span.line.nearness(slope));
                if self.outline.last().is_none_or(|&last| !is_same(last, corner)) {
                    self.outline.push(corner);
                }
            }
        }
    }

    /// The outline's points, from the eye, less those along a straight wall.
    pub(super) fn corners(&self) -> impl Iterator<Item = DVec2> {
        let outline = match self.outline.as_slice() {
            [first, .., last] if is_same(*first, *last) => &self.outline[1..],
            outline => outline,
        };
        let at = |number: usize| outline[number % outline.len()];
        (0..outline.len()).filter_map(move |number| {
            let [before, corner, after] = [number, number + 1, number + 2].map(at);
            let (arriving, leaving) = ((corner - before).normalize(), (after - corner).normalize());
            (!is_same(arriving, leaving)).then_some(corner)
        })
    }
}

fn is_same(a: DVec2, b: DVec2) -> bool {
    a.distance(b) <= 10.0 * SAME * a.length()
}
