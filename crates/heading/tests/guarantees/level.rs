//! A level as plain data, from which the library's map and the reference's walls are both made.

use heading::glam::DVec2;
use heading::{Axis, Blocks, Body, Door, IVec2, Map, Vec2};

use crate::reference::{Figure, Wall, bounds, rectangle};

/// Shapes and cells are measured in tiles, from the level's first cell.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub cells: IVec2,
    pub tile: Vec2,
    pub origin: Vec2,
    /// Solid cells before the first, which put the level far into a large map.
    pub padding: IVec2,
    pub wraps: bool,
    pub full: Vec<(IVec2, Blocks)>,
    pub shapes: Vec<Wall>,
    /// Each with how far it is open.
    pub doors: Vec<(IVec2, Axis, f32)>,
}

impl Plan {
    pub(crate) fn point(&self, tiles: DVec2) -> DVec2 {
        self.origin.as_dvec2() + (self.padding.as_dvec2() + tiles) * self.tile.as_dvec2()
    }

    /// The shorter side of a tile.
    pub(crate) fn unit(&self) -> f64 {
        self.tile.min_element().into()
    }

    /// Adds a shape that is given in units from the middle, so that square things stay square.
    pub(crate) fn add(&mut self, points: &[DVec2], solid: bool) {
        let tiles =
            |&point| self.cells.as_dvec2() / 2.0 + point * self.unit() / self.tile.as_dvec2();
        let points: Vec<_> = points.iter().map(tiles).collect();
        self.shapes.push(Wall::new(&points, solid, Blocks::ALL));
    }

    pub(crate) fn build(self) -> Level {
        let padded = |cell: IVec2| match cell.cmplt(self.padding).any() {
            true => Blocks::ALL,
            false => Blocks::NONE,
        };
        let map = Map::from_fn((self.cells + self.padding).as_uvec2(), self.tile, padded).unwrap();
        let mut map = map.with_origin(self.origin).unwrap().wrapping(self.wraps);
        for &(cell, blocks) in &self.full {
            map.set(self.padding + cell, blocks);
        }
        for shape in &self.shapes {
            let points: Vec<_> = shape.points.iter().map(|&at| self.point(at).as_vec2()).collect();
            let add = if shape.solid { Map::add_polygon } else { Map::add_polyline };
            add(&mut map, &points, shape.blocks).unwrap();
        }
        for &(cell, axis, openness) in &self.doors {
            let mut door = Door::new(axis);
            // One second's step then opens each door by its own amount.
            door.duration = 1.0 / openness.max(1e-9);
            map.add_door(self.padding + cell, door).unwrap();
            if openness > 0.0 {
                map.open_door(self.padding + cell);
            }
        }
        map.step_doors(1.0, []);
        Level { walls: self.walls(), plan: self, map }
    }

    pub(crate) fn walls(&self) -> Vec<Wall> {
        let block = |min, max, blocks| {
            Wall::new(&rectangle(self.point(min), self.point(max)), true, blocks)
        };
        let mut walls = Vec::new();
        for &(cell, blocks) in &self.full {
            walls.push(block(cell.as_dvec2(), cell.as_dvec2() + 1.0, blocks));
        }
        for shape in &self.shapes {
            let rounded = |&at| self.point(at).as_vec2().as_dvec2();
            let points: Vec<_> = shape.points.iter().map(rounded).collect();
            walls.push(Wall::new(&points, shape.solid, shape.blocks));
        }
        for &(cell, axis, openness) in self.doors.iter().filter(|door| door.2 < 1.0) {
            let shut = 1.0 - f64::from(openness);
            let [min, max] = match axis {
                Axis::X => [[0.0, 0.375], [shut, 0.625]],
                Axis::Y => [[0.375, 0.0], [0.625, shut]],
            }
            .map(|corner| cell.as_dvec2() + DVec2::from(corner));
            walls.push(block(min, max, Blocks::ALL));
        }
        if !self.wraps {
            let (size, far) = (self.cells.as_dvec2(), DVec2::splat(1e5));
            walls.push(block(-far, far.with_x(0.0), Blocks::ALL));
            walls.push(block(-far, far.with_y(0.0), Blocks::ALL));
            walls.push(block((-far).with_x(size.x), far, Blocks::ALL));
            walls.push(block((-far).with_y(size.y), far, Blocks::ALL));
        }
        walls
    }
}

pub(crate) struct Level {
    pub plan: Plan,
    pub map: Map,
    pub walls: Vec<Wall>,
}

impl Level {
    pub(crate) fn unit(&self) -> f64 {
        self.plan.unit()
    }

    pub(crate) fn size(&self) -> DVec2 {
        self.plan.cells.as_dvec2() * self.plan.tile.as_dvec2()
    }

    /// A point in units from the middle, as [`Plan::add`] takes them.
    pub(crate) fn middle_plus(&self, units: DVec2) -> Vec2 {
        (self.plan.point(self.plan.cells.as_dvec2() / 2.0) + units * self.unit()).as_vec2()
    }

    /// The spacing of `f32` at the level's far corner, or up to twice that.
    pub(crate) fn rounding(&self) -> f64 {
        let corners = [DVec2::ZERO, self.plan.cells.as_dvec2()].map(|at| self.plan.point(at).abs());
        corners[0].max(corners[1]).max_element() * f64::from(f32::EPSILON)
    }

    /// The promised bound on overlap: a thousandth of a tile, which grows in step with the
    /// distance from the origin past 1,024 tiles.
    pub(crate) fn tolerance(&self) -> f64 {
        self.unit().max(self.rounding() / f64::from(f32::EPSILON) / 1024.0) / 1000.0
    }

    /// Edits a cell that no shape reaches into.
    pub(crate) fn set(&mut self, cell: IVec2, blocks: Blocks) {
        self.map.set(self.plan.padding + cell, blocks);
        self.plan.doors.retain(|door| door.0 != cell);
        self.plan.full.retain(|full| full.0 != cell);
        self.plan.full.push((cell, blocks));
        self.walls = self.plan.walls();
    }

    /// The shortest vector between two points.
    pub(crate) fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        let laps = if self.plan.wraps { ((to - from) / self.size()).round() } else { DVec2::ZERO };
        to - from - laps * self.size()
    }

    /// The shifts that bring each part of a figure, and all within `margin` of it, into the level.
    /// Only a wrapping level has more than one.
    pub(crate) fn laps(&self, figure: &Figure, margin: f64) -> impl Iterator<Item = DVec2> + use<> {
        let ([min, max], size) = (bounds(&figure.core), self.size());
        let lap = |point: DVec2| match self.plan.wraps {
            true => ((point - self.plan.origin.as_dvec2()) / size).floor().as_ivec2(),
            false => IVec2::ZERO,
        };
        cells(lap(min - margin), lap(max + margin) + 1).map(move |lap| -lap.as_dvec2() * size)
    }

    /// Each wall within a tile of a figure, with the figure moved to that lap of a wrapping map.
    pub(crate) fn near(&self, figure: &Figure, blocks: Blocks) -> Vec<(&Wall, Figure)> {
        let [min, max] = bounds(&figure.core);
        let margin = figure.radius + self.unit().max(4.0 * self.tolerance());
        let (min, max) = (min - margin, max + margin);
        let mut near = Vec::new();
        for back in self.laps(figure, margin) {
            let close = |wall: &&Wall| {
                wall.blocks.intersects(blocks)
                    && wall.bounds[0].cmple(max + back).all()
                    && wall.bounds[1].cmpge(min + back).all()
            };
            near.extend(self.walls.iter().filter(close).map(|wall| (wall, figure.moved(back))));
        }
        near
    }

    /// How deep a figure is in the walls, or minus its distance from them, up to a tile.
    pub(crate) fn depth(&self, figure: &Figure, blocks: Blocks) -> f64 {
        let near = self.near(figure, blocks);
        near.iter().map(|(wall, figure)| wall.depth_of(figure)).fold(f64::MIN, f64::max)
    }

    /// The greatest depth on a straight way, taken a piece at a time to keep the walls few.
    pub(crate) fn depth_along(&self, figure: &Figure, motion: DVec2, blocks: Blocks) -> f64 {
        let pieces = (motion.length() / (2.7 * self.unit())).ceil().max(1.0);
        let (step, mut deepest) = (motion / pieces, f64::MIN);
        // Pieces overlap, or a line could hide in the join between two.
        for piece in 0..pieces as u32 {
            let length = (pieces - f64::from(piece)).min(1.1);
            let swept = figure.moved(step * f64::from(piece)).swept(step * length);
            deepest = deepest.max(self.depth(&swept, blocks));
            if deepest > 10.0 * self.tolerance() {
                break;
            }
        }
        deepest
    }

    pub(crate) fn overlap(&self, body: &Body) -> f64 {
        self.depth(&Figure::of(body), Blocks::BODIES)
    }

    #[track_caller]
    pub(crate) fn assert_clear(&self, body: &Body, before: &Body) {
        let (overlap, most) = (self.overlap(body), self.tolerance());
        assert!(overlap <= most, "{overlap} in a wall, past {most}: {before:?} became {body:?}");
    }
}

/// The cells from `start` up to but not including `end`.
pub(crate) fn cells(start: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| IVec2::new(x, y)))
}

/// A failed case shows its level.
impl Drop for Level {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let (map, Plan { tile, origin, wraps, .. }) = (&self.map, &self.plan);
            eprintln!("in {} cells of {tile} from {origin}, wraps: {wraps}, with:", map.cells());
            for Wall { points, solid, blocks, .. } in &self.walls {
                let points: Vec<_> = points.iter().map(|at| at.as_vec2().to_array()).collect();
                eprintln!(
                    "  {} {blocks:?} {points:?}",
                    if *solid { "polygon" } else { "polyline" }
                );
            }
        }
    }
}
