//! What the options do to a run.

use crate::{Folder, assert_near, events, states};

#[test]
fn a_walker_moves_one_way_and_faces_another() {
    let options = "--controls walk --speed 100 --at 200,200";
    let state = Folder::with_room(20).last(options, "60 move=0.6,-0.8\n1 aim=260,20");
    assert_near(&state, [("x", 260.0), ("y", 120.0), ("heading", 270.0)]);
}

#[test]
fn a_hull_stops_with_its_nose_on_the_wall() {
    let state = Folder::with_level("#P...#").last("--hull 40x20 --at 64,16", "90 forward");
    assert_near(&state, [("x", 140.0)]);
}

#[test]
fn a_car_turns_only_as_it_rolls() {
    let trace =
        Folder::with_room(30).trace("--controls car --at 200,200", "30 right\n20 forward right");
    assert_eq!(trace[29]["heading"], 0.0);
    assert!((1.0..90.0).contains(&trace[49]["heading"].as_f64().unwrap()));
}

#[test]
fn drag_halves_the_speed_in_its_half_life() {
    let options = "--controls thrust --half-life 0.5 --at 48,48";
    let trace = Folder::with_room(30).trace(options, "30 forward\n30");
    assert_near(&trace[59], [("vx", trace[29]["vx"].as_f64().unwrap() / 2.0)]);
}

#[test]
fn a_wrapping_level_has_no_edge() {
    let strip = Folder::with_level("P...");
    assert_near(&strip.last("--speed 100 --wrap", "60 back"), [("x", 44.0)]);
    assert_near(&strip.last("--speed 100 --radius 5", "60 back"), [("x", 5.0)]);
}

#[test]
fn defaults_scale_with_the_tile() {
    let strip = Folder::with_level("P.........");
    let tiles = |size: f64| {
        strip.last(&format!("--tile-size {size}"), "30 forward")["x"].as_f64().unwrap() / size
    };
    assert!(tiles(32.0) > 1.0 && (tiles(8.0) - tiles(32.0)).abs() < 1e-4);
}

#[test]
fn a_door_stops_a_shot_from_afar_and_opens_for_the_hero() {
    let hall = Folder::with_level("##########\n#P....+..#\n##########");
    let trace = hall.trace("--radius 8", "1 fire\n30\n200 forward");
    assert!((192.0..224.0).contains(&events(&trace, "hit_wall")[0]["x"].as_f64().unwrap()));
    assert_near(trace.last().unwrap(), [("x", 280.0)]);
}

#[test]
fn a_marked_chaser_comes_round_a_wall_and_a_turret_shoots() {
    let maze = Folder::with_level("P#E\n.#.\n...");
    let trace = maze.trace("", "180");
    assert!(!events(&trace, "touched").is_empty());
    assert_near(&trace[179], [("x", 16.0), ("y", 16.0)]);
    assert!(maze.last("--facing 90", "180\n10 forward")["y"].as_f64() > Some(30.0));
    assert_eq!(maze.last("--enemies 0", "180")["actors"], 1);

    let trace = Folder::with_level("P.....T").trace("", "240");
    assert!(events(&trace, "hit_actor").iter().any(|hit| hit["actor"] == 0));
    assert_eq!(trace[239]["fired"], 0);
}

#[test]
fn enemies_are_placed_by_the_seed_and_can_be_shot() {
    let room = Folder::with_room(24);
    let run = |seed| room.trace(&format!("--enemies 12 --seed {seed}"), "400 right fire");
    let trace = run(1);
    assert_eq!(trace[0]["actors"], 13);
    assert!(trace[399]["actors"].as_u64() < Some(13));
    assert_eq!(trace, run(1));
    assert_ne!(events(&trace, "hit_actor"), events(&run(2), "hit_actor"));
}

#[test]
fn a_script_can_change_the_controls_and_restart() {
    let trace =
        Folder::with_room(20).trace("--at 100,100", "1 controls=walk\n10 move=0,1\n1 restart");
    assert_near(&trace[10], [("y", 130.0)]);
    assert_near(&trace[11], [("y", 100.0), ("tick", 12.0)]);
}

#[test]
fn a_feel_option_holds_across_a_change_of_controls() {
    let trace =
        Folder::with_room(20).trace("--at 100,100 --speed 50", "0 controls=walk\n60 move=0,1");
    assert_near(&trace[59], [("x", 100.0), ("y", 150.0)]);
}

#[test]
fn games_run_by_name_and_take_the_heros_options() {
    for game in ["", "dungeon", "asteroids", "storm"] {
        let state =
            &states(&Folder::with_level("").heading(&format!("run {game} --facing -45")))[0];
        assert_near(state, [("tick", 0.0), ("heading", 315.0), ("score", 0.0)]);
    }
}
