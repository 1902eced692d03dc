//! The cells along a ray.
//!
//! A ray is walked one column of cells at a time along its longer axis, in fixed point. That is
//! exact, so nothing slips between cells, and no step waits for a comparison in the one before.

use std::hint::select_unpredictable;

use glam::{DVec2, IVec2};

use super::Map;
use crate::bits::WIDE_ROUNDER;
use crate::collide::tolerance::FARTHEST;

const FRACTION_BITS: u32 = 40;
const ONE: i64 = 1 << FRACTION_BITS;

/// A ray on the grid, mirrored and transposed to run along +x and at most as fast along +y.
pub(super) struct Walk {
    /// The real axis of the columns.
    pub major: usize,
    /// All ones along an axis that is mirrored, since `!n` is the mirror image of cell `n`.
    mirror: IVec2,
    pub column: i32,
    pub row: i32,
    last_column: i32,
    /// Its height where it leaves this column, and its rise for each column.
    exit: i64,
    slope: i64,
}

impl Walk {
    #[inline]
    pub(super) fn new(start: DVec2, direction: DVec2, max_distance: f64) -> Self {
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
        let rise = |run: f64| {
            (run * slope + WIDE_ROUNDER).to_bits().wrapping_sub(WIDE_ROUNDER.to_bits()) as i64
        };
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
    pub(super) fn cell(&self, column: i32, row: i32) -> IVec2 {
        let cell = IVec2::new(column, row) ^ self.mirror;
        select_unpredictable(self.major == 0, cell, IVec2::new(cell.y, cell.x))
    }

    #[inline]
    pub(super) fn exit_row(&self) -> i32 {
        (self.exit >> FRACTION_BITS) as i32
    }

    /// Whether it leaves this column exactly through a point of the grid.
    #[inline]
    pub(super) fn exits_by_corner(&self) -> bool {
        self.exit & (ONE - 1) == 0
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        (self.column, self.row) = (self.column + 1, self.exit_row());
        self.exit += self.slope;
    }

    /// Runs on until the next step would enter a cell that needs a look. False at the end.
    #[inline]
    pub(super) fn skip_open_cells(&mut self, map: &Map, mask: u8) -> bool {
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
