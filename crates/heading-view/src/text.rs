use heading::{UVec2, Vec2};
use noto_sans_mono_bitmap::{
    FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width,
};

use crate::{Colour, Frame, built_in::noise::split, frame::blend};

impl Frame<'_> {
    /// Writes text in a fixed-width font whose lines are `height` pixels apart.
    ///
    /// The font has the Latin-1 characters, and shows others as `�`.
    pub fn text(&mut self, top_left: impl Into<Vec2>, text: &str, height: f32, colour: Colour) {
        let (top_left, (raster, letter)) = (top_left.into().round(), font(height));
        let per_pixel = raster.val() as f32 / height;
        // Enlarging blurs the outlines, and raising the contrast as much restores them.
        let contrast = per_pixel.recip().max(1.0);
        for (row, line) in text.lines().enumerate() {
            for (column, character) in line.chars().enumerate().filter(|(_, c)| *c != ' ') {
                let glyph = |character| get_raster(character, FontWeight::Bold, raster);
                let Some(glyph) = glyph(character).or_else(|| glyph('�')) else { continue };
                let corner = top_left + Vec2::new(column as f32, row as f32) * letter;
                self.paint(corner, letter, |point| {
                    colour.faded((ink(&glyph, point * per_pixel) - 0.5) * contrast + 0.5)
                });
            }
        }
    }

    /// Lays colours over a rectangle. They are a function of the offset from its corner.
    fn paint(&mut self, corner: Vec2, size: Vec2, colour_at: impl Fn(Vec2) -> Colour) {
        let (first, end) = (corner.as_uvec2(), (corner + size).ceil().as_uvec2().min(self.size()));
        let width = self.size().x as usize;
        for y in first.y..end.y {
            for x in first.x..end.x {
                let colour = colour_at(UVec2::new(x, y).as_vec2() + 0.5 - corner);
                blend(&mut self.pixels[y as usize * width + x as usize], colour);
            }
        }
    }

    /// The width and height that [`text`](Self::text) takes up.
    ///
    /// ```
    /// use heading_view::Frame;
    ///
    /// let letter = Frame::text_size("W", 20.0);
    /// assert_eq!(Frame::text_size("score\n100", 20.0).to_array(), [5.0 * letter.x, 40.0]);
    /// ```
    #[must_use]
    pub fn text_size(text: &str, height: f32) -> Vec2 {
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        Vec2::new(columns as f32, text.lines().count() as f32) * font(height).1
    }
}

/// The raster to scale for a line height, and the size of a letter at that height.
fn font(height: f32) -> (RasterHeight, Vec2) {
    let raster = [RasterHeight::Size16, RasterHeight::Size20, RasterHeight::Size24]
        .into_iter()
        .find(|raster| raster.val() as f32 >= height)
        .unwrap_or(RasterHeight::Size32);
    let width = get_raster_width(FontWeight::Bold, raster) as f32 * height / raster.val() as f32;
    (raster, Vec2::new(width.round(), height))
}

/// From 0 to 1, interpolated between the glyph's pixels.
fn ink(glyph: &RasterizedChar, point: Vec2) -> f32 {
    let (next, share) = split(point + 0.5);
    let at = |x: i32, y: i32| glyph.pixel(x as usize, y as usize).map_or(0.0, f32::from);
    let row = |y| at(next.x.wrapping_sub(1), y) * (1.0 - share.x) + at(next.x, y) * share.x;
    (row(next.y.wrapping_sub(1)) * (1.0 - share.y) + row(next.y) * share.y) / 255.0
}
