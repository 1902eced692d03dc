//! The guarantees, tried on seeded random levels and judged by a slow `f64` reference that shares
//! no code with the library.
//!
//! `HEADING_SCALE=210 cargo test --release -p heading --test guarantees` makes every test 210 times
//! as long, which is ten million moves each for circles, hulls and crowds. `HEADING_SEED=17` repeats
//! the one case that failed. A run that long also meets the rare cases of rounding that
//! `docs/guarantees.md` lists among the limits.

mod chance;
mod level;
mod reference;

mod bullets;
mod casts;
mod crowds;
mod doors;
mod sliding;
mod symmetry;
mod tick_rates;
mod tight_places;
mod turning;

use std::panic::{AssertUnwindSafe, catch_unwind};

use chance::Chance;

const DT: f32 = 1.0 / 60.0;

/// Runs `case` with each of so many seeds, and names the first few that fail.
fn for_seeds(count: u64, case: impl Fn(&mut Chance)) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seeds = match setting("HEADING_SEED") {
        Some(seed) => seed..seed + 1,
        None => 0..count * setting("HEADING_SCALE").unwrap_or(1),
    };
    let fails =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| case(&mut Chance::new(seed)))).is_err();
    let failed: Vec<_> = seeds.filter(fails).take(5).collect();
    assert!(failed.is_empty(), "failed with HEADING_SEED set to any of {failed:?}");
}
