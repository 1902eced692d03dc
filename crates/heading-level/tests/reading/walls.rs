use heading::{Blocks, Map, Vec2};

use crate::folder::{Folder, layer, objects, open, property, sketch, tileset, tmx, walls};

fn row(body: &str) -> String {
    sketch(&open(tmx(3, 1, body)).map)
}

fn tile(id: u32, body: &str) -> String {
    format!("<tile id='{id}'>{body}</tile>")
}

/// An object that covers one cell of the first row.
fn block(x: u32, attributes: &str, body: &str) -> String {
    format!("<object x='{}' width='16' height='16' {attributes}>{body}</object>", x * 16)
}

fn solid(map: &Map, point: [f32; 2]) -> bool {
    map.is_solid(point, Blocks::BODIES)
}

#[test]
fn a_tile_property_marks_walls_in_any_spelling() {
    let marked =
        |name, value| row(&(tileset(&tile(0, &property(name, value))) + &layer("ground", "1,2,0")));
    let yes = [
        ("collides", "true"),
        ("isSolid", "True"),
        ("COLLISION", "1"),
        ("collidesWithPlayer", "true"),
        ("ge_collide", "true"),
        ("is_wall", "yes"),
        ("walkable", "false"),
        ("type", "wall"),
    ];
    for (name, value) in yes {
        assert_eq!(marked(name, value), "#..", "{name}");
    }
    let no = [
        ("collides", "false"),
        ("blocked", ""),
        ("door", " "),
        ("door", "2"),
        ("solidarity", "true"),
        ("collision_group", "2"),
        ("noCollision", "true"),
        ("wall_height", "1"),
        ("trigger", "false"),
        ("solid_color", "true"),
    ];
    for (name, value) in no {
        assert_eq!(marked(name, value), "...", "{name}");
    }
}

#[test]
fn a_layer_is_named_for_collision_by_whole_words_even_if_hidden() {
    let named =
        |name| row(&(tileset("") + &layer(name, "1,0,1").replace("<layer", "<layer visible='0'")));
    for name in [
        "Collisions",
        "collision_layer",
        "SOLID 2",
        "MapColliders",
        "obstacles",
        "Walls",
        "stone-wall",
        "Collision_Player",
        "Collision Background",
        "collision_enemies",
    ] {
        assert_eq!(named(name), "#.#", "{name}");
    }
    for name in [
        "Wallpaper",
        "consolidated",
        "No collision",
        "Non-solid",
        "Solid colour",
        "Collision triggers",
        "Wall_tops",
        "wall shadows",
        "Water",
    ] {
        assert_eq!(named(name), "...", "{name}");
    }
}

#[test]
fn a_layer_called_walls_counts_only_when_nothing_firmer_is_marked() {
    let picture = tileset("") + &layer("walls", "1,1,0");
    assert_eq!(row(&(picture.clone() + &objects("", &block(2, "name='wall'", "")))), "..#");
    assert_eq!(row(&(picture.clone() + &layer("Water collision", "0,0,1"))), "##~");
    assert_eq!(row(&(picture + &objects("", &block(2, "name='water'", "")))), "##~");
}

#[test]
fn an_explicit_false_wins() {
    let (yes, no) = (property("solid", "true"), property("solid", "false"));
    let tiles = tileset(&(tile(0, &no) + &tile(1, &yes)));
    let with = |properties: &str| {
        layer("collision", "1,2,3").replace("<data", &format!("{properties}<data"))
    };
    assert_eq!(row(&(tiles.clone() + &with(&yes))), ".##");
    assert_eq!(row(&(tiles.clone() + &with(&no))), "...");
    assert_eq!(row(&format!("{tiles}<group>{no}{}</group>", with(""))), "...");
    assert_eq!(
        row(&objects("Collisions", &(block(0, "type='wall'", &no) + &block(1, "", "")))),
        ".#."
    );
}

#[test]
fn a_solid_tile_is_a_wall_in_each_of_its_eight_flips() {
    let gids: Vec<_> = (0..8_u32).map(|flips| (flips << 29 | 1).to_string()).collect();
    let tiles = tileset(&tile(0, &property("collides", "true")));
    assert_eq!(sketch(&open(tmx(8, 1, &(tiles + &layer("", &gids.join(","))))).map), "########");
}

#[test]
fn a_diagonal_tiles_shape_flips_with_it() {
    let tiles =
        tileset(&tile(0, &objects("", "<object><polygon points='0,0 16,0 0,6'/></object>")));
    // Where (10, 1), inside the wedge, lands for each of diagonal = 1, vertical = 2, horizontal = 4.
    let landings = [
        [10.0, 1.0],
        [1.0, 10.0],
        [10.0, 15.0],
        [1.0, 6.0],
        [6.0, 1.0],
        [15.0, 10.0],
        [6.0, 15.0],
        [15.0, 6.0],
    ];
    for (flips, landing) in (0_u32..).zip(landings) {
        let map =
            open(tmx(1, 1, &(tiles.clone() + &layer("", &(flips << 29 | 1).to_string())))).map;
        assert!(solid(&map, landing), "{flips}");
        // The thin end is the same way along, and the opposite side of the cell is clear.
        let tip = Vec2::from(landing).map(|v| {
            if v == 10.0 {
                15.0
            } else if v == 6.0 {
                1.0
            } else {
                v
            }
        });
        assert!(
            !solid(&map, tip.into()) && !solid(&map, (16.0 - Vec2::from(landing)).into()),
            "{flips}"
        );
    }
}

#[test]
fn a_shape_that_exactly_covers_a_cell_makes_it_full() {
    let tiles = tile(0, &objects("", &block(0, "", "")))
        + &tile(1, &objects("", "<object><polygon points='0,0 16,0 16,16 0,16'/></object>"));
    assert_eq!(row(&(tileset(&tiles) + &layer("", "1,2,3"))), "##.");
    assert_eq!(
        row(&objects(
            "",
            "<object type='Wall' x='32' y='0' width='16' height='32' rotation='90'/>"
        )),
        "##."
    );
}

#[test]
fn curves_and_lines_keep_their_true_shape() {
    let reach = |figure: &str, from: [f32; 2], toward: [f32; 2]| {
        let object = format!("<object x='32' y='32' width='80' height='40'>{figure}</object>");
        let map = open(tmx(9, 9, &objects("Collision", &object))).map;
        map.cast_ray(from, toward, 200.0, Blocks::BODIES).unwrap().distance
    };
    // At 24 from the centre of a 40 × 20 ellipse, its half height is 20 × 4/5.
    assert!((reach("<ellipse/>", [96.0, 2.0], [0.0, 1.0]) - 34.0).abs() < 0.05);
    assert!((reach("<capsule/>", [90.0, 2.0], [0.0, 1.0]) - 30.0).abs() < 0.001);
    assert!((reach("<capsule/>", [104.0, 2.0], [0.0, 1.0]) - 34.0).abs() < 0.05);
    assert!(
        (reach("<polyline points='0,0 40,20 40,60'/>", [52.0, 90.0], [0.0, -1.0]) - 48.0).abs()
            < 0.001
    );
    assert!(
        (reach("<polygon points='0,0 40,20 40,60'/>", [52.0, 90.0], [0.0, -1.0]) - 28.0).abs()
            < 0.001
    );
}

#[test]
fn a_box_of_no_height_is_a_line() {
    let map = open(tmx(3, 1, &objects("walls", "<object y='5' width='48'/>"))).map;
    assert!(!map.sees([20.0, 1.0], [20.0, 9.0]) && map.sees([1.0, 9.0], [40.0, 9.0]));
}

#[test]
fn a_tile_objects_shapes_scale_with_it_unless_it_is_a_pickup() {
    let tiles = tileset(&tile(0, &objects("", "<object x='8' width='8' height='16'/>")));
    let placed = |class| {
        row(&(tiles.clone()
            + &objects(
                "",
                &format!("<object gid='1' type='{class}' y='16' width='32' height='16'/>"),
            )))
    };
    assert_eq!([placed("tree"), placed("coin")], [".#.", "..."]);
}

#[test]
fn names_among_obstacles_are_walls_unless_actors_are_there_too() {
    let things = block(0, "name='wall'", "") + &block(1, "name='shotgun'", "");
    assert_eq!(row(&objects("Obstacles", &things)), "##.");
    assert_eq!(row(&objects("Obstacles", &(things + &block(2, "name='player'", "")))), "#..");
}

#[test]
fn things_that_only_mention_walls_are_not_walls() {
    let things = block(0, "name='wall torch'", "")
        + &block(1, "name='people blocking' type='event'", "")
        + &block(2, "name='SecretWall'", "");
    assert_eq!(row(&objects("", &things)), "...");
}

#[test]
fn walls_can_block_only_some_things() {
    assert_eq!(
        row(&(tileset("") + &layer("water collision", "1,0,0") + &layer("SolidGlass", "0,1,0"))),
        "~=."
    );
    assert_eq!(
        row(&objects("", &(block(0, "type='water'", "") + &block(1, "name='window'", "")))),
        "~=."
    );
    let map = open(tmx(
        1,
        1,
        &objects("", &block(0, "name='smoke'", &property("blocks", "Sight and shots"))),
    ))
    .map;
    assert_eq!(map.full([0, 0]), Blocks::SIGHT | Blocks::SHOTS);
}

#[test]
fn doors_are_marked_by_object_class_or_property_and_never_open_a_wall() {
    let tiles =
        tileset(&format!("<tile id='1' type='door'/>{}", tile(2, &property("door", "true"))));
    assert_eq!(row(&(tiles.clone() + &layer("solid", "1,2,3"))), "#++");
    assert_eq!(row(&(tiles + &layer("walls", "1,2,3"))), "#+#");
    let level = open(tmx(
        3,
        1,
        &objects(
            "",
            &(block(0, "name='wall'", "")
                + &block(0, "name='door'", "")
                + "<object name='Red door' x='40' y='3'/>"),
        ),
    ));
    assert_eq!(sketch(&level.map), "#.+");
    assert!(level.report.warnings[0].starts_with("1 of the doors"));
}

#[test]
fn the_report_names_each_rule() {
    let body = tileset(&tile(0, &property("Collides", "true")))
        + &layer("a", "1,0,0")
        + &objects("Blockers", &block(1, "", ""));
    assert_eq!(
        open(tmx(3, 1, &body)).report.walls_from,
        ["object layer \"Blockers\"", "tile property \"Collides\""]
    );
}

#[test]
fn where_no_rule_finds_walls_the_candidates_are_listed_and_can_be_chosen() {
    let body = tileset(&tile(1, &property("hot", "true")))
        + &layer("Trees", "1,0,0")
        + &layer("Ground", "1,2,1")
        + &objects("Things", &block(2, "type='Rock'", ""));
    let folder = Folder::of(tmx(3, 1, &body));
    let report = folder.open().report;
    assert_eq!(report.candidates, ["Trees", "Ground", "Things", "hot", "Rock"]);
    assert!(report.walls_from.is_empty() && report.warnings[0].contains("\"Trees\""));
    for (names, wanted) in [
        (&["trees"][..], "#.."),
        (&["HOT"], ".#."),
        (&["rock", "Trees"], "#.#"),
        (&["things"], "..#"),
    ] {
        assert_eq!(sketch(&folder.try_open(&walls(names)).unwrap().map), wanted);
    }
    let error = folder.try_open(&walls(&["Tress"])).unwrap_err().to_string();
    assert!(error.contains("\"Tress\"") && error.contains("\"Trees\""), "{error}");
}

#[test]
fn choosing_walls_replaces_the_usual_rules() {
    let folder = Folder::of(tmx(
        3,
        1,
        &(tileset("") + &layer("collision", "1,0,0") + &layer("water", "0,1,0")),
    ));
    assert_eq!(sketch(&folder.try_open(&walls(&["water"])).unwrap().map), ".~.");
    assert_eq!(sketch(&folder.try_open(&walls(&["none"])).unwrap().map), "...");
}

#[test]
fn a_layer_called_walls_that_is_left_open_is_reported() {
    let warnings = |collision| {
        let body = tileset("") + &layer("Walls", "1,1,0") + &layer("Solid", collision);
        open(tmx(3, 1, &body)).report.warnings
    };
    assert!(warnings("0,0,1")[0].ends_with("--walls \"Walls\""));
    assert!(warnings("1,1,0").is_empty());
}

#[test]
fn a_false_goes_only_as_far_as_it_says() {
    let blocks = |own: &str, name: &str| {
        let both = property(own, "true").replace("</properties>", "")
            + &property(name, "false").replace("<properties>", "");
        open(tmx(1, 1, &(tileset(&tile(0, &both)) + &layer("solid", "1")))).map.full([0, 0])
    };
    for name in ["wall", "collideLeft", "collide_up", "enemyCollision", "collidesWithCars"] {
        assert_eq!(blocks("solid", name), Blocks::ALL, "{name}");
    }
    assert_eq!(blocks("collides", "collidesWithBullets"), Blocks::BODIES | Blocks::SIGHT);
    for name in ["solid", "collisionEnabled", "collidesWithPlayer"] {
        assert_eq!(blocks("wall", name), Blocks::NONE, "{name}");
    }
    let alone = ["wall", "ge_collide", "collideLeft"].map(|name| blocks("mossy", name));
    assert_eq!(alone, [Blocks::NONE, Blocks::NONE, Blocks::ALL]);
}

#[test]
fn a_false_cancels_a_door_tile_and_a_door_object_alike() {
    let no = property("collides", "false");
    let tiles = tileset(&format!("<tile id='0' type='door'>{no}</tile>")) + &layer("", "1,0,0");
    assert_eq!(row(&(tiles + &objects("", &block(1, "name='door'", &no)))), "...");
}

#[test]
fn scenery_keeps_its_collision_shapes() {
    let shape = objects("", &block(0, "", ""));
    let tiles = tileset(&format!("<tile id='0' type='street_light'>{shape}</tile>"));
    let placed = objects("", "<object gid='1' x='32' y='16'/>");
    assert_eq!(row(&(tiles + &layer("", "1,0,0") + &placed)), "#.#");
}

#[test]
fn a_door_off_the_grid_keeps_its_width_and_leaves_no_hole() {
    for (x, top, length, cells) in
        [(52, 24, 32, 2), (60, 30, 20, 1), (50, 24, 16, 1), (60, 32, 16, 1)]
    {
        let part = |name, y, height| {
            format!("<object name='{name}' x='{x}' y='{y}' width='8' height='{height}'/>")
        };
        let end = top + length;
        let parts =
            part("wall", 0, top) + &part("door", top, length) + &part("wall", end, 80 - end);
        let mut map = open(tmx(8, 5, &objects("", &parts))).map;
        let doors: Vec<_> = map.doors().map(|(cell, _)| cell).collect();
        assert_eq!(doors.len(), cells, "{x} {top}");
        let sides = || (0..40).map(|step| 0.7 + 2.0 * step as f32);
        let open_lines = |map: &Map| {
            let lines = sides().flat_map(|from| sides().map(move |to| (from, to)));
            lines.filter(|&(from, to)| map.sees([44.0, from], [82.0, to])).count()
        };
        assert_eq!(open_lines(&map), 0, "{x} {top}");
        doors.into_iter().for_each(|cell| map.open_door(cell));
        map.step_doors(1.0, []);
        assert!(open_lines(&map) > 0, "{x} {top}");
    }
}

#[test]
fn a_door_that_has_to_move_onto_the_grid_is_reported() {
    let warnings = |x: u32, y: u32| {
        let door = format!("<object name='door' x='{x}' y='{y}' width='4' height='16'/>");
        let parts = door + "<object name='wall' width='16' height='16'/>";
        open(tmx(5, 5, &objects("", &parts))).report.warnings
    };
    assert!(warnings(38, 32).is_empty());
    for (x, y) in [(33, 32), (38, 35)] {
        let moved = "1 of the doors are off the grid, and move to the nearest whole cells";
        assert_eq!(warnings(x, y), [format!("{moved}; the first is at {x},{y}")]);
    }
}

#[test]
fn a_door_off_the_grid_opens_no_unbroken_wall() {
    let parts = "<object name='wall' x='20' width='8' height='48'/>
                 <object name='door' x='20' y='10' width='8' height='24'/>";
    assert_eq!(sketch(&open(tmx(3, 3, &objects("", parts))).map), "./. ./. ./.");
}

#[test]
fn a_tile_past_the_end_of_its_tileset_is_reported() {
    let warnings = |cells| {
        let tiles = tileset("").replace("firstgid", "tilecount='4' firstgid");
        open(tmx(2, 1, &(tiles + &layer("solid", cells)))).report.warnings
    };
    assert_eq!(
        warnings("4,5"),
        ["1 of the tiles are not in their tilesets, such as ID 4 in a set of 4"]
    );
    assert!(warnings("1,4").is_empty());
}
