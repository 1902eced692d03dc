//! The walls as a route sees them: a door that admits is open, and any other is shut.

use glam::{DVec2, IVec2, Vec2};

use crate::bits::floor;
use crate::collide::Edge;
use crate::collide::tolerance::{FARTHEST, Tolerance};
use crate::map::{has_edges, mask};
use crate::{Blocks, Door, Map};

impl Map {
    /// Whether a circle can go straight from a point by `offset`, once doors have done moving.
    pub(crate) fn is_clear(&self, from: Vec2, offset: Vec2, radius: f32) -> bool {
        // A door that is told to shut waits for a body in it, which must be free to leave.
        self.passes(from.as_dvec2(), offset.as_dvec2(), radius.into(), true)
    }

    /// The same, the short way from one point to another.
    pub(super) fn joins(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.is_clear(from, self.offset(from, to), radius)
    }

    /// The same. If it `is_there`, a door that it starts in is taken as it is now.
    pub(super) fn passes(&self, from: DVec2, by: DVec2, radius: f64, is_there: bool) -> bool {
        let (least, way) = (self.least_clearance(from, radius), Edge::new(from, from + by));
        let is_in_range = way.length <= FARTHEST * self.unit();
        let stops = |cell| {
            if self.full(cell).contains(Blocks::BODIES) {
                return nears_box(&way, [self.corner_of(cell), self.corner_of(cell + 1)], least);
            }
            self.nears_shape(&way, cell, least, is_there)
        };
        let [first, last] = self.cells_in([from.min(way.end) - least, from.max(way.end) + least]);
        let (start, end) = (self.to_grid(from), self.to_grid(way.end));
        let (margin, per_row) = (self.to_grid(from + least) - start, (end.y - start.y).recip());
        is_in_range
            && (first.y..last.y + 1).all(|row| {
                // Only the part of the way that is beside a row can come near it.
                let sides = f64::from(row) - start.y + DVec2::new(-margin.y, 1.0 + margin.y);
                let shares = (sides * per_row).max(DVec2::ZERO).min(DVec2::ONE);
                let ends = start.x + shares * (end.x - start.x);
                let span = DVec2::new(ends.min_element() - margin.x, ends.max_element() + margin.x);
                let [left, right] = floor(span).into();
                !self.any_in_row(
                    mask(Blocks::BODIES),
                    row,
                    [left.max(first.x), right.min(last.x)],
                    stops,
                )
            })
    }

    #[inline(never)]
    fn nears_shape(&self, way: &Edge, cell: IVec2, least: f64, is_there: bool) -> bool {
        let mut is_near = false;
        self.obstacles_of(cell, is_there.then_some(way.start), &mut |edge| {
            is_near = is_near || nears_edge(way, edge, least);
        });
        is_near
    }

    /// How near a wall the centre of a circle may come. Exact fits pass, and a point doesn't slip
    /// between two corners.
    pub(super) fn least_clearance(&self, at: DVec2, radius: f64) -> f64 {
        let overlap = Tolerance::at(at, self.unit()).overlap();
        (radius - overlap).max(overlap / 16.0)
    }

    /// Visits the edges in every cell that a box touches.
    #[inline]
    pub(super) fn obstacles_in(&self, area: [DVec2; 2], mut visit: impl FnMut(&Edge)) {
        self.cells_with(mask(Blocks::BODIES), area, |cell| {
            self.obstacles_of(cell, None, &mut visit)
        });
    }

    /// Visits the edges in a cell. A door that a body is `at` is taken as it is now.
    #[inline]
    fn obstacles_of(&self, cell: IVec2, at: Option<DVec2>, visit: &mut impl FnMut(&Edge)) {
        let byte = self.byte(cell);
        if byte & Blocks::BODIES.bits() != 0 {
            self.faces(cell, Blocks::BODIES, &mut |edge, _| visit(edge));
        } else if has_edges(byte, Blocks::BODIES) {
            match self.door(cell) {
                Some(door) if door.admits() => {}
                Some(_)
                    if at.is_none_or(|at| self.cell_at(at.as_vec2()) != self.wrap_cell(cell)) =>
                {
                    self.shut_door_edges(cell).iter().flatten().for_each(visit);
                }
                _ => self.shaped_edges(cell, byte, Blocks::BODIES, visit),
            }
        }
    }

    /// Whether a cell has nothing in it that stops bodies, or only a door that admits.
    #[inline]
    pub(super) fn is_floor(&self, cell: IVec2) -> bool {
        self.byte(cell) & mask(Blocks::BODIES) == 0 || self.door(cell).is_some_and(Door::admits)
    }

    pub(super) fn is_all_floor(&self, area: [DVec2; 2]) -> bool {
        let [first, last] = self.cells_in(area);
        !(first.y..last.y + 1).any(|row| {
            self.any_in_row(mask(Blocks::BODIES), row, [first.x, last.x], |cell| {
                !self.is_floor(cell)
            })
        })
    }

    /// Whether a circle fits at a point, once doors have done moving.
    pub(crate) fn has_room(&self, point: Vec2, radius: f32) -> bool {
        !self.is_inside_wall(point.as_dvec2()) && self.is_clear(point, Vec2::ZERO, radius)
    }

    pub(super) fn is_inside_wall(&self, point: DVec2) -> bool {
        self.buries(point, Blocks::BODIES) && self.door(floor(self.to_grid(point))).is_none()
    }
}

/// The way's line is nearest to a box where it meets the diagonal across it, or else at one end of
/// that diagonal.
#[inline]
fn nears_box(way: &Edge, [min, max]: [DVec2; 2], least: f64) -> bool {
    let (middle, half, across) = (min.midpoint(max), (max - min) / 2.0, way.tangent.perp());
    let corner = half.copysign(across);
    let share = (way.start - middle).dot(across) / corner.dot(across);
    let nearest = way.nearest_to(middle + corner * share.clamp(-1.0, 1.0));
    ((nearest - middle).abs() - half).max(DVec2::ZERO).length_squared() < least * least
}

fn nears_edge(way: &Edge, edge: &Edge, least: f64) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Body;

    #[test]
    fn a_way_is_clear_exactly_where_a_body_can_be_swept_along_it() {
        let (mut random, mut counts) = (fastrand::Rng::with_seed(3), [0; 2]);
        for number in 0..12 {
            let wall = |_| if random.u8(..30) == 0 { Blocks::ALL } else { Blocks::NONE };
            let map = Map::from_fn([30, 20], [1.0, 1.5], wall).unwrap();
            let mut map = map.wrapping(number % 2 == 0);
            let mut point = || Vec2::new(random.f32(), random.f32()) * 30.0;
            map.add_polyline(&[point(), point()], Blocks::ALL).unwrap();
            for axes in [Vec2::ONE, Vec2::X, Vec2::Y].repeat(200) {
                let (from, offset, radius) =
                    (point(), (point() - 15.0) * axes, 0.05 + point().x / 30.0);
                let sweeps = |radius| {
                    let body = Body::circle(from, radius);
                    map.fits(&body) && map.cast_body(&body, offset, Blocks::BODIES).is_none()
                };
                let is_clear = map.is_clear(from, offset, radius);
                let margin = if is_clear { -0.003 } else { 0.003 };
                assert_eq!(is_clear, sweeps(radius + margin), "{radius} from {from} by {offset}");
                counts[usize::from(is_clear)] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
    }
}
