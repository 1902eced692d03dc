//! Acceleration, drag, knocks and cars.

use heading::*;

use crate::{alone, assert_near, body, hold};

/// The bodies after each intent has been held for its half seconds, at 30, 60 and 144 Hz.
fn at_each_rate(actor: Actor, knock: [f32; 2], script: &[(Intent, u32)]) -> [Body; 3] {
    [30, 60, 144].map(|rate| {
        let (world, id) = alone(actor);
        let mut world = world.with_tick_rate(rate as f32).unwrap();
        world.knock(id, knock);
        script
            .iter()
            .for_each(|&(intent, halves)| _ = hold(&mut world, id, intent, halves * rate / 2));
        body(&world, id)
    })
}

#[track_caller]
fn assert_ends(bodies: [Body; 3], position: [f32; 2], velocity: [f32; 2]) {
    for body in bodies {
        assert_near(body.position, position, 0.01);
        assert_near(body.velocity, velocity, 0.01);
    }
}

#[test]
fn acceleration_and_braking_are_exact() {
    for scheme in [Scheme::Tank, Scheme::Walk] {
        let mut actor = Actor::new(scheme, [0.0, 0.0]).speed(100.0).accel(130.0);
        actor.controls.brake = Some(700.0);
        // 100² / 260 is lost in speeding up, and 100² / 1400 is gone in stopping.
        assert_ends(
            at_each_rate(actor, [0.0; 2], &[(Intent::FORWARD, 2), (Intent::NONE, 1)]),
            [68.681, 0.0],
            [0.0; 2],
        );
        // It stops after 1/7 s, and then has 5/14 s at 130.
        let reversed = at_each_rate(actor, [0.0; 2], &[(Intent::FORWARD, 2), (Intent::BACK, 1)]);
        assert_ends(reversed, [68.681 - 8.291, 0.0], [-46.429, 0.0]);
    }
}

#[test]
fn a_turning_tank_drives_a_true_circle() {
    let tank = Actor::tank([0.0, 0.0]).speed(100.0).turn_rate(TurnRate::from_degrees(180.0));
    assert_ends(
        at_each_rate(tank, [0.0; 2], &[(Intent::FORWARD | Intent::RIGHT, 2)]),
        [0.0, 63.662],
        [-100.0, 0.0],
    );
}

#[test]
fn drag_halves_the_speed_in_its_half_life() {
    let ship = Actor::thrust([0.0, 0.0]).half_life(0.5);
    // The distance is the speed lost, times the half-life over ln 2.
    assert_ends(
        at_each_rate(ship, [200.0, 0.0], &[(Intent::NONE, 2)]),
        [108.202, 0.0],
        [50.0, 0.0],
    );
    // Thrust tends to 300 × 0.5 / ln 2 = 216.404, and is three quarters there.
    assert_ends(
        at_each_rate(ship, [0.0; 2], &[(Intent::FORWARD, 2)]),
        [99.327, 0.0],
        [162.303, 0.0],
    );
}

#[test]
fn a_ship_at_its_top_speed_still_steers() {
    let ship = Actor::thrust([0.0, 0.0]).speed(110.0);
    assert_ends(
        at_each_rate(ship, [0.0; 2], &[(Intent::FORWARD, 2)]),
        [110.0 - 20.167, 0.0],
        [110.0, 0.0],
    );
    for body in at_each_rate(ship, [0.0, 110.0], &[(Intent::FORWARD, 8)]) {
        assert_near(body.velocity, [110.0, 0.0], 0.05);
    }
}

#[test]
fn a_knock_moves_even_a_body_with_no_inertia() {
    // 500 × 0.1 s / ln 2.
    assert_ends(
        at_each_rate(Actor::walk([0.0, 0.0]), [0.0, 500.0], &[(Intent::NONE, 8)]),
        [0.0, 72.135],
        [0.0; 2],
    );
}

#[test]
fn a_follower_with_inertia_stops_exactly_without_overshooting() {
    for (rate, distance) in [(30.0, 320.0), (60.0, 320.0), (144.0, 320.0), (60.0, 3.0)] {
        let (world, id) = alone(Actor::follow([0.0, 0.0]).accel(400.0));
        let mut world = world.with_tick_rate(rate).unwrap();
        for _ in 0..3 * rate as u32 {
            assert!(
                hold(&mut world, id, Intent::aiming([distance, 0.0]), 1).position.x <= distance
            );
        }
        assert_eq!(body(&world, id), Body::circle([distance, 0.0], 10.0));
    }
}

fn slip(body: Body) -> f32 {
    Angle::of(body.velocity).map_or(0.0, |way| body.heading.turn_to(way).abs().to_degrees())
}

#[test]
fn a_car_drifts_on_the_handbrake_and_then_grips() {
    let corner = |extra: Intent| {
        let (mut world, car) = alone(Actor::car([0.0, 0.0]));
        hold(&mut world, car, Intent::FORWARD, 60);
        let cornering = hold(&mut world, car, Intent::FORWARD | Intent::RIGHT | extra, 25);
        (slip(cornering), slip(hold(&mut world, car, Intent::FORWARD, 60)))
    };
    let ((gripping, _), (drifting, released)) = (corner(Intent::NONE), corner(Intent::HANDBRAKE));
    assert!(
        drifting > 2.0 * gripping && gripping > 1.0 && released < 2.0,
        "{gripping} {drifting} {released}"
    );
}

#[test]
fn a_parked_car_cannot_turn() {
    let (mut world, car) = alone(Actor::car([0.0, 0.0]));
    for intent in [Intent::LEFT, Intent::facing(Angle::from_degrees(90.0))] {
        assert_eq!(hold(&mut world, car, intent, 60), Actor::car([0.0, 0.0]).body);
    }
}

#[test]
fn a_car_takes_the_same_line_at_any_tick_rate() {
    let script = [
        (Intent::FORWARD, 2),
        (Intent::FORWARD | Intent::LEFT, 2),
        (Intent::RIGHT | Intent::HANDBRAKE, 1),
    ];
    let [slow, usual, fast] = at_each_rate(Actor::car([0.0, 0.0]), [0.0; 2], &script);
    assert_near(slow.position, usual.position, 0.01);
    assert_near(fast.position, usual.position, 1.0);
}
