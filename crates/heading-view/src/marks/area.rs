//! Blends one mark into one band.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use heading::Vec2;

use super::{HALO, Picture};
use crate::{
    Colour,
    frame::{BAND_ROWS, Band},
    gather::gather,
    lanes::{OPAQUE, blend, brighten, centres, fade, mix, weights, whole},
};

/// The part of a band that a mark may touch. A vector can reach past it, so a mark's colours
/// must be clear outside the mark.
pub(super) struct Area<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// The centres of the pixels in its first row.
    first_y: f32,
    columns: Range<usize>,
    depths: &'a [f32],
    depth: f32,
}

impl<'a> Area<'a> {
    #[inline(always)]
    pub(super) fn new(
        band: &'a mut Band<'_>,
        columns: &Range<u32>,
        rows: &Range<u32>,
        (depths, depth): (&'a [f32], f32),
    ) -> Self {
        let (first, end) =
            (band.top.max(rows.start as usize), (band.top + BAND_ROWS).min(rows.end as usize));
        Self {
            pixels: &mut band.pixels
                [(first - band.top) * band.width..(end - band.top) * band.width],
            width: band.width,
            first_y: first as i32 as f32 + 0.5,
            columns: columns.start as usize..columns.end as usize,
            depths,
            depth,
        }
    }

    #[inline(always)]
    pub(super) fn glow<S: Simd>(&mut self, simd: S, centre: Vec2, radius: f32, colour: Colour) {
        let (one, opacity) = (S::f32s::splat(simd, 1.0), (colour.0 >> 24) as f32 / 255.0);
        let (colour, per_square) = (S::u32s::splat(simd, colour.0), 1.0 / (radius * radius));
        self.down_columns(
            simd,
            #[inline(always)]
            |xs, y| {
                let (across, down) = (xs - centre.x, y - centre.y);
                let square = across * across * per_square + down * down * per_square;
                let halo = (one - square * (1.0 / (HALO * HALO))).max(0.0);
                // Near the rim, this is the distance inside it in pixels, with no square root.
                let disc = (one - square) * (radius / 2.0) + 0.5;
                let cover = disc.min(1.0).max(halo * halo * 0.6);
                let heat = whole::<S>((one - square * 1.8).max(0.0) * (255.5 * opacity));
                let lit =
                    brighten::<S>(fade::<S>(colour, whole::<S>(cover * 256.0)), heat * 0x0101_0101);
                (lit, whole::<S>(cover * (256.0 * opacity)))
            },
        );
    }

    #[inline(always)]
    pub(super) fn picture<S: Simd>(&mut self, simd: S, picture: &Picture) {
        let &Picture { to_texels, sharpness, wash, opacity, .. } = picture;
        let (clear, opacity) =
            (S::u32s::splat(simd, 0), weights::<S>(S::f32s::splat(simd, opacity)));
        // Down an upright or enlarged picture, the texels of one row mostly serve the next.
        let (mut last_left, mut last_top) = (clear - 2, clear);
        let (mut upper, mut lower) = ([clear; 2], [clear; 2]);
        self.down_columns(
            simd,
            #[inline(always)]
            |xs, y| {
                let start = to_texels.translation + to_texels.y_axis * y - 0.5;
                let (u, v) = (xs * to_texels.x_axis.x + start.x, xs * to_texels.x_axis.y + start.y);
                let (left, top) = (whole::<S>(u.floor()), whole::<S>(v.floor()));
                let same_columns = left.simd_eq(last_left);
                if !(same_columns & top.simd_eq(last_top)).all_true() {
                    let one_down = (same_columns & top.simd_eq(last_top + 1)).all_true();
                    upper = if one_down { lower } else { picture.pair(simd, left, top) };
                    (lower, last_left, last_top) = (picture.pair(simd, left, top + 1), left, top);
                }
                if (upper[0] | upper[1] | lower[0] | lower[1]).simd_eq(0).all_true() {
                    return (clear, clear);
                }
                let across = weights::<S>((u - u.floor() - 0.5) * sharpness.x + 0.5);
                let down = weights::<S>((v - v.floor() - 0.5) * sharpness.y + 0.5);
                let (above, below) =
                    (mix(simd, upper[0], upper[1], across), mix(simd, lower[0], lower[1], across));
                let pixels = fade::<S>(washed(simd, mix(simd, above, below, down), wash), opacity);
                (pixels, pixels >> 24)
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

    /// Blends `colours(xs, y)` into the whole area, except where a wall is nearer. It gives the
    /// cover apart from the pixels, so that the processor can work on both at once.
    #[inline(always)]
    fn down_columns<S: Simd>(
        &mut self,
        simd: S,
        mut colours: impl FnMut(S::f32s, f32) -> (S::u32s, S::u32s),
    ) {
        let clear = S::u32s::splat(simd, 0);
        for x in self.columns.clone().step_by(S::u32s::LEN) {
            let seen = match self.depths.get(x..x + S::f32s::LEN) {
                Some(depths) => S::f32s::from_slice(simd, depths).simd_gt(self.depth),
                None => S::mask32s::splat(simd, true),
            };
            if seen.any_true() {
                let (xs, mut y) = (centres(simd, x), self.first_y);
                for row in self.pixels.chunks_mut(self.width) {
                    let (pixels, cover) = colours(xs, y);
                    blend(simd, row, x, seen.select(pixels, clear), seen.select(cover, clear));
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

impl Picture {
    /// The texels at `(x, y)`, and those to their right. Outside the texture is clear.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, x: S::u32s, y: S::u32s) -> [S::u32s; 2] {
        let (size, clear) = (self.texture.size, S::u32s::splat(simd, 0));
        let in_rows = y.simd_lt(size.y);
        let (left, right) = (in_rows & x.simd_lt(size.x), in_rows & (x + 1).simd_lt(size.x));
        if !(left | right).any_true() {
            return [clear; 2];
        }
        let (texels, index) = (self.sprite.texels(), y * size.x + x + self.texture.start);
        [
            left.select(gather(simd, texels, index), clear),
            right.select(gather(simd, texels, index + 1), clear),
        ]
    }
}

/// Lays a colour over pixels, only as far as they are opaque.
#[inline(always)]
fn washed<S: Simd>(simd: S, pixels: S::u32s, wash: Colour) -> S::u32s {
    if wash == Colour::default() {
        return pixels;
    }
    let alpha = pixels >> 24;
    let washed = fade::<S>(S::u32s::splat(simd, wash.0), alpha + (alpha >> 7))
        + fade::<S>(pixels, S::u32s::splat(simd, 256 - (wash.0 >> 24)));
    // Rounding must not change alpha, nor leave a channel above it.
    let channels: S::u8s = (washed | OPAQUE).bitcast();
    channels.min((alpha * 0x0101_0101).bitcast::<S::u8s>()).bitcast()
}
