//! Fills a row of pixels with the texels along a straight line.
//!
//! Fetching texels is the slow part of drawing, and an enlarged texture repeats each one for
//! several pixels. So the texels that the line crosses are fetched and shaded once each, into a
//! strip. A pixel's place in the strip is the number of grid lines crossed before it, and a
//! vector of pixels is then one load and one shuffle.

use fearless_simd::{Simd, prelude::*};
use heading::Vec2;

use crate::{
    gather::lane_bytes,
    lanes::{WIDEST, centres, store, whole},
};

/// The pixels that are traced from one strip.
const PIECE: usize = 640;
/// The most grid lines crossed for each pixel at which a strip is used. Up to here, the pixels
/// of any vector, even of four, lie within one vector's length of the strip.
const MOST_CROSSINGS: f32 = 0.6;

/// In units that are `texels` across and down.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// At the left edge of the row.
    pub(crate) start: Vec2,
    /// For each pixel.
    pub(crate) step: Vec2,
    pub(crate) texels: Vec2,
}

pub(crate) struct Tracer {
    strip: [u32; PIECE],
}

impl Tracer {
    pub(crate) fn new() -> Self {
        Self { strip: [0; PIECE] }
    }

    /// Writes `colours(u, v)` for the points of the line. It may leave out any [`WIDEST`]
    /// columns whose first is not `wanted`.
    #[inline(always)]
    pub(crate) fn trace<S: Simd>(
        &mut self,
        simd: S,
        row: &mut [u32],
        line: Line,
        wanted: impl Fn(usize) -> bool,
        colours: impl Fn(S::f32s, S::f32s) -> S::u32s,
    ) {
        let speed = line.step.abs() * line.texels;
        let is_enlarged = (1e-6..MOST_CROSSINGS).contains(&speed.element_sum());
        let mut end = 0;
        while let Some(first) = (end..row.len()).step_by(WIDEST).find(|&x| wanted(x)) {
            let limit = row.len().min(first + PIECE);
            end = (first..limit).step_by(WIDEST).find(|&x| !wanted(x)).unwrap_or(limit);
            let line = Line { start: line.start + line.step * first as f32, ..line };
            if is_enlarged && (line.start * line.texels).is_finite() {
                self.through_strip(simd, &mut row[first..end], line, &colours);
                continue;
            }
            fill(
                simd,
                &mut row[first..end],
                #[inline(always)]
                |xs| colours(xs * line.step.x + line.start.x, xs * line.step.y + line.start.y),
            );
        }
    }

    #[inline(always)]
    fn through_strip<S: Simd>(
        &mut self,
        simd: S,
        pixels: &mut [u32],
        line: Line,
        colours: &impl Fn(S::f32s, S::f32s) -> S::u32s,
    ) {
        // In texels, mirrored so that the line runs toward +u and +v from inside texel (0, 0).
        let (sign, speed) = (line.step.signum(), line.step.abs() * line.texels);
        let mirrored = line.start * line.texels * sign;
        let corner = mirrored.floor();
        let (start, crossings) = (mirrored - corner, speed.element_sum());
        let (first_centre, texel) = ((corner + 0.5) * sign / line.texels, sign / line.texels);

        // Texel number n is the one that holds the point of the line where u + v = n + 1.
        // Only the slower axis is rounded, which keeps a line that runs along the grid on it.
        let slow = speed.min_position();
        let count = (start.element_sum() + crossings * pixels.len() as f32) as usize + 1;
        fill(
            simd,
            &mut self.strip[..count.next_multiple_of(S::u32s::LEN)],
            #[inline(always)]
            |centres| {
                let numbers = centres - 0.5;
                let along = (numbers + (1.0 - start.element_sum())).max(0.0);
                let aside = (along * (speed[slow] / crossings) + start[slow]).floor();
                let (u, v) =
                    if slow == 0 { (aside, numbers - aside) } else { (numbers - aside, aside) };
                colours(u * texel.x + first_centre.x, v * texel.y + first_centre.y)
            },
        );
        fill(
            simd,
            pixels,
            #[inline(always)]
            |xs| {
                let numbers =
                    whole::<S>(xs * speed.x + start.x) + whole::<S>(xs * speed.y + start.y);
                let stretch = &self.strip[numbers[0] as usize..][..S::u32s::LEN];
                S::u32s::from_slice(simd, stretch)
                    .swizzle_dyn(lane_bytes::<S>(numbers - numbers[0]))
            },
        );
    }
}

/// Writes the colours for the centres of a row's pixels. The odd ones at its end are left until
/// after the loop, where storing them costs it no registers.
#[inline(always)]
fn fill<S: Simd>(simd: S, row: &mut [u32], colours: impl Fn(S::f32s) -> S::u32s) {
    let (mut xs, mut vectors) = (centres(simd, 0), row.chunks_exact_mut(S::u32s::LEN));
    for pixels in &mut vectors {
        colours(xs).store_slice(pixels);
        xs += S::u32s::LEN as f32;
    }
    let end = vectors.into_remainder();
    if !end.is_empty() {
        store::<S>(end, 0, colours(xs));
    }
}
