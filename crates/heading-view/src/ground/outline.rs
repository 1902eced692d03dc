//! The built-in look of walls from above: a lit rim on the wall, and a shadow beside it.

use heading::{Blocks, Cell, IVec2, Map, Vec2};

use crate::{
    Colour, Theme,
    built_in::{noise::ramp, surfaces},
};

/// In cells. Nothing that is drawn for an edge reaches farther from it.
const SHADOW: f32 = 0.42;
const RIM: f32 = 0.2;
/// Half the width that a wall of no thickness is drawn with.
const THIN: f32 = 0.05;
/// How far to each side of an edge its materials are looked for.
const PROBE: f32 = 0.01;
/// Edges are rounded to this many steps across a cell, so that repeated shapes share a picture.
const STEPS: f32 = 128.0;

const GLASS: Colour = Colour::rgb(0x9fdcf0);

const NEIGHBOURS: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Material {
    Floor,
    Water,
    Glass,
    Leaves,
    Wall,
}

impl Material {
    fn of(blocks: Blocks) -> Self {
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
    fn at(map: &Map, cell: IVec2, point: Vec2) -> Self {
        let holder = cell + (point + 1.0).as_ivec2() - 1;
        if map.cell(holder) != Cell::Shaped {
            return Self::of(map.full(holder));
        }
        let point = map.centre_of(cell) + (point - 0.5) * map.tile();
        Self::of(Blocks::ALL.iter().filter(|&kind| map.is_solid(point, kind)).collect())
    }
}

/// All that decides the look of a cell. Cells with equal outlines share a picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    middle: Material,
    /// The sides and corners that the cell shares with its neighbours, where the material changes.
    borders: [Option<[Material; 2]>; 8],
    /// The edges of shapes in and near the cell.
    edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Edge {
    /// In steps from the cell's corner.
    ends: [[i16; 2]; 2],
    material: Material,
    /// What lies on each side. They are the same beside a wall of no thickness.
    sides: [Material; 2],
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
                let material = Material::of(blocks);
                let aside = (to - from).perp().normalize_or_zero() * PROBE;
                let sides = [aside, -aside].map(|aside| at(from.midpoint(to) + aside));
                let is_buried = sides.iter().all(|&side| side >= material);
                let ends =
                    [from, to].map(|end| (end * STEPS).round().to_array().map(|part| part as i16));
                (!is_buried).then_some(Edge { ends, material, sides })
            })
        });
        Self { middle, borders, edges: edges.collect() }
    }

    /// The look of each point of `cell`, which has this outline, over a floor.
    pub(super) fn painter(
        &self,
        map: &Map,
        cell: IVec2,
        theme: &Theme,
        floor_at: impl Fn(Vec2) -> Colour,
    ) -> impl FnMut(Vec2) -> Colour {
        // Looking a material up is slow, and it holds as far as the nearest edge.
        let (mut here, mut found_at) = (self.middle, Vec2::ZERO);
        let mut holds_within = if self.edges.is_empty() { f32::INFINITY } else { 0.0 };
        move |point| {
            if point.distance(found_at) >= holds_within {
                let squares = self.edges.iter().map(|edge| edge.way_from(point).length_squared());
                holds_within = squares.fold(f32::INFINITY, f32::min).sqrt() - 1.0 / STEPS;
                (here, found_at) = (Material::at(map, cell, point), point);
            }
            self.colour_at(point, here, floor_at(point), theme)
        }
    }

    fn colour_at(&self, point: Vec2, here: Material, floor: Colour, theme: &Theme) -> Colour {
        // The shortest way to where this material ends, and the square of that to a wall.
        let (mut to_edge, mut to_wall) = (Vec2::ONE, 1.0_f32);
        let mut meet = |way: Vec2, sides: [Material; 2], material: Material| {
            let square = way.length_squared();
            if sides[0] != sides[1] && sides.contains(&here) && square < to_edge.length_squared() {
                to_edge = way;
            }
            if material == Material::Wall {
                to_wall = to_wall.min(square);
            }
        };
        for (step, border) in NEIGHBOURS.iter().zip(&self.borders) {
            if let Some(sides) = *border {
                let corner = IVec2::from(*step).as_vec2();
                meet(point.clamp(corner, corner + 1.0) - point, sides, sides[1]);
            }
        }
        for edge @ &Edge { material, sides, .. } in &self.edges {
            let way = edge.way_from(point);
            if way.length_squared() < THIN * THIN && here < material && !sides.contains(&material) {
                return if material == Material::Wall { theme.rim } else { GLASS };
            }
            meet(way, sides, material);
        }

        let inset = to_edge.length();
        let low = match here {
            Material::Wall => return wall_top(to_edge, point, theme),
            Material::Floor => floor,
            Material::Water => surfaces::water(point).lit(0.6 + 0.4 * ramp(0.0, RIM, inset)),
            Material::Glass => floor.mix(GLASS, if inset < THIN { 0.9 } else { 0.4 }),
            Material::Leaves => surfaces::leaves(point).lit(0.7 + 0.3 * ramp(0.0, RIM, inset)),
        };
        if to_wall >= SHADOW * SHADOW {
            return low;
        }
        low.lit(1.0 - 0.5 * ramp(SHADOW, -0.1, to_wall.sqrt()))
    }
}

impl Edge {
    /// The shortest way to it from a point of the cell.
    fn way_from(&self, point: Vec2) -> Vec2 {
        let [from, to] = self.ends.map(|end| Vec2::from(end.map(f32::from)) / STEPS);
        let (along, way) = (to - from, from - point);
        way + along * (-way.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0)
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

fn wall_top(to_edge: Vec2, point: Vec2, theme: &Theme) -> Colour {
    let inset = to_edge.length();
    let facing_light = to_edge.normalize_or_zero().dot(surfaces::TOWARD_LIGHT);
    let rim = || theme.rim.lit(surfaces::coping(point));
    match () {
        () if inset < 0.02 => theme.core,
        () if inset < 0.06 => rim().lit(0.85 + 0.25 * facing_light),
        () if inset < RIM => rim().lit(0.9),
        () if inset < RIM + 0.04 => rim().lit(0.5 - 0.12 * facing_light),
        () => theme.core.mix(theme.rim, 0.1 * ramp(0.6, RIM, inset)),
    }
}
