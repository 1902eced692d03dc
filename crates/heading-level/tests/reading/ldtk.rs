use heading::{UVec2, Vec2};
use heading_art::Content;
use heading_level::{Level, Options, Role};
use serde_json::{Value, json};

use crate::folder::{Folder, fixture, open, png, sketch, walls};

fn keep() -> Value {
    serde_json::from_slice(&std::fs::read(fixture("keep.ldtk")).unwrap()).unwrap()
}

fn folder(project: &Value) -> Folder {
    Folder::of(project.to_string()).with("maps/cellar.png", png(80, 16))
}

fn named(level: &str) -> Options {
    Options { level: Some(level.into()), ..Options::default() }
}

const HALL: &str = "#### #.+~ ####";
const VALUES: &str = "/levels/0/layerInstances/1";

#[test]
fn int_grid_values_and_entities_mean_what_they_are_called() {
    let level = Level::open(fixture("keep.ldtk"), &Options::default()).unwrap();
    assert_eq!(sketch(&level.map), HALL);
    assert_eq!(level.report.walls_from, ["IntGrid value \"walls\"", "IntGrid value \"water\""]);
    let player = level.start_marker().unwrap();
    assert_eq!((player.position, player.centre()), (Vec2::new(24.0, 32.0), Vec2::new(24.0, 26.0)));
    assert_eq!(
        (player.role, &player.properties["lives"], &level.properties["music"]),
        (Role::Start, &json!(3), &json!("drips"))
    );
}

#[test]
fn stacked_flipped_and_loose_tiles_keep_their_order() {
    let art = folder(&keep()).open().art;
    let [Content::Grid(lower), Content::Grid(upper), Content::Pictures(loose)] =
        &art.layers.iter().map(|layer| layer.content.clone()).collect::<Vec<_>>()[..]
    else {
        panic!("{:?}", art.layers)
    };
    let source = |tile: Option<u32>| art.tiles[tile.unwrap() as usize].source;
    assert_eq!(
        [source(lower.stamps[0].tile()), source(upper.stamps[0].tile())],
        [UVec2::ZERO, UVec2::new(16, 0)]
    );
    assert!(upper.stamps[0].flip().mirror_y && !upper.stamps[0].flip().mirror_x);
    assert_eq!((loose[0].transform.translation, loose[0].opacity), (Vec2::new(20.0, 3.0), 0.5));
}

#[test]
fn values_can_be_chosen_by_name_or_number() {
    for name in ["Walls", "1"] {
        assert_eq!(
            sketch(&folder(&keep()).try_open(&walls(&[name])).unwrap().map),
            "#### #.+. ####"
        );
    }
}

#[test]
fn levels_are_chosen_from_worlds_and_may_be_in_their_own_files() {
    let mut project = keep();
    let hall = project["levels"][0].take();
    let mut other = hall.clone();
    other["layerInstances"][1]["intGridCsv"] = json!([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let stub = json!({ "identifier": "Hall", "layerInstances": null, "externalRelPath": "keep/Hall.ldtkl" });
    project["levels"] = json!([]);
    project["worlds"] = json!([{ "identifier": "Day", "levels": [hall] }, { "identifier": "Night", "levels": [stub] }]);
    let folder = folder(&project).with("maps/keep/Hall.ldtkl", other.to_string());

    assert_eq!(folder.open().report.levels, ["Day/Hall", "Night/Hall"]);
    assert_eq!(sketch(&folder.try_open(&named("hall")).unwrap().map), HALL);
    let night = folder.try_open(&named("Night/Hall")).unwrap();
    assert_eq!(
        (sketch(&night.map), night.report.missing_images),
        ("#... .... ....".into(), vec![])
    );
    assert!(
        folder
            .try_open(&named("Attic"))
            .unwrap_err()
            .to_string()
            .ends_with("there are \"Day/Hall\", \"Night/Hall\"")
    );
}

#[test]
fn the_old_sparse_grid_counts_values_from_zero() {
    let mut project = keep();
    project["defs"]["layers"][0]["intGridValues"] =
        json!([{ "identifier": "walls" }, { "identifier": "water" }]);
    let layer = project.pointer_mut(VALUES).unwrap();
    layer["intGridCsv"].take();
    layer["intGrid"] = json!([{ "coordId": 1, "v": 0 }, { "coordId": 11, "v": 1 }]);
    assert_eq!(sketch(&open(project.to_string()).map), ".#.. .... ...~");
}

#[test]
fn the_finest_grid_with_walls_is_the_maps() {
    let mut project = keep();
    let mut cells = [0; 48];
    cells[8 * 2 + 3] = 1;
    let fine = json!({ "__identifier": "Fine", "__type": "IntGrid", "__gridSize": 8, "__cWid": 8, "__cHei": 6, "layerDefUid": 1, "intGridCsv": cells[..] });
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(fine);
    assert_eq!(
        sketch(&open(project.to_string()).map),
        "######## ######## ##.#++~~ ##..++~~ ######## ########"
    );
}

#[test]
fn a_lone_nameless_value_is_taken_for_walls() {
    let mut project = keep();
    project["defs"]["layers"][0]["intGridValues"] = json!([{ "value": 1 }, { "value": 2 }]);
    for (last, wanted) in [(1, "#... .... ...#"), (2, ".... .... ....")] {
        project.pointer_mut(VALUES).unwrap()["intGridCsv"] =
            json!([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, last]);
        assert_eq!(sketch(&open(project.to_string()).map), wanted);
    }
}

#[test]
fn a_tile_tagged_solid_is_a_wall() {
    let mut project = keep();
    project["defs"]["tilesets"][0]["enumTags"] =
        json!([{ "enumValueId": "Solid", "tileIds": [1] }]);
    project.pointer_mut(VALUES).unwrap()["intGridCsv"] = json!([0; 12][..]);
    assert_eq!(sketch(&open(project.to_string()).map), "#... .... ....");
}

/// One row: values 1 and 2 of an IntGrid layer, and then a cell with an entity on it.
fn strip(layer: &str, second_value: &str, tags: &[&str]) -> Level {
    let project = json!({
        "jsonVersion": "1.5.3",
        "defaultGridSize": 16,
        "defs": {
            "layers": [{ "uid": 1, "intGridValues": [{ "identifier": "wall" }, { "identifier": second_value }] }],
            "entities": [{ "uid": 2, "tags": tags, "width": 16, "height": 16 }],
        },
        "levels": [{ "identifier": "Strip", "pxWid": 48, "pxHei": 16, "layerInstances": [
            { "__type": "Entities", "__gridSize": 16, "__cWid": 3, "__cHei": 1,
              "entityInstances": [{ "defUid": 2, "px": [32, 0] }] },
            { "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 1,
              "__identifier": layer, "layerDefUid": 1, "intGridCsv": [1, 2, 0] },
        ] }],
    });
    open(project.to_string())
}

#[test]
fn a_value_named_for_floor_is_floor_even_in_a_layer_of_walls() {
    for layer in ["Collisions", "Walls"] {
        for (value, wanted) in [
            ("ground", "#.."),
            ("Grass", "#.."),
            ("floor", "#.."),
            ("rock", "##."),
            ("wall_grass", "##."),
        ] {
            assert_eq!(sketch(&strip(layer, value, &[]).map), wanted, "{layer} {value}");
        }
    }
}

#[test]
fn tags_mean_the_same_in_any_order() {
    for (a, b, wanted) in [
        ("actor", "player", Role::Start),
        ("actor", "enemy", Role::Chaser),
        ("enemy", "turret", Role::Turret),
        ("solid", "door", Role::Door),
        ("solid", "trigger", Role::Other),
    ] {
        for tags in [[a, b], [b, a]] {
            assert_eq!(strip("", "", &tags).markers[0].role, wanted, "{tags:?}");
        }
    }
}
