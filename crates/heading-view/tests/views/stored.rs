//! After a change that is meant to alter the pictures, run these tests with `HEADING_REDRAW=1`,
//! and look at what they write. The manual shows the same files.

use std::{fs::File, io::BufReader, path::Path};

use heading::{Actor, Axis, Blocks, Body, Door, Intent, TurnRate, Turret, World};

use crate::*;

const COURTYARD: &str = "\
######################
#.....##.............#
#.....##....#....#...#
#....................#
#.....##.............#
#.....##.............#
###.####.............#
#.....##....#....#...#
#....................#
#.....##.............#
#.....##.............#
######################";

/// A level with one of everything, in the middle of a fight.
pub(crate) fn courtyard() -> (Map, Scene) {
    let mut map = Map::from_text(COURTYARD, 32.0).unwrap();
    let tiles = |points: &[[f32; 2]]| {
        points.iter().map(|&point| Vec2::from(point) * 32.0).collect::<Vec<_>>()
    };
    map.add_polygon(&tiles(&[[19.0, 1.0], [21.0, 1.0], [21.0, 3.0]]), Blocks::ALL).unwrap();
    map.add_polygon(&tiles(&[[19.0, 11.0], [21.0, 11.0], [21.0, 9.0]]), Blocks::ALL).unwrap();
    map.add_polyline(&tiles(&[[9.5, 9.0], [11.0, 10.0], [12.5, 9.3]]), Blocks::ALL).unwrap();
    map.add_door([3, 6], Door::new(Axis::X)).unwrap();
    map.add_door([7, 3], Door::new(Axis::Y)).unwrap();
    map.add_door([17, 6], Door::new(Axis::Y)).unwrap();
    map.set([17, 5], Blocks::ALL);
    map.add_polygon(
        &tiles(&[[14.0, 8.0], [17.0, 8.0], [17.0, 10.0], [14.0, 10.0]]),
        Blocks::BODIES,
    )
    .unwrap();

    let mut world = World::new(map);
    let facing = Angle::from_degrees;
    let hero = world.spawn(Actor::tank(HERO).facing(facing(HERO_DEGREES)).team(1)).unwrap();
    let tank = Actor::tank([470.0, 118.0]).hull([32.0, 22.0]).facing(facing(120.0));
    let tank = world.spawn(tank.turret(Turret::new(TurnRate::INSTANT)).team(2)).unwrap();
    for (at, degrees) in [([404.0, 204.0], 215.0), ([500.0, 196.0], 185.0), ([130.0, 290.0], 340.0)]
    {
        world.spawn(Actor::follow(at).facing(facing(degrees)).team(2)).unwrap();
    }
    world.spawn(Actor::sensor([430.0, 140.0], heading::Shape::circle(5.0)).team(3)).unwrap();
    world.drive(hero, Intent::FIRE);
    world.drive(tank, Intent { aim: Some(Vec2::new(300.0, 120.0)), ..Intent::FIRE });
    for _ in 0..16 {
        world.step();
    }
    let mut scene = Scene::default();
    scene.add_world(&world, 1.0);
    (world.map().clone(), scene)
}

const HERO: [f32; 2] = [330.0, 170.0];
const HERO_DEGREES: f32 = -4.0;

#[test]
fn the_three_views_match_their_stored_pictures() {
    let (map, scene) = courtyard();
    let mut renderer = Renderer::new(&map, None);
    renderer.atmosphere = heading_view::Atmosphere::day();
    let hero = Body::circle(HERO, 10.0).facing(Angle::from_degrees(HERO_DEGREES));
    for view in View::ALL {
        let mut camera = Camera::new([704.0, 384.0]);
        view.follow(&mut camera, &hero, &map, 0.0);
        let shot = Shot::take(&mut renderer, view, &camera, &map, &scene);
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{view}.png"));
        if std::env::var_os("HEADING_REDRAW").is_some() {
            let mut encoder =
                png::Encoder::new(File::create(&path).unwrap(), shot.size.x, shot.size.y);
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::High);
            encoder.write_header().unwrap().write_image_data(shot.pixels.as_flattened()).unwrap();
        }
        let mut stored = vec![[0; 4]; shot.pixels.len()];
        let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.read_info().unwrap().next_frame(stored.as_flattened_mut()).unwrap();
        // The art is computed with matrix code that may round differently on other processors.
        let differs = |(a, b): &([u8; 4], &[u8; 4])| {
            (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 2)
        };
        assert!(stored.into_iter().zip(&shot.pixels).filter(differs).count() < 50, "{view}");
    }
}
