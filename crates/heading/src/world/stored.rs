//! A world to its stored form and back.

use super::World;
use super::orders::Standing;
use super::roster::{Entry, Roster};
use crate::save::form::{self, HeldGun, HeldTurret};
use crate::{Actor, Bullets, Error, Map};

impl World {
    pub(crate) fn to_form(&self) -> form::World {
        let Self { map, roster, orders, bullets, sensors, random, tick, dt, events: _, work: _ } =
            self;
        let Roster { entries, places, free } = roster;
        let order_of = |id| {
            let Standing { actor: _, order, arrived } = *orders.get(id)?;
            Some(form::Standing { order, arrived })
        };
        form::World {
            tick: *tick,
            dt: *dt,
            random: random.clone(),
            map: map.to_form(),
            slots: places.len() as u32,
            free: free.clone(),
            actors: entries.iter().map(|entry| entry.to_form(order_of(entry.id))).collect(),
            sensed: sensors.inside.clone(),
            bullets: bullets.to_form(),
            edited: bullets.unnoticed_edits(map),
        }
    }

    /// The form must have passed its check. `hash` is of all its bytes.
    pub(crate) fn from_form(form: form::World, hash: u64) -> Result<Self, Error> {
        let form::World { tick, dt, random, map, slots, free, actors, sensed, bullets, edited } =
            form;
        let map = Map::from_form(map, hash, edited.as_deref().unwrap_or_default())?;
        let mut world = Self { tick, dt, random, ..Self::new(map) };
        let (entries, places) =
            (actors.iter().map(Entry::from_form).collect(), vec![0; slots as usize]);
        world.roster = Roster { entries, places, free };
        for (place, &form::Actor { id, order, .. }) in (0..).zip(&actors) {
            world.roster.places[id.slot()] = place;
            if let Some(form::Standing { order, arrived }) = order {
                world.orders.insert(Standing { actor: id, order, arrived });
            }
        }
        world.sensors.inside = sensed;
        world.bullets = Bullets::from_form(bullets, edited.and(Some(hash)));
        Ok(world)
    }
}

impl Entry {
    fn to_form(self, order: Option<form::Standing>) -> form::Actor {
        let Self { id, actor, intent, travel, last_heading, on_wall, stuck, arrived } = self;
        let Actor { body, controls, gun, turret, team, presence, weight, tag } = actor;
        let (gun, turret) = (gun.map(HeldGun), turret.map(HeldTurret));
        form::Actor {
            id,
            body,
            controls,
            gun,
            turret,
            team,
            presence,
            weight,
            tag,
            intent,
            order,
            travel,
            last_heading,
            on_wall,
            stuck,
            arrived,
        }
    }

    fn from_form(form: &form::Actor) -> Self {
        let form::Actor { id, intent, travel, last_heading, on_wall, stuck, arrived, .. } = *form;
        Self { id, actor: form.to_actor(), intent, travel, last_heading, on_wall, stuck, arrived }
    }
}

impl form::Actor {
    pub(crate) fn to_actor(&self) -> Actor {
        let Self { body, controls, gun, turret, team, presence, weight, tag, .. } = *self;
        let (gun, turret) = (gun.map(|held| held.0), turret.map(|held| held.0));
        Actor { body, controls, gun, turret, team, presence, weight, tag }
    }
}
