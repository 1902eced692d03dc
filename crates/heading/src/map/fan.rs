//! Many rays from one point.
//!
//! Where two rays meet the same surface of one cell, no whole cell fits between them, so whatever
//! else is between them is in the cells that they passed. If no corner of that is, every ray between
//! them meets the surface too, and needs only the sums that a single ray ends with.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use glam::{DVec2, IVec2, Vec2};

use super::ray::{Ray, Surface};
use super::{Hit, Map};
use crate::Blocks;
use crate::collide::Edge;
use crate::collide::tolerance::OVERHANG;

/// Splitting longer runs saves no casts, since few surfaces are that wide.
const RUN: usize = 256;
/// A ray that meets nothing answers for those beside it that are up to this much longer.
const SPARE: f32 = 1.05;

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
        let ray =
            Ray { map: self, origin: self.wrap(origin), direction: Vec2::X, from: 0.0, blocks };
        let mut fan = Fan { ray, directions, max_distance, hits };
        let mut from = fan.cast(0);
        while from.index < last {
            let to = fan.cast(last.min(from.index + RUN));
            fan.fill(&from, &to);
            from = to;
        }
    }
}

struct Fan<'a> {
    /// What all its rays share.
    ray: Ray<'a>,
    directions: &'a [Vec2],
    max_distance: f32,
    hits: &'a mut [Option<Hit>],
}

/// A ray that has been cast.
struct Cast {
    index: usize,
    direction: DVec2,
    surface: Option<Surface>,
    /// The slopes to its left and right, up to which it passed no corner.
    clear: DVec2,
}

impl Cast {
    #[inline]
    fn is_clear_to(&self, other: DVec2) -> bool {
        let (ahead, aside) = (self.direction.dot(other), self.direction.perp_dot(other));
        (ahead > 0.0) & (-aside < self.clear.x * ahead) & (aside < self.clear.y * ahead)
    }

    /// How many rays in a row it is clear to.
    fn answers_for<'a>(&self, others: impl Iterator<Item = &'a Vec2>) -> usize {
        others.take_while(|other| self.is_clear_to(other.as_dvec2())).count()
    }

    /// Keeps the clear slopes a `margin` short of a corner, which is measured from the origin.
    #[inline(always)]
    fn pass(&mut self, corner: DVec2, margin: f64, is_in_sight: bool) {
        let (ahead, aside) = (self.direction.dot(corner) + margin, self.direction.perp_dot(corner));
        let asides = DVec2::new(-aside, aside);
        let least = select_unpredictable(is_in_sight & (ahead > 0.0), -margin, f64::INFINITY);
        let counts = asides.cmpgt(DVec2::splat(least));
        self.clear = self.clear.min(DVec2::select(counts, (asides - margin) / ahead, DVec2::ONE));
    }

    fn meets_same_as(&self, other: &Self) -> bool {
        match (&self.surface, &other.surface) {
            (Some(Surface::Face(a)), Some(Surface::Face(b))) => {
                (a.cell, a.axis) == (b.cell, b.axis)
            }
            (Some(Surface::Edge(cell, a)), Some(Surface::Edge(other_cell, b))) => {
                (cell, a.start, a.end) == (other_cell, b.start, b.end)
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl Fan<'_> {
    fn cast(&mut self, index: usize) -> Cast {
        let ray = Ray { direction: self.directions[index], ..self.ray };
        let (map, origin, direction) = (ray.map, ray.origin.as_dvec2(), ray.direction.as_dvec2());
        // A cell that reaches between two rays meets one of them within two tiles.
        let length = direction.length();
        let range = self.max_distance * SPARE + (2.0 * map.tile.max_element() / length) as f32;
        let mut searched = ArrayVec::<IVec2, 32>::new();
        let surface = ray.trace(range, |cell| _ = searched.try_push(cell));
        self.record(index, ray, &surface);

        let edge = match surface {
            Some(Surface::Edge(_, edge)) => Some(edge),
            Some(Surface::Face(face)) => Some(face.edge(map, ray.direction)),
            Some(Surface::Inside(_)) | None => None,
        };
        // With nothing met, two rays must end less than a cell apart.
        let widest = if edge.is_some() { 1.0 } else { map.unit() / (f64::from(range) * length) };
        let widest = if searched.is_full() { 0.0 } else { widest.min(1.0) };
        let mut cast = Cast { index, direction, surface, clear: DVec2::splat(widest) };
        let margin = 2.0 * OVERHANG * map.unit();
        let (on_wall, into_wall) =
            edge.map_or_else(Default::default, |Edge { start, tangent, .. }| {
                (start, tangent.perp() * tangent.perp_dot(direction).signum())
            });
        let mut pass = |edge: &Edge| {
            for corner in [edge.start, edge.end] {
                let is_in_sight = (corner - on_wall).dot(into_wall) <= margin;
                cast.pass(corner - origin, margin * length, is_in_sight);
            }
        };
        if let (Some(Surface::Face(_)), Some(edge)) = (&surface, &edge) {
            pass(edge);
        }
        for cell in searched {
            map.shaped_edges(cell, map.byte(cell), ray.blocks, &mut pass);
        }
        cast
    }

    #[inline(always)]
    fn record(&mut self, index: usize, ray: Ray, surface: &Option<Surface>) {
        self.hits[index] = surface.as_ref().and_then(|surface| ray.hit(surface, self.max_distance));
    }

    /// Does the rays between two that have been cast.
    fn fill(&mut self, from: &Cast, to: &Cast) {
        let between = &self.directions[(from.index + 1).min(to.index)..to.index];
        if between.is_empty() {
            return;
        }
        // The likeliest place for a change is the first corner that either has passed.
        let before_split = if !from.is_clear_to(to.direction) {
            from.answers_for(between.iter()).saturating_sub(1)
        } else if !to.is_clear_to(from.direction) {
            between.len() - to.answers_for(between.iter().rev()).max(1)
        } else if !from.meets_same_as(to) {
            between.len() / 2
        } else {
            return self.share(from, to);
        };
        let split = self.cast(from.index + 1 + before_split);
        self.fill(from, &split);
        self.fill(&split, to);
    }

    /// Gives the rays between two the surface that both of them meet.
    fn share(&mut self, from: &Cast, to: &Cast) {
        let longest = from.direction.length_squared().min(to.direction.length_squared())
            * f64::from(SPARE * SPARE);
        let (ray, sense) = (self.ray, from.direction.perp_dot(to.direction));
        for index in from.index + 1..to.index {
            let direction = self.directions[index];
            let way = direction.as_dvec2();
            let is_between = (from.direction.perp_dot(way) * sense > 0.0)
                & (way.perp_dot(to.direction) * sense > 0.0)
                & (way.length_squared() < if from.surface.is_some() { f64::MAX } else { longest });
            if is_between {
                self.record(index, Ray { direction, ..ray }, &from.surface);
            } else {
                self.cast(index);
            }
        }
    }
}
