//! What a renderer keeps between frames must follow the map and the camera.

use heading::{Axis, Blocks, Door};
use heading_art::{Content, Flip, Picture, Stamp, Tile};

use crate::*;

#[test]
fn after_edits_and_rollbacks_the_picture_is_that_of_a_new_renderer() {
    let start = Map::from_fn([12, 9], [16.0, 16.0], |cell| {
        Blocks::from_bits_truncate((cell.x * cell.y % 11) as u8)
    })
    .unwrap();
    let (mut map, mut renderer) = (start.clone(), Renderer::new(&start, None));
    let mut check = |map: &Map| {
        let fresh = bare(&mut Renderer::new(map, None), &upright(map), map);
        assert!(bare(&mut renderer, &upright(map), map) == fresh);
    };
    map.set([7, 1], Blocks::NONE);
    map.set([0, 0], Blocks::ALL);
    check(&map);
    map.add_polygon(&[[20.0, 30.0], [90.0, 41.0], [33.0, 99.0]].map(Vec2::from), Blocks::ALL)
        .unwrap();
    check(&map);
    check(&start);
    check(&start.wrapping(true));
}

#[test]
fn a_broken_wall_leaves_the_levels_own_floor() {
    let mut map = Map::from_text("..#", 4.0).unwrap();
    let mut art = tiled(&map, image([2, 1], |x, _| [GREEN, RED][x as usize]));
    let tile = |x| Tile {
        source: [x, 0].into(),
        source_size: [1, 1].into(),
        size: map.tile(),
        ..Tile::default()
    };
    art.tiles = vec![tile(0), tile(1)];
    let Content::Grid(grid) = &mut art.layers[0].content else { unreachable!() };
    grid.stamps[2] = Stamp::new(1, Flip::default());
    let mut renderer = Renderer::new(&map, Some(&art));
    assert_eq!(bare(&mut renderer, &upright(&map), &map).red().len(), 16);
    map.set([2, 0], Blocks::NONE);
    assert_eq!(bare(&mut renderer, &upright(&map), &map).pixels, [GREEN; 48]);
}

#[test]
fn what_was_seen_before_makes_no_difference() {
    let mut random = fastrand::Rng::with_seed(2);
    for wraps in [false, true] {
        let mut map = Map::new([40, 30], [8.0, 8.0]).unwrap().wrapping(wraps);
        let art = tiled(&map, image([8, 8], |x, _| [BLUE, GREEN][x as usize / 4]));
        let (mut saved, new) = (map.clone(), Renderer::new(&map, Some(&art)));
        let (mut renderer, mut place, mut view) = (new.clone(), Vec2::ZERO, View::Top);
        for round in 0..80 {
            let mut anywhere = || Vec2::new(random.f32(), random.f32()) * map.size();
            let (corner, next) = (anywhere(), anywhere());
            for _ in 0..[0, 1, 30, 70][random.usize(..4)] {
                let blocks = [Blocks::ALL, Blocks::NONE, Blocks::NONE][random.usize(..3)];
                map.set([random.i32(0..40), random.i32(0..30)], blocks);
            }
            match random.u8(..8) {
                0 => map.clone_from(&saved),
                1 => saved.clone_from(&map),
                2..4 => {
                    let wedge = [corner, corner + Vec2::X * 9.0, corner + 11.0];
                    map.add_polygon(&wedge, Blocks::ALL).unwrap();
                }
                4..7 => (place, view) = (next, View::ALL[round % 3]),
                _ => {}
            }
            let camera = camera([130, 90], place.into(), place.x * 9.0);
            let [kept, fresh] = [&mut renderer, &mut new.clone()]
                .map(|renderer| Shot::take(renderer, view, &camera, &map, &Scene::default()));
            assert!(kept == fresh, "round {round}");
        }
    }
}

#[test]
fn art_too_fine_to_keep_whole_is_sharp_from_close_by() {
    let map = Map::new([17, 17], [512.0; 2]).unwrap();
    let mut art = tiled(&map, image([512, 512], |x, _| [RED, BLACK][x as usize % 2]));
    // No two cells are alike, since each is shifted by another whole number of stripes.
    let shifted = |number: u32| {
        let cell = UVec2::new(number % 17, number / 17);
        let corner = cell.as_vec2() * 512.0 + (cell * 2).as_vec2();
        let transform = heading::glam::Affine2::from_cols(Vec2::X * 512.0, Vec2::Y * 512.0, corner);
        Picture { tile: 0, transform, opacity: 1.0 }
    };
    art.layers[0].content = Content::Pictures((0..17 * 17).map(shifted).collect());
    let (mut renderer, mut far) = (Renderer::new(&map, Some(&art)), Camera::new([64.0, 64.0]));
    far.fit(&map);
    bare(&mut renderer, &far, &map);
    let near = bare(&mut renderer, &camera([4, 1], [100.0, 100.5], 270.0), &map);
    assert_eq!(near.pixels, [RED, BLACK, RED, BLACK]);
}

#[test]
fn a_door_that_the_art_draws_opens_onto_floor() {
    let mut map = Map::from_text("...", 8.0).unwrap();
    map.add_door([1, 0], Door::new(Axis::Y)).unwrap();
    let mut art = tiled(&map, Image::plain(GREEN));
    art.images.push(Image::plain(RED));
    art.tiles.push(Tile { image: 1, is_door: true, ..art.tiles[0].clone() });
    let Content::Grid(grid) = &mut art.layers[0].content else { unreachable!() };
    grid.stamps[1] = Stamp::new(1, Flip::default());
    let theme = Theme::stone().with_walls(&[Image::plain(BLUE)]).unwrap();
    let mut renderer = clear_air(Renderer::with_theme(&map, Some(&art), theme));
    let mut red_at = |map: &Map, view, camera: &Camera| {
        bounds(&Shot::take(&mut renderer, view, camera, map, &Scene::default()).red())
    };
    let ahead = camera([9, 9], [9.0, 4.0], 0.0);
    assert_eq!(red_at(&map, View::FirstPerson, &ahead), Some((Vec2::splat(0.5), Vec2::splat(8.5))));
    map.open_door([1, 0]);
    for bottom in [Some(7.5), Some(3.5), None] {
        let right = bottom.map(|y| (Vec2::new(8.5, 0.5), Vec2::new(15.5, y)));
        assert_eq!(red_at(&map, View::Top, &upright(&map)), right);
        map.step_doors(0.2, []);
    }
    assert_eq!(red_at(&map, View::FirstPerson, &camera([9, 9], [1.0, 4.0], 0.0)), None);
    assert_eq!(bare(&mut renderer, &upright(&map), &map).pixels, [GREEN; 24 * 8]);
}

#[test]
fn shapes_that_overlap_have_one_rim() {
    let [mut apart, mut whole] = [(); 2].map(|()| Map::new([3, 3], [64.0; 2]).unwrap());
    let add = |map: &mut Map, corners: &[[f32; 2]]| {
        map.add_polygon(&corners.iter().map(|&c| c.into()).collect::<Vec<Vec2>>(), Blocks::ALL)
            .unwrap();
    };
    add(&mut apart, &[[8.0, 8.0], [108.0, 8.0], [108.0, 108.0], [8.0, 108.0]]);
    add(&mut apart, &[[84.0, 84.0], [184.0, 84.0], [184.0, 184.0], [84.0, 184.0]]);
    let outline =
        [[8, 8], [108, 8], [108, 84], [184, 84], [184, 184], [84, 184], [84, 108], [8, 108]];
    add(&mut whole, &outline.map(|corner| corner.map(|part| part as f32)));
    let [apart, whole] = [apart, whole].map(|map| bare(&mut plain(&map), &upright(&map), &map));
    // Where two edges are as near as each other, either may light the rim.
    let differ = apart.pixels.iter().zip(&whole.pixels).filter(|(a, b)| a != b);
    assert!(differ.count() < 20);
}

#[test]
fn a_shape_over_animated_art_outlasts_an_edit_to_its_twin() {
    let mut map = Map::new([9, 3], [16.0; 2]).unwrap();
    let mut art = tiled(&map, image([16, 16], |_, _| GREEN));
    art.images.push(Image::plain(RED));
    art.tiles.push(Tile { image: 1, source_size: [1, 1].into(), ..art.tiles[0].clone() });
    art.tiles[0].frames = [0, 1].map(|tile| heading_art::Frame { tile, milliseconds: 1000 }).into();
    let (mut renderer, mut scene) = (Renderer::new(&map, Some(&art)), Scene::default());
    for left in [16.0, 112.0] {
        let wedge = [[left, 16.0], [left + 16.0, 16.0], [left, 32.0]];
        map.add_polygon(&wedge.map(Vec2::from), Blocks::ALL).unwrap();
    }
    let before = bare(&mut renderer, &upright(&map), &map);
    map.set([1, 1], Blocks::NONE);
    scene.time = 1.5;
    let after = Shot::take(&mut renderer, View::Top, &upright(&map), &map, &scene);
    assert_eq!([after.at(20, 20), after.at(127, 31)], [RED, RED]);
    assert_eq!(after.at(116, 20), before.at(116, 20));
}

#[test]
fn shapes_that_add_up_to_a_wall_look_like_one() {
    let mut map = Map::new([1, 1], [64.0; 2]).unwrap();
    map.add_polygon(&rectangle([0.0, 16.0], [64.0, 48.0]), Blocks::BODIES).unwrap();
    map.add_polygon(&rectangle([16.0, 0.0], [48.0, 64.0]), Blocks::SIGHT).unwrap();
    let mut wall = Map::new([1, 1], [64.0; 2]).unwrap();
    wall.add_polygon(&rectangle([16.0, 16.0], [48.0, 48.0]), Blocks::ALL).unwrap();
    let [sum, wall] = [map, wall].map(|map| bare(&mut plain(&map), &upright(&map), &map));
    for across in 16..48 {
        assert_eq!(
            [sum.at(across, 30), sum.at(30, across)],
            [wall.at(across, 30), wall.at(30, across)]
        );
    }
}

#[test]
fn a_shape_that_the_art_lacks_is_seen_beside_one_that_it_has() {
    let mut map = Map::new([3, 1], [32.0; 2]).unwrap();
    map.add_polygon(&rectangle([0.0, 0.0], [64.0, 8.0]), Blocks::ALL).unwrap();
    let mut renderer = Renderer::new(&map, Some(&tiled(&map, image([32, 32], |_, _| GREEN))));
    // This bares the cut between the two cells, which is no new wall.
    map.set([1, 0], Blocks::NONE);
    assert!(bare(&mut renderer, &upright(&map), &map).pixels == [GREEN; 96 * 32]);
    map.add_polygon(&rectangle([8.0, 16.0], [24.0, 28.0]), Blocks::ALL).unwrap();
    assert_ne!(bare(&mut renderer, &upright(&map), &map).at(16, 22), GREEN);
}

fn rectangle([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> [Vec2; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]].map(Vec2::from)
}
