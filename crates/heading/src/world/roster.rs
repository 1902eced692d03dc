//! The actors of a world, and their ids.

use glam::Vec2;

use crate::checksum::Checksum;
use crate::{Actor, Angle, Error, Intent, Target};

const SLOT_BITS: u32 = 20;
/// One short of all, so that no id is `u32::MAX`.
pub(crate) const MOST_ACTORS: usize = (1 << SLOT_BITS) - 1;

/// Names an actor in a [`World`](crate::World). No two of a world's actors ever have the same
/// one, so the id of a despawned actor finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ActorId(u32);

impl ActorId {
    /// The id as a number, which is how [`Target`]s and [`Launch`](crate::Launch)es name actors.
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for.
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub(crate) fn slot(self) -> usize {
        self.0 as usize & MOST_ACTORS
    }
}

/// An actor, and what the world keeps of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub id: ActorId,
    pub actor: Actor,
    pub intent: Intent,
    /// How far it went in the last tick, and where it faced before that.
    pub travel: Vec2,
    pub last_heading: Angle,
    /// What has been reported, and won't be again while it lasts.
    pub on_wall: bool,
    pub stuck: bool,
    pub arrived: bool,
}

impl Entry {
    pub(super) fn target(&self) -> Target {
        Target { id: self.id.0, team: self.actor.team, body: self.actor.body, travel: self.travel }
    }
}

/// Entries lie packed, so a step costs what is alive. An id is a slot, which says where its entry
/// is, and a count of the slot's earlier uses.
#[derive(Debug, Default)]
pub(super) struct Roster {
    pub entries: Vec<Entry>,
    pub places: Vec<u32>,
    /// The next id of each slot that is free.
    pub free: Vec<ActorId>,
}

impl Roster {
    pub(super) fn insert(&mut self, actor: Actor) -> Result<ActorId, Error> {
        let id = match self.free.pop() {
            Some(id) => id,
            None if self.places.len() < MOST_ACTORS => {
                self.places.push(0);
                ActorId(self.places.len() as u32 - 1)
            }
            None => return Err(Error::TooManyActors),
        };
        self.places[id.slot()] = self.entries.len() as u32;
        self.entries.push(Entry {
            id,
            actor,
            intent: Intent::NONE,
            travel: Vec2::ZERO,
            last_heading: actor.body.heading,
            on_wall: false,
            stuck: false,
            arrived: false,
        });
        Ok(id)
    }

    pub(super) fn remove(&mut self, id: ActorId) -> Option<Entry> {
        let place = self.place(id)?;
        let entry = self.entries.swap_remove(place);
        if let Some(moved) = self.entries.get(place) {
            self.places[moved.id.slot()] = place as u32;
        }
        // A slot whose count is used up is never used again.
        self.free.extend(id.0.checked_add(1 << SLOT_BITS).map(ActorId));
        Some(entry)
    }

    #[inline]
    pub(super) fn get(&self, id: ActorId) -> Option<&Entry> {
        self.place(id).map(|place| &self.entries[place])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: ActorId) -> Option<&mut Entry> {
        self.place(id).map(|place| &mut self.entries[place])
    }

    #[inline]
    fn place(&self, id: ActorId) -> Option<usize> {
        let place = *self.places.get(id.slot())? as usize;
        (self.entries.get(place)?.id == id).then_some(place)
    }

    /// Becomes a copy of another, in the memory that it has.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
        self.places.clone_from(&source.places);
        self.free.clone_from(&source.free);
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        sum.word(self.entries.len() as u64).word(self.places.len() as u64);
        self.free.iter().for_each(|id| _ = sum.words(&[id.0]));
        for &Entry { id, ref actor, ref intent, travel, last_heading, on_wall, stuck, arrived } in
            &self.entries
        {
            sum.actor(actor).intent(intent).vector(travel);
            sum.words(&[
                id.0,
                last_heading.to_bits(),
                on_wall.into(),
                stuck.into(),
                arrived.into(),
            ]);
        }
    }
}
