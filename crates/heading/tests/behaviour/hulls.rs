//! Boxes that turn with their bodies.

use heading::*;

use crate::{assert_near, field, hold};

#[test]
fn a_hull_slides_along_a_hundred_tiles_and_loses_nothing() {
    let full =
        Map::from_fn(
            [104, 4],
            [1.0, 1.0],
            |cell| if cell.y == 3 { Blocks::ALL } else { Blocks::NONE },
        );
    let mut shaped = field(104, 4);
    for x in 0..104 {
        let corners = [[0.3, 3.0], [1.3, 3.0], [1.3, 3.6], [0.3, 3.6]];
        shaped
            .add_polygon(
                &corners.map(|corner| Vec2::from(corner) + Vec2::X * x as f32),
                Blocks::ALL,
            )
            .unwrap();
    }
    for map in [full.unwrap(), shaped] {
        for degrees in [0.0, 0.01, 30.0, 90.0] {
            let mut hull = Body::hull([2.0, 1.5], [2.0, 0.8]).facing(Angle::from_degrees(degrees));
            map.slide(&mut hull, 0.0);
            hull.velocity = Vec2::Y * 9.0;
            map.slide(&mut hull, 1.0);
            for _ in 0..800 {
                hull.velocity = Vec2::new(0.125, 0.05);
                let slide = map.slide(&mut hull, 1.0);
                assert_eq!(
                    slide.contacts().iter().map(|contact| contact.normal).collect::<Vec<_>>(),
                    [Vec2::NEG_Y]
                );
                assert_eq!(hull.velocity, Vec2::new(0.125, 0.0));
            }
            assert_eq!(hull.position.x, 102.0);
        }
    }
}

#[test]
fn a_hull_that_touches_corner_to_corner_moves_along_the_free_diagonal() {
    let mut map = field(9, 9);
    map.set([5, 5], Blocks::ALL);
    for way in [Vec2::new(2.0, -2.0), Vec2::new(-2.0, 2.0)] {
        let mut hull = Body::hull([4.5, 4.5], [1.0, 1.0]).moving(way);
        assert_eq!(map.slide(&mut hull, 1.0).contacts(), []);
        assert_eq!(hull.position, Vec2::splat(4.5) + way);
    }
}

#[test]
fn a_hull_stops_turning_in_a_corridor_and_can_still_drive_out() {
    let mut world = World::new(
        Map::from_text("######....\n######....\n..........\n######....\n######....", 1.0).unwrap(),
    );
    let tank = world.spawn(Actor::tank([2.0, 2.45]).hull([2.0, 0.8]).speed(3.0)).unwrap();
    for _ in 0..30 {
        let body = hold(&mut world, tank, Intent::RIGHT, 1);
        let nose = body.heading.direction();
        assert!((body.position.y - 2.5).abs() + nose.y + 0.4 * nose.x <= 0.501);
    }
    let jammed = hold(&mut world, tank, Intent::RIGHT, 1);
    // 2 sin θ + 0.8 cos θ = 1 at 5.86°.
    assert!((5.85..5.9).contains(&jammed.heading.to_degrees()), "{jammed:?}");
    assert_eq!(hold(&mut world, tank, Intent::RIGHT, 1), jammed);
    assert!(hold(&mut world, tank, Intent::FORWARD, 120).position.x > 7.5);
}

#[test]
fn turning_beside_a_wall_eases_a_hull_clear() {
    let (map, mut hull) = (field(9, 9), Body::hull([4.0, 0.4], [2.0, 0.8]));
    assert_eq!(map.turn(&mut hull, Turn::from_degrees(90.0)), Turn::from_degrees(90.0));
    // On the way, its diagonal stood square to the wall.
    assert_near(hull.position, [4.0, 1.077], 2e-3);
}

#[test]
fn a_rounded_hull_meets_a_corner_with_its_rounding() {
    let mut map = field(9, 9);
    map.set([5, 5], Blocks::ALL);
    let body = Body::new([2.0, 2.0], Shape::Hull { size: Vec2::splat(2.0), rounding: 0.5 });
    let hit = map.cast_body(&body, [5.0, 5.0], Blocks::BODIES).unwrap();
    // The middle of the rounding starts 2.5 √2 from the corner.
    assert!((hit.distance - (3.535_534 - 0.5)).abs() < 1e-5 && hit.point == Vec2::splat(5.0));
}
