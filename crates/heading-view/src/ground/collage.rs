//! Cuts a level's art along the map's cells, and finds the cells that look alike.

use std::collections::BTreeMap;

use heading::{Cell, IVec2, Map, UVec2, Vec2, glam::Affine2};
use heading_art::{Art, Content, Picture};

use crate::{Colour, texture::cells};

/// A pile of pieces of art. Cells with the same pile look the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    art: Art,
    /// The top piece of each pile but the empty one.
    pieces: Vec<Piece>,
    /// Row by row. It is empty for a level with no art.
    pub(super) piles: Vec<Pile>,
    /// For each pile, the number of open cells that have it.
    open_cells: Vec<u32>,
    /// The commonest art on open floor, which shows where a wall has gone.
    pub(super) bare_floor: Pile,
}

/// Pieces whose places agree to this part of a cell are the same: far less than a texel, and
/// more than the rounding of coordinates.
const GRAIN: f32 = 1.0 / 2048.0;

impl Collage {
    pub(super) fn new(map: &Map, art: &Art) -> Self {
        let mut piles = vec![Pile::EMPTY; map.cells().as_usizevec2().element_product()];
        let (mut pieces, mut known) = (Vec::new(), BTreeMap::new());
        for layer in &art.layers {
            let mut lay = |picture: Picture| {
                let tint = Colour::from(layer.tint).faded(layer.opacity * picture.opacity);
                for (cell, place) in cut(map, picture.transform) {
                    let pile =
                        &mut piles[cell.y as usize * map.cells().x as usize + cell.x as usize];
                    let grains = place.to_cols_array().map(|part| (part / GRAIN).round() as i32);
                    *pile =
                        *known.entry((*pile, picture.tile, tint, grains)).or_insert_with(|| {
                            pieces.push(Piece {
                                under: *pile,
                                tile: picture.tile,
                                tint,
                                to_tile: place.inverse(),
                            });
                            Pile(pieces.len() as u32)
                        });
                }
            };
            match &layer.content {
                Content::Pictures(pictures) => pictures.iter().copied().for_each(lay),
                Content::Grid(grid) => {
                    for step in cells(UVec2::ZERO, grid.cells) {
                        let cell = UVec2::select(grid.backwards, grid.cells - 1 - step, step);
                        grid.picture(cell, &art.tiles).into_iter().for_each(&mut lay);
                    }
                }
            }
        }
        let mut open_cells = vec![0; pieces.len() + 1];
        for (cell, pile) in cells(UVec2::ZERO, map.cells()).zip(&piles) {
            open_cells[pile.0 as usize] += u32::from(map.cell(cell.as_ivec2()) == Cell::Empty);
        }
        match (1..=pieces.len() as u32).map(Pile).max_by_key(|pile| open_cells[pile.0 as usize]) {
            Some(bare_floor) => Self { art: art.clone(), pieces, piles, open_cells, bare_floor },
            None => Self::default(),
        }
    }

    /// Whether the art can be trusted to show the walls.
    pub(super) fn is_complete(&self) -> bool {
        !self.piles.is_empty() && !self.art.incomplete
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
    cells(low.as_uvec2(), high.ceil().as_uvec2().min(map.cells())).map(move |cell| {
        let offset = (place.translation - origin - cell.as_vec2() * tile) / tile;
        (cell.as_ivec2(), Affine2::from_cols(across, down, offset))
    })
}
