//! Textures, each a colour for every point of the unit square. Any variant fits beside any other.

use heading::{IVec2, Vec2};

use super::noise::{chance, ramp, rough, smooth, split};
use crate::Colour;

/// Walls that face this way are the brightest.
pub(crate) const TOWARD_LIGHT: Vec2 = Vec2::new(-0.45, -0.89);
const TEXEL: f32 = 1.0 / 64.0;

/// One block of a pattern of blocks, as seen from a point on it.
struct Block {
    index: IVec2,
    /// The distance to its nearest side.
    inset: f32,
    /// Whether that side is the top or the left, which face the light.
    toward_light: bool,
}

impl Block {
    fn at(point: Vec2, count: [f32; 2]) -> Self {
        let count = Vec2::from(count);
        let (index, within) = split(point * count);
        let (before, after) =
            ((within / count).min_element(), ((1.0 - within) / count).min_element());
        Self { index, inset: before.min(after), toward_light: before < after }
    }

    /// The light on a bevel that ends `width` from the side.
    fn bevel(&self, width: f32, depth: f32) -> f32 {
        let sign = if self.toward_light { 1.0 } else { -1.0 };
        if self.inset < width { 1.0 + sign * depth } else { 1.0 }
    }
}

fn grain(point: Vec2, seed: u32) -> f32 {
    chance((point / TEXEL).as_ivec2(), seed) - 0.5
}

pub(crate) fn flagstones(point: Vec2, variant: u32) -> Colour {
    let layouts = [[2.0, 2.0], [1.0, 2.0], [2.0, 2.0], [2.0, 1.0], [2.0, 2.0], [1.0, 1.0]];
    let stone = Block::at(point, layouts[variant as usize % layouts.len()]);
    let chipped = stone.inset + 1.2 * TEXEL * smooth(point, [12, 12], variant).min(0.1);
    let colour = Colour::rgb(0x59606e).mix(Colour::rgb(0x68666a), chance(stone.index, variant));
    if chipped < 0.8 * TEXEL {
        return colour.lit(0.66);
    }
    let tone = 0.94 + 0.12 * chance(stone.index, variant + 50);
    let wear = 0.1 * rough(point, 4, 3, variant * 3) + 0.04 * grain(point, variant);
    colour.lit((tone + wear) * stone.bevel(2.0 * TEXEL, 0.09))
}

pub(crate) fn bricks(point: Vec2, variant: u32) -> Colour {
    let (colour, block) = if (0.125..0.875).contains(&point.y) {
        let shift = ((point.y * 8.0) as i32 % 2) as f32 * 0.125;
        let brick = Block::at(Vec2::new(point.x + shift, point.y), [4.0, 8.0]);
        // A brick that two cells share must look the same in both.
        let shared = shift > 0.0 && brick.index.x % 4 == 0;
        let (index, seed) =
            if shared { (brick.index.with_x(0), 0) } else { (brick.index, variant) };
        let clay = Colour::rgb(0xb5654a).mix(Colour::rgb(0xc98f62), chance(index, seed));
        (clay.lit(0.8 + 0.25 * chance(index, seed + 50)), brick)
    } else {
        let coping = if point.y < 0.5 { 0xd9b991 } else { 0x8b8078 };
        (Colour::rgb(coping), Block::at(point, [2.0, 8.0]))
    };
    let mortar = !block.toward_light && block.inset < TEXEL;
    let colour =
        if mortar { Colour::rgb(0x54423c) } else { colour.lit(block.bevel(1.0 * TEXEL, 0.14)) };
    let damp =
        || point.y - 0.72 + 0.45 * rough(point, 4, 4, variant * 5) - 0.6 * (point.x - 0.5).abs();
    let moss = if variant % 4 == 1 { 0.75 * ramp(0.0, 0.12, damp()) } else { 0.0 };
    let wear = 0.14 * rough(point, 8, 2, variant) + 0.07 * grain(point, variant);
    colour.mix(Colour::rgb(0x5d7a3c), moss).lit((1.0 + wear) * standing_light(point))
}

/// Walls darken toward the floor, which seats them on it.
pub(crate) fn standing_light(point: Vec2) -> f32 {
    1.05 - 0.4 * ramp(0.45, 1.15, point.y)
}

pub(crate) fn plates(point: Vec2, variant: u32) -> Colour {
    let plate = Block::at(point, [1.0, 1.0]);
    let from_middle = (point - 0.5).abs();
    let steel = Colour::rgb(0x1b2236).lit(0.92 + 0.16 * chance(IVec2::ZERO, variant));
    let rivet = from_middle.distance(Vec2::splat(0.39)) < 1.5 * TEXEL;
    let vent = variant == 0 && from_middle.max_element() < 0.25 && (point.y * 16.0).fract() < 0.5;
    match () {
        () if plate.inset < TEXEL => Colour::rgb(0x27385a),
        () if rivet => steel.lit(1.5),
        () if vent => steel.lit(0.65),
        () => steel.lit(1.0 + 0.12 * smooth(point, [2, 32], variant)),
    }
}

pub(crate) fn panels(point: Vec2, variant: u32) -> Colour {
    let panel = Block::at(point, [if variant.is_multiple_of(3) { 1.0 } else { 2.0 }, 2.0]);
    let steel = Colour::rgb(0x3a4868).lit(0.9 + 0.2 * chance(panel.index, variant));
    let steel =
        if panel.inset < TEXEL { steel.lit(0.5) } else { steel.lit(panel.bevel(2.0 * TEXEL, 0.2)) };
    let from_strip = (point.y - 0.14).abs().min((point.y - 0.92).abs() + TEXEL);
    let lit = steel.lit(standing_light(point) + 0.1 * smooth(point, [32, 2], variant));
    let glow = lit.mix(Colour::rgb(0x3fc6e8), 0.55 * ramp(0.12, 0.0, from_strip));
    if from_strip < 1.6 * TEXEL { Colour::rgb(0xc4f5ff) } else { glow }
}

pub(crate) fn stars(point: Vec2, variant: u32) -> Colour {
    let star = |index: i32| {
        let draw = |what| chance(IVec2::new(index, what), variant);
        let centre = Vec2::new(draw(0), draw(1)) * 0.9 + 0.05;
        let size = draw(2) * draw(2) * draw(2);
        ramp((1.1 + 1.6 * size) * TEXEL, 0.0, point.distance(centre)) * (0.25 + 0.75 * size)
    };
    Colour::rgb(0x070912).mix(Colour::rgb(0xdfe8ff), (0..variant as i32 % 3).map(star).sum())
}

pub(crate) fn door(point: Vec2) -> Colour {
    let (frame, from_middle) = (Block::at(point, [1.0, 1.0]), (point - 0.5).abs());
    let steel = Colour::rgb(0x4f8794).lit(1.0 + 0.14 * smooth(point, [32, 2], 0));
    let rivet = ((point * 8.0).fract() - 0.5).length() < 0.17 && frame.inset < 0.125;
    let stripe = ((point.x + point.y) * 6.0).fract() < 0.5;
    let colour = match () {
        () if frame.inset < TEXEL => steel.lit(0.4),
        () if rivet => steel.lit(1.5),
        () if frame.inset < 0.125 => steel.lit(0.8 * frame.bevel(2.0 * TEXEL, 0.3)),
        () if frame.inset < 0.125 + TEXEL => steel.lit(0.5),
        () if from_middle.y < 0.09 => Colour::rgb(if stripe { 0xf2bd3a } else { 0x2a2830 }),
        () if from_middle.y < 0.09 + TEXEL => steel.lit(0.5),
        () => steel,
    };
    colour.lit(standing_light(point))
}

pub(crate) fn water(point: Vec2) -> Colour {
    let swell = smooth(point, [3, 9], 7) + 0.5 * smooth(point, [7, 14], 8);
    Colour::rgb(0x2b6fa3)
        .mix(Colour::rgb(0x8fd0ec), 0.08 + 0.3 * ramp(0.25, 0.5, swell) + 0.12 * swell)
}

pub(crate) fn leaves(point: Vec2) -> Colour {
    Colour::rgb(0x2c5a34).mix(Colour::rgb(0x79b04e), 0.45 + 0.9 * rough(point, 8, 3, 3))
}

/// Two cells each way.
pub(crate) fn timbers(point: Vec2) -> Colour {
    let (bay, plank) = (Block::at(point, [2.0, 2.0]), Block::at(point, [2.0, 12.0]));
    let wood = Colour::rgb(0x745a42).lit(1.0 + 0.22 * smooth(point, [6, 96], 1));
    let lamp = point.distance(Vec2::splat(0.25));
    let colour = match () {
        () if bay.inset < 0.04 => Colour::rgb(0x4b382b).lit(1.0 + 0.2 * rough(point, 16, 2, 2)),
        () if plank.inset < 0.005 => wood.lit(0.6),
        () => wood
            .lit((0.8 + 0.3 * chance(plank.index, 0)) * (0.6 + 0.4 * ramp(0.03, 0.09, bay.inset))),
    };
    match () {
        () if lamp < 0.035 => Colour::rgb(0xffedb8),
        () if lamp < 0.047 => Colour::rgb(0x8a6a3a),
        () => colour.mix(Colour::rgb(0xe0a558), 0.4 * ramp(0.22, 0.0, lamp)),
    }
}

pub(crate) fn clouds(point: Vec2) -> Colour {
    let density = rough(point, 4, 5, 11);
    let cloud = Colour::WHITE.mix(Colour::rgb(0xd3dcea), ramp(0.25, 0.6, density));
    Colour::rgb(0x3f86dc).mix(cloud, ramp(0.0, 0.38, density))
}

pub(crate) fn night_sky(point: Vec2) -> Colour {
    let nebula =
        Colour::rgb(0x05060f).mix(Colour::rgb(0x2b2152), ramp(-0.2, 0.7, rough(point, 3, 4, 5)));
    nebula.mix(Colour::WHITE, ramp(0.995, 1.0, chance((point * 512.0).as_ivec2(), 0)))
}

/// The light on the stones along the top of a wall.
pub(crate) fn coping(point: Vec2) -> f32 {
    let stone = Block::at(point + 0.25, [2.0, 2.0]);
    let joint = if stone.inset < TEXEL { 0.75 } else { 1.0 };
    joint + 0.1 * rough(point, 4, 3, 9)
}

/// Across a door's slab, from above.
pub(crate) fn door_top(point: Vec2) -> Colour {
    Colour::rgb(match (point.y - 0.5).abs() {
        ..0.12 => 0xf2bd3a,
        ..0.37 => 0x4f8794,
        _ => 0x1c3038,
    })
}
