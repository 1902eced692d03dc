use heading::glam::Vec4;
use heading_art::Rgba;

use crate::lanes::ROUNDER;

/// A colour and its opacity.
///
/// ```
/// use heading_view::Colour;
///
/// assert_eq!(Colour::rgb(0xff8000).to_pixel(), 0xffff_8000);
/// assert_eq!(Colour::from([255, 128, 0, 0]), Colour::WHITE.faded(0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(
    /// `0xAARRGGBB`, premultiplied.
    pub(crate) u32,
);

impl Colour {
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0x000000);

    /// The opaque colour `0xRRGGBB`.
    #[must_use]
    pub const fn rgb(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// The colour of a team's built-in sprites and bullets: from team 0, green, blue, red,
    /// yellow, violet and pink, and then round again.
    #[must_use]
    pub fn of_team(team: u8) -> Self {
        const TEAMS: [u32; 6] = [0x5fdc6a, 0x35b6ff, 0xff5046, 0xffc233, 0xc77dff, 0xff8fc0];
        Self::rgb(TEAMS[usize::from(team) % TEAMS.len()])
    }

    /// This colour with its opacity multiplied by a number from 0 to 1.
    #[must_use]
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        self.weighted((opacity * 256.0 + 0.5).clamp(0.0, 256.0) as u32)
    }

    /// The colour that lies `share` of the way from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self::from_channels(self.channels().lerp(other.channels(), share.clamp(0.0, 1.0)))
    }

    /// The pixel `0xAARRGGBB`, premultiplied.
    #[must_use]
    pub const fn to_pixel(self) -> u32 {
        self.0
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.0 >> 24 == 0xff
    }

    /// This colour laid over another.
    pub(crate) fn over(self, under: Self) -> Self {
        Self(self.0 + under.weighted(256 - (self.0 >> 24)).0)
    }

    /// Multiplies all four channels by `weight / 256`.
    fn weighted(self, weight: u32) -> Self {
        let red_blue = ((self.0 & 0x00ff_00ff) * weight) >> 8 & 0x00ff_00ff;
        Self(red_blue | ((self.0 >> 8 & 0x00ff_00ff) * weight) & 0xff00_ff00)
    }

    /// Darker below 1 and lighter above, at the same opacity.
    pub(crate) fn lit(self, light: f32) -> Self {
        Self::from_channels(self.channels() * Vec4::new(light, light, light, 1.0))
    }

    pub(crate) fn tinted(self, tint: Self) -> Self {
        Self::from_channels(self.channels() * tint.channels() / 255.0)
    }

    pub(crate) fn average(colours: impl Iterator<Item = Self>) -> Self {
        let add = |(sum, count), colour: Self| (sum + colour.channels().as_dvec4(), count + 1.0);
        let (sum, count) = colours.fold((heading::glam::DVec4::ZERO, 0.0), add);
        Self::from_channels((sum / count).as_vec4())
    }

    /// Blue, green, red and alpha, from 0 to 255.
    pub(crate) fn channels(self) -> Vec4 {
        self.0.to_le_bytes().map(f32::from).into()
    }

    /// No channel ends above alpha, which is what keeps blending from overflowing.
    pub(crate) fn from_channels(channels: Vec4) -> Self {
        let rounded = channels.max(Vec4::ZERO).min(Vec4::splat(255.0)) + ROUNDER;
        let bytes = rounded.to_array().map(|channel| channel.to_bits() as u8);
        Self(u32::from_le_bytes(bytes.map(|byte| byte.min(bytes[3]))))
    }
}

impl From<Rgba> for Colour {
    fn from([red, green, blue, alpha]: Rgba) -> Self {
        let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
        Self(u32::from_be_bytes([alpha, scaled(red), scaled(green), scaled(blue)]))
    }
}
