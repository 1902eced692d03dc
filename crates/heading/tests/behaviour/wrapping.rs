//! Maps whose sides are joined.

use heading::*;

use crate::{actors_hit, assert_near, body, field, hold, run};

fn space() -> World {
    World::new(field(20, 20).wrapping(true))
}

#[test]
fn a_rock_on_the_edge_is_hit_found_and_chased_from_the_other_side() {
    let mut world = space();
    let rock = world.spawn(Actor::thrust([19.8, 5.0]).radius(1.0).weight(f32::INFINITY)).unwrap();
    world.fire(Shot::new(30.0).launch([0.5, 9.0], Angle::from_degrees(-90.0))).unwrap();
    let events = run(&mut world, 10);
    let [Event::HitActor { actor, point, .. }] = events[..] else { panic!("{events:?}") };
    assert_eq!(actor, rock);
    assert_near(point, [0.5, 5.714_143], 1e-4);
    assert_eq!(world.actors_in_circle([2.0, 5.0], 1.3).len(), 1);

    let chaser = world.spawn(Actor::follow([2.0, 5.0]).radius(0.25).speed(3.0)).unwrap();
    let chaser = hold(&mut world, chaser, Intent::aiming([19.8, 5.0]), 60);
    assert_near(chaser.position, [1.05, 5.0], 1e-4);
    assert_eq!(chaser.heading.to_degrees(), 180.0);
}

#[test]
fn a_body_goes_round_any_number_of_times_and_meets_walls_beyond_the_edge() {
    let mut map = field(20, 20).wrapping(true);
    let mut body = Body::circle([5.0, 5.5], 0.5).moving([-2007.0, 0.0]);
    map.slide(&mut body, 1.0);
    assert_eq!(body.position, Vec2::new(18.0, 5.5));
    map.set([0, 5], Blocks::ALL);
    body.velocity.x = 2007.0;
    assert_eq!(map.slide(&mut body, 1.0).contacts()[0].cell, IVec2::new(0, 5));
    assert_eq!(body.position, Vec2::new(19.5, 5.5));
}

#[test]
fn rays_cross_the_edge_and_an_endless_one_ends() {
    let mut map = field(20, 20).wrapping(true);
    assert_eq!(map.cast_ray([1.0, 1.5], Vec2::X, f32::INFINITY, Blocks::ALL), None);
    map.set([17, 1], Blocks::ALL);
    let hit = map.cast_ray([1.0, 1.5], Vec2::NEG_X, 9.0, Blocks::ALL).unwrap();
    assert_eq!((hit.cell, hit.point, hit.distance), (IVec2::new(17, 1), Vec2::new(18.0, 1.5), 3.0));
    assert!(map.sees([1.0, 1.5], [18.5, 1.5]) && !map.sees([1.0, 1.5], [16.0, 1.5]));
}

#[test]
fn a_fast_shot_hits_on_a_later_lap_and_a_plain_one_ends_after_one() {
    let mut world = space();
    let rock = world.spawn(Actor::thrust([10.0, 8.0]).radius(0.2)).unwrap();
    let slant = Angle::of([20.0, 1.0]).unwrap();
    world.fire(Shot { range: 100.0, ..Shot::new(9000.0) }.launch([10.0, 5.0], slant)).unwrap();
    assert_eq!(actors_hit(world.step()), [rock]);
    world.fire(Shot::new(20.0).launch([10.0, 5.0], slant)).unwrap();
    assert_eq!((run(&mut world, 59).len(), world.bullets().len()), (0, 1));
    assert_eq!((run(&mut world, 2).len(), world.bullets().len()), (0, 0));
}

#[test]
fn drawing_between_ticks_leaves_no_streak_across_the_edge_or_a_teleport() {
    let mut world = space();
    let ship = world.spawn(Actor::thrust([19.75, 5.0]).radius(0.5).moving([60.0, 0.0])).unwrap();
    world.step();
    assert_near(body(&world, ship).position, [0.75, 5.0], 1e-5);
    assert_near(world.pose(ship, 0.5).unwrap().position, [0.25, 5.0], 1e-5);
    world.edit(ship, |ship| ship.body.position = Vec2::splat(9.0)).unwrap();
    assert_eq!(world.pose(ship, 0.5).unwrap().position, Vec2::splat(9.0));
}
