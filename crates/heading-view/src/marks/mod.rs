//! What is drawn over the floor and walls, in screen coordinates and sorted into bands.

mod area;

use std::ops::Range;

use fearless_simd::Simd;
use heading::{UVec2, Vec2, glam::Affine2};

use self::area::Area;
use crate::{
    Colour, Sprite,
    frame::{BAND_ROWS, Band},
    texture::Texture,
};

/// How far a glow's halo reaches, in radii.
pub(crate) const HALO: f32 = 2.0;

#[derive(Clone, Debug)]
enum Mark {
    Glow {
        centre: Vec2,
        radius: f32,
        colour: Colour,
    },
    Line {
        from: Vec2,
        to: Vec2,
        radius: f32,
        colour: Colour,
    },
    /// Triangles that share a side share no pixels and leave none out.
    Triangle {
        corners: [Vec2; 3],
        colour: Colour,
    },
    /// Its index among the pictures.
    Picture(u32),
}

#[derive(Clone, Debug)]
struct Picture {
    sprite: Sprite,
    texture: Texture,
    to_texels: Affine2,
    /// Narrows the blend between texels to one screen pixel, so that pixel art stays crisp.
    sharpness: Vec2,
    /// Laid over the sprite's own shape: fog, or a flash.
    wash: Colour,
    opacity: f32,
}

#[derive(Clone, Debug)]
struct Entry {
    mark: Mark,
    columns: Range<u32>,
    rows: Range<u32>,
    depth: f32,
}

/// The marks of one frame, back to front.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    screen: UVec2,
    pictures: Vec<Picture>,
    /// Each band has its own copies, in a row, since another thread would stall on scattered ones.
    by_band: Vec<Vec<Entry>>,
}

impl Marks {
    pub(crate) fn clear(&mut self, screen: UVec2) {
        self.screen = screen;
        self.pictures.clear();
        self.by_band.resize_with((screen.y as usize).div_ceil(BAND_ROWS), Vec::new);
        self.by_band.iter_mut().for_each(Vec::clear);
    }

    pub(crate) fn glow(&mut self, centre: Vec2, radius: f32, colour: Colour, depth: f32) {
        // A smaller one would flicker as it passed between the centres of pixels.
        let radius = radius.max(1.0);
        self.add(Mark::Glow { centre, radius, colour }, &[centre], radius * HALO, depth);
    }

    pub(crate) fn line(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        self.add(Mark::Line { from, to, radius, colour }, &[from, to], radius + 0.5, 0.0);
    }

    pub(crate) fn triangle(&mut self, mut corners: [Vec2; 3], colour: Colour) {
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        self.add(Mark::Triangle { corners, colour }, &corners, 0.5, 0.0);
    }

    /// Adds one of a sprite's textures. `place` takes its unit square to the screen.
    pub(crate) fn picture(
        &mut self,
        (sprite, texture): (&Sprite, Texture),
        place: Affine2,
        (wash, opacity): (Colour, f32),
        depth: f32,
    ) {
        let on_screen = Vec2::new(place.x_axis.length(), place.y_axis.length());
        // Blending two texels each way hides less than skipping them shows, so halve early.
        let texture = texture.reduced((texture.size.as_vec2() / on_screen).max_element() * 1.2);
        let to_texels = Affine2::from_scale(texture.size.as_vec2()) * place.inverse();
        let sharpness = (on_screen / texture.size.as_vec2()).max(Vec2::ONE);
        if to_texels.is_finite() {
            let corners =
                [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|c| place.transform_point2(c));
            let sprite = sprite.clone();
            let picture = Picture { sprite, texture, to_texels, sharpness, wash, opacity };
            self.add(Mark::Picture(self.pictures.len() as u32), &corners, 1.0, depth);
            self.pictures.push(picture);
        }
    }

    fn add(&mut self, mark: Mark, points: &[Vec2], margin: f32, depth: f32) {
        let low = points.iter().copied().fold(Vec2::INFINITY, Vec2::min) - margin;
        let high = points.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max) + margin;
        let (first, end) = ((low + 0.5).as_uvec2(), (high + 0.5).as_uvec2().min(self.screen));
        if first.cmplt(end).all() && points.iter().all(|point| point.is_finite()) {
            let entry = Entry { mark, columns: first.x..end.x, rows: first.y..end.y, depth };
            for band in first.y as usize / BAND_ROWS..(end.y as usize).div_ceil(BAND_ROWS) {
                self.by_band[band].push(entry.clone());
            }
        }
    }

    /// Draws the marks that touch a band. Each is hidden in the columns where `depths` is
    /// nearer than it. With no depths, nothing is hidden.
    #[inline(always)]
    pub(crate) fn draw<S: Simd>(&self, simd: S, band: &mut Band<'_>, depths: &[f32]) {
        for Entry { mark, columns, rows, depth } in &self.by_band[band.top / BAND_ROWS] {
            let mut area = Area::new(band, columns, rows, (depths, *depth));
            match *mark {
                Mark::Glow { centre, radius, colour } => area.glow(simd, centre, radius, colour),
                Mark::Line { from, to, radius, colour } => {
                    area.line(simd, from, to, radius, colour)
                }
                Mark::Triangle { corners, colour } => area.triangle(simd, corners, colour),
                Mark::Picture(index) => area.picture(simd, &self.pictures[index as usize]),
            }
        }
    }
}
