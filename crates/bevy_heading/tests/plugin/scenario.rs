//! The scenario that every binding plays, against plain Rust.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_heading::heading::Map;
use bevy_heading::{Actor, Drive, HeadingPlugin, HeadingSystems, Simulation};
use bevy_time::{Fixed, Time};
use heading_scenario::{LEVEL, Scenario, line};

use crate::{frame, simulation, spawn, started};

#[derive(Resource, Default)]
struct Trace(String);

/// Plays it in frames of these lengths, in turn, and checks every tick.
fn play(milliseconds: &[u64], mut meddle: impl FnMut(&mut World, &[Entity])) {
    let scenario = Scenario::read();
    let (expected, last_tick) = (scenario.trace(), scenario.ticks);
    let mut app = started(App::new(), HeadingPlugin { seed: scenario.seed });
    app.insert_resource(Time::<Fixed>::from_hz(scenario.tick_rate.into()));
    simulation(&mut app).set_map(Map::from_text(LEVEL, scenario.tile).unwrap());
    let entities: Vec<_> = scenario.actors().map(|actor| spawn(&mut app, Actor(actor))).collect();

    let (driven, watched) = (entities.clone(), entities.clone());
    let drive = move |simulation: Res<Simulation>, mut drives: Query<&mut Drive>| {
        for (actor, intent) in scenario.inputs(simulation.tick()) {
            *drives.get_mut(driven[actor]).unwrap() = Drive::Intent(intent);
        }
    };
    let watch = move |world: Res<Simulation>, actors: Query<&Actor>, mut trace: ResMut<Trace>| {
        trace.0 +=
            &line(&world, actors.iter_many(&watched).map(|actor| actor.unwrap().body.position));
    };
    app.init_resource::<Trace>()
        .add_systems(FixedUpdate, drive)
        .add_systems(FixedPostUpdate, watch.after(HeadingSystems::Step));

    for &length in milliseconds.iter().cycle() {
        meddle(app.world_mut(), &entities);
        frame(&mut app, Duration::from_millis(length));
        if simulation(&mut app).tick() >= last_tick {
            break;
        }
    }
    let mut lines = app.world().resource::<Trace>().0.lines();
    expected.lines().for_each(|expected| assert_eq!(lines.next(), Some(expected)));
}

#[test]
fn bevy_gives_the_same_bits_as_plain_rust() {
    play(&[16], |_, _| {});
}

#[test]
fn the_frame_rate_changes_nothing() {
    play(&[1, 3, 100, 7, 0, 33], |_, _| {});
}

#[test]
fn the_order_of_a_query_changes_nothing() {
    #[derive(Component)]
    struct Elsewhere;

    let (mut round, mut orders) = (0, Vec::new());
    play(&[7], |world, entities| {
        // Each of these moves an entity to the end of another table.
        for step in [round, round * round + 2] {
            let mut entity = world.entity_mut(entities[step % entities.len()]);
            if entity.take::<Elsewhere>().is_none() {
                entity.insert(Elsewhere);
            }
        }
        round += 1;
        let order: Vec<_> = world.query_filtered::<Entity, With<Actor>>().iter(world).collect();
        orders.push(order != entities);
    });
    assert!(orders[0], "the order should differ from before the actors join");
}
