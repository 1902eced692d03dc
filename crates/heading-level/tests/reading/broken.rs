//! Broken and oversized input gets one message, with its file, place and cause.

use std::io::Write;

use heading_level::{Level, Options};

use crate::folder::{Folder, fixture, layer, objects, property, tileset, tmx};

#[track_caller]
fn refused(text: impl Into<Vec<u8>>, message: &str) {
    let refusal = Folder::of(text).refusal();
    assert!(refusal.contains(message), "{refusal}");
}

#[test]
fn other_orientations_are_refused_by_name() {
    for name in ["isometric", "staggered", "hexagonal", "oblique"] {
        refused(
            tmx(1, 1, "").replace("orthogonal", name),
            &format!("maps/level:1:6: the map is {name}"),
        );
    }
}

#[test]
fn a_fault_has_a_line_and_column() {
    refused(tmx(2, 2, &layer("", "0,0,\n0,x4")), "level:3:3: \"x4\" is not a tile number");
    refused(
        tmx(2, 2, &layer("", "0,0,0")),
        ":2:17: 2 × 2 cells need 4 tiles, but the data holds 3",
    );
    refused(tmx(1, 1, &layer("", "7")), "tile 7 is in no tileset");
    refused(tmx(1, 1, &objects("", "\n<object x='NaN'/>")), ":3:9: x should be a number");
    refused(
        tmx(1, 1, &objects("", "\n<object><polygon points='0,0 4'/></object>")),
        ":3:30: \"4\" is not a point",
    );
    refused(tmx(0, 1, ""), "width should be a whole number from 1");
    refused(tmx(1, 1, "<layer></group>"), "level:2:");
    refused(
        "{\"layers\": [],\n\"tilewidth\": -16}",
        ":2:2: tilewidth should be a whole number from 1, not -16",
    );
    refused("{\"layers\":\n[1,,]}", "level:2:4: expected value");
    refused("##\n\n#\t#", "level:3:2: '\\t' can't be in a text level");
    refused(
        "type octile\nheight 2\nwidth 2\nmap\n..\n.",
        ":6:1: the row has 1 cells, but the width is 2",
    );
    refused("type octile\nheight 2\nwidth 2\nmap\n..", "1 rows, but the height is 2");
}

#[test]
fn the_wrong_kind_of_file_is_named() {
    refused(" \n", "the file is empty");
    refused(tileset(""), "this is a Tiled tileset");
    refused("{\"name\": \"package\"}", "neither a Tiled map nor an LDtk project");
    refused("{\"layerInstances\": []}", "open the .ldtk file");
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for name in ["cellar.tmx", "cellar.tmj", "keep.ldtk"] {
        let whole = std::fs::read(fixture(name)).unwrap();
        for length in 0..whole.trim_ascii_end().len() {
            let cut = Level::load(fixture(name), &Options::default(), |path| {
                if path == fixture(name) { Ok(whole[..length].into()) } else { std::fs::read(path) }
            });
            assert!(cut.is_err(), "{name} cut at {length}");
        }
    }
}

#[test]
fn a_fault_in_a_tileset_is_placed_there() {
    let folder = || Folder::of(tmx(1, 1, "<tileset firstgid='1' source='../a.tsx'/>"));
    assert!(folder().refusal().starts_with("maps/level:2:2: can't read a.tsx"));
    assert!(
        folder()
            .with("a.tsx", "\n<tileset/>")
            .refusal()
            .starts_with("a.tsx:2:2: \"tilewidth\" is missing")
    );
}

#[test]
fn templates_that_refer_to_each_other_are_refused() {
    let template = |next| format!("<template><object template='{next}'/></template>");
    let folder = Folder::of(tmx(1, 1, &objects("", "<object template='a.tx'/>")))
        .with("maps/a.tx", template("b.tx"))
        .with("maps/b.tx", template("./a.tx"));
    assert!(folder.refusal().contains("a.tx leads back to itself"));
}

#[test]
fn only_regular_files_of_a_sane_size_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level");
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    std::fs::File::create(folder.path().join("huge")).unwrap().set_len(129 << 20).unwrap();
    for (source, message) in
        [("inner", "not a regular file"), ("huge", "past the limit of 128 MiB")]
    {
        std::fs::write(&path, tmx(1, 1, &format!("<tileset source='{source}'/>"))).unwrap();
        assert!(Level::open(&path, &Options::default()).unwrap_err().to_string().contains(message));
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    refused(tmx(4097, 1, ""), "past the limit of 4096 a side");
    refused(".".repeat(4097), "past the limit of 4096 a side");
    refused(".\n".repeat(4097), "past the limit of 4096 rows");
    refused("type octile\nheight 99999\nwidth 2\nmap", "limit of 4096");
    let far =
        "<chunk x='-900000' width='1' height='1'>0</chunk><chunk width='1' height='1'>0</chunk>";
    refused(tmx(1, 1, &layer("", far)), "past the limit of 4096 a side");
    refused(tmx(1, 1, &"<group>".repeat(200)), "nested past the limit");
    refused("{\"a\":".repeat(200), "nested past the limit");
    refused(tmx(1, 1, &objects("", &"<object/>".repeat(250_001))), "250000 objects");
    refused(
        tmx(4096, 4096, &objects("walls", &"<object width='65000' height='65000'/>".repeat(9))),
        "cells spanned",
    );
    refused(
        tmx(1, 1, &objects("walls", &"<object x='1' width='9' height='9'/>".repeat(2000))),
        "in one cell",
    );
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zeros.write_all(&vec![0; 1 << 22]).unwrap();
    let data = base64_simd::STANDARD.encode_to_string(zeros.finish().unwrap());
    refused(
        tmx(
            2,
            2,
            &format!("<layer><data encoding='base64' compression='zlib'>{data}</data></layer>"),
        ),
        "the data holds more",
    );

    let template = format!(
        "<template><object>{}</object></template>",
        property("essay", &"a".repeat(1 << 20))
    );
    let folder = Folder::of(tmx(1, 1, &objects("", &"<object template='a.tx'/>".repeat(5000))))
        .with("maps/a.tx", template);
    assert!(folder.refusal().contains("bytes of names, points and properties"));
}

#[test]
fn control_characters_in_names_are_shown_as_text() {
    let level = Folder::of(tmx(
        1,
        1,
        &(tileset("<image source='&#x9b;2J.png'/>") + &layer("solid&#10;&#x9b;", "1")),
    ))
    .open();
    let refusal = Folder::of(tmx(1, 1, "<tileset source='a&#10;&#x9b;'/>")).refusal();
    for text in [&level.report.walls_from[0], &level.report.warnings[0], &refusal] {
        assert!(text.contains("\\u{9b}") && !text.contains(char::is_control), "{text:?}");
    }
}
