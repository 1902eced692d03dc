//! Seeking, arriving, pursuing, fleeing and leading, under every scheme.

use heading::{Actor, Angle, Body, Controls, Gun, Intent, Lead, Map, Scheme, Shot, Vec2};

use crate::{DT, assert_near, field};

/// Every scheme, then those with inertia and drag added, for tiles 1 wide.
fn all_controls() -> impl Iterator<Item = Controls> {
    let plain = Scheme::ALL.map(Controls::new);
    let heavy = plain.map(|controls| Controls { accel: Some(250.0), ..controls });
    let dragged = heavy.map(|controls| Controls { half_life: Some(0.6), ..controls });
    [plain, heavy, dragged].into_iter().flatten().map(|controls| controls.scaled(1.0 / 32.0))
}

fn step(map: &Map, controls: &Controls, body: &mut Body, intent: Intent, dt: f32) {
    let motion = controls.step(map, body, intent, dt);
    map.advance(body, motion);
}

#[test]
fn arriving_ends_at_rest_and_the_heading_holds() {
    let (map, goal) = (field(60, 60), Vec2::new(36.0, 38.0));
    for controls in all_controls() {
        for (rate, degrees) in [(30, 0.0), (60, 100.0), (60, 233.0), (144, 310.0)] {
            let mut body = Body::circle([30.0, 30.0], 0.3).facing(Angle::from_degrees(degrees));
            let mut run = |seconds| {
                for _ in 0..seconds * rate {
                    let intent = controls.arrive(&map, &body, goal, 1.0 / rate as f32);
                    step(&map, &controls, &mut body, intent, 1.0 / rate as f32);
                }
                body
            };
            let (there, later) = (run(8), run(5));
            let parks = matches!(controls.scheme, Scheme::Thrust | Scheme::Car);
            assert_near(later.position, goal, if parks { 0.3 } else { 0.001 });
            assert_eq!(later.heading, there.heading, "{controls:?}");
            assert!(controls.has_arrived(&map, &there, goal), "{controls:?} {there:?}");
            if controls.scheme != Scheme::Thrust {
                assert_eq!((there.velocity, later.position), (Vec2::ZERO, there.position));
            }
        }
    }
}

#[test]
fn seeking_and_fleeing_go_the_short_way_across_the_edge() {
    let (map, point) = (field(20, 20).wrapping(true), Vec2::new(19.8, 10.0));
    for controls in all_controls() {
        let start = Body::circle([2.0, 10.0], 0.3).facing(Angle::from_degrees(180.0));
        let (mut seeker, mut fleer) = (start, start.facing(Angle::ZERO));
        for _ in 0..15 {
            let (seek, flee) =
                (controls.seek(&map, &seeker, point, DT), controls.flee(&map, &fleer, point, DT));
            step(&map, &controls, &mut seeker, seek, DT);
            step(&map, &controls, &mut fleer, flee, DT);
        }
        assert!(seeker.position.x < 1.9 && fleer.position.x > 2.1, "{controls:?}");
    }
}

#[test]
fn a_pursuer_meets_its_quarry_on_the_collision_course() {
    // Speeds of 3 and 5 across a gap of 4 meet after 1 s.
    let (map, controls) = (field(30, 30), Controls { speed: 5.0, ..Controls::new(Scheme::Walk) });
    let mut hunter = Body::circle([5.0, 5.0], 0.3);
    let mut quarry = Body::circle([9.0, 5.0], 0.3).moving([0.0, 3.0]);
    for _ in 0..60 {
        let intent = controls.pursue(&map, &hunter, &quarry, DT);
        step(&map, &controls, &mut hunter, intent, DT);
        map.slide(&mut quarry, DT);
    }
    assert_near(hunter.position, [9.0, 8.0], 0.001);
}

#[test]
fn every_scheme_catches_a_slower_quarry() {
    let map = field(200, 200);
    for controls in all_controls() {
        let mut hunter = Body::circle([100.0, 100.0], 0.3);
        let mut quarry = Body::circle([92.0, 103.0], 0.3).moving([0.5, -2.0]);
        let catches = (0..600).any(|_| {
            let intent = controls.pursue(&map, &hunter, &quarry, DT);
            step(&map, &controls, &mut hunter, intent, DT);
            map.slide(&mut quarry, DT);
            hunter.position.distance(quarry.position) < 0.6
        });
        assert!(catches, "{controls:?}");
    }
}

#[test]
fn steering_at_nothing_sound_asks_for_nothing() {
    let (map, body) = (field(9, 9), Body::circle([4.0, 4.0], 0.3));
    for controls in all_controls() {
        assert_eq!(controls.arrive(&map, &body, Vec2::NAN, DT), Intent::NONE);
        assert_eq!(controls.seek(&map, &body, [1.0, 1.0], 0.0), Intent::NONE);
        assert_eq!(controls.seek(&map, &body, body.position, DT), Intent::NONE);
    }
}

#[test]
fn lead_aim_meets_the_target_or_says_that_it_cannot() {
    let (map, target) = (field(40, 40), Body::circle([8.0, 0.0], 0.1));
    let lead =
        |velocity: [f32; 2], speed| Lead::new(&map, [0.0, 0.0], &target.moving(velocity), speed);
    let crossing = lead([0.0, 3.0], 5.0).unwrap();
    assert_eq!((crossing.point, crossing.time), (Vec2::new(8.0, 6.0), 2.0));
    assert_near(crossing.heading.direction(), [0.8, 0.6], 1e-6);
    for velocity in [[6.0, 0.0], [5.0, 0.0], [0.0, 5.0], [0.0, 6.0], [f32::NAN, 0.0]] {
        assert_eq!(lead(velocity, 5.0), None, "{velocity:?}");
    }
    assert_eq!(lead([-5.0, 0.0], 5.0).unwrap().time, 0.8);
    assert_eq!(lead([-11.0, 0.0], 5.0).unwrap().time, 0.5);
    assert_eq!(lead([0.0, 3.0], f32::INFINITY).unwrap().point, target.position);
    assert_eq!(lead([0.0, 0.0], 0.0), None);
}

#[test]
fn a_gun_leads_for_its_muzzle_its_own_motion_and_its_range() {
    let map = field(40, 40).wrapping(true);
    let gun = Gun { muzzle: 1.0, inherit: 1.0, ..Gun::new(Shot::new(5.0)) };
    let shooter = Actor::walk([36.0, 5.0]).moving([0.0, 3.0]).body;
    let target = Body::circle([7.0, 5.0], 0.1).moving([0.0, 3.0]);
    let lead = gun.lead(&map, &shooter, &target).unwrap();
    assert_eq!((lead.heading, lead.point, lead.time), (Angle::ZERO, Vec2::new(7.0, 11.0), 2.0));
    let short = Gun { shot: Shot { range: 9.0, ..gun.shot }, ..gun };
    assert_eq!(short.lead(&map, &shooter, &target), None);
}
