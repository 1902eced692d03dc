//! Replaying the stored recording, which was made in a window.

use std::fs;

use crate::{Folder, assert_near, errors, states};

const LEVEL: &str = include_str!("../fixtures/hall.txt");
const RECORDING: &str = include_str!("../fixtures/version-1.rec");

fn folder_with(level: &str, recording: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with_level("");
    fs::create_dir(folder.path("report")).unwrap();
    folder.write("report/hall.txt", level);
    folder.write("report/bug.rec", recording);
    folder
}

#[test]
fn a_version_1_recording_replays_with_no_other_options_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{RECORDING}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let crlf = |text: &str| text.lines().map(|line| format!("{line}\r\n\r\n")).collect::<String>();
    for folder in [
        folder_with(LEVEL, RECORDING),
        folder_with(LEVEL, utf16),
        folder_with(&crlf(LEVEL), crlf(RECORDING)),
    ] {
        let output = folder.heading("run --script report/bug.rec");
        // It drives into the far wall, whose face is at 11 × 32, with the header's radius of 6.
        assert_near(&states(&output)[0], [("x", 346.0), ("y", 48.0)]);
        assert!(!errors(&output).contains("first differs") && !errors(&output).contains("changed"));
    }
}

#[test]
fn a_changed_level_still_opens_and_the_first_tick_that_differs_is_named() {
    let output = folder_with(&LEVEL.replace("P....", "P...#"), RECORDING)
        .heading("run --script report/bug.rec");
    // On tick 109 a shot leaves the muzzle at 146, at 10 px a tick. The new wall's face is at 160.
    assert_eq!(states(&output)[0]["differs_at"], 110);
    assert!(errors(&output).contains("hall.txt has changed"));
    assert!(errors(&output).contains("first differs from the recording at tick 110\n"));
}

#[test]
fn a_change_that_nothing_touches_shows_in_the_checksum_alone() {
    let output =
        folder_with(&format!("{LEVEL}#"), RECORDING).heading("run --script report/bug.rec");
    assert!(
        errors(&output).contains("moves as recorded, but the world's checksum differs at tick 60")
    );
}

#[test]
fn the_command_line_overrules_the_header() {
    let folder = folder_with("", RECORDING);
    folder.write("moved.txt", LEVEL);
    let output = folder.heading("run moved.txt --script report/bug.rec --hull 20x8");
    assert_near(&states(&output)[0], [("x", 342.0)]);
}
