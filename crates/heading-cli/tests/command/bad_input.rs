//! Each fault gets a message that names it, a failing exit and no panic.

use std::io::Read;
use std::process::Stdio;

use crate::{Folder, errors};

#[test]
fn each_fault_is_named() {
    let folder = Folder::with_room(6);
    folder.write("broken.tmx", "<map width=\"3\"\n<");
    folder.write("solid.txt", "##\n##");
    folder.write("typo.txt", "5 forward\n5 frie");
    folder.write("newer.txt", "@recording 2\n");
    folder.write("header.txt", "@speed -1\n");
    folder.write("writes.txt", "@png a.png\n");
    folder.write("escape.txt", "@file \u{1b}[2J.txt\n");
    folder.write("wait.txt", "5");
    for (arguments, cause) in [
        ("run missing.tmx", "missing.tmx"),
        ("run asteriods", "the games are dungeon, asteroids, storm"),
        ("run broken.tmx", "broken.tmx:"),
        ("run solid.txt", "solid.txt: the level has no floor"),
        ("check solid.txt", "found by character \"#\"; choose others with --walls"),
        ("run level.txt --script none.txt", "none.txt: can't read it"),
        ("run level.txt --script typo.txt", "typo.txt: line 2: \"frie\""),
        ("run --script newer.txt", "newer.txt: line 1: the recording has format \"2\""),
        ("run --script header.txt", "header.txt: in the header: invalid value '-1' for '--speed"),
        ("run --script writes.txt", "writes.txt: in the header"),
        ("run --script escape.txt", "\\u{1b}[2J.txt"),
        ("run level.txt --speed NaN", "'NaN' for '--speed"),
        ("run level.txt --speed 1e30", "speed must be"),
        ("run level.txt --radius -1", "'-1' for '--radius"),
        ("run level.txt --accel -inf", "'-inf' for '--accel"),
        ("run level.txt --tile-size 0", "'0' for '--tile-size"),
        ("run level.txt --tick-rate 1e9", "tick rate must be"),
        ("run level.txt --hull 3", "'3' for '--hull"),
        ("run level.txt --hull 3x3 --radius 3", "cannot be used with"),
        ("run level.txt --at -5,40", "--at -5,40 is outside the level"),
        ("run level.txt --size 0x10", "'0x10' for '--size"),
        ("run level.txt --size 99999x10", "from 1 to 8192"),
        ("run level.txt --enemies 9999999", "'9999999' for '--enemies"),
        ("run level.txt --controls boat", "tank, thrust, walk, follow or car"),
        ("run storm --wrap", "storm is a built-in game"),
        ("run level.txt --png nowhere/a.png", "nowhere/a.png: can't write it"),
        ("run level.txt --png ./level.txt", "won't write over"),
        ("run level.txt --script wait.txt --gif wait.txt", "won't write over"),
        ("play level.txt --record level.txt", "won't write over"),
    ] {
        let output = folder.heading(arguments);
        let message = errors(&output);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
            "{arguments}"
        );
        assert!(
            message.starts_with("error: ") && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_points_to_run_and_spoils_no_recording() {
    let folder = Folder::with_room(6);
    folder.write("old.txt", "60 fire");
    let output = folder.heading("play level.txt --record old.txt");
    assert!(!output.status.success() && errors(&output).contains("heading run"));
    assert_eq!(std::fs::read(folder.path("old.txt")).unwrap(), b"60 fire");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with_room(6);
    folder.write("long.txt", "100000000");
    let mut command = folder.command("run level.txt --trace --script long.txt");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), errors(&output)), (Some(0), ""));
}
