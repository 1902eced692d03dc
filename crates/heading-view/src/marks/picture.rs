//! One side of a sprite on the screen, blended between its texels.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*};
use heading::{Vec2, glam::Affine2};

use super::area::Area;
use crate::{
    Colour,
    frame::BAND_ROWS,
    gather::{gather_near_pairs, gather_pairs},
    lanes::{OPAQUE, fade, mix, weights, whole},
    sprite::Side,
    texture::{Atlas, Texture},
};

#[derive(Clone, Debug)]
pub(super) struct Picture {
    atlas: Arc<Atlas>,
    texture: Texture,
    /// From the screen to the texture, where whole numbers are the centres of texels.
    to_texels: Affine2,
    /// Narrows the blend between texels to one screen pixel, so that pixel art stays crisp.
    sharpness: Vec2,
    /// Laid over the sprite's own shape: fog, or a flash.
    wash: Colour,
    opacity: f32,
}

impl Picture {
    /// `place` takes the texture's unit square to the screen. It must not be flat.
    pub(super) fn new(side: &Side, place: Affine2, wash: Colour, opacity: f32) -> Option<Self> {
        let on_screen = Vec2::new(place.x_axis.length(), place.y_axis.length());
        // Blending two texels each way hides less than skipping them shows, so halve early.
        let texture =
            side.texture.reduced((side.texture.size.as_vec2() / on_screen).max_element() * 1.2);
        let size = texture.size.as_vec2();
        let mut to_texels = Affine2::from_scale(size) * place.inverse();
        to_texels.translation -= 0.5;
        let (atlas, sharpness) = (side.atlas.clone(), (on_screen / size).max(Vec2::ONE));
        to_texels.is_finite().then_some(Self {
            atlas,
            texture,
            to_texels,
            sharpness,
            wash,
            opacity,
        })
    }

    #[inline(always)]
    pub(super) fn draw<S: Simd>(&self, simd: S, area: &mut Area<'_>) {
        if self.to_texels.x_axis.y == 0.0 && self.to_texels.y_axis.x == 0.0 {
            self.draw_upright(simd, area);
        } else {
            self.draw_turned(simd, area);
        }
    }

    /// Which of these columns an upright picture covers wholly, in the band below the row `top`.
    #[inline(always)]
    pub(super) fn hides<S: Simd>(&self, simd: S, xs: S::f32s, top: usize) -> S::mask32s {
        let [first, last] = [top, top + BAND_ROWS - 1].map(|y| self.texel_row(y as f32 + 0.5).0);
        let (left, _) = self.texel_columns::<S>(xs);
        let mut solid = S::mask32s::splat(simd, self.opacity >= 1.0);
        for row in first.min(last)..first.max(last) + 2 {
            let [left, right] = self.along_row(simd, left, row);
            solid &= (left & right).simd_ge(OPAQUE);
            if !solid.any_true() {
                break;
            }
        }
        solid
    }

    /// Each row of texels is blended across and shaded once, for all the pixels that it serves.
    #[inline(always)]
    fn draw_upright<S: Simd>(&self, simd: S, area: &mut Area<'_>) {
        area.down_columns(
            simd,
            #[inline(always)]
            |xs| {
                let (left, across) = self.texel_columns::<S>(xs);
                let (mut next, mut rows) = (i32::MIN, [S::u32s::splat(simd, 0); 2]);
                #[inline(always)]
                move |y| {
                    let (top, down) = self.texel_row(y);
                    if !(top..=top + 2).contains(&next) {
                        next = top;
                    }
                    while next < top + 2 {
                        let [left, right] = self.along_row(simd, left, next);
                        rows = [rows[1], self.shaded(simd, mix(simd, left, right, across))];
                        next += 1;
                    }
                    let down = blend_weights::<S>(S::f32s::splat(simd, down), self.sharpness.y);
                    let pixels = mix(simd, rows[0], rows[1], down);
                    Some((pixels, pixels >> 24))
                }
            },
        );
    }

    #[inline(always)]
    fn draw_turned<S: Simd>(&self, simd: S, area: &mut Area<'_>) {
        let (to_texels, Texture { start, size }) = (self.to_texels, self.texture);
        area.down_columns(
            simd,
            #[inline(always)]
            |xs| {
                #[inline(always)]
                move |y| {
                    let origin = to_texels.translation + to_texels.y_axis * y;
                    let u = xs * to_texels.x_axis.x + origin.x;
                    let v = xs * to_texels.x_axis.y + origin.y;
                    let (left, top) = (whole::<S>(u.floor()), whole::<S>(v.floor()));
                    if !((left + 1).simd_le(size.x) & (top + 1).simd_le(size.y)).any_true() {
                        return None;
                    }
                    let (texels, index) = (&self.atlas.texels, top * size.x + left + start);
                    let upper = gather_pairs(simd, texels, index);
                    let lower = gather_pairs(simd, texels, index + size.x);
                    let upper = self.clipped(simd, upper, left, top.simd_lt(size.y));
                    let lower = self.clipped(simd, lower, left, (top + 1).simd_lt(size.y));
                    let across = blend_weights::<S>(u - u.floor(), self.sharpness.x);
                    let down = blend_weights::<S>(v - v.floor(), self.sharpness.y);
                    let above = mix(simd, upper[0], upper[1], across);
                    let below = mix(simd, lower[0], lower[1], across);
                    let pixels = self.shaded(simd, mix(simd, above, below, down));
                    Some((pixels, pixels >> 24))
                }
            },
        );
    }

    /// In an upright picture, the texels to the left of some columns, and the weights of the next.
    #[inline(always)]
    fn texel_columns<S: Simd>(&self, xs: S::f32s) -> (S::u32s, S::u32s) {
        let u = xs * self.to_texels.x_axis.x + self.to_texels.translation.x;
        (whole::<S>(u.floor()), blend_weights::<S>(u - u.floor(), self.sharpness.x))
    }

    /// In an upright picture, the row of texels above a row of pixels, and the way to the next.
    #[inline(always)]
    fn texel_row(&self, y: f32) -> (i32, f32) {
        let v = y * self.to_texels.y_axis.y + self.to_texels.translation.y;
        let v = v.clamp(-2.0, self.texture.size.y as f32);
        let row = (v + 2.0) as i32 - 2;
        (row, v - row as f32)
    }

    /// Some texels of one row, and those to their right.
    #[inline(always)]
    fn along_row<S: Simd>(&self, simd: S, left: S::u32s, row: i32) -> [S::u32s; 2] {
        let Texture { start, size } = self.texture;
        if row as u32 >= size.y {
            return [S::u32s::splat(simd, 0); 2];
        }
        let pairs =
            gather_near_pairs(simd, &self.atlas.texels, left + (start + row as u32 * size.x));
        self.clipped(simd, pairs, left, S::mask32s::splat(simd, true))
    }

    /// Clears the texels of each pair that lie outside the texture.
    #[inline(always)]
    fn clipped<S: Simd>(
        &self,
        simd: S,
        pairs: [S::u32s; 2],
        left: S::u32s,
        in_rows: S::mask32s,
    ) -> [S::u32s; 2] {
        let (width, clear) = (self.texture.size.x, S::u32s::splat(simd, 0));
        [
            (in_rows & left.simd_lt(width)).select(pairs[0], clear),
            (in_rows & (left + 1).simd_lt(width)).select(pairs[1], clear),
        ]
    }

    /// Lays the wash over pixels, only as far as they are opaque, and fades them.
    #[inline(always)]
    fn shaded<S: Simd>(&self, simd: S, mut pixels: S::u32s) -> S::u32s {
        if self.wash != Colour::default() {
            let alpha = pixels >> 24;
            let washed = fade::<S>(S::u32s::splat(simd, self.wash.0), alpha + (alpha >> 7))
                + fade::<S>(pixels, S::u32s::splat(simd, 256 - (self.wash.0 >> 24)));
            // Rounding must not change alpha, nor leave a channel above it.
            let channels: S::u8s = (washed | OPAQUE).bitcast();
            pixels = channels.min((alpha * 0x0101_0101).bitcast::<S::u8s>()).bitcast();
        }
        if self.opacity >= 1.0 {
            return pixels;
        }
        fade::<S>(pixels, weights::<S>(S::f32s::splat(simd, self.opacity)))
    }
}

/// The weight of the next texel, at a point that is these `shares` of the way to its centre.
#[inline(always)]
fn blend_weights<S: Simd>(shares: S::f32s, sharpness: f32) -> S::u32s {
    weights::<S>((shares - 0.5) * sharpness + 0.5)
}
