//! One smoothed way from one point to another.

use glam::Vec2;

use super::{FlowField, Traveller};
use crate::error::finite_vector;
use crate::{Body, Controls, Intent, Map};

/// A follower's waypoint moves along the path by this many tiles at a time, up to so many of them.
const MARK: f32 = 0.5;
const MOST_MARKS: usize = 48;

/// A way round the walls for one circle, in straight legs.
///
/// A door counts as open if it [admits](crate::Door::admits).
///
/// ```
/// use heading::{Body, Controls, Map, Path, Scheme};
///
/// let map = Map::from_text(".#.\n...", 32.0)?;
/// let (controls, dt) = (Controls::new(Scheme::Tank), 1.0 / 60.0);
/// let mut body = Body::circle([16.0, 16.0], 10.0);
/// let mut path = Path::find(&map, body.position, [80.0, 16.0], 10.0).unwrap();
/// assert_eq!(path.grid_length(), 128.0);
/// while !controls.has_arrived(&map, &body, [80.0, 16.0]) {
///     let intent = path.steer(&map, &body, &controls, dt).unwrap();
///     let motion = controls.step(&map, &body, intent, dt);
///     map.advance(&mut body, motion);
/// }
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    points: Vec<Vec2>,
    goal: Vec2,
    radius: f32,
    grid_length: f32,
    /// Points at short spaces along the legs, and the one that its follower is heading for.
    marks: Vec<Vec2>,
    mark: usize,
    /// The place, and the revision of the map, at which there was last found to be no way.
    lost: Option<(Vec2, u64)>,
}

impl Path {
    /// The shortest way in straight and diagonal steps, with every corner cut that can be. `None`
    /// where there is none, or a value is bad. For a hull, give its [reach](crate::Shape::reach).
    ///
    /// Where the goal is too near a wall for the circle, the path ends short of it. For many paths,
    /// [`FlowField::path`] is quicker.
    #[must_use]
    pub fn find(
        map: &Map,
        from: impl Into<Vec2>,
        goal: impl Into<Vec2>,
        radius: f32,
    ) -> Option<Self> {
        FlowField::new(goal, radius).ok()?.path(map, from)
    }

    /// From a start and the places of a way, which is `grid_length` long.
    pub(super) fn along(
        map: &Map,
        mut steps: Vec<Vec2>,
        grid_length: f32,
        goal: Vec2,
        radius: f32,
    ) -> Self {
        steps.extend(map.has_room(goal, radius).then_some(goal));
        steps.dedup();

        let points = smoothed(map, &steps, radius);
        let mut marks = vec![points[0]];
        for &[start, end] in points.array_windows() {
            let leg = map.offset(start, end);
            let count = (leg.length() / (MARK * map.unit() as f32)) as u32 + 1;
            marks.extend(
                (1..count).map(|mark| map.wrap(start + leg * (mark as f32 / count as f32))),
            );
            marks.push(end);
        }
        Self { points, goal, radius, grid_length, marks, mark: 0, lost: None }
    }

    /// Its start, its corners and its end. Each leg is the [`Map::offset`] between two of them.
    #[must_use]
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its length before smoothing, from the node by its start to the one by its goal.
    #[must_use]
    pub fn grid_length(&self) -> f32 {
        self.grid_length
    }

    /// The intent that takes its follower to the [`waypoint`](Self::waypoint) for the next `dt`
    /// seconds, and brings it to rest at the end.
    pub fn steer(
        &mut self,
        map: &Map,
        body: &Body,
        controls: &Controls,
        dt: f32,
    ) -> Option<Intent> {
        let waypoint = self.next(map, body.position, controls.foresight())?;
        Some(controls.make_for(map, body, [waypoint, *self.points.last()?], dt))
    }

    /// The point that its follower should head for now: as far along as it can go straight.
    ///
    /// It becomes a new path to the same goal if its follower is pushed out of sight of it, or
    /// comes to where an edit or a door has blocked it. `None` where there is no longer any.
    pub fn waypoint(&mut self, map: &Map, from: impl Into<Vec2>) -> Option<Vec2> {
        self.next(map, from.into(), 0.0)
    }

    fn next(&mut self, map: &Map, from: Vec2, foresight: f32) -> Option<Vec2> {
        finite_vector("position", from).ok()?;
        let traveller = Traveller { position: map.wrap(from), radius: self.radius, foresight };
        self.advance(map, traveller).or_else(|| {
            let question = Some((from, map.revision()));
            (std::mem::replace(&mut self.lost, question) != question).then_some(())?;
            *self = Self::find(map, from, self.goal, self.radius)?;
            self.advance(map, traveller)
        })
    }

    fn advance(&mut self, map: &Map, traveller: Traveller) -> Option<Vec2> {
        let (from, marks) = (traveller.position, &self.marks);
        let reaches = |from, mark: usize, radius| map.joins(from, marks[mark], radius);
        let distance = |mark: usize| map.offset(from, marks[mark]).length() / map.unit() as f32;
        let mut behind = self.mark.saturating_sub(2 * MOST_MARKS)..=self.mark;
        // A squeezed circle, as a hull's can be, makes for the nearest mark that its centre can.
        let mut mark =
            behind.clone().rfind(|&mark| reaches(from, mark, self.radius)).or_else(|| {
                let seen = behind
                    .by_ref()
                    .filter(|&mark| distance(mark) < 2.0 && reaches(from, mark, 0.0));
                seen.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            })?;
        while mark + 1 < marks.len()
            && distance(mark) < MARK * MOST_MARKS as f32
            && reaches(from, mark + 1, self.radius)
        {
            mark += 1;
        }
        if mark + 1 < marks.len() {
            // Marks are rounded, so a leg that just grazes a corner must not seem blocked.
            let radius =
                if reaches(marks[mark], mark, self.radius) { self.radius * 0.99 } else { 0.0 };
            reaches(marks[mark], mark + 1, radius).then_some(())?;
        }
        self.mark = mark + traveller.skips(map, &marks[mark..]);
        Some(marks[self.mark])
    }
}

/// The steps that are left when each leg runs as far as it can go straight.
fn smoothed(map: &Map, mut steps: &[Vec2], radius: f32) -> Vec<Vec2> {
    let mut points = vec![steps[0]];
    while let [from, _, rest @ ..] = steps {
        let reaches = |&to: &Vec2| map.joins(*from, to, radius);
        // Doubling first keeps the cost of a leg to about its own length.
        let mut span = 1;
        while rest.get(span).is_some_and(reaches) {
            span *= 2;
        }
        let skipped = rest[..rest.len().min(span)].partition_point(reaches);
        steps = &steps[1 + skipped..];
        points.push(steps[0]);
    }
    points
}
