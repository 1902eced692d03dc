//! Actors among actors.

use heading::*;

use crate::{assert_near, body, field, run};

fn walker(at: [f32; 2]) -> Actor {
    Actor::walk(at).radius(0.4).speed(3.0)
}

/// Where each of two actors is after two seconds of its intent.
fn meet(pair: [(Actor, Intent); 2]) -> [Vec2; 2] {
    let mut world = World::new(field(40, 9));
    let ids = pair.map(|(actor, intent)| {
        let id = world.spawn(actor).unwrap();
        world.drive(id, intent);
        id
    });
    run(&mut world, 120);
    ids.map(|id| body(&world, id).position)
}

const EAST: Intent = Intent { stick: Vec2::X, ..Intent::NONE };
const WEST: Intent = Intent { stick: Vec2::NEG_X, ..Intent::NONE };

#[test]
fn equals_that_walk_head_on_stop_touching_whichever_came_first() {
    for (speed, weight) in [(3.0, 1.0), (3.0, f32::INFINITY), (900.0, 1.0)] {
        let [left, right] = [([18.0, 4.0], EAST), ([22.0, 4.0], WEST)]
            .map(|(at, way)| (walker(at).speed(speed).weight(weight), way));
        let ([a, b], [d, c]) = (meet([left, right]), meet([right, left]));
        assert_near(a, [19.6, 4.0], 1e-5);
        assert_near(b, [20.4, 4.0], 1e-5);
        assert_eq!([a, b], [c, d]);
    }
}

#[test]
fn a_push_is_shared_by_weight() {
    for (weights, gone) in [
        ([1.0, 1.0], 3.0),
        ([3.0, 1.0], 4.5),
        ([f32::INFINITY, 1.0], 6.0),
        ([1.0, f32::INFINITY], 0.0),
        ([f32::INFINITY; 2], 0.0),
    ] {
        let [pusher, pushed] = meet([
            (walker([2.0, 4.0]).weight(weights[0]), EAST),
            (walker([2.8, 4.0]).weight(weights[1]), Intent::NONE),
        ]);
        assert_near(pusher, [2.0 + gone, 4.0], 1e-3);
        assert_near(pushed, [2.8 + gone, 4.0], 1e-3);
    }
}

#[test]
fn a_long_queue_is_pushed_whole_in_whatever_order_it_was_spawned() {
    for (weight, least) in [(f32::INFINITY, 5.99), (20.0, 2.5)] {
        for stride in [1, 7, 19] {
            let mut world = World::new(field(40, 1));
            (0..20).for_each(|n| {
                _ = world.spawn(walker([2.0 + (n * stride % 20) as f32, 0.5]).radius(0.5))
            });
            let pusher = world.spawn(walker([1.0, 0.5]).radius(0.5).weight(weight)).unwrap();
            world.drive(pusher, EAST);
            run(&mut world, 120);
            // Pushing its own weight, it would go 3 of its 6.
            let gone = body(&world, pusher).position.x - 1.0;
            assert!(gone > least && gone < least + 3.5, "{weight} {stride} {gone}");
        }
    }
}

#[test]
fn a_body_with_inertia_keeps_its_speed_as_it_pushes_one_that_weighs_nothing_to_it() {
    for scheme in [Scheme::Thrust, Scheme::Car, Scheme::Tank] {
        let pusher =
            Actor::new(scheme, [2.0, 4.0]).radius(0.4).speed(20.0).accel(7.0).weight(f32::INFINITY);
        for way in [Intent::NONE, WEST] {
            // 7 × 2² / 2 is 14.
            let [pusher, pushed] = meet([(pusher, Intent::FORWARD), (walker([5.0, 4.0]), way)]);
            assert_near(pusher, [16.0, 4.0], 0.01);
            assert_near(pushed, [16.8, 4.0], 0.01);
        }
    }
}

#[test]
fn a_body_that_is_jostled_still_reports_the_wall_that_it_meets() {
    let mut world = World::new(field(9, 9));
    let pair = [4.0, 4.8].map(|y| world.spawn(walker([7.03, y])).unwrap());
    pair.iter().for_each(|&id| world.drive(id, EAST));
    let bumps =
        run(&mut world, 60).into_iter().filter(|event| matches!(event, Event::Bumped { .. }));
    assert_eq!(bumps.count(), 2);
    assert_near(body(&world, pair[0]).position, [8.6, 4.0], 1e-4);
}

#[test]
fn ghosts_and_team_mates_that_choose_to_pass_through() {
    let mate = Presence::SolidToOtherTeams;
    for (presence, team, reaches) in [(Presence::Ghost, 2, 8.0), (mate, 1, 8.0), (mate, 2, 3.2)] {
        let post = walker([4.0, 4.0]).weight(f32::INFINITY).team(1).presence(mate);
        let [mover, _] =
            meet([(walker([2.0, 4.0]).presence(presence).team(team), EAST), (post, Intent::NONE)]);
        assert_near(mover, [reaches, 4.0], 1e-3);
    }
}

#[test]
fn hulls_block_as_boxes() {
    let post = walker([6.0, 4.7]).hull([1.0, 2.0]).weight(f32::INFINITY);
    for (mover, rests) in [
        (walker([2.0, 4.0]), 5.1),
        (walker([2.0, 3.5]).hull([2.0, 0.8]).turn_rate(TurnRate::default()), 4.5),
    ] {
        let [at, _] = meet([(mover, EAST), (post, Intent::NONE)]);
        assert_near(at, mover.body.position.with_x(rests), 1e-3);
    }
}

#[test]
fn an_enemy_knocked_and_pushed_into_a_thin_wall_stays_on_its_side() {
    let mut world = World::new(Map::from_text("....#....", 1.0).unwrap());
    let enemy = world.spawn(walker([3.6, 0.5])).unwrap();
    let bully = world.spawn(walker([1.0, 0.5]).weight(f32::INFINITY).speed(500.0)).unwrap();
    world.drive(bully, EAST);
    for _ in 0..200 {
        world.knock(enemy, [500.0, 0.0]);
        world.step();
        assert_eq!(body(&world, enemy).position.x, 3.6);
    }
    assert_near(body(&world, bully).position, [2.8, 0.5], 1e-4);
}

fn worst_overlap(world: &World) -> f32 {
    let places: Vec<_> = world.actors().map(|(_, actor)| actor.body.position).collect();
    let gaps = places
        .iter()
        .enumerate()
        .flat_map(|(index, a)| places[..index].iter().map(|b| 0.8 - a.distance(*b)));
    gaps.fold(0.0, f32::max)
}

#[test]
fn five_hundred_that_close_on_one_spot_never_overlap_and_touch_only_their_neighbours() {
    let mut world = World::new(field(50, 50));
    let ids: Vec<_> = (0..500)
        .map(|n| [2.0 + (n % 23) as f32 * 2.01, 2.0 + (n / 23) as f32 * 2.1])
        .map(|at| world.spawn(Actor::follow(at).radius(0.4).speed(6.0)).unwrap())
        .collect();
    ids.iter().for_each(|&id| world.drive(id, Intent::aiming([25.0, 25.0])));
    for _ in 0..10 {
        run(&mut world, 40);
        assert!(worst_overlap(&world) < 2e-3);
        // Circles in a plane have at most three touching pairs each. Some more were about to touch.
        assert!(world.events().len() < 4 * 500);
    }
    // Touching in their rows and columns, 23 by 22, they would reach 12.6 from the middle.
    let places =
        |world: &World| world.actors().map(|(_, actor)| actor.body.position).collect::<Vec<_>>();
    let packed = places(&world);
    assert!(packed.iter().all(|place| place.distance(Vec2::splat(25.0)) < 12.7));
    world.step();
    assert!(places(&world) == packed, "a crowd that can go no farther is still");
}

#[test]
fn a_heap_eases_apart_and_is_then_still() {
    let mut world = World::new(field(30, 30));
    (0..60).for_each(|_| _ = world.spawn(walker([1.0, 15.0]).accel(5.0)).unwrap());
    run(&mut world, 600);
    assert!(worst_overlap(&world) < 1e-3, "{}", worst_overlap(&world));
    let bodies = |world: &World| world.actors().map(|(_, actor)| actor.body).collect::<Vec<_>>();
    let before = bodies(&world);
    assert_eq!((run(&mut world, 10), bodies(&world)), (vec![], before.clone()));
    assert!(
        before
            .iter()
            .all(|body| world.map().fits(body) && body.position.distance([1.0, 15.0].into()) < 8.0)
    );
}

#[test]
fn a_heap_of_hulls_eases_apart() {
    let mut world = World::new(field(30, 30));
    for number in 0..40 {
        let hull = walker([15.0, 15.0]).hull([1.0, 0.6]);
        world.spawn(hull.facing(Angle::from_degrees(37.0 * number as f32))).unwrap();
    }
    run(&mut world, 400);
    for (id, actor) in world.actors() {
        // Nothing else is within half its width of its centre.
        assert_eq!(world.actors_in_circle(actor.body.position, 0.299), [(id, 0.0)]);
    }
}

#[test]
fn a_sensor_reports_each_coming_and_going_once_at_any_speed() {
    for speed in [3.0, 2000.0] {
        let mut world = World::new(field(40, 9));
        let sensor = world.spawn(Actor::sensor([5.0, 0.0], Shape::hull([0.1, 9.0]))).unwrap();
        let actor = world.spawn(walker([2.0, 4.0]).speed(speed)).unwrap();
        world.drive(actor, EAST);
        let mut events = run(&mut world, 120);
        events.retain(|event| !matches!(event, Event::Bumped { .. }));
        assert_eq!(events, [Event::Entered { sensor, actor }, Event::Left { sensor, actor }]);
        assert_eq!(body(&world, sensor).position, Vec2::new(5.0, 0.0));
    }
}

#[test]
fn despawning_is_leaving() {
    let mut world = World::new(field(9, 9));
    let sensor = world.spawn(Actor::sensor([4.0, 4.0], Shape::circle(1.0))).unwrap();
    let actor = world.spawn(walker([4.0, 4.0])).unwrap();
    assert_eq!(run(&mut world, 5), [Event::Entered { sensor, actor }]);
    world.despawn(sensor);
    assert_eq!(run(&mut world, 5), [Event::Left { sensor, actor }]);
}

#[test]
fn a_pile_of_team_mates_still_blocks_an_enemy_from_either_side() {
    let mate = |at| walker(at).presence(Presence::SolidToOtherTeams);
    for (start, way, team, rests) in [(3.0, EAST, 1, 5.2), (9.0, WEST, 1, 6.8), (3.0, EAST, 3, 5.2)]
    {
        let mut world = World::new(field(12, 9));
        let pile = |world: &mut World| {
            (0..100)
                .for_each(|_| _ = world.spawn(mate([6.0, 4.0]).team(team).weight(f32::INFINITY)));
        };
        pile(&mut world);
        let enemy = world.spawn(mate([start, 4.0]).team(2)).unwrap();
        pile(&mut world);
        world.drive(enemy, way);
        run(&mut world, 100);
        assert_near(body(&world, enemy).position, [rests, 4.0], 1e-3);
    }
}
