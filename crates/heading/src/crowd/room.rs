//! The room that a member has to step in, between straight bounds.

use std::hint::select_unpredictable;

use glam::{Mat4, Vec2, Vec4};

use crate::collide::tolerance::Tolerance;

/// Enough for two walls and the six neighbours that circles of one size have.
pub(super) const BOUNDS: usize = 8;
/// The most bounds that a step follows.
const MOST_TURNS: usize = 4;

/// A line that a step may not cross.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    /// The unit vector toward it, and how far off it is.
    pub toward: Vec2,
    pub gap: f32,
}

impl Bound {
    pub(super) const NONE: Self = Self { toward: Vec2::ZERO, gap: 0.0 };
}

pub(super) struct Room {
    bounds: [Bound; BOUNDS],
    /// The same by fours: the x and y of the ways toward them, and their gaps.
    lanes: [Mat4; 2],
    /// How far a step may cross a bound, so that rounding stops none that runs along it.
    graze: f32,
    /// A step no longer than this is only rounding.
    least: f32,
}

impl Room {
    #[inline(always)]
    pub(super) fn new(bounds: [Bound; BOUNDS], tolerance: Tolerance) -> Self {
        let row = |index: usize| bounds[index].toward.extend(bounds[index].gap).extend(0.0);
        let four = |at| Mat4::from_cols(row(at), row(at + 1), row(at + 2), row(at + 3)).transpose();
        let (graze, least) = (tolerance.drifted() as f32, 2.0 * tolerance.touch as f32);
        Self { bounds, lanes: [four(0), four(4)], graze, least }
    }

    /// The step that comes nearest to the one that is wanted, and the bounds that stop it. In place
    /// of one that doesn't is `BOUNDS`.
    #[inline(always)]
    pub(super) fn nearest_to(&self, wanted: Vec2) -> (Vec2, [usize; 2]) {
        let (mut step, mut way) = (Vec2::ZERO, wanted);
        let (mut followed, mut pressed) = (Vec2::ZERO, [BOUNDS; 2]);
        for _ in 0..MOST_TURNS {
            let Some((bound, share)) = self.first_met(step, way) else {
                (step, pressed[1]) = (step + way, BOUNDS);
                break;
            };
            step += way * share;
            let toward = self.bounds[bound].toward;
            (way, pressed) = (toward.perp() * toward.perp_dot(wanted - step), [bound, pressed[0]]);
            if way.dot(std::mem::replace(&mut followed, toward)) > 0.0 {
                break;
            }
        }
        let is_still = step.abs().max_element() <= self.least;
        (select_unpredictable(is_still, Vec2::ZERO, step), pressed)
    }

    /// The first bound that a way from a point crosses, and the share of the way before it.
    #[inline(always)]
    fn first_met(&self, from: Vec2, way: Vec2) -> Option<(usize, f32)> {
        let least = Vec4::splat(self.least);
        let shares = |Mat4 { x_axis: x, y_axis: y, z_axis: gap, .. }: Mat4| {
            let (gap, approach) = (gap - x * from.x - y * from.y, x * way.x + y * way.y);
            let crosses = approach.cmpgt((gap + self.graze).max(least));
            // Of those that it touches, this is least for the one that it faces most squarely.
            let share = Vec4::select(gap.cmpgt(least), gap, least * f32::EPSILON) / approach;
            (Vec4::select(crosses, share, Vec4::INFINITY), crosses.bitmask())
        };
        let ((low, low_crosses), (high, high_crosses)) =
            (shares(self.lanes[0]), shares(self.lanes[1]));
        if low_crosses | high_crosses == 0 {
            return None;
        }
        let first = Vec4::splat(low.min(high).min_element());
        let bounds = low.cmpeq(first).bitmask() | high.cmpeq(first).bitmask() << 4;
        Some((bounds.trailing_zeros() as usize % BOUNDS, first.x))
    }

    /// A bit for each bound that a step starts or ends beyond.
    #[inline(always)]
    pub(super) fn crossed_by(&self, step: Vec2) -> u32 {
        let crossed = |Mat4 { x_axis: x, y_axis: y, z_axis: gap, .. }: Mat4| {
            let farthest = (x * step.x + y * step.y).max(Vec4::ZERO);
            farthest.cmpgt(gap + (2.0 * self.graze + self.least)).bitmask()
        };
        crossed(self.lanes[0]) | crossed(self.lanes[1]) << 4
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::Random;

    /// The nearest point of a polygon is the wanted one, or is on a side, or is a corner.
    fn nearest_by_trying_all(bounds: &[Bound], wanted: Vec2) -> Vec2 {
        let on_sides = bounds.iter().map(|a| wanted - a.toward * (wanted.dot(a.toward) - a.gap));
        let corners = bounds.iter().flat_map(|a| {
            let corner = |b: &Bound| {
                (b.toward * a.gap - a.toward * b.gap).perp() / b.toward.perp_dot(a.toward)
            };
            bounds.iter().map(corner)
        });
        let is_within = |point: &Vec2| bounds.iter().all(|a| point.dot(a.toward) <= a.gap + 1e-5);
        let points = on_sides.chain(corners).chain([wanted]).filter(is_within);
        points.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted))).unwrap()
    }

    #[test]
    fn a_step_ends_on_the_nearest_point_within_its_bounds() {
        let (mut random, mut stopped) = (Random::new(6), 0);
        for round in 0..5000 {
            let mut bounds = [Bound::NONE; BOUNDS];
            let used = &mut bounds[..1 + round % MOST_TURNS];
            used.fill_with(|| Bound {
                toward: random.angle().direction(),
                gap: random.between(-0.5, 1.0).max(0.0),
            });
            let wanted = random.angle().direction() * random.between(0.0, 3.0);
            let expected = nearest_by_trying_all(used, wanted);
            bounds.rotate_right(round % 7);
            let (step, pressed) =
                Room::new(bounds, Tolerance::at(DVec2::ZERO, 0.01)).nearest_to(wanted);
            assert!(step.distance(expected) < 1e-3, "{step}, not {expected}, in round {round}");
            assert_eq!(pressed == [BOUNDS; 2], expected == wanted);
            stopped += usize::from(expected != wanted);
        }
        assert!(stopped > 2000);
    }
}
