//! Where a circle stands in a node's square, among walls that are not on the grid.

use glam::{DVec2, Vec2};

use crate::Map;
use crate::collide::Edge;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    Blocked,
    /// In the middle, and so far from walls that every step from it is clear.
    Open,
    /// This far from the middle.
    Near(Vec2),
}

impl Spot {
    /// The spot in the square of the size `step` about `middle`. `edges` is working memory.
    pub(super) fn find(
        map: &Map,
        middle: DVec2,
        step: DVec2,
        radius: f64,
        edges: &mut Vec<Edge>,
    ) -> Self {
        let (sight, mut clearance) = (Self::sight(step, radius), f64::INFINITY);
        // Only a wall within reach of the square can bound a gap in it, or push a circle.
        let reach = radius + (step.max_element() + step.length()) * 0.51;
        edges.clear();
        map.obstacles_in([middle - sight, middle + sight], |edge| {
            let distance = edge.nearest_to(middle).distance_squared(middle);
            clearance = clearance.min(distance);
            edges.extend((distance < reach * reach).then_some(*edge));
        });
        let clearance = clearance.sqrt();
        if clearance >= sight {
            return if map.is_inside_wall(middle) { Self::Blocked } else { Self::Open };
        }
        // Half of what a step may overlap is kept back, for rounding the spot.
        let least = map.least_clearance(middle, radius).midpoint(radius);
        if clearance + step.length() / 2.0 < least {
            return Self::Blocked;
        }
        let square = Square { map, middle, step, radius, least, edges };
        let spot = square.narrowest_gap().or_else(|| square.eased());
        spot.map_or(Self::Blocked, |spot| Self::Near((spot - middle).as_vec2()))
    }

    /// How far from a node a wall can be and still change its spot or its steps.
    pub(super) fn sight(step: DVec2, radius: f64) -> f64 {
        radius + 1.6 * step.length()
    }
}

struct Square<'a> {
    map: &'a Map,
    middle: DVec2,
    step: DVec2,
    radius: f64,
    least: f64,
    edges: &'a [Edge],
}

impl Square<'_> {
    /// The middle of the narrowest gap between a corner and another wall. Steps between the
    /// middles of squares would miss a gap that has little room to spare.
    fn narrowest_gap(&self) -> Option<DVec2> {
        let (mut widest, mut best) = (2.0 * self.radius + self.step.max_element(), None);
        let (narrowest, reach) = (2.0 * self.least, (widest + self.step.length()) / 2.0);
        let corners = self.edges.iter().flat_map(|edge| [edge.start, edge.end]);
        for corner in corners.filter(|corner| corner.distance_squared(self.middle) <= reach * reach)
        {
            for across in self.edges.iter().map(|edge| edge.nearest_to(corner)) {
                let (squared, gap) = (corner.distance_squared(across), corner.midpoint(across));
                let is_narrower = (squared >= narrowest * narrowest) & (squared < widest * widest);
                if is_narrower & self.contains(gap)
                    && self.holds(gap, (squared.sqrt() * 0.499).max(self.least))
                {
                    (widest, best) = (squared.sqrt(), Some(gap));
                }
            }
        }
        best
    }

    /// The middle, or the place that the walls push a circle to from there.
    fn eased(&self) -> Option<DVec2> {
        let mut spot = self.middle;
        for _ in 0..6 {
            if self.holds(spot, self.least) {
                return Some(spot);
            }
            let distance = |edge: &Edge| edge.nearest_to(spot).distance_squared(spot);
            let edge = self.edges.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let wall = edge.nearest_to(spot);
            let out = (spot - wall).normalize_or(edge.tangent.perp())
                * self.radius.max(self.least * 1.01);
            spot = if self.map.is_inside_wall(wall + out * 1e-2) { wall - out } else { wall + out };
        }
        None
    }

    fn contains(&self, spot: DVec2) -> bool {
        (spot - self.middle).abs().cmple(self.step * 0.501).all()
    }

    fn holds(&self, spot: DVec2, clearance: f64) -> bool {
        let is_clear =
            |edge: &Edge| edge.nearest_to(spot).distance_squared(spot) >= clearance * clearance;
        self.contains(spot) && self.edges.iter().all(is_clear) && !self.map.is_inside_wall(spot)
    }
}
