use heading::{Axis, Door};
use heading_level::{Format, Options, Role};

use crate::folder::{Folder, open, sketch, walls};

#[test]
fn a_text_level_has_walls_water_glass_doors_and_markers() {
    let level = open("##+##\n#P E=\n#~kT\n#");
    assert_eq!(sketch(&level.map), "##+## #...= #~... #....");
    let markers: Vec<_> =
        level.markers.iter().map(|m| (m.name.as_str(), m.role, m.position.to_array())).collect();
    assert_eq!(
        markers,
        [
            ("P", Role::Start, [48.0, 48.0]),
            ("E", Role::Chaser, [112.0, 48.0]),
            ("k", Role::Other, [80.0, 80.0]),
            ("T", Role::Turret, [112.0, 80.0]),
        ]
    );
    assert!(level.art.layers.is_empty() && level.report.warnings.is_empty());
}

#[test]
fn a_door_spans_the_gap_between_its_walls() {
    assert_eq!(open("...\n#+#\n...").map.door([1, 1]), Some(&Door::new(Axis::X).automatic()));
    assert_eq!(open(".#.\n.+.\n.#.").map.door([1, 1]), Some(&Door::new(Axis::Y).automatic()));
}

#[test]
fn a_double_door_spans_the_gap_too() {
    let map = open(".#.\n.+.\n.+.\n.#.").map;
    assert!(map.doors().map(|(_, door)| *door).eq([Door::new(Axis::Y).automatic(); 2]));
}

#[test]
fn the_tile_size_scales_a_text_level() {
    let options = Options { tile_size: 10.0, ..Options::default() };
    let level = Folder::of("#P").try_open(&options).unwrap();
    assert_eq!(level.start().unwrap().position.to_array(), [15.0, 5.0]);
    for tile_size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let error = Folder::of("#P").try_open(&Options { tile_size, ..Options::default() });
        assert!(error.unwrap_err().to_string().contains("tile size"));
    }
}

#[test]
fn spaces_are_floor_but_not_after_the_last_wall() {
    assert_eq!(sketch(&open("P  \n#").map), "... #..");
    assert_eq!(sketch(&open("#.#  \n###\t").map), "#.# ###");
}

#[test]
fn letters_can_be_chosen_as_walls() {
    assert_eq!(sketch(&Folder::of("#X.").try_open(&walls(&["X"])).unwrap().map), ".#.");
    assert_eq!(sketch(&Folder::of("#X+").try_open(&walls(&["none"])).unwrap().map), "...");
}

#[test]
fn a_moving_ai_map_has_each_terrain() {
    let level = open("type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n");
    assert_eq!((level.report.format, sketch(&level.map)), (Format::MovingAi, "...~ ###.".into()));
    assert!(level.markers.is_empty());
}

#[test]
fn with_no_start_marked_the_middle_of_the_largest_room_is_used() {
    let level = open("#########\n#.#.....#\n#.#.....#\n#.#.....#\n#########");
    assert!(level.start_marker().is_none());
    assert_eq!(level.start().unwrap().position.to_array(), [5.5 * 32.0, 2.5 * 32.0]);
    assert_eq!(open("##\n#~").start(), None);
}

#[test]
fn an_area_is_whole_however_it_winds_and_does_not_leak_at_corners() {
    // The comb has 14 cells. The room has 9, and with the 6 that touch its corner would have 15.
    let level = open(".#.#.#...###\n.#.#.#...###\n.#.#.#...###\n.....####...\n#########...");
    assert!(level.start().unwrap().position.x < 5.0 * 32.0);
}

#[test]
fn a_text_level_with_no_walls_says_so() {
    assert!(open("XPX").report.warnings[0].starts_with("no walls are marked; draw them with #"));
}
