//! Rectangles with rounded corners, laid over a frame.

use heading::{UVec2, Vec2};

use crate::{Colour, Frame, frame::blend};

const LARGEST_RADIUS: f32 = 8.0;
const BORDER: Colour = Colour::rgb(0xe8e4da);

impl Frame<'_> {
    /// Lays a rectangle with rounded corners over the frame, as a bar or a backing for text.
    pub fn panel(&mut self, top_left: impl Into<Vec2>, size: impl Into<Vec2>, colour: Colour) {
        self.for_each_run(top_left.into(), size.into(), 0.0, |pixels, _, inside| {
            let colour = colour.faded(inside);
            pixels.iter_mut().for_each(|pixel| blend(pixel, colour));
        });
    }

    /// Copies a picture in, with a border.
    pub(crate) fn inset(&mut self, corner: UVec2, picture: &Frame<'_>, border: f32) {
        let size = picture.size();
        self.for_each_run(corner.as_vec2(), size.as_vec2(), border, |pixels, first, inside| {
            let from = first - corner;
            let source = &picture.pixels[(from.y * size.x + from.x) as usize..][..pixels.len()];
            if inside >= border + 1.0 {
                return pixels.copy_from_slice(source);
            }
            for (pixel, &source) in pixels.iter_mut().zip(source) {
                blend(pixel, Colour(source).faded(inside - border).over(BORDER).faded(inside));
            }
        });
    }

    /// Calls `draw` with each run of pixels, where it starts, and how many pixels inside the
    /// rectangle it is. That is exact as far as one pixel past `border`.
    fn for_each_run(
        &mut self,
        corner: Vec2,
        size: Vec2,
        border: f32,
        mut draw: impl FnMut(&mut [u32], UVec2, f32),
    ) {
        let (first, end) = (corner.as_uvec2(), (corner + size).ceil().as_uvec2().min(self.size()));
        let (half, radius) = (size / 2.0, (size.min_element() / 4.0).min(LARGEST_RADIUS));
        let straight = half.x - radius.max(border + 1.0);
        let (width, middle) = (self.size().x as usize, corner + half);
        for y in first.y..end.y {
            let mut x = first.x;
            while x < end.x {
                let offset = (UVec2::new(x, y).as_vec2() + 0.5 - middle).abs();
                let beyond = offset - half + radius;
                let outside = if beyond.min_element() <= 0.0 {
                    beyond.max_element()
                } else {
                    beyond.length()
                };
                let same_until = if offset.x < straight { (middle.x + straight) as u32 } else { 0 };
                let next = same_until.clamp(x + 1, end.x);
                let run = &mut self.pixels[y as usize * width..][x as usize..next as usize];
                draw(run, UVec2::new(x, y), radius + 0.5 - outside);
                x = next;
            }
        }
    }
}
