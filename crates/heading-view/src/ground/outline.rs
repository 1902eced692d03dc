//! Where the materials in and round a cell meet.

use heading::{Blocks, Cell, IVec2, Map, Vec2};

use super::material::Material;

/// In cells: the width of a wall's shadow. Edges that are farther from a cell are left out.
pub(super) const SHADOW: f32 = 0.42;
/// How far to each side of an edge its materials are looked for.
const PROBE: f32 = 0.01;
/// Edges are rounded to this many steps across a cell, so that repeated shapes share a picture.
const STEPS: f32 = 128.0;

const NEIGHBOURS: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// All that decides the look of a cell. Cells with equal outlines share a picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    pub(super) middle: Material,
    /// The sides and corners that the cell shares with its neighbours, where the material changes.
    borders: [Option<[Material; 2]>; 8],
    /// The edges of shapes in and near the cell.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    /// In steps from the cell's corner.
    ends: [[i16; 2]; 2],
    pub(super) material: Material,
    /// What lies on each side. They are the same beside a wall of no thickness.
    pub(super) sides: [Material; 2],
}

impl Outline {
    pub(super) fn of(map: &Map, cell: IVec2) -> Self {
        let steps = NEIGHBOURS.map(IVec2::from);
        let at = |point| Material::at(map, cell, point);
        let (own, around) = (map.cell(cell), steps.map(|step| map.cell(cell + step)));
        let (middle, is_shaped) = (at(Vec2::splat(0.5)), own == Cell::Shaped);
        if !is_shaped && around == [own; 8] {
            return Self { middle, borders: [None; 8], edges: Vec::new() };
        }
        let mut borders = std::array::from_fn(|index| {
            let (step, shaped) = (steps[index], [is_shaped, around[index] == Cell::Shaped]);
            let sides = match shaped {
                [false, false] => [middle, Material::of(map.full(cell + step))],
                _ => [0.5 - PROBE, 0.5 + PROBE].map(|out| at(0.5 + step.as_vec2() * out)),
            };
            // A shape's own edges say where it ends.
            (sides[0] != sides[1] && !shaped[usize::from(sides[0] < sides[1])]).then_some(sides)
        });
        // A corner adds nothing where a side next to it has the same border.
        for (corner, sides) in [(0, [1, 3]), (2, [1, 4]), (5, [3, 6]), (7, [4, 6])] {
            if sides.iter().any(|&side| borders[side] == borders[corner]) {
                borders[corner] = None;
            }
        }
        if !is_shaped && !around.contains(&Cell::Shaped) {
            return Self { middle, borders, edges: Vec::new() };
        }
        let nearby = steps.into_iter().chain([IVec2::ZERO]);
        let shaped = nearby.filter(|&step| map.cell(cell + step) == Cell::Shaped);
        let edges = shaped.flat_map(|step| {
            let source = map.cell_at(map.centre_of(cell + step));
            let local =
                move |point| (point - map.centre_of(source)) / map.tile() + step.as_vec2() + 0.5;
            let edges =
                map.edges(source).map(move |(from, to, blocks)| (local(from), local(to), blocks));
            let near = edges.filter(|&(from, to, _)| {
                (from.min(to) - 1.0).max(-from.max(to)).max_element() < SHADOW
            });
            uncrossed(near.collect()).into_iter().filter_map(move |(from, to, blocks)| {
                let aside = (to - from).perp().normalize_or_zero() * PROBE;
                let sides = [aside, -aside].map(|aside| at(from.midpoint(to) + aside));
                // Overlapping shapes may add up to more than either, as water in leaves does.
                let material = Material::of(blocks).max(sides[0]).max(sides[1]);
                let is_buried = sides == [material; 2];
                let ends =
                    [from, to].map(|end| (end * STEPS).round().to_array().map(|part| part as i16));
                (!is_buried).then_some(Edge { ends, material, sides })
            })
        });
        Self { middle, borders, edges: edges.collect() }
    }

    /// The borders, and then the edges of shapes.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        let borders = NEIGHBOURS.iter().zip(&self.borders).filter_map(|(step, &border)| {
            let ends =
                [0, 1].map(|end| step.map(|way| (end + way).clamp(0, 1) as i16 * STEPS as i16));
            border.map(|sides| Edge { ends, material: sides[1], sides })
        });
        borders.chain(self.edges.iter().copied())
    }
}

impl Edge {
    /// In cells from the cell's corner.
    pub(super) fn ends(&self) -> [Vec2; 2] {
        self.ends.map(|[x, y]| Vec2::new(x.into(), y.into()) / STEPS)
    }
}

/// Cuts edges where they cross, so that each part is either buried in another shape or bare.
fn uncrossed(edges: Vec<(Vec2, Vec2, Blocks)>) -> Vec<(Vec2, Vec2, Blocks)> {
    let parts = edges.iter().flat_map(|&(from, to, blocks)| {
        let crossings = edges.iter().filter_map(|&(start, end, _)| {
            let (offset, area) = (start - from, (to - from).perp_dot(end - start));
            let [ours, theirs] = [end - start, to - from].map(|way| offset.perp_dot(way) / area);
            ((PROBE..1.0 - PROBE).contains(&ours) && (0.0..=1.0).contains(&theirs)).then_some(ours)
        });
        let mut shares: Vec<f32> = crossings.chain([0.0, 1.0]).collect();
        shares.sort_by(f32::total_cmp);
        (1..shares.len())
            .map(move |end| (from.lerp(to, shares[end - 1]), from.lerp(to, shares[end]), blocks))
    });
    parts.collect()
}
