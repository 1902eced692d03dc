//! A value for each node of a grid, with memory only where one has been written.

use glam::IVec2;

pub(super) const SIDE: usize = 16;
/// The values of a square of nodes, row by row.
pub(super) type Page<T> = [T; SIDE * SIDE];
pub(super) type Spares<T> = Vec<Box<Page<T>>>;

/// A hash table of pages, so that its size owes nothing to the map's. A node that has not been
/// written reads as the default.
#[derive(Default)]
pub(super) struct Pages<T> {
    /// Each page with its corner. The length is a power of two, and most are vacant.
    slots: Vec<Option<(IVec2, Box<Page<T>>)>>,
    count: usize,
    pub spares: Spares<T>,
}

impl<T: Copy + Default> Pages<T> {
    /// Forgets every value, and keeps the memory.
    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.count) > 0 {
            self.spares.extend(self.slots.iter_mut().filter_map(|slot| Some(slot.take()?.1)));
        }
    }

    /// Forgets every value, and hands the memory over.
    pub(super) fn clear_into(&mut self, spares: &mut Spares<T>) {
        std::mem::swap(&mut self.spares, spares);
        self.clear();
        std::mem::swap(&mut self.spares, spares);
    }

    #[inline]
    pub(super) fn get(&self, node: IVec2) -> T {
        match self.slots.get(self.slot(corner(node))) {
            Some(Some((_, page))) => page[place(node)],
            _ => T::default(),
        }
    }

    #[inline]
    pub(super) fn at(&mut self, node: IVec2) -> &mut T {
        &mut self.page(node)[place(node)]
    }

    /// The page that holds a node.
    #[inline]
    pub(super) fn page(&mut self, node: IVec2) -> &mut Page<T> {
        let slot = self.slot(corner(node));
        if !matches!(self.slots.get(slot), Some(Some(_))) {
            return self.add(corner(node));
        }
        &mut self.slots[slot].as_mut().expect("the slot is taken").1
    }

    /// Whether anything has been written on a node's page.
    pub(super) fn has_page(&self, node: IVec2) -> bool {
        matches!(self.slots.get(self.slot(corner(node))), Some(Some(_)))
    }

    pub(super) fn forget(&mut self, node: IVec2) {
        if self.has_page(node) {
            *self.at(node) = T::default();
        }
    }

    /// Each page with its corner, in no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (IVec2, &Page<T>)> {
        self.slots.iter().flatten().map(|(corner, page)| (*corner, &**page))
    }

    /// Where the page with that corner is, or would go.
    #[inline]
    fn slot(&self, corner: IVec2) -> usize {
        let last = self.slots.len().wrapping_sub(1);
        let key = (corner.y as u64) << 32 | u64::from(corner.x as u32);
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let mut slot = hash as usize & last;
        while matches!(self.slots.get(slot), Some(Some((other, _))) if *other != corner) {
            slot = (slot + 1) & last;
        }
        slot
    }

    #[cold]
    fn add(&mut self, corner: IVec2) -> &mut Page<T> {
        self.count += 1;
        if self.count * 4 > self.slots.len() {
            let vacant = (0..(self.slots.len() * 4).max(16)).map(|_| None).collect();
            for (corner, page) in std::mem::replace(&mut self.slots, vacant).into_iter().flatten() {
                let slot = self.slot(corner);
                self.slots[slot] = Some((corner, page));
            }
        }
        let page = match self.spares.pop() {
            Some(mut page) => {
                page.fill(T::default());
                page
            }
            None => Box::new([T::default(); SIDE * SIDE]),
        };
        let slot = self.slot(corner);
        &mut self.slots[slot].insert((corner, page)).1
    }
}

/// The first node of a node's page.
#[inline]
pub(super) fn corner(node: IVec2) -> IVec2 {
    node & !(SIDE as i32 - 1)
}

/// Where a node is on its page.
#[inline]
pub(super) fn place(node: IVec2) -> usize {
    node.y as usize % SIDE * SIDE + node.x as usize % SIDE
}
