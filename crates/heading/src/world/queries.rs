//! Finding actors by place.

use std::sync::PoisonError;

use glam::Vec2;

use super::World;
use super::roster::{Entry, Roster};
use crate::{Actor, ActorId, Angle, Presence, Target, Targets, Turn};

/// The actors' places, indexed by the first query after a step.
#[derive(Default)]
pub(super) struct Index {
    targets: Targets,
    /// The frame of the map that it holds for, if it holds.
    frame: Option<Frame>,
}

/// All that the index takes from a map: its origin, size, tile, and whether it wraps.
type Frame = ([Vec2; 3], bool);

/// Queries give the actors that touch a shape, sensors included, each with the distance to its
/// outline, the nearest first. They look through walls: ask [`Map::sees`](crate::Map::sees) where
/// that matters.
impl World {
    /// The actors that a circle touches.
    #[must_use]
    pub fn actors_in_circle(&self, centre: impl Into<Vec2>, radius: f32) -> Vec<(ActorId, f32)> {
        self.query(|targets| with_ids(targets.in_circle(&self.map, centre, radius)))
    }

    /// The actors that a cone touches: `arc` wide about `heading`, and `range` long.
    #[must_use]
    pub fn actors_in_cone(
        &self,
        apex: impl Into<Vec2>,
        heading: Angle,
        arc: Turn,
        range: f32,
    ) -> Vec<(ActorId, f32)> {
        self.query(|targets| with_ids(targets.in_cone(&self.map, apex, heading, arc, range)))
    }

    /// The actors that a ray meets within `range`.
    #[must_use]
    pub fn actors_along_ray(
        &self,
        origin: impl Into<Vec2>,
        heading: Angle,
        range: f32,
    ) -> Vec<(ActorId, f32)> {
        self.query(|targets| with_ids(targets.along_ray(&self.map, origin, heading, range)))
    }

    /// The nearest actor that `accept` takes, which may make queries of its own.
    #[must_use]
    pub fn nearest_actor(
        &self,
        point: impl Into<Vec2>,
        mut accept: impl FnMut(ActorId, &Actor) -> bool,
    ) -> Option<(ActorId, f32)> {
        let accept = |id| {
            self.roster
                .get(ActorId::from_bits(id))
                .is_some_and(|entry| accept(entry.id, &entry.actor))
        };
        let nearest = self.query(|targets| targets.nearest(&self.map, point, accept));
        nearest.map(|(id, distance)| (ActorId::from_bits(id), distance))
    }

    fn query<T>(&self, ask: impl FnOnce(&Targets) -> T) -> T {
        let frame = Some(self.frame());
        let read = || self.work.index.read().unwrap_or_else(PoisonError::into_inner);
        {
            // One at a time may bring it up to date, so that no writer waits for a reader.
            let _turn = self.work.indexing.lock().unwrap_or_else(PoisonError::into_inner);
            if read().frame != frame {
                let mut index = self.work.index.write().unwrap_or_else(PoisonError::into_inner);
                index.targets.rebuild(&self.map, self.roster.entries.iter().map(standing));
                index.frame = frame;
            }
        }
        ask(&read().targets)
    }

    pub(super) fn forget_places(&mut self) {
        self.work.index.get_mut().unwrap_or_else(PoisonError::into_inner).frame = None;
    }

    /// Tells the index that one actor has come, changed or gone.
    pub(super) fn note_place(&mut self, id: ActorId) {
        let frame = Some(self.frame());
        let index = self.work.index.get_mut().unwrap_or_else(PoisonError::into_inner);
        let target = || self.roster.get(id).map(standing);
        if !(index.frame == frame && index.targets.amend(&self.map, id.to_bits(), target())) {
            index.frame = None;
        }
    }

    fn frame(&self) -> Frame {
        ([self.map.origin(), self.map.size(), self.map.tile()], self.map.wraps())
    }
}

impl Roster {
    /// The actors that bullets and sensors can find.
    pub(super) fn targets(&self) -> impl Iterator<Item = Target> {
        self.entries
            .iter()
            .filter(|entry| entry.actor.presence != Presence::Sensor)
            .map(Entry::target)
    }
}

fn standing(entry: &Entry) -> Target {
    Target { travel: Vec2::ZERO, ..entry.target() }
}

fn with_ids(found: Vec<(u32, f32)>) -> Vec<(ActorId, f32)> {
    found.into_iter().map(|(id, distance)| (ActorId::from_bits(id), distance)).collect()
}
