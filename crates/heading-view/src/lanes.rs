//! Pixel arithmetic on as many pixels as the processor's vectors hold.
//!
//! Only exactly specified operations are used, so every processor draws the same pixels.
//! Everything is inlined into the caller, which is compiled once for each instruction set.

use fearless_simd::{Simd, prelude::*};

/// The most lanes that a vector has. Tables by column are padded to a multiple of it.
pub(crate) const WIDEST: usize = 16;

pub(crate) const OPAQUE: u32 = 0xff00_0000;

/// Adding this leaves the nearest whole number in the low bits, which is far quicker than `round`,
/// a library call on the x86-64 baseline.
pub(crate) const ROUNDER: f32 = (3 << 22) as f32;

/// The centres of the pixels from column `x` on.
#[inline(always)]
pub(crate) fn centres<S: Simd>(simd: S, x: usize) -> S::f32s {
    S::f32s::from_fn(simd, |lane| lane as f32 + 0.5) + x as i32 as f32
}

/// Drops the fraction. Negative numbers become very large.
#[inline(always)]
pub(crate) fn whole<S: Simd>(numbers: S::f32s) -> S::u32s {
    numbers.to_int::<S::i32s>().bitcast()
}

/// The whole part of each place, and which of so many texels its fraction falls in.
#[inline(always)]
pub(crate) fn split<S: Simd>(places: S::f32s, texels: u32) -> (S::f32s, S::u32s) {
    let floor = places.floor();
    // Just under 1, since the fraction of a tiny negative number rounds up to 1.
    (floor, whole::<S>((places - floor) * (texels as f32 * 0.999_999)))
}

/// Turns shares from 0 to 1 into the weights, from 0 to 256, that [`fade`] takes.
#[inline(always)]
pub(crate) fn weights<S: Simd>(shares: S::f32s) -> S::u32s {
    whole::<S>(shares.max(0.0).min(1.0) * 256.0 + 0.5)
}

/// Multiplies all four channels by `weights / 256`.
#[inline(always)]
pub(crate) fn fade<S: Simd>(pixels: S::u32s, weights: S::u32s) -> S::u32s {
    let weights: S::u16s = (weights | (weights << 16)).bitcast();
    let pairs: S::u16s = pixels.bitcast();
    ((((pairs & 0xff) * weights) >> 8) | (((pairs >> 8) * weights) & 0xff00)).bitcast()
}

/// Goes `weights / 256` of the way from one pixel to another.
#[inline(always)]
pub(crate) fn mix<S: Simd>(simd: S, from: S::u32s, to: S::u32s, weights: S::u32s) -> S::u32s {
    let toward: S::u16s = (weights | (weights << 16)).bitcast();
    let away = S::u16s::splat(simd, 256) - toward;
    let (from, to): (S::u16s, S::u16s) = (from.bitcast(), to.bitcast());
    let low = ((from & 0xff) * away + (to & 0xff) * toward) >> 8;
    (low | (((from >> 8) * away + (to >> 8) * toward) & 0xff00)).bitcast()
}

/// Adds channel to channel, stopping at the brightest.
#[inline(always)]
pub(crate) fn brighten<S: Simd>(pixels: S::u32s, light: S::u32s) -> S::u32s {
    pixels.bitcast::<S::u8s>().saturating_add(light.bitcast::<S::u8s>()).bitcast()
}

/// Lays premultiplied pixels over the row from column `x` on, hiding `cover / 256` of it.
#[inline(always)]
pub(crate) fn blend<S: Simd>(simd: S, row: &mut [u32], x: usize, pixels: S::u32s, cover: S::u32s) {
    let under = fade::<S>(load(simd, row, x), S::u32s::splat(simd, 256) - cover);
    store::<S>(row, x, brighten::<S>(under | OPAQUE, pixels));
}

/// Reads from column `x` on. Lanes past the end of the row are zero.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, row: &[u32], x: usize) -> S::u32s {
    match row.get(x..x + S::u32s::LEN) {
        Some(pixels) => S::u32s::from_slice(simd, pixels),
        None => S::u32s::from_slice(simd, &padded(&row[x..])[..S::u32s::LEN]),
    }
}

/// Writes from column `x` on. Lanes past the end of the row are dropped.
#[inline(always)]
pub(crate) fn store<S: Simd>(row: &mut [u32], x: usize, pixels: S::u32s) {
    match row.get_mut(x..x + S::u32s::LEN) {
        Some(place) => pixels.store_slice(place),
        None => store_end(&mut row[x..], pixels.to_array().as_ref()),
    }
}

#[cold]
fn padded(end: &[u32]) -> [u32; WIDEST] {
    std::array::from_fn(|lane| end.get(lane).copied().unwrap_or(0))
}

#[cold]
fn store_end(end: &mut [u32], pixels: &[u32]) {
    end.copy_from_slice(&pixels[..end.len()]);
}

/// Every instruction set that this processor can run.
#[cfg(test)]
pub(crate) fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    let between = cfg_select! {
        target_arch = "x86_64" => {
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
        }
        _ => [None],
    };
    [Level::baseline(), best].into_iter().chain(between.into_iter().flatten()).collect()
}
