//! Sliding doors.

use heading::*;

use crate::{body, field, hold, run};

fn corridor(door: Door) -> World {
    let mut map = field(9, 1);
    map.add_door([4, 0], door).unwrap();
    World::new(map)
}

fn openness(world: &World) -> f32 {
    world.map().door([4, 0]).unwrap().openness()
}

#[test]
fn a_door_is_solid_exactly_as_far_as_it_is_shut() {
    let mut map = corridor(Door::new(Axis::Y)).map().clone();
    map.open_door([4, 0]);
    map.step_doors(0.1, []);
    let hit = |y| map.cast_ray([0.5, y], Vec2::X, 8.0, Blocks::SHOTS).map(|hit| hit.point.x);
    assert_eq!([hit(0.749), hit(0.751)], [Some(4.375), None]);
    for (radius, passes) in [(0.125, true), (0.13, false)] {
        let mut body = Body::circle([0.5, 1.0 - radius], radius).moving([8.0, 0.0]);
        map.slide(&mut body, 1.0);
        assert_eq!(body.position.x == 8.5, passes);
    }
}

#[test]
fn a_door_waits_for_a_body_that_overlaps_its_cell() {
    let mut world = corridor(Door::new(Axis::Y));
    world.map_mut().open_door([4, 0]);
    run(&mut world, 30);
    let hero = world.spawn(Actor::tank([3.71, 0.5]).radius(0.3).speed(2.0)).unwrap();
    world.map_mut().shut_door([4, 0]);
    run(&mut world, 60);
    assert_eq!(openness(&world), 1.0);
    assert!((hold(&mut world, hero, Intent::FORWARD, 90).position.x - 6.71).abs() < 1e-3);
    assert_eq!(openness(&world), 0.0);
}

#[test]
fn an_automatic_door_opens_for_a_body_and_shuts_behind_it() {
    let mut world = corridor(Door::new(Axis::Y).automatic());
    let hero = world.spawn(Actor::tank([0.5, 0.5]).scaled(1.0 / 32.0)).unwrap();
    run(&mut world, 30);
    assert_eq!(openness(&world), 0.0);
    world.drive(hero, Intent::FORWARD);
    assert_eq!(run(&mut world, 85), []);
    assert_eq!((body(&world, hero).position.x.round(), openness(&world)), (8.0, 0.0));
}

#[test]
fn a_door_that_shuts_stops_a_bullet_already_in_flight() {
    let mut world = corridor(Door::new(Axis::Y));
    world.map_mut().open_door([4, 0]);
    run(&mut world, 30);
    world.fire(Shot::new(2.0).launch([0.5, 0.5], Angle::ZERO)).unwrap();
    run(&mut world, 5);
    world.map_mut().shut_door([4, 0]);
    std::assert_matches!(
        run(&mut world, 200)[..],
        [Event::HitWall { point: Vec2 { x: 4.375, .. }, .. }]
    );
}
