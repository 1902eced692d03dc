//! Reads the ground, a vector of pixels at a time.

use fearless_simd::{Simd, prelude::*};
use heading::Vec2;

use super::Ground;
use crate::{
    gather::{gather, gather_runs},
    lanes::{split, whole},
    texture::Texture,
};

/// The ground at one fineness.
pub(crate) struct Sheet<'a> {
    texels: &'a [u32],
    numbers: &'a [u32],
    cells: Vec2,
    wraps: bool,
    /// The copy of the first page that is read, and the texels from each page to the next.
    level: Texture,
    stride: u32,
}

impl Ground {
    /// For pixels that each cover `footprint` cells.
    #[inline(always)]
    pub(crate) fn sheet(&self, footprint: f32) -> Sheet<'_> {
        let page = self.pages.texture(0);
        Sheet {
            texels: self.texels(),
            numbers: &self.numbers,
            cells: self.look.original.cells().as_vec2(),
            wraps: self.wraps,
            stride: page.length(),
            level: page.reduced(footprint * page.size.max_element() as f32),
        }
    }
}

impl Sheet<'_> {
    pub(crate) fn texels_per_cell(&self) -> Vec2 {
        self.level.size.as_vec2()
    }

    /// The colours at these places, which are in cells.
    #[inline(always)]
    pub(crate) fn colours<S: Simd>(&self, simd: S, u: S::f32s, v: S::f32s) -> S::u32s {
        let ((column, x), (row, y)) = (self.locate::<S>(u, 0), self.locate::<S>(v, 1));
        let pages = gather_runs(simd, self.numbers, row * (self.cells.x as u32 + 2) + column);
        gather(
            simd,
            self.texels,
            pages * self.stride + self.level.start + y * self.level.size.x + x,
        )
    }

    /// Along one axis, the place in the table of pages and the texel in the page.
    #[inline(always)]
    fn locate<S: Simd>(&self, places: S::f32s, axis: usize) -> (S::u32s, S::u32s) {
        let ((mut cell, texel), count) =
            (split::<S>(places, self.level.size[axis]), self.cells[axis]);
        if self.wraps {
            cell -= ((cell + 0.5) * count.recip()).floor() * count;
        }
        (whole::<S>(cell.max(-1.0).min(count) + 1.0), texel)
    }
}
