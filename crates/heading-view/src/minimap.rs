//! A small top-down view in a corner of the first-person one.

use fearless_simd::Level;
use heading::{Camera, Map, UVec2, Vec2};

use crate::{Colour, Frame, Scene, ground::Ground, marks::Marks, projector::Projector, top_down};

const TILES_ACROSS: f32 = 24.0;
const SIGHT: Colour = Colour::rgb(0xffe27a);

#[derive(Clone, Debug, Default)]
pub(crate) struct Minimap {
    pixels: Vec<u32>,
    marks: Marks,
}

/// What the minimap shows.
pub(crate) struct Subject<'a> {
    pub(crate) map: &'a Map,
    pub(crate) ground: &'a Ground,
    pub(crate) scene: &'a Scene,
    pub(crate) camera: Camera,
    pub(crate) eye: Vec2,
}

impl Minimap {
    /// What it shows in a frame of this size, unless it would be too small to read.
    pub(crate) fn camera(frame: UVec2, map: &Map, eye: Vec2) -> Option<Camera> {
        let shown = map.size().min(Vec2::splat(TILES_ACROSS * map.tile().max_element()));
        let zoom = longer_side(frame) / shown.max_element();
        let mut camera = Camera::new((shown * zoom).floor());
        camera.zoom = zoom;
        camera.cut_to(eye);
        camera.keep_within(map);
        (camera.viewport.min_element() >= 8.0).then_some(camera)
    }

    /// `rays` are where some of the view's rays end, from left to right.
    pub(crate) fn draw(
        &mut self,
        level: Level,
        frame: &mut Frame<'_>,
        subject: &Subject<'_>,
        rays: impl Iterator<Item = Vec2>,
    ) {
        let &Subject { map, ground, scene, camera, eye } = subject;
        let (side, size) = (longer_side(frame.size()), camera.viewport.as_uvec2());
        self.marks.clear(size);
        // Dimmed, so that what is in sight stands out on bright art too.
        let whole = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|corner| corner * side * 2.0);
        self.marks.triangle(whole, Colour::BLACK.faded(0.3));
        // Drawn once, for in a small wrapping map its copies would cover everything.
        rays.reduce(|left, right| {
            self.marks.triangle(
                [eye, left, right].map(|point| camera.to_screen(point)),
                SIGHT.faded(0.45),
            );
            right
        });
        let mut projector = Projector::new(&mut self.marks, map, &camera);
        let dot = side / 70.0 / camera.zoom;
        for (sprite, placement) in &scene.sprites {
            projector.glow(placement.position, dot, sprite.colour().faded(placement.opacity));
        }
        projector.glow(eye, dot * 1.3, Colour::WHITE);

        self.pixels.resize(size.as_usizevec2().element_product(), 0);
        let mut picture = Frame::of_size(&mut self.pixels, size);
        top_down::draw(level, &mut picture, &camera, map, ground, &self.marks);

        let (margin, border) = ((side / 14.0).round(), (side / 110.0).ceil());
        let corner = Vec2::new(frame.size().x as f32 - margin - size.x as f32, margin);
        frame.inset(corner.as_uvec2(), &picture, border);
    }
}

fn longer_side(frame: UVec2) -> f32 {
    frame.min_element() as f32 * 0.27
}
