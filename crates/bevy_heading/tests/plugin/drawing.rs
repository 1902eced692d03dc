//! What is drawn between ticks, and which way up.

use bevy_app::FixedPostUpdate;
use bevy_ecs::prelude::*;
use bevy_heading::HeadingSystems;
use bevy_heading::heading::glam::Vec3;
use bevy_heading::heading::{Angle, Shot, TurnRate};

use crate::*;

fn drawn(app: &App, entity: Entity) -> Vec2 {
    transform(app, entity).translation.truncate()
}

#[test]
fn a_transform_moves_smoothly_between_ticks_and_keeps_its_depth_and_scale() {
    let mut app = hall();
    let raised = Transform::from_xyz(0.0, 0.0, 7.0).with_scale(Vec3::splat(3.0));
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD, raised));
    ticks(&mut app, 1);
    for quarter in 1..=8u8 {
        frame(&mut app, TICK / 4);
        assert_near(drawn(&app, hero), [20.0 + 0.5 * f32::from(quarter), -48.0]);
    }
    let Transform { translation, scale, .. } = transform(&app, hero);
    assert_eq!((translation.z, scale), (7.0, raised.scale));
}

#[test]
fn turning_left_is_anticlockwise_on_screen() {
    let mut app = hall();
    let turning = Actor(tank(48.0, 48.0).turn_rate(TurnRate::from_degrees(1000.0)));
    let hero = spawn(&mut app, (turning, Drive::Intent(Intent::LEFT)));
    // Half way from 20° to 40°.
    frame(&mut app, TICK * 5 / 2);
    assert_near((transform(&app, hero).rotation * Vec3::X).truncate(), [0.75f32.sqrt(), 0.5]);
}

#[test]
fn a_new_actor_is_drawn_in_its_place_at_once() {
    let mut app = hall();
    let hero = spawn(&mut app, tank(20.0, 48.0));
    assert_near(drawn(&app, hero), [20.0, -48.0]);
}

#[test]
fn a_teleport_draws_no_streak() {
    let mut app = hall();
    let hero = spawn(&mut app, tank(20.0, 48.0));
    ticks(&mut app, 1);
    actor(&mut app, hero).body.position.x = 200.0;
    frame(&mut app, TICK * 3 / 2);
    assert_near(drawn(&app, hero), [200.0, -48.0]);
}

#[test]
fn a_paused_actor_holds_still() {
    #[derive(Resource)]
    struct Paused;

    let mut app = hall();
    app.configure_sets(
        FixedPostUpdate,
        HeadingSystems::Step.run_if(not(resource_exists::<Paused>)),
    );
    let hero = spawn(&mut app, (tank(20.0, 48.0), FORWARD));
    ticks(&mut app, 1);
    app.insert_resource(Paused);
    ticks(&mut app, 1);
    for _ in 0..6 {
        frame(&mut app, TICK / 4);
        assert_near(drawn(&app, hero), [22.0, -48.0]);
    }
}

#[test]
fn a_resting_actor_is_not_marked_as_changed() {
    let mut app = hall();
    let hero = spawn(&mut app, tank(20.0, 48.0));
    let last_changes = |app: &App| {
        let hero = app.world().entity(hero);
        let transform = hero.get_ref::<Transform>().unwrap().last_changed();
        (hero.get_ref::<Actor>().unwrap().last_changed(), transform)
    };
    ticks(&mut app, 2);
    let before = last_changes(&app);
    frame(&mut app, TICK * 7 / 2);
    assert_eq!(last_changes(&app), before);
}

#[test]
fn bullets_are_drawn_between_ticks() {
    let mut app = hall();
    let down = Shot::new(500.0).launch([16.0, 10.0], Angle::from_degrees(90.0));
    simulation(&mut app).fire(down).unwrap();
    frame(&mut app, TICK * 5 / 2);
    let bullets: Vec<_> = simulation(&mut app).drawn_bullets().collect();
    assert_near(bullets[0].position, [16.0, -25.0]);
    assert_near(bullets[0].velocity, [0.0, -500.0]);
}
