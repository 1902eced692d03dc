//! A body's shape where it stands, and how far that overlaps an edge.

use glam::DVec2;

use super::Edge;
use super::tolerance::Tolerance;
use crate::{Body, Map, Shape};

/// Every point within `radius` of a box, its core. A circle's core is a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub centre: DVec2,
    /// Along the core. It is of unit length to the last bit, or a motion that has been deflected
    /// off one of its sides would still run into that side.
    pub axis: DVec2,
    /// Half the core's length and width.
    pub half: DVec2,
    pub radius: f64,
    pub tolerance: Tolerance,
}

/// The shortest way out of something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub normal: DVec2,
    pub depth: f64,
}

impl Outline {
    #[inline]
    pub(crate) fn of(body: &Body, map: &Map) -> Self {
        let centre = map.wrap(body.position).as_dvec2();
        let tolerance = Tolerance::at(centre, map.unit());
        let (axis, half, radius) = match body.shape {
            Shape::Circle { radius } => {
                (DVec2::X, DVec2::ZERO, f64::from(radius).max(tolerance.least_radius()))
            }
            Shape::Hull { size, rounding } => {
                let half = size.as_dvec2() / 2.0;
                let radius =
                    f64::from(rounding).min(half.min_element()).max(tolerance.least_radius());
                (body.heading.axis().normalize(), (half - radius).max(DVec2::ZERO), radius)
            }
        };
        Self { centre, axis, half, radius, tolerance }
    }

    #[inline]
    pub(crate) fn is_round(&self) -> bool {
        self.half == DVec2::ZERO
    }

    #[inline]
    pub(crate) fn at(self, centre: DVec2) -> Self {
        Self { centre, ..self }
    }

    #[inline]
    pub(crate) fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    /// Smaller by about `by` all round, but by no more than half.
    #[inline]
    pub(crate) fn shrunk(self, by: f64) -> Self {
        let (half, radius) =
            ((self.half - by).max(self.half / 2.0), (self.radius - by).max(self.radius / 2.0));
        Self { half, radius, ..self }
    }

    /// The distance from the centre to the farthest point.
    #[inline]
    pub(crate) fn reach(&self) -> f64 {
        if self.is_round() { self.radius } else { self.half.length() + self.radius }
    }

    /// The distance from the centre to the nearest point of its surface.
    #[inline]
    pub(crate) fn thickness(&self) -> f64 {
        self.half.min_element() + self.radius
    }

    #[inline]
    pub(crate) fn bounds(&self) -> [DVec2; 2] {
        let core = self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y;
        let extent = core + self.radius;
        [self.centre - extent, self.centre + extent]
    }

    /// The corner of the core that is farthest in a direction, from the centre.
    #[inline]
    pub(crate) fn support(&self, direction: DVec2) -> DVec2 {
        self.axis.rotate(self.half.copysign(self.localise(direction)))
    }

    /// A vector along and across the core.
    #[inline]
    pub(crate) fn localise(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    /// Whether it overlaps an upright box by more than a graze.
    pub(crate) fn overlaps_box(&self, [min, max]: [DVec2; 2]) -> bool {
        let graze = self.tolerance.face_graze();
        (self.centre.cmpge(min) & self.centre.cmple(max)).all()
            || Edge::of_box(min, max).iter().any(|edge| self.overlap(edge, graze).is_some())
    }

    /// How it overlaps an edge, if by more than `least`.
    #[inline]
    pub(crate) fn overlap(&self, edge: &Edge, least: f64) -> Option<Overlap> {
        let near = self.radius - least;
        let (normal, distance) = if self.is_round() {
            let away = self.centre - edge.nearest_to(self.centre);
            if away.length_squared() >= near * near {
                return None;
            }
            (away.try_normalize().unwrap_or(edge.tangent.perp()), away.length())
        } else {
            self.core_distance(edge, near)?
        };
        (distance < near).then_some(Overlap { normal, depth: self.radius - distance })
    }

    /// The way from an edge to a box core, and the distance, which is negative where they cross.
    /// `None` if that is plainly `near` or more.
    fn core_distance(&self, edge: &Edge, near: f64) -> Option<(DVec2, f64)> {
        let ends = [edge.start, edge.end].map(|end| self.localise(end - self.centre));
        let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let across = self.localise(edge.tangent.perp());
        let side = across.dot(ends[0]);
        let separations = [
            (across * -side.signum(), side.abs() - across.abs().dot(self.half)),
            (DVec2::NEG_X, low.x - self.half.x),
            (DVec2::X, -high.x - self.half.x),
            (DVec2::NEG_Y, low.y - self.half.y),
            (DVec2::Y, -high.y - self.half.y),
        ];
        let (normal, widest) =
            separations.into_iter().reduce(|a, b| if b.1 > a.1 { b } else { a })?;
        if widest >= near {
            return None;
        }
        if widest <= 0.0 {
            return Some((self.axis.rotate(normal), widest));
        }
        // Apart, so the nearest points include an end of the edge or a corner of the core.
        let from_ends = ends.map(|end| self.axis.rotate(end.clamp(-self.half, self.half) - end));
        let corner = self.centre + self.support(-self.axis.rotate(separations[0].0));
        let candidates = from_ends.into_iter().chain([corner - edge.nearest_to(corner)]);
        let away = candidates.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        Some((away.try_normalize().unwrap_or(self.axis.rotate(normal)), away.length()))
    }
}
