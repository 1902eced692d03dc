//! Files that are cut, damaged, newer or crafted.

use heading::{SaveError, World};
use xxhash_rust::xxh3::xxh3_64;

use crate::fixture;

const HEADER: usize = 32;

fn refusal(bytes: &[u8]) -> SaveError {
    World::from_bytes(bytes).unwrap_err()
}

/// Makes the header agree with the body again, as the maker of a file could.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let seal = [(bytes.len() - HEADER) as u64, xxh3_64(&bytes[HEADER..])].map(u64::to_le_bytes);
    bytes[16..HEADER].copy_from_slice(seal.as_flattened());
    bytes
}

fn with_number_changed(from: f32, to: f32) -> Vec<u8> {
    let mut bytes = fixture::bytes();
    let place = bytes.array_windows().position(|window| *window == from.to_le_bytes()).unwrap();
    bytes[place..place + 4].copy_from_slice(&to.to_le_bytes());
    resealed(bytes)
}

#[test]
fn a_file_cut_anywhere_is_called_cut() {
    let bytes = fixture::bytes();
    for length in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..length]), SaveError::Cut(length));
    }
}

#[test]
fn any_flipped_bit_is_refused() {
    let whole = fixture::bytes();
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, refusal(&bytes)) {
            (..12, SaveError::NotAWorld) | (12..16, SaveError::Newer(_)) => {}
            (12.., SaveError::Damaged(_)) => {}
            (byte, other) => panic!("byte {byte}: {other}"),
        }
    }
}

#[test]
fn bytes_after_the_end_are_refused() {
    let longer = [fixture::bytes(), vec![0]].concat();
    std::assert_matches!(refusal(&longer), SaveError::Damaged(_));
    std::assert_matches!(refusal(&resealed(longer)), SaveError::Damaged(_));
}

#[test]
fn a_newer_file_is_called_newer_whatever_follows_its_version() {
    let message = refusal(b"\x89HEADING\r\n\x1a\n\x02\0\0\0?").to_string();
    assert_eq!(
        message,
        "the saved world is in format 2, and this Heading reads up to 1: update it"
    );
}

#[test]
fn a_bad_value_is_named_with_its_place() {
    let message = refusal(&with_number_changed(2.5, f32::NAN)).to_string();
    assert_eq!(
        message,
        "actor 2 of the saved world is unusable: weight must be more than zero, not NaN"
    );
}

#[test]
fn a_gun_that_would_fill_the_memory_is_refused() {
    assert_eq!(refusal(&with_number_changed(0.3, 1e-9)), SaveError::TooDemanding("guns"));
}

#[test]
fn a_crafted_file_is_refused_or_else_steps_soundly() {
    let whole = fixture::bytes();
    let extremes = [f32::NAN, f32::INFINITY, -1e11, 1e-30].map(f32::to_le_bytes);
    let mut loaded = 0;
    for place in HEADER..whole.len() - 4 {
        let bytes = [[0], [0x7f]];
        for patch in
            extremes.iter().map(|patch| &patch[..]).chain(bytes.iter().map(|patch| &patch[..]))
        {
            let mut bytes = whole.clone();
            bytes[place..place + patch.len()].copy_from_slice(patch);
            let Ok(mut world) = World::from_bytes(&resealed(bytes)) else { continue };
            world.step();
            let is_sound = world.actors().all(|(_, actor)| actor.body.position.is_finite());
            assert!(is_sound, "{patch:x?} at {place}");
            loaded += 1;
        }
    }
    assert!(loaded > 1000);
}
