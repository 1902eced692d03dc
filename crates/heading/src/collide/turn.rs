//! Turns a hull without letting it into a wall.

use glam::DVec2;

use super::Outline;
use crate::{Blocks, Body, Map, Turn};

/// How many times its corners' swing a hull may be eased aside. It is more than 1 because a
/// wedge needs more.
const EASING: f64 = 3.0;

impl Map {
    /// Turns a body as far as the walls allow, and returns how far that was.
    ///
    /// A hull that turns beside a wall is eased clear where there is room, and stops turning where
    /// there is none. Circles turn freely.
    ///
    /// ```
    /// use heading::{Body, Map, Turn};
    ///
    /// let corridor = Map::from_text(".....", 1.0)?;
    /// let mut tank = Body::hull([2.5, 0.5], [2.0, 0.8]);
    /// let turned = corridor.turn(&mut tank, Turn::from_degrees(90.0));
    /// assert!((5.8..5.9).contains(&turned.to_degrees()));
    /// # Ok::<(), heading::Error>(())
    /// ```
    #[inline]
    pub fn turn(&self, body: &mut Body, turn: Turn) -> Turn {
        let is_hull = matches!(body.shape, crate::Shape::Hull { .. });
        let turned = if is_hull && turn != Turn::ZERO { self.turn_hull(body, turn) } else { turn };
        body.heading += turned;
        turned
    }

    fn turn_hull(&self, body: &mut Body, turn: Turn) -> Turn {
        if !self.can_hold(body) {
            return Turn::ZERO;
        }
        let mut outline = Outline::of(body, self);
        let (reach, lever) = (outline.reach(), outline.half.length());
        let circle = Outline { half: DVec2::ZERO, radius: reach, ..outline };
        if self.deepest_overlap(&circle, 0.0).is_none() {
            return turn;
        }
        // Between two looks a corner's arc must stay near its chord. A short swing also keeps the
        // easing from taking a thin hull's centre across a wall.
        let thinness = outline.thickness() / (EASING + 1.0);
        let by_swing =
            |swing: f64| Turn::from_radians((swing / lever) as f32).max(Turn::from_degrees(0.01));
        let mut step = by_swing(outline.tolerance.chord(lever).min(thinness));
        // After one whole turn, more of them meet nothing new.
        let goal = turn.limit(Turn::FULL);
        let mut turned = Turn::ZERO;
        while turned != goal {
            let next =
                (goal - turned).limit(step).limit(by_swing(self.swing_past_corners(&outline)));
            let swing = f64::from(next.abs().to_radians()) * lever;
            let tried =
                Outline { axis: (body.heading + turned + next).axis().normalize(), ..outline };
            if let Some(shift) = self.ease(tried, EASING * swing + outline.tolerance.embedded()) {
                (outline, turned) = (tried.at(tried.centre + shift), turned + next);
            } else if swing > outline.tolerance.eased() {
                step = next.abs() * 0.5;
            } else {
                break;
            }
        }
        body.position = self.settle(outline.centre);
        if turned == goal { turn } else { turned }
    }

    /// How far a hull's corners may swing unwatched without passing through a wall's corner.
    fn swing_past_corners(&self, hull: &Outline) -> f64 {
        let (reach, mut nearest) = (hull.reach(), hull.reach());
        self.edges_in([hull.centre - reach, hull.centre + reach], Blocks::BODIES, |edge, _| {
            for corner in [edge.start, edge.end].map(|end| end - hull.centre) {
                if corner.length_squared() < reach * reach {
                    nearest = nearest.min(hull.localise(corner).abs().distance(hull.half));
                }
            }
        });
        (nearest - hull.radius).max(hull.tolerance.chord(hull.radius))
    }
}
