//! rapier2d: its query pipeline, character controller and solver.

use heading::{Angle, Vec2};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use super::parry::{GAP, metres, pixels, ray, shapes};
use super::{Engine, Layout, PIXELS_A_METRE, Peer, Walls};
use crate::scene::DT;

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    targets: Vec<ColliderHandle>,
    circles: Vec<RigidBodyHandle>,
}

impl Rapier {
    pub fn new(walls: &Walls, layout: Layout) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let (pieces, wholes) = shapes(walls, layout);
        for (pose, shape) in pieces.into_iter().chain(wholes) {
            world.insert_collider(ColliderBuilder::new(shape).position(pose).friction(0.0), None);
        }
        world.step();
        // Seen from above, nothing is a slope or the ground.
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(GAP),
            max_slope_climb_angle: 4.0,
            min_slope_slide_angle: -4.0,
            snap_to_ground: None,
            ..Default::default()
        };
        Self { world, controller, targets: Vec::new(), circles: Vec::new() }
    }

    /// Where a box ends that tries to move by `motion`, sliding along walls.
    pub fn slide_box(&self, position: Vec2, size: Vec2, heading: Angle, motion: Vec2) -> Vec2 {
        let pose = Pose::new(metres(position), heading.to_radians());
        self.slide_shape(&Cuboid::new(metres(size / 2.0)), pose, motion)
    }

    fn slide_shape(&self, shape: &dyn Shape, pose: Pose, motion: Vec2) -> Vec2 {
        let queries = self.world.query_pipeline();
        let moved = self.controller.move_shape(DT, &queries, shape, &pose, metres(motion), |_| {});
        pixels(pose.translation + moved.translation)
    }
}

impl Peer for Rapier {
    fn cast_ray(&self, origin: Vec2, direction: Vec2, reach: f32) -> Option<(f32, Vec2)> {
        let queries = self.world.query_pipeline();
        let (_, hit) = queries.cast_ray_and_get_normal(&ray(origin, direction), reach, true)?;
        Some((hit.time_of_impact, Vec2::new(hit.normal.x, hit.normal.y)))
    }

    fn slide(&self, position: Vec2, radius: f32, motion: Vec2) -> Vec2 {
        let ball = Ball::new(radius / PIXELS_A_METRE);
        self.slide_shape(&ball, Pose::from_translation(metres(position)), motion)
    }

    fn place_targets(&mut self, centres: &[Vec2], radius: f32) {
        for &centre in &centres[self.targets.len()..] {
            let ball = ColliderBuilder::ball(radius / PIXELS_A_METRE).translation(metres(centre));
            self.targets.push(self.world.insert_collider(ball, None));
        }
        for (&target, &centre) in self.targets.iter().zip(centres) {
            self.world.colliders[target].set_translation(metres(centre));
        }
        self.world.step();
    }
}

impl Engine for Rapier {
    fn add_circle(&mut self, centre: Vec2, radius: f32) {
        let body = RigidBodyBuilder::dynamic().translation(metres(centre)).lock_rotations();
        let ball = ColliderBuilder::ball(radius / PIXELS_A_METRE).friction(0.0);
        self.circles.push(self.world.insert(body, ball).0);
    }

    fn step(&mut self, velocities: &[Vec2], positions: &mut [Vec2]) {
        for (&circle, &velocity) in self.circles.iter().zip(velocities) {
            self.world.bodies[circle].set_linvel(metres(velocity), true);
        }
        self.world.step();
        for (&circle, position) in self.circles.iter().zip(positions) {
            *position = pixels(self.world.bodies[circle].translation());
        }
    }
}
