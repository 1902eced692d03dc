//! Pictures in the form that the row kernels read: premultiplied, with halved copies.

use std::{fmt, sync::LazyLock};

use heading::{UVec2, Vec2};
use heading_art::Image;

use crate::{Colour, Error};

/// A picture that is made when it is first drawn.
pub(crate) type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// The texels of any number of textures, in one table that a gather can index.
#[derive(Clone, Default)]
pub(crate) struct Atlas {
    pub(crate) texels: Vec<u32>,
}

/// Where a picture lies in an [`Atlas`]. Its halved copies follow it, down to one texel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Texture {
    pub(crate) start: u32,
    pub(crate) size: UVec2,
}

impl Texture {
    /// The copy to read when a screen pixel covers this many texels: the first in which it
    /// covers fewer than two.
    pub(crate) fn reduced(mut self, mut texels_per_pixel: f32) -> Self {
        while texels_per_pixel >= 2.0 && self.size != UVec2::ONE {
            (self, texels_per_pixel) = (self.halved(), texels_per_pixel / 2.0);
        }
        self
    }

    /// How many texels it takes with all its halved copies.
    pub(crate) fn length(self) -> u32 {
        self.reduced(f32::INFINITY).start + 1 - self.start
    }

    fn halved(self) -> Self {
        Self { start: self.start + self.size.element_product(), size: (self.size + 1) / 2 }
    }

    fn index(self, texel: UVec2) -> usize {
        (self.start + texel.y * self.size.x + texel.x) as usize
    }
}

impl Atlas {
    /// Adds a texture whose colours are a function of a point in the unit square. It is asked row
    /// by row.
    pub(crate) fn add(&mut self, size: UVec2, colour_at: impl FnMut(Vec2) -> Colour) -> Texture {
        let texture = Texture { start: self.texels.len() as u32, size };
        self.texels.resize((texture.start + texture.length()) as usize, 0);
        self.repaint(texture, colour_at);
        texture
    }

    pub(crate) fn repaint(&mut self, texture: Texture, mut colour_at: impl FnMut(Vec2) -> Colour) {
        self.repaint_rows(texture, |y, row| {
            for (x, texel) in (0..).zip(row) {
                *texel = colour_at(Vec2::new((x as f32 + 0.5) / texture.size.x as f32, y)).0;
            }
        });
    }

    /// Calls `paint` with each row from the top, after its y in the unit square.
    pub(crate) fn repaint_rows(
        &mut self,
        texture: Texture,
        mut paint: impl FnMut(f32, &mut [u32]),
    ) {
        let (mut size, mut texels) = (texture.size, &mut self.texels[texture.start as usize..]);
        for (y, row) in (0..size.y).zip(texels.chunks_mut(size.x as usize)) {
            paint((y as f32 + 0.5) / size.y as f32, row);
        }
        while size != UVec2::ONE {
            let (whole, half) = texels.split_at_mut(size.element_product() as usize);
            halve(whole, size, half);
            (size, texels) = ((size + 1) / 2, half);
        }
    }

    pub(crate) fn add_image(&mut self, image: &Image) -> Result<Texture, Error> {
        Ok(self.add(image.size, colours_of(image)?))
    }

    /// The texel under a point of the unit square.
    pub(crate) fn colour_at(&self, texture: Texture, point: Vec2) -> Colour {
        let texel = (point * texture.size.as_vec2()).as_uvec2().min(texture.size - 1);
        Colour(self.texels[texture.index(texel)])
    }

    pub(crate) fn average(&self, texture: Texture) -> Colour {
        self.colour_at(texture.reduced(f32::INFINITY), Vec2::ZERO)
    }
}

/// Writes the mean of each four texels. Along an odd side, the first two pairs overlap.
fn halve(whole: &[u32], size: UVec2, half: &mut [u32]) {
    let [width, height] = size.as_usizevec2().to_array();
    let pair = |index: usize, count: usize| {
        let first = (index * 2).saturating_sub(count % 2);
        (first, (first + 1).min(count - 1))
    };
    for (y, row) in half.chunks_mut(width.div_ceil(2)).take(height.div_ceil(2)).enumerate() {
        let (above, below) = pair(y, height);
        let (above, below) = (&whole[above * width..][..width], &whole[below * width..][..width]);
        for (x, texel) in row.iter_mut().enumerate() {
            let (left, right) = pair(x, width);
            let four = [above[left], above[right], below[left], below[right]];
            let mean = |shift: u32| {
                let sum: u32 = four.iter().map(|texel| texel >> shift & 0x00ff_00ff).sum();
                ((sum + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift
            };
            *texel = mean(0) | mean(8);
        }
    }
}

/// An image as a function of a point in the unit square.
pub(crate) fn colours_of(image: &Image) -> Result<impl Fn(Vec2) -> Colour, Error> {
    Error::check_size(image.size.x, image.size.y, image.pixels.len())?;
    let whole = Texture { start: 0, size: image.size };
    let nearest = move |point: Vec2| whole.index((point * image.size.as_vec2()).as_uvec2());
    let colour_at = move |point| image.pixels[nearest(point)].into();
    (!image.pixels.is_empty()).then_some(colour_at).ok_or(Error::NoImage)
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Atlas({} texels)", self.texels.len())
    }
}
