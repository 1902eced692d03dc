//! The floor, and the ceiling or sky. Each row of either is at one depth.

use fearless_simd::{Simd, prelude::*};
use heading::Vec2;

use super::{Eye, walls::Columns};
use crate::{
    frame::Band,
    gather::gather,
    ground::Ground,
    lanes::{OPAQUE, WIDEST, fade, split},
    tracer::{Line, Tracer},
};

/// Where a row of the screen meets a level plane.
struct Crossing {
    /// In cells: the point at the row's left end, and the step for each pixel.
    start: Vec2,
    step: Vec2,
    /// The cells between this row and the next, which is more than between columns. Reading a
    /// texture no finer than that is what keeps far floors from shimmering.
    footprint: f32,
    depth: f32,
}

/// The depth past which rows skip whole cells, so that the floor shows only its average colour.
pub(super) fn farthest_detail(eye: &Eye<'_>) -> f32 {
    eye.wall_height * eye.focal.sqrt()
}

impl Crossing {
    /// For a row `offset` pixels from the horizon, and a plane `altitude` half walls from the eye.
    fn new(eye: &Eye<'_>, offset: f32, altitude: f32) -> Self {
        let (offset, tile) = (offset.max(1e-3), eye.map.tile());
        let depth = altitude * eye.wall_height / 2.0 * eye.focal / offset;
        Self {
            start: (eye.position - eye.map.origin() + eye.ray(0.0) * depth) / tile,
            step: eye.ahead.perp() * (depth / eye.focal) / tile,
            footprint: depth / offset.min(eye.focal) / eye.wall_height,
            depth,
        }
    }
}

/// Fills every pixel that the walls won't wholly cover.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    band: &mut Band<'_>,
    eye: &Eye<'_>,
    ground: &Ground,
    columns: &[Columns],
) {
    let mut tracer = Tracer::new();
    for (y, pixels) in band.rows() {
        let row = Row { pixels, columns, offset: (y - eye.centre.y).abs(), tracer: &mut tracer };
        if y > eye.centre.y { row.floor(simd, eye, ground) } else { row.overhead(simd, eye) }
    }
}

struct Row<'a> {
    pixels: &'a mut [u32],
    columns: &'a [Columns],
    /// Its distance from the horizon.
    offset: f32,
    tracer: &'a mut Tracer,
}

impl Row<'_> {
    #[inline(always)]
    fn floor<S: Simd>(self, simd: S, eye: &Eye<'_>, ground: &Ground) {
        let Crossing { start, step, footprint, depth } = Crossing::new(eye, self.offset, 1.0);
        let sheet = ground.sheet(footprint);
        // Where rows skip whole cells, only the floor's average colour holds still.
        let (clarity, detail) = (eye.clarity(depth), (2.0 - footprint).clamp(0.0, 1.0));
        let (light, fog) = eye.atmosphere.fogged(clarity, detail);
        let blur = ground.average.faded(clarity * (1.0 - detail) - 1.0 / 256.0);
        self.fill(
            simd,
            Line { start, step, texels: sheet.texels_per_cell() },
            (light, fog + (blur.0 & !OPAQUE)),
            #[inline(always)]
            |u, v| sheet.colours(simd, u, v),
        );
    }

    #[inline(always)]
    fn overhead<S: Simd>(self, simd: S, eye: &Eye<'_>) {
        let air = eye.atmosphere;
        let Crossing { start, step, footprint, depth } =
            Crossing::new(eye, self.offset, air.altitude);
        let texture = air.overhead.reduced(footprint / air.span * air.overhead.size.y as f32);
        let texels = air.atlas.texels.as_slice();
        // The sky is above most of the fog.
        let clarity = eye.clarity(depth / air.altitude.sqrt());
        self.fill(
            simd,
            Line { start: start / air.span, step: step / air.span, texels: texture.size.as_vec2() },
            air.fogged(clarity, 1.0),
            #[inline(always)]
            |u, v| {
                let ((_, x), (_, y)) =
                    (split::<S>(u, texture.size.x), split::<S>(v, texture.size.y));
                gather(simd, texels, y * texture.size.x + x + texture.start)
            },
        );
    }

    #[inline(always)]
    fn fill<S: Simd>(
        self,
        simd: S,
        line: Line,
        (light, fog): (u32, u32),
        texels: impl Fn(S::f32s, S::f32s) -> S::u32s,
    ) {
        let light = S::u32s::splat(simd, light);
        self.tracer.trace(
            simd,
            self.pixels,
            line,
            |x| self.offset > self.columns[x / WIDEST].covered,
            #[inline(always)]
            |u, v| (fade::<S>(texels(u, v), light) + fog) | OPAQUE,
        );
    }
}
