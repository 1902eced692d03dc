use heading::{IVec2, Vec2, glam::FloatExt};

/// Well-mixed bits for a grid point.
pub(crate) fn hash(point: IVec2, seed: u32) -> u32 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    stir(stir(stir(stir(seed + 1) ^ point.x as u32) ^ point.y as u32)) >> 8
}

/// From 0 to 1, and unrelated from one grid point to the next.
pub(crate) fn chance(point: IVec2, seed: u32) -> f32 {
    hash(point, seed) as f32 / (1 << 24) as f32
}

/// The whole part and the fraction of a point that is not negative. `floor` is far slower.
pub(crate) fn split(point: Vec2) -> (IVec2, Vec2) {
    (point.as_ivec2(), point - point.as_ivec2().as_vec2())
}

/// From -0.5 to 0.5, with `bumps` bumps across the unit square. It repeats without a seam.
pub(crate) fn smooth(point: Vec2, bumps: [i32; 2], seed: u32) -> f32 {
    let bumps = IVec2::from(bumps);
    let (low, within) = split(point * bumps.as_vec2());
    let high = IVec2::select((low + 1).cmplt(bumps), low + 1, IVec2::ZERO);
    let eased = within * within * (3.0 - 2.0 * within);
    let at = |x: usize, y: usize| chance(IVec2::new([low.x, high.x][x], [low.y, high.y][y]), seed);
    at(0, 0).lerp(at(1, 0), eased.x).lerp(at(0, 1).lerp(at(1, 1), eased.x), eased.y) - 0.5
}

/// [`smooth`], with finer and fainter layers added.
pub(crate) fn rough(point: Vec2, bumps: i32, layers: u32, seed: u32) -> f32 {
    let layer = |index: u32| smooth(point, [bumps << index; 2], seed + index) / (1 << index) as f32;
    (0..layers).map(layer).sum()
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
