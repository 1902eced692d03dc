//! What the theme shows a place to be made of, by what it stops.

use heading::{Blocks, Cell, IVec2, Map, UVec2, Vec2};

/// In cells: more than the rounding of coordinates.
const MARGIN: f32 = 1.0 / 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Material {
    Floor,
    Water,
    Glass,
    Leaves,
    Wall,
}

impl Material {
    pub(super) fn of(blocks: Blocks) -> Self {
        match [Blocks::SIGHT, Blocks::SHOTS, Blocks::BODIES].map(|kind| blocks.contains(kind)) {
            [true, false, false] => Self::Leaves,
            [true, ..] => Self::Wall,
            [false, true, _] => Self::Glass,
            [false, false, true] => Self::Water,
            [false, false, false] => Self::Floor,
        }
    }

    /// At a point that is given in cells from the corner of `cell`. Doors move, so they are
    /// drawn apart.
    pub(super) fn at(map: &Map, cell: IVec2, point: Vec2) -> Self {
        let holder = cell + (point + 1.0).as_ivec2() - 1;
        if map.cell(holder) != Cell::Shaped {
            return Self::of(map.full(holder));
        }
        let point = map.centre_of(cell) + (point - 0.5) * map.tile();
        Self::of(Blocks::ALL.iter().filter(|&kind| map.is_solid(point, kind)).collect())
    }

    /// At each texel of a cell, row by row. There are none unless it is shaped.
    pub(super) fn throughout(map: &Map, cell: IVec2, texels: UVec2) -> Vec<Self> {
        if map.cell(cell) != Cell::Shaped {
            return Vec::new();
        }
        let local = |point| (point - map.centre_of(cell)) / map.tile() + 0.5;
        let edges: Vec<_> = map.edges(cell).map(|(from, to, _)| [from, to].map(local)).collect();
        // Looking one up is slow, so it is done only where an edge may lie between two texels.
        let (size, mut may_differ) = (texels.as_vec2(), vec![false; texels.x as usize]);
        let mut materials = vec![Self::Floor; texels.element_product() as usize];
        for (y, row) in materials.chunks_mut(may_differ.len()).enumerate() {
            let y = (y as f32 + 0.5) / size.y;
            may_differ.fill(false);
            for span in edges.iter().filter_map(|&edge| span(edge, y)) {
                let [first, last] = span.map(|x| (x.min(1.0) * size.x + 0.5) as usize);
                may_differ.iter_mut().take(last + 1).skip(first).for_each(|it| *it = true);
            }
            for x in (0..row.len()).filter(|&x| x == 0 || may_differ[x]) {
                row[x..].fill(Self::at(map, cell, Vec2::new((x as f32 + 0.5) / size.x, y)));
            }
        }
        materials
    }
}

/// The least and greatest x at which an edge may cross a level line.
fn span([from, to]: [Vec2; 2], y: f32) -> Option<[f32; 2]> {
    let is_near = from.y.min(to.y) - MARGIN < y && y < from.y.max(to.y) + MARGIN;
    is_near.then(|| {
        let share = |y: f32| ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let [a, b] = [y - MARGIN, y + MARGIN].map(|y| from.lerp(to, share(y)).x);
        [a.min(b) - MARGIN, a.max(b) + MARGIN]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::region::cells;

    #[test]
    fn the_materials_of_a_cell_are_those_found_texel_by_texel() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..600 {
            let mut map = Map::new([3, 3], [32.0, 24.0]).unwrap();
            for _ in 0..1 + round % 3 {
                // Corners on whole pixels make level edges, and edges through texels' centres.
                let step = [0.01, 1.0, 12.0][round / 3 % 3];
                let corners = [(); 3].map(|()| {
                    (Vec2::new(random.f32(), random.f32()) * map.size() / step).round() * step
                });
                map.add_polygon(&corners, Blocks::from_bits_truncate(random.u8(1..8))).unwrap();
            }
            let (cell, texels) = (IVec2::ONE, UVec2::new(random.u32(1..70), random.u32(1..70)));
            if map.cell(cell) == Cell::Shaped {
                let centres = cells(texels).map(|texel| (texel.as_vec2() + 0.5) / texels.as_vec2());
                let right = centres.map(|point| Material::at(&map, cell, point));
                assert!(right.eq(Material::throughout(&map, cell, texels)), "round {round}");
            }
        }
    }
}
