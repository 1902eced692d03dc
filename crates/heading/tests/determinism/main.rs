//! The same bits after a rollback, after a save, and on every platform.

mod battle;
mod damage;
mod fixture;
mod plain_values;
mod replay;
mod rollback;
mod saves;

use std::fs;
use std::path::Path;

use heading::World;

/// The contents of a file beside these tests. With `HEADING_REMAKE` set to its name, it is made anew.
fn pinned(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/determinism").join(name);
    if std::env::var_os("HEADING_REMAKE").is_some_and(|wanted| wanted == name) {
        fs::write(&path, make()).unwrap();
    }
    fs::read(path).unwrap()
}

fn reloaded(world: &World) -> World {
    World::from_bytes(&world.to_bytes().unwrap()).unwrap()
}

#[track_caller]
fn assert_same(a: &World, b: &World) {
    assert_eq!(a.events(), b.events(), "on tick {}", a.tick());
    assert!(a.to_bytes().unwrap() == b.to_bytes().unwrap(), "they part on tick {}", a.tick());
    assert_eq!(a.checksum(), b.checksum());
}
