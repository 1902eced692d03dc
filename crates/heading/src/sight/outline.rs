//! The outline of all that is seen from a point.

use glam::{DVec2, Vec2};

use super::horizon::Horizon;
use crate::collide::Edge;
use crate::collide::tolerance::SLIVER;
use crate::error::finite_vector;
use crate::{Blocks, Map};

impl Map {
    /// Replaces `polygon` with the exact outline of what can be seen from a point, up to `range`
    /// along each axis. It runs clockwise, and each side makes a triangle with the eye.
    ///
    /// It is empty from inside a wall. On a wrapping map it reaches half way round at the most,
    /// and its corners lie about `eye` rather than within the map.
    ///
    /// ```
    /// use heading::{Map, Vec2};
    ///
    /// let (map, mut lit) = (Map::from_text("..#.", 10.0)?, Vec::new());
    /// map.visible_from([5.0, 5.0], f32::INFINITY, &mut lit);
    /// assert_eq!(lit.len(), 4);
    /// assert!(lit.contains(&Vec2::new(20.0, 0.0)) && lit.contains(&Vec2::new(20.0, 10.0)));
    /// # Ok::<(), heading::Error>(())
    /// ```
    pub fn visible_from(&self, eye: impl Into<Vec2>, range: f32, polygon: &mut Vec<Vec2>) {
        polygon.clear();
        let eye = eye.into();
        let is_sound = finite_vector("eye", eye).is_ok() && range > 0.0;
        let Some(place) = is_sound.then(|| self.viewpoint(eye.as_dvec2())).flatten() else {
            return;
        };
        let most =
            if self.wraps() { self.extent() / 2.0 } else { self.extent() + self.tile().as_dvec2() };
        let range = most.min(DVec2::splat(range.into()));
        Horizon::with(|horizon| {
            for axis in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                self.look(place, axis, range, horizon);
            }
            polygon.extend(horizon.corners().map(|corner| (place + corner).as_vec2()));
        });
        polygon.dedup();
    }

    /// A wall that passes through the eye has no side to hide, so an eye on one steps off it.
    fn viewpoint(&self, eye: DVec2) -> Option<DVec2> {
        let step = 100.0 * SLIVER * self.unit();
        let aside = [DVec2::new(0.6, 0.8), DVec2::new(-0.8, 0.6)].map(|way| way * step);
        [eye, eye + aside[0], eye + aside[1], eye - aside[0], eye - aside[1]].into_iter().find(
            |&place| {
                let mut is_free = !self.buries(place, Blocks::SIGHT);
                self.edges_in([place - step, place + step], Blocks::SIGHT, |edge, _| {
                    is_free &= edge.nearest_to(place).distance(place) > step / 100.0;
                });
                is_free
            },
        )
    }

    /// Looks through the quarter turn about an axis, in strips from near to far, and only where
    /// nothing has closed the view. So the cost follows what is seen, and not the range.
    fn look(&self, eye: DVec2, axis: DVec2, range: DVec2, horizon: &mut Horizon) {
        let local = |offset: DVec2| axis.with_y(-axis.y).rotate(offset);
        let range = local(range).abs();
        horizon.start_quarter(range.x);
        for side in &Edge::of_box(-range, range) {
            horizon.add(side.start, side.end);
        }
        let (tile, mut near) = (local(self.tile().as_dvec2()).x.abs(), 0.0_f64);
        while horizon.next_opening(near, -1.0).is_some() {
            // Strips share their border cells, so deeper ones waste less where the view is long.
            let (far, mut done) = (near + (near / 8.0).clamp(2.0 * tile, 16.0 * tile), -1.0);
            while let Some([left, right]) = horizon.next_opening(near, done) {
                let low = DVec2::new(near, (left * near).min(left * far));
                let high = DVec2::new(far, (right * near).max(right * far));
                let [a, b] = [low, high].map(|corner| eye + axis.rotate(corner));
                let margin = SLIVER * self.unit();
                self.edges_in([a.min(b) - margin, a.max(b) + margin], Blocks::SIGHT, |edge, _| {
                    horizon.add(local(edge.start - eye), local(edge.end - eye));
                });
                done = right;
            }
            near = far;
        }
        horizon.end_quarter(axis);
    }
}
