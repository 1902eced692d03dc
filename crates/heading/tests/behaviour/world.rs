//! Ids, bad values and checksums.

use heading::*;

use crate::{alone, body, field, run};

#[test]
fn an_id_finds_nothing_once_its_actor_is_gone_however_often_its_slot_is_reused() {
    let (mut world, first) = alone(Actor::tank([0.0, 0.0]));
    let mut ids = vec![first];
    for _ in 0..5000 {
        assert!(world.despawn(ids[ids.len() - 1]).is_some());
        ids.push(world.spawn(Actor::tank([0.0, 0.0])).unwrap());
    }
    assert_eq!(ids.iter().filter(|&&id| world.actor(id).is_some()).count(), 1);
    assert_eq!(world.edit(first, |_| {}), Err(Error::NoSuchActor));
}

#[test]
fn a_bad_value_is_refused_by_name_and_changes_nothing() {
    let (mut world, hero) = alone(Actor::tank([0.0, 0.0]));
    let before = world.checksum();
    let refusal = world.spawn(Actor::tank([0.0, 0.0]).speed(f32::NAN)).unwrap_err();
    assert_eq!(refusal.to_string(), "speed must be zero or more, not NaN");
    let refusal = world.edit(hero, |hero| hero.body.position.y = f32::INFINITY).unwrap_err();
    assert_eq!(refusal.to_string(), "position must be a number within ±1e12, not inf");
    assert!(world.fire(Shot::new(0.0).launch([0.0, 0.0], Angle::ZERO)).is_err());
    assert_eq!(world.checksum(), before);
}

#[test]
fn wild_values_never_panic_hang_or_spread() {
    const WILD: [f32; 12] = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        1e12,
        -1e12,
        1e-30,
        0.0,
        -1.0,
        0.4,
        3.0,
        7.5,
    ];
    let mut random = Random::new(4);
    for round in 0..600 {
        let mut wild = || {
            WILD[if random.below(3) == 0 { random.below(12) } else { 9 + random.below(3) } as usize]
        };
        let mut map = Map::from_text("........\n..#.....\n.....#..\n........", 2.0)
            .unwrap()
            .wrapping(round % 2 == 0);
        _ = map.add_polygon(&[0; 4].map(|_| Vec2::new(wild(), wild())), Blocks::ALL);
        let mut world = World::new(map);
        for scheme in Scheme::ALL {
            let shape =
                if round % 3 == 0 { Shape::hull([wild(), wild()]) } else { Shape::circle(wild()) };
            let shot = Shot {
                radius: wild(),
                bounces: round % 4,
                homing: (round % 5 == 0).then_some(TurnRate::from_degrees(wild())),
                ..Shot::new(wild())
            };
            let gun = Gun { muzzle: wild(), inherit: wild(), ..Gun::new(shot) };
            let actor =
                Actor::new(scheme, [wild(), wild()]).shape(shape).speed(wild()).weight(wild());
            let Ok(id) = world.spawn(actor.gun(gun)).or_else(|_| world.spawn(actor)) else {
                continue;
            };
            let (stick, aim) = (Vec2::new(wild(), wild()), Some(Vec2::new(wild(), wild())));
            world.drive(id, Intent { throttle: wild(), turn: wild(), stick, aim, ..Intent::FIRE });
            world.knock(id, [wild(), wild()]);
        }
        run(&mut world, 3);
        assert!(world.actors().all(|(_, actor)| actor.check().is_ok()), "{round}");
        assert!(
            world.bullets().iter(world.map()).all(|bullet| bullet.position.is_finite()),
            "{round}"
        );
        _ = world.actors_in_cone([wild(), wild()], Angle::ZERO, Turn::from_degrees(wild()), wild());
        _ = world.actors_along_ray([wild(), wild()], Angle::ZERO, wild());
        _ = world.map().cast_ray([wild(), wild()], [wild(), wild()], wild(), Blocks::ALL);
    }
}

#[test]
fn the_checksum_sees_every_kind_of_change_but_not_the_sign_of_zero() {
    let mut world = World::new(field(9, 9));
    let hero = world.spawn(Actor::tank([4.0, 4.0]).radius(0.4)).unwrap();
    let changes: [&dyn Fn(&mut World); 7] = [
        &|_| {},
        &|world| _ = world.step(),
        &|world| _ = world.random().angle(),
        &|world| world.drive(hero, Intent::FIRE),
        &|world| world.knock(hero, [1e-9, 0.0]),
        &|world| world.map_mut().set([0, 0], Blocks::SIGHT),
        &|world| world.fire(Shot::new(1.0).launch([1.0, 1.0], Angle::ZERO)).unwrap(),
    ];
    let after = |change: &dyn Fn(&mut World)| {
        let mut world = world.clone();
        change(&mut world);
        world.checksum()
    };
    assert_eq!(
        changes.map(after).into_iter().collect::<std::collections::BTreeSet<_>>().len(),
        changes.len()
    );
    assert_eq!(
        after(&|world| world.edit(hero, |hero| hero.body.velocity.x = -0.0).unwrap()),
        world.checksum()
    );
    assert_eq!(body(&world, hero).velocity, Vec2::ZERO);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut map = Map::from_text(&"....#.......\n............\n".repeat(6), 32.0).unwrap();
    map.add_polygon(&[[250.0, 90.0], [300.0, 120.0], [240.0, 150.0]].map(Vec2::from), Blocks::ALL)
        .unwrap();
    map.add_door([4, 1], Door::new(Axis::Y).automatic()).unwrap();
    let mut world = World::new(map);
    let hero = world.spawn(Actor::tank([48.0, 48.0]).hull([26.0, 18.0]).team(1)).unwrap();
    world.drive(hero, Intent::FORWARD | Intent::RIGHT | Intent::FIRE);
    world.spawn(Actor::sensor([60.0, 60.0], Shape::circle(30.0))).unwrap();
    let homing = Some(TurnRate::from_degrees(90.0));
    let shots = [
        Shot::instant(),
        Shot { bounces: 2, pierces: 1, ..Shot::new(400.0) },
        Shot { homing, radius: 2.0, ..Shot::new(200.0) },
    ];
    for (number, scheme) in Scheme::ALL.into_iter().cycle().take(30).enumerate() {
        let at = [200.0 + (number % 5) as f32 * 30.0, 200.0 + (number / 5) as f32 * 30.0];
        let id =
            world.spawn(Actor::new(scheme, at).gun(Gun::new(shots[number % 3])).team(2)).unwrap();
        let order = if number % 2 == 0 {
            Order::Chase(hero)
        } else {
            Order::Attack { target: hero, range: 150.0 }
        };
        world.order(id, order).unwrap();
    }
    // Buffers grow to the busiest tick so far, so steady is the second time through.
    let start = world.clone();
    let mut play = || {
        world.clone_from(&start);
        let tick = |_| {
            assert!(world.nearest_actor([0.0, 0.0], |_, _| true).is_some());
            world.step().len()
        };
        (0..600).map(tick).sum::<usize>()
    };
    assert!(play() > 1000);
    assert_eq!(allocation_counter::measure(|| _ = play()).count_total, 0);
}
