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
            // A centre that is in the open must not be taken through a wall.
            let way = (place - centre).as_vec2();
            let crosses =
                !buried && self.cast_ray(centre.as_vec2(), way, 1.0, Blocks::BODIES).is_some();
            (!crosses && !self.buries(place, Blocks::BODIES)).then_some(place)
        };
        if !buried && let Some(place) = clear_place_near(centre) {
            return Some(place);
        }
        let mut best: Option<DVec2> = None;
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
}

/// Where an outline would touch each side of an edge: at the nearest point, and, since that may
/// be in a corner, a little way in from the end.
fn places_beside(edge: &Edge, outline: &Outline) -> [DVec2; 4] {
    let normal = edge.tangent.perp();
    let out = normal * (outline.support(normal).dot(normal) + outline.radius);
    let nearest = edge.nearest_to(outline.centre);
    let margin = outline.reach().min(edge.length / 2.0);
    let along = (nearest - edge.start).dot(edge.tangent).max(margin).min(edge.length - margin);
    let inset = edge.start + edge.tangent * along;
    [nearest + out, nearest - out, inset + out, inset - out]
}
