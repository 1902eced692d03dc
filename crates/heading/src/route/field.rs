//! The way to one goal from everywhere.

use std::fmt;

use glam::{IVec2, Vec2};

use super::Traveller;
use super::flood::Flood;
use super::lattice::Lattice;
use super::spacing::Spacing;
use crate::error::{finite_vector, not_negative};
use crate::{Body, Controls, Error, Intent, Map, Path};

/// The way to one goal, for any number of circles of one size.
///
/// It spreads from the goal only as far as the points that it is asked about, and follows the
/// map's edits by itself. A door counts as open if it [admits](crate::Door::admits).
///
/// ```
/// use heading::{FlowField, Map, Vec2};
///
/// let map = Map::from_text(".#.\n...", 10.0)?;
/// let mut field = FlowField::new([25.0, 5.0], 4.0)?;
/// assert_eq!(field.distance(&map, [5.0, 5.0]), Some(40.0));
/// assert_eq!(field.waypoint(&map, [5.0, 5.0]), Some(Vec2::new(5.0, 15.0)));
/// # Ok::<(), heading::Error>(())
/// ```
pub struct FlowField {
    goal: Vec2,
    radius: f32,
    lattice: Lattice,
    flood: Flood,
}

impl FlowField {
    /// A field for circles of a radius. For a hull, give its [reach](crate::Shape::reach).
    pub fn new(goal: impl Into<Vec2>, radius: f32) -> Result<Self, Error> {
        not_negative("radius", radius)?;
        let (lattice, flood) = Default::default();
        let mut field = Self { goal: Vec2::ZERO, radius, lattice, flood };
        field.set_goal(goal).map(|()| field)
    }

    /// Moves the goal. It costs nothing while the goal stays by the same node.
    pub fn set_goal(&mut self, goal: impl Into<Vec2>) -> Result<(), Error> {
        let goal = goal.into();
        finite_vector("goal", goal).map(|()| self.goal = goal)
    }

    /// The intent that takes a body along its way for the next `dt` seconds, and brings it to rest
    /// on the goal. `None` where there is no way.
    pub fn steer(
        &mut self,
        map: &Map,
        body: &Body,
        controls: &Controls,
        dt: f32,
    ) -> Option<Intent> {
        let waypoint = self.next(map, body.position, controls.foresight())?;
        Some(controls.make_for(map, body, [waypoint, map.wrap(self.goal)], dt))
    }

    /// The point that a circle should head for now: as far along its way as it can go straight.
    /// `None` where there is no way.
    pub fn waypoint(&mut self, map: &Map, from: impl Into<Vec2>) -> Option<Vec2> {
        self.next(map, from.into(), 0.0)
    }

    /// The length of the shortest way in straight and diagonal steps, from the node by a point to
    /// the one by the goal. `None` where there is no way.
    pub fn distance(&mut self, map: &Map, from: impl Into<Vec2>) -> Option<f32> {
        self.entry(map, from.into()).map(|entry| self.flood.length(entry))
    }

    /// What [`Path::find`] gives from a point to its goal, for less: a field keeps what it has learnt
    /// of the walls, even when its goal moves.
    pub fn path(&mut self, map: &Map, from: impl Into<Vec2>) -> Option<Path> {
        let from = from.into();
        let (entry, mut steps) = (self.entry(map, from)?, vec![map.wrap(from)]);
        steps.extend(self.flood.way(map, &mut self.lattice, entry));
        Some(Path::along(map, steps, self.flood.length(entry), map.wrap(self.goal), self.radius))
    }

    /// Spreads over the whole map now, rather than when it is asked.
    pub fn fill(&mut self, map: &Map) {
        if self.update(map).is_some() {
            self.flood.fill(map, &mut self.lattice, usize::MAX);
        }
    }

    /// The node that a point joins its way by.
    fn entry(&mut self, map: &Map, from: Vec2) -> Option<IVec2> {
        finite_vector("position", from).ok()?;
        self.update(map)?;
        self.flood.entry(map, &mut self.lattice, map.wrap(from), self.radius)
    }

    fn next(&mut self, map: &Map, from: Vec2, foresight: f32) -> Option<Vec2> {
        finite_vector("position", from).ok()?;
        let traveller = Traveller { position: map.wrap(from), radius: self.radius, foresight };
        let goal = map.wrap(self.goal);
        if traveller.goes_straight(map, goal) {
            return Some(goal);
        }
        self.update(map)?;
        traveller.waypoint(map, &mut self.lattice, &mut self.flood, goal)
    }

    fn update(&mut self, map: &Map) -> Option<()> {
        self.lattice.update(map, Spacing::new(map, self.radius));
        let exit = self.lattice.exit(map, map.wrap(self.goal))?;
        self.flood.update(map, &mut self.lattice, exit);
        Some(())
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("FlowField"))
            .field("goal", &self.goal)
            .field("radius", &self.radius)
            .finish_non_exhaustive()
    }
}
