//! Bullets that turn toward a target.

use glam::Vec2;

use super::field::Field;
use super::flight::{Flight, Tricks};
use crate::grid::Grid;
use crate::targets::Placed;
use crate::{Angle, Map, Targets, TurnRate};

/// With no more enemies than this, looking at each beats searching outward through friends.
const FEW: usize = 24;
/// With more targets than this in a row of squares, the tree beats the grid.
const CROWDED: usize = 32;

/// The targets, arranged for finding the nearest quickly where enemies are few or close by.
#[derive(Default)]
pub(super) struct Quarry {
    /// In order of team, so that a bullet can pass over its own at once.
    by_team: Vec<(u32, u32)>,
    /// Their centres, about one to a square.
    grid: Grid,
}

impl Quarry {
    pub(super) fn rebuild(&mut self, map: &Map, targets: &[Placed]) {
        self.by_team.clear();
        self.by_team
            .extend(targets.iter().zip(0..).map(|(target, index)| (target.team.into(), index)));
        self.by_team.sort_unstable();
        let spacing = (map.size().element_product() / targets.len().max(1) as f32).sqrt();
        self.grid.rebuild(
            map,
            spacing,
            4 * targets.len(),
            targets.iter().map(|target| [target.middle; 2]),
        );
    }

    /// The target that is the least `distance` from a point, squared, of those outside a team.
    /// One that is infinitely far is never chosen.
    fn nearest(
        &self,
        map: &Map,
        targets: &Targets,
        point: Vec2,
        team: u8,
        distance: impl Fn(u32) -> f32,
    ) -> Option<u32> {
        // The bits of a distance sort as it does, and the index breaks ties.
        let rank = |index: u32| u64::from(distance(index).to_bits()) << 32 | u64::from(index);
        let within = |best: u64, range: f32| {
            (f32::from_bits((best >> 32) as u32) < range * range).then_some(best as u32)
        };
        let (before, rest) =
            self.by_team.split_at(self.by_team.partition_point(|entry| entry.0 < team.into()));
        let after = if team == 0 {
            rest
        } else {
            &rest[rest.partition_point(|entry| entry.0 == u32::from(team))..]
        };
        if before.len() + after.len() <= FEW {
            let best = before.iter().chain(after).map(|entry| rank(entry.1)).min()?;
            return within(best, f32::INFINITY);
        }
        let (mut best, mut is_crowded) = (u64::MAX, false);
        for range in [self.grid.side(), 2.0 * self.grid.side()] {
            self.grid.rows_within([point - range, point + range], |row| {
                is_crowded |= row.len() > CROWDED;
                if !is_crowded {
                    let row = self.grid.items()[row].iter();
                    best = row.fold(best, |best, &index| best.min(rank(index)));
                }
            });
            if let Some(found) = within(best, range).filter(|_| !is_crowded) {
                return Some(found);
            }
        }
        targets.tree(map).search(map, point, team, |index| {
            best = best.min(rank(index as u32));
            f32::from_bits((best >> 32) as u32)
        });
        within(best, f32::INFINITY)
    }
}

impl Field<'_> {
    /// Turns a bullet toward the nearest target that it could hit.
    pub(super) fn home(&self, flight: &mut Flight, tricks: &Tricks, rate: TurnRate) {
        let position = self.map.settle(flight.at(flight.age));
        let to_target =
            |index: u32| self.map.offset(position, self.targets.placed[index as usize].middle);
        let distance = |index: u32| {
            let target = &self.targets.placed[index as usize];
            let is_prey = flight.can_hit(target)
                && target.id != flight.owner
                && !tricks.pierced.contains(&target.id);
            if is_prey { to_target(index).length_squared() } else { f32::INFINITY }
        };
        let Some(offset) = self
            .quarry
            .nearest(self.map, self.targets, position, flight.team, distance)
            .map(to_target)
        else {
            return;
        };
        let (direction, speed) = flight.velocity.normalize_and_length();
        let (ahead, aside) = (direction.dot(offset), direction.perp_dot(offset));
        // Turning toward a point inside its turning circle would only orbit it. Once that is behind,
        // flying on leaves it outside, with a step to spare.
        let (radius, step) = (speed / rate.to_radians(), speed * self.dt);
        if ahead <= 0.0 && offset.length_squared() < 2.0 * radius * (aside.abs() + step) {
            return;
        }
        let Some(bearing) = Angle::of([ahead, aside]) else { return };
        let turned = Angle::ZERO.turn_toward(bearing, rate.over(self.dt));
        // Rounding a new origin could put it beyond a wall that it all but touches.
        let rounding = self.map.shortest(flight.at(flight.age) - position.as_dvec2());
        let crosses =
            || self.map.cast_ray(position, rounding.as_vec2(), 1.5, crate::Blocks::SHOTS).is_some();
        if turned != Angle::ZERO && !crosses() {
            let velocity = turned.axis().rotate(flight.velocity.as_dvec2()).as_vec2();
            flight.redirect(flight.age, position, velocity);
        }
    }
}
