//! Actors under orders.

use heading::{
    Actor, ActorId, Axis, Blocks, Door, Error, Event, IVec2, Intent, Map, Order, Presence, Scheme,
    Turn, TurnRate, Turret, Vec2, World,
};

use crate::{actors_hit, assert_near, body, field, run};

/// Spawns an actor at the size that suits tiles 1 wide.
fn spawn(world: &mut World, actor: Actor, order: Option<Order>) -> ActorId {
    let id = world.spawn(actor.scaled(1.0 / 32.0)).unwrap();
    order.inspect(|&order| world.order(id, order).unwrap());
    id
}

fn touches(world: &mut World, ticks: u32) -> bool {
    (0..ticks).any(|_| world.step().iter().any(|event| matches!(event, Event::Touched { .. })))
}

/// Two rooms, with a door between them at the bottom.
fn rooms() -> World {
    let mut map = field(21, 12);
    (0..12).for_each(|y| map.set([10, y], Blocks::ALL));
    map.add_door([10, 9], Door::new(Axis::Y).automatic()).unwrap();
    World::new(map)
}

#[test]
fn arrival_is_reported_once() {
    for scheme in Scheme::ALL {
        let (mut world, goal) = (rooms(), Vec2::new(15.0, 2.0));
        let id = spawn(&mut world, Actor::new(scheme, [5.0, 2.0]), Some(Order::GoTo(goal)));
        let events = run(&mut world, 1200);
        assert_eq!(
            events.iter().filter(|&&event| event == Event::Arrived { actor: id }).count(),
            1
        );
        assert_near(body(&world, id).position, goal, 10.0 / 32.0);
    }
}

#[test]
fn a_goal_in_a_wall_is_the_nearest_place_that_fits() {
    let mut world = rooms();
    let id = spawn(&mut world, Actor::walk([5.0, 2.0]), Some(Order::GoTo(Vec2::new(10.9, 3.5))));
    assert!(run(&mut world, 400).contains(&Event::Arrived { actor: id }));
    assert_near(body(&world, id).position, [11.3125, 3.5], 0.002);
}

#[test]
fn every_scheme_chases_through_a_door_even_with_no_room_to_turn() {
    let hulls =
        [Actor::tank([5.0, 2.0]).hull([28.0, 20.0]), Actor::car([5.0, 2.0]).hull([24.0, 14.0])];
    for chaser in Scheme::ALL.map(|scheme| Actor::new(scheme, [5.0, 2.0])).into_iter().chain(hulls)
    {
        let mut world = rooms();
        let hero = spawn(&mut world, Actor::walk([15.0, 2.0]), None);
        spawn(&mut world, chaser, Some(Order::Chase(hero)));
        assert!(touches(&mut world, 900), "{chaser:?}");
    }
}

#[test]
fn a_rock_is_chased_across_the_edge() {
    let mut world = World::new(field(20, 20).wrapping(true));
    let rock = spawn(&mut world, Actor::thrust([19.8, 10.0]).radius(32.0), None);
    let chaser = spawn(&mut world, Actor::walk([2.0, 10.0]), Some(Order::Chase(rock)));
    assert!(touches(&mut world, 12));
    assert!(body(&world, chaser).position.x < 1.2);
}

#[test]
fn a_fleeing_actor_runs_along_a_wall() {
    let mut world = World::new(field(10, 40));
    let threat = spawn(&mut world, Actor::walk([7.0, 20.0]), None);
    let fleer = spawn(&mut world, Actor::tank([9.0, 20.0]), Some(Order::Flee(threat)));
    run(&mut world, 200);
    assert!((body(&world, fleer).position.y - 20.0).abs() > 10.0);
}

#[test]
fn a_shooter_leads_a_crossing_target() {
    let turret = Turret::new(TurnRate::from_degrees(180.0));
    for turret in [None, Some(turret), Some(turret.within(Turn::from_degrees(40.0)))] {
        for scheme in Scheme::ALL {
            let mut world = World::new(field(40, 60));
            let target = spawn(&mut world, Actor::thrust([10.0, 5.0]).moving([0.0, 4.0]), None);
            let shooter = Actor { turret, ..Actor::new(scheme, [22.0, 20.0]) };
            spawn(&mut world, shooter, Some(Order::Shoot(target)));
            let events = run(&mut world, 420);
            let fired = events.iter().filter(|event| matches!(event, Event::Fired { .. })).count();
            let (hits, flying) = (actors_hit(&events).len(), world.bullets().len());
            assert!(
                hits >= 10 && fired - hits - flying <= 2,
                "{scheme} {turret:?}: {hits} of {fired}"
            );
        }
    }
}

#[test]
fn a_shooter_holds_fire_at_a_wall_and_an_attacker_goes_round() {
    for blocks in [Blocks::SIGHT, Blocks::SHOTS] {
        let mut world = World::new(field(20, 3));
        world.map_mut().set([9, 1], blocks);
        let hero = spawn(&mut world, Actor::walk([15.5, 1.5]), None);
        spawn(&mut world, Actor::tank([3.5, 1.5]), Some(Order::Shoot(hero)));
        assert_eq!(run(&mut world, 60), []);
    }
    let mut world = rooms();
    let target = spawn(&mut world, Actor::walk([15.0, 2.0]), None);
    let tank =
        spawn(&mut world, Actor::tank([5.0, 2.0]), Some(Order::Attack { target, range: 4.0 }));
    assert!(actors_hit(&run(&mut world, 400)).contains(&target));
    assert!((3.8..=4.0).contains(&body(&world, tank).position.distance(Vec2::new(15.0, 2.0))));
}

#[test]
fn orders_are_checked_counted_in_the_checksum_and_ended_by_driving() {
    let mut world = rooms();
    let [hero, id] = [3.0, 8.0].map(|x| spawn(&mut world, Actor::walk([x, 2.0]), None));
    assert!(world.order(id, Order::GoTo(Vec2::NAN)).is_err());
    let before = world.checksum();
    world.order(id, Order::Chase(hero)).unwrap();
    assert_ne!(world.checksum(), before);
    world.drive(id, Intent::NONE);
    assert_eq!((world.order_of(id), world.checksum()), (None, before));

    world.order(id, Order::Chase(hero)).unwrap();
    run(&mut world, 5);
    world.despawn(hero);
    run(&mut world, 1);
    assert_eq!(body(&world, id).velocity, Vec2::ZERO);
    assert_eq!(world.order(hero, Order::Flee(id)), Err(Error::NoSuchActor));
}

#[test]
fn a_snapshot_with_no_fields_runs_as_the_world_that_has_them() {
    let mut world = rooms();
    let hero = spawn(&mut world, Actor::walk([15.0, 2.0]), Some(Order::GoTo(Vec2::ONE)));
    for (scheme, y) in Scheme::ALL.into_iter().zip(1..) {
        let chaser = Actor::new(scheme, [2.0, 2.0 * y as f32]).radius(5.0 * y as f32);
        spawn(&mut world, chaser, Some(Order::Chase(hero)));
    }
    for tick in 0..200 {
        world
            .map_mut()
            .set([10, 4 + tick % 2], if tick % 50 < 25 { Blocks::ALL } else { Blocks::NONE });
        let mut snapshot = world.clone();
        assert_eq!(snapshot.step(), world.step());
        assert_eq!(snapshot.checksum(), world.checksum());
    }
}

/// The bytes that some ticks allocate while chasers follow a hero round a hut on a huge map.
fn memory_of_chase(chasers: u32, hut_is_shut: bool) -> [u64; 2] {
    let mut map = Map::new([4096; 2], [1.0; 2]).unwrap();
    for side in 0..=10 {
        let cells = [[side, 0], [0, side], [10, side], [side, 10]];
        let walls = &cells[..if hut_is_shut { 4 } else { 3 }];
        walls.iter().for_each(|&[x, y]| map.set([2000 + x, 2000 + y], Blocks::ALL));
    }
    let mut world = World::new(map);
    let ghost = |at: [f32; 2]| Actor::walk(at).presence(Presence::Ghost);
    let hero = spawn(&mut world, ghost([2000.0, 1998.0]), None);
    for _ in 0..chasers {
        spawn(&mut world, ghost([2005.0, 2002.0]).speed(1.0), Some(Order::Chase(hero)));
    }
    let mut pace = || {
        for tick in 0..120 {
            world.drive(hero, Intent::moving(if tick < 60 { Vec2::X } else { Vec2::NEG_X }));
            world.step();
        }
    };
    let first = allocation_counter::measure(&mut pace).bytes_total;
    pace();
    pace();
    [first, allocation_counter::measure(pace).bytes_total]
}

#[test]
fn chasers_share_a_field_that_covers_only_the_chase_and_then_allocate_nothing() {
    for (chasers, hut_is_shut) in [(1, false), (1, true), (500, false)] {
        let [first, steady] = memory_of_chase(chasers, hut_is_shut);
        // The map has 16 million cells.
        assert!(first < 400_000 && steady == 0, "{chasers}, {hut_is_shut}: {first}, {steady}");
    }
}

#[test]
fn a_lone_chaser_searches_toward_its_quarry_and_not_all_round() {
    let mut world = World::new(field(4096, 4096));
    world.map_mut().set([2000, 2000], Blocks::ALL);
    let hero = spawn(&mut world, Actor::walk([2500.5, 2000.5]), None);
    let chaser = spawn(&mut world, Actor::walk([1500.5, 2000.5]), Some(Order::Chase(hero)));
    let bytes = allocation_counter::measure(|| _ = run(&mut world, 1)).bytes_total;
    // All that is within a thousand cells of the hero would take 20 MB.
    assert!(bytes < 1_000_000 && body(&world, chaser).velocity.x > 0.0, "{bytes}");
}

#[test]
fn an_actor_of_any_size_is_sent_through_a_gap_as_wide_as_itself() {
    for (tile, rows) in [([1.0, 1.0], 3), ([1.0, 1.0], 17), ([0.7, 1.1], 1), ([0.1, 0.1], 3)] {
        let is_wall = |cell: IVec2| cell.x == 40 && !(30..30 + rows).contains(&cell.y);
        let walls = |cell| if is_wall(cell) { Blocks::ALL } else { Blocks::NONE };
        let mut world = World::new(Map::from_fn([80, 60], tile, walls).unwrap());
        let [from, goal] = [15, 65].map(|x| world.map().centre_of([x, 12]));
        let walker = Actor::walk(from).radius(rows as f32 * tile[1] / 2.0).speed(30.0 * tile[0]);
        let actor = world.spawn(walker).unwrap();
        world.order(actor, Order::GoTo(goal)).unwrap();
        assert!(run(&mut world, 400).contains(&Event::Arrived { actor }), "{rows} of {tile:?}");
    }
}
