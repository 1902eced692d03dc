//! What users see, through the public API, against values worked out by hand.

mod basics;
mod bullets;
mod crowds;
mod doors;
mod feel;
mod guns;
mod hulls;
mod orders;
mod queries;
mod routes;
mod sight;
mod steering;
mod walls;
mod world;
mod wrapping;

use heading::{Actor, ActorId, Body, Event, Intent, Map, Vec2, World};

const DT: f32 = 1.0 / 60.0;

/// A map with no walls but its edge, whose tiles are 1 wide.
fn field(width: u32, height: u32) -> Map {
    Map::new([width, height], [1.0, 1.0]).unwrap()
}

/// A world of one actor, in the middle of plenty of room.
fn alone(actor: Actor) -> (World, ActorId) {
    let map = Map::new([200, 200], [30.0, 30.0]).unwrap().with_origin([-3000.0, -3000.0]).unwrap();
    let mut world = World::new(map);
    let id = world.spawn(actor).unwrap();
    (world, id)
}

fn run(world: &mut World, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.step().to_vec()).collect()
}

/// Holds an intent for some ticks, and returns the body after them.
fn hold(world: &mut World, id: ActorId, intent: Intent, ticks: u32) -> Body {
    world.drive(id, intent);
    run(world, ticks);
    body(world, id)
}

fn body(world: &World, id: ActorId) -> Body {
    world.actor(id).unwrap().body
}

fn actors_hit(events: &[Event]) -> Vec<ActorId> {
    let actor = |event: &Event| match event {
        Event::HitActor { actor, .. } => Some(*actor),
        _ => None,
    };
    events.iter().filter_map(actor).collect()
}

#[track_caller]
fn assert_near(actual: Vec2, expected: impl Into<Vec2>, within: f32) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= within, "{actual} is not within {within} of {expected}");
}
