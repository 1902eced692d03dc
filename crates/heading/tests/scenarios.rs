//! Paths against the optimal lengths in Moving AI scenario files, under `HEADING_LEVELS`.

use std::{env, fs};

use heading::{Blocks, Body, Controls, FlowField, Map, Path, Scheme};

const RADIUS: f32 = 0.3;

/// Checks every row's length, and drives the paths of `driven` rows spread through the file.
fn check(scenario: &str, map: &str, rows: usize, driven: usize) {
    let levels = env::var("HEADING_LEVELS").expect("HEADING_LEVELS names the folder of levels");
    let read = |name| fs::read_to_string(format!("{levels}/{name}")).unwrap();
    let (scenario, map) = (read(scenario), read(map));
    let cells: Vec<&[u8]> = map.lines().skip(4).map(str::as_bytes).collect();
    let map = Map::from_fn([cells[0].len() as u32, cells.len() as u32], [1.0; 2], |cell| {
        if cells[cell.y as usize][cell.x as usize] == b'.' { Blocks::NONE } else { Blocks::ALL }
    })
    .unwrap();

    assert_eq!(scenario.lines().skip(1).count(), rows);
    let mut field = FlowField::new([0.0; 2], RADIUS).unwrap();
    for (number, row) in scenario.lines().skip(1).enumerate() {
        let values: Vec<f32> = row.split('\t').skip(4).map(|word| word.parse().unwrap()).collect();
        let [start, goal] = [0, 2].map(|x| map.centre_of([values[x] as i32, values[x + 1] as i32]));
        let mut path = Path::find(&map, start, goal, RADIUS).expect(row);
        field.set_goal(goal).unwrap();
        for length in [path.grid_length(), field.distance(&map, start).expect(row)] {
            // One file gives four decimals, and `f32` has about seven figures.
            assert!((length - values[4]).abs() <= 1e-4 + values[4] * 2e-7, "{length} in {row}");
        }
        if number % (rows / driven) == 0 {
            let controls =
                Controls::new(Scheme::ALL[number / (rows / driven) % 5]).scaled(1.0 / 32.0);
            let (mut body, dt) = (Body::circle(start, RADIUS), 1.0 / 60.0);
            let arrives = (0..600 + values[4] as u32 * 60).any(|_| {
                let intent = path.steer(&map, &body, &controls, dt).expect(row);
                let motion = controls.step(&map, &body, intent, dt);
                map.advance(&mut body, motion);
                controls.has_arrived(&map, &body, goal)
            });
            assert!(arrives, "{} ends at {} in {row}", controls.scheme, body.position);
        }
    }
}

#[test]
#[ignore = "reads HEADING_LEVELS"]
fn paths_among_scattered_walls_are_optimal() {
    let folder = "lacam3/assets/random-32-32-10";
    check(&format!("{folder}-random-1.scen"), &format!("{folder}.map"), 461, 461);
}

#[test]
#[ignore = "reads HEADING_LEVELS"]
fn paths_in_an_arena_are_optimal() {
    check("movingai-rust/tests/arena.map.scen", "movingai-rust/tests/arena.map", 160, 160);
}

#[test]
#[ignore = "reads HEADING_LEVELS"]
fn paths_in_a_maze_are_optimal() {
    let map = "movingai-rust/tests/maze512-32-9.map";
    check(&format!("{map}.scen"), map, 8010, 90);
}
