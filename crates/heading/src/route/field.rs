//! The way to one goal from everywhere.

use std::fmt;

use glam::{IVec2, Vec2};

use super::Traveller;
use super::flood::Flood;
use super::lattice::{Lattice, Spacing};
use crate::error::{finite_vector, not_negative};
use crate::{Body, Controls, Error, Intent, Map};

/// How many nodes along its way a body looks for a short cut.
const LOOKAHEAD: usize = 16;
/// How many floods, and how many lattices, are kept for later when nothing uses them.
const SPARES: usize = 4;

/// The way to one goal, for any number of circles of one size.
///
/// It spreads from the goal only as far as the farthest point that is asked about, and follows the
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
        let from = from.into();
        finite_vector("position", from).ok()?;
        self.update(map)?;
        let cost = |lattice: &mut Lattice, node| self.flood.cost(map, lattice, node);
        let cost = self.lattice.entry(map, (map.wrap(from), self.radius), cost)?;
        Some(self.lattice.spacing.length(cost))
    }

    /// Spreads over the whole map now, rather than when it is asked.
    pub fn fill(&mut self, map: &Map) {
        if self.update(map).is_some() {
            self.flood.finish(map, &mut self.lattice);
        }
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
        let spacing = Spacing::new(map, self.radius);
        self.lattice.update(map, spacing);
        self.flood.update(map, spacing, self.lattice.exit(map, map.wrap(self.goal))?);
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

/// The flow fields of many bodies, where those of one goal and size have the same one.
#[derive(Default)]
pub(crate) struct SharedFields {
    sizes: Vec<Size>,
    spare: Vec<Flood>,
    round: u64,
}

#[derive(Default)]
struct Size {
    lattice: Lattice,
    last_used: u64,
    /// In the order of their goals, each with the round that it was last used in.
    floods: Vec<(Flood, u64)>,
}

impl SharedFields {
    /// As [`FlowField::waypoint`], for points that are on the map.
    pub(crate) fn waypoint(&mut self, map: &Map, traveller: Traveller, goal: Vec2) -> Option<Vec2> {
        if traveller.goes_straight(map, goal) {
            return Some(goal);
        }
        let spacing = Spacing::new(map, traveller.radius);
        let place =
            self.sizes.iter().position(|size| size.lattice.spacing.radius == spacing.radius);
        let place = place.unwrap_or_else(|| {
            self.sizes.push(Size::default());
            self.sizes.len() - 1
        });
        let Size { lattice, last_used, floods } = &mut self.sizes[place];
        lattice.update(map, spacing);
        *last_used = self.round;

        let exit = lattice.exit(map, goal)?;
        let key = |goal: IVec2| goal.to_array();
        let found = floods.binary_search_by_key(&key(exit), |(flood, _)| key(flood.goal));
        let place = found.unwrap_or_else(|place| {
            floods.insert(place, (self.spare.pop().unwrap_or_default(), 0));
            place
        });
        let (flood, last_used) = &mut floods[place];
        flood.update(map, spacing, exit);
        *last_used = self.round;
        traveller.waypoint(map, lattice, flood, goal)
    }

    /// Frees for other goals the fields that nothing has used since the last call.
    pub(crate) fn end_round(&mut self) {
        let (mut wanted, mut idle) = (SPARES, 0);
        for size in &mut self.sizes {
            let unused = size.floods.extract_if(.., |(_, last_used)| *last_used != self.round);
            self.spare.extend(unused.map(|(flood, _)| flood));
            wanted += size.floods.len();
        }
        self.spare.truncate(wanted);
        self.sizes.sort_unstable_by_key(|size| self.round - size.last_used);
        self.sizes.retain(|size| {
            idle += usize::from(size.last_used != self.round);
            idle <= SPARES
        });
        self.round += 1;
    }
}

impl Traveller {
    fn goes_straight(&self, map: &Map, goal: Vec2) -> bool {
        self.reaches(map, goal) && !map.is_inside_wall(self.position.as_dvec2())
    }

    fn waypoint(
        &self,
        map: &Map,
        lattice: &mut Lattice,
        flood: &mut Flood,
        goal: Vec2,
    ) -> Option<Vec2> {
        let has_way = |lattice: &mut Lattice, node| flood.cost(map, lattice, node).map(|_| node);
        let entry = lattice.entry(map, (self.position, self.radius), has_way)?;
        if entry == flood.goal && !map.has_room(goal, self.radius) {
            // It doesn't fit on the goal, and is as near as the nodes go.
            return Some(goal);
        }
        let mut ahead = [Vec2::ZERO; LOOKAHEAD];
        let way = lattice.descend(map, &flood.costs, entry).chain([goal]);
        let count = ahead.iter_mut().zip(way).map(|(slot, place)| *slot = place).count();
        let reached = ahead[1..count].partition_point(|&place| self.reaches(map, place));
        Some(ahead[reached + self.skips(map, &ahead[reached..count])])
    }
}
