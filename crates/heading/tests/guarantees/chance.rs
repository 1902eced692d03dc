//! Random levels, bodies and speeds. Round numbers come up often, since ties are where faults hide.

use std::f64::consts::TAU;

use heading::glam::DVec2;
use heading::{Angle, Axis, Blocks, Body, IVec2, Shape, Vec2};

use crate::level::{Level, Plan, cells};
use crate::reference::{Figure, Wall, direction, rectangle};

pub(crate) struct Chance(fastrand::Rng);

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    pub(crate) fn whole(&mut self, low: i32, high: i32) -> i32 {
        self.0.i32(low..=high)
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// With each power of ten equally likely.
    pub(crate) fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        libm::exp(self.between(libm::log(low), libm::log(high)))
    }

    pub(crate) fn pair(&mut self, low: f64, high: f64) -> DVec2 {
        DVec2::new(self.between(low, high), self.between(low, high))
    }

    pub(crate) fn cell(&mut self, cells: IVec2) -> IVec2 {
        IVec2::new(self.0.i32(0..cells.x), self.0.i32(0..cells.y))
    }

    pub(crate) fn angle(&mut self) -> Angle {
        Angle::from_bits(if self.one_in(4) { self.0.u32(..8) << 29 } else { self.0.u32(..) })
    }

    pub(crate) fn speed(&mut self) -> f64 {
        self.magnitude(1.0, 100_000.0)
    }

    pub(crate) fn velocity(&mut self) -> Vec2 {
        self.angle().direction() * self.speed() as f32
    }

    /// A level with no walls yet, of any tile size, near the origin or far from it.
    pub(crate) fn empty_plan(&mut self, cells: IVec2) -> Plan {
        let tiles = [
            [16.0; 2],
            [16.0; 2],
            [32.0; 2],
            [30.0; 2],
            [1.0; 2],
            [7.3; 2],
            [24.0, 10.0],
            [9.0, 17.0],
        ];
        let tile = Vec2::from(self.pick(&tiles));
        let (mut origin, mut padding) = (Vec2::ZERO, IVec2::ZERO);
        match self.whole(0, 9) {
            0 => origin = self.pair(-40.0, 40.0).as_vec2() * tile,
            1 => origin = self.pair(-1000.0, 1000.0).round().as_vec2() * tile,
            2 => origin = self.pair(-4000.0, 4000.0).as_vec2() * tile,
            3 => padding = self.pick(&[IVec2::X, IVec2::Y]) * self.pick(&[990, 4000]),
            _ => {}
        }
        let (full, shapes, doors) = Default::default();
        Plan { cells, tile, origin, padding, wraps: false, full, shapes, doors }
    }

    /// A level of full cells, and often of doors and every kind of shape too. Some wrap.
    pub(crate) fn plan(&mut self) -> Plan {
        let size = self.cell(IVec2::splat(10)) + 7;
        let mut plan = self.empty_plan(size);
        plan.wraps = plan.padding == IVec2::ZERO && self.one_in(5);
        let (density, has_doors) = (self.pick(&[0.02, 0.1, 0.2, 0.35]), self.one_in(4));
        for cell in cells(IVec2::ZERO, size) {
            if self.0.f64() < density {
                plan.full.push((cell, self.blocks()));
            } else if has_doors && self.one_in(20) {
                let part = self.between(0.01, 0.99) as f32;
                let openness = self.pick(&[0.0, 0.5, 1.0, part]);
                plan.doors.push((cell, self.pick(&[Axis::X, Axis::Y]), openness));
            }
        }
        for _ in 0..self.pick(&[0, 0, 3, 8, 16]) {
            let shape = self.obstacle(size);
            let [min, max] = shape.bounds;
            // A door takes the place of all else in its cell.
            let on_door = plan.doors.iter().any(|(cell, ..)| {
                cell.as_dvec2().cmple(max).all() && (cell.as_dvec2() + 1.0).cmpge(min).all()
            });
            let within = min.min_element() >= 0.0 && max.cmple(size.as_dvec2()).all();
            if !on_door && (within || !plan.wraps) {
                plan.shapes.push(shape);
            }
        }
        plan
    }

    fn blocks(&mut self) -> Blocks {
        let some = self.pick(&[Blocks::BODIES, Blocks::BODIES | Blocks::SHOTS, Blocks::SIGHT]);
        if self.one_in(8) { some } else { Blocks::ALL }
    }

    fn obstacle(&mut self, size: IVec2) -> Wall {
        let corner = self.cell(size).as_dvec2();
        let (centre, half) = (corner + self.pair(0.0, 1.0), self.pair(0.05, 2.0));
        let facing = direction(self.angle());
        let place = |point: DVec2| centre + facing.rotate(point * half);
        let spoke = |turns: f64| DVec2::new(libm::cos(turns * TAU), libm::sin(turns * TAU));
        let kind = self.whole(0, 7);
        let mut points: Vec<_> = match kind {
            0 => rectangle(centre - half, centre + half).to_vec(),
            1 => rectangle(corner, corner + (half * 4.0).ceil() / 2.0).to_vec(),
            2 => rectangle(DVec2::NEG_ONE, DVec2::ONE).map(place).to_vec(),
            3 => {
                let mut half_square = rectangle(corner, corner + half.x.ceil()).to_vec();
                half_square.remove(self.whole(0, 3) as usize);
                half_square
            }
            4 => (0..24).map(|i| place(spoke(f64::from(i) / 24.0))).collect(),
            5 => {
                let count = self.whole(5, 12);
                let tip =
                    |i| place(spoke(f64::from(i) / f64::from(count)) * self.between(0.2, 1.5));
                (0..count).map(tip).collect()
            }
            6 => (0..self.whole(2, 5)).map(|_| centre + self.pair(-3.0, 3.0)).collect(),
            _ => {
                let step = self.pick(&[DVec2::X, DVec2::Y, DVec2::ONE, DVec2::new(2.0, -1.0)]);
                vec![corner, corner + step, corner + step * 3.0]
            }
        };
        if self.one_in(2) {
            points.reverse();
        }
        Wall::new(&points, kind < 6, self.blocks())
    }

    fn length(&mut self, unit: f64) -> f32 {
        let any = self.magnitude(0.1, 3.0);
        (self.pick(&[0.5, 0.75, 1.0, any, any, any]) * unit) as f32
    }

    pub(crate) fn circle(&mut self, unit: f64) -> Shape {
        Shape::circle(self.length(unit) / 2.0)
    }

    pub(crate) fn hull(&mut self, unit: f64) -> Shape {
        let size = Vec2::new(self.length(unit), self.length(unit));
        Shape::Hull { size, rounding: size.min_element() * self.pick(&[0.0, 0.0, 0.2, 0.5]) }
    }

    pub(crate) fn shape(&mut self, unit: f64) -> Shape {
        if self.one_in(2) { self.circle(unit) } else { self.hull(unit) }
    }

    /// Anywhere in the level, walls included.
    pub(crate) fn point(&mut self, level: &Level) -> Vec2 {
        let tiles = self.pair(0.0, 1.0) * level.plan.cells.as_dvec2();
        level.plan.point(if self.one_in(3) { (tiles * 2.0).floor() / 2.0 } else { tiles }).as_vec2()
    }

    /// A place for a circle that is clear of the walls by more than rounding could blur.
    pub(crate) fn open_point(
        &mut self,
        level: &Level,
        radius: f32,
        blocks: Blocks,
    ) -> Option<Vec2> {
        let depth = |&at: &Vec2| level.depth(&Figure::of(&Body::circle(at, radius)), blocks);
        (0..50).map(|_| self.point(level)).find(|at| depth(at) < -level.tolerance())
    }

    /// A body that is clear of the walls, if a place for it turns up.
    pub(crate) fn body(&mut self, level: &Level, shape: Shape) -> Option<Body> {
        let mut tries = (0..50).map(|_| Body::new(self.point(level), shape).facing(self.angle()));
        tries.find(|body| level.overlap(body) <= 0.0)
    }
}
