//! The five classic techniques, with their customary numbers.

use heading::*;

use crate::{actors_hit, alone, assert_near, body, hold, run};

fn tank(at: [f32; 2], degrees: f32) -> Actor {
    let turn_rate = TurnRate::from_radians(6.0);
    Actor::tank(at)
        .radius(6.0)
        .speed(180.0)
        .turn_rate(turn_rate)
        .facing(Angle::from_degrees(degrees))
}

fn after_a_second(degrees: f32, intent: Intent) -> Body {
    let (mut world, hero) = alone(tank([0.0, 0.0], degrees));
    hold(&mut world, hero, intent, 60)
}

#[test]
fn a_tank_goes_where_it_faces_however_small_a_component() {
    assert_near(after_a_second(30.0, Intent::FORWARD).position, [155.885, 90.0], 1e-3);
    assert_near(after_a_second(30.0, Intent::BACK).position, [-155.885, -90.0], 1e-3);
    assert_near(
        after_a_second(1.0, Intent::FORWARD).position,
        [179.973, 180.0 * 0.017_452_4],
        1e-3,
    );
}

#[test]
fn opposite_keys_cancel() {
    let all = Intent::LEFT | Intent::RIGHT | Intent::FORWARD | Intent::BACK;
    assert_eq!(after_a_second(30.0, all), tank([0.0, 0.0], 30.0).body);
}

#[test]
fn turning_wraps_both_ways() {
    // 6 radians are 343.775°.
    assert!((after_a_second(30.0, Intent::RIGHT).heading.to_degrees() - 13.775).abs() < 1e-3);
    assert!((after_a_second(30.0, Intent::LEFT).heading.to_degrees() - 46.225).abs() < 1e-3);
}

#[test]
fn a_tank_held_against_a_wall_rests_on_it() {
    for (degrees, start) in [(180.0, 75.0), (180.0, 70.1), (170.0, 53.3)] {
        let mut world = World::new(Map::from_text(&"#...\n".repeat(9), 30.0).unwrap());
        let hero = world.spawn(tank([start, 45.0], degrees)).unwrap();
        assert_eq!(hold(&mut world, hero, Intent::FORWARD, 60).position.x, 36.0);
    }
}

#[test]
fn a_follower_is_exactly_on_its_target_after_four_ticks_and_then_holds() {
    let (mut world, chaser) = alone(Actor::follow([100.0, 100.0]).speed(180.0));
    let chase = Intent::aiming([94.0, 108.0]);
    assert_near(hold(&mut world, chaser, chase, 3).position, [94.6, 107.2], 1e-4);
    assert_eq!(world.step(), [Event::Arrived { actor: chaser }]);
    let there = body(&world, chaser);
    assert_eq!((there.position, there.velocity), (Vec2::new(94.0, 108.0), Vec2::ZERO));
    assert_near(there.heading.direction(), [-0.6, 0.8], 1e-4);
    assert_eq!((run(&mut world, 60), body(&world, chaser)), (vec![], there));
}

#[test]
fn a_follower_turns_no_faster_than_its_rate() {
    let (mut world, chaser) =
        alone(Actor::follow([0.0, 0.0]).turn_rate(TurnRate::from_degrees(60.0)));
    let heading = hold(&mut world, chaser, Intent::aiming([0.0, 1000.0]), 30).heading;
    assert!((heading.to_degrees() - 30.0).abs() < 1e-3);
}

fn shooter(speed: f32) -> (World, ActorId) {
    let mut world = World::new(Map::new([16, 12], [20.0, 20.0]).unwrap());
    let gun = Gun { muzzle: 20.0, interval: 0.1, ..Gun::new(Shot::new(speed)) };
    let hero = world.spawn(tank([40.0, 40.0], 30.0).gun(gun)).unwrap();
    world.drive(hero, Intent::FIRE);
    (world, hero)
}

#[test]
fn a_shot_starts_at_the_muzzle_at_any_speed() {
    for speed in [1.0, 600.0, 1e6, f32::INFINITY] {
        let Event::Fired { point, .. } = shooter(speed).0.step()[0] else { panic!("no shot") };
        assert_near(point, [57.3205, 50.0], 1e-3);
    }
}

#[test]
fn shots_fly_straight_together_and_end_at_the_edge_of_the_field() {
    let (mut world, hero) = shooter(600.0);
    run(&mut world, 12);
    let flying: Vec<_> = world.bullets().iter(world.map()).collect();
    assert_eq!(flying.len(), 2);
    for (bullet, distance) in flying.iter().zip([140.0, 80.0]) {
        assert_near(
            bullet.position,
            Vec2::splat(40.0) + Vec2::new(0.866_025_4, 0.5) * distance,
            1e-3,
        );
    }
    world.drive(hero, Intent::NONE);
    let events = run(&mut world, 60);
    assert_eq!((events.len(), world.bullets().len()), (2, 0));
    let Event::HitWall { point, normal, by, .. } = events[0] else { panic!("{events:?}") };
    assert_eq!((normal, by), (Vec2::NEG_X, Some(hero)));
    assert_near(point, [320.0, 201.658], 1e-3);
}

#[test]
fn a_shot_never_hits_its_owner_on_the_way_out() {
    let gun = Gun { muzzle: 0.0, ..Gun::new(Shot::new(10.0)) };
    let (mut world, hero) = alone(tank([0.0, 0.0], 0.0).gun(gun));
    world.drive(hero, Intent::FIRE | Intent::FORWARD | Intent::LEFT);
    assert_eq!(actors_hit(&run(&mut world, 300)), []);
}

fn ship(rate: f32) -> (World, ActorId) {
    let (world, id) =
        alone(Actor::thrust([0.0, 0.0]).accel(300.0).turn_rate(TurnRate::from_degrees(120.0)));
    (world.with_tick_rate(rate).unwrap(), id)
}

#[test]
fn a_second_of_thrust_is_the_same_at_any_tick_rate() {
    for (rate, sign, intent) in
        [(30, 1.0, Intent::FORWARD), (60, -1.0, Intent::BACK), (144, 1.0, Intent::FORWARD)]
    {
        let (mut world, id) = ship(rate as f32);
        let ship = hold(&mut world, id, intent, rate);
        assert_near(ship.velocity, [300.0 * sign, 0.0], 1e-3);
        assert_near(ship.position, [150.0 * sign, 0.0], 1e-3);
    }
}

#[test]
fn a_ship_coasts_unchanged_even_as_it_turns() {
    let (mut world, id) = ship(60.0);
    let velocity = hold(&mut world, id, Intent::FORWARD | Intent::LEFT, 20).velocity;
    assert_eq!(hold(&mut world, id, Intent::NONE, 60).velocity, velocity);
    assert_eq!(hold(&mut world, id, Intent::RIGHT, 60).velocity, velocity);
}
