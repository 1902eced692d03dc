//! The grid of cells, which is also the spatial index for every query against walls.

mod cells;
mod clip;
mod door;
mod edges;
mod fan;
mod history;
mod ray;
mod shapes;
mod sides;
#[cfg(feature = "save")]
mod stored;
mod walk;

use glam::{DVec2, IVec2, UVec2, Vec2, Vec4};

use self::cells::Cells;
pub use self::door::{Axis, Door};
use self::history::History;
pub use self::ray::Hit;
use self::sides::Sides;
use crate::error::{finite_vector, require};
use crate::{Blocks, Error};

/// What a cell holds.
///
/// ```
/// use heading::{Blocks, Cell, Map};
///
/// assert_eq!(Map::from_text(".#", 16.0)?.cell([1, 0]), Cell::Full(Blocks::ALL));
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cell {
    /// Open floor.
    Empty,
    /// A wall that fills it.
    Full(Blocks),
    /// Parts of polygons or polylines: see [`Map::edges`]. Water may fill it too: see [`Map::full`].
    Shaped,
    /// A sliding door: see [`Map::door`].
    Door,
}

/// A cell's byte is the [`Blocks`] that fill it, then those of the edges in it, then this flag.
const DOOR: u8 = 1 << 6;
const EDGE_SHIFT: u8 = 3;
const ANY_EDGE: u8 = Blocks::ALL.bits() << EDGE_SHIFT;

/// The bits that are set in a cell with anything in it that stops `blocks`.
pub(crate) const fn mask(blocks: Blocks) -> u8 {
    blocks.bits() | blocks.bits() << EDGE_SHIFT
}

/// Whether a cell's byte tells of edges that stop `blocks`.
pub(crate) const fn has_edges(byte: u8, blocks: Blocks) -> bool {
    byte & blocks.bits() << EDGE_SHIFT != 0
}

/// The walls of a level: a grid of empty, full and shaped cells, and doors.
///
/// Outside the map is solid, unless it [wraps](Self::wrapping). An edit costs O(1), and the next
/// query knows of it. A clone shares its cells until one of the two is edited, and from then on
/// `clone_from` between them copies only the parts that differ.
///
/// ```
/// use heading::{Blocks, Map};
///
/// let mut map = Map::from_text("..#..", 32.0)?;
/// assert!(!map.sees([16.0, 16.0], [144.0, 16.0]));
/// map.set([2, 0], Blocks::BODIES); // water
/// assert!(map.sees([16.0, 16.0], [144.0, 16.0]));
/// # Ok::<(), heading::Error>(())
/// ```
pub struct Map {
    count: IVec2,
    tile: DVec2,
    per_tile: DVec2,
    origin: DVec2,
    wraps: bool,
    /// Row by row, inside a solid border that spares the hot loops their range checks.
    bytes: Cells,
    sides: Sides,
    /// In the order of their cells' indices.
    doors: Vec<(IVec2, Door)>,
    history: History,
}

impl Map {
    /// The most cells along a side.
    pub const MAX_SIDE: u32 = 16_384;

    /// An empty map of so many `cells`, each of the size `tile`.
    pub fn new(cells: impl Into<UVec2>, tile: impl Into<Vec2>) -> Result<Self, Error> {
        Self::from_fn(cells, tile, |_| Blocks::NONE)
    }

    /// A map whose cells are filled as `wall` says. It is asked row by row.
    pub fn from_fn(
        cells: impl Into<UVec2>,
        tile: impl Into<Vec2>,
        mut wall: impl FnMut(IVec2) -> Blocks,
    ) -> Result<Self, Error> {
        let (cells, tile) = (cells.into(), tile.into());
        Self::check_size(cells, tile)?;
        let (width, height) = (cells.x as usize, cells.y as usize);
        let mut bytes = vec![Blocks::ALL.bits(); (width + 2) * (height + 2)];
        for (y, row) in bytes.chunks_exact_mut(width + 2).skip(1).take(height).enumerate() {
            for (x, byte) in row[1..=width].iter_mut().enumerate() {
                *byte = (wall(IVec2::new(x as i32, y as i32)) & Blocks::ALL).bits();
            }
        }
        let bytes = Cells::new(bytes);
        let mut history = History::new(bytes.made_as());
        history.changed_all(&[cells.as_vec2(), tile]);
        Ok(Self {
            count: cells.as_ivec2(),
            tile: tile.as_dvec2(),
            per_tile: tile.as_dvec2().recip(),
            origin: DVec2::ZERO,
            wraps: false,
            bytes,
            sides: Sides::default(),
            doors: Vec::new(),
            history,
        })
    }

    pub(crate) fn check_size(cells: UVec2, tile: Vec2) -> Result<(), Error> {
        for side in tile.to_array() {
            require("tile size", side, (1e-6..=1e6).contains(&side), "between 1e-6 and 1e6")?;
        }
        let fits = cells.min_element() > 0 && cells.max_element() <= Self::MAX_SIDE;
        if fits { Ok(()) } else { Err(Error::BadMapSize(cells)) }
    }

    /// A map from rows of text, where `#` is a wall and all else is floor.
    /// Its rows are the [`text_rows`](Self::text_rows), and short ones are padded with floor.
    pub fn from_text(text: &str, tile: f32) -> Result<Self, Error> {
        let rows: Vec<Vec<bool>> = Self::text_rows(text)
            .map(|row| row.chars().map(|character| character == '#').collect())
            .collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn([width as u32, rows.len() as u32], [tile; 2], |cell| {
            let is_wall = rows[cell.y as usize].get(cell.x as usize) == Some(&true);
            if is_wall { Blocks::ALL } else { Blocks::NONE }
        })
    }

    /// The rows of a map drawn as text, for finding what else is drawn in it. Blank lines are left
    /// out. A space is floor, but not those left unseen after a row's last wall.
    ///
    /// ```
    /// assert!(heading::Map::text_rows("#.# \r\n\nP  ").eq(["#.#", "P  "]));
    /// ```
    pub fn text_rows(text: &str) -> impl Iterator<Item = &str> {
        let lines =
            text.trim_start_matches('\u{feff}').split('\n').flat_map(|line| line.split('\r'));
        lines.filter_map(|line| match line.trim_end() {
            "" => None,
            row if row.ends_with('#') => Some(row),
            _ => Some(line.trim_end_matches('\t')),
        })
    }

    /// Moves the whole map so that the top left of cell (0, 0) is at `origin`.
    pub fn with_origin(mut self, origin: impl Into<Vec2>) -> Result<Self, Error> {
        let origin = origin.into();
        finite_vector("origin", origin)?;
        self.origin = origin.as_dvec2();
        self.history.changed_all(&[origin]);
        Ok(self)
    }

    /// Joins each side of the map to the opposite one, or parts them again.
    #[must_use]
    pub fn wrapping(mut self, wraps: bool) -> Self {
        if self.wraps != wraps {
            self.wraps = wraps;
            self.history.changed_all(&[]);
        }
        self
    }

    /// The number of cells across and down.
    #[must_use]
    #[inline]
    pub fn cells(&self) -> UVec2 {
        self.count.as_uvec2()
    }

    /// The size of a cell.
    #[must_use]
    #[inline]
    pub fn tile(&self) -> Vec2 {
        self.tile.as_vec2()
    }

    /// The top left of the map.
    #[must_use]
    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.origin.as_vec2()
    }

    /// The size of the whole map.
    #[must_use]
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.extent().as_vec2()
    }

    /// Whether what leaves by one side comes in at the other.
    #[must_use]
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// The cell that holds a point. It may be outside the map, unless the map wraps.
    #[must_use]
    #[inline]
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        self.wrap_cell(floor((point.into().as_dvec2() - self.origin) / self.tile))
    }

    /// The middle of a cell.
    #[must_use]
    #[inline]
    pub fn centre_of(&self, cell: impl Into<IVec2>) -> Vec2 {
        (self.corner_of(cell.into()) + self.tile / 2.0).as_vec2()
    }

    /// The same place, within the map if it wraps.
    #[must_use]
    #[inline]
    pub fn wrap(&self, point: impl Into<Vec2>) -> Vec2 {
        self.settle(point.into().as_dvec2())
    }

    /// The shortest vector from one point to another: across the edge, if the map wraps.
    #[must_use]
    #[inline]
    pub fn offset(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Vec2 {
        self.shortest(to.into().as_dvec2() - from.into().as_dvec2()).as_vec2()
    }

    /// What a cell holds.
    #[must_use]
    #[inline]
    pub fn cell(&self, cell: impl Into<IVec2>) -> Cell {
        match self.byte(cell.into()) {
            0 => Cell::Empty,
            byte if byte & DOOR != 0 => Cell::Door,
            byte if byte & ANY_EDGE != 0 => Cell::Shaped,
            byte => Cell::Full(Blocks::from_bits_truncate(byte)),
        }
    }

    /// What is stopped everywhere in a cell.
    #[must_use]
    #[inline]
    pub fn full(&self, cell: impl Into<IVec2>) -> Blocks {
        Blocks::from_bits_truncate(self.byte(cell.into()))
    }

    /// Fills a cell, or clears it with [`Blocks::NONE`]. Shapes and doors that were in it go.
    /// Outside the map it does nothing.
    pub fn set(&mut self, cell: impl Into<IVec2>, blocks: Blocks) {
        let (cell, byte) = (self.wrap_cell(cell.into()), (blocks & Blocks::ALL).bits());
        if self.holds(cell) && self.byte(cell) != byte {
            self.replace(cell, byte);
            self.history.changed(cell, byte.into());
        }
    }

    /// Empties a cell of its shapes or door, and gives it a new byte.
    fn replace(&mut self, cell: IVec2, byte: u8) {
        let index = self.index(cell);
        if let Ok(door) = self.find_door(cell) {
            self.doors.remove(door);
        } else if self.bytes[index] & ANY_EDGE != 0 {
            self.sides.retain(index, |_| false);
        }
        self.bytes.set(index, byte);
        self.mend_seams_around(cell);
    }

    #[inline]
    pub(crate) fn byte(&self, cell: IVec2) -> u8 {
        if self.holds(cell) { self.bytes[self.index(cell)] } else { self.byte_beyond(cell) }
    }

    /// The grid point nearest to a place, and a bit for each of the four cells round it that
    /// stops bodies, row by row. `None` where one is shaped, or is across a wrapping map's edge.
    #[inline]
    pub(crate) fn full_cells_round(&self, point: Vec2) -> Option<(IVec2, u8)> {
        const EACH: u32 = 0x0101_0101;
        use crate::grid::ROUNDER;
        let rounded = (point - self.origin()) * self.per_tile.as_vec2() + ROUNDER;
        let vertex = UVec2::new(rounded.x.to_bits(), rounded.y.to_bits())
            .wrapping_sub(UVec2::splat(ROUNDER.to_bits()));
        let edge = UVec2::splat(self.wraps.into());
        if !vertex.wrapping_sub(edge).cmplt(self.cells() + 1 - edge * 2).all() {
            return None;
        }
        let first = vertex.y as usize * self.stride() + vertex.x as usize;
        let row = |start: usize| {
            Some(u32::from(u16::from_le_bytes(*self.bytes.get(start..)?.first_chunk()?)))
        };
        let square = row(first)? | row(first + self.stride())? << 16;
        let full = square & (EACH * u32::from(Blocks::BODIES.bits()));
        let is_shaped = square & (EACH * u32::from(Blocks::BODIES.bits())) << EDGE_SHIFT != 0;
        // The product gathers the lowest bit of each byte in the top one.
        (!is_shaped).then_some((vertex.as_ivec2(), (full.wrapping_mul(0x0102_0408) >> 24) as u8))
    }

    /// The bytes of a cell and of the next few in its row.
    #[inline]
    pub(crate) fn bytes_from<const N: usize>(&self, cell: IVec2) -> [u8; N] {
        let (border, last) = (i32::from(!self.wraps), cell + IVec2::X * (N as i32 - 1));
        let is_within = cell.min_element() >= -border && last.cmplt(self.count + border).all();
        let run = is_within.then(|| self.bytes[self.index(cell)..].first_chunk().copied());
        run.flatten().unwrap_or_else(|| self.bytes_beyond(cell))
    }

    #[cold]
    fn bytes_beyond<const N: usize>(&self, cell: IVec2) -> [u8; N] {
        std::array::from_fn(|x| self.byte(cell + IVec2::X * x as i32))
    }

    #[cold]
    fn byte_beyond(&self, cell: IVec2) -> u8 {
        if self.wraps { self.bytes[self.index(self.wrap_cell(cell))] } else { Blocks::ALL.bits() }
    }

    #[inline]
    fn holds(&self, cell: IVec2) -> bool {
        (cell.x as u32) < self.count.x as u32 && (cell.y as u32) < self.count.y as u32
    }

    #[inline]
    fn stride(&self) -> usize {
        self.count.x as usize + 2
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        (cell.y + 1) as usize * self.stride() + (cell.x + 1) as usize
    }

    #[inline]
    pub(crate) fn wrap_cell(&self, cell: IVec2) -> IVec2 {
        if self.wraps && !self.holds(cell) { cell.rem_euclid(self.count) } else { cell }
    }

    #[inline]
    pub(crate) fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.origin + cell.as_dvec2() * self.tile
    }

    /// A point's place on the grid, in cells.
    #[inline]
    pub(crate) fn to_grid(&self, point: DVec2) -> DVec2 {
        (point - self.origin) * self.per_tile
    }

    #[inline]
    pub(crate) fn extent(&self) -> DVec2 {
        self.count.as_dvec2() * self.tile
    }

    /// The shorter side of a cell, which lengths are judged by.
    #[inline]
    pub(crate) fn unit(&self) -> f64 {
        self.tile.min_element()
    }

    #[inline]
    pub(crate) fn shortest(&self, offset: DVec2) -> DVec2 {
        if self.wraps && offset.abs().cmpgt(self.extent() / 2.0).any() {
            offset - (offset / self.extent()).round() * self.extent()
        } else {
            offset
        }
    }

    /// The same for four offsets, given as their x and their y.
    #[inline(always)]
    pub(crate) fn shortest_four(&self, [x, y]: [Vec4; 2]) -> [Vec4; 2] {
        use crate::grid::ROUNDER;
        let shortest =
            |offsets: Vec4, size: f32| offsets - (offsets / size + ROUNDER - ROUNDER) * size;
        if self.wraps { [shortest(x, self.size().x), shortest(y, self.size().y)] } else { [x, y] }
    }

    /// Wraps a point and rounds it for the caller.
    #[inline]
    pub(crate) fn settle(&self, point: DVec2) -> Vec2 {
        if !self.wraps {
            return point.as_vec2();
        }
        let (within, extent) = (point - self.origin, self.extent());
        let outside = within.cmplt(DVec2::ZERO) | within.cmpge(extent);
        let point = if outside.any() { self.origin + within.rem_euclid(extent) } else { point };
        // Rounding may land on the far edge, which belongs to the near one.
        let point = point.as_vec2();
        Vec2::select(point.cmpge((self.origin + extent).as_vec2()), self.origin(), point)
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        let (bytes, sides, doors) = (self.bytes.clone(), self.sides.clone(), self.doors.clone());
        Self { bytes, sides, doors, history: self.history.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { count, tile, per_tile, origin, wraps, bytes, sides, doors, history } = source;
        (self.count, self.tile, self.per_tile) = (*count, *tile, *per_tile);
        (self.origin, self.wraps) = (*origin, *wraps);
        self.bytes.clone_from(bytes);
        self.sides.clone_from(sides);
        self.doors.clone_from(doors);
        self.history.clone_from(history);
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Map"))
            .field("cells", &self.count)
            .field("tile", &self.tile)
            .field("origin", &self.origin)
            .field("wraps", &self.wraps)
            .finish_non_exhaustive()
    }
}

/// Adding this to an `f64` leaves the nearest whole number in its low bits. That is far quicker
/// than `round` or `floor`, which are library calls on the x86-64 baseline.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// Rounds down, to within a range that leaves room for sums.
#[inline]
pub(crate) fn floor(grid: DVec2) -> IVec2 {
    const LIMIT: DVec2 = DVec2::splat((1 << 29) as f64);
    let grid = grid.max(-LIMIT).min(LIMIT);
    let rounded = grid + ROUNDER;
    IVec2::new(rounded.x.to_bits() as i32, rounded.y.to_bits() as i32)
        - IVec2::from((rounded - ROUNDER).cmpgt(grid))
}
