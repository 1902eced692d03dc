//! The sides in a map's shaped cells, kept in pages so that memory follows the shapes, and an edit
//! after a snapshot copies little.

use std::ops::Range;
use std::sync::Arc;

use crate::Blocks;
use crate::collide::Edge;

/// The cells in a page.
const PAGE: usize = 128;

/// One side of a shape, within one cell, measured from the map's origin.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub edge: Edge,
    pub blocks: Blocks,
    /// Which of the cell's polygons it helps to enclose. A polyline's enclose nothing.
    pub polygon: Option<u32>,
    /// The step to the next cell, where it lies on the line between the two.
    pub borders: Option<[i8; 2]>,
    /// Whether more wall covers it, so that queries needn't look.
    pub hidden: bool,
}

/// Cells are known by their index among the map's bytes.
#[derive(Clone, Default)]
pub(super) struct Sides {
    /// Empty until the first side comes.
    pages: Arc<[Option<Arc<Page>>]>,
    count: usize,
}

#[derive(Clone)]
struct Page {
    /// Where each cell's sides start, and where the last one's end.
    starts: [u32; PAGE + 1],
    /// How many of each cell's sides lead up to the last that isn't hidden.
    shown: [u32; PAGE],
    sides: Vec<Side>,
}

impl Page {
    #[inline]
    fn range(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }
}

impl Sides {
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(super) fn of(&self, index: usize) -> &[Side] {
        self.page(index).map_or(&[], |page| &page.sides[page.range(index % PAGE)])
    }

    /// A cell's sides that aren't hidden.
    #[inline]
    pub(super) fn shown(&self, index: usize) -> impl Iterator<Item = &Side> {
        let sides = self.page(index).map_or(&[][..], |page| {
            &page.sides[page.starts[index % PAGE] as usize..][..page.shown[index % PAGE] as usize]
        });
        sides.iter().filter(|side| !side.hidden)
    }

    /// Adds to a cell, which is one of so many `cells`.
    pub(super) fn extend(&mut self, index: usize, cells: usize, more: impl Iterator<Item = Side>) {
        if self.pages.is_empty() {
            self.pages = std::iter::repeat_n(None, cells.div_ceil(PAGE)).collect();
        }
        self.edit(index, |sides, own| drop(sides.splice(own.end..own.end, more)));
    }

    pub(super) fn retain(&mut self, index: usize, keep: impl Fn(&Side) -> bool) {
        self.edit(index, |sides, own| sides.extract_if(own, |side| !keep(side)).for_each(drop));
    }

    pub(super) fn set_hidden(&mut self, index: usize, number: usize, hidden: bool) {
        self.edit(index, |sides, own| sides[own][number].hidden = hidden);
    }

    #[inline]
    fn page(&self, index: usize) -> Option<&Page> {
        self.pages.get(index / PAGE)?.as_deref()
    }

    /// Hands `change` the sides of a page, and the range of them that is the cell's.
    fn edit(&mut self, index: usize, change: impl FnOnce(&mut Vec<Side>, Range<usize>)) {
        let blank =
            || Arc::new(Page { starts: [0; PAGE + 1], shown: [0; PAGE], sides: Vec::new() });
        let page = Arc::make_mut(&mut self.pages)[index / PAGE].get_or_insert_with(blank);
        let (page, cell) = (Arc::make_mut(page), index % PAGE);
        let (before, own) = (page.sides.len(), page.range(cell));
        change(&mut page.sides, own);
        let growth = page.sides.len().wrapping_sub(before);
        if growth != 0 {
            self.count = self.count.wrapping_add(growth);
            page.starts[cell + 1..]
                .iter_mut()
                .for_each(|start| *start = start.wrapping_add(growth as u32));
        }
        let last_shown = page.sides[page.range(cell)].iter().rposition(|side| !side.hidden);
        page.shown[cell] = last_shown.map_or(0, |last| last as u32 + 1);
    }
}
