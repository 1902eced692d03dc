//! What must hold of a stored world before one is built from it.

use std::fmt::Display;

use glam::{DVec2, IVec2};

use super::{SaveError, form};
use crate::error::{finite_vector, not_negative, require};
use crate::world::MOST_ACTORS;
use crate::{Blocks, Bullets, Error, Map};

/// No speed, time or place of a bullet is larger, and the product of two still fits an `f32`.
const BULLET_BOUND: f32 = 1e16;
/// How far rounding may leave the end of a segment outside its cell, in cells.
const OVERHANG: f64 = 1e-6;

/// Says which part of the world an error is in.
pub(super) fn of(part: impl Display) -> impl FnOnce(Error) -> SaveError {
    move |cause| SaveError::Unusable { part: part.to_string(), cause }
}

fn each<T>(name: &str, items: &[T], check: fn(&T) -> Result<(), Error>) -> Result<(), SaveError> {
    let mut numbered = items.iter().enumerate();
    numbered.try_for_each(|(n, item)| check(item).map_err(of(format_args!("{name} {n}"))))
}

fn sound(holds: bool, fault: &'static str) -> Result<(), SaveError> {
    if holds { Ok(()) } else { Err(SaveError::Damaged(fault)) }
}

impl form::World {
    pub(super) fn check(&self) -> Result<(), SaveError> {
        sound(self.tick < 1 << 63, "its tick is out of range")?;
        sound((1.0 / 10_000.0..=1.0).contains(&self.dt), "its tick rate is out of range")?;
        sound(self.sensed.is_sorted_by(|a, b| a < b), "its sensors' visitors are out of order")?;
        sound(self.bullets.len() <= Bullets::MOST, "it has too many bullets")?;
        self.map.check()?;
        sound(
            self.edited.iter().flatten().all(|&cell| self.map.holds(cell)),
            "an edited cell is off the map",
        )?;
        self.check_ids()?;
        each("actor", &self.actors, form::Actor::check)?;
        each("bullet", &self.bullets, form::Bullet::check)?;
        self.check_effort()
    }

    fn check_ids(&self) -> Result<(), SaveError> {
        sound(self.slots as usize <= MOST_ACTORS, "it has too many actors")?;
        let mut is_spare = vec![true; self.slots as usize];
        let mut ids = self.actors.iter().map(|actor| &actor.id).chain(&self.free);
        let distinct = ids.all(|id| is_spare.get_mut(id.slot()).is_some_and(std::mem::take));
        sound(distinct, "an actor's id is repeated, or was never given out")
    }
}

impl form::Map {
    fn check(&self) -> Result<(), SaveError> {
        Map::check_size(self.cells, self.tile).map_err(of("the map"))?;
        finite_vector("origin", self.origin).map_err(of("the map"))?;
        let is_blocks = |bits| Blocks::from_bits(bits).is_some();
        let count = self.cells.element_product() as usize;
        sound(self.full.len() == count, "its cells don't fill its map")?;
        let bits = self.full.iter().fold(0, |bits, cell| bits | cell);
        sound(is_blocks(bits), "a cell is of an unknown kind")?;
        let in_order = self.lists_in_order(self.shaped.iter().map(|shaped| shaped.cell))
            && self.lists_in_order(self.doors.iter().map(|door| door.cell));
        sound(in_order, "a door or a shaped cell is off the map, or out of order")?;
        for form::ShapedCell { cell, parts } in &self.shaped {
            let is_inside = |end: &DVec2| {
                let from_middle = end / self.tile.as_dvec2() - cell.as_dvec2() - 0.5;
                from_middle.abs().cmple(DVec2::splat(0.5 + OVERHANG)).all()
            };
            for form::Part { blocks, segments, .. } in parts {
                sound(is_blocks(blocks.bits()), "a shape is of an unknown kind")?;
                sound(!segments.is_empty(), "a shape has no sides")?;
                sound(segments.iter().flatten().all(is_inside), "a shape is outside its cell")?;
            }
        }
        each("door", &self.doors, |door| door.to_door().check())
    }

    fn lists_in_order(&self, mut cells: impl Iterator<Item = IVec2> + Clone) -> bool {
        cells.clone().is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x))
            && cells.all(|cell| self.holds(cell))
    }

    fn holds(&self, cell: IVec2) -> bool {
        cell.as_uvec2().cmplt(self.cells).all()
    }
}

impl form::Actor {
    fn check(&self) -> Result<(), Error> {
        self.to_actor().check()?;
        finite_vector("travel", self.travel)?;
        self.intent.check()?;
        self.order.map_or(Ok(()), |standing| standing.order.check())
    }
}

impl form::Bullet {
    fn check(&self) -> Result<(), Error> {
        let Self { origin, velocity, age, ends, stage, radius, ref tricks, .. } = *self;
        let (form::Stage::InBarrel(time) | form::Stage::ClearUntil(time)) = stage;
        for (name, values) in [
            ("its origin", &origin.to_array()[..]),
            ("its velocity", &velocity.to_array()),
            ("its time", &[age, ends, time]),
        ] {
            for &value in values {
                require(name, value, value.abs() <= BULLET_BOUND, "a number within ±1e16")?;
            }
        }
        not_negative("its radius", radius)?;
        let homing = tricks.as_ref().and_then(|tricks| tricks.homing);
        homing.map_or(Ok(()), |rate| rate.check("its homing rate"))
    }
}

impl crate::Intent {
    /// Steering may leave an intent a rounding out of range, and the controls clamp it anyway.
    fn check(&self) -> Result<(), Error> {
        finite_vector("throttle and turn", [self.throttle, self.turn].into())?;
        finite_vector("stick", self.stick)?;
        finite_vector("aim", self.aim.unwrap_or_default())
    }
}
