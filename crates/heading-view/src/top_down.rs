//! The view from above, upright or turned.

use fearless_simd::{Level, Simd, dispatch};
use heading::{
    Blocks, Camera, IVec2, Map, UVec2, Vec2,
    glam::{Affine2, Mat2},
};

use crate::{
    Colour, Frame, Placement, Scene, Sprite,
    frame::Band,
    ground::Ground,
    marks::{HALO, Marks},
    scene::for_each_copy,
    texture::cells,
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
        dispatch!(level, simd => {
            draw_ground(simd, &mut band, ground, to_cells, footprint, map.wraps());
            marks.draw(simd, &mut band, &[]);
        });
    });
}

#[inline(always)]
fn draw_ground<S: Simd>(
    simd: S,
    band: &mut Band<'_>,
    ground: &Ground,
    to_cells: Affine2,
    footprint: f32,
    wraps: bool,
) {
    let (sheet, mut tracer) = (ground.sheet(footprint, wraps), Tracer::new());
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

/// Turns things in the level into marks on the screen: one for each time that they are seen.
pub(crate) struct Projector<'a> {
    marks: &'a mut Marks,
    map: &'a Map,
    camera: &'a Camera,
    to_screen: Mat2,
    reach: Vec2,
}

impl<'a> Projector<'a> {
    pub(crate) fn new(marks: &'a mut Marks, map: &'a Map, camera: &'a Camera) -> Self {
        Self { marks, map, camera, to_screen: camera.transform().matrix2, reach: camera.reach() }
    }

    pub(crate) fn scene(&mut self, scene: &Scene) {
        for &(corners, colour) in &scene.triangles {
            self.triangle(corners, colour);
        }
        for (sprite, placement) in &scene.sprites {
            self.sprite(sprite, placement);
        }
        for glow in &scene.glows {
            self.glow(glow.position, glow.radius, glow.colour);
        }
        if scene.show_walls {
            self.walls();
        }
        for &(ends, colour) in &scene.lines {
            self.line(ends, colour);
        }
    }

    pub(crate) fn doors(&mut self, slab: &Sprite) {
        for (cell, door) in self.map.doors() {
            let corners = self.map.edges(cell).map(|(corner, ..)| (corner, corner));
            if let Some((low, high)) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
                let (along, size) = (Vec2::AXES[door.axis as usize], high - low);
                let place = Mat2::from_cols(along * size, along.perp() * size);
                self.picture(slab, &Placement::new(low.midpoint(high), 0.0), place);
            }
        }
    }

    pub(crate) fn glow(&mut self, position: Vec2, radius: f32, colour: Colour) {
        let on_screen = radius * self.camera.zoom;
        self.each([position], radius * HALO, |marks, [centre]| {
            marks.glow(centre, on_screen, colour, 0.0)
        });
    }

    fn triangle(&mut self, corners: [Vec2; 3], colour: Colour) {
        self.each(corners, 0.0, |marks, corners| marks.triangle(corners, colour));
    }

    fn line(&mut self, ends: [Vec2; 2], colour: Colour) {
        let radius = (self.camera.viewport.min_element() / 800.0).max(0.6);
        self.each(ends, 0.0, |marks, [from, to]| marks.line(from, to, radius, colour));
    }

    fn sprite(&mut self, sprite: &Sprite, placement: &Placement) {
        let (ahead, size) = (placement.heading.direction(), placement.size);
        self.picture(sprite, placement, Mat2::from_cols(ahead * size.x, ahead.perp() * size.y));
    }

    fn picture(&mut self, sprite: &Sprite, placement: &Placement, turn: Mat2) {
        let side = sprite.above();
        let place = Affine2::from_mat2(self.to_screen * turn) * side.place;
        let reach = turn.x_axis.length() + turn.y_axis.length();
        self.each([placement.position], reach, |marks, [centre]| {
            let place = Affine2::from_translation(centre) * place;
            marks.picture((sprite, side.texture), place, (placement.flash, placement.opacity), 0.0);
        });
    }

    /// Outlines the walls in sight: red for those that stop everything, and blue for the rest.
    fn walls(&mut self) {
        let (map, reach) = (self.map, self.reach + self.map.tile());
        let grid = |point: Vec2| ((point - map.origin()) / map.tile()).floor().as_ivec2();
        let (mut first, mut last) =
            (grid(self.camera.position - reach), grid(self.camera.position + reach));
        if !map.wraps() {
            (first, last) = (first.max(IVec2::ZERO), last.min(map.cells().as_ivec2() - 1));
        }
        let count =
            last.saturating_sub(first).saturating_add(IVec2::ONE).max(IVec2::ZERO).as_uvec2();
        let colour = |blocks| Colour::rgb(if blocks == Blocks::ALL { 0xff3d7f } else { 0x3de0ff });
        for step in cells(UVec2::ZERO, count.min(map.cells())) {
            let cell = first.saturating_add(step.as_ivec2()).rem_euclid(map.cells().as_ivec2());
            for side in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                let beyond = map.full(cell + side);
                if !map.full(cell).contains(beyond) {
                    let ends = [side + side.perp(), side - side.perp()];
                    self.line(
                        ends.map(|end| map.centre_of(cell) + end.as_vec2() * map.tile() / 2.0),
                        colour(beyond),
                    );
                }
            }
            for (from, to, blocks) in map.edges(cell) {
                self.line([from, to], colour(blocks));
            }
        }
    }

    /// Calls `add` with the points on the screen, for each copy of them that may be on it.
    fn each<const N: usize>(
        &mut self,
        points: [Vec2; N],
        margin: f32,
        mut add: impl FnMut(&mut Marks, [Vec2; N]),
    ) {
        let spread =
            points.iter().fold(Vec2::ZERO, |spread, &point| spread.max((point - points[0]).abs()));
        let (centre, middle) = (self.camera.position, self.camera.viewport / 2.0);
        let reach = self.reach + spread + margin + 4.0 / self.camera.zoom;
        for_each_copy(self.map, points[0], (centre, reach), |shift| {
            add(self.marks, points.map(|point| self.to_screen * (point + shift - centre) + middle));
        });
    }
}
