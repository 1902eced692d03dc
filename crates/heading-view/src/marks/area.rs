//! Blends one mark into one band.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use heading::Vec2;

use super::{Entry, HALO};
use crate::{
    Colour,
    frame::{BAND_ROWS, Band},
    lanes::{blend, brighten, centres, fade, weights, whole},
};

/// The part of a band that a mark may touch. A vector can reach past it, so a mark's colours
/// must be clear outside the mark.
pub(super) struct Area<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// The centres of the pixels in its first row.
    first_y: f32,
    columns: Range<usize>,
    /// How far can be seen in each of its columns. Where there are none, nothing is hidden.
    depths: &'a [f32],
    depth: f32,
}

impl<'a> Area<'a> {
    #[inline(always)]
    pub(super) fn new(
        band: &'a mut Band<'_>,
        entry: &Entry,
        columns: Range<usize>,
        depths: &'a [f32],
    ) -> Self {
        let first = band.top.max(entry.rows.start as usize);
        let end = (band.top + BAND_ROWS).min(entry.rows.end as usize);
        Self {
            pixels: &mut band.pixels
                [(first - band.top) * band.width..(end - band.top) * band.width],
            width: band.width,
            first_y: first as i32 as f32 + 0.5,
            columns,
            depths,
            depth: entry.depth,
        }
    }

    #[inline(always)]
    pub(super) fn glow<S: Simd>(&mut self, simd: S, centre: Vec2, radius: f32, colour: Colour) {
        let (one, opacity) = (S::f32s::splat(simd, 1.0), (colour.0 >> 24) as f32 / 255.0);
        let (colour, per_square) = (S::u32s::splat(simd, colour.0), 1.0 / (radius * radius));
        self.down_columns(
            simd,
            #[inline(always)]
            |xs| {
                #[inline(always)]
                move |y: f32| {
                    let (across, down) = (xs - centre.x, y - centre.y);
                    let square = across * across * per_square + down * down * per_square;
                    let halo = (one - square * (1.0 / (HALO * HALO))).max(0.0);
                    // Near the rim, this is the distance inside it in pixels, with no square root.
                    let disc = (one - square) * (radius / 2.0) + 0.5;
                    let cover = disc.min(1.0).max(halo * halo * 0.6);
                    let heat = whole::<S>((one - square * 1.8).max(0.0) * (255.5 * opacity));
                    let lit = brighten::<S>(
                        fade::<S>(colour, whole::<S>(cover * 256.0)),
                        heat * 0x0101_0101,
                    );
                    Some((lit, whole::<S>(cover * (256.0 * opacity))))
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn line<S: Simd>(
        &mut self,
        simd: S,
        from: Vec2,
        to: Vec2,
        radius: f32,
        colour: Colour,
    ) {
        let along = to - from;
        let to_share = along / along.length_squared().max(f32::MIN_POSITIVE);
        let span = |y: f32| {
            if along.y.abs() < 1.0 {
                return (0.0, f32::INFINITY);
            }
            let middle = from.x + along.x * (y - from.y) / along.y;
            let reach = (radius + 1.0) * (1.0 + (along.x / along.y).abs());
            (middle - reach, middle + reach)
        };
        self.along_rows(
            simd,
            span,
            #[inline(always)]
            |xs, y| {
                let (across, down) = (xs - from.x, S::f32s::splat(simd, y - from.y));
                let share = (across * to_share.x + down * to_share.y).max(0.0).min(1.0);
                let (across, down) = (across - share * along.x, down - share * along.y);
                let inside = -(across * across + down * down).sqrt() + (radius + 0.5);
                fade::<S>(S::u32s::splat(simd, colour.0), weights::<S>(inside))
            },
        );
    }

    /// The corners are in order from the top.
    #[inline(always)]
    pub(super) fn triangle<S: Simd>(
        &mut self,
        simd: S,
        [top, middle, bottom]: [Vec2; 3],
        colour: Colour,
    ) {
        let span = |y: f32| {
            if y < top.y || y >= bottom.y {
                return (0.0, 0.0);
            }
            let cross = |a: Vec2, b: Vec2| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            let short = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
            (short.min(cross(top, bottom)), short.max(cross(top, bottom)))
        };
        self.along_rows(
            simd,
            span,
            #[inline(always)]
            |_, _| S::u32s::splat(simd, colour.0),
        );
    }

    /// Blends `colours(xs)(y)` into the whole area, except where something is nearer. It gives the
    /// cover apart from the pixels, so that the processor can work on both at once.
    #[inline(always)]
    pub(super) fn down_columns<S: Simd, Column: FnMut(f32) -> Option<(S::u32s, S::u32s)>>(
        &mut self,
        simd: S,
        colours: impl Fn(S::f32s) -> Column,
    ) {
        let clear = S::u32s::splat(simd, 0);
        for x in self.columns.clone().step_by(S::u32s::LEN) {
            let from_first = x - self.columns.start;
            let seen = match self.depths.get(from_first..from_first + S::f32s::LEN) {
                Some(depths) => S::f32s::from_slice(simd, depths).simd_gt(self.depth),
                None => S::mask32s::splat(simd, true),
            };
            if seen.any_true() {
                let (mut colours, mut y) = (colours(centres(simd, x)), self.first_y);
                for row in self.pixels.chunks_mut(self.width) {
                    if let Some((pixels, cover)) = colours(y) {
                        blend(simd, row, x, seen.select(pixels, clear), seen.select(cover, clear));
                    }
                    y += 1.0;
                }
            }
        }
    }

    /// Blends `colours(xs, y)` into the pixels of each row whose centres are within `span(y)`.
    #[inline(always)]
    fn along_rows<S: Simd>(
        &mut self,
        simd: S,
        span: impl Fn(f32) -> (f32, f32),
        colours: impl Fn(S::f32s, f32) -> S::u32s,
    ) {
        let mut y = self.first_y;
        for row in self.pixels.chunks_mut(self.width) {
            let (left, right) = span(y);
            let (first, end) = (left as u32 as usize, (right + 1.0) as u32 as usize);
            for x in
                (self.columns.start.max(first)..self.columns.end.min(end)).step_by(S::u32s::LEN)
            {
                let xs = centres(simd, x);
                let inside = xs.simd_ge(left) & xs.simd_lt(right);
                let pixels = inside.select(colours(xs, y), S::u32s::splat(simd, 0));
                blend(simd, row, x, pixels, pixels >> 24);
            }
            y += 1.0;
        }
    }
}
