//! What a cell's byte says, and the ways of reading one or many.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::Map;
use crate::Blocks;
use crate::bits::{ROUNDER, ones};

/// A cell's byte is the [`Blocks`] that fill it, then those of the edges in it, then this flag.
pub(super) const DOOR: u8 = 1 << 6;
pub(super) const EDGE_SHIFT: u8 = 3;
pub(super) const ANY_EDGE: u8 = Blocks::ALL.bits() << EDGE_SHIFT;

/// The bits that are set in a cell with anything in it that stops `blocks`.
pub(crate) const fn mask(blocks: Blocks) -> u8 {
    blocks.bits() | blocks.bits() << EDGE_SHIFT
}

/// Whether a cell's byte tells of edges that stop `blocks`.
pub(crate) const fn has_edges(byte: u8, blocks: Blocks) -> bool {
    byte & blocks.bits() << EDGE_SHIFT != 0
}

impl Map {
    /// Visits each cell that a box touches whose byte has any of some `bits`, row by row.
    #[inline(always)]
    pub(crate) fn cells_with(&self, bits: u8, area: [DVec2; 2], mut visit: impl FnMut(IVec2)) {
        let [first, last] = self.cells_in(area);
        for row in first.y..last.y + 1 {
            self.any_in_row(bits, row, [first.x, last.x], |cell| {
                visit(cell);
                false
            });
        }
    }

    /// Whether `test` holds for any cell of a row, between two columns, whose byte has any of some
    /// `bits`. Most have none, so it looks at eight at a time.
    #[inline(always)]
    pub(crate) fn any_in_row(
        &self,
        bits: u8,
        row: i32,
        [mut left, right]: [i32; 2],
        mut test: impl FnMut(IVec2) -> bool,
    ) -> bool {
        let each = |byte: u8| u64::from_le_bytes([byte; 8]);
        while left <= right {
            let wanted = each(bits) >> (8 * (left + 7 - right).max(0));
            let found = u64::from_le_bytes(self.bytes_from(IVec2::new(left, row))) & wanted;
            // No byte uses its top bit, so any of its others carries into that.
            for bit in ones((found + each(0x7f)) & each(0x80)) {
                if test(IVec2::new(left + bit as i32 / 8, row)) {
                    return true;
                }
            }
            left += 8;
        }
        false
    }

    #[inline]
    pub(crate) fn byte(&self, cell: IVec2) -> u8 {
        if self.holds(cell) { self.bytes[self.index(cell)] } else { self.byte_beyond(cell) }
    }

    /// The grid point nearest to a place, and a bit for each of the four cells round it that
    /// stops bodies, row by row. `None` where one is shaped, or is across a wrapping map's edge.
    #[inline]
    pub(crate) fn full_cells_round(&self, point: Vec2) -> Option<(IVec2, u8)> {
        const EACH: u32 = 0x0101_0101;
        let rounded = (point - self.origin()) * self.per_tile.as_vec2() + ROUNDER;
        let vertex = UVec2::new(rounded.x.to_bits(), rounded.y.to_bits())
            .wrapping_sub(UVec2::splat(ROUNDER.to_bits()));
        let edge = UVec2::splat(self.wraps.into());
        if !vertex.wrapping_sub(edge).cmplt(self.cells() + 1 - edge * 2).all() {
            return None;
        }
        let first = vertex.y as usize * self.stride() + vertex.x as usize;
        let row = |start: usize| {
            Some(u32::from(u16::from_le_bytes(*self.bytes.get(start..)?.first_chunk()?)))
        };
        let square = row(first)? | row(first + self.stride())? << 16;
        let full = square & (EACH * u32::from(Blocks::BODIES.bits()));
        let is_shaped = square & (EACH * u32::from(Blocks::BODIES.bits())) << EDGE_SHIFT != 0;
        // The product gathers the lowest bit of each byte in the top one.
        (!is_shaped).then_some((vertex.as_ivec2(), (full.wrapping_mul(0x0102_0408) >> 24) as u8))
    }

    /// The bytes of a cell and of the next few in its row.
    #[inline]
    pub(crate) fn bytes_from<const N: usize>(&self, cell: IVec2) -> [u8; N] {
        let (border, last) = (i32::from(!self.wraps), cell + IVec2::X * (N as i32 - 1));
        let is_within = cell.min_element() >= -border && last.cmplt(self.count + border).all();
        let run = is_within.then(|| self.bytes[self.index(cell)..].first_chunk().copied());
        run.flatten().unwrap_or_else(|| self.bytes_beyond(cell))
    }

    #[cold]
    fn bytes_beyond<const N: usize>(&self, cell: IVec2) -> [u8; N] {
        std::array::from_fn(|x| self.byte(cell + IVec2::X * x as i32))
    }

    #[cold]
    fn byte_beyond(&self, cell: IVec2) -> u8 {
        if self.wraps { self.bytes[self.index(self.wrap_cell(cell))] } else { Blocks::ALL.bits() }
    }

    #[inline]
    pub(super) fn holds(&self, cell: IVec2) -> bool {
        (cell.x as u32) < self.count.x as u32 && (cell.y as u32) < self.count.y as u32
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.count.x as usize + 2
    }

    #[inline]
    pub(super) fn index(&self, cell: IVec2) -> usize {
        (cell.y + 1) as usize * self.stride() + (cell.x + 1) as usize
    }
}
