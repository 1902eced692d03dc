//! How a file was saved changes nothing.

use heading_level::{Level, Options};

use crate::folder::{Folder, fixture, objects, sketch, tmx};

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

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let map = tmx(1, 1, &objects("", "<object name='café'/>"));
    let declared = |encoding| format!("<?xml version='1.0' encoding='{encoding}'?>{map}");
    let latin_1: Vec<_> = declared("ISO-8859-1").chars().map(|letter| letter as u8).collect();
    // Saved again in another encoding, a file keeps its old declaration.
    let saved_again = [
        declared("UTF-16").into(),
        format!("\u{feff}{}", declared("ISO-8859-1")).into(),
        utf16(&declared("UTF-8"), u16::to_le_bytes),
    ];
    for bytes in saved_again.into_iter().chain([latin_1]) {
        assert_eq!(Folder::of(bytes).open().markers[0].name, "café");
    }
}

#[test]
fn an_authors_words_keep_their_spaces_and_references() {
    let object = "<object name='a&amp;b\nc'>
                    <properties><property name='p'>  &lt; 1\r\n 2</property></properties>
                    <text> x &amp; y</text>
                  </object>";
    let marker = &Folder::of(tmx(1, 1, &objects("", object))).open().markers[0];
    assert_eq!(marker.name, "a&b c");
    assert_eq!(marker.properties["p"], "  < 1\n 2");
    assert_eq!(marker.properties["text"], " x & y");
}
