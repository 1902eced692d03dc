//! `top_down`: a full HD frame of three tile layers and 10,000 bullets, under a turning camera.

use std::hint::black_box;

use anyhow::{Context, Result};
use fastrand::Rng;
use heading::{Blocks, Camera, IVec2, Map, UVec2, Vec2};
use heading_art::{Art, Content, Flip, Grid, Image, Layer, Stamp, Tile};
use heading_view::{Colour, Frame, Renderer, View};
use tiny_skia::{
    BlendMode, Color, FilterQuality, GradientStop, IntSize, Paint, Pattern, Pixmap, PixmapPaint,
    Point, RadialGradient, Rect, SpreadMode, Transform,
};

use super::agree;
use super::first_person::{HEIGHT, WIDTH, camera, two_threads};
use crate::report::Row;
use crate::scene::{Scene, TILE, angle, cells};
use crate::timer::{Timer, on_two_cores};

const BULLETS: usize = 10_000;
const VIEWS: usize = 4;
const ZOOM: f32 = 2.0;
const RADIUS: f32 = 1.5;
const VARIANTS: u32 = 8;

pub fn run(timer: &Timer) -> Result<Vec<Row>> {
    let (map, random) = (Scene::named("arena")?.map, &mut Rng::with_seed(7));
    let art = art(&map, random);
    let views: Vec<_> = (0..VIEWS).map(|_| view(&map, random)).collect();

    let (mut renderer, mut scene) =
        (Renderer::new(&map, Some(&art)), heading_view::Scene::default());
    let mut pixels = vec![0; WIDTH * HEIGHT];
    let mut draw = |pixels: &mut [u32], (camera, bullets): &(Camera, Vec<Vec2>)| {
        scene.clear();
        bullets.iter().for_each(|&at| scene.add_glow(at, RADIUS, Colour::rgb(0xff0000)));
        let frame = Frame::new(pixels, WIDTH as u32, HEIGHT as u32);
        renderer.draw(&mut frame.expect("the sizes match"), View::Turning, camera, &map, &scene);
    };
    let mut tour = || views.iter().for_each(|view| draw(black_box(&mut pixels), view));
    let ours = timer.time(VIEWS, &mut tour);
    let shared = on_two_cores(|| timer.time(VIEWS, &mut tour));

    let mut peer = Peer::new(&map, &art).context("tiny-skia refused the scene")?;
    let timing = timer.peer("tiny-skia", VIEWS, || views.iter().for_each(|view| peer.draw(view)));
    // The peer puts each bullet on a whole pixel, so bullets are compared at their centres.
    let (camera, bullets) = &views[0];
    let centres = bullets.iter().map(|&at| camera.to_screen(at).as_usizevec2());
    let centres: Vec<_> = centres.map(|at| (at.y * WIDTH + at.x).min(WIDTH * HEIGHT - 1)).collect();
    let all = (0..WIDTH * HEIGHT).collect();
    for (view, places, most) in [(&(*camera, Vec::new()), all, 2), (&views[0], centres, 80)] {
        draw(&mut pixels, view);
        peer.draw(view);
        let same = |place: usize| {
            let (ours, theirs) = (pixels[place].to_be_bytes(), &peer.frame.data()[place * 4..]);
            (0..3).all(|channel| ours[channel + 1].abs_diff(theirs[channel]) <= most)
        };
        agree("tiny-skia", 0.95, places.into_iter().map(same))?;
    }
    Ok(vec![Row::new(ours, timing), two_threads(timer, shared, ours)])
}

/// A camera that sees only the level, and bullets that are all on its screen.
fn view(map: &Map, random: &mut Rng) -> (Camera, Vec<Vec2>) {
    let ahead = angle(random);
    let mut pair = || Vec2::new(random.f32(), random.f32());
    let mut camera = camera((map.size() * (pair() * 0.5 + 0.25), ahead));
    camera.zoom = ZOOM;
    (camera, (0..BULLETS).map(|_| camera.to_world(pair() * camera.viewport)).collect())
}

/// Ground everywhere, clutter on a third of it, and the walls. Each tile has its own image.
fn art(map: &Map, random: &mut Rng) -> Art {
    let size = UVec2::splat(TILE as u32);
    let mut art = Art::default();
    for (number, share_solid) in (0..).zip([1.0, 0.4, 0.9]) {
        for _ in 0..VARIANTS {
            let texel = |_| {
                let alpha = if random.f32() < share_solid { 255 } else { 0 };
                [random.u8(..128), random.u8(..128), random.u8(..128), alpha]
            };
            let image = art.images.len() as u32;
            art.images.push(Image { size, pixels: (0..size.x * size.y).map(texel).collect() });
            art.tiles.push(Tile { image, source_size: size, size: map.tile(), ..Tile::default() });
        }
        let stamp = |cell| {
            let filled =
                [true, random.u8(..3) == 0, map.full(cell) == Blocks::ALL][number as usize];
            let tile = number * VARIANTS + random.u32(..VARIANTS);
            if filled { Stamp::new(tile, Flip::default()) } else { Stamp::EMPTY }
        };
        let stamps = cells(IVec2::ZERO, map.cells().as_ivec2()).map(stamp).collect();
        let grid = Grid { cell: map.tile(), cells: map.cells(), stamps, ..Grid::default() };
        let content = Content::Grid(grid);
        art.layers.push(Layer { name: String::new(), opacity: 1.0, tint: [255; 4], content });
    }
    art
}

/// As Heading does, it flattens the layers beforehand. It also draws one bullet beforehand.
struct Peer {
    level: Pixmap,
    bullet: Pixmap,
    frame: Pixmap,
}

impl Peer {
    fn new(map: &Map, art: &Art) -> Option<Self> {
        let pixmap = |image: &Image| {
            let premultiplied =
                image.pixels.iter().flat_map(|&texel| if texel[3] == 0 { [0; 4] } else { texel });
            Pixmap::from_vec(premultiplied.collect(), IntSize::from_wh(image.size.x, image.size.y)?)
        };
        let tiles: Vec<_> = art.images.iter().map(pixmap).collect::<Option<_>>()?;
        let mut level = Pixmap::new(map.size().x as u32, map.size().y as u32)?;
        for layer in &art.layers {
            let Content::Grid(grid) = &layer.content else { continue };
            for (cell, stamp) in cells(IVec2::ZERO, map.cells().as_ivec2()).zip(&grid.stamps) {
                if let Some(tile) = stamp.tile() {
                    stamp_on(&mut level, cell * TILE as i32, &tiles[tile as usize]);
                }
            }
        }

        let reach = 2.0 * RADIUS * ZOOM;
        let stops = [(0.0, 255, 255), (0.15, 220, 255), (0.41, 0, 255), (0.56, 0, 70), (1.0, 0, 0)];
        let stop =
            |(at, pale, alpha)| GradientStop::new(at, Color::from_rgba8(255, pale, pale, alpha));
        let (middle, stops) = (Point::from_xy(reach, reach), stops.map(stop).into());
        let shader = RadialGradient::new(
            middle,
            0.0,
            middle,
            reach,
            stops,
            SpreadMode::Pad,
            Transform::identity(),
        )?;
        let mut bullet = Pixmap::new(2 * reach as u32, 2 * reach as u32)?;
        fill(&mut bullet, Paint { shader, ..Paint::default() });
        Some(Self { level, bullet, frame: Pixmap::new(WIDTH as u32, HEIGHT as u32)? })
    }

    fn draw(&mut self, (camera, bullets): &(Camera, Vec<Vec2>)) {
        let [a, b, c, d, e, f] = camera.transform().to_cols_array();
        let place = Transform::from_row(a, b, c, d, e, f);
        let shader =
            Pattern::new(self.level.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, 1.0, place);
        fill(black_box(&mut self.frame), Paint { shader, ..Paint::default() });
        for &at in bullets {
            let corner = (camera.to_screen(at) - 2.0 * RADIUS * ZOOM).round();
            stamp_on(&mut self.frame, corner.as_ivec2(), &self.bullet);
        }
    }
}

fn fill(pixmap: &mut Pixmap, paint: Paint<'_>) {
    let whole = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
    let paint = Paint { blend_mode: BlendMode::Source, anti_alias: false, ..paint };
    pixmap.fill_rect(whole.expect("pixmaps are never empty"), &paint, Transform::identity(), None);
}

fn stamp_on(pixmap: &mut Pixmap, corner: IVec2, stamp: &Pixmap) {
    let paint = PixmapPaint::default();
    pixmap.draw_pixmap(corner.x, corner.y, stamp.as_ref(), &paint, Transform::identity(), None);
}
