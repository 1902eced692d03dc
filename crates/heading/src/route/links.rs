//! The steps that can be taken from a node, and the few of them that a search must try.

use glam::IVec2;

use super::pages::{Page, SIDE};
use super::spacing::between;
use crate::map::{has_edges, mask};
use crate::{Blocks, Map};

#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    /// A bit for each of the [`STEPS`](super::spacing::STEPS). Each can be taken back.
    pub steps: u8,
    pub kind: Kind,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Unknown,
    /// Each of its diagonals crosses a square whose other three corners all link to each other.
    Plain,
    Odd,
}

impl Links {
    pub(super) const OPEN: Self = Self { steps: u8::MAX, kind: Kind::Plain };

    /// The steps that a way need go on by from a plain node, having come by `step`.
    #[inline]
    pub(super) fn onward(self, step: usize) -> u8 {
        ONWARD[step][self.steps as usize]
    }
}

/// Of equal ways, only the one that takes its diagonals first need be tried. So a way goes straight
/// on, fans out from a diagonal, and turns otherwise only round a corner that it has just passed.
/// That leaves about one step to try from each node.
static ONWARD: [[u8; 256]; 8] = {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (step, links) = (index / 256, index as u8);
        // Turned so that bit 0 is straight on.
        let barred = !links.rotate_right(step as u32);
        let turns = match step % 2 {
            0 => (barred >> 3 & 1) * 0b0000_0110 + (barred >> 5 & 1) * 0b1100_0000,
            _ => 0b1000_0010,
        };
        table[step][links as usize] = links & (turns | 1).rotate_left(step as u32);
        index += 1;
    }
    table
};

/// Links the page of cells that starts at `corner`. A diagonal step cuts no corner.
pub(super) fn link_cells(map: &Map, corner: IVec2, page: &mut Page<Links>) {
    let mut floor: [[u8; SIDE + 2]; SIDE + 2] =
        std::array::from_fn(|y| map.bytes_from(corner + IVec2::new(-1, y as i32 - 1)));
    let (cells, mut all) = (floor.as_flattened_mut(), 0);
    for byte in &mut *cells {
        all |= *byte;
        *byte = if *byte & mask(Blocks::BODIES) == 0 { u8::MAX } else { 0 };
    }
    // Where the nodes are the cells, only doors have edges.
    if has_edges(all, Blocks::BODIES) {
        for (mark, cell) in cells.iter_mut().zip(between(corner - 1, corner + SIDE as i32)) {
            *mark = if map.is_floor(cell) { u8::MAX } else { 0 };
        }
    }
    for (links, [above, row, below]) in
        page.as_chunks_mut::<SIDE>().0.iter_mut().zip(floor.array_windows())
    {
        for (x, links) in links.iter_mut().enumerate() {
            let (east, south, west, north) = (row[x + 2], below[x + 1], row[x], above[x + 1]);
            let straight = east & 1 | south & 4 | west & 16 | north & 64;
            let down = south & (east & below[x + 2] & 2 | west & below[x] & 8);
            let up = north & (west & above[x] & 32 | east & above[x + 2] & 128);
            *links = Links { steps: (straight | down | up) & row[x + 1], kind: Kind::Plain };
        }
    }
}
