//! What is drawn over the floor and walls, in screen coordinates and sorted into bands.

mod area;
mod picture;

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use heading::{UVec2, Vec2, glam::Affine2};

use self::{area::Area, picture::Picture};
use crate::{
    Colour,
    frame::{BAND_ROWS, Band},
    lanes::{WIDEST, centres},
    region::bounds,
    sprite::Side,
};

/// The most columns whose depths are on the stack at once.
const STRETCH: usize = 2048;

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
struct Entry {
    mark: Mark,
    columns: Range<u32>,
    rows: Range<u32>,
    depth: f32,
}

impl Entry {
    #[inline(always)]
    fn columns_within(&self, first: usize, end: usize) -> Range<usize> {
        first.max(self.columns.start as usize)..end.min(self.columns.end as usize)
    }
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

    /// `place` takes the sprite's own units to the screen.
    pub(crate) fn picture(
        &mut self,
        side: &Side,
        place: Affine2,
        (wash, opacity): (Colour, f32),
        depth: f32,
    ) {
        let place = place * side.place;
        if let Some(picture) = Picture::new(side, place, wash, opacity) {
            let corners =
                [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|c| place.transform_point2(c));
            self.add(Mark::Picture(self.pictures.len() as u32), &corners, 1.0, depth);
            self.pictures.push(picture);
        }
    }

    fn add(&mut self, mark: Mark, points: &[Vec2], margin: f32, depth: f32) {
        let [low, high] = bounds(points.iter().copied());
        let (low, high) = (low - margin, high + margin);
        let (first, end) = ((low + 0.5).as_uvec2(), (high + 0.5).as_uvec2().min(self.screen));
        if first.cmplt(end).all() && points.iter().all(|point| point.is_finite()) {
            let entry = Entry { mark, columns: first.x..end.x, rows: first.y..end.y, depth };
            let bands = first.y as usize / BAND_ROWS..(end.y as usize).div_ceil(BAND_ROWS);
            for band in &mut self.by_band[bands] {
                band.push(entry.clone());
            }
        }
    }

    /// Draws the marks that touch a band.
    #[inline(always)]
    pub(crate) fn draw<S: Simd>(&self, simd: S, band: &mut Band<'_>) {
        for entry in &self.by_band[band.top / BAND_ROWS] {
            let columns = entry.columns_within(0, band.width);
            self.draw_one(simd, &entry.mark, Area::new(band, entry, columns, &[]));
        }
    }

    /// Draws upright marks, except in the columns where a wall or a solid picture is nearer. So a
    /// throng costs little more than its front rank.
    #[inline(always)]
    pub(crate) fn draw_by_depth<S: Simd>(&self, simd: S, band: &mut Band<'_>, walls: &[f32]) {
        let entries = &self.by_band[band.top / BAND_ROWS];
        if entries.is_empty() {
            return;
        }
        for (first, walls) in (0..).step_by(STRETCH).zip(walls.chunks(STRETCH)) {
            // Marks start at any column, and read a whole vector from there.
            let (mut depths, end) = ([0.0; STRETCH + WIDEST], first + walls.len());
            depths[..walls.len()].copy_from_slice(walls);
            for entry in entries.iter().rev() {
                let Mark::Picture(index) = entry.mark else { continue };
                for x in entry.columns_within(first, end).step_by(S::f32s::LEN) {
                    let depths = &mut depths[x - first..][..S::f32s::LEN];
                    let seen = S::f32s::from_slice(simd, depths);
                    if seen.simd_gt(entry.depth).any_true() {
                        let picture = &self.pictures[index as usize];
                        let solid = picture.hides(simd, centres(simd, x), band.top);
                        solid.select(seen.min(entry.depth.next_up()), seen).store_slice(depths);
                    }
                }
            }
            for entry in entries {
                let columns = entry.columns_within(first, end);
                if !columns.is_empty() {
                    let depths = &depths[columns.start - first..];
                    self.draw_one(simd, &entry.mark, Area::new(band, entry, columns, depths));
                }
            }
        }
    }

    #[inline(always)]
    fn draw_one<S: Simd>(&self, simd: S, mark: &Mark, mut area: Area<'_>) {
        match *mark {
            Mark::Glow { centre, radius, colour } => area.glow(simd, centre, radius, colour),
            Mark::Line { from, to, radius, colour } => area.line(simd, from, to, radius, colour),
            Mark::Triangle { corners, colour } => area.triangle(simd, corners, colour),
            Mark::Picture(index) => self.pictures[index as usize].draw(simd, &mut area),
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Frame;

    #[test]
    fn leaving_out_what_is_hidden_changes_no_pixel() {
        let (size, mut random) = (UVec2::new(STRETCH as u32 + 99, 70), fastrand::Rng::with_seed(1));
        let ring = Side::centred(UVec2::new(40, 30), |point| {
            let opacity = 4.0 - (point.distance(Vec2::splat(0.5)) - 0.35).abs() * 20.0;
            Colour::WHITE.mix(Colour::rgb(0xff0000), point.x).faded(opacity)
        });
        let mut marks = Marks::default();
        marks.clear(size);
        for depth in (0..1500).rev().map(|number| (number / 2) as f32) {
            let [centre, scale] = [(); 2].map(|()| Vec2::new(random.f32(), random.f32()));
            let place = Affine2::from_translation(centre * size.as_vec2())
                * Affine2::from_scale(scale * 200.0 - 40.0);
            let wash = Colour::rgb(random.u32(..)).faded(0.5);
            marks.picture(&ring, place, (wash, random.f32() * 5.0), depth);
        }
        let walls = vec![f32::INFINITY; size.x as usize];
        for level in crate::lanes::levels() {
            let [all, seen] = [false, true].map(|by_depth| {
                let mut pixels = vec![Colour::BLACK.0; size.element_product() as usize];
                Frame::of_size(&mut pixels, size).for_each_band(|mut band| match by_depth {
                    true => dispatch!(level, simd => marks.draw_by_depth(simd, &mut band, &walls)),
                    false => dispatch!(level, simd => marks.draw(simd, &mut band)),
                });
                pixels
            });
            assert!(all == seen && all.iter().any(|&pixel| pixel != Colour::BLACK.0));
        }
    }
}
