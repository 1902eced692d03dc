use fearless_simd::Level;
use heading::{Camera, Cell, IVec2, Map, Turn, Vec2};
use heading_art::Art;

use crate::{
    Atmosphere, Frame, Scene, Theme, View,
    first_person::{Eye, FirstPerson},
    ground::{Ground, open_cells},
    marks::Marks,
    minimap::{Minimap, Subject},
    projector::Projector,
    region::{Region, bounds},
    top_down,
};

/// Draws one level. It lays each part out for speed as it comes into sight, so keep it while the
/// level lasts. It follows edits to the map by itself.
///
/// ```
/// use heading::{Angle, Camera, Map};
/// use heading_view::{Frame, Renderer, Scene, View};
///
/// let map = Map::from_text("#####\n#...#\n#####", 32.0)?;
/// let mut renderer = Renderer::new(&map, None);
/// let mut camera = Camera::new([65.0, 40.0]);
/// (camera.position, camera.heading) = ([48.0, 48.0].into(), Angle::ZERO);
///
/// let mut pixels = vec![0; 65 * 40];
/// let mut frame = Frame::new(&mut pixels, 65, 40)?;
/// renderer.draw(&mut frame, View::FirstPerson, &camera, &map, &Scene::default());
/// assert_eq!(renderer.depths()[32], 80.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Renderer {
    /// How wide the first-person view is, from 1° to 179°. It starts at 80°.
    pub field_of_view: Turn,
    /// Whether the first-person view has a minimap. It starts with one.
    pub minimap: bool,
    /// The first-person view's fog and ceiling. It starts as day for bright art and wide
    /// spaces, and as indoors for the rest.
    pub atmosphere: Atmosphere,
    level: Level,
    ground: Ground,
    marks: Marks,
    first_person: FirstPerson,
    inset: Minimap,
}

impl Renderer {
    /// Draws a level with its own art if it has any, and as [`Theme::stone`] if not.
    #[must_use]
    pub fn new(map: &Map, art: Option<&Art>) -> Self {
        Self::with_theme(map, art, Theme::default())
    }

    /// Draws a level with its own art if it has any, and with a theme if not.
    #[must_use]
    pub fn with_theme(map: &Map, art: Option<&Art>, theme: Theme) -> Self {
        let ground = Ground::new(map, art, theme);
        Self {
            field_of_view: Turn::from_degrees(80.0),
            minimap: true,
            atmosphere: suitable_atmosphere(map, &ground),
            level: Level::new(),
            ground,
            marks: Marks::default(),
            first_person: FirstPerson::default(),
            inset: Minimap::default(),
        }
    }

    /// A zoom that shows about twelve tiles along the shorter side of a viewport, at which the
    /// art's pixels are all the same size.
    #[must_use]
    pub fn natural_zoom(&self, viewport: impl Into<Vec2>) -> f32 {
        let (texels, length) = self.ground.scale();
        let wanted = viewport.into().min_element().max(1.0) / 12.0 / texels;
        let mut scale = wanted.round().max(1.0);
        while scale > wanted * 1.34 {
            scale /= 2.0;
        }
        scale * texels / length
    }

    /// Draws every pixel of a frame. The camera's viewport is taken to be the frame.
    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        view: View,
        camera: &Camera,
        map: &Map,
        scene: &Scene,
    ) {
        let mut camera = *camera;
        camera.viewport = frame.size().as_vec2();
        let has_scale =
            view == View::FirstPerson || (camera.zoom > 0.0 && camera.reach().is_finite());
        if frame.pixels.is_empty() || !camera.position.is_finite() || !has_scale {
            return frame.fill(self.ground.outside());
        }
        self.ground.follow(map, (f64::from(scene.time) * 1000.0) as u64);
        self.marks.clear(frame.size());
        camera.position = map.wrap(camera.position);
        match view {
            View::Top | View::Turning => self.draw_from_above(frame, &camera, map, scene),
            View::FirstPerson => self.draw_first_person(frame, &camera, map, scene),
        }
    }

    fn draw_from_above(
        &mut self,
        frame: &mut Frame<'_>,
        camera: &Camera,
        map: &Map,
        scene: &Scene,
    ) {
        let region = Region::of_box(map, top_down::seen_by(camera)).grown(map);
        self.ground.sharpen_for(region);
        self.ground.prepare(map, region, std::iter::empty);
        let mut projector = Projector::new(&mut self.marks, map, camera);
        projector.doors(&self.ground);
        projector.scene(scene);
        top_down::draw(self.level, frame, camera, map, &self.ground, &self.marks);
    }

    fn draw_first_person(
        &mut self,
        frame: &mut Frame<'_>,
        camera: &Camera,
        map: &Map,
        scene: &Scene,
    ) {
        let Self { level, ground, first_person, .. } = self;
        let eye = Eye::new(map, &self.atmosphere, camera, self.field_of_view);
        first_person.cast(&eye, frame.size().x as usize);
        let minimap = Minimap::camera(frame.size(), map, camera.position).filter(|_| self.minimap);
        let seen = minimap.iter().flat_map(top_down::seen_by).chain(first_person.floor_seen(&eye));
        let region = Region::of_box(map, bounds(seen)).grown(map);
        ground.prepare(map, region, || first_person.walls_seen());
        first_person.draw(*level, frame, (&eye, ground), scene, &mut self.marks);
        if let Some(minimap) = minimap {
            let subject = Subject { map, ground, scene, camera: minimap, eye: camera.position };
            self.inset.draw(*level, frame, &subject, first_person.ray_ends(&eye));
        }
    }

    /// For each column of the last first-person frame, how far ahead of the camera its wall is.
    /// Where the fog hides all walls, it is the fog's reach.
    #[must_use]
    pub fn depths(&self) -> &[f32] {
        self.first_person.depths()
    }
}

fn suitable_atmosphere(map: &Map, ground: &Ground) -> Atmosphere {
    let brightness = ground.average.channels().truncate().max_element();
    let is_open = |cell: IVec2| map.cell(cell) == Cell::Empty;
    let (mut floor, mut roomy) = (0, 0);
    for cell in open_cells(map) {
        let clear = |way: IVec2| {
            (1..=6).all(|steps| is_open(cell + way * steps) && is_open(cell - way * steps))
        };
        (floor, roomy) = (floor + 1, roomy + usize::from(clear(IVec2::X) && clear(IVec2::Y)));
    }
    let is_wide = roomy * 5 > floor;
    match (ground.has_art(), is_wide) {
        (true, _) if brightness > 115.0 => Atmosphere::day(),
        (false, true) if brightness > 70.0 => Atmosphere::day(),
        (_, true) => Atmosphere::night(),
        (_, false) => Atmosphere::indoors(),
    }
}

#[cfg(test)]
mod tests {
    use heading::Angle;

    use super::*;
    use crate::{Colour, Placement, Sprite};

    #[test]
    fn every_instruction_set_draws_the_same_pixels() {
        let map = Map::from_text("......\n...#..\n......\n.#....", 32.0).unwrap();
        let mut scene = Scene::default();
        scene.add_sprite(&Sprite::gem(Colour::of_team(4)), Placement::new([70.0, 70.0], 20.0));
        scene.add_glow([60.0, 50.0], 3.0, Colour::of_team(1));
        scene.add_arrow([20.0, 20.0], [50.0, 17.0], Colour::WHITE);
        let mut renderer = Renderer::new(&map, None);
        let mut camera = Camera::new(Vec2::ONE);
        (camera.position, camera.heading) = (Vec2::new(30.0, 50.0), Angle::from_degrees(11.0));
        for (view, zoom) in [(View::Top, 1.0), (View::Top, 4.1), (View::FirstPerson, 1.0)] {
            camera.zoom = zoom;
            let pictures = crate::lanes::levels().into_iter().map(|level| {
                let mut pixels = vec![0; 701 * 403];
                renderer.level = level;
                renderer.draw(
                    &mut Frame::new(&mut pixels, 701, 403).unwrap(),
                    view,
                    &camera,
                    &map,
                    &scene,
                );
                pixels
            });
            assert!(
                pictures.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]),
                "{view}"
            );
        }
    }
}
