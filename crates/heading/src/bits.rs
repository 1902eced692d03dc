//! Sums that the hot loops do on the bits of numbers.

use glam::{DVec2, IVec2};

/// Adding these leaves the nearest whole number in a float's low bits. That is far quicker than
/// `round` or `floor`, which are library calls on the x86-64 baseline.
pub(crate) const ROUNDER: f32 = (3 << 22) as f32;
pub(crate) const WIDE_ROUNDER: f64 = (3u64 << 51) as f64;

/// Rounds down, to within a range that leaves room for sums.
#[inline]
pub(crate) fn floor(grid: DVec2) -> IVec2 {
    const LIMIT: DVec2 = DVec2::splat((1 << 29) as f64);
    let grid = grid.max(-LIMIT).min(LIMIT);
    let rounded = grid + WIDE_ROUNDER;
    IVec2::new(rounded.x.to_bits() as i32, rounded.y.to_bits() as i32)
        - IVec2::from((rounded - WIDE_ROUNDER).cmpgt(grid))
}

/// The places of the bits that are set, from the lowest: what a test of many at once has left.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
