use glam::{Affine2, BVec2, UVec2, Vec2, Vec2Swizzles};

use crate::{Rgba, Stamp, Tile};

/// One layer, with what it inherits from its groups already applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The author's name for it.
    pub name: String,
    /// From 0, unseen, to 1. It applies to each tile or picture on its own.
    pub opacity: f32,
    /// Multiplies every pixel. Opaque white changes nothing.
    pub tint: Rgba,
    /// What it shows.
    pub content: Content,
}

impl Layer {
    /// All that it shows, back to front, for an engine that draws each tile as a sprite.
    ///
    /// ```
    /// use glam::{BVec2, UVec2};
    /// use heading_art::{Content, Flip, Grid, Layer, Stamp, Tile};
    ///
    /// let stamps = vec![Stamp::new(0, Flip::default()), Stamp::EMPTY, Stamp::new(1, Flip::default())];
    /// let grid = Grid { cells: UVec2::new(3, 1), stamps, backwards: BVec2::TRUE, ..Grid::default() };
    /// let content = Content::Grid(grid);
    /// let layer = Layer { name: "floor".into(), opacity: 1.0, tint: [255; 4], content };
    /// let tiles = [Tile::default(), Tile::default()];
    /// assert!(layer.pictures(&tiles).map(|picture| picture.tile).eq([1, 0]));
    /// ```
    pub fn pictures(&self, tiles: &[Tile]) -> impl Iterator<Item = Picture> {
        let (grid, loose) = match &self.content {
            Content::Grid(grid) => (Some(grid), &[][..]),
            Content::Pictures(pictures) => (None, &pictures[..]),
        };
        let in_grid = grid.into_iter().flat_map(move |grid| {
            (0..grid.cells.y)
                .flat_map(|y| (0..grid.cells.x).map(move |x| UVec2::new(x, y)))
                .map(|step| UVec2::select(grid.backwards, grid.cells - 1 - step, step))
                .filter_map(move |cell| grid.picture(cell, tiles))
        });
        in_grid.chain(loose.iter().copied())
    }
}

/// The two kinds of layer.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Tiles in cells.
    Grid(Grid),
    /// Tiles placed freely, back to front.
    Pictures(Vec<Picture>),
}

/// Tiles in cells. Its origin and cell size need not be those of the walls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// The top left corner of the first cell.
    pub origin: Vec2,
    /// The size of one cell.
    pub cell: Vec2,
    /// The number of columns and rows.
    pub cells: UVec2,
    /// One for each cell, row by row from the top.
    pub stamps: Vec<Stamp>,
    /// Whether columns are drawn from the right, and rows from the bottom. It matters only where
    /// tiles overlap.
    pub backwards: BVec2,
}

impl Grid {
    /// What the cell in this column and row shows, as a picture.
    ///
    /// ```
    /// use glam::{UVec2, Vec2};
    /// use heading_art::{Flip, Grid, Stamp, Tile};
    ///
    /// let tall = Tile { size: Vec2::new(16.0, 40.0), ..Tile::default() };
    /// let stamps = vec![Stamp::EMPTY, Stamp::new(0, Flip::default())];
    /// let grid = Grid { cell: Vec2::splat(16.0), cells: UVec2::new(2, 1), stamps, ..Grid::default() };
    /// let picture = grid.picture(UVec2::new(1, 0), &[tall]).unwrap();
    /// assert_eq!(picture.transform.translation, Vec2::new(16.0, -24.0));
    /// ```
    #[must_use]
    pub fn picture(&self, cell: UVec2, tiles: &[Tile]) -> Option<Picture> {
        if cell.cmpge(self.cells).any() {
            return None;
        }
        let stamp = *self.stamps.get(cell.y as usize * self.cells.x as usize + cell.x as usize)?;
        let index = stamp.tile()?;
        let tile = tiles.get(index as usize)?;
        let size = if stamp.flip().transpose { tile.size.yx() } else { tile.size };
        let bottom_left = self.origin + (cell + UVec2::Y).as_vec2() * self.cell + tile.offset;
        let place = Affine2::from_translation(bottom_left - Vec2::Y * size.y);
        let transform = place * Affine2::from_scale(size) * stamp.flip().transform();
        Some(Picture { tile: index, transform, opacity: 1.0 })
    }
}

/// A tile at any place, size and angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    /// Its index in [`Art::tiles`](crate::Art::tiles).
    pub tile: u32,
    /// Takes the unit square, whose (0, 0) is the tile's top left corner, to the level. It
    /// includes the tile's size, offset and flip.
    pub transform: Affine2,
    /// Multiplies the layer's opacity.
    pub opacity: f32,
}
