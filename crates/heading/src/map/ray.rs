//! Rays against the walls.
//!
//! A ray is walked one column of cells at a time along its longer axis, in fixed point. That is
//! exact, so nothing slips between cells, and no step waits for a comparison in the one before.

use glam::{DVec2, IVec2, Vec2};

use super::{Map, mask};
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
    /// The axis that it stands across, where it is on that axis, and how far that is from the origin.
    pub axis: usize,
    pub place: f32,
    pub gap: f32,
}

impl Face {
    #[inline]
    pub(super) fn hit(&self, origin: Vec2, direction: Vec2, distance: f32) -> Hit {
        let across = glam::BVec2::new(self.axis == 0, self.axis == 1);
        Hit {
            cell: self.cell,
            point: Vec2::select(across, Vec2::splat(self.place), origin + direction * distance),
            normal: Vec2::select(across, Vec2::NEG_ONE * direction.signum(), Vec2::ZERO),
            distance,
        }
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
        let transposed = direction.y.abs() > direction.x.abs();
        let order =
            |vector: DVec2| if transposed { DVec2::new(vector.y, vector.x) } else { vector };
        let (start, direction) = (order(start), order(direction));
        let mirror = IVec2::new(-i32::from(direction.x < 0.0), -i32::from(direction.y < 0.0));
        let (start, direction) = (start * (mirror | 1).as_dvec2(), direction.abs());
        let fixed = |value: f64| (value * ONE as f64 + 0.5f64.copysign(value)) as i64;
        let (x, y, slope) = (fixed(start.x), fixed(start.y), direction.y / direction.x);
        let column = (x >> FRACTION_BITS) as i32;
        Self {
            major: transposed.into(),
            mirror,
            column,
            row: (y >> FRACTION_BITS) as i32,
            last_column: column + (direction.x * max_distance).min(FARTHEST) as i32 + 1,
            exit: y + ((ONE - (x & (ONE - 1))) as f64 * slope + 0.5) as i64,
            slope: fixed(slope),
        }
    }

    #[inline]
    fn cell(&self, column: i32, row: i32) -> IVec2 {
        let cell = IVec2::new(column, row) ^ self.mirror;
        if self.major == 0 { cell } else { IVec2::new(cell.y, cell.x) }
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
        let strides = [1, map.stride() as isize];
        let column_step = strides[self.major] * (self.mirror.x | 1) as isize;
        let row_step = strides[1 - self.major] * (self.mirror.y | 1) as isize;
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
    #[inline]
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
    #[inline]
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
            // Touching one cell's corner is no hit, but passing between two cells is.
            let grazes = through_corner
                && self.byte(beside) & blocks.bits() != 0
                && self.byte(ahead) & blocks.bits() == 0
                && self.byte(walk.cell(column + 1, walk.row)) & mask(blocks) == 0;
            let enters_beside = row != walk.row && !grazes;
            for (cell, axis, enters) in
                [(beside, 1 - walk.major, enters_beside), (ahead, walk.major, true)]
            {
                let byte = if enters { self.byte(cell) } else { 0 };
                if byte & blocks.bits() != 0 {
                    let face = ray.face(cell, axis);
                    let mut hit = face.hit(origin, direction, (face.gap / direction[axis]).abs());
                    if self.wraps {
                        (hit.cell, hit.point) = (self.wrap_cell(cell), self.wrap(hit.point));
                    }
                    return (within_range(hit), (all_open && !through_corner).then_some(face));
                }
                if byte & mask(blocks) != 0 {
                    all_open = false;
                    if let Some(hit) = ray.hit_edges(cell) {
                        return (within_range(hit), None);
                    }
                }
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
        let place = self.map.corner_of(cell + far_side)[axis];
        let gap = (place - f64::from(self.origin[axis])) as f32;
        Face { cell, axis, place: place as f32, gap }
    }

    /// What the ray hits in the cell that it starts in.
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

    fn hit_edges(&self, cell: IVec2) -> Option<Hit> {
        let (origin, direction) = (self.origin.as_dvec2(), self.direction.as_dvec2());
        // Edges are a little longer than they are, so that no ray finds a way through a join.
        let overhang = 4.0 * SLIVER * self.map.unit();
        let mut nearest: Option<(f64, DVec2)> = None;
        self.map.shaped_edges(cell, self.map.byte(cell), self.blocks, |edge| {
            let normal = edge.tangent.perp();
            let approach = direction.dot(normal);
            let distance = (edge.start - origin).dot(normal) / approach;
            let along = (origin + direction * distance - edge.start).dot(edge.tangent);
            let on_edge = along >= -overhang && along <= edge.length + overhang;
            if on_edge
                && distance > self.from.into()
                && nearest.is_none_or(|(nearest, _)| distance < nearest)
            {
                nearest = Some((distance, normal * -approach.signum()));
            }
        });
        nearest.map(|(distance, normal)| Hit {
            cell: self.map.wrap_cell(cell),
            point: self.map.settle(origin + direction * distance),
            normal: normal.as_vec2(),
            distance: distance as f32,
        })
    }
}
