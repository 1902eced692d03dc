//! Where what stands in the level is on the screen, from above.

use heading::{
    Blocks, Camera, IVec2, Map, Vec2,
    glam::{Affine2, Mat2},
};

use crate::{
    Colour, Placement, Scene, Sprite,
    ground::Ground,
    marks::{HALO, Marks},
    region::{Region, bounds, for_each_copy},
    top_down::seen_by,
};

/// Turns things in the level into marks on the screen: one for each time that they are seen.
pub(crate) struct Projector<'a> {
    marks: &'a mut Marks,
    map: &'a Map,
    camera: &'a Camera,
    to_screen: Mat2,
    /// With room for marks that are wider than they say, as the least are.
    reach: Vec2,
}

impl<'a> Projector<'a> {
    pub(crate) fn new(marks: &'a mut Marks, map: &'a Map, camera: &'a Camera) -> Self {
        Self {
            marks,
            map,
            camera,
            to_screen: camera.transform().matrix2,
            reach: camera.reach() + 4.0 / camera.zoom,
        }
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

    pub(crate) fn doors(&mut self, ground: &Ground) {
        let (map, tile, to_screen) = (self.map, self.map.tile(), self.to_screen);
        for (cell, door) in map.doors() {
            self.each([map.centre_of(cell)], tile.max_element(), |marks, [centre]| {
                let along = Vec2::AXES[door.axis as usize];
                let gap = along * tile * door.openness();
                let (picture, turn) = match ground.door_tile(cell) {
                    Some(picture) => (picture, Mat2::from_diagonal(tile - gap)),
                    None => {
                        let [low, high] = bounds(map.edges(cell).map(|(corner, ..)| corner));
                        let size = (high - low).max(Vec2::ZERO);
                        (&ground.slab, Mat2::from_cols(along * size, along.perp() * size))
                    }
                };
                let place = Affine2::from_mat2_translation(
                    to_screen * turn,
                    centre - to_screen * gap / 2.0,
                );
                marks.picture(picture, place, (Colour::default(), 1.0), 0.0);
            });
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
        let (size, to_screen) = (placement.size, self.to_screen);
        self.each([placement.position], size.abs().element_sum(), |marks, [centre]| {
            let ahead = placement.heading.direction();
            let turn = to_screen * Mat2::from_cols(ahead * size.x, ahead.perp() * size.y);
            let place = Affine2::from_mat2_translation(turn, centre);
            marks.picture(sprite.above(), place, (placement.flash, placement.opacity), 0.0);
        });
    }

    /// Outlines the walls in sight: red for those that stop everything, and blue for the rest.
    fn walls(&mut self) {
        let map = self.map;
        let colour = |blocks| Colour::rgb(if blocks == Blocks::ALL { 0xff3d7f } else { 0x3de0ff });
        for cell in Region::of_box(map, seen_by(self.camera)).grown(map).cells() {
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
        let reach = self.reach + spread + margin;
        for_each_copy(self.map, points[0], (centre, reach), |shift| {
            add(self.marks, points.map(|point| self.to_screen * (point + shift - centre) + middle));
        });
    }
}
