//! Box2D 3, through its C interface: its queries, mover and solver.

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use heading::Vec2;

use super::{Engine, Layout, PIXELS_A_METRE, Peer, Walls};
use crate::scene::DT;

const UPRIGHT: b2Rot = b2Rot { c: 1.0, s: 0.0 };
const ZERO: b2Vec2 = b2Vec2 { x: 0.0, y: 0.0 };

/// Owns a world. The ids in it are valid until it is dropped.
pub struct Box2d {
    world: b2WorldId,
    pixels_a_metre: f32,
    filter: b2QueryFilter,
    bodies: Vec<b2BodyId>,
}

impl Box2d {
    pub const LAYOUTS: [Layout; 2] = [Layout::Outlines, Layout::Boxes];

    pub fn new(walls: &Walls, layout: Layout) -> Self {
        Self::at_scale(walls, layout, PIXELS_A_METRE)
    }

    /// Fewer pixels to the metre tighten Box2D's tolerances.
    pub fn at_scale(walls: &Walls, layout: Layout, pixels_a_metre: f32) -> Self {
        // SAFETY: definitions start from Box2D's defaults, and Box2D copies what they point to.
        unsafe {
            let world = b2CreateWorld(&b2WorldDef { gravity: ZERO, ..b2DefaultWorldDef() });
            let filter = b2DefaultQueryFilter();
            let this = Self { world, pixels_a_metre, filter, bodies: Vec::new() };
            let (ground, shape) = (b2CreateBody(world, &b2DefaultBodyDef()), frictionless());
            let points = |corners: &[Vec2]| corners.iter().map(|&at| this.metres(at)).collect();
            if layout == Layout::Boxes {
                for &(centre, half) in &walls.boxes {
                    let half = this.metres(half);
                    let polygon = b2MakeOffsetBox(half.x, half.y, this.metres(centre), UPRIGHT);
                    b2CreatePolygonShape(ground, &shape, &polygon);
                }
            } else {
                for corners in &walls.outlines {
                    let points: Vec<_> = points(corners);
                    let chain = b2ChainDef {
                        points: points.as_ptr(),
                        count: points.len() as i32,
                        materials: &shape.material,
                        materialCount: 1,
                        isLoop: true,
                        ..b2DefaultChainDef()
                    };
                    b2CreateChain(ground, &chain);
                }
            }
            for corners in &walls.polygons {
                let points: Vec<_> = points(corners);
                let hull = b2ComputeHull(points.as_ptr(), points.len() as i32);
                b2CreatePolygonShape(ground, &shape, &b2MakePolygon(&hull, 0.0));
            }
            // Box2D refuses a segment no longer than its slop.
            let usable = |[a, b]: &&[Vec2; 2]| a.distance(*b) > 0.01 * pixels_a_metre;
            for ends in walls.segments.iter().filter(usable) {
                let [point1, point2] = ends.map(|end| this.metres(end));
                b2CreateSegmentShape(ground, &shape, &b2Segment { point1, point2 });
            }
            b2World_RebuildStaticTree(world);
            this
        }
    }

    /// The memory that all of Box2D's worlds hold.
    pub fn bytes() -> f64 {
        // SAFETY: it only reads a counter.
        unsafe { b2GetByteCount() as f64 }
    }

    fn metres(&self, pixels: Vec2) -> b2Vec2 {
        b2Vec2 { x: pixels.x / self.pixels_a_metre, y: pixels.y / self.pixels_a_metre }
    }

    fn pixels(&self, metres: b2Vec2) -> Vec2 {
        Vec2::new(metres.x, metres.y) * self.pixels_a_metre
    }

    fn add_body(&mut self, kind: b2BodyType, centre: Vec2, radius: f32) {
        // SAFETY: the world is alive, and the definition starts from Box2D's default.
        unsafe {
            let mut definition = b2DefaultBodyDef();
            definition.type_ = kind;
            definition.position = self.metres(centre);
            definition.motionLocks.angularZ = true;
            let body = b2CreateBody(self.world, &definition);
            let circle = b2Circle { center: ZERO, radius: radius / self.pixels_a_metre };
            b2CreateCircleShape(body, &frictionless(), &circle);
            self.bodies.push(body);
        }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else has the id.
        unsafe { b2DestroyWorld(self.world) }
    }
}

fn frictionless() -> b2ShapeDef {
    // SAFETY: it only returns a value.
    let mut shape = unsafe { b2DefaultShapeDef() };
    shape.material.friction = 0.0;
    shape
}

/// The walls that a mover touches.
struct Planes {
    planes: [b2CollisionPlane; 8],
    count: usize,
}

impl Planes {
    const NONE: Self = {
        let plane = b2Plane { normal: ZERO, offset: 0.0 };
        let rigid = b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true };
        Self { planes: [rigid; 8], count: 0 }
    };

    unsafe extern "C" fn add(_: b2ShapeId, found: *const b2PlaneResult, this: *mut c_void) -> bool {
        // SAFETY: Box2D passes a valid result, and the pointer that `slide` gave it.
        let (found, this) = unsafe { (&*found, &mut *this.cast::<Self>()) };
        this.planes[this.count].plane = found.plane;
        this.count += 1;
        this.count < this.planes.len()
    }
}

impl Peer for Box2d {
    fn cast_ray(&self, origin: Vec2, direction: Vec2, reach: f32) -> Option<(f32, Vec2)> {
        let (origin, motion) = (self.metres(origin), self.metres(direction * reach));
        // SAFETY: the world is alive.
        let hit = unsafe { b2World_CastRayClosest(self.world, origin, motion, self.filter) };
        hit.hit.then(|| (hit.fraction * reach, Vec2::new(hit.normal.x, hit.normal.y)))
    }

    /// The loop of Box2D's character sample, which also ends as soon as the goal is reached.
    fn slide(&self, mut position: Vec2, radius: f32, motion: Vec2) -> Vec2 {
        let circle =
            b2Capsule { center1: ZERO, center2: ZERO, radius: radius / self.pixels_a_metre };
        let (goal, tolerance) = (position + motion, 0.01 * self.pixels_a_metre);
        for _ in 0..5 {
            let (at, mut found) = (self.metres(position), Planes::NONE);
            // SAFETY: the world is alive, and `found` outlives the calls that point to it.
            let step = unsafe {
                let context = (&raw mut found).cast();
                b2World_CollideMover(
                    self.world,
                    at,
                    &circle,
                    self.filter,
                    Some(Planes::add),
                    context,
                );
                let wanted = self.metres(goal - position);
                let allowed = b2SolvePlanes(wanted, found.planes.as_mut_ptr(), found.count as i32);
                let share =
                    b2World_CastMover(self.world, at, &circle, allowed.translation, self.filter);
                self.pixels(allowed.translation) * share
            };
            position += step;
            if step.length_squared().min(position.distance_squared(goal)) < tolerance * tolerance {
                break;
            }
        }
        position
    }

    fn place_targets(&mut self, centres: &[Vec2], radius: f32) {
        for &centre in &centres[self.bodies.len()..] {
            self.add_body(b2BodyType_b2_kinematicBody, centre, radius);
        }
        // SAFETY: the world and its bodies are alive.
        unsafe {
            for (&body, &centre) in self.bodies.iter().zip(centres) {
                b2Body_SetTransform(body, self.metres(centre), UPRIGHT);
            }
            b2World_Step(self.world, DT, 1);
        }
    }
}

impl Engine for Box2d {
    fn add_circle(&mut self, centre: Vec2, radius: f32) {
        self.add_body(b2BodyType_b2_dynamicBody, centre, radius);
    }

    fn step(&mut self, velocities: &[Vec2], positions: &mut [Vec2]) {
        // SAFETY: the world and its bodies are alive.
        unsafe {
            for (&body, &velocity) in self.bodies.iter().zip(velocities) {
                b2Body_SetLinearVelocity(body, self.metres(velocity));
            }
            // Four sub-steps are what Box2D's manual advises.
            b2World_Step(self.world, DT, 4);
            for (&body, position) in self.bodies.iter().zip(positions) {
                *position = self.pixels(b2Body_GetPosition(body));
            }
        }
    }
}
