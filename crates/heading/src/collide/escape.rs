//! Moves an outline out of the walls that it overlaps, the short way.

use glam::DVec2;

use super::tolerance::PARALLEL;
use super::{Edge, Outline};
use crate::{Blocks, Map};

/// How many walls one easing may take into account.
const MOST_WALLS: usize = 10;
/// How deep in a wall, in tiles, a body is still brought out. The near is searched first.
const SEARCHES: [f64; 3] = [0.5, 2.0, 8.0];
/// How many places are tried. It bounds the cost of a body that fits nowhere.
const MOST_TRIES: u32 = 256;
/// How many times a clear place is pulled back toward where the body was.
const PULLS: usize = 4;

impl Map {
    /// The shortest shift, up to `limit`, that clears an outline of the edges that it overlaps.
    ///
    /// Each round adds the deepest overlap as a half-plane that the shift must lie in, and takes
    /// the shortest shift in all of them. That lies on the newest, so it is a problem on a line.
    pub(super) fn ease(&self, outline: Outline, limit: f64) -> Option<DVec2> {
        let eased = outline.tolerance.eased();
        let mut walls = [(DVec2::ZERO, 0.0); MOST_WALLS];
        let mut shift = DVec2::ZERO;
        for round in 0..MOST_WALLS {
            let Some(overlap) = self.deepest_overlap(&outline.at(outline.centre + shift), eased)
            else {
                return Some(shift);
            };
            let needed = overlap.depth + shift.dot(overlap.normal);
            let (nearest, along) = (overlap.normal * needed, overlap.normal.perp());
            let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
            for &(normal, needed) in &walls[..round] {
                let (lacking, rate) = (needed - nearest.dot(normal), along.dot(normal));
                // An exact fit lacks a hair, which is no reason to go far along it.
                let lacking = if lacking < eased { lacking.min(0.0) } else { lacking };
                if rate > PARALLEL {
                    least = least.max(lacking / rate);
                } else if rate < -PARALLEL {
                    most = most.min(lacking / rate);
                } else if lacking > 0.0 {
                    return None;
                }
            }
            shift = nearest + along * least.max(0.0).min(most);
            if least > most || shift.length() > limit {
                return None;
            }
            walls[round] = (overlap.normal, needed);
        }
        None
    }

    /// The nearest clear place for an outline that is in a wall.
    #[cold]
    pub(super) fn escape(&self, outline: Outline) -> Option<DVec2> {
        let (centre, reach) = (outline.centre, outline.reach());
        let buried = self.buries(centre, Blocks::BODIES);
        let clear_place_near = |place: DVec2| {
            let place = place + self.ease(outline.at(place), 2.0 * reach)?;
            if self.buries(place, Blocks::BODIES) {
                return None;
            }
            let place = self.pulled_toward(outline.at(place), centre);
            // A centre that is in the open must not be taken through a wall.
            let way = (place - centre).as_vec2();
            let crosses =
                !buried && self.cast_ray(centre.as_vec2(), way, 1.0, Blocks::BODIES).is_some();
            (!crosses).then_some(place)
        };
        let mut best = if buried { None } else { clear_place_near(centre) };
        // No way out is shorter than the deepest overlap, and the usual one is no longer.
        let least = self.deepest_overlap(&outline, 0.0).map_or(0.0, |overlap| overlap.depth);
        if best.is_some_and(|best| best.distance(centre) <= least + outline.tolerance.embedded()) {
            return best;
        }
        let mut tries = 0;
        for tiles in SEARCHES {
            let range = tiles * self.unit() + reach;
            self.edges_in([centre - range, centre + range], Blocks::BODIES, |edge, _| {
                for place in places_beside(edge, &outline) {
                    let is_nearer = |place: &DVec2| {
                        best.is_none_or(|best| place.distance(centre) < best.distance(centre))
                    };
                    if tries < MOST_TRIES
                        && is_nearer(&place)
                        && !self.buries(place, Blocks::BODIES)
                    {
                        tries += 1;
                        best = clear_place_near(place).filter(is_nearer).or(best);
                    }
                }
            });
            if best.map_or(!buried, |best| best.distance(centre) <= range) {
                break;
            }
        }
        best
    }

    /// Where a clear outline ends that slides as near to `goal` as it can. Easing treats a corner
    /// as a whole wall, and so goes too far.
    fn pulled_toward(&self, mut outline: Outline, goal: DVec2) -> DVec2 {
        for _ in 0..PULLS {
            let mut motion = goal - outline.centre;
            for _ in 0..2 {
                let touch = self.sweep(outline, motion, Blocks::BODIES).map(|(touch, _)| touch);
                let (time, normal) = touch.map_or((1.0, DVec2::X), |t| (t.time, t.normal));
                outline.centre += motion * time;
                motion = motion.reject_from_normalized(normal) * (1.0 - time);
            }
        }
        outline.centre
    }
}

/// Where an outline would touch an edge. On each side that is at the nearest point, and, since
/// that may be in a corner, a little way in from the end. It may also rest on either end.
fn places_beside(edge: &Edge, outline: &Outline) -> impl Iterator<Item = DVec2> {
    let Outline { centre, axis, .. } = *outline;
    let out = |way: DVec2| way * (outline.support(way).dot(way) + outline.radius);
    let (nearest, side) = (edge.nearest_to(centre), out(edge.tangent.perp()));
    let margin = outline.reach().min(edge.length / 2.0);
    let along = (nearest - edge.start).dot(edge.tangent).max(margin).min(edge.length - margin);
    let inset = edge.start + edge.tangent * along;
    let on_ends = [edge.start, edge.end]
        .into_iter()
        .flat_map(move |end| [axis, axis.perp(), -axis, -axis.perp()].map(|way| end + out(way)));
    [nearest + side, nearest - side, inset + side, inset - side].into_iter().chain(on_ends)
}
