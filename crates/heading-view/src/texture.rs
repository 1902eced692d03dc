//! Pictures in the form that the row kernels read: premultiplied, with halved copies.

use std::{fmt, sync::LazyLock};

use heading::{UVec2, Vec2};
use heading_art::Image;

use crate::{Colour, Error, region::cells};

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

    pub(crate) fn repaint(
        &mut self,
        mut texture: Texture,
        mut colour_at: impl FnMut(Vec2) -> Colour,
    ) {
        cells(texture.size).for_each(|texel| {
            let centre = (texel.as_vec2() + 0.5) / texture.size.as_vec2();
            self.texels[texture.index(texel)] = colour_at(centre).0;
        });
        while texture.size != UVec2::ONE {
            let half = texture.halved();
            cells(half.size).for_each(|texel| {
                let first = (texel * 2).saturating_sub(texture.size % 2);
                let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| {
                    self.texels[texture.index((first + corner).min(texture.size - 1))]
                });
                let mean = |shift: u32| {
                    let sum: u32 = four.iter().map(|texel| texel >> shift & 0x00ff_00ff).sum();
                    ((sum + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift
                };
                self.texels[half.index(texel)] = mean(0) | mean(8);
            });
            texture = half;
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
