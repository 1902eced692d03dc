//! Rays against the walls.

use std::hint::select_unpredictable;

use glam::{BVec4A, DVec2, IVec2, Vec2, Vec4, Vec4Swizzles};

use super::walk::Walk;
use super::{Map, has_edges, mask};
use crate::Blocks;
use crate::collide::Edge;
use crate::collide::tolerance::{FARTHEST, OVERHANG, SLIVER, TIE};

/// Where a cast met a wall.
///
/// ```
/// use heading::{Blocks, Map, Vec2};
///
/// let map = Map::from_text("..#", 10.0)?;
/// let hit = map.cast_ray([5.0, 5.0], Vec2::X, 100.0, Blocks::SHOTS).unwrap();
/// assert_eq!((hit.cell.x, hit.distance, hit.normal), (2, 15.0, Vec2::NEG_X));
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hit {
    /// The wall's cell. The edge of the map is the cell just outside it.
    pub cell: IVec2,
    /// The point on the wall.
    pub point: Vec2,
    /// The unit vector out of the wall.
    pub normal: Vec2,
    /// How far the cast went, in lengths of its direction.
    pub distance: f32,
}

impl Map {
    /// The first wall that stops any of `blocks` along a ray, within `max_distance`.
    ///
    /// Distances are in lengths of `direction`, so a unit vector gives them in the map's units.
    /// A ray that starts inside a wall hits it at 0. One with no direction hits nothing.
    #[must_use]
    #[inline]
    pub fn cast_ray(
        &self,
        origin: impl Into<Vec2>,
        direction: impl Into<Vec2>,
        max_distance: f32,
        blocks: Blocks,
    ) -> Option<Hit> {
        self.cast_ray_between(self.wrap(origin), direction.into(), [0.0, max_distance], blocks)
    }

    /// Casts along a part of a ray. A wall's distance is the same whichever part finds it.
    pub(crate) fn cast_ray_between(
        &self,
        origin: Vec2,
        direction: Vec2,
        [from, to]: [f32; 2],
        blocks: Blocks,
    ) -> Option<Hit> {
        let ray = Ray { map: self, origin, direction, from, blocks };
        ray.hit(&ray.trace(to, |_| {})?, to)
    }

    /// Whether nothing blocks sight between two points. The answer is the same both ways round.
    /// In a wrapping map it looks the short way.
    #[must_use]
    pub fn sees(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        let (from, to) = (self.wrap(from), self.wrap(to));
        let (from, to) = if (from.x, from.y) <= (to.x, to.y) { (from, to) } else { (to, from) };
        let offset = self.offset(from, to);
        if offset == Vec2::ZERO {
            return !self.is_solid(from, Blocks::SIGHT);
        }
        // A point on a wall's surface can be seen.
        let hit = self.cast_ray(from, offset, 1.0, Blocks::SIGHT);
        offset.is_finite() && hit.is_none_or(|hit| hit.distance >= 1.0)
    }
}

/// What a ray meets, in a cell that may lie beyond the side of a wrapping map.
#[derive(Clone, Copy)]
pub(super) enum Surface {
    Face(Face),
    Edge(IVec2, Edge),
    /// The ray starts in the wall.
    Inside(IVec2),
}

/// The face of a full cell, as seen from a ray's origin.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub cell: IVec2,
    /// The axis that it stands across.
    pub axis: usize,
    /// The cell's corner that is nearest the origin, and the way there.
    corner: Vec2,
    gap: Vec2,
}

impl Face {
    /// The face that a ray in this direction sees.
    pub(super) fn edge(&self, map: &Map, direction: Vec2) -> Edge {
        let mut start = self.cell;
        start[self.axis] += i32::from(direction[self.axis] < 0.0);
        Edge::new(map.corner_of(start), map.corner_of(start + IVec2::AXES[1 - self.axis]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ray<'a> {
    pub map: &'a Map,
    pub origin: Vec2,
    pub direction: Vec2,
    /// The distance at which the cast starts.
    pub from: f32,
    pub blocks: Blocks,
}

impl Ray<'_> {
    /// The first surface, which may be a little beyond the distance `to`. `searched` is told of each
    /// cell whose edges are tried.
    #[inline(always)]
    pub(super) fn trace(&self, to: f32, mut searched: impl FnMut(IVec2)) -> Option<Surface> {
        let Self { map, origin, direction, from, blocks } = *self;
        let is_ray = origin.is_finite() && direction.is_finite() && direction != Vec2::ZERO;
        if !(is_ray && to >= from && blocks.intersects(Blocks::ALL)) {
            return None;
        }
        let limit = DVec2::splat(4.0 * FARTHEST);
        let start = map.to_grid(self.start()).clamp(-limit, limit);
        let length = f64::from(to) - f64::from(from);
        let mut walk = Walk::new(start, direction.as_dvec2() * map.per_tile, length);
        let is_full = |byte: u8| byte & blocks.bits() != 0;
        let mut edge_in = |cell, byte| {
            if !has_edges(byte, blocks) || is_full(byte) {
                return None;
            }
            searched(cell);
            self.first_edge(cell).map(|edge| Surface::Edge(cell, edge))
        };

        let first = walk.cell(walk.column, walk.row);
        if map.byte(first) & mask(blocks) != 0 {
            let inside = self.starts_inside(first).then_some(Surface::Inside(first));
            if let Some(surface) = inside.or_else(|| edge_in(first, map.byte(first))) {
                return Some(surface);
            }
        }
        while walk.skip_open_cells(map, mask(blocks)) {
            let (column, row) = (walk.column, walk.exit_row());
            let (beside, ahead) = (walk.cell(column, row), walk.cell(column + 1, row));
            let mut beside_byte = map.byte(beside) * u8::from(row != walk.row);
            // Touching one cell's corner is no hit, but passing between two cells is.
            if walk.exits_by_corner()
                && !is_full(map.byte(ahead))
                && map.byte(walk.cell(column + 1, walk.row)) & mask(blocks) == 0
            {
                beside_byte &= !blocks.bits();
            }
            if let Some(surface) = edge_in(beside, beside_byte) {
                return Some(surface);
            }
            let (is_beside, ahead_byte) = (is_full(beside_byte), map.byte(ahead));
            if is_beside | is_full(ahead_byte) {
                let cell = select_unpredictable(is_beside, beside, ahead);
                let face = self.face(cell, walk.major ^ usize::from(is_beside));
                return Some(Surface::Face(face));
            }
            if let Some(surface) = edge_in(ahead, ahead_byte) {
                return Some(surface);
            }
            walk.advance();
        }
        None
    }

    /// Where it meets a surface that lies across its way, unless that is beyond the distance `to`.
    #[inline(always)]
    pub(super) fn hit(&self, surface: &Surface, to: f32) -> Option<Hit> {
        // Which way a wall faces is too hard to predict for a branch, so these choose by mask.
        const ACROSS: [BVec4A; 2] =
            [BVec4A::new(true, false, true, false), BVec4A::new(false, true, false, true)];
        let Self { map, origin, direction, .. } = *self;
        let mut hit = match *surface {
            Surface::Face(Face { cell, axis, corner, gap }) => {
                let distances = (gap / direction).extend(0.0).extend(0.0);
                let distance = Vec4::select(ACROSS[axis & 1], distances, distances.yxwz()).x.abs();
                let (point, back) = (origin + direction * distance, Vec2::ONE.copysign(-direction));
                let on_face = Vec4::new(corner.x, corner.y, back.x, back.y);
                let both = Vec4::select(ACROSS[axis & 1], on_face, point.extend(0.0).extend(0.0));
                Hit { cell, point: both.xy(), normal: both.zw(), distance }
            }
            Surface::Edge(cell, edge) => {
                let [distance, _, side] = self.crossing(&edge);
                let point = (origin.as_dvec2() + direction.as_dvec2() * distance).as_vec2();
                let normal = (edge.tangent.perp() * 1f64.copysign(side)).as_vec2();
                Hit { cell, point, normal, distance: distance as f32 }
            }
            Surface::Inside(cell) => {
                let normal = -direction.as_dvec2().normalize().as_vec2();
                Hit { cell, point: self.start().as_vec2(), normal, distance: self.from }
            }
        };
        if map.wraps {
            (hit.cell, hit.point) = (map.wrap_cell(hit.cell), map.wrap(hit.point));
        }
        (hit.distance <= to).then_some(hit)
    }

    #[inline]
    fn start(&self) -> DVec2 {
        self.origin.as_dvec2() + self.direction.as_dvec2() * f64::from(self.from)
    }

    #[inline]
    fn face(&self, cell: IVec2, axis: usize) -> Face {
        let far_side = IVec2::from(self.direction.cmplt(Vec2::ZERO));
        let corner = self.map.corner_of(cell + far_side);
        let gap = (corner - self.origin.as_dvec2()).as_vec2();
        Face { cell, axis, corner: corner.as_vec2(), gap }
    }

    /// Looking a sliver ahead lets a ray leave a surface that it starts on.
    #[inline(never)]
    fn starts_inside(&self, cell: IVec2) -> bool {
        let sliver = self.direction.as_dvec2().normalize() * (SLIVER * self.map.unit());
        self.map.full(cell).intersects(self.blocks)
            || self.map.shape_holds(cell, self.start() + sliver, self.blocks)
    }

    /// How far along itself and along an edge their lines cross, and a number whose sign is the
    /// side that it comes from.
    #[inline(always)]
    fn crossing(&self, edge: &Edge) -> [f64; 3] {
        let (to_start, direction) =
            (edge.start - self.origin.as_dvec2(), self.direction.as_dvec2());
        let per_approach = direction.perp_dot(edge.tangent).recip();
        let (distance, along) = (to_start.perp_dot(edge.tangent), to_start.perp_dot(direction));
        [distance * per_approach, along * per_approach, per_approach]
    }

    #[inline(never)]
    fn first_edge(&self, cell: IVec2) -> Option<Edge> {
        let overhang = OVERHANG * self.map.unit();
        let (mut nearest, mut first) = (f64::INFINITY, None);
        self.map.shaped_edges(cell, self.map.byte(cell), self.blocks, |edge| {
            let [distance, along, _] = self.crossing(edge);
            let on_edge = (along >= -overhang) & (along <= edge.length + overhang);
            if on_edge & (distance > self.from.into()) & (distance < nearest) {
                (nearest, first) = (distance - distance.abs() * TIE, Some(*edge));
            }
        });
        first
    }
}
