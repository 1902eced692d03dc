//! `heading check`, as a designer runs it.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn check(level: &str, options: &[&str]) -> (Output, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level"), level).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_heading"));
    (command.current_dir(&folder).args(["check", "level"]).args(options).output().unwrap(), folder)
}

fn report(level: &str, options: &[&str]) -> Value {
    let (output, _) = check(level, &[options, &["--json"]].concat());
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn reachable(report: &Value) -> Vec<&Value> {
    report["markers"].as_array().unwrap().iter().map(|marker| &marker["reachable"]).collect()
}

#[test]
fn json_gives_the_grid_walls_and_start() {
    let report = report("####\n#P+#\n####", &["--tile-size", "10"]);
    let fields = [
        "width",
        "height",
        "tile_width",
        "wall_cells",
        "shaped_cells",
        "door_cells",
        "spawn",
        "walls_from",
    ];
    assert_eq!(
        json!(fields.map(|field| &report[field])),
        json!([4, 3, 10, 10, 0, 1, [15, 15], ["character \"#\""]])
    );
}

#[test]
fn markers_behind_walls_are_pointed_out_and_those_behind_doors_are_not() {
    let level = "#######\n#P+a#b#\n#######";
    assert_eq!(reachable(&report(level, &[])), [true, true, false]);
    let (output, _) = check(level, &[]);
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("can't reach \"b\" at 176,48"));
}

#[test]
fn a_large_hero_cannot_reach_through_a_small_gap() {
    let level = "...#....\n.P....k.\n...#....";
    assert_eq!(reachable(&report(level, &[])), [true, true]);
    assert_eq!(reachable(&report(level, &["--radius", "20"])), [true, false]);
}

#[test]
fn a_start_inside_a_wall_is_a_warning() {
    let level = "<map width='4' height='4' tilewidth='16' tileheight='16'><objectgroup>
        <object name='wall' width='20' height='20'/><object name='player' x='10.1' y='9'/></objectgroup></map>";
    let report = report(level, &[]);
    assert_eq!(report["spawn"], json!([10.1, 9]));
    assert!(report["warnings"][0].as_str().unwrap().contains("10.1,9 is inside a wall"));
}

#[test]
fn only_a_level_that_cannot_be_used_fails() {
    assert_eq!(report("...", &[])["spawn"], Value::Null);
    for level in ["##", "#?", "<map"] {
        let (output, _) = check(level, &[]);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(output.stderr.starts_with(b"error: level:"), "{output:?}");
    }
}

#[test]
fn the_picture_has_the_levels_proportions() {
    let (_, folder) = check("P.k#\n####", &["--png", "out.png"]);
    let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("out.png")).unwrap());
    assert_eq!(png::Decoder::new(file).read_info().unwrap().info().size(), (640, 320));
}
