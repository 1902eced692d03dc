//! Many rays from one point.
//!
//! Where two rays cross only open floor to the same face of one cell, no cell fits between them,
//! so every ray between them hits that face too. Those are finished four at a time, by the very
//! sums that a single ray ends with.

use glam::{Vec2, Vec4};

use super::ray::Face;
use super::{Hit, Map};
use crate::Blocks;

/// Bisecting longer runs saves no casts, since few faces are that wide.
const RUN: usize = 128;

impl Map {
    /// Casts a ray in each direction, with the same results as [`cast_ray`](Self::cast_ray), bit
    /// for bit. It is several times faster where the directions sweep round in order.
    ///
    /// It stops at the end of the shorter slice.
    ///
    /// ```
    /// use heading::{Blocks, Map, Vec2};
    ///
    /// let map = Map::from_text("...", 10.0)?;
    /// let mut hits = [None; 2];
    /// map.cast_rays([5.0, 5.0], &[Vec2::X, Vec2::Y], 20.0, Blocks::SIGHT, &mut hits);
    /// assert_eq!(hits.map(|hit| hit.map(|hit| hit.distance)), [None, Some(5.0)]);
    /// # Ok::<(), heading::Error>(())
    /// ```
    pub fn cast_rays(
        &self,
        origin: impl Into<Vec2>,
        directions: &[Vec2],
        max_distance: f32,
        blocks: Blocks,
        hits: &mut [Option<Hit>],
    ) {
        let Some(last) = directions.len().min(hits.len()).checked_sub(1) else { return };
        let origin = self.wrap(origin);
        let mut fan = Fan { map: self, origin, directions, max_distance, blocks, hits };
        let mut from = fan.cast(0);
        while from.0 < last {
            let to = fan.cast(last.min(from.0 + RUN));
            fan.fill(from, to);
            from = to;
        }
    }
}

struct Fan<'a> {
    map: &'a Map,
    origin: Vec2,
    directions: &'a [Vec2],
    max_distance: f32,
    blocks: Blocks,
    hits: &'a mut [Option<Hit>],
}

/// A ray that has been cast, and the face that it had an open way to.
type Cast = (usize, Option<Face>);

impl Fan<'_> {
    fn cast(&mut self, ray: usize) -> Cast {
        // A face that is out of range still answers for the rays beside it.
        let part = [0.0, 2.0 * self.max_distance];
        let (hit, face) = self.map.trace(self.origin, self.directions[ray], part, self.blocks);
        self.hits[ray] = hit.filter(|hit| hit.distance <= self.max_distance);
        (ray, face)
    }

    /// Does the rays between two that have been cast.
    fn fill(&mut self, from: Cast, to: Cast) {
        if to.0 - from.0 < 2 {
            return;
        }
        match from.1 {
            Some(face) if from.1 == to.1 => self.fill_face(from.0, to.0, &face),
            _ => {
                let middle = self.cast(from.0.midpoint(to.0));
                self.fill(from, middle);
                self.fill(middle, to);
            }
        }
    }

    fn fill_face(&mut self, from: usize, to: usize, face: &Face) {
        let (axis, other) = (face.axis, 1 - face.axis);
        let slope = |direction: Vec2| direction[other] / direction[axis];
        let ends = [slope(self.directions[from]), slope(self.directions[to])];
        let low = Vec4::splat(ends[0].min(ends[1]));
        let high = Vec4::splat(ends[0].max(ends[1]));
        for first in (from + 1..to).step_by(4) {
            let lane = |lane: usize| self.directions[(first + lane).min(to)];
            let directions @ [a, b, c, d] = [lane(0), lane(1), lane(2), lane(3)];
            let parts = [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y)];

            let slopes = parts[other] / parts[axis];
            let distances = Vec4::splat(face.gap[axis]) / parts[axis];
            let between =
                (slopes.cmpgt(low) & slopes.cmplt(high) & distances.cmpgt(Vec4::ZERO)).bitmask();
            for (lane, ray) in (first..to).take(4).enumerate() {
                if between >> lane & 1 == 0 {
                    self.cast(ray);
                    continue;
                }
                let mut hit = face.hit(self.origin, directions[lane], distances[lane]);
                if self.map.wraps {
                    (hit.cell, hit.point) =
                        (self.map.wrap_cell(hit.cell), self.map.wrap(hit.point));
                }
                self.hits[ray] = (hit.distance <= self.max_distance).then_some(hit);
            }
        }
    }
}
