//! Any bytes are refused, or load as a world that steps, saves again and goes on the same.

#![no_main]

use heading::World;
use libfuzzer_sys::fuzz_target;
use xxhash_rust::xxh3::xxh3_64;

const HEADER: usize = 32;

fuzz_target!(|bytes: &[u8]| {
    _ = World::from_bytes(bytes);

    // No mutation would get past the length and the hash, so they are made to agree.
    let Some((header, body)) = bytes.split_at_checked(HEADER) else { return };
    let seal = [body.len() as u64, xxh3_64(body)].map(u64::to_le_bytes);
    let sealed = [&header[..16], seal.as_flattened(), body].concat();
    let Ok(mut world) = World::from_bytes(&sealed) else { return };
    world.step();

    let Ok(saved) = world.to_bytes() else { return };
    let mut loaded = World::from_bytes(&saved).expect("what is saved can be loaded");
    world.step();
    loaded.step();
    assert_eq!(loaded.checksum(), world.checksum());
});
