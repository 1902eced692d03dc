//! Bullets that turn toward a target.

use super::flight::{Field, Flight, Tricks};
use crate::targets::Placed;
use crate::{Angle, Targets, TurnRate};

/// With no more enemies than this, looking at each beats searching outward through friends.
const FEW: usize = 24;

/// The targets in order of team, so that a bullet can pass over its own at once.
#[derive(Default)]
pub(super) struct Quarry {
    by_team: Vec<(u8, u32)>,
}

impl Quarry {
    pub(super) fn rebuild(&mut self, targets: &Targets) {
        self.by_team.clear();
        self.by_team
            .extend(targets.placed.iter().zip(0..).map(|(target, index)| (target.team, index)));
        self.by_team.sort_unstable();
    }

    /// The targets that are not of a team, if they are few.
    fn few_outside(&self, team: u8) -> Option<impl Iterator<Item = usize>> {
        let (before, rest) =
            self.by_team.split_at(self.by_team.partition_point(|entry| entry.0 < team));
        let after =
            if team == 0 { rest } else { &rest[rest.partition_point(|entry| entry.0 == team)..] };
        (before.len() + after.len() <= FEW)
            .then(|| before.iter().chain(after).map(|entry| entry.1 as usize))
    }
}

impl Field<'_> {
    /// Turns a bullet toward the nearest target that it could hit.
    pub(super) fn home(&self, flight: &mut Flight, tricks: &Tricks, rate: TurnRate) {
        let position = self.map.settle(flight.at(flight.age));
        let is_prey = |target: &Placed| {
            flight.can_hit(target)
                && target.id != flight.owner
                && !tricks.pierced.contains(&target.id)
        };
        let to_target = |target: &Placed| self.map.offset(position, target.middle);
        let nearest = match self.quarry.few_outside(flight.team) {
            Some(few) => {
                let gap = |target: &Placed| to_target(target).length() - target.reach;
                let prey =
                    few.map(|index| &self.targets.placed[index]).filter(|target| is_prey(target));
                prey.min_by(|a, b| gap(a).total_cmp(&gap(b)).then(a.id.cmp(&b.id)))
            }
            None => {
                self.targets.nearest_placed(self.map, position, is_prey).map(|(target, _)| target)
            }
        };
        let Some(offset) = nearest.map(to_target) else { return };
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
            self.map.cast_ray(position, rounding.as_vec2(), 1.5, crate::Blocks::SHOTS).is_some();
        if turned != Angle::ZERO && !crosses {
            let velocity = turned.axis().rotate(flight.velocity.as_dvec2()).as_vec2();
            flight.redirect(flight.age, position, velocity);
        }
    }
}
