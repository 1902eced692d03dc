//! What is drawn over the floor and walls, in screen coordinates and sorted into bands.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use heading::{UVec2, Vec2, glam::Affine2};

use crate::{
    Colour, Sprite,
    frame::{BAND_ROWS, Band},
    gather::gather,
    lanes::{OPAQUE, blend, centres, fade, mix, weights, whole},
    texture::Texture,
};

/// How far a glow's halo reaches, in radii.
pub(crate) const HALO: f32 = 2.0;

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Glow {
        centre: Vec2,
        radius: f32,
        colour: Colour,
    },
    Line {
        from: Vec2,
        to: Vec2,
        radius: f32,
        colour: Colour,
    },
    /// Triangles that share a side share no pixels and leave none out.
    Triangle {
        corners: [Vec2; 3],
        colour: Colour,
    },
    Picture(Picture),
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    sprite: Sprite,
    texture: Texture,
    to_texels: Affine2,
    /// Narrows the blend between texels to one screen pixel, so that pixel art stays crisp.
    sharpness: Vec2,
    /// Laid over the sprite's own shape: fog, or a flash.
    wash: Colour,
    opacity: f32,
}

#[derive(Clone, Debug)]
struct Entry {
    mark: Mark,
    columns: Range<u32>,
    rows: Range<u32>,
    depth: f32,
}

/// The marks of one frame, back to front.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    screen: UVec2,
    entries: Vec<Entry>,
    by_band: Vec<Vec<u32>>,
}

impl Marks {
    pub(crate) fn clear(&mut self, screen: UVec2) {
        self.screen = screen;
        self.entries.clear();
        self.by_band.resize_with((screen.y as usize).div_ceil(BAND_ROWS), Vec::new);
        self.by_band.iter_mut().for_each(Vec::clear);
    }

    pub(crate) fn glow(&mut self, centre: Vec2, radius: f32, colour: Colour, depth: f32) {
        // A smaller one would flicker as it passed between the centres of pixels.
        let radius = radius.max(1.0);
        self.add(Mark::Glow { centre, radius, colour }, &[centre], radius * HALO, depth);
    }

    pub(crate) fn line(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        self.add(Mark::Line { from, to, radius, colour }, &[from, to], radius + 0.5, 0.0);
    }

    pub(crate) fn triangle(&mut self, mut corners: [Vec2; 3], colour: Colour) {
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        self.add(Mark::Triangle { corners, colour }, &corners, 0.5, 0.0);
    }

    /// Adds one of a sprite's textures. `place` takes its unit square to the screen.
    pub(crate) fn picture(
        &mut self,
        (sprite, texture): (&Sprite, Texture),
        place: Affine2,
        (wash, opacity): (Colour, f32),
        depth: f32,
    ) {
        let on_screen = Vec2::new(place.x_axis.length(), place.y_axis.length());
        // Blending two texels each way hides less than skipping them shows, so halve early.
        let texture = texture.reduced((texture.size.as_vec2() / on_screen).max_element() * 1.2);
        let to_texels = Affine2::from_scale(texture.size.as_vec2()) * place.inverse();
        let sharpness = (on_screen / texture.size.as_vec2()).max(Vec2::ONE);
        if to_texels.is_finite() {
            let corners =
                [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|c| place.transform_point2(c));
            let sprite = sprite.clone();
            let picture = Picture { sprite, texture, to_texels, sharpness, wash, opacity };
            self.add(Mark::Picture(picture), &corners, 1.0, depth);
        }
    }

    fn add(&mut self, mark: Mark, points: &[Vec2], margin: f32, depth: f32) {
        let low = points.iter().copied().fold(Vec2::INFINITY, Vec2::min) - margin;
        let high = points.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max) + margin;
        let (first, end) = ((low + 0.5).as_uvec2(), (high + 0.5).as_uvec2().min(self.screen));
        if first.cmplt(end).all() && points.iter().all(|point| point.is_finite()) {
            let (columns, rows) = (first.x..end.x, first.y..end.y);
            for band in first.y as usize / BAND_ROWS..(end.y as usize).div_ceil(BAND_ROWS) {
                self.by_band[band].push(self.entries.len() as u32);
            }
            self.entries.push(Entry { mark, columns, rows, depth });
        }
    }

    /// Draws the marks that touch a band. Each is hidden in the columns where `depths` is
    /// nearer than it. With no depths, nothing is hidden.
    #[inline(always)]
    pub(crate) fn draw<S: Simd>(&self, simd: S, band: &mut Band<'_>, depths: &[f32]) {
        for &index in &self.by_band[band.top / BAND_ROWS] {
            let Entry { mark, columns, rows, depth } = &self.entries[index as usize];
            let rows =
                band.top.max(rows.start as usize)..(band.top + BAND_ROWS).min(rows.end as usize);
            let columns = columns.start as usize..columns.end as usize;
            let mut area = Area { band, rows, columns, depths, depth: *depth };
            match mark {
                &Mark::Glow { centre, radius, colour } => area.glow(simd, centre, radius, colour),
                &Mark::Line { from, to, radius, colour } => {
                    area.line(simd, from, to, radius, colour)
                }
                &Mark::Triangle { corners, colour } => area.triangle(simd, corners, colour),
                Mark::Picture(picture) => area.picture(simd, picture),
            }
        }
    }
}

/// The part of a band that a mark may touch.
struct Area<'a, 'b> {
    band: &'a mut Band<'b>,
    rows: Range<usize>,
    columns: Range<usize>,
    depths: &'a [f32],
    depth: f32,
}

impl Area<'_, '_> {
    /// Blends `colours(xs, y)`, which must be clear outside the mark, into the columns that
    /// `span(y)` gives for each row.
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        span: impl Fn(f32) -> (f32, f32),
        colours: impl Fn(S::f32s, f32) -> S::u32s,
    ) {
        for row in self.rows.clone() {
            let y = row as i32 as f32 + 0.5;
            let row =
                &mut self.band.pixels[(row - self.band.top) * self.band.width..][..self.band.width];
            let (left, right) = span(y);
            let mut x = self.columns.start.max(left as u32 as usize);
            while x < self.columns.end && (x as i32 as f32) < right {
                if let Some(depths) = self.depths.get(x..x + S::f32s::LEN) {
                    let seen = S::f32s::from_slice(simd, depths).simd_gt(self.depth);
                    if seen.any_true() {
                        let clear = S::u32s::splat(simd, 0);
                        blend(simd, row, x, seen.select(colours(centres(simd, x), y), clear));
                    }
                } else {
                    blend(simd, row, x, colours(centres(simd, x), y));
                }
                x += S::u32s::LEN;
            }
        }
    }

    #[inline(always)]
    fn glow<S: Simd>(&mut self, simd: S, centre: Vec2, radius: f32, colour: Colour) {
        let white = S::u32s::splat(simd, (colour.0 >> 24) * 0x0101_0101);
        let (colour, one) = (S::u32s::splat(simd, colour.0), S::f32s::splat(simd, 1.0));
        let per_square = 1.0 / (radius * radius);
        self.fill(
            simd,
            whole_row,
            #[inline(always)]
            |xs, y| {
                let (across, down) = (xs - centre.x, y - centre.y);
                let square = (across * across + down * down) * per_square;
                let halo = (one - square * (1.0 / (HALO * HALO))).max(0.0);
                // Near the rim, this is the distance inside it in pixels, with no square root.
                let disc = (one - square) * (radius / 2.0) + 0.5;
                let hot = mix(simd, colour, white, weights::<S>(one - square * 1.5));
                fade::<S>(hot, weights::<S>(disc.max(halo * halo * 0.6)))
            },
        );
    }

    #[inline(always)]
    fn line<S: Simd>(&mut self, simd: S, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        let along = to - from;
        let to_share = along / along.length_squared().max(f32::MIN_POSITIVE);
        let margin = radius + 1.0;
        let span = |y: f32| {
            if along.y.abs() < 1.0 {
                return whole_row(y);
            }
            let middle = from.x + along.x * (y - from.y) / along.y;
            let reach = margin * (1.0 + (along.x / along.y).abs());
            (middle - reach, middle + reach)
        };
        self.fill(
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

    #[inline(always)]
    fn triangle<S: Simd>(&mut self, simd: S, [top, middle, bottom]: [Vec2; 3], colour: Colour) {
        let span = |y: f32| {
            if y < top.y || y >= bottom.y {
                return (0.0, 0.0);
            }
            let cross = |a: Vec2, b: Vec2| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            let short = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
            (short.min(cross(top, bottom)), short.max(cross(top, bottom)))
        };
        self.fill(
            simd,
            span,
            #[inline(always)]
            |xs, y| {
                let (left, right) = span(y);
                let inside = xs.simd_ge(left) & xs.simd_lt(right);
                inside.select(S::u32s::splat(simd, colour.0), S::u32s::splat(simd, 0))
            },
        );
    }

    #[inline(always)]
    fn picture<S: Simd>(&mut self, simd: S, picture: &Picture) {
        let &Picture { texture, to_texels, sharpness, wash, opacity, .. } = picture;
        let (texels, clear) = (picture.sprite.texels(), S::u32s::splat(simd, 0));
        let opacity = weights::<S>(S::f32s::splat(simd, opacity));
        self.fill(
            simd,
            whole_row,
            #[inline(always)]
            |xs, y| {
                let start = to_texels.translation + to_texels.y_axis * y - 0.5;
                let (u, v) = (xs * to_texels.x_axis.x + start.x, xs * to_texels.x_axis.y + start.y);
                let (left, top) = (u.floor(), v.floor());
                let across = weights::<S>((u - left - 0.5) * sharpness.x + 0.5);
                let down = weights::<S>((v - top - 0.5) * sharpness.y + 0.5);
                let (left, top) = (whole::<S>(left), whole::<S>(top));
                if !((left + 1).simd_le(texture.size.x) & (top + 1).simd_le(texture.size.y))
                    .any_true()
                {
                    return clear;
                }
                let upper = texel_pair(simd, texels, texture, (left, top), across);
                let lower = texel_pair(simd, texels, texture, (left, top + 1), across);
                let colour = mix(simd, upper, lower, down);
                let alpha = colour >> 24;
                let washed = fade::<S>(S::u32s::splat(simd, wash.0), alpha + (alpha >> 7))
                    + fade::<S>(colour, S::u32s::splat(simd, 256 - (wash.0 >> 24)));
                let washed: S::u8s = ((washed & !OPAQUE) | (alpha << 24)).bitcast();
                // Rounding must not leave a channel above alpha.
                fade::<S>(washed.min((alpha * 0x0101_0101).bitcast::<S::u8s>()).bitcast(), opacity)
            },
        );
    }
}

fn whole_row(_: f32) -> (f32, f32) {
    (0.0, f32::INFINITY)
}

/// A blend of the texel at `(x, y)` and the one to its right. Outside the texture is clear.
#[inline(always)]
fn texel_pair<S: Simd>(
    simd: S,
    texels: &[u32],
    texture: Texture,
    (x, y): (S::u32s, S::u32s),
    weights: S::u32s,
) -> S::u32s {
    let (index, clear) = (y * texture.size.x + x + texture.start, S::u32s::splat(simd, 0));
    let in_rows = y.simd_lt(texture.size.y);
    let left = (in_rows & x.simd_lt(texture.size.x)).select(gather(simd, texels, index), clear);
    let right = gather(simd, texels, index + 1);
    mix(simd, left, (in_rows & (x + 1).simd_lt(texture.size.x)).select(right, clear), weights)
}
