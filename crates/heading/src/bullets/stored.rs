//! Bullets to their stored form and back.

use glam::IVec2;

use super::Bullets;
use super::flight::{Flight, NO_OWNER, Tricks};
use crate::Map;
use crate::save::form::{self, Stage};

impl Bullets {
    pub(crate) fn to_form(&self) -> Vec<form::Bullet> {
        let Self { straight, tricky, revision: _, work: _ } = self;
        let tricky = tricky.iter().map(|(flight, tricks)| flight.to_form(Some(tricks.to_form())));
        straight.iter().map(|flight| flight.to_form(None)).chain(tricky).collect()
    }

    /// The cells that have been edited since the last step, or `None` where any might have.
    pub(crate) fn unnoticed_edits(&self, map: &Map) -> Option<Vec<IVec2>> {
        map.edits_since(self.revision).map(Iterator::collect)
    }

    /// `revision` is the map's before the edits that they have yet to notice, if those are known.
    pub(crate) fn from_form(form: Vec<form::Bullet>, revision: Option<u64>) -> Self {
        let mut bullets = Self { revision: revision.unwrap_or_default(), ..Self::default() };
        for bullet in form {
            let flight = Flight::from_form(&bullet);
            match bullet.tricks {
                Some(tricks) => bullets.tricky.push((flight, Tricks::from_form(tricks))),
                None => bullets.straight.push(flight),
            }
        }
        bullets
    }
}

impl Flight {
    fn to_form(self, tricks: Option<form::Tricks>) -> form::Bullet {
        let Self {
            origin,
            velocity,
            age,
            free_until,
            ends,
            radius,
            tag,
            owner,
            team,
            fresh,
            ricocheted,
        } = self;
        let stage = if fresh { Stage::InBarrel(free_until) } else { Stage::ClearUntil(free_until) };
        let owner = (owner != NO_OWNER).then_some(owner);
        form::Bullet {
            origin,
            velocity,
            age,
            ends,
            stage,
            radius,
            tag,
            owner,
            team,
            ricocheted,
            tricks,
        }
    }

    fn from_form(form: &form::Bullet) -> Self {
        let form::Bullet {
            origin, velocity, age, ends, stage, radius, tag, team, ricocheted, ..
        } = *form;
        let (Stage::InBarrel(free_until) | Stage::ClearUntil(free_until)) = stage;
        let fresh = matches!(stage, Stage::InBarrel(_));
        let owner = form.owner.unwrap_or(NO_OWNER);
        Self {
            origin,
            velocity,
            age,
            free_until,
            ends,
            radius,
            tag,
            owner,
            team,
            fresh,
            ricocheted,
        }
    }
}

impl Tricks {
    fn to_form(self) -> form::Tricks {
        let Self { bounces, pierces, homing, pierced } = self;
        let pierced = pierced.into_iter().filter(|&id| id != NO_OWNER).collect();
        form::Tricks { bounces, pierces, homing, pierced }
    }

    fn from_form(form::Tricks { bounces, pierces, homing, pierced }: form::Tricks) -> Self {
        let pierced = std::array::from_fn(|index| pierced.get(index).copied().unwrap_or(NO_OWNER));
        Self { bounces, pierces, homing, pierced }
    }
}
