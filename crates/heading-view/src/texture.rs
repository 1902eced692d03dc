//! Pictures in the form that the row kernels read: premultiplied, with halved copies.

use std::fmt;

use heading::{UVec2, Vec2};
use heading_art::Image;

use crate::{Colour, Error};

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

    fn halved(self) -> Self {
        Self { start: self.start + self.size.element_product(), size: (self.size + 1) / 2 }
    }

    fn index(self, texel: UVec2) -> usize {
        (self.start + texel.y * self.size.x + texel.x) as usize
    }
}

/// The cells of a rectangle, row by row.
pub(crate) fn cells(first: UVec2, end: UVec2) -> impl Iterator<Item = UVec2> {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| UVec2::new(x, y)))
}

impl Atlas {
    /// Adds a texture whose colours are a function of a point in the unit square.
    pub(crate) fn add(&mut self, size: UVec2, colour_at: impl FnMut(Vec2) -> Colour) -> Texture {
        let texture = self.reserve(size);
        self.repaint(texture, colour_at);
        texture
    }

    /// Adds a clear texture.
    pub(crate) fn reserve(&mut self, size: UVec2) -> Texture {
        let texture = Texture { start: self.texels.len() as u32, size };
        self.texels.resize(texture.reduced(f32::INFINITY).start as usize + 1, 0);
        texture
    }

    pub(crate) fn repaint(
        &mut self,
        mut texture: Texture,
        mut colour_at: impl FnMut(Vec2) -> Colour,
    ) {
        for texel in cells(UVec2::ZERO, texture.size) {
            let centre = (texel.as_vec2() + 0.5) / texture.size.as_vec2();
            self.texels[texture.index(texel)] = colour_at(centre).0;
        }
        while texture.size != UVec2::ONE {
            let half = texture.halved();
            for texel in cells(UVec2::ZERO, half.size) {
                let first = texel * texture.size / half.size;
                let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| {
                    self.texels[texture.index((first + corner).min(texture.size - 1))].to_le_bytes()
                });
                let sum = |channel: usize| four.iter().map(|t| u32::from(t[channel])).sum::<u32>();
                let mean = [0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8);
                self.texels[half.index(texel)] = u32::from_le_bytes(mean);
            }
            texture = half;
        }
    }

    pub(crate) fn add_image(&mut self, image: &Image) -> Result<Texture, Error> {
        Error::check_size(image.size.x, image.size.y, image.pixels.len())?;
        if image.pixels.is_empty() {
            return Err(Error::NoImage);
        }
        let whole = Texture { start: 0, size: image.size };
        let nearest = |point: Vec2| whole.index((point * image.size.as_vec2()).as_uvec2());
        Ok(self.add(image.size, |point| image.pixels[nearest(point)].into()))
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

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Atlas({} texels)", self.texels.len())
    }
}
