//! Passes over all the cells of a grid.

use glam::IVec2;
use heading_art::Stamp;

use crate::error::Result;

/// The stamp for the number in each cell. Most lie in long runs, which are looked up once.
#[inline]
pub(crate) fn stamp_all<T: Copy>(
    cells: &[T],
    number: impl Fn(T) -> u32,
    mut stamp: impl FnMut(u32) -> Result<Stamp>,
) -> Result<Vec<Stamp>> {
    const GROUP: usize = 32;
    let mut stamps = vec![Stamp::EMPTY; cells.len()];
    for (stamps, cells) in stamps.chunks_mut(GROUP).zip(cells.chunks(GROUP)) {
        let first = number(cells[0]);
        if cells.iter().fold(0, |differs, &cell| differs | number(cell) ^ first) == 0 {
            stamps.fill(stamp(first)?);
        } else {
            for (found, &cell) in stamps.iter_mut().zip(cells) {
                *found = stamp(number(cell))?;
            }
        }
    }
    Ok(stamps)
}

/// Lays one grid over another, `shift` cells along, and combines the cells that meet. Each grid
/// is its cells and its number of columns.
pub(crate) fn overlay<T, S: Copy>(
    target: (&mut [T], u32),
    source: (&[S], u32),
    shift: IVec2,
    combine: impl Fn(&mut T, S),
) {
    let (ahead, behind) = (
        shift.max(IVec2::ZERO).as_usizevec2(),
        IVec2::ZERO.saturating_sub(shift).max(IVec2::ZERO).as_usizevec2(),
    );
    let targets = target.0.chunks_mut(target.1.max(1) as usize).skip(ahead.y);
    for (target, source) in targets.zip(source.0.chunks(source.1.max(1) as usize).skip(behind.y)) {
        if let (Some(target), Some(source)) = (target.get_mut(ahead.x..), source.get(behind.x..)) {
            target.iter_mut().zip(source).for_each(|(target, &source)| combine(target, source));
        }
    }
}
