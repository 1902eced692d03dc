//! The walls as a route sees them: a door that admits is open, and any other is shut.

use glam::{DVec2, IVec2, Vec2};

use crate::collide::Edge;
use crate::collide::tolerance::{FARTHEST, Tolerance};
use crate::map::floor;
use crate::{Blocks, Map};

impl Map {
    /// Whether a circle can go straight from a point by `offset`, once doors have done moving.
    pub(crate) fn is_clear(&self, from: Vec2, offset: Vec2, radius: f32) -> bool {
        // A door that is told to shut waits for a body in it, which must be free to leave.
        self.passes(from.as_dvec2(), offset.as_dvec2(), radius.into(), Some(self.cell_at(from)))
    }

    /// The same, taking the door in the cell `inside` as it is now.
    pub(super) fn passes(
        &self,
        from: DVec2,
        by: DVec2,
        radius: f64,
        inside: Option<IVec2>,
    ) -> bool {
        let (least, way) = (self.least_clearance(from, radius), Edge::new(from, from + by));
        // A long way is searched in stretches, so that the cost is its length and not its area.
        let stretches = (by.abs().min_element() / (2.0 * self.unit().max(radius))) as u32 + 1;
        let stretches = stretches.max((way.length / (16.0 * self.unit())) as u32);
        let step = by / f64::from(stretches);
        way.length <= FARTHEST * self.unit()
            && (0..stretches).all(|number| {
                let [start, end] =
                    [number, number + 1].map(|number| from + step * f64::from(number));
                let (area, mut is_clear) = ([start.min(end) - least, start.max(end) + least], true);
                self.obstacles_in(area, inside, |edge| {
                    is_clear = is_clear && !comes_within(&way, edge, least);
                });
                is_clear
            })
    }

    /// How near a wall the centre of a circle may come. Exact fits pass, and a point doesn't slip
    /// between two corners.
    pub(super) fn least_clearance(&self, at: DVec2, radius: f64) -> f64 {
        let overlap = Tolerance::at(at, self.unit()).overlap();
        (radius - overlap).max(overlap / 16.0)
    }

    pub(super) fn obstacles_in(
        &self,
        area: [DVec2; 2],
        inside: Option<IVec2>,
        mut visit: impl FnMut(&Edge),
    ) {
        self.edges_in(area, Blocks::BODIES, |edge, cell| {
            let is_in = |cell| inside == Some(self.wrap_cell(cell));
            if self.door(cell).is_none_or(|door| !door.admits() && is_in(cell)) {
                visit(edge);
            }
        });
        if self.doors().len() == 0 {
            return;
        }
        let [first, last] = self.cells_in(area);
        for cell in nodes_between(first, last) {
            if self.bars(cell) && inside != Some(self.wrap_cell(cell)) {
                self.shut_door_edges(cell).iter().flatten().for_each(&mut visit);
            }
        }
    }

    /// Whether a cell has a door that a body can't expect to pass.
    #[inline]
    pub(super) fn bars(&self, cell: IVec2) -> bool {
        self.door(cell).is_some_and(|door| door.blocks.contains(Blocks::BODIES) && !door.admits())
    }

    /// Whether a circle fits at a point, once doors have done moving.
    pub(crate) fn has_room(&self, point: Vec2, radius: f32) -> bool {
        !self.is_inside_wall(point.as_dvec2()) && self.is_clear(point, Vec2::ZERO, radius)
    }

    pub(super) fn is_inside_wall(&self, point: DVec2) -> bool {
        self.buries(point, Blocks::BODIES) && self.door(floor(self.to_grid(point))).is_none()
    }
}

fn comes_within(way: &Edge, edge: &Edge, least: f64) -> bool {
    let sides = |a: &Edge, b: &Edge| [b.start, b.end].map(|end| a.tangent.perp_dot(end - a.start));
    let [start, end] = sides(way, edge);
    if start.min(end) >= least || start.max(end) <= -least {
        return false;
    }
    let is_near = |a: &Edge, b: &Edge| {
        [b.start, b.end].iter().any(|&end| a.nearest_to(end).distance_squared(end) < least * least)
    };
    let [before, after] = sides(edge, way);
    // Edges on one line may seem to cross by rounding alone.
    let crosses = start * end < 0.0 && before * after < 0.0 && (start - end).abs() > least * 1e-3;
    crosses || is_near(way, edge) || is_near(edge, way)
}

/// Row by row, both ends included.
pub(super) fn nodes_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
