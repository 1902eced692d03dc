//! No direction is favoured: turn or mirror the level and the input, and the path follows.

use heading::glam::{DMat2, DVec2};
use heading::{Angle, Blocks, Body, IVec2, Shape, Turn, Vec2};

use crate::chance::Chance;
use crate::level::{Level, Plan};
use crate::reference::{Wall, direction};
use crate::{DT, for_seeds};

/// One of a square's eight symmetries: the axes are perhaps swapped, and then perhaps reversed.
#[derive(Clone, Copy, Debug)]
struct Symmetry {
    swaps: bool,
    signs: DVec2,
}

impl Symmetry {
    fn matrix(self) -> DMat2 {
        let swap = if self.swaps { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        DMat2::from_diagonal(self.signs) * swap
    }

    fn vector(self, vector: Vec2) -> Vec2 {
        (self.matrix() * vector.as_dvec2()).as_vec2()
    }

    fn body(self, body: Body) -> Body {
        let mut bits = body.heading.to_bits();
        for (applies, mirror) in
            [(self.swaps, 1u32 << 30), (self.signs.x < 0.0, 1 << 31), (self.signs.y < 0.0, 0)]
        {
            bits = if applies { mirror.wrapping_sub(bits) } else { bits };
        }
        let (position, velocity) = (self.vector(body.position), self.vector(body.velocity));
        Body { position, velocity, heading: Angle::from_bits(bits), ..body }
    }

    /// The image of a plan whose middle is the origin, so that no coordinate is rounded anew.
    fn plan(self, plan: &Plan) -> Plan {
        let cells = (self.matrix() * plan.cells.as_dvec2()).abs();
        let tiles = |at: DVec2| self.matrix() * (at - plan.cells.as_dvec2() / 2.0) + cells / 2.0;
        let shape = |wall: &Wall| {
            let points: Vec<_> = wall.points.iter().map(|&at| tiles(at)).collect();
            Wall::new(&points, wall.solid, wall.blocks)
        };
        let cell =
            |&(cell, blocks): &(IVec2, Blocks)| (tiles(cell.as_dvec2() + 0.5).as_ivec2(), blocks);
        centred(Plan {
            cells: cells.as_ivec2(),
            tile: self.vector(plan.tile).abs(),
            full: plan.full.iter().map(cell).collect(),
            shapes: plan.shapes.iter().map(shape).collect(),
            ..plan.clone()
        })
    }
}

/// Doors are left out, since they always slide the same way.
fn centred(plan: Plan) -> Plan {
    let origin = -plan.cells.as_vec2() * plan.tile / 2.0;
    Plan { origin, padding: IVec2::ZERO, doors: Vec::new(), ..plan }
}

fn drive(level: &Level, mut body: Body, degrees: f32) -> Body {
    level.map.turn(&mut body, Turn::from_degrees(degrees));
    level.map.slide(&mut body, DT);
    body
}

/// How far the end of a move shifts when its start is blurred by rounding. A body that grazes a
/// corner, say, may go either side of it.
fn blur(level: &Level, body: Body, degrees: f32, chance: &mut Chance) -> f64 {
    let end = drive(level, body, degrees).position.as_dvec2();
    let shifts = (0..64).map(|_| {
        let position = body.position + (chance.pair(-2.0, 2.0) * level.rounding()).as_vec2();
        let velocity = body.velocity + chance.pair(-1e-6, 1e-6).as_vec2() * body.velocity.length();
        let blurred = drive(level, Body { position, velocity, ..body }, degrees);
        level.offset(end, blurred.position.as_dvec2()).length()
    });
    shifts.fold(0.0, f64::max)
}

#[test]
fn a_turned_or_mirrored_level_gives_the_turned_or_mirrored_path() {
    for_seeds(200, |chance| {
        let signs = DVec2::new(chance.pick(&[1.0, -1.0]), chance.pick(&[1.0, -1.0]));
        let symmetry = Symmetry { swaps: signs == DVec2::ONE || chance.one_in(2), signs };
        let level = centred(chance.plan()).build();
        let image = symmetry.plan(&level.plan).build();
        let shape = chance.shape(level.unit());
        let Some(mut body) = chance.body(&level, shape) else { return };
        for _ in 0..50 {
            body.velocity = chance.velocity();
            let degrees = chance.between(-10.0, 10.0) as f32 * chance.pick(&[0.0, 1.0]);
            let end = drive(&level, body, degrees);
            let found = drive(
                &image,
                symmetry.body(body),
                degrees * symmetry.matrix().determinant() as f32,
            );
            let apart = image
                .offset(symmetry.vector(end.position).as_dvec2(), found.position.as_dvec2())
                .length();
            assert!(
                apart <= level.tolerance()
                    || apart <= level.tolerance() + 2.0 * blur(&level, body, degrees, chance),
                "{body:?} turning {degrees}° ends {apart} away under {symmetry:?}"
            );
            body = end;
        }
    });
}

#[test]
fn a_body_aimed_exactly_at_a_corner_goes_to_neither_side() {
    for_seeds(100, |chance| {
        let mut plan =
            centred(Plan { tile: Vec2::splat(16.0), ..chance.empty_plan(IVec2::splat(13)) });
        plan.full.push((IVec2::splat(6), Blocks::ALL));
        let level = plan.build();
        let way = direction(Angle::from_bits(chance.pick(&[1, 3, 5, 7]) << 29)).signum().as_vec2();
        let size = chance.between(1.0, 24.0) as f32;
        let rounded = Shape::Hull { size: Vec2::splat(size), rounding: size / 4.0 };
        let mut body = Body::new(way * -48.0, chance.pick(&[Shape::circle(size), rounded]));
        let velocity = way * chance.magnitude(300.0, 100_000.0) as f32;
        for _ in 0..20 {
            body = drive(&level, body.moving(velocity), 0.0);
        }
        let place = body.position * way;
        assert!(place.x == place.y && place.x < -8.0, "{body:?} under {velocity}");
    });
}
