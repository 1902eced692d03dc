//! Cuts a level's art along the map's cells, and finds the cells that look alike.

use std::cmp::Reverse;

use heading::{Cell, IVec2, Map, UVec2, Vec2, glam::Affine2};
use heading_art::{Art, Content, Grid, Picture};

use super::Table;
use crate::{Colour, region::cells};

/// A pile of pieces of art. Cells with the same pile look the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pile(u32);

impl Pile {
    pub(super) const EMPTY: Self = Self(0);
}

/// The part of a picture that lies in one cell, and what lies under it.
#[derive(Clone, Debug)]
struct Piece {
    under: Pile,
    tile: u32,
    tint: Colour,
    /// Takes the cell's unit square to the tile's.
    to_tile: Affine2,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Collage {
    /// Without its layers.
    art: Art,
    /// The top piece of each pile but the empty one.
    pieces: Vec<Piece>,
    /// Row by row. It is empty for a level with no art.
    piles: Vec<Pile>,
    cells: UVec2,
    /// The pictures of doors are kept apart, since they move.
    doors: Table<IVec2, Pile>,
    /// For each pile, the number of open cells that have it.
    open_cells: Vec<u32>,
    /// The commonest art on open floor, which shows where a wall has gone.
    pub(super) bare_floor: Pile,
}

/// Pieces whose places agree to this part of a cell are the same: far less than a texel, and
/// more than the rounding of coordinates.
const GRAIN: f32 = 1.0 / 2048.0;

/// The top of each pile, by what is under it, its tile and tint, and its place in grains.
type Known = Table<(Pile, u32, Colour, [i32; 6]), Pile>;

impl Collage {
    pub(super) fn new(map: &Map, art: &Art) -> Self {
        let (images, tiles) = (art.images.clone(), art.tiles.clone());
        let mut collage = Self {
            art: Art { images, tiles, layers: Vec::new(), ..*art },
            piles: vec![Pile::EMPTY; map.cells().as_usizevec2().element_product()],
            cells: map.cells(),
            ..Self::default()
        };
        let known = &mut Known::default();
        for layer in &art.layers {
            let tint = (Colour::from(layer.tint), layer.opacity);
            match &layer.content {
                Content::Grid(grid) => collage.lay_grid(map, grid, tint, known),
                Content::Pictures(pictures) => {
                    pictures.iter().for_each(|&picture| collage.lay(map, picture, tint, known));
                }
            }
        }
        let mut open_cells = vec![0; collage.pieces.len() + 1];
        cells(map.cells()).map(|cell| cell.as_ivec2()).for_each(|cell| {
            open_cells[collage.pile(cell).0 as usize] += u32::from(map.cell(cell) == Cell::Empty);
        });
        let commonest = (0..).zip(&open_cells).min_by_key(|(_, count)| Reverse(**count));
        let bare_floor = Pile(commonest.map_or(0, |(number, _)| number));
        if collage.pieces.is_empty() {
            Self::default()
        } else {
            Self { open_cells, bare_floor, ..collage }
        }
    }

    fn lay_grid(&mut self, map: &Map, grid: &Grid, tint: (Colour, f32), known: &mut Known) {
        let is_aligned =
            (grid.origin, grid.cell, grid.cells) == (map.origin(), map.tile(), map.cells());
        // Most stamps are exactly a cell, and do the same to the same pile wherever they are.
        let mut results = Table::default();
        cells(grid.cells).for_each(|step| {
            let cell = UVec2::select(grid.backwards, grid.cells - 1 - step, step);
            let index = cell.y as usize * grid.cells.x as usize + cell.x as usize;
            let Some(&stamp) = grid.stamps.get(index) else { return };
            let Some(tile) = stamp.tile().and_then(|tile| self.art.tiles.get(tile as usize)) else {
                return;
            };
            let is_plain = (tile.size, tile.offset, tile.is_door) == (grid.cell, Vec2::ZERO, false)
                && (grid.cell.x == grid.cell.y || !stamp.flip().transpose);
            let key = (is_aligned && is_plain).then(|| (self.piles[index], stamp));
            if let Some(&result) = key.and_then(|key| results.get(&key)) {
                self.piles[index] = result;
            } else if let Some(picture) = grid.picture(cell, &self.art.tiles) {
                self.lay(map, picture, tint, known);
                results.extend(key.map(|key| (key, self.piles[index])));
            }
        });
    }

    fn lay(
        &mut self,
        map: &Map,
        picture: Picture,
        (tint, opacity): (Colour, f32),
        known: &mut Known,
    ) {
        let (tile, tint) = (picture.tile, tint.faded(opacity * picture.opacity));
        let is_door = self.art.tiles.get(tile as usize).is_some_and(|tile| tile.is_door);
        for (cell, place) in cut(map, picture.transform) {
            let pile = if is_door && map.cell(cell) == Cell::Door {
                self.doors.entry(cell).or_default()
            } else {
                &mut self.piles[cell.y as usize * self.cells.x as usize + cell.x as usize]
            };
            let grains = place.to_cols_array().map(|part| (part / GRAIN).round() as i32);
            *pile = *known.entry((*pile, tile, tint, grains)).or_insert_with(|| {
                self.pieces.push(Piece { under: *pile, tile, tint, to_tile: place.inverse() });
                Pile(self.pieces.len() as u32)
            });
        }
    }

    /// What lies in a cell, apart from any door.
    pub(super) fn pile(&self, cell: IVec2) -> Pile {
        if !cell.as_uvec2().cmplt(self.cells).all() {
            return Pile::EMPTY;
        }
        match self.piles[cell.y as usize * self.cells.x as usize + cell.x as usize] {
            Pile::EMPTY if self.door(cell).is_some() => self.bare_floor,
            pile => pile,
        }
    }

    pub(super) fn door(&self, cell: IVec2) -> Option<Pile> {
        self.doors.get(&cell).copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.piles.is_empty()
    }

    /// Whether the art can be trusted to show the walls.
    pub(super) fn is_complete(&self) -> bool {
        !self.is_empty() && !self.art.incomplete
    }

    pub(super) fn background(&self) -> Option<Colour> {
        self.art.background.map(Colour::from)
    }

    /// The texels for each unit of the level in the tiles that have the most.
    pub(super) fn density(&self) -> Option<f32> {
        let tiles = self.pieces.iter().filter_map(|piece| self.art.tiles.get(piece.tile as usize));
        let densities = tiles.map(|tile| tile.source_size.x as f32 / tile.size.x);
        densities.filter(|density| density.is_finite()).reduce(f32::max)
    }

    /// The tiles that the animated pieces of a pile show at a time.
    pub(super) fn frames(&self, pile: Pile, milliseconds: u64) -> impl Iterator<Item = u32> {
        let moves = |tile: &u32| {
            self.art.tiles.get(*tile as usize).is_some_and(|tile| !tile.frames.is_empty())
        };
        let tiles = self.downward(pile).map(|piece| piece.tile).filter(moves);
        tiles.map(move |tile| self.art.frame(tile, milliseconds))
    }

    /// The most of a pile, short of all of it, that also lies on open floor somewhere.
    pub(super) fn floor_under(&self, pile: Pile) -> Pile {
        let mut lower = self.downward(pile).map(|piece| piece.under);
        lower.find(|lower| self.open_cells[lower.0 as usize] > 0).unwrap_or_default()
    }

    /// The colour of what a pile has above `base`, at a point of a cell's unit square.
    pub(super) fn colour_at(
        &self,
        pile: Pile,
        base: Pile,
        point: Vec2,
        milliseconds: u64,
    ) -> Colour {
        let mut colour = Colour::default();
        // Piles are numbered upward.
        for piece in self.downward(pile).take_while(|piece| piece.under >= base) {
            if let Some(under) = self.sample(piece, point, milliseconds) {
                colour = colour.over(if piece.tint == Colour::WHITE {
                    under
                } else {
                    under.tinted(piece.tint)
                });
                if colour.is_opaque() {
                    break;
                }
            }
        }
        colour
    }

    fn downward(&self, pile: Pile) -> impl Iterator<Item = &Piece> {
        let top = |pile: Pile| self.pieces.get((pile.0 as usize).wrapping_sub(1));
        std::iter::successors(top(pile), move |piece| top(piece.under))
    }

    fn sample(&self, piece: &Piece, point: Vec2, milliseconds: u64) -> Option<Colour> {
        let point = piece.to_tile.transform_point2(point);
        if !(point.cmpge(Vec2::ZERO).all() && point.cmplt(Vec2::ONE).all()) {
            return None;
        }
        let tile = self.art.tiles.get(self.art.frame(piece.tile, milliseconds) as usize)?;
        let image = self.art.images.get(tile.image as usize)?;
        let pixel = tile.source.saturating_add((point * tile.source_size.as_vec2()).as_uvec2());
        let rgba = image.pixels.get(pixel.y as usize * image.size.x as usize + pixel.x as usize)?;
        Some((*rgba).into())
    }
}

/// The cells that a picture may touch, each with the picture's place in that cell's unit square.
fn cut(map: &Map, place: Affine2) -> impl Iterator<Item = (IVec2, Affine2)> {
    let (tile, origin) = (map.tile(), map.origin());
    let (across, down) = (place.x_axis / tile, place.y_axis / tile);
    let corner = (place.translation - origin) / tile;
    let low = corner + across.min(Vec2::ZERO) + down.min(Vec2::ZERO) + GRAIN;
    let high = corner + across.max(Vec2::ZERO) + down.max(Vec2::ZERO) - GRAIN;
    let (first, end) = (low.as_uvec2(), high.ceil().as_uvec2().min(map.cells()));
    cells(end.saturating_sub(first)).map(move |step| {
        let cell = first + step;
        let offset = (place.translation - origin - cell.as_vec2() * tile) / tile;
        (cell.as_ivec2(), Affine2::from_cols(across, down, offset))
    })
}
