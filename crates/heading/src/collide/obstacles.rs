//! An outline against all the walls about it.

use glam::{DVec2, IVec2, Vec2};

use super::Outline;
use super::outline::Overlap;
use super::sweep::{Sweep, Touch};
use super::tolerance::FARTHEST;
use crate::{Blocks, Body, Hit, Map};

impl Map {
    /// The first wall that stops any of `blocks` as a body moves by `motion`, without turning.
    ///
    /// The hit's distance is how far the centre went. A body whose centre starts inside a wall
    /// hits it at 0.
    ///
    /// ```
    /// use heading::{Blocks, Body, Map};
    ///
    /// let map = Map::from_text("...#", 10.0)?;
    /// let hit = map.cast_body(&Body::circle([5.0, 5.0], 2.0), [50.0, 0.0], Blocks::BODIES);
    /// assert_eq!(hit.unwrap().distance, 23.0);
    /// # Ok::<(), heading::Error>(())
    /// ```
    #[must_use]
    pub fn cast_body(&self, body: &Body, motion: impl Into<Vec2>, blocks: Blocks) -> Option<Hit> {
        let motion = motion.into().as_dvec2();
        if body.check().is_err() || !motion.is_finite() {
            return None;
        }
        let motion = motion.clamp_length_max(FARTHEST * self.unit());
        self.cast_outline(Outline::of(body, self), motion, blocks).map(|(hit, _)| hit)
    }

    /// The hit, and the share of the motion before it.
    pub(crate) fn cast_outline(
        &self,
        outline: Outline,
        motion: DVec2,
        blocks: Blocks,
    ) -> Option<(Hit, f64)> {
        if self.buries(outline.centre, blocks) {
            let (point, normal) =
                (self.settle(outline.centre), -motion.normalize_or_zero().as_vec2());
            return Some((Hit { cell: self.cell_at(point), point, normal, distance: 0.0 }, 0.0));
        }
        let (touch, cell) = self.sweep(outline, motion, blocks)?;
        let hit = Hit {
            cell: self.wrap_cell(cell),
            point: self.settle(touch.point),
            normal: touch.normal.as_vec2(),
            distance: (motion.length() * touch.time) as f32,
        };
        Some((hit, touch.time))
    }

    /// Whether a body is clear of the walls. Touching is clear.
    #[must_use]
    pub fn fits(&self, body: &Body) -> bool {
        self.can_hold(body) && !self.embeds(&Outline::of(body, self))
    }

    /// Whether a body is sound, and not larger than the whole map.
    #[inline]
    pub(crate) fn can_hold(&self, body: &Body) -> bool {
        body.check().is_ok() && body.shape.reach() <= self.size().max_element()
    }

    #[inline]
    pub(super) fn embeds(&self, outline: &Outline) -> bool {
        self.buries(outline.centre, Blocks::BODIES)
            || self.deepest_overlap(outline, outline.tolerance.embedded()).is_some()
    }

    /// The deepest that an outline overlaps a wall's edge, if by more than `least`.
    #[inline]
    pub(super) fn deepest_overlap(&self, outline: &Outline, mut least: f64) -> Option<Overlap> {
        let mut deepest = None;
        self.edges_in(outline.grown(-least).bounds(), Blocks::BODIES, |edge, _| {
            if let Some(overlap) = outline.overlap(edge, least) {
                (least, deepest) = (overlap.depth, Some(overlap));
            }
        });
        deepest
    }

    /// The first wall that a moving outline touches, and its cell.
    #[inline]
    pub(super) fn sweep(
        &self,
        outline: Outline,
        motion: DVec2,
        blocks: Blocks,
    ) -> Option<(Touch, IVec2)> {
        // A long way is searched in stretches, so that the cost is its length and not its area.
        let [min, max] = outline.grown(outline.tolerance.touch).bounds();
        let stretch = (max - min).min_element().max(2.0 * self.unit());
        let stretches = (motion.abs().max_element() / stretch).min(FARTHEST) as u32 + 1;
        let share = 1.0 / f64::from(stretches);
        let (mut sweep, mut hit_cell) = (Sweep::new(outline, motion), IVec2::ZERO);
        for number in 0..stretches {
            let times = [number, number + 1].map(|number| f64::from(number) * share);
            let [from, to] = times.map(|time| motion * time);
            self.edges_in([min + from.min(to), max + from.max(to)], blocks, |edge, cell| {
                if sweep.meet(edge, 0.0) {
                    hit_cell = cell;
                }
            });
            if sweep.first.is_some_and(|touch| touch.time <= times[1]) {
                break;
            }
        }
        sweep.first.map(|touch| (touch, hit_cell))
    }
}
