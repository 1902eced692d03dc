//! Rates of fire, patterns, barrels and turrets.

use heading::*;

use crate::{DT, actors_hit, alone, assert_near, field, run};

#[test]
fn the_rate_of_fire_and_the_spacing_of_shots_are_the_same_at_any_tick_rate() {
    for (interval, count) in [(0.1, 20), (0.07, 29), (0.004, 500)] {
        for rate in [30, 60, 144] {
            let (world, hero) =
                alone(Actor::tank([0.0, 0.0]).gun(Gun { interval, ..Gun::default() }));
            let mut world = world.with_tick_rate(rate as f32).unwrap();
            world.drive(hero, Intent::FIRE);
            assert_eq!(run(&mut world, 2 * rate).len(), count);
            for (number, bullet) in world.bullets().iter(world.map()).enumerate() {
                assert_near(
                    bullet.position,
                    [20.0 + 600.0 * (2.0 - number as f32 * interval), 0.0],
                    0.02,
                );
            }
        }
    }
}

#[test]
fn tapping_is_no_faster_than_holding_and_waiting_saves_nothing_up() {
    let (mut world, hero) = alone(Actor::tank([0.0, 0.0]));
    run(&mut world, 100);
    for tick in 0..60 {
        world.drive(hero, if tick % 2 == 0 { Intent::FIRE } else { Intent::NONE });
        world.step();
    }
    assert_eq!(world.bullets().len(), 5);
}

fn headings(pattern: Pattern, volleys: u32) -> Vec<f32> {
    let mut gun = Gun { pattern, interval: 0.0, ..Gun::default() };
    let (body, mut random) =
        (Body::circle([0.0, 0.0], 1.0).facing(Angle::from_degrees(90.0)), Random::new(1));
    (0..volleys)
        .flat_map(|_| {
            gun.step(true, &body, DT, &mut random)
                .map(|shot| shot.heading.to_degrees())
                .collect::<Vec<_>>()
        })
        .collect()
}

#[test]
fn spreads_rings_and_spirals_point_where_they_should() {
    assert_eq!(headings(Pattern::spread(3, Turn::from_degrees(40.0)), 1), [70.0, 90.0, 110.0]);
    assert_eq!(headings(Pattern::spread(1, Turn::from_degrees(40.0)), 1), [90.0]);
    assert_eq!(headings(Pattern::ring(3), 1), [90.0, 210.0, 330.0]);
    let spiral = Pattern { spin: Turn::from_degrees(25.0), ..Pattern::ring(2) };
    assert_eq!(headings(spiral, 3), [90.0, 270.0, 115.0, 295.0, 140.0, 320.0]);
}

#[test]
fn scatter_fills_its_arc_and_no_more() {
    let headings = headings(Pattern { scatter: Turn::from_degrees(10.0), ..Pattern::SINGLE }, 500);
    let (least, most) =
        headings.iter().fold((90f32, 90f32), |(least, most), &h| (least.min(h), most.max(h)));
    assert!((85.0..85.2).contains(&least) && (94.8..=95.0).contains(&most));
}

#[test]
fn a_bullet_inherits_its_share_of_the_velocity() {
    let gun = Gun { inherit: 0.5, ..Gun::default() };
    let (mut world, ship) = alone(Actor::thrust([0.0, 0.0]).moving([0.0, 80.0]).gun(gun));
    world.drive(ship, Intent::FIRE);
    world.step();
    assert_eq!(world.bullets().iter(world.map()).next().unwrap().velocity, Vec2::new(600.0, 40.0));
}

fn long_barrel(speed: f32) -> (World, ActorId) {
    let mut world = World::new(field(12, 1));
    let gun = Gun { muzzle: 3.0, ..Gun::new(Shot::new(speed)) };
    let hero = world.spawn(Actor::tank([0.5, 0.5]).radius(0.3).gun(gun)).unwrap();
    world.drive(hero, Intent::FIRE);
    (world, hero)
}

#[test]
fn a_barrel_that_pokes_through_a_wall_hits_that_wall_at_once() {
    for speed in [1.0, 600.0, f32::INFINITY] {
        let (mut world, _) = long_barrel(speed);
        world
            .map_mut()
            .add_polyline(&[Vec2::new(1.5, 0.0), Vec2::new(1.5, 1.0)], Blocks::ALL)
            .unwrap();
        world.spawn(Actor::walk([2.5, 0.5]).radius(0.3)).unwrap();
        let [Event::Fired { .. }, Event::HitWall { point, .. }] = world.step()[..] else {
            panic!("{:?}", world.events())
        };
        assert_eq!((point, world.bullets().len()), (Vec2::new(1.5, 0.5), 0));
    }
}

#[test]
fn an_enemy_nearer_than_the_muzzle_is_hit() {
    for speed in [1.0, 600.0, f32::INFINITY] {
        let (mut world, _) = long_barrel(speed);
        let enemy = world.spawn(Actor::walk([1.2, 0.5]).radius(0.3)).unwrap();
        assert_eq!(actors_hit(world.step()), [enemy]);
    }
}

#[test]
fn a_turret_holds_its_aim_while_its_base_moves_and_turns() {
    let turret = Turret::new(TurnRate::from_degrees(400.0));
    let (mut world, tank) =
        alone(Actor::tank([0.0, 0.0]).turret(turret).gun(Gun { interval: 0.25, ..Gun::default() }));
    let target = world.spawn(Actor::walk([-200.0, 400.0]).radius(1.0)).unwrap();
    let circling = Intent::FORWARD | Intent::LEFT | Intent::aiming([-200.0, 400.0]);
    world.drive(tank, circling);
    run(&mut world, 60);
    world.drive(tank, circling | Intent::FIRE);
    let mut events = run(&mut world, 120);
    world.drive(tank, Intent::NONE);
    events.extend(run(&mut world, 60));
    assert_eq!(actors_hit(&events), [target; 8]);
}

#[test]
fn a_turret_goes_the_long_way_rather_than_leave_its_arc() {
    let base = Body::circle([0.0, 0.0], 1.0);
    let mut turret = Turret::new(TurnRate::from_degrees(100.0)).within(Turn::from_degrees(300.0));
    assert!(turret.track(&base, Angle::from_degrees(140.0), 2.0));
    assert!(!turret.track(&base, Angle::from_degrees(-140.0), 1.0));
    assert!((turret.heading(&base).to_degrees() - 40.0).abs() < 1e-4);
}
