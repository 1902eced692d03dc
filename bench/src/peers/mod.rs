//! The physics libraries that Heading is compared with, behind one face that speaks in pixels.

mod box2d;
mod parry;
mod rapier;
mod walls;

use heading::Vec2;

pub use box2d::Box2d;
pub use parry::Parry;
pub use rapier::Rapier;
pub use walls::{Layout, Walls};

/// The engines' tolerances are tuned for bodies about a metre across.
pub const PIXELS_A_METRE: f32 = 16.0;

pub trait Peer {
    /// The distance along a unit direction to the first wall or target, and the normal there.
    fn cast_ray(&self, origin: Vec2, direction: Vec2, reach: f32) -> Option<(f32, Vec2)>;

    /// Where a circle ends that tries to move by `motion`, sliding along walls.
    fn slide(&self, position: Vec2, radius: f32, motion: Vec2) -> Vec2;

    /// Adds round targets for rays to hit, or moves those that an earlier call added.
    fn place_targets(&mut self, centres: &[Vec2], radius: f32);
}

/// A peer that can also simulate circles that push on each other.
pub trait Engine {
    fn add_circle(&mut self, centre: Vec2, radius: f32);

    /// Sets each circle's velocity, steps one tick, and reads each position back.
    fn step(&mut self, velocities: &[Vec2], positions: &mut [Vec2]);
}

pub type Builder = Box<dyn Fn(&Walls) -> Box<dyn Peer>>;

/// A way to build every library with every layout that it has.
pub fn builders() -> impl Iterator<Item = (String, Builder)> {
    fn builder<P: Peer + 'static>(new: fn(&Walls, Layout) -> P) -> impl Fn(Layout) -> Builder {
        move |layout| Box::new(move |walls| Box::new(new(walls, layout)))
    }
    each("parry", &Layout::ALL, builder(Parry::new))
        .chain(each("Box2D", &Box2d::LAYOUTS, builder(Box2d::new)))
        .chain(each("rapier", &Layout::ALL, builder(Rapier::new)))
}

/// Every set-up for these walls, each built when it is asked for.
pub fn all(walls: &Walls) -> impl Iterator<Item = (String, Box<dyn Peer>)> {
    builders().map(|(name, build)| (name, build(walls)))
}

/// Every rigid-body engine with every layout that it has.
pub fn engines(walls: &Walls) -> impl Iterator<Item = (String, Box<dyn Engine>)> {
    let rapier = each("rapier", &Layout::ALL, |layout| Box::new(Rapier::new(walls, layout)) as _);
    rapier.chain(each("Box2D", &Box2d::LAYOUTS, |layout| Box::new(Box2d::new(walls, layout)) as _))
}

/// One named set-up of a library for each layout.
pub fn each<T>(
    library: &str,
    layouts: &[Layout],
    build: impl Fn(Layout) -> T,
) -> impl Iterator<Item = (String, T)> {
    layouts.iter().map(move |&layout| (format!("{library}, {}", layout.name()), build(layout)))
}
