//! The built-in look of walls from above: a lit rim on the wall, and a shadow beside it.

use heading::{Vec2, glam::Vec4};

use super::{
    material::Material,
    outline::{Edge, Outline, SHADOW},
};
use crate::{
    Colour, Theme,
    built_in::{noise::ramp, surfaces},
};

/// In cells.
const RIM: f32 = 0.2;
/// How far in the top of a wall goes on darkening.
const FADE: f32 = 0.6;
/// Half the width that a wall of no thickness is drawn with.
const THIN: f32 = 0.05;
const GLASS: Colour = Colour::rgb(0x9fdcf0);

/// The most texels that are measured together.
const LONGEST_RUN: usize = 64;

/// Paints the row of a page at `y`, over a floor. With no `materials`, it is all of the middle's.
pub(super) fn paint_row(
    (y, row): (f32, &mut [u32]),
    (outline, materials): (&Outline, &[Material]),
    theme: &Theme,
    floor_at: impl Fn(Vec2) -> Colour,
) {
    let (mut first, width) = (0, row.len());
    while first < width {
        let rest = materials.get(first..).unwrap_or_default();
        let (here, length) = match rest.chunk_by(PartialEq::eq).next() {
            Some(same) => (same[0], same.len()),
            None => (outline.middle, width - first),
        };
        let run = Run { outline, here, y, first, length: length.min(LONGEST_RUN), width };
        run.paint(&mut row[first..][..run.length], theme, &floor_at);
        first += run.length;
    }
}

/// Texels side by side that have one material, and so heed the same edges.
struct Run<'a> {
    outline: &'a Outline,
    here: Material,
    y: f32,
    first: usize,
    length: usize,
    /// The texels across the whole cell.
    width: usize,
}

impl Run<'_> {
    fn paint(&self, texels: &mut [u32], theme: &Theme, floor_at: impl Fn(Vec2) -> Colour) {
        let here = self.here;
        let ends_here = |edge: &Edge| edge.sides[0] != edge.sides[1] && edge.sides.contains(&here);
        let is_thin = |edge: &Edge| here < edge.material && !edge.sides.contains(&edge.material);
        let is_wall = |edge: &Edge| edge.material == Material::Wall;

        if here == Material::Floor {
            self.each(texels, |_, point| floor_at(point));
        } else {
            let to_edge = self.ways(ends_here, FADE).unwrap_or(Ways::FAR);
            self.each(texels, |index, point| {
                let way = to_edge.at(index);
                let bank = |dark: f32| 1.0 - dark + dark * ramp(0.0, RIM, way.length());
                match here {
                    Material::Water => surfaces::water(point).lit(bank(0.4)),
                    Material::Leaves => surfaces::leaves(point).lit(bank(0.3)),
                    Material::Glass => {
                        floor_at(point).mix(GLASS, if way.length() < THIN { 0.9 } else { 0.4 })
                    }
                    _ => wall_top(way, point, theme),
                }
            });
        }
        if here != Material::Wall {
            self.near(texels, is_wall, SHADOW, |low, gap| {
                low.lit(1.0 - 0.5 * ramp(SHADOW, -0.1, gap))
            });
            self.near(texels, |edge| is_thin(edge) && !is_wall(edge), THIN, |_, _| GLASS);
            self.near(texels, |edge| is_thin(edge) && is_wall(edge), THIN, |_, _| theme.rim);
        }
    }

    fn each(&self, texels: &mut [u32], colour_at: impl Fn(usize, Vec2) -> Colour) {
        for (index, texel) in texels.iter_mut().enumerate() {
            let x = ((self.first + index) as i32 as f32 + 0.5) / self.width as f32;
            *texel = colour_at(index, Vec2::new(x, self.y)).0;
        }
    }

    /// Changes the texels that are within `reach` of a wanted edge, by how far off it is.
    fn near(
        &self,
        texels: &mut [u32],
        wanted: impl Fn(&Edge) -> bool,
        reach: f32,
        change: impl Fn(Colour, f32) -> Colour,
    ) {
        let Some(ways) = self.ways(wanted, reach) else { return };
        for (index, texel) in texels.iter_mut().enumerate() {
            let square = ways.at(index).length_squared();
            if square < reach * reach {
                *texel = change(Colour(*texel), square.sqrt()).0;
            }
        }
    }

    /// The shortest way from each texel to a wanted edge, unless none is within `reach` of the row.
    fn ways(&self, wanted: impl Fn(&Edge) -> bool, reach: f32) -> Option<Ways> {
        let mut ways = None;
        for [from, to] in self.outline.edges().filter(wanted).map(|edge| edge.ends()) {
            if from.y.min(to.y) > self.y + reach || from.y.max(to.y) < self.y - reach {
                continue;
            }
            let Ways(fours) = ways.get_or_insert(Ways::FAR);
            let along = to - from;
            let to_share = -along / along.length_squared().max(1e-9);
            let mut centres = Vec4::new(0.5, 1.5, 2.5, 3.5) + self.first as f32;
            for [best_x, best_y] in &mut fours[..self.length.div_ceil(4)] {
                let (x, y) = (from.x - centres / self.width as f32, from.y - self.y);
                let share = (x * to_share.x + y * to_share.y).max(Vec4::ZERO).min(Vec4::ONE);
                let (x, y) = (x + share * along.x, y + share * along.y);
                let is_nearer = (x * x + y * y).cmplt(*best_x * *best_x + *best_y * *best_y);
                *best_x = Vec4::select(is_nearer, x, *best_x);
                *best_y = Vec4::select(is_nearer, y, *best_y);
                centres += 4.0;
            }
        }
        ways
    }
}

/// For each four texels of a run, the x and the y of their ways.
struct Ways([[Vec4; 2]; LONGEST_RUN / 4]);

impl Ways {
    const FAR: Self = Self([[Vec4::ONE; 2]; LONGEST_RUN / 4]);

    fn at(&self, index: usize) -> Vec2 {
        let [x, y] = &self.0[index / 4];
        Vec2::new(x.as_ref()[index % 4], y.as_ref()[index % 4])
    }
}

fn wall_top(to_edge: Vec2, point: Vec2, theme: &Theme) -> Colour {
    let inset = to_edge.length();
    let facing_light = || to_edge.dot(surfaces::TOWARD_LIGHT) / inset;
    let rim = || theme.rim.lit(surfaces::coping(point));
    match () {
        () if inset < 0.02 => theme.core,
        () if inset < 0.06 => rim().lit(0.85 + 0.25 * facing_light()),
        () if inset < RIM => rim().lit(0.9),
        () if inset < RIM + 0.04 => rim().lit(0.5 - 0.12 * facing_light()),
        () => theme.core.mix(theme.rim, 0.1 * ramp(FADE, RIM, inset)),
    }
}
