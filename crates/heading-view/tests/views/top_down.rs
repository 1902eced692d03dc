use heading::{Actor, Angle, Intent, Map, TurnRate, Turret, Vec2, World};
use heading_art::{Content, Flip, Stamp, Tile};
use heading_view::{Colour, Placement, Renderer, Scene, View};

use crate::*;

fn middle(points: &[Vec2]) -> Vec2 {
    points.iter().sum::<Vec2>() / points.len() as f32
}

#[test]
fn each_pixel_shows_the_art_under_it_at_any_angle_and_zoom() {
    let map = Map::new([9, 7], [24.0, 10.0]).unwrap().with_origin([-50.0, 30.0]).unwrap();
    let art = tiled(&map, image([24, 10], |x, y| [x as u8, y as u8, 255, 255]));
    for map in [map.clone(), map.wrapping(true)] {
        let mut renderer = Renderer::new(&map, Some(&art));
        for (degrees, zoom) in
            [(270.0, 1.0), (270.0, 4.0), (0.0, 3.0), (45.0, 6.0), (113.0, 1.5), (200.0, 2.5)]
        {
            let mut camera = camera([701, 131], [0.0, 60.0], degrees);
            camera.zoom = zoom;
            let ahead = camera.heading.direction();
            for (pixel, colour) in bare(&mut renderer, &camera, &map).points() {
                let from_middle = (pixel - Vec2::new(350.5, 65.5)) / zoom;
                let point =
                    Vec2::new(50.0, 30.0) + ahead.perp() * from_middle.x - ahead * from_middle.y;
                let inside = point.cmpge(Vec2::ZERO).all() && point.cmplt(map.size()).all();
                if (point - point.round()).abs().min_element() > 0.03 {
                    let texel = point.rem_euclid(map.tile());
                    let right =
                        (inside || map.wraps()).then_some([texel.x as u8, texel.y as u8, 255, 255]);
                    assert_eq!(
                        (colour[2] == 255).then_some(colour),
                        right,
                        "{degrees}° ×{zoom} {pixel}"
                    );
                }
            }
        }
    }
}

#[test]
fn at_its_own_size_the_art_is_copied_exactly() {
    let map = Map::new([3, 3], [5.0, 7.0]).unwrap();
    let texel = |x: u32, y: u32| [(x % 5 * 50) as u8, (y % 7 * 30) as u8, 9, 255];
    let mut renderer = Renderer::new(&map, Some(&tiled(&map, image([5, 7], texel))));
    assert_eq!(bare(&mut renderer, &upright(&map), &map).pixels, image([15, 21], texel).pixels);
}

#[test]
fn tiles_are_flipped_and_layers_blended() {
    let map = Map::new([4, 1], [4.0, 4.0]).unwrap();
    let mut art = tiled(&map, image([4, 4], |x, y| if (x, y) == (1, 0) { RED } else { [0; 4] }));
    art.background = Some(BLUE);
    art.layers[0].opacity = 0.75;
    let Content::Grid(grid) = &mut art.layers[0].content else { unreachable!() };
    let flips = [[false; 3], [true, false, false], [false, true, false], [true, true, true]];
    grid.stamps = flips
        .map(|[transpose, mirror_x, mirror_y]| {
            Stamp::new(0, Flip { transpose, mirror_x, mirror_y })
        })
        .into();
    let shot = bare(&mut Renderer::new(&map, Some(&art)), &upright(&map), &map);
    assert_eq!(shot.red(), [[1.5, 0.5], [10.5, 0.5], [4.5, 1.5], [15.5, 2.5]].map(Vec2::from));
    let [red, _, blue, _] = shot.at(1, 0);
    assert!(red.abs_diff(191) <= 1 && blue.abs_diff(64) <= 1);
}

#[test]
fn animated_tiles_follow_the_clock() {
    let map = Map::new([1, 1], [1.0, 1.0]).unwrap();
    let mut art = tiled(&map, image([2, 1], |x, _| [RED, GREEN][x as usize]));
    let still = |x| Tile {
        source: [x, 0].into(),
        source_size: [1, 1].into(),
        size: Vec2::ONE,
        ..Tile::default()
    };
    let frames = [0, 1].map(|tile| heading_art::Frame { tile, milliseconds: 250 }).into();
    art.tiles = vec![Tile { frames, ..still(0) }, still(1)];
    let (mut renderer, mut scene) = (Renderer::new(&map, Some(&art)), Scene::default());
    for (time, colour) in [(0.0, RED), (0.3, GREEN), (0.45, GREEN), (0.55, RED), (0.26, GREEN)] {
        scene.time = time;
        assert_eq!(
            Shot::take(&mut renderer, View::Top, &upright(&map), &map, &scene).pixels,
            [colour]
        );
    }
}

#[test]
fn a_hull_turns_about_its_centre() {
    let map = Map::new([8, 8], [32.0, 32.0]).unwrap();
    let (mut renderer, centre) = (plain(&map), Vec2::new(120.3, 131.6));
    for degrees in [0.0, 30.0, 90.0, 217.0] {
        let (mut scene, heading) = (Scene::default(), Angle::from_degrees(degrees));
        scene.add_sprite(
            &red_square(),
            Placement { heading, size: Vec2::new(80.0, 30.0), ..Placement::new(centre, 0.0) },
        );
        for (pixel, colour) in
            Shot::take(&mut renderer, View::Top, &upright(&map), &map, &scene).points()
        {
            let (offset, ahead) = (pixel - centre, heading.direction());
            let outside = (offset.dot(ahead).abs() - 40.0).max(ahead.perp_dot(offset).abs() - 15.0);
            assert!(
                outside.abs() < 0.6 || colour == if outside < 0.0 { RED } else { BLACK },
                "{degrees}° {pixel}"
            );
        }
    }
}

#[test]
fn a_turret_points_its_own_way() {
    let mut world = World::new(Map::new([8, 8], [32.0, 32.0]).unwrap());
    let tank = world
        .spawn(Actor::tank([128.0, 128.0]).radius(40.0).turret(Turret::new(TurnRate::INSTANT)))
        .unwrap();
    world.drive(tank, Intent { aim: Some(Vec2::new(128.0, 0.0)), ..Intent::NONE });
    world.step();
    let (mut scene, map) = (Scene::default(), world.map());
    scene.add_world(&world, 1.0);
    let shot = Shot::take(&mut plain(map), View::Top, &upright(map), map, &scene);
    // Only the barrel reaches past the hull.
    assert_eq!([(128, 80), (176, 128)].map(|(x, y)| shot.at(x, y) != BLACK), [true, false]);
}

#[test]
fn a_rock_on_the_edge_of_a_wrapping_world_is_drawn_on_both_sides() {
    let map = Map::new([20, 10], [1.0, 1.0]).unwrap().wrapping(true);
    let mut camera = Camera::new([200.0, 100.0]);
    camera.fit(&map);
    let mut scene = Scene::default();
    scene.add_sprite(&red_square(), Placement::new([19.8, 5.0], 2.0));
    let shot = Shot::take(&mut plain(&map), View::Top, &camera, &map, &scene);
    let columns: Vec<u32> = (0..200).filter(|&x| shot.at(x, 50)[0] > 127).collect();
    assert_eq!(columns, (0..8).chain(188..200).collect::<Vec<_>>());
}

/// Runs a hero at 60 ticks a second, and gives its red pixels in 300 frames at 144 a second.
fn film(
    map: Map,
    start: [f32; 2],
    mut before_tick: impl FnMut(&mut World, heading::ActorId),
) -> Vec<Vec<Vec2>> {
    let (mut renderer, sprite) = (plain(&map), red_square());
    let mut world = World::new(map);
    let hero =
        world.spawn(Actor::tank(start).facing(Angle::from_degrees(37.0)).speed(170.0)).unwrap();
    world.drive(hero, Intent::FORWARD);
    let mut camera = Camera::new([160.0, 120.0]);
    let frame = |frame: u64| {
        while world.tick() * 144 <= frame * 60 {
            before_tick(&mut world, hero);
            world.step();
        }
        let pose = world.pose(hero, (frame * 60 % 144) as f32 / 144.0).unwrap();
        View::Top.follow(&mut camera, &pose, world.map(), 1.0 / 144.0);
        let mut scene = Scene::default();
        scene.add_sprite(&sprite, Placement::new(pose.position, 8.0));
        Shot::take(&mut renderer, View::Top, &camera, world.map(), &scene).red()
    };
    (0..300).map(frame).collect()
}

#[test]
fn the_hero_stays_on_one_pixel_once_the_camera_settles_even_across_a_wrap() {
    let map = Map::new([30, 30], [32.0, 32.0]).unwrap();
    for frames in [
        film(map.clone(), [200.0, 200.0], |_, _| {}),
        film(map.wrapping(true), [730.0, 780.0], |_, _| {}),
    ] {
        assert!(frames[150].len() >= 56);
        assert!(frames[150..].iter().all(|red| *red == frames[150]));
    }
}

#[test]
fn a_teleport_draws_no_streak() {
    let frames = film(Map::new([40, 40], [32.0, 32.0]).unwrap(), [200.0, 200.0], |world, hero| {
        if world.tick() == 60 {
            world.edit(hero, |actor| actor.body.position += 400.0).unwrap();
        }
    });
    // It is never drawn part of the way there, nor left off the screen.
    let settled = Vec2::new(80.0, 60.0);
    assert!(
        frames
            .iter()
            .all(|red| (56..=64).contains(&red.len()) && middle(red).distance(settled) < 23.0)
    );
}

#[test]
fn the_turning_view_puts_ahead_at_the_top_and_left_on_the_left() {
    let map = Map::new([20, 20], [32.0, 32.0]).unwrap();
    let hero = heading::Body::circle([300.0, 300.0], 6.0).facing(Angle::from_degrees(90.0));
    let mut camera = Camera::new([200.0, 200.0]);
    View::Turning.follow(&mut camera, &hero, &map, 0.01);
    // Facing +y, its left is +x.
    let mut scene = Scene::default();
    scene.add_sprite(&red_square(), Placement::new([320.0, 350.0], 8.0));
    let red = Shot::take(&mut plain(&map), View::Turning, &camera, &map, &scene).red();
    assert_eq!(middle(&red), Vec2::new(80.0, 50.0));
}

#[test]
fn a_bullet_is_drawn_between_its_last_two_places() {
    let mut world = World::new(Map::new([8, 8], [32.0, 32.0]).unwrap());
    world.fire(heading::Shot::new(600.0).launch([50.0, 100.0], Angle::ZERO)).unwrap();
    for _ in 0..3 {
        world.step();
    }
    let (mut scene, map) = (Scene::default(), world.map());
    scene.add_world(&world, 0.5);
    let red = Shot::take(&mut plain(map), View::Top, &upright(map), map, &scene).red();
    assert_eq!(middle(&red), Vec2::new(75.0, 100.0));
}

#[test]
fn the_overlay_follows_walls_and_paths_and_fills_areas_evenly() {
    let map = Map::from_text("....\n.#..\n....\n....", 32.0).unwrap();
    let mut renderer = Renderer::new(&map, Some(&tiled(&map, Image::plain(BLACK))));
    let mut draw =
        |scene: &Scene| Shot::take(&mut renderer, View::Top, &upright(&map), &map, scene);

    let mut scene = Scene::default();
    scene.show_walls = true;
    let inner: Vec<_> = draw(&scene)
        .red()
        .into_iter()
        .filter(|point| (*point - 64.0).abs().max_element() < 60.0)
        .collect();
    assert!(
        inner.len() > 4 * 30
            && inner.iter().all(|point| ((*point - 48.0).abs().max_element() - 16.0).abs() < 1.0)
    );

    let mut scene = Scene::default();
    scene.add_path([[10.0, 20.0], [110.0, 70.0]], Colour::WHITE);
    let line = draw(&scene).red();
    assert!(
        line.len() >= 100 && line.iter().all(|point| (point.y - 15.0 - point.x / 2.0).abs() < 0.7)
    );

    let mut scene = Scene::default();
    let rim = [[20.0, 20.0], [100.0, 20.0], [100.0, 90.0], [20.0, 90.0], [20.0, 20.0]];
    scene.add_area([50.5, 40.5], rim, Colour::WHITE.faded(0.75));
    let shot = draw(&scene);
    assert_eq!(shot.red().len(), 80 * 70);
    assert!(shot.pixels.iter().all(|pixel| pixel[0] == 0 || pixel[0] == 191));
}

#[test]
fn text_stays_inside_its_stated_size() {
    for height in [9.0, 16.0, 27.0, 70.0] {
        let mut pixels = vec![0; 300 * 200];
        let mut frame = Frame::new(&mut pixels, 300, 200).unwrap();
        frame.text([10.0, 20.0], "Wg é\n日|", height, Colour::WHITE);
        let shot = Shot { size: frame.size(), pixels: frame.into_rgba().as_chunks().0.to_vec() };
        let ((low, high), size) =
            (bounds(&shot.red()).unwrap(), Frame::text_size("Wg é\n日|", height));
        assert!(
            low.cmpgt(Vec2::new(10.0, 20.0)).all()
                && (high - Vec2::new(10.0, 20.0)).cmplt(size).all()
        );
        assert!((high - low).cmpgt(size * 0.7).all(), "at {height}");
    }
}

#[test]
fn a_panel_covers_its_rounded_rectangle_wherever_it_lies() {
    for corner in [Vec2::new(5.3, 4.6), Vec2::new(-20.5, 30.0), Vec2::new(70.0, -9.2)] {
        let mut pixels = vec![0; 100 * 50];
        let mut frame = Frame::new(&mut pixels, 100, 50).unwrap();
        frame.panel(corner, [61.5, 40.0], Colour::WHITE);
        let shot = Shot { size: frame.size(), pixels: frame.into_rgba().as_chunks().0.to_vec() };
        for (point, [red, ..]) in shot.points() {
            let core = point.clamp(corner + 8.0, corner + Vec2::new(53.5, 32.0));
            let right = (8.5 - point.distance(core)).clamp(0.0, 1.0) * 255.0;
            assert!((f32::from(red) - right).abs() < 2.0, "{corner} {point}");
        }
    }
}
