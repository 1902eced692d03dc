use glam::{Affine2, UVec2, Vec2};

/// A rectangle of an image. It lies wholly inside the image, and is never empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// Its index in [`Art::images`](crate::Art::images).
    pub image: u32,
    /// The top left pixel in the image.
    pub source: UVec2,
    /// Width and height in the image.
    pub source_size: UVec2,
    /// Width and height when drawn in a [`Grid`](crate::Grid), which may differ from the cell's.
    pub size: Vec2,
    /// How far its bottom left corner is from the cell's, when drawn in a grid.
    pub offset: Vec2,
    /// The tiles shown in its place, in a loop. Empty for a still tile.
    pub frames: Vec<Frame>,
    /// Where it lies in the cell of a door, it is that door's picture, and moves with it.
    pub is_door: bool,
}

/// One step of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The tile shown.
    pub tile: u32,
    /// For how long.
    pub milliseconds: u32,
}

/// One of the eight ways to lay a square. The transposition comes first, then the mirrors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Swaps x and y.
    pub transpose: bool,
    /// Swaps left and right.
    pub mirror_x: bool,
    /// Swaps top and bottom.
    pub mirror_y: bool,
}

impl Flip {
    /// Takes each point of the unit square to where it lies once flipped.
    ///
    /// ```
    /// use glam::Vec2;
    /// use heading_art::Flip;
    ///
    /// let clockwise = Flip { transpose: true, mirror_x: true, mirror_y: false };
    /// assert_eq!(clockwise.transform().transform_point2(Vec2::ZERO), Vec2::X);
    /// assert_eq!(clockwise.transform().transform_point2(Vec2::X), Vec2::ONE);
    /// ```
    #[must_use]
    pub fn transform(self) -> Affine2 {
        let shift = Vec2::new(self.mirror_x.into(), self.mirror_y.into());
        let sign = 1.0 - 2.0 * shift;
        let (x, y) = if self.transpose { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
        Affine2::from_cols(x * sign, y * sign, shift)
    }
}

/// What one cell of a grid shows: nothing, or a tile and its flip. It takes four bytes.
///
/// ```
/// use heading_art::{Flip, Stamp};
///
/// let flip = Flip { mirror_y: true, ..Flip::default() };
/// let stamp = Stamp::new(7, flip);
/// assert_eq!((stamp.tile(), stamp.flip()), (Some(7), flip));
/// assert_eq!(Stamp::EMPTY.tile(), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stamp(u32);

impl Stamp {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// The tile with this index, which is less than 2²⁹ − 1.
    #[must_use]
    #[inline]
    pub fn new(tile: u32, flip: Flip) -> Self {
        let Flip { transpose, mirror_x, mirror_y } = flip;
        let flips = u32::from(transpose) | u32::from(mirror_y) << 1 | u32::from(mirror_x) << 2;
        Self((tile + 1) << 3 | flips)
    }

    /// The index in [`Art::tiles`](crate::Art::tiles).
    #[must_use]
    #[inline]
    pub fn tile(self) -> Option<u32> {
        (self.0 >> 3).checked_sub(1)
    }

    /// How the tile is laid.
    #[must_use]
    #[inline]
    pub fn flip(self) -> Flip {
        Flip { transpose: self.0 & 1 != 0, mirror_y: self.0 & 2 != 0, mirror_x: self.0 & 4 != 0 }
    }
}
