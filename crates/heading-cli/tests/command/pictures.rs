//! `--png` and `--gif`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::Folder;

fn png(path: &Path) -> ((u32, u32), Vec<u8>) {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    ((info.width, info.height), pixels)
}

/// How long a GIF lasts, in hundredths of a second, and what it shows at its end.
fn gif(path: &Path) -> (u32, Vec<u8>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut hundredths, mut shown) = (0, Vec::new());
    for frame in
        options.read_info(File::open(path).unwrap()).unwrap().into_iter().map(Result::unwrap)
    {
        hundredths += u32::from(frame.delay);
        shown.resize(frame.buffer.len(), 0);
        let pixels = shown.chunks_mut(4).zip(frame.buffer.chunks(4));
        pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(new));
    }
    (hundredths, shown)
}

fn mean_difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}

#[test]
fn each_view_gives_its_own_picture_at_any_size() {
    let room = Folder::with_room(8);
    for (width, height) in [(1, 1), (161, 97)] {
        let [top, turning, first_person] = ["top", "turning", "first-person"].map(|view| {
            room.last(
                &format!("--view {view} --size {width}x{height} --png a.png"),
                "10 left fire",
            );
            png(&room.path("a.png"))
        });
        assert_eq!([top.0, turning.0, first_person.0], [(width, height); 3]);
        assert!(width == 1 || (top != turning && turning != first_person));
    }
}

#[test]
fn a_gif_runs_at_the_speed_of_play_and_ends_on_the_last_picture() {
    let room = Folder::with_room(8);
    for rate in [10, 60, 144] {
        let options =
            format!("--tick-rate {rate} --view first-person --size 96x64 --gif a.gif --png a.png");
        room.last(&options, &format!("{rate} left\n{rate}"));
        let (hundredths, shown) = gif(&room.path("a.gif"));
        assert!((200..=205).contains(&hundredths), "{hundredths}");
        assert!(mean_difference(&shown, &png(&room.path("a.png")).1) < 3.0);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow without --release"]
fn with_no_display_the_bare_command_makes_a_gif() {
    let folder = Folder::with_level("");
    let output = folder.heading("");
    assert!(output.status.success() && crate::errors(&output).contains("no display"));
    let path = Path::new(str::from_utf8(&output.stdout).unwrap().trim_end());
    assert!(path.starts_with(folder.path("")) && gif(path).0 > 500);
}
