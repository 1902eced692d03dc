//! Casts a ray for each column, and draws the walls that they meet.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use heading::{Blocks, Hit, Vec2};

use super::Eye;
use crate::{
    built_in::surfaces::TOWARD_LIGHT,
    frame::Band,
    gather::gather,
    ground::Ground,
    lanes::{OPAQUE, WIDEST, fade, load, mix, store, weights, whole},
    texture::Texture,
    threads::for_each_chunk,
};

/// The groups of columns that are cast as one fan.
const FAN: usize = 8;
/// The most texels down a band that are fetched ahead of its rows.
const FETCHED: usize = 8;

/// The walls in some neighbouring columns of the screen.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Columns {
    /// How many pixels the wall reaches above the horizon, and below it.
    reach: [f32; WIDEST],
    /// The atlas index of the top of its strip of texture, and of one texel down from there.
    top: [u32; WIDEST],
    stride: [u32; WIDEST],
    /// The strip's height, and the texels that each pixel goes down it.
    texels: [f32; WIDEST],
    step: [f32; WIDEST],
    /// A pixel is its texel faded by `light`, plus `fog`.
    light: [u32; WIDEST],
    fog: [u32; WIDEST],
    /// Rows this close to the horizon are all wall.
    pub(super) covered: f32,
    /// Rows this far from it have no wall.
    clear: f32,
}

pub(super) fn cast(eye: &Eye<'_>, hits: &mut [Option<Hit>]) {
    for_each_chunk(hits, FAN * WIDEST, |index, hits| {
        let rays: [_; FAN * WIDEST] =
            std::array::from_fn(|x| eye.ray((index * FAN * WIDEST + x) as f32 + 0.5));
        eye.map.cast_rays(eye.position, &rays, eye.far(), Blocks::SIGHT, hits);
    });
}

/// It is never zero, even from inside a wall.
pub(super) fn depth(eye: &Eye<'_>, hit: &Hit) -> f32 {
    hit.distance.max(eye.wall_height * 1e-3)
}

/// Works out where the wall in each column is on the screen, and how it looks.
pub(super) fn measure(
    eye: &Eye<'_>,
    ground: &Ground,
    hits: &[Option<Hit>],
    columns: &mut [Columns],
) {
    for_each_chunk(columns, FAN, |index, groups| {
        let mut last_face = None;
        for (group, columns) in groups.iter_mut().enumerate() {
            *columns = Columns::default();
            for lane in 0..WIDEST {
                let x = (index * FAN + group) * WIDEST + lane;
                let Some(hit) = &hits[x] else { continue };
                let face = last_face
                    .filter(|face: &Face| face.holds(hit))
                    .unwrap_or_else(|| Face::new(eye, ground, hit));
                columns.set(lane, eye, &face, hit, eye.ray(x as f32 + 0.5));
                last_face = Some(face);
            }
            columns.covered = columns.reach.into_iter().fold(f32::INFINITY, f32::min) - 0.5;
            columns.clear = columns.reach.into_iter().fold(0.0, f32::max) + 0.5;
        }
    });
}

/// What all the rays that meet one flat side of one cell have in common.
#[derive(Clone, Copy)]
struct Face {
    first_hit: Hit,
    texture: Texture,
    /// The widths of the texture that a step across the level moves along it, to the right.
    along: Vec2,
    /// How far the texture has slid, on a door.
    slid: f32,
    light: f32,
}

impl Face {
    fn new(eye: &Eye<'_>, ground: &Ground, hit: &Hit) -> Self {
        let along = (-hit.normal.perp() / eye.map.tile()).normalize_or_zero();
        let (texture, door) = (ground.face(eye.map, hit.cell), eye.map.door(hit.cell));
        let slid = door.map_or(0.0, |door| door.openness() * along[door.axis as usize]);
        let light = 0.84 + 0.17 * hit.normal.dot(TOWARD_LIGHT);
        Self { first_hit: *hit, texture, along: along / eye.map.tile(), slid, light }
    }

    fn holds(&self, hit: &Hit) -> bool {
        (self.first_hit.cell, self.first_hit.normal) == (hit.cell, hit.normal)
    }
}

impl Columns {
    fn set(&mut self, lane: usize, eye: &Eye<'_>, face: &Face, hit: &Hit, ray: Vec2) {
        let depth = depth(eye, hit);
        let pixel = depth / eye.focal;
        // At a slant a pixel covers more of the wall across than down. Half way blurs too little
        // to notice, and sparkles too little.
        let slant = 1.0 / ray.dot(hit.normal).abs();
        let footprint = pixel / eye.wall_height * (0.6 * slant).max(1.0);
        let texture = face.texture.reduced(footprint * face.texture.size.y as f32);
        let across = (hit.point - eye.map.origin()).dot(face.along) + face.slid;
        let fraction = across - (across as i32) as f32 + f32::from(across < 0.0);
        let clarity = eye.clarity(depth);

        self.reach[lane] = eye.wall_height / 2.0 / pixel;
        self.top[lane] =
            texture.start + ((fraction * texture.size.x as f32) as u32).min(texture.size.x - 1);
        self.stride[lane] = texture.size.x;
        self.texels[lane] = texture.size.y as f32;
        self.step[lane] = texture.size.y as f32 * pixel / eye.wall_height;
        (self.light[lane], self.fog[lane]) = eye.atmosphere.fogged(clarity, face.light);
    }
}

/// Draws the walls over the floor and ceiling, with smooth tops and bottoms.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    band: &mut Band<'_>,
    eye: &Eye<'_>,
    ground: &Ground,
    columns: &[Columns],
) {
    let atlas = ground.texels();
    let first = band.top as f32 + 0.5 - eye.centre.y;
    let last = first + (band.pixels.len() / band.width - 1) as f32;
    let mut fetched = [S::u32s::splat(simd, 0); FETCHED];
    for x in (0..band.width).step_by(S::u32s::LEN) {
        let (group, lanes) = (&columns[x / WIDEST], x % WIDEST..x % WIDEST + S::u32s::LEN);
        if first >= group.clear || -last >= group.clear {
            continue;
        }
        let strips = Strips::load(simd, group, lanes);
        // Near walls have few texels in a band, so fetch those once, and choose among them.
        let highest = strips.texel_rows(first);
        let count = (strips.texel_rows(last) - highest).reduce_max() as usize + 1;
        for (down, colours) in (0..).zip(fetched.get_mut(..count).into_iter().flatten()) {
            *colours = strips.colours(simd, atlas, highest + down);
        }
        for (y, row) in band.rows() {
            let below = y - eye.centre.y;
            if below.abs() >= group.clear {
                continue;
            }
            let texel_rows = strips.texel_rows(below);
            let mut wall = match count {
                ..=2 => texel_rows.simd_eq(highest).select(fetched[0], fetched[1]),
                3..=FETCHED => choose::<S>(&fetched, texel_rows - highest),
                _ => strips.colours(simd, atlas, texel_rows),
            };
            if below.abs() > group.covered {
                let cover = (strips.reach - (below.abs() - 0.5)).min(strips.reach * 2.0);
                wall = mix(simd, load(simd, row, x), wall, weights::<S>(cover));
            }
            store::<S>(row, x, wall);
        }
    }
}

/// For each lane, that lane of the vector that `choices` names.
#[inline(always)]
fn choose<S: Simd>(vectors: &[S::u32s; FETCHED], choices: S::u32s) -> S::u32s {
    let mut chosen = vectors[0];
    for (index, &vector) in (1..).zip(&vectors[1..]) {
        chosen = choices.simd_eq(index).select(vector, chosen);
    }
    chosen
}

/// One vector's worth of [`Columns`].
struct Strips<S: Simd> {
    reach: S::f32s,
    texels: S::f32s,
    step: S::f32s,
    top: S::u32s,
    stride: S::u32s,
    light: S::u32s,
    fog: S::u32s,
}

impl<S: Simd> Strips<S> {
    #[inline(always)]
    fn load(simd: S, group: &Columns, lanes: Range<usize>) -> Self {
        Self {
            reach: S::f32s::from_slice(simd, &group.reach[lanes.clone()]),
            texels: S::f32s::from_slice(simd, &group.texels[lanes.clone()]),
            step: S::f32s::from_slice(simd, &group.step[lanes.clone()]),
            top: S::u32s::from_slice(simd, &group.top[lanes.clone()]),
            stride: S::u32s::from_slice(simd, &group.stride[lanes.clone()]),
            light: S::u32s::from_slice(simd, &group.light[lanes.clone()]),
            fog: S::u32s::from_slice(simd, &group.fog[lanes]),
        }
    }

    /// How many texels down its strip each column is, this many pixels below the horizon.
    #[inline(always)]
    fn texel_rows(&self, below: f32) -> S::u32s {
        whole::<S>((self.step * below + self.texels * 0.5).min(self.texels - 1.0).max(0.0))
    }

    #[inline(always)]
    fn colours(&self, simd: S, atlas: &[u32], texel_rows: S::u32s) -> S::u32s {
        let texels = gather(simd, atlas, self.top + texel_rows * self.stride);
        (fade::<S>(texels, self.light) + self.fog) | OPAQUE
    }
}
