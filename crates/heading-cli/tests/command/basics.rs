//! The classic techniques, with their customary numbers.

use crate::{Folder, assert_near, events};

const TANK: &str = "--tile-size 30 --radius 6 --speed 180 --turn-rate 343.7747 --at 300,300";

#[test]
fn a_tank_moves_exactly_along_its_heading() {
    let room = Folder::with_room(20);
    for (facing, script, x, y) in [
        (30, "60 forward", 155.885, 90.0),
        (30, "60 back", -155.885, -90.0),
        (1, "60 forward", 179.973, 3.14143),
        (30, "60 forward back left right", 0.0, 0.0),
    ] {
        let state = room.last(&format!("{TANK} --facing {facing}"), script);
        assert_near(&state, [("x", 300.0 + x), ("y", 300.0 + y), ("heading", facing.into())]);
    }
}

#[test]
fn a_tank_held_against_a_wall_rests_on_it() {
    let state = Folder::with_room(20).last(&format!("{TANK} --facing 180"), "200 forward");
    assert_eq!([&state["x"], &state["y"], &state["vx"]], [36.0, 300.0, 0.0]);
}

#[test]
fn turning_wraps_both_ways_in_every_view() {
    for view in ["top", "turning", "first-person"] {
        let trace = Folder::with_room(20)
            .trace(&format!("--turn-rate 60 --view {view}"), "2 left\n5 right");
        assert_near(&trace[1], [("heading", 358.0)]);
        assert_near(&trace[6], [("heading", 3.0)]);
    }
}

#[test]
fn a_follower_is_on_its_target_after_four_ticks_and_stays() {
    let trace =
        Folder::with_room(20).trace("--controls follow --speed 180 --at 100,100", "30 aim=100,90");
    assert_near(&trace[2], [("y", 91.0)]);
    for state in &trace[3..] {
        assert_eq!([&state["x"], &state["y"], &state["heading"]], [100.0, 90.0, 270.0]);
    }
    assert_eq!(events(&trace, "arrived").len(), 1);
}

#[test]
fn shots_start_at_the_muzzle_at_any_speed_and_end_at_the_edge() {
    let field = Folder::with_level(&"................\n".repeat(12));
    for speed in [300, 600, 60_000] {
        let options =
            format!("--tile-size 20 --at 40,40 --facing 30 --muzzle 20 --shot-speed {speed}");
        let trace = field.trace(&options, "1 fire\n90");
        assert_near(events(&trace, "fired")[0], [("x", 57.321), ("y", 50.0)]);
        // 280 px across, at a slope of tan 30°.
        assert_near(events(&trace, "hit_wall")[0], [("x", 320.0), ("y", 201.658)]);
        assert!(events(&trace, "hit_actor").is_empty());
        assert_near(&trace[90], [("bullets", 0.0), ("fired", 1.0)]);
    }
}

#[test]
fn several_shots_fly_at_once() {
    let state =
        Folder::with_room(20).last("--at 48,48 --shot-speed 100 --fire-interval 0.25", "60 fire");
    assert_near(&state, [("bullets", 4.0), ("fired", 4.0)]);
}

#[test]
fn thrust_is_the_same_at_any_tick_rate_and_coasts_through_a_turn() {
    for rate in [30, 60, 144] {
        let options = format!(
            "--controls thrust --accel 300 --turn-rate 120 --at 100,100 --tick-rate {rate}"
        );
        let trace = Folder::with_room(30).trace(&options, &format!("{rate} forward\n{rate} right"));
        assert_near(&trace[rate - 1], [("x", 250.0), ("vx", 300.0)]);
        assert_near(
            &trace[2 * rate - 1],
            [("x", 550.0), ("vx", 300.0), ("vy", 0.0), ("heading", 120.0)],
        );
    }
}
