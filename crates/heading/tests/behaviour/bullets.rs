//! Bullets in flight.

use heading::*;

use crate::{DT, actors_hit, assert_near, field, run};

fn post(at: [f32; 2], radius: f32) -> Actor {
    Actor::walk(at).radius(radius).presence(Presence::Ghost)
}

#[test]
fn a_ricochet_off_the_join_of_two_tiles_flips_only_the_perpendicular_part() {
    let full = Map::from_text("......\n......\n......\n######", 1.0).unwrap();
    let mut shaped = field(6, 4);
    for x in [0.0, 3.0] {
        shaped
            .add_polygon(
                &[[x, 3.0], [x + 3.0, 3.0], [x + 3.0, 3.5], [x, 3.5]].map(Vec2::from),
                Blocks::ALL,
            )
            .unwrap();
    }
    for (map, radius) in [(&full, 0.0), (&full, 0.25), (&shaped, 0.0), (&shaped, 0.25)] {
        for (x, degrees) in [(1.0, 45.0), (5.0, 135.0)] {
            let mut bullets = Bullets::default();
            let shot = Shot { bounces: 1, radius, ..Shot::new(4.0) };
            bullets
                .fire(map, shot.launch([x, 1.0 - radius], Angle::from_degrees(degrees)))
                .unwrap();
            let &[hit] = bullets.step(map, [], 1.0) else { panic!("not one hit") };
            assert_near(hit.point, [3.0, 3.0], 1e-5);
            assert_eq!(
                bullets.iter(map).next().unwrap().velocity,
                hit.velocity * Vec2::new(1.0, -1.0)
            );
        }
    }
}

#[test]
fn a_very_fast_shot_hits_a_tiny_target_or_the_nearer_wall_from_any_offset() {
    for offset in 0..100 {
        for (target_x, hits_target) in [(119.0, true), (122.0, false)] {
            let mut world = World::new(field(200, 3));
            world.map_mut().set([120, 1], Blocks::ALL);
            let target = world.spawn(post([target_x, 1.5], 0.1)).unwrap();
            world
                .fire(Shot::new(3000.0).launch([1.0 + offset as f32 / 2.0, 1.45], Angle::ZERO))
                .unwrap();
            match run(&mut world, 4)[..] {
                [Event::HitActor { actor, .. }] => assert!(hits_target && actor == target),
                [Event::HitWall { cell, .. }] => {
                    assert!(!hits_target && cell == IVec2::new(120, 1))
                }
                ref events => panic!("{events:?}"),
            }
        }
    }
}

#[test]
fn a_shot_hits_a_target_that_crosses_its_path_during_the_tick_and_only_then() {
    let map = field(100, 20);
    for shape in [Shape::circle(0.1), Shape::hull([0.3, 0.2])] {
        for (ends_at, is_hit) in [(14.0, true), (10.0, false), (17.0, false)] {
            let mut bullets = Bullets::default();
            bullets.fire(&map, Shot::new(3000.0).launch([5.0, 10.0], Angle::ZERO)).unwrap();
            let target = Target {
                travel: Vec2::Y * 8.0,
                ..Target::new(3, Body::new([30.0, ends_at], shape))
            };
            assert_eq!(bullets.step(&map, [target], DT).len(), usize::from(is_hit));
        }
    }
}

#[test]
fn a_piercing_shot_hits_each_once_nearest_first_though_it_knocks_them_ahead() {
    for speed in [10.0, 3000.0] {
        let mut world = World::new(field(60, 3));
        let [third, first, second] =
            [9.0, 3.0, 6.0].map(|x| world.spawn(post([x, 1.5], 0.4)).unwrap());
        world
            .fire(Shot { pierces: 9, ..Shot::new(speed) }.launch([1.0, 1.5], Angle::ZERO))
            .unwrap();
        let mut hits = Vec::new();
        for _ in 0..400 {
            for actor in actors_hit(world.step()) {
                world.knock(actor, [15.0, 0.0]);
                hits.push(actor);
            }
        }
        assert_eq!(hits, [first, second, third]);
    }
}

#[test]
fn a_piercing_shot_hits_each_of_a_long_overlapping_row_once() {
    for speed in [7.0, 3000.0] {
        let mut world = World::new(field(60, 9));
        let row: Vec<_> = (0..30)
            .map(|n| world.spawn(post([9.0 + n as f32 * 0.13, 4.5], 2.0)).unwrap())
            .collect();
        world
            .fire(Shot { pierces: 99, ..Shot::new(speed) }.launch([1.0, 4.5], Angle::ZERO))
            .unwrap();
        assert_eq!(actors_hit(&run(&mut world, 200)), row);
    }
}

#[test]
fn clearing_the_cell_that_a_hit_names_lets_shots_and_sight_through() {
    let mut world = World::new(field(12, 6));
    world.map_mut().set([7, 3], Blocks::ALL);
    for x in [6.9, 1.0] {
        world.fire(Shot::new(30.0).launch([x, 3.5], Angle::ZERO)).unwrap();
    }
    let &[Event::HitWall { cell, .. }] = world.step() else { panic!("no hit") };
    assert_eq!(cell, IVec2::new(7, 3));
    world.map_mut().set(cell, Blocks::NONE);
    assert!(world.map().sees([1.0, 3.5], [11.0, 3.5]));
    std::assert_matches!(
        run(&mut world, 60)[..],
        [Event::HitWall { cell: IVec2 { x: 12, y: 3 }, .. }]
    );
}

#[test]
fn a_missile_hits_a_target_inside_its_turning_circle() {
    let mut world = World::new(field(60, 60));
    let target = world.spawn(post([30.0, 32.0], 0.1)).unwrap();
    let missile = Shot { homing: Some(TurnRate::from_degrees(180.0)), ..Shot::new(10.0) };
    world.fire(missile.launch([30.0, 30.0], Angle::ZERO)).unwrap();
    assert_eq!(actors_hit(&run(&mut world, 300)), [target]);
}

#[test]
fn a_missile_seeks_the_nearest_enemy_among_few_or_many() {
    for bystanders in [0, 100] {
        let mut world = World::new(field(200, 60));
        world.spawn(post([33.0, 27.0], 0.3).team(1)).unwrap();
        (0..bystanders).for_each(|n| _ = world.spawn(post([90.0 + n as f32, 9.0], 0.3).team(2)));
        let enemy = world.spawn(post([38.0, 39.0], 0.3).team(2)).unwrap();
        let missile = Shot { homing: Some(TurnRate::from_degrees(180.0)), ..Shot::new(10.0) };
        world.fire(Launch { team: 1, ..missile.launch([30.0, 30.0], Angle::ZERO) }).unwrap();
        assert_eq!(actors_hit(&run(&mut world, 120)), [enemy]);
    }
}

#[test]
fn range_and_lifetime_end_a_shot_short_of_a_target() {
    let reaches = |shot: Shot| {
        let mut world = World::new(field(30, 3));
        world.spawn(post([12.0, 1.5], 1.0)).unwrap();
        world.fire(shot.launch([1.0, 1.5], Angle::ZERO)).unwrap();
        let events = run(&mut world, 60);
        assert!(world.bullets().is_empty());
        !events.is_empty()
    };
    for speed in [20.0, f32::INFINITY] {
        assert_eq!(
            [9.99, 10.01].map(|range| reaches(Shot { range, ..Shot::new(speed) })),
            [false, true]
        );
    }
    assert_eq!(
        [0.49, 0.51].map(|lifetime| reaches(Shot { lifetime, ..Shot::new(20.0) })),
        [false, true]
    );
    assert!(reaches(Shot { range: 9.6, radius: 0.5, ..Shot::new(20.0) }));
}

#[test]
fn ten_thousand_bullets_on_one_spot_each_hit_once() {
    let mut world = World::new(field(30, 3));
    world.spawn(post([12.0, 1.5], 1.0)).unwrap();
    (0..10_000).for_each(|_| world.fire(Shot::new(20.0).launch([1.0, 1.5], Angle::ZERO)).unwrap());
    assert_eq!((actors_hit(&run(&mut world, 40)).len(), world.bullets().len()), (10_000, 0));
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_no_bit() {
    let storm = |threads| {
        let mut world = World::new(field(64, 64));
        let mut random = Random::new(2);
        let mut place = || ([random.between(1.0, 63.0), random.between(1.0, 63.0)], random.angle());
        (0..50).for_each(|_| _ = world.spawn(post(place().0, 0.4)));
        for (bounces, (from, heading)) in (0..70_000).map(|n| (n as u16 % 2, place())) {
            world.fire(Shot { bounces, ..Shot::new(40.0) }.launch(from, heading)).unwrap();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (run(&mut world, 8), world.checksum()))
    };
    assert!(storm(1) == storm(3));
}

#[test]
fn a_missile_turns_to_the_nearest_enemy_however_the_teams_are_spread() {
    let mut random = Random::new(6);
    let missile = Shot { homing: Some(TurnRate::from_degrees(1e7)), ..Shot::new(0.01) };
    for round in 0..24 {
        let (map, count) = (field(900, 600).wrapping(round % 2 == 0), [10, 90, 700][round % 3]);
        let mut place =
            || map.size() * Vec2::new(random.between(0.0, 1.0), random.between(0.0, 1.0));
        let (camps, spread) = ([place(), place(), place()], [0.02, 0.1, 0.3, 1.0][round / 6]);
        let target = |id: usize| Target {
            team: (id % 3) as u8,
            ..Target::new(id as u32, Body::circle(map.wrap(camps[id % 3] + place() * spread), 0.0))
        };
        let targets: Vec<_> = (0..count).map(target).collect();
        for number in 0..40 {
            // Half start among their own team, and half anywhere.
            let in_camp = (camps[number % 3] + place() * spread) % map.size();
            let from = if number % 2 == 0 { in_camp } else { place() };
            let (team, mut bullets) = ((number % 3) as u8, Bullets::default());
            bullets.fire(&map, Launch { team, ..missile.launch(from, Angle::ZERO) }).unwrap();
            (0..2).for_each(|_| _ = bullets.step(&map, targets.iter().copied(), DT));

            let enemies = targets.iter().filter(|target| team == 0 || target.team != team);
            let ways = enemies.map(|target| map.offset(from, target.body.position));
            let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
            let aim = bullets.iter(&map).next().unwrap().velocity.normalize();
            assert!((aim * way.length()).distance(way) < 0.01, "{aim} for {way} in round {round}");
        }
    }
}
