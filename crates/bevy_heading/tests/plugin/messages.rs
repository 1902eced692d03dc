//! What a game hears, in `Update`.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_heading::heading::{IVec2, Shape};
use bevy_heading::{Arrived, Bumped, Entered, Fired, HitActor, HitWall, Left, Stuck, Touched};

use crate::*;

#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Copy>(app: &mut App) {
    let keep = |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(reader.read());
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Update, keep);
}

fn heard<M: Message>(app: &App) -> &[M] {
    &app.world().resource::<Heard<M>>().0
}

/// A tank that has fired one shot along +x.
fn shooter(app: &mut App, y: f32) -> Entity {
    let entity = spawn(app, (tank(20.0, y), Drive::Intent(Intent::FIRE)));
    ticks(app, 1);
    app.world_mut().entity_mut(entity).insert(Drive::default()).id()
}

#[test]
fn a_hit_names_both_entities_once_however_many_ticks_a_frame_has() {
    for length in [TICK / 3, TICK * 8] {
        let mut app = hall();
        listen::<Fired>(&mut app);
        listen::<HitActor>(&mut app);
        let target = spawn(&mut app, tank(100.0, 48.0));
        let hero = shooter(&mut app, 48.0);
        (0..30).for_each(|_| frame(&mut app, length));
        assert_eq!(heard::<Fired>(&app), [Fired { by: hero, point: Vec2::new(40.0, 48.0) }]);
        let [hit] = heard::<HitActor>(&app) else { panic!("there should be one hit") };
        assert_eq!((hit.by, hit.actor), (Some(hero), target));
        assert_near(hit.point, [90.0, 48.0]);
    }
}

#[test]
fn a_bullet_outlives_its_shooter() {
    let mut app = hall();
    listen::<HitWall>(&mut app);
    let hero = shooter(&mut app, 16.0);
    app.world_mut().despawn(hero);
    ticks(&mut app, 30);
    let [hit] = heard::<HitWall>(&app) else { panic!("there should be one hit") };
    assert_eq!((hit.by, hit.cell, hit.normal), (None, IVec2::new(9, 0), Vec2::NEG_X));
    assert_near(hit.point, [288.0, 16.0]);
}

#[test]
fn a_sensor_hears_of_a_visitor_that_is_despawned_inside_it() {
    let mut app = hall();
    listen::<Entered>(&mut app);
    listen::<Left>(&mut app);
    let sensor = spawn(&mut app, Actor(heading::Actor::sensor([60.0, 48.0], Shape::circle(8.0))));
    let actor = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 20);
    app.world_mut().despawn(actor);
    ticks(&mut app, 2);
    assert_eq!(heard::<Entered>(&app), [Entered { sensor, actor }]);
    assert_eq!(heard::<Left>(&app), [Left { sensor, actor }]);
}

#[test]
fn bumps_touches_arrivals_and_stuck_actors_name_their_entities() {
    let mut app = hall();
    listen::<Bumped>(&mut app);
    listen::<Touched>(&mut app);
    listen::<Arrived>(&mut app);
    listen::<Stuck>(&mut app);
    let bumper = spawn(&mut app, (tank(270.0, 16.0), FORWARD));
    let pair = [spawn(&mut app, (tank(20.0, 48.0), FORWARD)), spawn(&mut app, tank(44.0, 48.0))];
    let goer = spawn(&mut app, (tank(200.0, 80.0), Drive::GoTo(Vec2::new(220.0, 80.0))));
    let too_big = tank(160.0, 48.0).radius(60.0).presence(heading::Presence::Ghost);
    let giant = spawn(&mut app, Actor(too_big));
    ticks(&mut app, 30);

    let [bump] = heard::<Bumped>(&app) else { panic!("there should be one bump") };
    assert_eq!((bump.actor, bump.contact.normal), (bumper, Vec2::NEG_X));
    assert!(pair.iter().all(|entity| heard::<Touched>(&app)[0].actors.contains(entity)));
    assert_eq!(heard::<Arrived>(&app), [Arrived { actor: goer }]);
    assert_eq!(heard::<Stuck>(&app), [Stuck { actor: giant }]);
}
