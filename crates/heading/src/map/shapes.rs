//! Shaped cells: the parts of polygons and polylines that each one holds.

use glam::{DVec2, IVec2, Vec2};

use super::clip::{self, Part, Region};
use super::sides::Side;
use super::{ANY_EDGE, DOOR, EDGE_SHIFT, Map};
use crate::bits::floor;
use crate::collide::Edge;
use crate::collide::tolerance::{ON_GRID, SLIVER};
use crate::error::finite_vector;
use crate::{Blocks, Error};

impl Map {
    /// Adds a solid polygon, convex or not, wound either way. Cells that it covers become full.
    /// What lies outside the map, or in a door's cell, is dropped.
    ///
    /// ```
    /// use heading::{Blocks, Cell, Map, Vec2};
    ///
    /// let mut map = Map::new([4, 4], [16.0, 16.0])?;
    /// let triangle = [Vec2::ZERO, Vec2::new(32.0, 0.0), Vec2::new(0.0, 32.0)];
    /// map.add_polygon(&triangle, Blocks::ALL)?;
    /// assert_eq!(map.cell([0, 0]), Cell::Full(Blocks::ALL));
    /// assert_eq!(map.cell([1, 0]), Cell::Shaped);
    /// # Ok::<(), heading::Error>(())
    /// ```
    pub fn add_polygon(&mut self, points: &[Vec2], blocks: Blocks) -> Result<(), Error> {
        self.add_outline(points, blocks & Blocks::ALL, true)
    }

    /// Adds a wall of no thickness through the points. It is solid from both sides.
    pub fn add_polyline(&mut self, points: &[Vec2], blocks: Blocks) -> Result<(), Error> {
        self.add_outline(points, blocks & Blocks::ALL, false)
    }

    /// Whether any cell is shaped.
    pub(crate) fn has_shapes(&self) -> bool {
        !self.sides.is_empty()
    }

    fn add_outline(&mut self, points: &[Vec2], blocks: Blocks, filled: bool) -> Result<(), Error> {
        points.iter().try_for_each(|&point| finite_vector("a wall's corner", point))?;
        self.history.changed_all(points);
        self.history.mix(blocks.bits().into(), filled.into());
        let points: Vec<DVec2> = points.iter().map(|&point| self.snap_to_grid(point)).collect();
        let count = self.count;
        let around = |points: &[DVec2]| {
            let low = points.iter().fold(DVec2::INFINITY, |low, &point| low.min(point));
            let high = points.iter().fold(DVec2::NEG_INFINITY, |high, &point| high.max(point));
            // A polyline on a grid line goes to the cells on both sides.
            let (min, max) = if filled {
                (floor(low), -floor(-high))
            } else {
                (floor(low) - 1, floor(high) + 1)
            };
            let (min, max) = (min.max(IVec2::ZERO), max.min(count));
            min.cmplt(max).all().then_some(Region { min, max })
        };
        let mut add = |region: Region, part: Part<'_>| match part {
            Part::Covered => region.cells().for_each(|cell| self.cover(cell, blocks)),
            Part::Segments(segments) => {
                segments.as_flattened_mut().iter_mut().for_each(|end| *end *= self.tile);
                self.add_sides(region.min, segments, blocks, filled);
                self.mend_seams_around(region.min);
            }
        };
        if filled {
            if let Some(region) = around(&points) {
                clip::polygon(points, region, &mut add);
            }
        } else {
            for &segment in points.array_windows() {
                around(&segment).inspect(|&region| clip::segment(segment, region, &mut add));
            }
        }
        Ok(())
    }

    fn snap_to_grid(&self, point: Vec2) -> DVec2 {
        let grid = (point.as_dvec2() - self.origin) / self.tile;
        // Far out, even the nearest `f32` to a grid line may be more than `ON_GRID` from it.
        let rounding = (point.abs() * (f32::EPSILON / 2.0)).as_dvec2();
        let within = DVec2::splat(ON_GRID * self.unit()).max(rounding);
        let near = ((grid - grid.round()) * self.tile).abs().cmple(within);
        DVec2::select(near, grid.round(), grid)
    }

    fn cover(&mut self, cell: IVec2, blocks: Blocks) {
        let index = self.index(cell);
        let byte = self.bytes[index];
        if byte & DOOR != 0 {
            return;
        }
        let full = Blocks::from_bits_truncate(byte) | blocks;
        let mut edges = Blocks::NONE;
        if byte & ANY_EDGE != 0 {
            self.sides.retain(index, |side| !full.contains(side.blocks));
            edges = self.sides.of(index).iter().map(|side| side.blocks).collect();
        }
        self.bytes.set(index, full.bits() | edges.bits() << EDGE_SHIFT);
        self.mend_seams_around(cell);
    }

    /// The segments are measured from the map's origin. The seams are left to be mended.
    pub(super) fn add_sides(
        &mut self,
        cell: IVec2,
        segments: &[[DVec2; 2]],
        blocks: Blocks,
        filled: bool,
    ) {
        let index = self.index(cell);
        if self.bytes[index] & DOOR != 0 || self.full(cell).contains(blocks) {
            return;
        }
        let (tile, sliver) = (self.tile, SLIVER * self.unit());
        let last = self.sides.of(index).iter().rev().find_map(|side| side.polygon);
        let polygon = filled.then(|| last.map_or(0, |last| last + 1));
        let sides = segments.iter().map(|&[a, b]| {
            let edge = Edge::new(a, b);
            let on_line = |step: &[i8; 2]| {
                let axis = usize::from(step[0] == 0);
                let line = f64::from(cell[axis] + i32::from(step[axis] > 0)) * tile[axis];
                filled && a[axis] == line && b[axis] == line
            };
            let borders = [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter().find(on_line);
            Side { edge, blocks, polygon, borders, hidden: edge.length < sliver }
        });
        self.sides.extend(index, self.bytes.len(), sides);
        self.bytes.set(index, self.bytes[index] | blocks.bits() << EDGE_SHIFT);
    }

    /// Hides the cuts between cells where the wall carries on, and bares those where it no
    /// longer does.
    pub(super) fn mend_seams_around(&mut self, centre: IVec2) {
        if self.sides.is_empty() {
            return;
        }
        for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let cell = centre + step;
            if !self.holds(cell) || self.byte(cell) & ANY_EDGE == 0 {
                continue;
            }
            let index = self.index(cell);
            let toward_centre = Some([-step.x as i8, -step.y as i8]);
            for number in 0..self.sides.of(index).len() {
                let side = &self.sides.of(index)[number];
                if cell != centre && side.borders != toward_centre {
                    continue;
                }
                if let Some(hidden) = self.is_covered(cell, side).filter(|&h| h != side.hidden) {
                    self.sides.set_hidden(index, number, hidden);
                }
            }
        }
    }

    /// Whether the next cell's wall covers a side, if that lies between the two.
    fn is_covered(&self, cell: IVec2, side: &Side) -> Option<bool> {
        let [x, y] = side.borders?;
        let next = cell + IVec2::new(x.into(), y.into());
        let sliver = SLIVER * self.unit();
        let covers = |other: &Side| {
            other.borders == Some([-x, -y])
                && other.blocks.contains(side.blocks)
                && (other.edge.start - sliver).cmple(side.edge.start).all()
                && (other.edge.end + sliver).cmpge(side.edge.end).all()
        };
        let covered = self.holds(next)
            && (self.full(next).contains(side.blocks) || self.sides(next).iter().any(covers));
        Some(covered || side.edge.length < sliver)
    }

    /// The sides in a cell of the map.
    #[inline]
    pub(super) fn sides(&self, cell: IVec2) -> &[Side] {
        self.sides.of(self.index(cell))
    }

    /// Whether one of a cell's polygons holds a point, which is measured from the map's origin.
    pub(super) fn encloses(&self, cell: IVec2, point: DVec2, blocks: Blocks) -> bool {
        // The even-odd rule counts a polygon's right and bottom sides as outside it, and the cuts
        // between cells must not be.
        let (corner, margin) = (cell.as_dvec2() * self.tile, self.tile * 1e-9);
        let point = point.clamp(corner + margin, corner + self.tile - margin);
        let crosses = |side: &&Side| clip::crosses_right_of(point, side.edge.start, side.edge.end);
        (self.sides(cell).chunk_by(|a, b| a.polygon == b.polygon))
            .filter(|sides| sides[0].polygon.is_some() && sides[0].blocks.intersects(blocks))
            .any(|sides| sides.iter().filter(crosses).count() % 2 == 1)
    }
}
