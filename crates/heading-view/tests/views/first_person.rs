use heading::{Angle, Axis, Blocks, Door, Map, Turn, Vec2};
use heading_art::{Content, Flip, Stamp, Tile};
use heading_view::{Atmosphere, Image, Placement, Renderer, Scene, Sprite, View};

use crate::*;

/// Fields of view, and the tangents of their halves.
const FIELDS: [(f32, f32); 3] = [(60.0, 0.577_350_3), (90.0, 1.0), (120.0, 1.732_050_8)];

fn hall() -> Map {
    Map::new([20, 20], [32.0, 32.0]).unwrap()
}

fn look(renderer: &mut Renderer, camera: &Camera, map: &Map) -> Shot {
    Shot::take(renderer, View::FirstPerson, camera, map, &Scene::default())
}

/// The first and last rows of a column that are at least half wall.
fn wall_rows(shot: &Shot, x: u32) -> (f32, f32) {
    let whole = shot.at(x, shot.size.y / 2)[1];
    let mut rows = (0..shot.size.y).filter(|&y| shot.at(x, y)[1] > whole / 2);
    (rows.next().unwrap() as f32, rows.next_back().unwrap() as f32 + 1.0)
}

#[test]
fn a_wall_faced_squarely_has_one_height() {
    let map = hall();
    let mut renderer = plain(&map);
    for (degrees, tangent) in FIELDS {
        renderer.field_of_view = Turn::from_degrees(degrees);
        let shot = look(&mut renderer, &camera([640, 400], [540.0, 320.0], 0.0), &map);
        let reach = 16.0 / 100.0 * 320.0 / tangent;
        let (top, bottom) = wall_rows(&shot, 0);
        assert!((top - (200.0 - reach)).abs() < 1.0 && (bottom - (200.0 + reach)).abs() < 1.0);
        assert!((0..640).all(|x| wall_rows(&shot, x) == (top, bottom)), "at {degrees}°");
    }
}

#[test]
fn the_top_of_a_slanted_wall_is_straight() {
    // The line x = 200 + 0.4 (y - 320), as a solid and as a wall of no thickness.
    let ends = [Vec2::new(72.0, 0.0), Vec2::new(328.0, 640.0)];
    let (mut solid, mut thin) = (hall(), hall());
    solid.add_polygon(&[ends[0], ends[1], Vec2::new(640.0, 320.0)], Blocks::ALL).unwrap();
    thin.add_polyline(&ends, Blocks::ALL).unwrap();
    for map in [solid, thin] {
        let mut renderer = plain(&map);
        for (degrees, tangent) in FIELDS {
            renderer.field_of_view = Turn::from_degrees(degrees);
            let shot = look(&mut renderer, &camera([640, 400], [150.0, 320.0], 0.0), &map);
            for x in 0..640 {
                let aside = (x as f32 + 0.5 - 320.0) / 320.0 * tangent;
                let top = 200.0 - 16.0 * (1.0 - 0.4 * aside) / 50.0 * 320.0 / tangent;
                assert!(
                    (wall_rows(&shot, x).0 - top.max(0.0)).abs() < 1.0,
                    "{degrees}°, column {x}"
                );
            }
        }
    }
}

#[test]
fn every_column_has_the_right_depth_along_the_axes() {
    let map = Map::new([7, 5], [32.0, 20.0]).unwrap();
    let mut renderer = plain(&map);
    renderer.field_of_view = Turn::from_degrees(90.0);
    for eye in [[80.0, 50.0], [96.0, 50.0], [80.0, 40.0], [96.0, 40.0]] {
        for (degrees, ahead) in
            [(0.0, Vec2::X), (90.0, Vec2::Y), (180.0, -Vec2::X), (270.0, -Vec2::Y)]
        {
            for width in [100, 101] {
                look(&mut renderer, &camera([width, 20], eye, degrees), &map);
                assert_eq!(renderer.depths().len(), width as usize);
                for (x, depth) in renderer.depths().iter().enumerate() {
                    let ray = ahead + ahead.perp() * ((2 * x + 1) as f32 / width as f32 - 1.0);
                    let room = Vec2::select(
                        ray.cmpgt(Vec2::ZERO),
                        map.size() - Vec2::from(eye),
                        eye.into(),
                    );
                    let right = (room / ray.abs()).min_element();
                    assert!((depth - right).abs() < 1e-3, "{eye:?} {degrees}° column {x}: {depth}");
                }
            }
        }
    }
}

#[test]
fn a_sprite_that_circles_the_camera_is_drawn_only_where_it_is_in_view() {
    let map = hall();
    let (mut renderer, sprite) = (plain(&map), red_square());
    renderer.field_of_view = Turn::from_degrees(90.0);
    let camera = camera([3840, 2160], [320.0, 320.0], 0.0);
    // At 45° its middle is on the edge of the screen.
    for degrees in [0.0, 20.0, 45.0, 80.0, 90.0, 135.0, 180.0, 270.0, 315.0] {
        let offset = Angle::from_degrees(degrees).direction() * 100.0;
        let mut scene = Scene::default();
        scene.add_sprite(&sprite, Placement::new(camera.position + offset, 20.0));
        let red = Shot::take(&mut renderer, View::FirstPerson, &camera, &map, &scene).red();
        if (46.0..314.0).contains(&degrees) {
            assert!(red.is_empty(), "at {degrees}°");
            continue;
        }
        let project = |aside: f32, below: f32| {
            let point =
                Vec2::new(1920.0, 1080.0) + Vec2::new(offset.y + aside, below) * 1920.0 / offset.x;
            point.clamp(Vec2::ZERO, camera.viewport)
        };
        let ((low, high), right) =
            (bounds(&red).unwrap(), (project(-10.0, -4.0), project(10.0, 16.0)));
        assert!(low.abs_diff_eq(right.0, 1.1) && high.abs_diff_eq(right.1, 1.1), "at {degrees}°");
        assert!(red.len() as f32 >= (high - low).element_product(), "holes at {degrees}°");
    }
}

#[test]
fn walls_hide_sprites_and_water_does_not() {
    let mut map = hall();
    let mut renderer = plain(&map);
    let mut scene = Scene::default();
    scene.add_sprite(&red_square(), Placement::new([400.0, 320.0], 40.0));
    let camera = camera([320, 200], [200.0, 320.0], 0.0);
    let mut columns = |map: &Map| {
        let red = Shot::take(&mut renderer, View::FirstPerson, &camera, map, &scene).red();
        let above_the_floor: Vec<_> = red.into_iter().filter(|point| point.y < 100.0).collect();
        bounds(&above_the_floor).map(|(low, high)| (low.x, high.x)).unwrap()
    };
    let (left, right) = columns(&map);
    map.set([9, 10], Blocks::BODIES | Blocks::SHOTS);
    map.set([9, 9], Blocks::BODIES);
    assert_eq!(columns(&map), (left, right));
    // A wall ahead and to the right, which is +y.
    map.set([9, 10], Blocks::ALL);
    assert_eq!(columns(&map), (left, 159.5));
}

#[test]
fn the_nearer_sprite_covers_the_farther_and_shows_it_through_its_holes() {
    let map = hall();
    let half_clear =
        Sprite::new(&image([2, 2], |x, _| if x == 0 { BLUE } else { [0; 4] })).unwrap();
    let mut scene = Scene::default();
    scene.add_sprite(&half_clear, Placement::new([260.0, 320.0], 30.0));
    scene.add_sprite(&red_square(), Placement::new([300.0, 320.0], 30.0));
    let shot = Shot::take(
        &mut plain(&map),
        View::FirstPerson,
        &camera([320, 200], [200.0, 320.0], 0.0),
        &map,
        &scene,
    );
    assert_eq!(
        [150, 170].map(|x| shot.at(x, 100).map(|channel| channel > 200)),
        [BLUE, RED].map(|c| c.map(|c| c > 0))
    );
}

#[test]
fn a_sprite_shows_the_side_that_faces_the_eye() {
    let (map, sides) = (hall(), [RED, GREEN, BLUE, [255; 4]]);
    let sprite = Sprite::with_views(&Image::plain(BLACK), &sides.map(Image::plain)).unwrap();
    let mut renderer = plain(&map);
    // The eye is to its west, which is on its right when it faces south.
    for (degrees, side) in [180.0, 90.0, 0.0, 270.0].into_iter().zip(sides) {
        let mut scene = Scene::default();
        let heading = Angle::from_degrees(degrees + 30.0);
        scene.add_sprite(&sprite, Placement { heading, ..Placement::new([260.0, 320.0], 30.0) });
        let shot = Shot::take(
            &mut renderer,
            View::FirstPerson,
            &camera([32, 20], [200.0, 320.0], 0.0),
            &map,
            &scene,
        );
        assert_eq!(shot.at(16, 10).map(|channel| channel > 200), side.map(|channel| channel > 0));
    }
}

#[test]
fn a_door_slides_aside() {
    let mut map = Map::from_text("..#..\n.....\n..#..", 32.0).unwrap();
    map.add_door([2, 1], Door::new(Axis::Y)).unwrap();
    let mut renderer = plain(&map);
    let camera = camera([100, 60], [48.0, 48.0], 0.0);
    let is_door = |shot: Shot| [40, 60].map(|x| shot.at(x, 30)[2] > 100);
    assert_eq!(is_door(look(&mut renderer, &camera, &map)), [true, true]);
    map.open_door([2, 1]);
    map.step_doors(0.2, []);
    assert_eq!(is_door(look(&mut renderer, &camera, &map)), [true, false]);
}

#[test]
fn a_wall_shows_its_own_tile_the_right_way_round_from_every_side() {
    let map = Map::from_text("...\n.#.\n...", 32.0).unwrap();
    let corners =
        image([8, 8], |x, y| [[RED, GREEN], [BLUE, BLACK]][y as usize / 4][x as usize / 4]);
    let mut renderer = clear_air(Renderer::new(&map, Some(&tiled(&map, corners))));
    for (eye, degrees) in
        [([2.0, 48.0], 0.0), ([48.0, 2.0], 90.0), ([94.0, 48.0], 180.0), ([48.0, 94.0], 270.0)]
    {
        let shot = look(&mut renderer, &camera([100, 100], eye, degrees), &map);
        let seen =
            [(40, 40), (60, 40), (40, 60), (60, 60)].map(|(x, y)| shot.at(x, y).map(|c| c > 100));
        assert_eq!(
            seen,
            [RED, GREEN, BLUE, BLACK].map(|colour| colour.map(|c| c > 0)),
            "at {degrees}°"
        );
    }
}

#[test]
fn the_floor_shows_the_point_that_each_pixel_looks_at() {
    let map = hall();
    let coded = image([8, 8], |x, y| [32 * x as u8 + 16, 32 * y as u8 + 16, 0, 255]);
    let mut renderer = clear_air(Renderer::new(&map, Some(&tiled(&map, coded))));
    renderer.field_of_view = Turn::from_degrees(90.0);
    for degrees in [0.0, 17.0, 45.0, 90.0, 200.0, 301.0] {
        let camera = camera([700, 500], [320.0, 304.0], degrees);
        let (shot, ahead) = (look(&mut renderer, &camera, &map), camera.heading.direction());
        for (pixel, colour) in shot.points().filter(|(pixel, _)| pixel.y > 310.0) {
            let depth = 16.0 * 350.0 / (pixel.y - 250.0);
            let texel =
                (camera.position + (ahead + ahead.perp() * (pixel.x / 350.0 - 1.0)) * depth) / 4.0;
            if (texel - texel.round()).abs().min_element() > 0.002 {
                let right = (texel.as_uvec2() % 8).to_array();
                assert_eq!(
                    [colour[0], colour[1]].map(|c| u32::from(c / 32)),
                    right,
                    "{degrees}° {pixel}"
                );
            }
        }
    }
}

#[test]
fn far_floors_do_not_shimmer() {
    let map = Map::new([400, 400], [32.0, 32.0]).unwrap();
    let checks = image([32, 32], |x, y| if (x + y) % 2 == 0 { RED } else { BLACK });
    let mut renderer = clear_air(Renderer::new(&map, Some(&tiled(&map, checks))));
    let [before, after] = [0.0, 0.7]
        .map(|step| look(&mut renderer, &camera([320, 200], [999.0 + step, 999.0], 33.0), &map));
    // Beyond three tiles, a row spans three texels or more.
    for (x, y) in (0..320).flat_map(|x| (101..132).map(move |y| (x, y))) {
        assert_eq!(before.at(x, y), after.at(x, y));
        assert!((100..=128).contains(&before.at(x, y)[0]), "row {y} is not an even blend");
    }
}

#[test]
fn walls_darken_with_distance_and_differ_by_side() {
    let map = hall();
    let mut renderer = plain(&map);
    renderer.atmosphere = Atmosphere::indoors();
    let mut green =
        |x, degrees| look(&mut renderer, &camera([9, 9], [x, 320.0], degrees), &map).at(4, 4)[1];
    assert!(green(600.0, 0.0) > green(540.0, 0.0) + 20);
    assert!(green(40.0, 180.0).abs_diff(green(600.0, 0.0)) > 20);
}

#[test]
fn the_minimap_shows_the_player_and_what_is_in_view() {
    let map = hall();
    let mut renderer = plain(&map);
    renderer.minimap = true;
    let shot = look(&mut renderer, &camera([1200, 1000], [160.0, 320.0], 0.0), &map);
    // It is 270 pixels across and 19 from the corner, so the player is at (978.5, 154).
    assert!(shot.at(978, 154)[2] > 250);
    assert!(shot.at(1080, 154)[0] > 100, "ahead is lit");
    assert_eq!([shot.at(940, 154), shot.at(1000, 60)], [BLACK; 2], "behind and aside are not");
}

#[test]
fn floor_art_that_shows_round_a_fence_is_darker_on_the_wall() {
    let map = Map::from_text(".#", 32.0).unwrap();
    let mut art = tiled(&map, Image::plain(GREEN));
    let mut fence = tiled(&map, image([2, 1], |x, _| [RED, [0; 4]][x as usize]));
    let Content::Grid(grid) = &mut fence.layers[0].content else { unreachable!() };
    grid.stamps = vec![Stamp::EMPTY, Stamp::new(1, Flip::default())];
    art.tiles.push(Tile { image: 1, ..fence.tiles.remove(0) });
    art.images.append(&mut fence.images);
    art.layers.append(&mut fence.layers);
    let mut renderer = clear_air(Renderer::new(&map, Some(&art)));
    let shot = look(&mut renderer, &camera([100, 100], [2.0, 16.0], 0.0), &map);
    let (post, backing) = (shot.at(40, 40)[0], shot.at(60, 40)[1]);
    assert!(post > 200 && (100..135).contains(&backing), "{post} and {backing}");
}

#[test]
fn the_minimap_of_a_wrapping_map_lights_only_what_is_ahead() {
    let map = hall().wrapping(true);
    let mut renderer = plain(&map);
    renderer.minimap = true;
    let shot = look(&mut renderer, &camera([1200, 1000], [160.0, 320.0], 0.0), &map);
    assert!(shot.at(1080, 154)[0] > 100);
    assert_eq!(shot.at(940, 154), BLACK);
}
