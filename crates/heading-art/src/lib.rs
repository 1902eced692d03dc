//! The pictures of a tile level as plain data: `heading-level` writes them and `heading-view`
//! draws them.
//!
//! Positions are level coordinates, with x right and y down. Layers are listed back to front.

mod image;
mod layer;
mod tile;

pub use image::{Image, Rgba};
pub use layer::{Content, Grid, Layer, Picture};
pub use tile::{Flip, Frame, Stamp, Tile};

/// Everything that a level shows. The default has no art, so a view draws plain colours.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// The colour behind all layers, if the author chose one.
    pub background: Option<Rgba>,
    /// What [`Tile::image`] indexes.
    pub images: Vec<Image>,
    /// What [`Stamp::tile`], [`Picture::tile`] and [`Frame::tile`] index.
    pub tiles: Vec<Tile>,
    /// The visible layers, back to front.
    pub layers: Vec<Layer>,
    /// Some tiles were left out because their image is missing, so a view should draw the
    /// walls in plain colours over the rest.
    pub incomplete: bool,
}

impl Art {
    /// The tile to draw in place of `tile`, `milliseconds` after its animation began.
    ///
    /// ```
    /// use heading_art::{Art, Frame, Tile};
    ///
    /// let frames = vec![Frame { tile: 1, milliseconds: 100 }, Frame { tile: 2, milliseconds: 50 }];
    /// let tiles = vec![Tile { frames, ..Tile::default() }, Tile::default(), Tile::default()];
    /// let art = Art { tiles, ..Art::default() };
    /// assert_eq!([0, 99, 100, 150].map(|time| art.frame(0, time)), [1, 1, 2, 1]);
    /// assert_eq!(art.frame(2, 70), 2);
    /// ```
    #[must_use]
    pub fn frame(&self, tile: u32, milliseconds: u64) -> u32 {
        let frames = self.tiles.get(tile as usize).map_or(&[][..], |tile| &tile.frames);
        let period: u64 = frames.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let mut left = milliseconds % period.max(1);
        for frame in frames {
            match left.checked_sub(frame.milliseconds.into()) {
                Some(rest) => left = rest,
                None => return frame.tile,
            }
        }
        tile
    }
}
