//! Finding actors by place.

use heading::*;

use crate::field;

fn scene() -> (World, [ActorId; 3]) {
    let mut world = World::new(field(40, 40));
    let actors = [
        Actor::walk([15.0, 10.0]).radius(1.0),
        Actor::walk([10.0, 13.0]).hull([4.0, 2.0]),
        Actor::walk([30.0, 11.0]).radius(2.0).team(2),
    ];
    let ids = actors.map(|actor| world.spawn(actor).unwrap());
    (world, ids)
}

#[test]
fn a_circle_finds_the_outlines_that_it_touches_nearest_first() {
    let (mut world, [ball, hull, _]) = scene();
    assert_eq!(world.actors_in_circle([10.0, 10.0], 4.1), [(hull, 2.0), (ball, 4.0)]);
    world.edit(hull, |hull| hull.body.heading = Angle::from_degrees(90.0)).unwrap();
    assert_eq!(world.actors_in_circle([10.0, 10.0], 3.9), [(hull, 1.0)]);
}

#[test]
fn a_cone_finds_what_pokes_into_it() {
    let (world, [ball, ..]) = scene();
    // The ball's edge is asin(1/5) = 11.54° from its centre.
    let cone = |degrees| {
        world.actors_in_cone(
            [10.0, 10.0],
            Angle::from_degrees(-30.0),
            Turn::from_degrees(degrees),
            9.0,
        )
    };
    assert_eq!((cone(36.8), cone(37.0)), (vec![], vec![(ball, 4.0)]));
    assert_eq!(cone(360.0).len(), 2);
}

#[test]
fn a_ray_finds_what_it_meets_in_order() {
    let (world, [ball, _, far]) = scene();
    let found = world.actors_along_ray([10.0, 10.0], Angle::ZERO, f32::INFINITY);
    assert_eq!((found.len(), found[0], found[1].0), (2, (ball, 4.0), far));
    assert!((found[1].1 - (20.0 - 3f32.sqrt())).abs() < 1e-4);
}

#[test]
fn an_endless_ray_finds_the_outermost_targets_even_off_the_map() {
    let map = field(400, 400);
    let ball = |id: u32, at: Vec2| Target::new(id, Body::circle(at, 1.0));
    // They give the index enough to be used, and lie off every ray.
    let others = (1..500).map(|id| ball(id, Vec2::new(30.0 + id as f32 / 100.0, 24.0)));
    for eighth in 0..8 {
        let (origin, heading) = (Vec2::splat(20.0), Angle::from_bits(eighth << 29));
        let mut targets = Targets::default();
        targets.rebuild(&map, others.clone().chain([ball(0, origin + heading.direction() * 90.0)]));
        let found = targets.along_ray(&map, origin, heading, f32::INFINITY);
        std::assert_matches!(found[..], [(0, gap)] if (gap - 89.0).abs() < 1e-3);
    }
}

#[test]
fn the_nearest_matches_looking_at_every_actor() {
    let mut random = Random::new(9);
    for (wraps, spread) in [(false, 1.0), (true, 1.0), (false, 0.1), (true, 0.1)] {
        let mut world = World::new(field(300, 200).wrapping(wraps));
        let mut place = || Vec2::new(random.between(0.0, 300.0), random.between(0.0, 200.0));
        for tag in 0..400 {
            let actor = Actor::walk(place() * spread).radius(0.1 + (tag % 7) as f32);
            world.spawn(actor.tag(tag)).unwrap();
        }
        for rarity in 1..200 {
            let (point, accept) = (place(), |actor: &Actor| actor.tag.is_multiple_of(rarity));
            let gap = |actor: &Actor| {
                (world.map().offset(point, actor.body.position).length() - actor.body.shape.reach())
                    .max(0.0)
            };
            let least = world
                .actors()
                .filter(|(_, actor)| accept(actor))
                .map(|(_, actor)| gap(actor))
                .fold(f32::MAX, f32::min);
            assert!(
                (world.nearest_actor(point, |_, actor| accept(actor)).unwrap().1 - least).abs()
                    < 1e-3
            );
        }
        assert_eq!(world.nearest_actor([1.0, 1.0], |_, _| false), None);
    }
}

#[test]
fn queries_know_at_once_of_each_spawn_edit_despawn_and_new_map() {
    let mut world = World::new(field(40, 40));
    let (mut random, mut ids) = (Random::new(4), Vec::new());
    for round in 0..2000 {
        let [at, centre] =
            [(); 2].map(|()| Vec2::new(random.between(0.0, 40.0), random.between(0.0, 40.0)));
        let chosen = random.below(ids.len().max(1) as u32) as usize;
        match random.below(5) {
            0 if !ids.is_empty() => _ = world.despawn(ids.swap_remove(chosen)),
            1 | 2 if !ids.is_empty() => {
                world.edit(ids[chosen], |actor| actor.body.position = at).unwrap()
            }
            _ => ids.push(world.spawn(Actor::walk(at).radius(1.0)).unwrap()),
        }
        let wraps = round / 300 % 2 == 1;
        *world.map_mut() = field(40, 40).wrapping(wraps);

        let touches = |actor: &Actor| {
            let apart = (actor.body.position - centre).abs();
            (if wraps { apart.min(40.0 - apart) } else { apart }).length() <= 6.0
        };
        let mut expected: Vec<_> =
            world.actors().filter(|(_, actor)| touches(actor)).map(|(id, _)| id).collect();
        let mut found: Vec<_> =
            world.actors_in_circle(centre, 5.0).iter().map(|&(id, _)| id).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "in round {round}");
        let nearest = world.nearest_actor(centre, |_, _| true);
        assert_eq!(nearest, world.actors_in_circle(centre, 100.0).first().copied());

        let is_crossed = |actor: &Actor| (actor.body.position.y - centre.y).abs() < 1.0;
        let crossed = world.actors().filter(|(_, actor)| is_crossed(actor)).count();
        assert!(
            wraps || world.actors_along_ray([-2.0, centre.y], Angle::ZERO, 44.0).len() == crossed
        );
    }
}
