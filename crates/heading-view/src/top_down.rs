//! The view from above, upright or turned.

use fearless_simd::{Level, Simd, dispatch};
use heading::{Camera, Map, Vec2, glam::Affine2};

use crate::{
    Frame,
    frame::Band,
    ground::Ground,
    marks::Marks,
    tracer::{Line, Tracer},
};

/// Draws the ground, and the marks over it.
pub(crate) fn draw(
    level: Level,
    frame: &mut Frame<'_>,
    camera: &Camera,
    map: &Map,
    ground: &Ground,
    marks: &Marks,
) {
    // Off centre by a hair, or at whole zooms rounding would pick between two texels.
    let corner = (camera.to_world(Vec2::splat(1.0 / 64.0)) - map.origin()) / map.tile();
    let up = camera.heading.direction() / camera.zoom;
    let to_cells = Affine2::from_cols(up.perp() / map.tile(), -up / map.tile(), corner);
    // Halved a little early, since skipped texels sparkle as the camera moves.
    let footprint = 1.3 / (camera.zoom * map.tile().max_element());
    frame.for_each_band(|mut band| {
        dispatch!(level, simd => draw_ground(simd, &mut band, ground, to_cells, footprint));
        dispatch!(level, simd => marks.draw(simd, &mut band));
    });
}

#[inline(always)]
fn draw_ground<S: Simd>(
    simd: S,
    band: &mut Band<'_>,
    ground: &Ground,
    to_cells: Affine2,
    footprint: f32,
) {
    let (sheet, mut tracer) = (ground.sheet(footprint), Tracer::new());
    for (y, row) in band.rows() {
        let start = to_cells.translation + to_cells.y_axis * y;
        let line = Line { start, step: to_cells.x_axis, texels: sheet.texels_per_cell() };
        tracer.trace(
            simd,
            row,
            line,
            |_| true,
            #[inline(always)]
            |u, v| sheet.colours(simd, u, v),
        );
    }
}

/// The corners of the upright box of the level that holds all that a camera sees.
pub(crate) fn seen_by(camera: &Camera) -> [Vec2; 2] {
    [camera.position - camera.reach(), camera.position + camera.reach()]
}
