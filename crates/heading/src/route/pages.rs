//! A value for each node of a grid, with memory only where one has been written.

use glam::IVec2;

const SHIFT: i32 = 5;
pub(super) const SIDE: i32 = 1 << SHIFT;
pub(super) const AREA: usize = (SIDE * SIDE) as usize;

/// A node that has not been written reads as the default.
#[derive(Default)]
pub(super) struct Pages<T> {
    across: i32,
    /// For each square of nodes, one more than the index of its page.
    directory: Vec<u32>,
    /// The pages in use, and then spare ones.
    pages: Vec<Box<[T; AREA]>>,
    /// The square of each page in use.
    squares: Vec<usize>,
}

impl<T: Copy + Default> Pages<T> {
    /// Forgets every value, in a time that follows how many there were, and keeps the memory.
    pub(super) fn reset(&mut self, count: IVec2) {
        self.squares.drain(..).for_each(|square| self.directory[square] = 0);
        let squares = (count + SIDE - 1) >> SHIFT;
        self.across = squares.x;
        self.directory.resize(squares.element_product() as usize, 0);
    }

    #[inline]
    pub(super) fn get(&self, node: IVec2) -> T {
        match self.directory[self.square(node)] {
            0 => T::default(),
            page => self.pages[page as usize - 1][place(node)],
        }
    }

    #[inline]
    pub(super) fn at(&mut self, node: IVec2) -> &mut T {
        &mut self.page(node)[place(node)]
    }

    /// The page that holds a node, row by row.
    #[inline]
    pub(super) fn page(&mut self, node: IVec2) -> &mut [T; AREA] {
        let square = self.square(node);
        if self.directory[square] == 0 {
            self.add(square);
        }
        &mut self.pages[self.directory[square] as usize - 1]
    }

    /// Whether anything has been written on a node's page.
    pub(super) fn has_page(&self, node: IVec2) -> bool {
        self.directory[self.square(node)] != 0
    }

    pub(super) fn forget(&mut self, node: IVec2) {
        if self.has_page(node) {
            *self.at(node) = T::default();
        }
    }

    #[cold]
    fn add(&mut self, square: usize) {
        match self.pages.get_mut(self.squares.len()) {
            Some(spare) => spare.fill(T::default()),
            None => self.pages.push(Box::new([T::default(); AREA])),
        }
        self.squares.push(square);
        self.directory[square] = self.squares.len() as u32;
    }

    #[inline]
    fn square(&self, node: IVec2) -> usize {
        ((node.y >> SHIFT) * self.across + (node.x >> SHIFT)) as usize
    }
}

/// Where a node is on its page.
#[inline]
pub(super) fn place(node: IVec2) -> usize {
    ((node.y & (SIDE - 1)) * SIDE + (node.x & (SIDE - 1))) as usize
}
