//! Draws through the public API, and checks the pixels against geometry and stored pictures.

mod any_input;
mod changes;
mod first_person;
mod stored;
mod top_down;

use heading::{Angle, Camera, Map, UVec2, Vec2};
use heading_view::{Colour, Frame, Image, Renderer, Scene, Sprite, Theme, View};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A drawn frame, as red, green, blue and alpha.
#[derive(PartialEq)]
struct Shot {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

impl Shot {
    fn take(
        renderer: &mut Renderer,
        view: View,
        camera: &Camera,
        map: &Map,
        scene: &Scene,
    ) -> Self {
        let size = camera.viewport.as_uvec2();
        let mut pixels = vec![0; size.element_product() as usize];
        let mut frame = Frame::new(&mut pixels, size.x, size.y).unwrap();
        renderer.draw(&mut frame, view, camera, map, scene);
        Self { size, pixels: frame.into_rgba().as_chunks().0.to_vec() }
    }

    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// Each pixel after its centre.
    fn points(&self) -> impl Iterator<Item = (Vec2, [u8; 4])> {
        let centre =
            |index: u32| UVec2::new(index % self.size.x, index / self.size.x).as_vec2() + 0.5;
        (0..).map(centre).zip(self.pixels.iter().copied())
    }

    /// The centres of the pixels that are more than half red.
    fn red(&self) -> Vec<Vec2> {
        self.points().filter(|(_, pixel)| pixel[0] > 127).map(|(centre, _)| centre).collect()
    }
}

fn camera(size: [u32; 2], position: [f32; 2], degrees: f32) -> Camera {
    let mut camera = Camera::new(UVec2::from(size).as_vec2());
    (camera.position, camera.heading) = (position.into(), Angle::from_degrees(degrees));
    camera
}

/// A black floor and ceiling and green walls, with next to no fog.
fn plain(map: &Map) -> Renderer {
    let theme = Theme::stone().with_floors(&[Image::plain(BLACK)]).unwrap();
    let theme = theme.with_walls(&[Image::plain(GREEN)]).unwrap();
    clear_air(Renderer::with_theme(map, None, theme.with_door(&Image::plain(BLUE)).unwrap()))
}

fn clear_air(mut renderer: Renderer) -> Renderer {
    renderer.atmosphere = renderer.atmosphere.with_ceiling(&Image::plain(BLACK)).unwrap();
    (renderer.atmosphere.fog, renderer.atmosphere.reach) = (Colour::BLACK, 4096.0);
    renderer.minimap = false;
    renderer
}

fn red_square() -> Sprite {
    Sprite::new(&Image::plain(RED)).unwrap()
}

fn image(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let pixels = (0..size[0] * size[1]).map(|index| pixel(index % size[0], index / size[0]));
    Image { size: size.into(), pixels: pixels.collect() }
}

/// Art in which one tile, which is a whole image, fills every cell of a map.
fn tiled(map: &Map, image: Image) -> heading_art::Art {
    use heading_art::{Art, Content, Flip, Grid, Layer, Stamp, Tile};

    let stamps = vec![Stamp::new(0, Flip::default()); map.cells().element_product() as usize];
    let grid = Grid {
        origin: map.origin(),
        cell: map.tile(),
        cells: map.cells(),
        stamps,
        ..Grid::default()
    };
    let layer =
        Layer { name: String::new(), opacity: 1.0, tint: [255; 4], content: Content::Grid(grid) };
    let tile = Tile { source_size: image.size, size: map.tile(), ..Tile::default() };
    Art { images: vec![image], tiles: vec![tile], layers: vec![layer], ..Art::default() }
}

fn upright(map: &Map) -> Camera {
    let mut camera = Camera::new(map.size());
    camera.fit(map);
    camera
}

fn bare(renderer: &mut Renderer, camera: &Camera, map: &Map) -> Shot {
    Shot::take(renderer, View::Top, camera, map, &Scene::default())
}

/// The corners of the box round some points.
fn bounds(points: &[Vec2]) -> Option<(Vec2, Vec2)> {
    points.iter().map(|&point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
