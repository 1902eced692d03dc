//! Circles, rays and the map.

use heading::*;

use crate::{DT, assert_near, field, hold};

fn rectangle(min: [f32; 2], max: [f32; 2]) -> [Vec2; 4] {
    [min, [max[0], min[1]], max, [min[0], max[1]]].map(Vec2::from)
}

#[test]
fn thrust_into_a_wall_reads_no_speed_and_leaves_at_once() {
    let mut world = World::new(Map::from_text("...#", 32.0).unwrap());
    let ship = world.spawn(Actor::thrust([16.0, 16.0])).unwrap();
    let pressed = hold(&mut world, ship, Intent::FORWARD, 120);
    assert_eq!((pressed.position.x, pressed.velocity), (86.0, Vec2::ZERO));
    assert!(hold(&mut world, ship, Intent::BACK, 1).position.x < 86.0);
}

#[test]
fn a_body_that_starts_in_a_wall_leaves_the_short_way() {
    let mut map = Map::from_text(".......\n..###..\n..###..\n..###..\n.......", 10.0).unwrap();
    map.add_polygon(&rectangle([3.0, 12.0], [13.0, 39.0]), Blocks::ALL).unwrap();
    for (from, to) in [
        ([47.0, 25.0], [52.0, 25.0]),
        ([33.0, 19.0], [33.0, 8.0]),
        ([11.0, 25.0], [15.0, 25.0]),
        ([-9.0, 4.0], [2.0, 4.0]),
    ] {
        let mut body = Body::circle(from, 2.0);
        assert!(!map.fits(&body) && !map.slide(&mut body, DT).stuck);
        assert_near(body.position, to, 1e-4);
    }
}

#[test]
fn a_body_with_nowhere_to_go_is_stuck_and_stays() {
    let map = Map::from_text("###....\n#.#....\n###....", 10.0).unwrap();
    let mut body = Body::circle([15.0, 15.0], 6.0).moving([50.0, 0.0]);
    assert!(map.slide(&mut body, DT).stuck);
    assert_eq!((body.position, body.velocity), (Vec2::splat(15.0), Vec2::ZERO));
}

#[test]
fn a_bouncing_body_keeps_its_share_of_speed_and_comes_to_rest_when_pushed() {
    let mut ball = Body { bounce: 0.5, ..Body::circle([8.0, 5.0], 1.0).moving([4.0, 1.0]) };
    field(10, 10).slide(&mut ball, 1.0);
    assert_eq!((ball.position, ball.velocity), (Vec2::new(7.5, 6.0), Vec2::new(-2.0, 1.0)));

    let mut world = World::new(Map::from_text("...#", 32.0).unwrap());
    let ship = world.spawn(Actor::thrust([16.0, 16.0]).bounce(0.6)).unwrap();
    let rested = hold(&mut world, ship, Intent::FORWARD, 600);
    assert_eq!((rested.position.x, hold(&mut world, ship, Intent::FORWARD, 1)), (86.0, rested));
}

#[test]
fn walls_block_bodies_shots_and_sight_separately() {
    for blocks in [Blocks::BODIES, Blocks::BODIES | Blocks::SHOTS, Blocks::SIGHT] {
        let (mut full, mut shaped) = (field(5, 1), field(5, 1));
        full.set([2, 0], blocks);
        shaped.add_polygon(&rectangle([2.0, 0.0], [2.5, 1.0]), blocks).unwrap();
        for map in [full, shaped] {
            let mut body = Body::circle([0.5, 0.5], 0.25).moving([4.0, 0.0]);
            map.slide(&mut body, 1.0);
            assert_eq!(body.position.x, if blocks.contains(Blocks::BODIES) { 1.75 } else { 4.5 });
            let shot = map.cast_ray([0.5, 0.5], Vec2::X, 4.0, Blocks::SHOTS);
            assert_eq!(shot.is_some(), blocks.contains(Blocks::SHOTS));
            assert_eq!(map.sees([0.5, 0.5], [4.5, 0.5]), !blocks.contains(Blocks::SIGHT));
        }
    }
}

#[test]
fn clearing_one_cell_of_a_shape_leaves_the_rest_closed() {
    let mut map = field(5, 3);
    map.add_polygon(&rectangle([0.5, 1.25], [4.5, 1.75]), Blocks::ALL).unwrap();
    map.set([2, 1], Blocks::NONE);
    assert!(map.sees([2.5, 0.5], [2.5, 2.5]));
    let hit = map.cast_ray([2.5, 1.5], Vec2::X, 9.0, Blocks::SHOTS).unwrap();
    assert_eq!(
        (hit.point, hit.normal, hit.cell),
        (Vec2::new(3.0, 1.5), Vec2::NEG_X, IVec2::new(3, 1))
    );
}

#[test]
fn a_ray_passes_one_corner_but_not_between_two() {
    let diagonal = |text| Map::from_text(text, 30.0).unwrap().sees([15.0, 15.0], [45.0, 45.0]);
    assert_eq!([".#\n..", "..\n#.", ".#\n#."].map(diagonal), [true, true, false]);
}

#[test]
fn a_batch_of_rays_has_the_bits_of_single_ones() {
    let mut random = Random::new(5);
    for round in 0..60 {
        let walls = |_| if random.below(12) == 0 { Blocks::ALL } else { Blocks::NONE };
        let mut map = Map::from_fn([24, 20], [16.0, 11.0], walls).unwrap().wrapping(round % 3 == 0);
        for _ in 0..round % 5 * 6 {
            let corner = Vec2::new(random.between(0.0, 380.0), random.between(0.0, 220.0));
            map.add_polygon(&[corner, corner + Vec2::X, corner + Vec2::Y], Blocks::ALL).unwrap();
        }
        let origin = Vec2::new(random.below(48) as f32 * 8.0, random.below(40) as f32 * 5.5);
        let mut directions: Vec<_> =
            (0..1440).map(|ray| Angle::from_degrees(ray as f32 / 4.0).direction()).collect();
        directions[77] = -directions[77];
        (directions[500], directions[901]) = (Vec2::ZERO, random.angle().direction());
        let mut hits = vec![None; directions.len()];
        map.cast_rays(origin, &directions, 150.0, Blocks::SIGHT, &mut hits);
        for (direction, hit) in directions.into_iter().zip(hits) {
            assert_eq!(
                hit,
                map.cast_ray(origin, direction, 150.0, Blocks::SIGHT),
                "{round} {direction}"
            );
        }
    }
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let clean = Map::from_text("##\n.\n.#", 8.0).unwrap();
    for text in ["\u{feff}##  \r\n\r\n.\r\n.#\r\n", "\n \n##\n.\n #\n\n"] {
        assert_eq!(Map::from_text(text, 8.0).unwrap().revision(), clean.revision());
    }
    assert_eq!(Map::from_text("\n", 8.0).unwrap_err(), Error::BadMapSize(UVec2::ZERO));
}

#[test]
fn a_map_remembers_its_latest_edits() {
    let mut map = field(100, 1);
    let before = map.revision();
    map.set([3, 0], Blocks::ALL);
    map.set([3, 0], Blocks::ALL);
    map.set([5, 0], Blocks::ALL);
    assert_eq!(
        map.edits_since(before).unwrap().collect::<Vec<_>>(),
        [IVec2::new(3, 0), IVec2::new(5, 0)]
    );
    (0..100).for_each(|x| map.set([x, 0], Blocks::SHOTS));
    assert!(map.edits_since(before).is_none() && field(9, 9).edits_since(before).is_none());
}
