//! Geometry by brute force. One question, how deep a convex figure is in a line, answers the rest.

use heading::glam::DVec2;
use heading::{Angle, Blocks, Body, Shape};

pub(crate) fn direction(angle: Angle) -> DVec2 {
    let radians = f64::from(angle.to_bits()) / (1u64 << 32) as f64 * std::f64::consts::TAU;
    DVec2::new(libm::cos(radians), libm::sin(radians))
}

/// Every point within `radius` of the convex hull of `core`.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub core: Vec<DVec2>,
    pub radius: f64,
}

impl Figure {
    pub(crate) fn point(point: DVec2) -> Self {
        Self { core: vec![point], radius: 0.0 }
    }

    pub(crate) fn of(body: &Body) -> Self {
        let centre = body.position.as_dvec2();
        match body.shape {
            Shape::Circle { radius } => Self { core: vec![centre], radius: radius.into() },
            Shape::Hull { size, rounding } => {
                let half = size.as_dvec2() / 2.0 - f64::from(rounding);
                let corner = |corner| centre + direction(body.heading).rotate(corner);
                Self { core: rectangle(-half, half).map(corner).to_vec(), radius: rounding.into() }
            }
        }
    }

    pub(crate) fn moved(&self, by: DVec2) -> Self {
        Self { core: self.core.iter().map(|&point| point + by).collect(), ..*self }
    }

    /// All that the figure covers on its way.
    pub(crate) fn swept(&self, by: DVec2) -> Self {
        Self { core: [self.core.clone(), self.moved(by).core].concat(), ..*self }
    }

    /// How far it must move to be clear of a line or a convex polygon; if it is clear, minus the gap.
    pub(crate) fn depth_in(&self, corners: &[DVec2]) -> f64 {
        // The two overlap exactly where the set of their differences covers the origin.
        let differences =
            self.core.iter().flat_map(|&point| corners.iter().map(move |&corner| point - corner));
        let hull = convex_hull(differences.collect());
        let to_rim = sides(&hull).map(|side| distance(DVec2::ZERO, side)).fold(f64::MAX, f64::min);
        let covers = hull.len() > 2 && sides(&hull).all(|[a, b]| a.perp_dot(b) > 0.0);
        self.radius + if covers { to_rim } else { -to_rim }
    }
}

/// A solid polygon, or a line of no thickness.
#[derive(Clone, Debug)]
pub(crate) struct Wall {
    pub points: Vec<DVec2>,
    pub solid: bool,
    pub blocks: Blocks,
    pub bounds: [DVec2; 2],
}

impl Wall {
    pub(crate) fn new(points: &[DVec2], solid: bool, blocks: Blocks) -> Self {
        Self { points: points.to_vec(), solid, blocks, bounds: bounds(points) }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = [DVec2; 2]> {
        sides(&self.points).take(self.points.len() - usize::from(!self.solid))
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let crosses = |[a, b]: &[DVec2; 2]| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.solid && self.lines().filter(crosses).count() % 2 == 1
    }

    /// As [`Figure::depth_in`], for the whole wall.
    pub(crate) fn depth_of(&self, figure: &Figure) -> f64 {
        let middle = figure.core.iter().sum::<DVec2>() / figure.core.len() as f64;
        let deepest = self.lines().map(|line| figure.depth_in(&line)).fold(f64::MIN, f64::max);
        if !self.contains(middle) {
            return deepest;
        }
        deepest.max(self.lines().map(|line| distance(middle, line)).fold(f64::MAX, f64::min))
    }
}

pub(crate) fn rectangle(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

pub(crate) fn bounds(points: &[DVec2]) -> [DVec2; 2] {
    points.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &p| [min.min(p), max.max(p)])
}

pub(crate) fn distance(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(b - a) / (b - a).length_squared() };
    point.distance(a + (b - a) * share.clamp(0.0, 1.0))
}

fn sides(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]])
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    if points.len() == 1 {
        return points;
    }
    // Adding zero makes -0 sort with 0.
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::with_capacity(2 * points.len());
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

#[test]
fn the_reference_gives_depths_worked_out_by_hand() {
    let line = [DVec2::new(3.0, 4.0), DVec2::new(3.0, 14.0)];
    let depth = |body: Body| Figure::of(&body).depth_in(&line);
    assert_eq!(depth(Body::circle([0.0, 0.0], 2.0)), -3.0);
    assert_eq!(depth(Body::circle([2.0, 9.0], 2.5)), 1.5);
    assert_eq!(depth(Body::hull([0.0, 9.0], [8.0, 2.0])), 1.0);
    let diamond = Body::hull([0.0, 9.0], [2.0, 2.0]).facing(Angle::from_degrees(45.0));
    assert!((depth(diamond) - (2f64.sqrt() - 3.0)).abs() < 1e-9);
    let ray = Figure::point(DVec2::new(0.0, 6.0)).swept(DVec2::new(50.0, 0.0));
    assert_eq!(ray.depth_in(&line), 2.0);
    assert_eq!(Figure::point(DVec2::ZERO).depth_in(&line[..1]), -5.0);
    let block = Wall::new(&rectangle(DVec2::ZERO, DVec2::splat(10.0)), true, Blocks::ALL);
    assert_eq!(block.depth_of(&Figure::point(DVec2::new(4.0, 5.0))), 4.0);
}
