//! One outline against another. The second is taken as its core's edges, thickened by its radius.

use glam::{DVec2, Vec2};

use super::outline::Overlap;
use super::sweep::{Sweep, Touch};
use super::{Edge, Outline};
use crate::Map;

/// Within this share of a radius, two outlines are nearest where they will touch.
const TOUCHING: f64 = 1.0 / 8.0;

impl Outline {
    /// A disc, which unlike a body may have no radius at all.
    #[inline]
    pub(crate) fn disc(centre: DVec2, radius: f64, map: &Map) -> Self {
        let tolerance = super::tolerance::Tolerance::at(centre, map.unit());
        Self { centre, axis: DVec2::X, half: DVec2::ZERO, radius, tolerance }
    }

    /// How it overlaps another, if by more than `least`. A negative `least` finds gaps too.
    #[inline]
    pub(crate) fn overlap_with(&self, other: &Self, map: &Map, least: f64) -> Option<Overlap> {
        let other = other.at(self.centre + map.shortest(other.centre - self.centre));
        if !self.is_round()
            && !other.is_round()
            && let Some(overlap) = self.crossing(&other)
        {
            return (overlap.depth > least).then_some(overlap);
        }
        // A circle is a point, which is found even when it lies wholly inside a hull.
        let swapped = other.half.length_squared() > self.half.length_squared();
        let (large, small) = if swapped { (&other, self) } else { (self, &other) };
        let (large, mut least, mut deepest) = (large.grown(small.radius), least, None);
        small.core_edges(|edge| {
            if let Some(Overlap { normal, depth }) = large.overlap(edge, least) {
                (least, deepest) = (
                    depth,
                    Some(Overlap { normal: if swapped { -normal } else { normal }, depth }),
                );
            }
        });
        deepest
    }

    /// The shortest way out of another hull, if their cores cross: it is square to one of the sides.
    fn crossing(&self, other: &Self) -> Option<Overlap> {
        let apart = self.centre - other.centre;
        let ways_out = [self.axis, self.axis.perp(), other.axis, other.axis.perp()].map(|axis| {
            let normal = axis * axis.dot(apart).signum();
            Overlap {
                normal,
                depth: (self.support(normal) + other.support(normal) - apart).dot(normal),
            }
        });
        let shortest = ways_out.into_iter().min_by(|a, b| a.depth.total_cmp(&b.depth))?;
        (shortest.depth >= 0.0)
            .then_some(Overlap { depth: shortest.depth + self.radius + other.radius, ..shortest })
    }

    /// A line between it and another at `offset`: the unit vector across the line toward the other,
    /// and the gap that way, which is negative where they overlap.
    ///
    /// The line is drawn where they come nearest as it closes on the other, so it stops that
    /// motion only where the other would. Circles on one spot have no such line, and give zero.
    #[inline(always)]
    pub(crate) fn parting(
        &self,
        other: &Self,
        offset: Vec2,
        closing: Vec2,
        map: &Map,
    ) -> (Vec2, f32) {
        if !(self.is_round() && other.is_round()) {
            let (toward, gap) = self.parting_of_hulls(other, closing.as_dvec2(), map);
            return (toward.as_vec2(), gap as f32);
        }
        let radius = (self.radius + other.radius) as f32;
        let (speed_squared, aside) = (closing.length_squared(), offset.perp_dot(closing));
        let half_chord = (radius * radius * speed_squared - aside * aside).max(0.0).sqrt();
        let time = (offset.dot(closing) - half_chord) / (speed_squared + f32::MIN_POSITIVE);
        let toward = offset - closing * time.clamp(0.0, 1.0);
        let scale = (toward.length_squared() + f32::MIN_POSITIVE).sqrt().recip();
        (toward * scale, offset.dot(toward) * scale - radius)
    }

    #[inline(never)]
    fn parting_of_hulls(&self, other: &Self, closing: DVec2, map: &Map) -> (DVec2, f64) {
        let offset = map.shortest(other.centre - self.centre);
        let nearest = |outline: Self| {
            let overlap = outline.overlap_with(other, map, f64::NEG_INFINITY);
            overlap.map_or(DVec2::X, |overlap| -overlap.normal)
        };
        let gap = |toward: DVec2| {
            (offset - self.support(toward) - other.support(toward)).dot(toward)
                - self.radius
                - other.radius
        };
        let spare = |toward: &DVec2| gap(*toward) - closing.dot(*toward).max(0.0);
        let mut toward = nearest(*self);
        if spare(&toward) < 0.0 && gap(toward) > TOUCHING * other.reach() {
            toward = match self.sweep_toward(other, closing, map) {
                Some(touch) => -touch.normal,
                // A miss is nearest at its end, or in passing.
                None => {
                    let across = closing.perp().normalize();
                    let ways = [nearest(self.at(self.centre + closing)), across, -across];
                    ways.into_iter().max_by(|a, b| spare(a).total_cmp(&spare(b))).unwrap_or(toward)
                }
            };
        }
        (toward, gap(toward))
    }

    /// Where it first touches another that stands still, as it moves toward it.
    #[inline]
    pub(crate) fn sweep_toward(&self, other: &Self, motion: DVec2, map: &Map) -> Option<Touch> {
        let mut sweep = Sweep::new(*self, motion);
        sweep.meet_outline(other, map);
        sweep.first.map(|touch| Touch { point: touch.point + touch.normal * other.radius, ..touch })
    }

    /// Where it first touches another, which is at once if they already overlap.
    #[inline]
    pub(crate) fn strike(&self, other: &Self, motion: DVec2, map: &Map) -> Option<Touch> {
        match self.overlap_with(other, map, 0.0) {
            Some(Overlap { normal, depth }) => Some(Touch::at_once(
                normal,
                depth,
                self.centre - normal * (self.radius - depth).max(0.0),
            )),
            None => self.sweep_toward(other, motion, map),
        }
    }

    #[inline]
    fn core_edges(&self, mut visit: impl FnMut(&Edge)) {
        if self.is_round() {
            let (start, end) = (self.centre, self.centre);
            return visit(&Edge {
                start,
                end,
                tangent: DVec2::X,
                length: 0.0,
                corners: [true, false],
            });
        }
        for edge in Edge::of_box(-self.half, self.half) {
            let [start, end] =
                [edge.start, edge.end].map(|corner| self.centre + self.axis.rotate(corner));
            visit(&Edge { start, end, tangent: self.axis.rotate(edge.tangent), ..edge });
        }
    }
}

impl Sweep {
    /// Tries another outline, which stands still. True if it is the first so far.
    #[inline(always)]
    pub(crate) fn meet_outline(&mut self, other: &Outline, map: &Map) -> bool {
        if other.is_round() && self.outline.is_round() && !map.wraps() {
            return self.meet_disc(other.centre, other.radius);
        }
        // A long way round a wrapping map passes the other again and again.
        let laps = if map.wraps() { (self.motion.abs() / map.extent()).max_element() } else { 0.0 };
        let (stretches, mut is_first) = ((laps * 4.0).min(4096.0) as u32 + 1, false);
        for number in 0..stretches {
            let middle = self.outline.centre
                + self.motion * ((f64::from(number) + 0.5) / f64::from(stretches));
            let nearest = other.at(middle + map.shortest(other.centre - middle));
            nearest.core_edges(|edge| is_first |= self.meet(edge, other.radius));
            if is_first {
                break;
            }
        }
        is_first
    }
}
