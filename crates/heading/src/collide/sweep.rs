//! When a moving outline first touches an edge, in closed form.
//!
//! Everything comes down to a disc against a face or a point. A hull is discs at its corners
//! against the wall's faces, and the wall's corners, moving backward, against its own sides.

use glam::DVec2;

use super::tolerance::{PARALLEL, SHALLOW, Tolerance};
use super::{Edge, Outline};

/// Where a sweep stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// The share of the motion before it.
    pub time: f64,
    pub normal: DVec2,
    /// How far along the normal the outline must go from there to lie exactly on the surface.
    pub depth: f64,
    /// The point of the obstacle that was touched.
    pub point: DVec2,
    /// Whether that is a corner. Where a face ties with one, the face is the real surface and the
    /// corner only a join in it.
    pub on_corner: bool,
}

impl Touch {
    pub(crate) fn at_once(normal: DVec2, depth: f64, point: DVec2) -> Self {
        Self { time: 0.0, normal, depth, point, on_corner: false }
    }
}

/// An outline on its way, and the first thing that it has been found to touch.
#[derive(Debug)]
pub(crate) struct Sweep {
    pub outline: Outline,
    pub motion: DVec2,
    pub first: Option<Touch>,
    /// The unit vector square to the motion.
    across: DVec2,
    /// How far to either side of its centre's line it reaches.
    breadth: f64,
}

impl Sweep {
    #[inline]
    pub(crate) fn new(outline: Outline, motion: DVec2) -> Self {
        let across = motion.perp().normalize_or_zero();
        let core = if outline.is_round() { 0.0 } else { outline.support(across).dot(across) };
        let breadth = core + outline.radius;
        Self { outline, motion, first: None, across, breadth }
    }

    /// Tries an edge whose surface is `thickness` out from it. True if it is the first so far.
    #[inline]
    pub(crate) fn meet(&mut self, edge: &Edge, thickness: f64) -> bool {
        let Outline { centre, radius, tolerance, .. } = self.outline;
        // Judging a graze by the whole line makes it the same at any speed, and for any shape.
        let breadth = self.breadth + thickness;
        let asides = [edge.start, edge.end].map(|end| (end - centre).dot(self.across));
        // It forgives less than a corner does, which leaves room for the step at the next join.
        let clear = breadth - tolerance.face_graze();
        if asides[0].min(asides[1]) >= clear || asides[0].max(asides[1]) <= -clear {
            return false;
        }
        let disc = Disc { centre, motion: self.motion, radius: radius + thickness, tolerance };
        let mut is_first = false;
        if edge.length > 0.0 {
            let normal = edge.tangent.perp() * -edge.tangent.perp_dot(self.motion).signum();
            let corner = if self.outline.is_round() {
                centre
            } else {
                centre + self.outline.support(-normal)
            };
            is_first |= self.keep(Disc { centre: corner, ..disc }.face(edge, normal));
        }
        for (end, point) in [edge.start, edge.end].into_iter().enumerate() {
            let is_corner =
                edge.corners[end] && asides[end].abs() < breadth - tolerance.corner_graze();
            if is_corner && self.outline.is_round() {
                is_first |= self.keep(disc.point(point));
            } else if is_corner {
                is_first |= self.meet_with_hull(point, disc.radius);
            }
        }
        is_first
    }

    /// What [`meet`](Self::meet) comes to for a circle against a circle, as most crowds are.
    #[inline(always)]
    pub(super) fn meet_disc(&mut self, point: DVec2, thickness: f64) -> bool {
        let Outline { centre, radius, tolerance, .. } = self.outline;
        let disc = Disc { centre, motion: self.motion, radius: radius + thickness, tolerance };
        (point - centre).dot(self.across).abs() < self.breadth + thickness
            && self.keep(disc.point(point))
    }

    /// Tries an obstacle's corner against the sides and corners of a hull.
    fn meet_with_hull(&mut self, point: DVec2, radius: f64) -> bool {
        let Outline { centre, axis, half, tolerance, .. } = self.outline;
        let (centre, motion) =
            (self.outline.localise(point - centre), -self.outline.localise(self.motion));
        let (low, high) = (centre.min(centre + motion), centre.max(centre + motion));
        if (low.cmpgt(half + radius) | high.cmplt(-half - radius)).any() {
            return false;
        }
        let disc = Disc { centre, motion, radius, tolerance };
        let mut is_first = false;
        for side in &Edge::of_box(-half, half) {
            for touch in [disc.face(side, -side.tangent.perp()), disc.point(side.start)] {
                is_first |= self.keep(touch.map(|touch| Touch {
                    normal: -axis.rotate(touch.normal),
                    point,
                    on_corner: true,
                    ..touch
                }));
            }
        }
        is_first
    }

    #[inline]
    fn keep(&mut self, touch: Option<Touch>) -> bool {
        let Some(touch) = touch else { return false };
        let order = |touch: &Touch| (touch.time, touch.on_corner, -touch.depth);
        let is_first = self.first.is_none_or(|first| order(&touch) < order(&first));
        if is_first {
            self.first = Some(touch);
        }
        is_first
    }
}

#[derive(Clone, Copy)]
struct Disc {
    centre: DVec2,
    motion: DVec2,
    radius: f64,
    tolerance: Tolerance,
}

impl Disc {
    /// Against the side of an edge that `normal` points out of.
    #[inline]
    fn face(&self, edge: &Edge, normal: DVec2) -> Option<Touch> {
        let from_start = self.centre - edge.start;
        let (height, approach) = (from_start.dot(normal), -self.motion.dot(normal));
        if height < 0.0 || height - self.radius >= approach {
            return None;
        }
        let drift = self.motion.dot(edge.tangent);
        let graze =
            if approach < SHALLOW * drift.abs() { self.tolerance.face_graze() } else { 0.0 };
        let gap = height - self.radius + graze;
        if approach <= PARALLEL * drift.abs() || gap >= approach {
            return None;
        }
        let mut time = if gap <= self.tolerance.touch { 0.0 } else { gap / approach };
        let along = from_start.dot(edge.tangent) + drift * time;
        let beyond = along - along.max(0.0).min(edge.length);
        if beyond.abs() > PARALLEL * edge.length {
            // Past the end for now, but having grazed the corner it may come over the face.
            let wait = -beyond / drift;
            time += wait;
            if !(wait > 0.0 && time < 1.0 && height >= approach * time) {
                return None;
            }
        }
        let height = height - approach * time;
        let point = self.centre + self.motion * time - normal * height;
        Some(Touch { time, normal, depth: self.radius - height, point, on_corner: false })
    }

    #[inline(always)]
    fn point(&self, point: DVec2) -> Option<Touch> {
        let away = self.centre - point;
        // These three are each scaled by the length of the motion, which saves taking its root.
        let (speed_squared, ahead) = (self.motion.length_squared(), -away.dot(self.motion));
        let aside = away.perp_dot(self.motion);
        let half_chord_squared = self.radius * self.radius * speed_squared - aside * aside;
        if ahead <= PARALLEL * aside.abs() || half_chord_squared <= 0.0 {
            return None;
        }

        let outer = self.radius + self.tolerance.touch;
        let mut time = 0.0;
        if away.length_squared() > outer * outer {
            let before = ahead - half_chord_squared.sqrt();
            if before >= speed_squared {
                return None;
            }
            time = before / speed_squared;
        }
        let away = away + self.motion * time;
        let distance = away.length();
        let depth = self.radius - distance;
        Some(Touch { time, normal: away / distance, depth, point, on_corner: true })
    }
}
