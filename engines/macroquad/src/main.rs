//! Heading's plain calls in macroquad. The arrows drive, and Space fires.

use heading::{Blocks, Body, Bullets, Controls, Gun, Intent, Map, Random, Scheme};
use macroquad::prelude::*;

const LEVEL: &str = "\
####################
#........#.........#
#........#....##...#
#...##.........#...#
#...#..........#...#
#........###.......#
#..........#.......#
####.......#....####
#......#...........#
#......#...........#
#......####...#....#
#.............#....#
#...#.........##...#
#..................#
####################";
const TILE: f32 = 40.0;
const KEYS: [(KeyCode, Intent); 5] = [
    (KeyCode::Up, Intent::FORWARD),
    (KeyCode::Down, Intent::BACK),
    (KeyCode::Left, Intent::LEFT),
    (KeyCode::Right, Intent::RIGHT),
    (KeyCode::Space, Intent::FIRE),
];

#[macroquad::main("Heading in macroquad")]
async fn main() -> Result<(), heading::Error> {
    let map = Map::from_text(LEVEL, TILE)?;
    let controls = Controls::new(Scheme::Tank);
    let mut body = Body::circle([80.0, 80.0], 14.0);
    let (mut gun, mut bullets, mut random) = (Gun::default(), Bullets::default(), Random::new(0));
    loop {
        let dt = get_frame_time();
        let held = KEYS.into_iter().filter(|&(key, _)| is_key_down(key));
        let intent = held.fold(Intent::NONE, |all, (_, intent)| all | intent);

        let motion = controls.step(&map, &body, intent, dt);
        map.advance(&mut body, motion);
        for launch in gun.step(intent.fire, &body, dt, &mut random) {
            bullets.fire(&map, launch)?;
        }
        bullets.step(&map, [], dt);

        draw(&map, &body, &bullets);
        next_frame().await;
    }
}

/// Both libraries have y pointing down, so positions are drawn as they are.
fn draw(map: &Map, body: &Body, bullets: &Bullets) {
    clear_background(Color::from_hex(0x1c2029));
    for y in 0..map.cells().y as i32 {
        for x in (0..map.cells().x as i32).filter(|&x| map.full([x, y]) != Blocks::NONE) {
            draw_rectangle(x as f32 * TILE, y as f32 * TILE, TILE, TILE, GRAY);
        }
    }
    let (at, muzzle) = (body.position, body.position + body.heading.direction() * 20.0);
    if let Some(hit) = map.cast_ray(at, body.heading.direction(), 1000.0, Blocks::SIGHT) {
        draw_line(at.x, at.y, hit.point.x, hit.point.y, 1.0, RED);
    }
    draw_poly(at.x, at.y, 24, body.shape.reach(), 0.0, BLUE);
    draw_line(at.x, at.y, muzzle.x, muzzle.y, 6.0, WHITE);
    for bullet in bullets.iter(map) {
        draw_circle(bullet.position.x, bullet.position.y, 3.0, YELLOW);
    }
}
