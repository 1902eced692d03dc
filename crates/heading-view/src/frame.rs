use std::fmt;

use heading::{UVec2, Vec2};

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

    /// Lays a rectangle with rounded corners over the frame, as a bar or a backing for text.
    pub fn panel(&mut self, top_left: impl Into<Vec2>, size: impl Into<Vec2>, colour: Colour) {
        let size = size.into();
        self.paint(top_left.into(), size, |point| colour.faded(panel_cover(point, size)));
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

    /// Lays colours over a rectangle. They are a function of the offset from its corner.
    pub(crate) fn paint(&mut self, corner: Vec2, size: Vec2, colour_at: impl Fn(Vec2) -> Colour) {
        let (first, end) = (corner.as_uvec2(), (corner + size).ceil().as_uvec2().min(self.size));
        for y in first.y..end.y {
            let row = &mut self.pixels[y as usize * self.size.x as usize..];
            for x in first.x..end.x {
                blend(&mut row[x as usize], colour_at(UVec2::new(x, y).as_vec2() + 0.5 - corner));
            }
        }
    }

    /// Draws every band, on all threads if there are several.
    pub(crate) fn for_each_band(&mut self, draw: impl Fn(Band<'_>) + Sync) {
        let width = self.size.x as usize;
        crate::threads::for_each_chunk(self.pixels, width * BAND_ROWS, |index, pixels| {
            draw(Band { pixels, width, top: index * BAND_ROWS });
        });
    }
}

/// How much of the pixel at `point` a panel of this size covers.
pub(crate) fn panel_cover(point: Vec2, size: Vec2) -> f32 {
    let radius = (size.min_element() / 4.0).min(8.0);
    let beyond = (point - size / 2.0).abs() - size / 2.0 + radius;
    if beyond.min_element() <= 0.0 {
        return radius + 0.5 - beyond.max_element();
    }
    radius + 0.5 - beyond.length()
}

fn blend(pixel: &mut u32, colour: Colour) {
    *pixel = colour.over(Colour(*pixel)).0 | OPAQUE;
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("size", &self.size).finish_non_exhaustive()
    }
}
