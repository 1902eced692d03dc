//! Checks other people's levels against the `index.tsv` in the folder that `HEADING_LEVELS` names.

use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2};
use heading::{Cell, Map};
use heading_level::{Level, Options, Role};

/// A row of the index.
struct Entry<'a> {
    orientation: &'a str,
    cells: &'a [&'a str],
    tile: &'a str,
    levels: &'a str,
    features: &'a str,
    walls: &'a str,
    wall_cells: &'a str,
    spawn: &'a str,
}

#[test]
#[ignore = "needs HEADING_LEVELS"]
fn every_real_level_has_the_walls_and_start_in_the_index() {
    let folder = PathBuf::from(std::env::var_os("HEADING_LEVELS").expect("HEADING_LEVELS"));
    let index = std::fs::read_to_string(folder.join("index.tsv")).unwrap();
    let mut faults = Vec::new();
    let rows: Vec<Vec<_>> = index.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    for row in &rows {
        let [path, _, _, orientation, _, _, tile, levels, features, walls, wall_cells, spawn] =
            row[..]
        else {
            panic!("{row:?} should have twelve columns");
        };
        let entry = Entry {
            orientation,
            cells: &row[4..6],
            tile,
            levels,
            features,
            walls,
            wall_cells,
            spawn,
        };
        let found = check(&folder.join(path), &entry);
        faults.extend(found.into_iter().map(|fault| format!("{path}: {fault}")));
    }
    assert!(rows.len() >= 54);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check(path: &Path, entry: &Entry<'_>) -> Vec<String> {
    let level = match (Level::open(path, &Options::default()), entry.orientation) {
        (Ok(level), "orthogonal") => level,
        (Err(error), other) if error.to_string().contains(&format!("the map is {other}")) => {
            return Vec::new();
        }
        (result, _) => return vec![format!("{:?}", result.map(|_| "opened"))],
    };
    let mut faults = Vec::new();
    let mut expect = |what: &str, found: String, wanted: &str| {
        if found != wanted {
            faults.push(format!("{what}: {found}, not {wanted}"));
        }
    };
    let (map, report) = (&level.map, &level.report);
    if !entry.features.contains("infinite") {
        expect("size", format!("{}x{}", map.cells().x, map.cells().y), &entry.cells.join("x"));
    }
    if !entry.tile.is_empty() {
        expect("tile", format!("{}x{}", map.tile().x, map.tile().y), entry.tile);
    }
    expect("levels", report.levels.len().max(1).to_string(), entry.levels);
    let absent = entry.features.contains("image-absent").to_string();
    expect("missing images", (!report.missing_images.is_empty()).to_string(), &absent);

    let rules = report.walls_from.join("; ");
    let rule = expected_rule(entry.walls);
    if !rules.contains(rule) || rules.is_empty() != rule.is_empty() {
        expect("rule", rules, rule);
    }
    if rule.is_empty() {
        expect("walls", walled(map).to_string(), "0");
    } else if entry.wall_cells.contains(',') {
        let counts = report.levels.iter().map(|name| {
            let options = Options { level: Some(name.clone()), art: false, ..Options::default() };
            walled(&Level::open(path, &options).unwrap().map).to_string()
        });
        expect("walls", counts.collect::<Vec<_>>().join(","), entry.wall_cells);
    } else if !entry.wall_cells.is_empty() {
        expect("walls", walled(map).to_string(), entry.wall_cells);
    } else if let Some(count) =
        between(entry.walls, "(", " rect").filter(|count| count.parse::<u32>().is_ok())
    {
        let walls = level.markers.iter().filter(|marker| marker.role == Role::Wall);
        expect("wall objects", walls.count().to_string(), count);
    } else if entry.walls.starts_with("tile collision shapes") && entry.walls.ends_with("cells)") {
        expect("walls", walled(map).to_string(), between(entry.walls, "(in ", " cells").unwrap());
    }

    let spawn = level.start_marker().map(|marker| marker.position);
    if let Some((count, _)) = entry.spawn.split_once(" cells of") {
        let starts = level.markers.iter().filter(|marker| marker.role == Role::Start);
        expect("starts", starts.count().to_string(), count);
    } else {
        let found = spawn.map_or("none".into(), |Vec2 { x, y }| format!("{x},{y}"));
        expect("start", found, between(entry.spawn, " at ", " px").unwrap_or("none"));
    }
    let start = level.start().expect("there is floor").position;
    expect("start in a wall", map.is_solid(start, heading::Blocks::BODIES).to_string(), "false");
    faults
}

/// What the report should say, for the way that the index says walls are marked.
fn expected_rule(walls: &str) -> &'static str {
    let rules = [
        ("none", ""),
        ("tile layer", "tile layer"),
        ("tile property collides", "tile property \"collides\""),
        ("tile collision shapes", "tile collision shapes"),
        ("layer property solid", "layer property \"solid\""),
        ("object property bodyType", "object property \"bodyType\""),
        ("object layer \"Obstacles\"", "objects called \"wall\""),
        ("object layer", "ollision"),
        ("IntGrid", "IntGrid value"),
        ("characters", "character"),
    ];
    rules
        .into_iter()
        .find(|(start, _)| walls.starts_with(start))
        .expect("a known way to mark walls")
        .1
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// The cells that are full or shaped. The index counts marked cells, so a neighbour's shape that
/// strays a pixel into one doesn't count.
fn walled(map: &Map) -> usize {
    let IVec2 { x: width, y: height } = map.cells().as_ivec2();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| IVec2::new(x, y)));
    let walled = cells.filter(|&cell| match map.cell(cell) {
        Cell::Shaped => {
            let ends = || map.edges(cell).flat_map(|(a, b, _)| [a, b]);
            let size = ends().fold(Vec2::MIN, Vec2::max) - ends().fold(Vec2::MAX, Vec2::min);
            !(size.min_element() > 0.0 && size.min_element() <= 1.0)
        }
        other => matches!(other, Cell::Full(_)),
    });
    walled.count()
}
