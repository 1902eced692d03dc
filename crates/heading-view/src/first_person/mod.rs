//! The first-person view. Every column is cast first, and then the picture is written in rows.
//!
//! Walls are one tile tall, and the eye is half way up them.

mod billboards;
mod planes;
mod walls;

use fearless_simd::{Level, dispatch};
use heading::{Angle, Camera, Map, Turn, UVec2, Vec2};

use self::{billboards::Billboard, walls::Columns};
use crate::{Atmosphere, Frame, Scene, ground::Ground, lanes::WIDEST, marks::Marks};

/// What the view is of, and from where.
pub(crate) struct Eye<'a> {
    map: &'a Map,
    ground: &'a Ground,
    atmosphere: &'a Atmosphere,
    position: Vec2,
    ahead: Vec2,
    /// The middle of the screen.
    centre: Vec2,
    /// The pixels that one unit covers at a depth of one unit.
    focal: f32,
    wall_height: f32,
}

impl<'a> Eye<'a> {
    pub(crate) fn new(
        (map, ground, atmosphere): (&'a Map, &'a Ground, &'a Atmosphere),
        camera: &Camera,
        field_of_view: Turn,
    ) -> Self {
        let half =
            Angle::from_degrees(field_of_view.to_degrees().clamp(1.0, 179.0) / 2.0).direction();
        let centre = camera.viewport / 2.0;
        Self {
            map,
            ground,
            atmosphere,
            position: map.wrap(camera.position),
            ahead: camera.heading.direction(),
            centre,
            focal: centre.x * half.x / half.y,
            wall_height: map.tile().element_sum() / 2.0,
        }
    }

    /// The way through a point of the screen's width. It goes one unit ahead, so that distances
    /// along it are depths, and walls come out straight.
    fn ray(&self, x: f32) -> Vec2 {
        self.ahead + self.ahead.perp() * ((x - self.centre.x) / self.focal)
    }

    /// The depth past which there is only fog.
    fn far(&self) -> f32 {
        self.atmosphere.tiles_seen() * self.wall_height
    }

    fn clarity(&self, depth: f32) -> f32 {
        self.atmosphere.clarity(depth / self.wall_height)
    }
}

/// What is worked out for a frame before its rows are written, kept to save allocating it.
#[derive(Clone, Debug, Default)]
pub(crate) struct FirstPerson {
    columns: Vec<Columns>,
    depths: Vec<f32>,
    width: usize,
    billboards: Vec<Billboard>,
}

impl FirstPerson {
    pub(crate) fn draw(
        &mut self,
        level: Level,
        frame: &mut Frame<'_>,
        eye: &Eye<'_>,
        scene: &Scene,
        marks: &mut Marks,
    ) {
        let UVec2 { x: width, .. } = frame.size();
        self.width = width as usize;
        self.columns.resize(self.width.div_ceil(WIDEST), Columns::default());
        walls::cast(eye, &mut self.columns);
        self.depths.clear();
        self.columns.iter().for_each(|columns| self.depths.extend(columns.depth));
        // Marks start at any column, and read a whole vector from there.
        self.depths.extend([0.0; WIDEST]);

        billboards::project(eye, scene, &self.depths, &mut self.billboards, marks);
        frame.for_each_band(|mut band| {
            dispatch!(level, simd => {
                planes::draw(simd, &mut band, eye, &self.columns);
                walls::draw(simd, &mut band, eye, &self.columns);
                marks.draw(simd, &mut band, &self.depths);
            });
        });
    }

    pub(crate) fn depths(&self) -> &[f32] {
        &self.depths[..self.width]
    }

    /// Where about sixty of the last frame's rays ended, from left to right.
    pub(crate) fn ray_ends(&self, eye: &Eye<'_>, origin: Vec2) -> impl Iterator<Item = Vec2> {
        let columns = (0..=60).map(|step| step * (self.width - 1) / 60);
        columns.map(move |x| origin + eye.ray(x as f32 + 0.5) * self.depths[x])
    }
}
