use std::sync::Arc;

use heading::{Angle, Body, Shape, UVec2, Vec2, glam::Affine2};
use heading_art::Image;

use crate::{
    Colour, Error,
    texture::{Atlas, Lazy, Texture, colours_of},
};

/// The pictures of a thing: one from above, and one or more from the side. Clones share them.
///
/// ```
/// use heading_art::Image;
/// use heading_view::{Error, Placement, Scene, Sprite};
///
/// let red = Sprite::new(&Image::plain([255, 0, 0, 255]))?;
/// Scene::default().add_sprite(&red, Placement::new([48.0, 48.0], 16.0));
/// assert_eq!(Sprite::new(&Image::default()).err(), Some(Error::NoImage));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sprite(Arc<Pictures>);

#[derive(Debug)]
struct Pictures {
    above: Side,
    /// Made when first seen, since many games never show them.
    around: Lazy<Vec<Side>>,
    colour: Colour,
}

/// One picture, and where it lies when the sprite is one unit wide: about the centre if it is
/// from above, and about the middle of the foot if it is from the side.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) atlas: Arc<Atlas>,
    pub(crate) texture: Texture,
    pub(crate) place: Affine2,
}

impl Side {
    pub(crate) fn new(size: UVec2, place: Affine2, colour_at: impl FnMut(Vec2) -> Colour) -> Self {
        // Texels are read in pairs, so there is a spare one at each end.
        let mut atlas = Atlas { texels: vec![0] };
        let texture = atlas.add(size, colour_at);
        atlas.texels.push(0);
        Self { atlas: Arc::new(atlas), texture, place }
    }

    /// A picture that fills the unit square about the centre.
    pub(crate) fn centred(size: UVec2, colour_at: impl FnMut(Vec2) -> Colour) -> Self {
        Self::new(size, Affine2::from_translation(Vec2::splat(-0.5)), colour_at)
    }
}

impl Sprite {
    /// One image for every view. From above, its right is the way that it faces.
    ///
    /// # Errors
    /// If the image is empty, or has the wrong number of pixels for its size.
    pub fn new(image: &Image) -> Result<Self, Error> {
        Self::with_views(image, std::slice::from_ref(image))
    }

    /// An image from above, and images for the first-person view from evenly spaced
    /// directions: the front first, and then round by the sprite's own right.
    ///
    /// # Errors
    /// If `around` is empty, or for any image that [`Sprite::new`] refuses.
    pub fn with_views(above: &Image, around: &[Image]) -> Result<Self, Error> {
        let above = Side::centred(above.size, colours_of(above)?);
        let standing = |image: &Image| {
            let height = image.size.y as f32 / image.size.x as f32;
            let place = Affine2::from_cols(Vec2::X, Vec2::Y * height, Vec2::new(-0.5, -height));
            Ok(Side::new(image.size, place, colours_of(image)?))
        };
        let around: Vec<Side> = around.iter().map(standing).collect::<Result<_, Error>>()?;
        if around.is_empty() {
            return Err(Error::NoImage);
        }
        let average = above.atlas.average(above.texture).channels();
        Ok(Self::from_sides(above, || around, Colour::from_channels(average * 255.0 / average.w)))
    }

    pub(crate) fn from_sides(
        above: Side,
        around: impl FnOnce() -> Vec<Side> + Send + 'static,
        colour: Colour,
    ) -> Self {
        Self(Arc::new(Pictures { above, around: Lazy::new(Box::new(around)), colour }))
    }

    /// What stands for it on the minimap.
    pub(crate) fn colour(&self) -> Colour {
        self.0.colour
    }

    pub(crate) fn above(&self) -> &Side {
        &self.0.above
    }

    /// The picture for a viewer in this direction from a sprite that faces angle zero.
    pub(crate) fn seen_from(&self, direction: Angle) -> &Side {
        let count = self.0.around.len() as u64;
        let nearest = (u64::from(direction.to_bits()) * count + (1 << 31)) >> 32;
        &self.0.around[(nearest % count) as usize]
    }
}

/// Where a sprite stands, and how it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its centre, about which it turns.
    pub position: Vec2,
    /// The way it faces.
    pub heading: Angle,
    /// Its length along the heading, and its width. In first person it is as tall as a picture
    /// of that width.
    pub size: Vec2,
    /// How far its foot is above the floor, in first person.
    pub lift: f32,
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// A colour laid over its shape, such as faded white when it is hit.
    pub flash: Colour,
}

impl Placement {
    /// A square sprite `width` across, facing angle zero.
    #[must_use]
    pub fn new(position: impl Into<Vec2>, width: f32) -> Self {
        Self {
            position: position.into(),
            heading: Angle::ZERO,
            size: Vec2::splat(width),
            lift: 0.0,
            opacity: 1.0,
            flash: Colour::default(),
        }
    }

    /// With the position, heading and size of a body.
    #[must_use]
    pub fn of(body: &Body) -> Self {
        let size = match body.shape {
            Shape::Circle { radius } => Vec2::splat(2.0 * radius),
            Shape::Hull { size, .. } => size,
        };
        Self { heading: body.heading, size, ..Self::new(body.position, 0.0) }
    }
}
