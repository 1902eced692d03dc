use std::sync::Arc;

use heading::{UVec2, Vec2};
use heading_art::Image;

use crate::{
    Colour, Error,
    built_in::surfaces,
    lanes::OPAQUE,
    texture::{Atlas, Lazy, Texture},
};

/// A ray in a wrapping map may never meet a wall, so it has to stop somewhere.
const MOST_REACH: f32 = 4096.0;

/// The fog, and the ceiling or sky, of the first-person view.
///
/// ```
/// use heading_view::{Atmosphere, Colour};
///
/// let mut swamp = Atmosphere::day();
/// (swamp.fog, swamp.reach) = (Colour::rgb(0x51634a), 12.0);
/// assert!(swamp.reach < Atmosphere::indoors().reach);
/// ```
#[derive(Clone, Debug)]
pub struct Atmosphere {
    /// The colour that far things fade to.
    pub fog: Colour,
    /// How many tiles away they have faded wholly, up to 4,096.
    pub reach: f32,
    pub(crate) atlas: Arc<Lazy<Atlas>>,
    pub(crate) overhead: Texture,
    /// How many tiles the texture spans.
    pub(crate) span: f32,
    /// How many times as far above the eye it is as the tops of the walls are.
    pub(crate) altitude: f32,
}

impl Atmosphere {
    /// A timber ceiling on top of the walls, and darkness in the distance.
    #[must_use]
    pub fn indoors() -> Self {
        Self::generate(0x0b0a12, 30.0, surfaces::timbers, 128, 2.0, 1.0)
    }

    /// Clouds and haze.
    #[must_use]
    pub fn day() -> Self {
        Self::generate(0xcfe2f0, 160.0, surfaces::clouds, 512, 48.0, 18.0)
    }

    /// Stars and darkness.
    #[must_use]
    pub fn night() -> Self {
        Self::generate(0x10142b, 60.0, surfaces::night_sky, 512, 24.0, 18.0)
    }

    /// Puts a ceiling on top of the walls, with this image over every cell.
    ///
    /// # Errors
    /// If the image is empty, or has the wrong number of pixels for its size.
    pub fn with_ceiling(self, image: &Image) -> Result<Self, Error> {
        let mut atlas = Atlas::default();
        let overhead = atlas.add_image(image)?;
        let atlas = Arc::new(Lazy::new(Box::new(|| atlas)));
        Ok(Self { atlas, overhead, span: 1.0, altitude: 1.0, ..self })
    }

    /// The reach, within its limits.
    pub(crate) fn tiles_seen(&self) -> f32 {
        if self.reach < MOST_REACH { self.reach.max(0.01) } else { MOST_REACH }
    }

    /// How much of something this many tiles away shows through the fog, from 0 to 1.
    pub(crate) fn clarity(&self, tiles: f32) -> f32 {
        let near = (1.0 - tiles / self.tiles_seen()).clamp(0.0, 1.0);
        near * near * near
    }

    /// The weight to fade a pixel by, and the fog to add to it.
    pub(crate) fn fogged(&self, clarity: f32, light: f32) -> (u32, u32) {
        let clear = (clarity * 256.0) as u32;
        (
            (clear as f32 * light.min(1.0)) as u32,
            self.fog.faded((256 - clear) as f32 / 256.0).0 & !OPAQUE,
        )
    }

    fn generate(
        fog: u32,
        reach: f32,
        surface: fn(Vec2) -> Colour,
        texels: u32,
        span: f32,
        altitude: f32,
    ) -> Self {
        let overhead = Texture { start: 0, size: UVec2::splat(texels) };
        let atlas = Arc::new(Lazy::new(Box::new(move || {
            let mut atlas = Atlas::default();
            atlas.add(overhead.size, surface);
            atlas
        })));
        Self { fog: Colour::rgb(fog), reach, atlas, overhead, span, altitude }
    }
}
