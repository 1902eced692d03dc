//! Rays against the walls.
//!
//! A ray is walked one column of cells at a time along its longer axis, in fixed point. That is
//! exact, so nothing slips between cells, and no step waits for a comparison in the one before.

use std::hint::select_unpredictable;

use glam::{BVec4A, DVec2, IVec2, Vec2, Vec4, Vec4Swizzles};

use super::{Map, ROUNDER, has_edges, mask};
use crate::Blocks;
use crate::collide::tolerance::{FARTHEST, SLIVER};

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

const FRACTION_BITS: u32 = 40;
const ONE: i64 = 1 << FRACTION_BITS;

/// The face of a full cell, as seen from a ray's origin.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Face {
    pub cell: IVec2,
    /// The axis that it stands across.
    pub axis: usize,
    /// The cell's corner that is nearest the origin, and the way there.
    pub corner: Vec2,
    pub gap: Vec2,
}

impl Face {
    /// Which way a wall faces is too hard to predict for a branch, so these choose by mask.
    const ACROSS: [BVec4A; 2] =
        [BVec4A::new(true, false, true, false), BVec4A::new(false, true, false, true)];

    #[inline]
    fn distance(&self, direction: Vec2) -> f32 {
        let both = (self.gap / direction).extend(0.0).extend(0.0);
        Vec4::select(Self::ACROSS[self.axis & 1], both, both.yxwz()).x.abs()
    }

    #[inline]
    pub(super) fn hit(&self, origin: Vec2, direction: Vec2, distance: f32) -> Hit {
        let (point, back) = (origin + direction * distance, Vec2::ONE.copysign(-direction));
        let on_face = Vec4::new(self.corner.x, self.corner.y, back.x, back.y);
        let both =
            Vec4::select(Self::ACROSS[self.axis & 1], on_face, point.extend(0.0).extend(0.0));
        Hit { cell: self.cell, point: both.xy(), normal: both.zw(), distance }
    }
}

/// A ray on the grid, mirrored and transposed to run along +x and at most as fast along +y.
struct Walk {
    /// The real axis of the columns.
    major: usize,
    /// All ones along an axis that is mirrored, since `!n` is the mirror image of cell `n`.
    mirror: IVec2,
    column: i32,
    row: i32,
    last_column: i32,
    /// Its height where it leaves this column, and its rise for each column.
    exit: i64,
    slope: i64,
}

impl Walk {
    #[inline]
    fn new(start: DVec2, direction: DVec2, max_distance: f64) -> Self {
        let speeds = direction.abs();
        let is_steep = speeds.y > speeds.x;
        let (fast, slow) = (speeds.max_element(), speeds.min_element());
        let fixed = |value: f64| (value * ONE as f64 + 0.5f64.copysign(value)) as i64;
        // Adding zero makes −0 positive.
        let signs =
            [direction.x + 0.0, direction.y + 0.0].map(|speed| speed.to_bits() as i64 >> 63);
        let order = |[x, y]: [i64; 2]| {
            [select_unpredictable(is_steep, y, x), select_unpredictable(is_steep, x, y)]
        };
        let [x, y] = order([fixed(start.x) * (signs[0] | 1), fixed(start.y) * (signs[1] | 1)]);
        let [mirror_x, mirror_y] = order(signs);
        let (column, slope) = ((x >> FRACTION_BITS) as i32, slow / fast);
        let rise =
            |run: f64| (run * slope + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64;
        Self {
            major: is_steep.into(),
            mirror: IVec2::new(mirror_x as i32, mirror_y as i32),
            column,
            row: (y >> FRACTION_BITS) as i32,
            last_column: column + (fast * max_distance).min(FARTHEST) as i32 + 1,
            exit: y + rise((ONE - (x & (ONE - 1))) as f64),
            slope: rise(ONE as f64),
        }
    }

    #[inline]
    fn cell(&self, column: i32, row: i32) -> IVec2 {
        let cell = IVec2::new(column, row) ^ self.mirror;
        select_unpredictable(self.major == 0, cell, IVec2::new(cell.y, cell.x))
    }

    #[inline]
    fn exit_row(&self) -> i32 {
        (self.exit >> FRACTION_BITS) as i32
    }

    #[inline]
    fn advance(&mut self) {
        (self.column, self.row) = (self.column + 1, self.exit_row());
        self.exit += self.slope;
    }

    /// Runs on until the next step would enter a cell that needs a look. False at the end.
    #[inline]
    fn skip_open_cells(&mut self, map: &Map, mask: u8) -> bool {
        let stride = |axis: usize| select_unpredictable(axis == 0, 1, map.stride() as isize);
        let column_step = stride(self.major) * (self.mirror.x | 1) as isize;
        let row_step = stride(1 - self.major) * (self.mirror.y | 1) as isize;
        let here = map.index(map.wrap_cell(self.cell(self.column, self.row))) as isize;
        let mut row_zero = here.wrapping_sub((self.row as isize).wrapping_mul(row_step));
        let bytes = map.bytes.as_slice();
        while self.column <= self.last_column {
            let beside = row_zero.wrapping_add((self.exit_row() as isize).wrapping_mul(row_step));
            if (bytes[beside as usize] | bytes[(beside + column_step) as usize]) & mask != 0 {
                return true;
            }
            row_zero = row_zero.wrapping_add(column_step);
            self.advance();
        }
        false
    }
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
        part: [f32; 2],
        blocks: Blocks,
    ) -> Option<Hit> {
        self.trace(origin, direction, part, blocks).0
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

    /// Also gives the face that was hit, where the way to it was all open floor.
    #[inline(always)]
    pub(super) fn trace(
        &self,
        origin: Vec2,
        direction: Vec2,
        [from, max_distance]: [f32; 2],
        blocks: Blocks,
    ) -> (Option<Hit>, Option<Face>) {
        let is_ray = origin.is_finite() && direction.is_finite() && direction != Vec2::ZERO;
        if !(is_ray && max_distance >= from && blocks.intersects(Blocks::ALL)) {
            return (None, None);
        }
        let ray = Ray { map: self, origin, direction, from, blocks };
        let start = self
            .to_grid(ray.start())
            .clamp(DVec2::splat(-4.0 * FARTHEST), DVec2::splat(4.0 * FARTHEST));
        let length = f64::from(max_distance) - f64::from(from);
        let mut walk = Walk::new(start, direction.as_dvec2() * self.per_tile, length);
        let within_range = |hit: Hit| (hit.distance <= max_distance).then_some(hit);

        let first = walk.cell(walk.column, walk.row);
        let mut all_open = self.byte(first) & mask(blocks) == 0;
        if !all_open && let Some(hit) = ray.leave(first) {
            return (within_range(hit), None);
        }
        while walk.skip_open_cells(self, mask(blocks)) {
            let (column, row) = (walk.column, walk.exit_row());
            let (beside, ahead) = (walk.cell(column, row), walk.cell(column + 1, row));
            let through_corner = walk.exit & (ONE - 1) == 0;
            let mut beside_byte = self.byte(beside) * u8::from(row != walk.row);
            // Touching one cell's corner is no hit, but passing between two cells is.
            if through_corner
                && self.byte(ahead) & blocks.bits() == 0
                && self.byte(walk.cell(column + 1, walk.row)) & mask(blocks) == 0
            {
                beside_byte &= !blocks.bits();
            }
            let is_full = |byte: u8| byte & blocks.bits() != 0;
            let edges_of = |cell, byte| {
                (has_edges(byte, blocks) && !is_full(byte)).then(|| ray.hit_edges(cell)).flatten()
            };
            if let Some(hit) = edges_of(beside, beside_byte) {
                return (within_range(hit), None);
            }
            let (is_beside, ahead_byte) = (is_full(beside_byte), self.byte(ahead));
            if is_beside | is_full(ahead_byte) {
                let face = ray.face(
                    select_unpredictable(is_beside, beside, ahead),
                    walk.major ^ usize::from(is_beside),
                );
                let mut hit = face.hit(origin, direction, face.distance(direction));
                if self.wraps {
                    (hit.cell, hit.point) = (self.wrap_cell(hit.cell), self.wrap(hit.point));
                }
                let is_plain = all_open && !through_corner && !has_edges(beside_byte, blocks);
                return (within_range(hit), is_plain.then_some(face));
            }
            if let Some(hit) = edges_of(ahead, ahead_byte) {
                return (within_range(hit), None);
            }
            all_open = false;
            walk.advance();
        }
        (None, None)
    }
}

struct Ray<'a> {
    map: &'a Map,
    origin: Vec2,
    direction: Vec2,
    /// The distance at which the cast starts.
    from: f32,
    blocks: Blocks,
}

impl Ray<'_> {
    #[inline]
    fn start(&self) -> DVec2 {
        self.origin.as_dvec2() + self.direction.as_dvec2() * f64::from(self.from)
    }
    #[inline]
    fn face(&self, cell: IVec2, axis: usize) -> Face {
        let far_side = IVec2::from(self.direction.cmplt(Vec2::ZERO));
        let corner = self.map.corner_of(cell + far_side);
        Face {
            cell,
            axis,
            corner: corner.as_vec2(),
            gap: (corner - self.origin.as_dvec2()).as_vec2(),
        }
    }

    /// What the ray hits in the cell that it starts in.
    #[inline(never)]
    fn leave(&self, cell: IVec2) -> Option<Hit> {
        // Looking a sliver ahead lets a ray leave a surface that it starts on.
        let heading = self.direction.as_dvec2().normalize();
        let ahead = self.start() + heading * (SLIVER * self.map.unit());
        if self.map.full(cell).intersects(self.blocks)
            || self.map.shape_holds(cell, ahead, self.blocks)
        {
            let (cell, point) = (self.map.wrap_cell(cell), self.map.settle(self.start()));
            return Some(Hit { cell, point, normal: -heading.as_vec2(), distance: self.from });
        }
        self.hit_edges(cell)
    }

    #[inline(never)]
    fn hit_edges(&self, cell: IVec2) -> Option<Hit> {
        let (origin, direction) = (self.origin.as_dvec2(), self.direction.as_dvec2());
        // Edges are a little longer than they are, so that no ray finds a way through a join.
        let overhang = 4.0 * SLIVER * self.map.unit();
        let (mut distance, mut normal) = (f64::INFINITY, DVec2::ZERO);
        self.map.shaped_edges(cell, self.map.byte(cell), self.blocks, |edge| {
            let (to_start, per_approach) =
                (edge.start - origin, direction.perp_dot(edge.tangent).recip());
            let (reached, along) = (
                to_start.perp_dot(edge.tangent) * per_approach,
                to_start.perp_dot(direction) * per_approach,
            );
            let on_edge = (along >= -overhang) & (along <= edge.length + overhang);
            if on_edge & (reached > self.from.into()) & (reached < distance) {
                (distance, normal) = (reached, edge.tangent.perp() * per_approach.signum());
            }
        });
        (distance < f64::INFINITY).then(|| Hit {
            cell: self.map.wrap_cell(cell),
            point: self.map.settle(origin + direction * distance),
            normal: normal.as_vec2(),
            distance: distance as f32,
        })
    }
}
