//! `first_person`: a full HD frame of textured walls, floor and ceiling, with fog.

use std::hint::black_box;

use anyhow::Result;
use heading::{Angle, Camera, Map, Turn, Vec2};
use heading_view::{Atmosphere, Frame, Renderer, View};
use raycaster::prelude::{Raycaster, Tile, WorldMap};

use super::agree;
use crate::report::Row;
use crate::scene::{Scene, cells};
use crate::timer::{Timer, on_two_cores};

pub const WIDTH: usize = 1920;
pub const HEIGHT: usize = 1080;
const VIEWS: usize = 4;
/// The peer's field of view, which is fixed: its half has a tangent of 0.66.
const DEGREES: f32 = 66.85;
/// The peer's rays stop after 40 cells, which is at least this many tiles ahead.
const PEER_REACH: f32 = 20.0;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let map = &scene.grid;
    let mut renderer = Renderer::new(map, None);
    renderer.atmosphere = Atmosphere::indoors();
    (renderer.field_of_view, renderer.minimap) = (Turn::from_degrees(DEGREES), false);
    let cameras: Vec<_> = scene.rays(VIEWS, 6)?.into_iter().map(camera).collect();
    let (mut pixels, nothing) = (vec![0; WIDTH * HEIGHT], heading_view::Scene::default());
    let mut draw = |renderer: &mut Renderer, camera: &Camera| {
        let frame = Frame::new(black_box(&mut pixels), WIDTH as u32, HEIGHT as u32);
        renderer.draw(
            &mut frame.expect("the sizes match"),
            View::FirstPerson,
            camera,
            map,
            &nothing,
        );
    };
    let mut tour = || cameras.iter().for_each(|camera| draw(&mut renderer, camera));
    let ours = timer.time(VIEWS, &mut tour);
    let shared = on_two_cores(|| timer.time(VIEWS, &mut tour));

    let setups = [
        ("raycaster render_st", Raycaster::render_st as Render),
        ("raycaster render_mt", Raycaster::render_mt),
    ];
    let setups = setups.map(|(name, render)| (name.to_owned(), Peer::new(map, render)));
    let fastest = {
        // `render_st` prints its time.
        let _silence = gag::Gag::stdout()?;
        timer
            .fastest(VIEWS, setups, |peer| cameras.iter().for_each(|camera| peer.draw(map, camera)))
    };
    let peer = fastest.map(|(timing, mut peer)| {
        let _silence = gag::Gag::stdout()?;
        let mut answers = Vec::new();
        for camera in &cameras {
            draw(&mut renderer, camera);
            peer.draw(map, camera);
            for (column, depth) in renderer.depths().iter().enumerate() {
                let tiles = depth / map.tile().x;
                let rows = (HEIGHT as f32 / tiles).min(HEIGHT as f32);
                answers.extend(
                    (tiles < PEER_REACH).then(|| (peer.wall_rows(column) - rows).abs() <= 3.0),
                );
            }
        }
        agree(&timing.name, 0.99, answers).map(|()| timing)
    });

    let source = vec![1_u32; WIDTH * HEIGHT];
    let copy = timer.peer("copying the frame", 1, || {
        black_box(&mut pixels).copy_from_slice(black_box(&source))
    });
    Ok(vec![
        Row::new(ours, peer.transpose()?),
        Row::against_baseline(ours, copy).case("(copy)"),
        two_threads(timer, shared, ours),
    ])
}

/// How much a second thread gives.
pub fn two_threads(timer: &Timer, shared_ns: f64, alone_ns: f64) -> Row {
    Row::against_baseline(shared_ns, Some(timer.noted("one thread", alone_ns))).case("(2 threads)")
}

pub fn camera((position, heading): (Vec2, Angle)) -> Camera {
    let mut camera = Camera::new([WIDTH as f32, HEIGHT as f32]);
    (camera.position, camera.heading) = (position, heading);
    camera
}

type Render = fn(&mut Raycaster, &mut [u8], (usize, usize, usize, usize), usize, &mut WorldMap);

struct Peer {
    caster: Raycaster,
    world: WorldMap,
    render: Render,
    frame: Vec<u8>,
}

impl Peer {
    /// Only its walls have any red, so that they can be measured in its pictures.
    fn new(map: &Map, render: Render) -> Self {
        let mut world = WorldMap::new();
        let [wall, floor, ceiling] = [0, 1, 2].map(|channel| {
            let texel = |index: usize| {
                let mut texel = [0, 0, 0, 255];
                texel[channel] = 128 + (index * 37 % 128) as u8;
                texel
            };
            world.add_image((0..64 * 64).flat_map(texel).collect(), 64, 64)
        });
        let tile = |image| Tile::textured(image, (0, 0, 64, 64));
        world.set_default_floor(tile(floor));
        world.set_default_ceiling(tile(ceiling));
        world.set_fog([0, 0, 0, 255], Atmosphere::indoors().reach);
        for cell in cells([-1, -1].into(), map.cells().as_ivec2() + 1) {
            if map.full(cell).contains(heading::Blocks::SIGHT) {
                world.set_wall(cell.x, cell.y, tile(wall));
            }
        }
        Self { caster: Raycaster::new(), world, render, frame: vec![0; WIDTH * HEIGHT * 4] }
    }

    fn draw(&mut self, map: &Map, camera: &Camera) {
        let place = (camera.position - map.origin()) / map.tile();
        self.caster.set_pos(place.x, place.y);
        self.caster.face_west();
        self.caster.turn_by(camera.heading.to_degrees() - 180.0);
        let whole = (0, 0, WIDTH, HEIGHT);
        (self.render)(&mut self.caster, black_box(&mut self.frame), whole, WIDTH, &mut self.world);
    }

    /// Its y is up, so its columns run the other way.
    fn wall_rows(&self, column: usize) -> f32 {
        let reds = self.frame[(WIDTH - 1 - column) * 4..].iter().step_by(WIDTH * 4);
        reds.filter(|&&red| red > 0).count() as f32
    }
}
