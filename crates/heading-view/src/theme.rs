use heading::{UVec2, Vec2};
use heading_art::Image;

use crate::{
    Colour, Error,
    built_in::surfaces,
    texture::{Atlas, Texture},
};

/// The texels along each side of a built-in cell.
pub(crate) const CELL_TEXELS: UVec2 = UVec2::splat(64);

/// How floors, walls and doors look where a level has no art of its own.
///
/// ```
/// use heading_view::{Error, Image, Theme};
///
/// let sandy = Theme::stone().with_floors(&[Image::plain([214, 190, 140, 255])])?;
/// assert_eq!(sandy.with_walls(&[]).err(), Some(Error::NoImage));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Theme {
    pub(crate) atlas: Atlas,
    pub(crate) floors: Vec<Texture>,
    pub(crate) faces: Vec<Texture>,
    pub(crate) door: Texture,
    /// The band along the edge of a wall, seen from above.
    pub(crate) rim: Colour,
    /// The rest of the wall's top, and what lies outside the map.
    pub(crate) core: Colour,
}

impl Theme {
    /// Flagstones and brick. This is the default.
    #[must_use]
    pub fn stone() -> Self {
        Self::generate(surfaces::flagstones, surfaces::bricks, 0xd9b991, 0x1d1a22)
    }

    /// Dark deck plates and lit panels, against which bullets stand out.
    #[must_use]
    pub fn neon() -> Self {
        Self::generate(surfaces::plates, surfaces::panels, 0x3fc6e8, 0x070912)
    }

    /// Stars, with the walls of [`neon`](Self::neon).
    #[must_use]
    pub fn space() -> Self {
        Self::generate(surfaces::stars, surfaces::panels, 0x3fc6e8, 0x070912)
    }

    /// Scatters these images over the floor, one to a cell.
    ///
    /// # Errors
    /// If there are none, or one is empty or has the wrong number of pixels for its size.
    pub fn with_floors(mut self, images: &[Image]) -> Result<Self, Error> {
        self.floors = self.add(images)?;
        Ok(self)
    }

    /// Scatters these images over the sides of walls, one to a cell. The tops take their colour.
    ///
    /// # Errors
    /// As for [`with_floors`](Self::with_floors).
    pub fn with_walls(mut self, images: &[Image]) -> Result<Self, Error> {
        self.faces = self.add(images)?;
        self.rim = self.atlas.average(self.faces[0]).over(self.core).lit(1.3);
        Ok(self)
    }

    /// Puts this image on doors.
    ///
    /// # Errors
    /// If it is empty, or has the wrong number of pixels for its size.
    pub fn with_door(mut self, image: &Image) -> Result<Self, Error> {
        self.door = self.atlas.add_image(image)?;
        Ok(self)
    }

    fn add(&mut self, images: &[Image]) -> Result<Vec<Texture>, Error> {
        if images.is_empty() {
            return Err(Error::NoImage);
        }
        images.iter().map(|image| self.atlas.add_image(image)).collect()
    }

    fn generate(floor: Surface, face: Surface, rim: u32, core: u32) -> Self {
        let mut atlas = Atlas::default();
        let mut variants = |surface: Surface, count: u32| -> Vec<Texture> {
            (0..count)
                .map(|variant| atlas.add(CELL_TEXELS, |point| surface(point, variant)))
                .collect()
        };
        let (floors, faces) = (variants(floor, 12), variants(face, 12));
        let door = atlas.add(CELL_TEXELS, surfaces::door);
        Self { atlas, floors, faces, door, rim: Colour::rgb(rim), core: Colour::rgb(core) }
    }
}

type Surface = fn(Vec2, u32) -> Colour;

impl Default for Theme {
    fn default() -> Self {
        Self::stone()
    }
}
