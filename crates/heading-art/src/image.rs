use std::fmt;

use glam::UVec2;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

/// A rectangle of pixels.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: UVec2,
    /// `size.x * size.y` pixels, row by row from the top.
    pub pixels: Vec<Rgba>,
}

impl Image {
    /// One pixel, to be stretched over whatever has a plain colour.
    #[must_use]
    pub fn plain(colour: Rgba) -> Self {
        Self { size: UVec2::ONE, pixels: vec![colour] }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
