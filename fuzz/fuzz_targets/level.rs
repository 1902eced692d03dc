//! Any bytes as a level, and as the tileset, template or image of a sound one.

#![no_main]

use std::path::Path;

use heading_level::{Level, Options, read_file};

const FIXTURES: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/heading-level/tests/fixtures");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let roles = [
        ("level", "level"),
        ("cellar.tmj", "cellar.tsx"),
        ("cellar.tmj", "rat.tx"),
        ("keep.ldtk", "cellar.png"),
    ];
    for (level, replaced) in roles {
        // Only a file's name is kept, so no input can reach outside the fixtures.
        let result = Level::load(level, &Options::default(), |path| {
            match path.file_name().unwrap_or_default() {
                name if name == replaced => Ok(bytes.into()),
                name => read_file(&Path::new(FIXTURES).join(name)),
            }
        });
        match result {
            Ok(level) => check(&level),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});

/// What a game or a view may rely on.
fn check(level: &Level) {
    assert!(level.start().is_none_or(|start| start.position.is_finite()));
    assert!(level.markers.iter().all(|marker| marker.centre().is_finite()));
    for tile in &level.art.tiles {
        let image = &level.art.images[tile.image as usize];
        assert!((tile.source + tile.source_size).cmple(image.size).all());
        assert!(tile.frames.iter().all(|frame| (frame.tile as usize) < level.art.tiles.len()));
    }
}
