//! Entities joining, changing and leaving.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_heading::heading::{Map, Vec2};
use bevy_heading::{Actor, Drive, HeadingPlugin, Link};
use bevy_time::{Fixed, Time};

use crate::*;

#[test]
fn a_tick_lasts_as_long_as_the_apps_step_even_when_that_changes() {
    let mut app = hall();
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 10);
    assert_near(position(&app, hero), [40.0, 48.0]);

    app.world_mut().resource_mut::<Time<Fixed>>().set_timestep_hz(12.5);
    ticks(&mut app, 20);
    assert_eq!(simulation(&mut app).tick(), 15);
    assert_near(position(&app, hero), [80.0, 48.0]);
}

#[test]
fn nothing_moves_until_there_is_a_map() {
    let mut app = started(App::new(), HeadingPlugin::default());
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 5);
    simulation(&mut app).set_map(Map::from_text(HALL, 32.0).unwrap());
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [22.0, 48.0]);
}

#[test]
fn a_change_to_the_component_reaches_the_simulation() {
    let mut app = hall();
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 1);
    actor(&mut app, hero).controls.speed = 200.0;
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [26.0, 48.0]);

    app.world_mut().entity_mut(hero).insert(tank(100.0, 80.0));
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [102.0, 80.0]);
    assert_eq!(simulation(&mut app).actors().len(), 1);
}

#[test]
fn the_component_follows_the_gun_and_turret_of_an_actor_that_stands_still() {
    let mut app = hall();
    let turret = heading::Turret::new(heading::TurnRate::from_degrees(90.0));
    let drive = Drive::Intent(Intent::FIRE | Intent::aiming([20.0, 0.0]));
    let hero = spawn(&mut app, (Actor(tank(20.0, 48.0).turret(turret)), drive));
    for _ in 0..20 {
        let before = *actor(&mut app, hero);
        ticks(&mut app, 1);
        let inside = *simulation(&mut app).actors().next().unwrap().1;
        assert_eq!(actor(&mut app, hero).0, inside);
        assert_ne!(before.0, inside);
    }
}

#[test]
fn a_bad_change_is_undone() {
    let mut app = hall();
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 1);
    actor(&mut app, hero).body.position.x = f32::NAN;
    actor(&mut app, hero).controls.speed = 7.0;
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [24.0, 48.0]);
    assert_eq!(actor(&mut app, hero).controls.speed, 100.0);
}

#[test]
fn a_bad_actor_stays_out_until_it_is_mended() {
    let mut app = hall();
    let hero = spawn(&mut app, (Actor(tank(20.0, 48.0).weight(-1.0)), FORWARD));
    ticks(&mut app, 3);
    assert_eq!(simulation(&mut app).actors().len(), 0);
    actor(&mut app, hero).weight = 1.0;
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [22.0, 48.0]);
}

#[test]
fn an_actor_stops_blocking_when_despawned_removed_or_disabled() {
    let ways: [fn(EntityWorldMut); 3] =
        [|it| it.despawn(), |mut it| _ = it.remove::<Actor>(), |mut it| _ = it.insert(Disabled)];
    for leave in ways {
        let mut app = hall();
        let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
        let post = spawn(&mut app, Actor(tank(50.0, 48.0).weight(f32::INFINITY)));
        ticks(&mut app, 20);
        let blocked = position(&app, hero).x;
        assert!((blocked - 30.0).abs() < 0.5, "{blocked}");
        leave(app.world_mut().entity_mut(post));
        ticks(&mut app, 20);
        assert_near(position(&app, hero), [blocked + 40.0, 48.0]);
    }
}

#[test]
fn an_entity_that_is_enabled_again_goes_on_from_where_it_was() {
    let mut app = hall();
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 1);
    app.world_mut().entity_mut(hero).insert(Disabled);
    ticks(&mut app, 5);
    app.world_mut().entity_mut(hero).remove::<Disabled>();
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [24.0, 48.0]);
}

#[test]
fn an_actor_replaced_between_ticks_leaves_nothing_behind() {
    let mut app = hall();
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 1);
    app.world_mut().entity_mut(hero).remove::<Actor>().insert(tank(100.0, 48.0));
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [102.0, 48.0]);
    assert_eq!(simulation(&mut app).actors().len(), 1);
}

#[test]
fn a_cloned_entity_is_an_actor_of_its_own() {
    let mut app = hall();
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 1);
    let twin = app.world_mut().entity_mut(hero).clone_and_spawn();
    actor(&mut app, twin).body.position.y = 80.0;
    ticks(&mut app, 1);
    assert_near(position(&app, hero), [24.0, 48.0]);
    assert_near(position(&app, twin), [24.0, 80.0]);
}

#[test]
fn the_order_of_despawning_changes_nothing() {
    let checksum = |order: [usize; 3]| {
        let mut app = hall();
        let all = [20.0, 60.0, 100.0, 140.0, 180.0].map(|x| spawn(&mut app, tank(x, 48.0)));
        ticks(&mut app, 1);
        assert_eq!(order.map(|number| app.world_mut().despawn(all[number])), [true; 3]);
        ticks(&mut app, 1);
        simulation(&mut app).checksum()
    };
    assert_eq!(checksum([0, 1, 3]), checksum([3, 1, 0]));
}

#[test]
fn ids_and_entities_lead_to_each_other() {
    let mut app = hall();
    let [_, far] = [20.0, 200.0].map(|x| spawn(&mut app, tank(x, 48.0)));
    ticks(&mut app, 1);
    let (found, _) = simulation(&mut app).actors_in_circle([210.0, 48.0], 5.0)[0];
    assert_eq!(simulation(&mut app).entity(found), Some(far));
    assert_eq!(app.world().get::<Link>(far).unwrap().id(), Some(found));
}

#[test]
fn a_chase_waits_for_its_quarry_to_become_an_actor() {
    let mut app = hall();
    let (chaser, quarry) = (spawn(&mut app, (tank(20.0, 48.0), FORWARD)), spawn(&mut app, ()));
    ticks(&mut app, 1);
    app.world_mut().entity_mut(chaser).insert(Drive::Chase(quarry));
    ticks(&mut app, 10);
    assert_near(position(&app, chaser), [22.0, 48.0]);

    app.world_mut().entity_mut(quarry).insert(Actor(tank(200.0, 80.0).weight(f32::INFINITY)));
    ticks(&mut app, 150);
    assert!(position(&app, chaser).distance(Vec2::new(200.0, 80.0)) < 21.0);
}

#[test]
fn each_drive_gives_the_order_of_its_name() {
    use heading::Order;

    let mut app = hall();
    let [hero, foe] = [20.0, 200.0].map(|x| spawn(&mut app, Actor(tank(x, 48.0).speed(0.0))));
    ticks(&mut app, 1);
    let [id, target] = [hero, foe].map(|it| app.world().get::<Link>(it).unwrap().id().unwrap());
    for (drive, order) in [
        (Drive::GoTo(Vec2::splat(40.0)), Some(Order::GoTo(Vec2::splat(40.0)))),
        (Drive::GoTo(Vec2::NAN), None),
        (Drive::Chase(foe), Some(Order::Chase(target))),
        (Drive::Flee(foe), Some(Order::Flee(target))),
        (Drive::Shoot(foe), Some(Order::Shoot(target))),
        (Drive::Attack { target: foe, range: 9.0 }, Some(Order::Attack { target, range: 9.0 })),
        (FORWARD, None),
    ] {
        app.world_mut().entity_mut(hero).insert(drive);
        ticks(&mut app, 1);
        assert_eq!(simulation(&mut app).order_of(id), order);
    }
}
