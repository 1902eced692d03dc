//! The plugin in an app with no window, on a clock that the tests move.

mod actors;
mod drawing;
mod levels;
mod messages;
mod scenario;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_heading::heading::{self, Intent, Map, Vec2};
use bevy_heading::{Actor, Drive, HeadingPlugin, Simulation};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::Transform;

/// 320 × 96, with a wall at the right end of its top row, from x = 288.
const HALL: &str = ".........#\n..........\n..........";
const TICK: Duration = Duration::from_millis(20);
const FORWARD: Drive = Drive::Intent(Intent::FORWARD);

/// Adds the plugin at 50 ticks a second, and runs the first frame, in which no time passes.
fn started(mut app: App, plugin: HeadingPlugin) -> App {
    app.add_plugins((TimePlugin, plugin)).insert_resource(Time::<Fixed>::from_duration(TICK));
    app.update();
    app
}

fn hall() -> App {
    let mut app = started(App::new(), HeadingPlugin::default());
    simulation(&mut app).set_map(Map::from_text(HALL, 32.0).unwrap());
    app
}

fn frame(app: &mut App, length: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
}

fn ticks(app: &mut App, count: u32) {
    (0..count).for_each(|_| frame(app, TICK));
}

/// A tank of radius 10 that drives 2 px in a tick.
fn tank(x: f32, y: f32) -> Actor {
    Actor(heading::Actor::tank([x, y]).speed(100.0))
}

fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

fn simulation(app: &mut App) -> Mut<'_, Simulation> {
    app.world_mut().resource_mut()
}

fn actor(app: &mut App, entity: Entity) -> Mut<'_, Actor> {
    app.world_mut().get_mut(entity).unwrap()
}

fn position(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<Actor>(entity).unwrap().body.position
}

fn transform(app: &App, entity: Entity) -> Transform {
    *app.world().get(entity).unwrap()
}

#[track_caller]
fn assert_near(actual: Vec2, expected: [f32; 2]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not {expected:?}");
}
