//! The usual move, with no search: a circle smaller than a tile, among full cells.
//!
//! Such a move stays within the four cells round one point of the grid. Unless it meets a convex
//! corner, those hold at most one flat wall across each axis, and sliding is clamping. All else is
//! left to the general code, which this is tested against.

use glam::{BVec4A, DVec2, IVec2, Vec2, Vec4, Vec4Swizzles};

use super::tolerance::Tolerance;
use crate::error::LARGEST;
use crate::{Body, Contact, Map, Motion, Shape, Slide};

// Facts about a move, as bits. The first two have one for x and the next for y.
/// It starts clear of where a wall across that axis would be.
const CLEAR: u8 = 1;
/// Its centre doesn't pass the grid point on that axis.
const STAYS: u8 = 1 << 2;
const MISSES_CORNER: u8 = 1 << 4;
const NEVER: u8 = 1 << 5;

/// For each quarter that the centre may be in, and each set of solid quarters: the axes that have
/// a wall across them, and the facts that make clamping to those right.
const LAYOUTS: [[(u8, u8); 16]; 4] = {
    let mut layouts = [[(0, 0); 16]; 4];
    let mut entry = 0;
    while entry < 64 {
        let (own, solid) = (entry / 16, entry % 16);
        let (x, y, diagonal) =
            (solid >> (own ^ 1) & 1, solid >> (own ^ 2) & 1, solid >> (own ^ 3) & 1);
        let walls = x | y << 1;
        let needs = match (solid >> own & 1, walls, diagonal) {
            (1, _, _) => NEVER,
            (_, 0, 1) => MISSES_CORNER,
            // One cell alone is a wall that ends at the grid point.
            (_, 1 | 2, 0) => (walls * CLEAR) | ((walls ^ 3) * STAYS),
            _ => walls * CLEAR,
        };
        layouts[own as usize][solid as usize] = (walls, needs);
        entry += 1;
    }
    layouts
};

const AXES: [BVec4A; 4] = [
    BVec4A::FALSE,
    BVec4A::new(true, false, true, false),
    BVec4A::new(false, true, false, true),
    BVec4A::TRUE,
];

impl Map {
    /// Moves the body, or leaves it untouched and returns `None`.
    ///
    /// Whether a body rubs a wall is too hard to predict for a branch, so vectors choose by mask.
    /// Their lanes are x, y, x, y.
    #[inline(always)]
    pub(super) fn advance_quickly(&self, body: &mut Body, motion: &Motion) -> Option<Slide> {
        let Shape::Circle { radius } = body.shape else { return None };
        let (from, travel) =
            (pair(body.position, body.position), pair(motion.travel, motion.travel));
        let middle = from + travel * 0.5;
        let (vertex, solid) = self.full_cells_round(middle.xy())?;
        let corner = self.corner_of(vertex).as_vec2();
        let corner = pair(corner, corner);

        // Mirror it so that the centre is in the positive quarter, and the walls are at 0.
        let (start, way) = ((from - corner).abs(), Vec4::ONE.copysign(from - corner));
        let end = start + travel * way;
        let before = way.is_negative_bitmask() & 3;
        let (walls, needs) = LAYOUTS[before as usize ^ 3][usize::from(solid & 15)];

        let tolerance = Tolerance::at(DVec2::ZERO, self.unit());
        let clear = radius - tolerance.embedded() as f32;
        let nearest = start.min(end).max(Vec4::ZERO).xy();
        let facts = pair(start.xy(), end.xy()).cmpge(Vec4::new(clear, clear, 0.0, 0.0)).bitmask()
            as u8
            | (u8::from(nearest.length_squared() >= radius * radius) * MISSES_CORNER);
        // NaN fails each of these.
        let velocities = pair(motion.velocity, motion.knockback);
        let within = ((middle - corner).abs() + travel.abs() * 0.5 + radius)
            .cmple(pair(self.tile(), self.tile()));
        let is_usual = (within & velocities.abs().cmple(Vec4::splat(LARGEST))).all()
            && radius >= tolerance.least_radius() as f32
            && body.bounce == 0.0;
        if !is_usual || needs & !facts != 0 {
            return None;
        }

        let hits = AXES[usize::from(walls & 3)] & end.cmplt(start.min(Vec4::splat(radius)));
        let position = Vec4::select(hits, corner + way * radius, from + travel);
        let velocities =
            Vec4::select(hits & (velocities * way).cmplt(Vec4::ZERO), Vec4::ZERO, velocities);
        (body.position, body.velocity, body.knockback) =
            (position.xy(), velocities.xy(), velocities.zw());
        body.heading += motion.turn;

        let (own_side, far_side) = (position.cmplt(corner), way.cmpgt(Vec4::ZERO));
        let (hits, corner, way, position) = (hits.bitmask(), corner.xy(), way.xy(), position.xy());
        let cell_before =
            |sides: BVec4A| vertex - IVec2::new(sides.test(0).into(), sides.test(1).into());
        let (centre, wall) = (cell_before(own_side), cell_before(far_side));
        let across_x = Contact {
            cell: centre.with_x(wall.x),
            point: position.with_x(corner.x),
            normal: way.with_y(0.0),
        };
        let across_y = Contact {
            cell: centre.with_y(wall.y),
            point: position.with_y(corner.y),
            normal: way.with_x(0.0),
        };
        Some(Slide::of([across_x, across_y], [hits & 1 != 0, hits & 2 != 0]))
    }
}

#[inline(always)]
fn pair(first: Vec2, second: Vec2) -> Vec4 {
    Vec4::new(first.x, first.y, second.x, second.y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Blocks, Random};

    #[test]
    fn the_quick_way_agrees_with_the_general_one() {
        let (mut random, mut taken) = (Random::new(8), 0);
        for round in 0..200 {
            let wall = |_| if random.below(3) == 0 { Blocks::ALL } else { Blocks::NONE };
            let map = Map::from_fn([6, 6], [16.0, 13.0], wall).unwrap().wrapping(round % 4 == 0);
            let mut body = Body::circle([40.0, 40.0], random.between(0.5, 6.5));
            for _ in 0..300 {
                let travel = random.angle().direction() * random.between(0.0, 8.0);
                if travel.abs().min_element() < 2e-3 * travel.length() {
                    // The general way forgives so shallow a motion, and the quick one is exact.
                    continue;
                }
                let motion = Motion { travel, velocity: travel * 60.0, ..Motion::default() };
                let mut quick = body;
                let slide = map.advance_among(&mut body, motion, |_, _| None);
                let Some(quick_slide) = map.advance_quickly(&mut quick, &motion) else { continue };
                assert!(quick.position.distance(body.position) < 1e-4, "{quick:?} {body:?}");
                assert!(quick.velocity.distance(body.velocity) < 1e-3, "{quick:?} {body:?}");
                assert_eq!(quick_slide.contacts().len(), slide.contacts().len());
                for contact in quick_slide.contacts() {
                    assert!(slide.contacts().iter().any(|other| other.normal == contact.normal));
                    assert_eq!(map.full(contact.cell), Blocks::ALL);
                }
                taken += 1;
            }
        }
        assert!(taken > 20_000);
    }
}
