//! The first-person view. Every column is cast first, and then the picture is written in rows.
//!
//! Walls are one tile tall, and the eye is half way up them.

mod billboards;
mod planes;
mod walls;

use fearless_simd::{Level, dispatch};
use heading::{Angle, Camera, Hit, IVec2, Map, Turn, Vec2};

use self::{billboards::Billboard, walls::Columns};
use crate::{
    Atmosphere, Frame, Scene, ground::Ground, lanes::WIDEST, marks::Marks, region::bounds,
};

/// What the view is of, and from where.
pub(crate) struct Eye<'a> {
    map: &'a Map,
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
        map: &'a Map,
        atmosphere: &'a Atmosphere,
        camera: &Camera,
        field_of_view: Turn,
    ) -> Self {
        let half =
            Angle::from_degrees(field_of_view.to_degrees().clamp(1.0, 179.0) / 2.0).direction();
        let centre = camera.viewport / 2.0;
        Self {
            map,
            atmosphere,
            position: camera.position,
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
    /// For each column, and a few more to fill the last vector.
    hits: Vec<Option<Hit>>,
    columns: Vec<Columns>,
    depths: Vec<f32>,
    billboards: Vec<Billboard>,
}

impl FirstPerson {
    /// Finds the wall in each column, which comes before all else.
    pub(crate) fn cast(&mut self, eye: &Eye<'_>, width: usize) {
        self.hits.resize(width.next_multiple_of(WIDEST), None);
        walls::cast(eye, &mut self.hits);
        self.depths.clear();
        let (far, hits) = (eye.far(), self.hits[..width].iter());
        self.depths.extend(hits.map(|hit| hit.as_ref().map_or(far, |hit| walls::depth(eye, hit))));
    }

    /// The cells whose walls are seen, from left to right.
    pub(crate) fn walls_seen(&self) -> impl Iterator<Item = IVec2> {
        let cell = |hit: &Option<Hit>| hit.map(|hit| hit.cell);
        self.hits.chunk_by(move |a, b| cell(a) == cell(b)).filter_map(move |run| cell(&run[0]))
    }

    /// The corners of a box round all the floor that is seen.
    pub(crate) fn floor_seen(&self, eye: &Eye<'_>) -> [Vec2; 2] {
        let farthest = planes::farthest_detail(eye);
        let ends = (0..).step_by(WIDEST).zip(self.depths.chunks(WIDEST)).flat_map(|(x, depths)| {
            // The smooth foot of a wall shows a little of the floor behind it.
            let depth = depths.iter().copied().fold(0.0, f32::max) + 2.0 * eye.wall_height;
            [x, x + WIDEST].map(|x| eye.position + eye.ray(x as f32) * depth.min(farthest))
        });
        bounds(ends.chain([eye.position]))
    }

    pub(crate) fn draw(
        &mut self,
        level: Level,
        frame: &mut Frame<'_>,
        (eye, ground): (&Eye<'_>, &Ground),
        scene: &Scene,
        marks: &mut Marks,
    ) {
        self.columns.resize(self.hits.len() / WIDEST, Columns::default());
        walls::measure(eye, ground, &self.hits, &mut self.columns);
        billboards::project(eye, scene, &self.depths, &mut self.billboards, marks);
        frame.for_each_band(|mut band| {
            // Each is compiled apart, or they would crowd each other out of the registers.
            dispatch!(level, simd => planes::draw(simd, &mut band, eye, ground, &self.columns));
            dispatch!(level, simd => walls::draw(simd, &mut band, eye, ground, &self.columns));
            dispatch!(level, simd => marks.draw_by_depth(simd, &mut band, &self.depths));
        });
    }

    pub(crate) fn depths(&self) -> &[f32] {
        &self.depths
    }

    /// Where about sixty of the rays end, from left to right.
    pub(crate) fn ray_ends(&self, eye: &Eye<'_>) -> impl Iterator<Item = Vec2> {
        let columns = (0..=60).map(|step| step * (self.depths.len() - 1) / 60);
        columns.map(|x| eye.position + eye.ray(x as f32 + 0.5) * self.depths[x])
    }
}
