//! How a file was saved changes nothing.

use heading_level::{Level, Options};

use crate::folder::{fixture, sketch};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn line_ends_byte_order_marks_utf16_and_blank_lines_change_nothing() {
    let ways: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| format!("\n \n{}\n\n", text.replace('\n', "\n\n")).into(),
        |text| text.trim_end().into(),
    ];
    for name in ["cellar.tmx", "cellar.tmj", "keep.ldtk", "yard.txt", "marsh.map"] {
        let clean = Level::open(fixture(name), &Options::default()).unwrap();
        for way in ways {
            let level = Level::load(fixture(name), &Options::default(), |path| {
                std::fs::read(path).map(|bytes| str::from_utf8(&bytes).map_or(bytes.clone(), way))
            });
            let level = level.unwrap();
            assert_eq!(sketch(&level.map), sketch(&clean.map), "{name}");
            assert_eq!(
                (&level.markers, &level.art, &level.report),
                (&clean.markers, &clean.art, &clean.report)
            );
        }
    }
}
