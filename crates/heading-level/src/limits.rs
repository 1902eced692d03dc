//! The most that a level may ask for. `docs/levels.md` states the same figures.

use glam::UVec2;

const MIB: u64 = 1 << 20;

/// Cells along a side of the map or of a layer.
pub(crate) const SIDE: u32 = 4096;
/// Bytes in one file.
pub(crate) const FILE_BYTES: u64 = 128 * MIB;
/// Elements and attributes, or JSON values, in all files. Tile data counts as cells instead.
pub(crate) const VALUES: usize = 6_000_000;
/// Elements, or JSON objects and lists, inside one another.
pub(crate) const NESTING: usize = 100;
/// Templates that lead to one another.
pub(crate) const TEMPLATE_CHAIN: usize = 4;
/// Sides of shaped walls in one cell, every one of which a body there must be tested against.
pub(crate) const SIDES_IN_A_CELL: u16 = 512;
/// Pixels along a side of an image.
pub(crate) const IMAGE_SIDE: u32 = 16_384;
/// The size of any number that is a position or length.
pub(crate) const COORDINATE: f64 = 1e9;

/// How much more of something the whole level may use.
#[derive(Debug)]
pub(crate) struct Allowance {
    spent: u64,
    limit: u64,
    what: &'static str,
}

impl Allowance {
    /// Whether there is this much left.
    #[inline]
    pub(crate) fn check(&self, amount: u64) -> Result<(), String> {
        if amount > self.limit - self.spent {
            return Err(format!("the level is past the limit of {} {}", self.limit, self.what));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.check(amount).map(|()| self.spent += amount)
    }
}

/// Totals for the whole level, so that a small file can't ask for a lot many times over.
#[derive(Debug)]
pub(crate) struct Budget {
    pub files: Allowance,
    pub bytes: Allowance,
    pub values: Allowance,
    pub layers: Allowance,
    pub cells: Allowance,
    pub tiles: Allowance,
    pub objects: Allowance,
    pub object_bytes: Allowance,
    pub doors: Allowance,
    pub corners: Allowance,
    pub covered_cells: Allowance,
    pub pixels: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        let most = |limit, what| Allowance { spent: 0, limit, what };
        Self {
            files: most(10_000, "files"),
            bytes: most(256 * MIB, "bytes in all its files"),
            values: most(VALUES as u64, "values in all its files"),
            layers: most(10_000, "layers"),
            cells: most(MAX_CELLS as u64, "cells in all its layers"),
            tiles: most(250_000, "different tiles"),
            objects: most(250_000, "objects"),
            object_bytes: most(256 * MIB, "bytes of names, points and properties"),
            doors: most(250_000, "cells with doors"),
            corners: most(4_000_000, "corners and cell crossings in shaped walls"),
            covered_cells: most(MAX_CELLS as u64, "cells spanned by shaped walls"),
            pixels: most(8192 * 8192, "pixels in all its images"),
        }
    }
}

/// Cells in all layers: four of the largest.
pub(crate) const MAX_CELLS: usize = 4 * (SIDE * SIDE) as usize;

impl Budget {
    /// Pays for a grid, and returns its number of cells.
    pub(crate) fn grid(&mut self, cells: UVec2) -> Result<usize, String> {
        check_sides(cells)?;
        self.cells.spend(cells.element_product().into())?;
        Ok(cells.element_product() as usize)
    }
}

pub(crate) fn check_sides(cells: UVec2) -> Result<(), String> {
    if cells.max_element() > SIDE {
        return Err(format!("{} × {} cells is past the limit of {SIDE} a side", cells.x, cells.y));
    }
    Ok(())
}
