use std::fmt;

use heading::UVec2;

use crate::{Colour, Error, lanes::OPAQUE};

/// The rows that are drawn together: few enough to stay in the cache while sprites go over them.
pub(crate) const BAND_ROWS: usize = 16;

/// The caller's pixels, row by row from the top, each `0xFFRRGGBB`.
///
/// ```
/// use heading_view::{Colour, Frame};
///
/// let mut pixels = vec![0; 2 * 1];
/// let mut frame = Frame::new(&mut pixels, 2, 1)?;
/// frame.fill(Colour::rgb(0x102030));
/// assert_eq!(frame.into_rgba(), [16, 32, 48, 255, 16, 32, 48, 255]);
/// # Ok::<(), heading_view::Error>(())
/// ```
pub struct Frame<'a> {
    pub(crate) pixels: &'a mut [u32],
    size: UVec2,
}

/// Some whole rows of a frame.
pub(crate) struct Band<'a> {
    pub(crate) pixels: &'a mut [u32],
    pub(crate) width: usize,
    pub(crate) top: usize,
}

impl Band<'_> {
    /// Each row, after the y of its pixels' centres.
    #[inline(always)]
    pub(crate) fn rows(&mut self) -> impl Iterator<Item = (f32, &mut [u32])> {
        (self.top as i32..).map(|y| y as f32 + 0.5).zip(self.pixels.chunks_mut(self.width))
    }
}

impl<'a> Frame<'a> {
    /// Borrows a buffer to draw in.
    ///
    /// # Errors
    /// If it doesn't hold exactly `width * height` pixels.
    pub fn new(pixels: &'a mut [u32], width: u32, height: u32) -> Result<Self, Error> {
        Error::check_size(width, height, pixels.len())?;
        Ok(Self::of_size(pixels, UVec2::new(width, height)))
    }

    pub(crate) fn of_size(pixels: &'a mut [u32], size: UVec2) -> Self {
        Self { pixels, size }
    }

    /// Width and height.
    #[must_use]
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Lays a colour over the whole frame. A faded one dims or flashes the picture.
    pub fn fill(&mut self, colour: Colour) {
        self.pixels.iter_mut().for_each(|pixel| blend(pixel, colour));
    }

    /// Rewrites the pixels as the bytes red, green, blue and alpha, which canvases, PNG
    /// encoders and GPU textures take.
    #[must_use]
    pub fn into_rgba(self) -> &'a mut [u8] {
        for pixel in &mut *self.pixels {
            *pixel = pixel.rotate_left(8).to_be();
        }
        bytemuck::cast_slice_mut(self.pixels)
    }

    /// Draws every band, on all threads if there are several.
    pub(crate) fn for_each_band(&mut self, draw: impl Fn(Band<'_>) + Sync) {
        let width = self.size.x as usize;
        crate::threads::for_each_chunk(self.pixels, width * BAND_ROWS, |index, pixels| {
            draw(Band { pixels, width, top: index * BAND_ROWS });
        });
    }
}

#[inline]
pub(crate) fn blend(pixel: &mut u32, colour: Colour) {
    *pixel = colour.over(Colour(*pixel)).0 | OPAQUE;
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("size", &self.size).finish_non_exhaustive()
    }
}
