//! Bodies that can be hit or found, and an index of them.

mod queries;

use std::sync::{Mutex, OnceLock, PoisonError};

use glam::{DVec2, Mat4, Vec2, Vec4};

use crate::collide::{Outline, Touch};
use crate::grid::Grid;
use crate::tree::{Patch, Tree};
use crate::{Body, Map};

/// A body as bullets, sensors and queries see it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    /// Any number of yours but `u32::MAX`. Hits and queries give it back.
    pub id: u32,
    /// Bullets of this team pass through it, unless that is 0.
    pub team: u8,
    /// Its shape, and where it is at the end of the step.
    pub body: Body,
    /// How far it moved in the step, so that a bullet meets it on its way.
    pub travel: Vec2,
}

impl Target {
    /// A target of no team that has not moved.
    #[must_use]
    pub const fn new(id: u32, body: Body) -> Self {
        Self { id, team: 0, body, travel: Vec2::ZERO }
    }
}

/// A target, ready to be tested.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub id: u32,
    pub team: u8,
    /// A circle round all that it covered in the step.
    pub middle: Vec2,
    pub reach: f32,
    /// Where it ends the step.
    pub outline: Outline,
    pub travel: DVec2,
}

impl Placed {
    pub(crate) fn of(target: &Target, map: &Map) -> Option<Self> {
        let Target { id, team, body, travel } = target;
        body.check().and(crate::error::finite_vector("travel", *travel)).ok()?;
        let (outline, travel) = (Outline::of(body, map), travel.as_dvec2());
        let reach = outline.reach() + travel.length() / 2.0 + 8.0 * outline.tolerance.touch;
        let middle = (outline.centre - travel / 2.0).as_vec2();
        Some(Self { id: *id, team: *team, middle, reach: reach as f32, outline, travel })
    }

    /// Where `mover` first touches it, going by `motion` between two shares of the step.
    #[inline]
    pub(crate) fn struck_by(
        &self,
        mover: &Outline,
        motion: DVec2,
        [from, to]: [f64; 2],
        map: &Map,
    ) -> Option<Touch> {
        let start = self.outline.at(self.outline.centre - self.travel * (1.0 - from));
        let travel = self.travel * (to - from);
        let touch = mover.strike(&start, motion - travel, map)?;
        Some(Touch { point: touch.point + travel * touch.time, ..touch })
    }
}

/// An index of [`Target`]s that answers queries without looking at each. Rebuild it when they move.
///
/// Queries give ids with their distances, the nearest first. They look across the edge of a
/// wrapping map, and through walls: ask [`Map::sees`] where that matters.
///
/// ```
/// use heading::{Body, Map, Target, Targets};
///
/// let map = Map::new([10, 10], [10.0, 10.0])?;
/// let mut targets = Targets::default();
/// targets.rebuild(&map, [Target::new(7, Body::circle([50.0, 50.0], 5.0))]);
/// assert_eq!(targets.in_circle(&map, [50.0, 30.0], 16.0), [(7, 15.0)]);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Targets {
    pub(crate) placed: Vec<Placed>,
    pub(crate) grid: Grid,
    /// For each, its middle and travel, and the radius of a circle round its shape.
    tracks: Vec<(Vec4, f32)>,
    /// The corners of a box round them all, unless the map wraps.
    bounds: Option<[Vec2; 2]>,
    /// It is built when it is first needed, in the memory of the last.
    tree: OnceLock<Tree>,
    last_tree: Mutex<Option<Tree>>,
    /// By id, those that have come, changed or gone since it was built. Queries look at each.
    amended: Vec<(u32, Option<Placed>)>,
}

impl Targets {
    /// Replaces the targets. Those with a bad value are left out.
    pub fn rebuild(&mut self, map: &Map, targets: impl IntoIterator<Item = Target>) {
        self.rebuild_for(map, targets, 0.0, 0);
    }

    /// The same, for so many `lookups` that each read one square and reach `margin` from it.
    pub(crate) fn rebuild_for(
        &mut self,
        map: &Map,
        targets: impl IntoIterator<Item = Target>,
        margin: f32,
        lookups: usize,
    ) {
        self.amended.clear();
        if let Some(tree) = self.tree.take() {
            self.last_tree = Mutex::new(Some(tree));
        }
        self.placed.clear();
        self.placed.extend(targets.into_iter().filter_map(|target| Placed::of(&target, map)));
        self.tracks.clear();
        self.tracks.extend(self.placed.iter().map(|target| {
            let (middle, travel) = (target.middle, target.travel.as_vec2());
            (
                Vec4::new(middle.x, middle.y, travel.x, travel.y),
                target.reach - travel.length() / 2.0,
            )
        }));
        let widen = |[min, max]: [Vec2; 2], &Placed { middle, reach, .. }: &Placed| {
            [min.min(middle - reach), max.max(middle + reach)]
        };
        self.bounds =
            (!map.wraps()).then(|| self.placed.iter().fold([Vec2::MAX, Vec2::MIN], widen));
        let count = self.placed.len();
        let usual_reach =
            self.placed.iter().map(|target| target.reach).sum::<f32>() / count.max(1) as f32;
        // Small squares save tests, but only many lookups repay listing a target in more of them,
        // and only while the table can tell the squares apart.
        let (room, reach) = ((count * 8).max(lookups.min(count * 128)), usual_reach + margin);
        let side = (2.0 * map.size().element_product() / room as f32)
            .sqrt()
            .max(reach * 0.6)
            .min(reach * 3.0);
        let side = if lookups > 16 * count { side } else { reach * 3.0 };
        let boxes = self.placed.iter().map(|target| {
            let reach = target.reach + margin;
            [target.middle - reach, target.middle + reach]
        });
        self.grid.rebuild(map, side, room, boxes);
    }

    /// For finding the nearest of those that it was built with.
    #[inline]
    pub(crate) fn tree(&self, map: &Map) -> &Tree {
        self.tree.get_or_init(|| {
            let last = self.last_tree.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut tree = last.unwrap_or_default();
            tree.rebuild(map, self.placed.len(), |index| {
                let Placed { middle, reach, team, .. } = self.placed[index];
                Patch { min: middle - reach, max: middle + reach, team }
            });
            tree
        })
    }

    /// Adds, replaces or removes one target, or returns false where rebuilding would now be cheaper.
    pub(crate) fn amend(&mut self, map: &Map, id: u32, target: Option<Target>) -> bool {
        let placed = target.and_then(|target| Placed::of(&target, map));
        match self.amended.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => self.amended[place].1 = placed,
            Err(place) => self.amended.insert(place, (id, placed)),
        }
        self.amended.len() <= 4 * self.placed.len().isqrt()
    }

    /// A bit for each of up to four targets that a disc may meet, going by `step` through `middle`
    /// while they travel. It is a rough test, with no branch to mispredict.
    #[inline(always)]
    pub(crate) fn sift(
        &self,
        map: &Map,
        four: &[u32],
        middle: Vec2,
        step: Vec2,
        radius: f32,
    ) -> u32 {
        let track = |lane: usize| self.tracks[four[lane.min(four.len() - 1)] as usize];
        let (a, b, c, d) = (track(0), track(1), track(2), track(3));
        let lanes = Mat4::from_cols(a.0, b.0, c.0, d.0).transpose();
        let [x, y] = map.shortest_four([lanes.x_axis - middle.x, lanes.y_axis - middle.y]);
        let near = Vec4::new(a.1, b.1, c.1, d.1) + radius;
        let (motion_x, motion_y) = (step.x - lanes.z_axis, step.y - lanes.w_axis);
        let length_squared = motion_x * motion_x + motion_y * motion_y;
        let mut goes_far = 0;
        if map.wraps() {
            let size = map.size();
            // Only the nearest way round is tested, which is not enough for these.
            goes_far = (length_squared + near * near)
                .cmpgt(Vec4::splat(size.min_element() * size.min_element() / 8.0))
                .bitmask();
        }
        let time = (x * motion_x + y * motion_y) / (length_squared + f32::MIN_POSITIVE);
        let time = time.max(Vec4::splat(-0.5)).min(Vec4::splat(0.5));
        let (x, y) = (x - motion_x * time, y - motion_y * time);
        ((x * x + y * y).cmple(near * near).bitmask() | goes_far) & ((1 << four.len()) - 1)
    }

    /// Visits the targets that a moving outline may touch, some of them more than once.
    pub(crate) fn along<'a>(
        &'a self,
        mover: &Outline,
        motion: DVec2,
        mut visit: impl FnMut(&'a Placed),
    ) {
        self.unlisted().for_each(&mut visit);
        let motion = motion * self.share_among_them(mover, motion);
        let stretches = motion.abs().max_element() / f64::from(2.0 * self.grid.side());
        if self.placed.len() as f64 <= stretches + 1.0 || self.placed.is_empty() {
            return self.placed.iter().filter(|target| self.is_current(target)).for_each(visit);
        }
        let ([min, max], stretches) = (mover.bounds(), stretches as u32 + 1);
        for number in 0..stretches {
            let [from, to] = [number, number + 1]
                .map(|number| motion * (f64::from(number) / f64::from(stretches)));
            let area = [min + from.min(to), max + from.max(to)].map(|corner| corner.as_vec2());
            self.listed_within(area, &mut visit);
        }
    }

    /// The share of a motion after which an outline has left them all behind.
    #[inline]
    fn share_among_them(&self, mover: &Outline, motion: DVec2) -> f64 {
        let Some([min, max]) = self.bounds else { return 1.0 };
        let (to_min, to_max) = (mover.centre - min.as_dvec2(), max.as_dvec2() - mover.centre);
        let ahead = DVec2::select(motion.cmpgt(DVec2::ZERO), to_max, to_min) + mover.reach();
        // A square more allows for rounding, and keeps 0 from being divided by 0.
        let ahead = ahead.max(DVec2::ZERO) + f64::from(self.grid.side());
        (ahead / motion.abs()).min_element().min(1.0)
    }

    #[inline]
    fn listed_within<'a>(&'a self, area: [Vec2; 2], visit: &mut impl FnMut(&'a Placed)) {
        if !self.placed.is_empty() {
            self.grid.within(area, |index| {
                let target = &self.placed[index];
                if self.is_current(target) {
                    visit(target);
                }
            });
        }
    }

    #[inline]
    fn is_current(&self, listed: &Placed) -> bool {
        self.amended.binary_search_by_key(&listed.id, |&(id, _)| id).is_err()
    }

    fn unlisted(&self) -> impl Iterator<Item = &Placed> {
        self.amended.iter().filter_map(|(_, target)| target.as_ref())
    }
}
