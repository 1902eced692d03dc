//! parry2d alone: its shapes and tree, with a plain slide loop and no engine round them.

use heading::Vec2;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::math::{IVector, Pose, Vector};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::{Ray, RayCast, ShapeCastOptions, cast_shapes};
use rapier2d::parry::shape::{Ball, SharedShape};

use super::{Layout, PIXELS_A_METRE, Peer, Walls};

/// The gap that a moving shape keeps from walls, in metres.
pub const GAP: f32 = 0.04 / PIXELS_A_METRE;

pub fn metres(pixels: Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / PIXELS_A_METRE
}

pub fn pixels(metres: Vector) -> Vec2 {
    Vec2::new(metres.x, metres.y) * PIXELS_A_METRE
}

pub fn ray(origin: Vec2, direction: Vec2) -> Ray {
    Ray::new(metres(origin), metres(direction))
}

pub type Placed = (Pose, SharedShape);

/// The walls as convex pieces, and as shapes that have a tree of their own.
pub fn shapes(walls: &Walls, layout: Layout) -> (Vec<Placed>, Vec<Placed>) {
    let (mut pieces, mut wholes) = (Vec::new(), Vec::new());
    let mut lines: Vec<_> = walls.segments.iter().map(|ends| ends.map(metres)).collect();
    match layout {
        Layout::Boxes => pieces.extend(walls.boxes.iter().map(|&(centre, half)| {
            let half = metres(half);
            (Pose::from_translation(metres(centre)), SharedShape::cuboid(half.x, half.y))
        })),
        Layout::Voxels => {
            let cells: Vec<_> = walls.cells.iter().map(|at| IVector::new(at.x, at.y)).collect();
            let voxels = SharedShape::voxels(metres(walls.tile), &cells);
            wholes.push((Pose::from_translation(metres(walls.origin)), voxels));
        }
        Layout::Outlines => {
            for corners in walls.outlines.iter().chain(&walls.polygons) {
                let ends = corners.iter().zip(corners.iter().cycle().skip(1));
                lines.extend(ends.map(|(&a, &b)| [a, b].map(metres)));
            }
        }
    }
    if layout != Layout::Outlines {
        pieces.extend(walls.polygons.iter().map(|corners| {
            let polygon =
                SharedShape::convex_polyline(corners.iter().copied().map(metres).collect());
            (Pose::IDENTITY, polygon.expect("a scene's polygons are convex"))
        }));
    }
    if !lines.is_empty() {
        let ends = (0..lines.len() as u32).map(|line| [2 * line, 2 * line + 1]).collect();
        wholes.push((Pose::IDENTITY, SharedShape::polyline(lines.concat(), Some(ends))));
    }
    (pieces, wholes)
}

pub struct Parry {
    walls: Vec<Placed>,
    targets: Vec<Vector>,
    target: Ball,
    tree: Bvh,
}

impl Parry {
    pub fn new(walls: &Walls, layout: Layout) -> Self {
        let (pieces, mut walls) = shapes(walls, layout);
        if !pieces.is_empty() {
            walls.push((Pose::IDENTITY, SharedShape::compound(pieces)));
        }
        Self { walls, targets: Vec::new(), target: Ball::new(0.0), tree: Bvh::new() }
    }
}

impl Peer for Parry {
    fn cast_ray(&self, origin: Vec2, direction: Vec2, mut reach: f32) -> Option<(f32, Vec2)> {
        let ray = ray(origin, direction);
        let mut normal = None;
        for (pose, shape) in &self.walls {
            let local = Ray::new(ray.origin - pose.translation, ray.dir);
            if let Some(hit) = shape.cast_local_ray_and_get_normal(&local, reach, true) {
                (reach, normal) = (hit.time_of_impact, Some(hit.normal));
            }
        }
        let nearest = self.tree.cast_ray(&ray, reach, |target, reach| {
            let local = Ray::new(ray.origin - self.targets[target as usize], ray.dir);
            self.target.cast_local_ray(&local, reach, true)
        });
        if let Some((target, distance)) = nearest {
            let outward = ray.point_at(distance) - self.targets[target as usize];
            (reach, normal) = (distance, Some(outward / self.target.radius));
        }
        normal.map(|normal| (reach, Vec2::new(normal.x, normal.y)))
    }

    fn slide(&self, position: Vec2, radius: f32, motion: Vec2) -> Vec2 {
        let ball = Ball::new(radius / PIXELS_A_METRE);
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: GAP,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let (mut position, mut motion) = (metres(position), metres(motion));
        for _ in 0..4 {
            let start = Pose::from_translation(position);
            let hits = self.walls.iter().filter_map(|(pose, shape)| {
                cast_shapes(pose, Vector::ZERO, &**shape, &start, motion, &ball, options)
                    .expect("parry casts a ball against any shape")
            });
            let Some(hit) = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
            else {
                return pixels(position + motion);
            };
            // Without the nudge, the next cast finds the same wall at once.
            position += motion * hit.time_of_impact + hit.normal1 * 1e-4;
            motion *= 1.0 - hit.time_of_impact;
            motion -= hit.normal1 * motion.dot(hit.normal1);
            if motion.length_squared() < 1e-10 {
                break;
            }
        }
        pixels(position)
    }

    fn place_targets(&mut self, centres: &[Vec2], radius: f32) {
        self.target = Ball::new(radius / PIXELS_A_METRE);
        self.targets.clear();
        self.targets.extend(centres.iter().copied().map(metres));
        // With a hundred rays to each target, a fresh tree costs less than a refitted one.
        let half = Vector::splat(self.target.radius);
        let bounds = self.targets.iter().map(|&centre| Aabb::from_half_extents(centre, half));
        self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
    }
}
