use std::io::ErrorKind;

use heading::Vec2;
use heading_level::{Figure, Format, Level, Options};
use serde_json::json;

use crate::folder::{Folder, fixture, layer, objects, open, sketch, tileset, tmx};

/// The tiles 1, 0, 0, 0, 2 and 1 flipped, packed by Python's libraries and the `zstd` command.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAAAAAAAAAAAAAAAAAIAAAABAACA"),
    ("zlib", "eJxjZEAFTEDMyMDQAAAAxACF"),
    ("gzip", "H4sIAAAAAAACA2NkQAVMQMzIwNAAAD9MxTUYAAAA"),
    ("zstd", "KLUv/QRYhQAAUAEAAgAAAAEAAIABADLAAt95TX8="),
];

fn tmj(layers: &serde_json::Value) -> String {
    let tilesets = json!([{ "firstgid": 1, "tilewidth": 16, "tileheight": 16 }]);
    json!({ "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": tilesets, "layers": layers }).to_string()
}

#[test]
fn every_xml_encoding_gives_the_same_cells() {
    let packed = PACKED.map(|(how, text)| {
        format!(
            "<data encoding='base64' compression='{how}'>\n {}\n {}\n</data>",
            &text[..8],
            &text[8..]
        )
    });
    let plain = [
        "<data encoding='csv'>\n1,0,0,\n0,2,2147483649\n</data>",
        "<data><tile gid='1'/><tile/><tile gid='0'/><tile></tile><tile gid='2'/><tile gid='2147483649'/></data>",
    ];
    for data in packed.iter().map(String::as_str).chain(plain) {
        let level = open(tmx(3, 2, &format!("{}<layer name='solid'>{data}</layer>", tileset(""))));
        assert_eq!(sketch(&level.map), "#.. .##", "{data}");
    }
}

#[test]
fn csv_numbers_of_every_length_are_read() {
    let gids = [7, 0, 0, 0, 0, 0, 42, 999, 1000, 9876, 54_321, 7_654_321, 5];
    let tiles: String = gids
        .iter()
        .filter(|&&gid| gid > 0)
        .map(|gid| format!("<tile id='{}' type='mob {gid}'/>", gid - 1))
        .collect();
    let csv = gids.map(|gid| gid.to_string()).join(",");
    let level = open(tmx(13, 1, &(tileset(&tiles) + &layer("", &csv))));
    let found =
        level.markers.iter().map(|marker| format!("{} {}", marker.position.x, marker.class));
    let wanted = (0..)
        .zip(gids)
        .filter(|&(_, gid)| gid > 0)
        .map(|(x, gid)| format!("{} mob {gid}", x * 16 + 8));
    assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
}

#[test]
fn every_json_encoding_gives_the_same_cells() {
    let packed = PACKED.map(|(how, data)| json!({ "type": "tilelayer", "name": "solid", "encoding": "base64", "compression": how, "data": data }));
    let plain = json!({ "type": "tilelayer", "name": "solid", "data": [1, 0, 0, 0, 2.0, 2_147_483_649_u32] });
    for layer in packed.into_iter().chain([plain]) {
        let level = open(tmj(&json!([layer])));
        assert_eq!(
            (level.report.format, sketch(&level.map)),
            (Format::TiledJson, "#.. .##".into())
        );
    }
}

#[test]
fn xml_and_json_refer_to_each_other() {
    for name in ["cellar.tmx", "cellar.tmj"] {
        let level = Level::open(fixture(name), &Options::default()).unwrap();
        assert_eq!(sketch(&level.map), "###### #..+.# #/.#~# ######", "{name}");
        assert_eq!(level.start().unwrap().position, Vec2::new(24.0, 24.0));
        assert_eq!(level.enemies().next().unwrap().properties["health"], 3);
        assert_eq!(level.files.len(), 4);
        assert_eq!((level.art.layers.len(), &level.report.warnings[..]), (1, &[][..]));
    }
}

#[test]
fn an_infinite_map_keeps_the_editors_coordinates() {
    let chunks = "<chunk x='-4' y='-2' width='2' height='2'>0,0,0,1</chunk><chunk x='0' y='0' width='2' height='2'>1,0,0,0</chunk>";
    let xml = tmx(9, 9, &(tileset("") + &layer("solid", chunks) + &layer("unused", "")))
        .replace("<map", "<map infinite='1'");
    let chunks = json!([
        { "x": -4, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1] },
        { "x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 0] },
    ]);
    let layers = json!([{ "type": "tilelayer", "name": "solid", "chunks": chunks }, { "type": "tilelayer", "chunks": [] }]);
    for text in [xml, tmj(&layers).replacen('{', "{\"infinite\":true,", 1)] {
        let map = open(text).map;
        assert_eq!((map.origin(), sketch(&map)), (Vec2::new(-48.0, -16.0), "#... ...#".into()));
    }
}

#[test]
fn offsets_add_up_through_groups() {
    let inner = layer("a", "1,0,0,0,0,0").replace("<layer", "<layer offsetx='8'")
        + &objects("b", "<object name='key' x='1' y='2'/>");
    let level = open(tmx(
        3,
        2,
        &format!(
            "{}<group name='Collision' offsety='16'><group offsetx='8'>{inner}</group></group>",
            tileset("")
        ),
    ));
    assert_eq!(sketch(&level.map), "... .#.");
    assert_eq!(level.markers[0].position, Vec2::new(9.0, 18.0));
}

#[test]
fn a_layer_offset_by_part_of_a_cell_gives_shaped_walls() {
    let solid = layer("solid", "1,1,0,0").replace("<layer", "<layer offsetx='4'");
    assert_eq!(sketch(&open(tmx(4, 1, &(tileset("") + &solid))).map), "/#/.");
}

#[test]
fn an_object_overrides_its_template_which_has_its_own_tileset() {
    let template = "<template><tileset firstgid='5' source='../b.tsx'/><object name='crate' gid='6' width='32' height='16'>
        <properties><property name='a' value='template'/><property name='b' value='template'/></properties></object></template>";
    let tiles = tileset(
        "<tile id='1' class='box'><properties><property name='b' value='tile'/><property name='c' value='tile'/></properties></tile>",
    );
    let object = "<object id='7' template='parts\\crate.tx' x='10' y='40' height='8'><properties><property name='a' value='own'/></properties></object>";
    let level = Folder::of(tmx(4, 4, &objects("things", object)))
        .with("maps/parts/crate.tx", template)
        .with("maps/b.tsx", tiles)
        .open();
    let marker = &level.markers[0];
    assert_eq!(
        [&marker.id, &marker.name, &marker.class, &marker.layer],
        ["7", "crate", "box", "things"]
    );
    assert_eq!((marker.position, marker.centre()), (Vec2::new(10.0, 40.0), Vec2::new(26.0, 36.0)));
    assert_eq!(json!(marker.properties), json!({ "a": "own", "b": "template", "c": "tile" }));
}

#[test]
fn a_tile_object_turns_about_its_tilesets_alignment() {
    for (alignment, centre) in
        [("unspecified", [40.0, 48.0]), ("center", [32.0, 32.0]), ("topleft", [24.0, 48.0])]
    {
        let tiles =
            tileset("").replace("<tileset", &format!("<tileset objectalignment='{alignment}'"));
        let object =
            objects("", "<object gid='1' x='32' y='32' width='32' height='16' rotation='90'/>");
        assert_eq!(open(tmx(4, 4, &(tiles + &object))).markers[0].centre().to_array(), centre);
    }
}

#[test]
fn properties_keep_their_types() {
    let wanted = json!({ "on": true, "count": -3, "mass": 1.5, "note": "a < b\nc", "stats": { "speed": 2 }, "route": [4, "x"] });
    let xml = "<properties><property name='on' type='bool' value='true'/><property name='count' type='int' value='-3'/>
        <property name='mass' type='float' value='1.5'/><property name='note'>a &lt; b\r\nc</property>
        <property name='stats' type='class'><properties><property name='speed' type='int' value='2'/></properties></property>
        <property name='route' type='list'><item type='object' value='4'/><item value='x'/></property></properties>";
    assert_eq!(json!(open(tmx(1, 1, xml)).properties), wanted);

    let route = json!([{ "type": "object", "value": 4 }, { "type": "string", "value": "x" }]);
    let listed = wanted.as_object().unwrap().iter().map(|(name, value)| match name.as_str() {
        "route" => json!({ "name": name, "type": "list", "value": route }),
        _ => json!({ "name": name, "value": value }),
    });
    for table in [listed.collect(), wanted.clone()] {
        let text = tmj(&json!([])).replacen('{', &format!("{{\"properties\":{table},"), 1);
        assert_eq!(json!(open(text).properties), wanted);
    }
}

#[test]
fn old_json_keeps_tiles_and_their_properties_in_dictionaries() {
    let shape = json!({ "objects": [{ "x": 0, "y": 0, "width": 8, "height": 8 }] });
    let tiles = json!({ "firstgid": 1, "tilewidth": 16, "tileheight": 16,
        "tileproperties": { "0": { "collides": "true" }, "1": { "collides": "false" } }, "tiles": { "2": { "objectgroup": shape } } });
    let map = json!({ "version": 1, "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [tiles],
        "layers": [{ "type": "tilelayer", "data": [1, 2, 3] }] });
    assert_eq!(sketch(&open(map.to_string()).map), "#./");
}

#[test]
fn json_objects_have_each_figure() {
    let line = json!([{ "x": 0, "y": 0 }, { "x": -4, "y": 6.5 }]);
    let all = json!([{ "point": true }, { "width": 2, "height": 2, "ellipse": false }, { "width": 2, "ellipse": true },
        { "width": 2, "capsule": true }, { "polyline": line }, { "polygon": line }]);
    let level = open(tmj(&json!([{ "type": "objectgroup", "objects": all }])));
    let points = vec![Vec2::ZERO, Vec2::new(-4.0, 6.5)];
    let figures: Vec<_> = level.markers.into_iter().map(|marker| marker.figure).collect();
    assert_eq!(
        figures,
        [
            Figure::Point,
            Figure::Rectangle,
            Figure::Ellipse,
            Figure::Capsule,
            Figure::Polyline(points.clone()),
            Figure::Polygon(points)
        ]
    );
}

#[test]
fn a_resolver_that_must_wait_hears_of_every_tileset_and_template_at_once() {
    let tilesets = "<tileset source='a.tsx'/><tileset source='b.tsx'/>".to_owned();
    let map = tmx(1, 1, &(tilesets + &objects("", &"<object template='c.tx'/>".repeat(2))));
    let mut asked = Vec::new();
    let level = Level::load("map", &Options::default(), |path| {
        asked.push(path.display().to_string());
        if path == "map" { Ok(map.clone().into()) } else { Err(ErrorKind::WouldBlock.into()) }
    });
    assert!(level.is_err());
    assert_eq!(asked, ["map", "a.tsx", "b.tsx", "c.tx"]);
}

#[test]
fn files_that_arrive_later_are_each_fetched_once() {
    let mut asked = Vec::new();
    let options = Options::default();
    let level = {
        let future = std::pin::pin!(Level::fetch(fixture("cellar.tmx"), &options, |path| {
            asked.push(path.clone());
            std::future::ready(std::fs::read(path))
        }));
        future.poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))
    };
    let std::task::Poll::Ready(Ok(level)) = level else { panic!("{level:?}") };
    assert_eq!((asked.len(), level.art.layers.len()), (4, 1));
    assert_eq!(asked, level.files);
}
