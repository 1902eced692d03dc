//! The grid of cells, which is also the spatial index for every query against walls.

mod bytes;
mod cells;
mod clip;
mod door;
mod edges;
mod fan;
mod history;
mod ray;
mod shapes;
mod sides;
mod space;
#[cfg(feature = "save")]
mod stored;
mod walk;

use glam::{DVec2, IVec2, UVec2, Vec2};

use self::bytes::{ANY_EDGE, DOOR, EDGE_SHIFT};
pub(crate) use self::bytes::{has_edges, mask};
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
