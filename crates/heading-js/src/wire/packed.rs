//! What crosses for every body in every tick, as bare numbers in an order that `lib/packed.ts`
//! shares. JavaScript reads and builds these objects fastest with code of their own.

use heading::glam::DVec2;
use heading::{ActorId, Body, Contact, Event, Member, Motion, Shape, Slide, Target, Vec2};

use super::scalars::{angle_of, radians_in, radians_of, turn_of};
use super::{Give, Reader, Result, Take, Value, Writer};

impl Reader<'_> {
    fn vector(&mut self) -> Vec2 {
        DVec2::new(self.slot(), self.slot()).as_vec2()
    }
}

impl Writer {
    fn vector(&mut self, vector: impl Into<DVec2>) {
        self.slots(&vector.into().to_array());
    }

    fn contact(&mut self, contact: Contact) {
        self.vector(contact.cell);
        self.vector(contact.point);
        self.vector(contact.normal);
    }
}

impl Take for Body {
    const PACKED: bool = true;

    fn take(_: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        let (position, velocity, knockback) = (reader.vector(), reader.vector(), reader.vector());
        let (heading, bounce) = (angle_of(reader.slot()), reader.slot() as f32);
        let shape = if reader.slot() == 0.0 {
            Shape::circle(reader.slot() as f32)
        } else {
            Shape::Hull { size: reader.vector(), rounding: reader.slot() as f32 }
        };
        Ok(Self { position, velocity, heading, shape, bounce, knockback })
    }
}

/// What a call changes in a body, and its own answer.
pub(crate) struct Moved<T>(pub(crate) Body, pub(crate) T);

impl<T> Moved<T> {
    pub(crate) fn by(mut body: Body, change: impl FnOnce(&mut Body) -> T) -> Self {
        let answer = change(&mut body);
        Self(body, answer)
    }
}

impl<T: Give> Give for Moved<T> {
    fn give(&self, writer: &mut Writer) {
        let Self(body, answer) = self;
        writer.vector(body.position);
        writer.vector(body.velocity);
        writer.vector(body.knockback);
        writer.slots(&[radians_of(body.heading)]);
        answer.give(writer);
    }
}

impl Take for Motion {
    const PACKED: bool = true;

    fn take(_: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self {
            turn: turn_of(reader.slot()),
            travel: reader.vector(),
            velocity: reader.vector(),
            knockback: reader.vector(),
        })
    }
}

impl Give for Motion {
    fn give(&self, writer: &mut Writer) {
        writer.slots(&[radians_in(self.turn)]);
        writer.vector(self.travel);
        writer.vector(self.velocity);
        writer.vector(self.knockback);
    }
}

impl Give for Slide {
    fn give(&self, writer: &mut Writer) {
        writer.slots(&[self.stuck.into(), self.contacts().len() as f64]);
        self.contacts().iter().for_each(|&contact| writer.contact(contact));
    }
}

impl Take for Target {
    const PACKED: bool = true;

    fn take(_: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self {
            id: reader.take("id")?,
            team: reader.take::<Option<_>>("team")?.unwrap_or_default(),
            travel: reader.take::<Option<_>>("travel")?.unwrap_or_default(),
            body: reader.take("body")?,
        })
    }
}

impl Take for Member {
    const PACKED: bool = true;

    fn take(_: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        let member = Self::new(reader.take("body")?, reader.take("motion")?);
        let weight = reader.take::<Option<_>>("weight")?.unwrap_or(member.weight);
        Ok(Self { weight, passes: reader.take("passes")?, ..member })
    }
}

impl Give for Event {
    fn give(&self, writer: &mut Writer) {
        let id = |id: ActorId| f64::from(id.to_bits());
        match *self {
            Self::HitWall { by, tag, cell, point, normal, flies_on } => {
                writer.slots(&[0.0, by.map_or(-1.0, id), tag.into(), flies_on.into()]);
                writer.contact(Contact { cell, point, normal });
            }
            Self::HitActor { by, tag, actor, point, normal, flies_on } => {
                writer.slots(&[1.0, by.map_or(-1.0, id), tag.into(), flies_on.into(), id(actor)]);
                writer.vector(point);
                writer.vector(normal);
            }
            Self::Fired { by, point } => {
                writer.slots(&[2.0, id(by)]);
                writer.vector(point);
            }
            Self::Bumped { actor, contact } => {
                writer.slots(&[3.0, id(actor)]);
                writer.contact(contact);
            }
            Self::Touched { actors } => writer.slots(&[4.0, id(actors[0]), id(actors[1])]),
            Self::Entered { sensor, actor } => writer.slots(&[5.0, id(sensor), id(actor)]),
            Self::Left { sensor, actor } => writer.slots(&[6.0, id(sensor), id(actor)]),
            Self::Arrived { actor } => writer.slots(&[7.0, id(actor)]),
            Self::Stuck { actor } => writer.slots(&[8.0, id(actor)]),
            _ => writer.slots(&[-1.0]),
        }
    }
}
