//! Finding targets by place.

use glam::Vec2;

use super::{Placed, Targets};
use crate::collide::Outline;
use crate::collide::tolerance::FARTHEST;
use crate::{Angle, Map, Turn};

impl Targets {
    /// The targets that a circle touches, each with the gap from the circle's centre to its outline.
    #[must_use]
    pub fn in_circle(&self, map: &Map, centre: impl Into<Vec2>, radius: f32) -> Vec<(u32, f32)> {
        let mut found = Vec::new();
        self.near(map, centre.into(), radius, |target, gap| found.push((target.id, gap)));
        nearest_first(found)
    }

    /// The targets that touch a cone: `arc` wide about `heading`, and `range` long.
    #[must_use]
    pub fn in_cone(
        &self,
        map: &Map,
        apex: impl Into<Vec2>,
        heading: Angle,
        arc: Turn,
        range: f32,
    ) -> Vec<(u32, f32)> {
        let (apex, half, mut found) = (map.wrap(apex), arc.abs() * 0.5, Vec::new());
        let point = Outline::disc(apex.as_dvec2(), 0.0, map);
        let length = f64::from(range).min(map.extent().length());
        self.near(map, apex, range, |target, gap| {
            // Either its nearest point is in the cone, or one of the cone's sides meets it.
            let nearest = point.overlap_with(&target.outline, map, f64::NEG_INFINITY);
            let toward = nearest.and_then(|nearest| Angle::of(-nearest.normal.as_vec2()));
            let side_meets =
                |side: Angle| point.strike(&target.outline, side.axis() * length, map).is_some();
            if toward.is_some_and(|toward| heading.turn_to(toward).abs() <= half)
                || side_meets(heading - half)
                || side_meets(heading + half)
            {
                found.push((target.id, gap));
            }
        });
        nearest_first(found)
    }

    /// The targets that a ray meets within `range`, each with the distance to where it does.
    #[must_use]
    pub fn along_ray(
        &self,
        map: &Map,
        origin: impl Into<Vec2>,
        heading: Angle,
        range: f32,
    ) -> Vec<(u32, f32)> {
        let (origin, mut found) = (map.wrap(origin).as_dvec2(), Vec::new());
        if !(origin.is_finite() && range >= 0.0) {
            return found;
        }
        let range = f64::from(range).min(FARTHEST * map.unit());
        let (point, motion) = (Outline::disc(origin, 0.0, map), heading.axis() * range);
        self.along(&point, motion, |target| {
            let touch = point.strike(&target.outline, motion, map);
            found.extend(touch.map(|touch| (target.id, (touch.time * range) as f32)));
        });
        let mut found = nearest_first(found);
        found.dedup();
        found
    }

    /// The target with the smallest gap from a point, among those that `accept` takes by id.
    #[must_use]
    pub fn nearest(
        &self,
        map: &Map,
        point: impl Into<Vec2>,
        mut accept: impl FnMut(u32) -> bool,
    ) -> Option<(u32, f32)> {
        let centre = Some(map.wrap(point)).filter(|centre| centre.is_finite())?;
        let (point, mut best) = (Outline::disc(centre.as_dvec2(), 0.0, map), None);
        let mut consider = |target: Option<&Placed>| {
            if let Some((id, gap)) = target.map(|target| (target.id, target.gap(&point, map)))
                && best.is_none_or(|(best, least)| (gap, id) < (least, best))
                && accept(id)
            {
                best = Some((id, gap));
            }
            best.map_or(f32::INFINITY, |(_, gap)| gap * gap)
        };
        self.tree(map).search(map, centre, 0, |index| {
            consider(Some(&self.placed[index]).filter(|target| self.is_current(target)))
        });
        self.unlisted().for_each(|target| _ = consider(Some(target)));
        best
    }

    /// Visits the targets within `radius` of a point, with their gaps from it.
    fn near<'a>(
        &'a self,
        map: &Map,
        centre: Vec2,
        radius: f32,
        mut visit: impl FnMut(&'a Placed, f32),
    ) {
        let centre = map.wrap(centre);
        if !centre.is_finite() || radius.is_nan() {
            return;
        }
        let point = Outline::disc(centre.as_dvec2(), 0.0, map);
        let mut measure = |target: &'a Placed| {
            let near = 1.01 * (radius + target.reach);
            if map.offset(centre, target.middle).length_squared() <= near * near {
                let gap = target.gap(&point, map);
                if gap <= radius {
                    visit(target, gap);
                }
            }
        };
        self.listed_within([centre - radius, centre + radius], &mut measure);
        self.unlisted().for_each(measure);
    }
}

impl Placed {
    /// How far its outline is from a point, or 0 if that is inside.
    #[inline]
    fn gap(&self, point: &Outline, map: &Map) -> f32 {
        let overlap = point.overlap_with(&self.outline, map, f64::NEG_INFINITY);
        let depth = overlap.map_or(0.0, |overlap| overlap.depth);
        if depth < 0.0 { -depth as f32 } else { 0.0 }
    }
}

/// The bits of a distance sort as it does, and the id breaks ties.
fn nearest_first(found: Vec<(u32, f32)>) -> Vec<(u32, f32)> {
    let mut keys: Vec<_> = found.into_iter().map(|(id, gap)| (gap.abs().to_bits(), id)).collect();
    keys.sort_unstable();
    keys.into_iter().map(|(gap, id)| (id, f32::from_bits(gap))).collect()
}
