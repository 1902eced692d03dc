//! What crosses for every body in every tick, as bare numbers in an order that `lib/packed.ts`
//! shares. JavaScript reads and builds these objects fastest with code of their own.

use heading::{
    ActorId, Angle, Body, Contact, Event, Gun, Hit, Impact, Intent, Launch, Member, Motion, Shape,
    Slide, Struck, Target, Vec2,
};

use super::scalars::{angle_of, radians_in, radians_of, turn_of};
use super::{Give, Reader, Result, Take, Writer};

/// Writes numbers of any type.
macro_rules! slots {
    ($writer:expr; $($slot:expr),+) => {
        $writer.slots([$(f64::from($slot)),+])
    };
}

fn vector(x: f64, y: f64) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn id_or_none(id: Option<u32>) -> f64 {
    id.map_or(-1.0, f64::from)
}

impl Take for Body {
    fn blank() -> Self {
        Self::circle(Vec2::ZERO, 0.0)
    }

    #[inline(never)]
    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let &[x, y, vx, vy, kx, ky, heading, bounce, is_hull, length, width, radius] =
            reader.bare()?;
        *self = Self {
            position: vector(x, y),
            velocity: vector(vx, vy),
            knockback: vector(kx, ky),
            heading: angle_of(heading),
            bounce: bounce as f32,
            shape: if is_hull == 0.0 {
                Shape::circle(radius as f32)
            } else {
                Shape::Hull { size: vector(length, width), rounding: radius as f32 }
            },
        };
        Ok(())
    }
}

/// A call's own answer, and what it changes in a body.
pub(crate) struct Moved<'a, T>(pub(crate) T, pub(crate) &'a Body);

impl<T: Give> Give for Moved<'_, T> {
    fn give(&self, writer: &mut Writer) {
        let Self(answer, Body { position, velocity, knockback, heading, .. }) = self;
        answer.give(writer);
        slots!(writer; position.x, position.y, velocity.x, velocity.y);
        slots!(writer; knockback.x, knockback.y, radians_of(*heading));
    }
}

impl Take for Motion {
    fn blank() -> Self {
        Self::default()
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let &[turn, x, y, vx, vy, kx, ky] = reader.bare()?;
        *self = Self {
            turn: turn_of(turn),
            travel: vector(x, y),
            velocity: vector(vx, vy),
            knockback: vector(kx, ky),
        };
        Ok(())
    }
}

impl Give for Motion {
    fn give(&self, writer: &mut Writer) {
        let Self { turn, travel, velocity, knockback } = *self;
        slots!(writer; radians_in(turn), travel.x, travel.y);
        slots!(writer; velocity.x, velocity.y, knockback.x, knockback.y);
    }
}

/// An `aim` or a `face` that isn't there is NaN.
impl Take for Intent {
    fn blank() -> Self {
        Self::NONE
    }

    #[inline(never)]
    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let &[throttle, turn, x, y, aim_x, aim_y, face, fire, handbrake] = reader.bare()?;
        *self = Self {
            throttle: throttle as f32,
            turn: turn as f32,
            stick: vector(x, y),
            aim: (!aim_x.is_nan()).then(|| vector(aim_x, aim_y)),
            face: (!face.is_nan()).then(|| angle_of(face)),
            fire: fire != 0.0,
            handbrake: handbrake != 0.0,
        };
        Ok(())
    }
}

impl Give for Intent {
    #[inline(never)]
    fn give(&self, writer: &mut Writer) {
        let Self { throttle, turn, stick, aim, face, fire, handbrake } = *self;
        let (aim, face) = (aim.unwrap_or(Vec2::NAN), face.map_or(f64::NAN, radians_of));
        slots!(writer; throttle, turn, stick.x, stick.y, aim.x, aim.y, face, fire, handbrake);
    }
}

impl Take for Launch {
    fn blank() -> Self {
        Gun::default().shot.launch(Vec2::ZERO, Angle::ZERO)
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let &[x, y, heading, muzzle, vx, vy, delay] = reader.bare()?;
        (self.from, self.heading, self.muzzle) = (vector(x, y), angle_of(heading), muzzle as f32);
        (self.inherited, self.delay) = (vector(vx, vy), delay as f32);
        reader.update_if_sent("owner", &mut self.owner)?;
        reader.update_if_sent("team", &mut self.team)?;
        reader.update_if_sent("shot", &mut self.shot)
    }
}

impl Give for Contact {
    #[inline(never)]
    fn give(&self, writer: &mut Writer) {
        let Self { cell, point, normal } = self;
        slots!(writer; cell.x, cell.y, point.x, point.y, normal.x, normal.y);
    }
}

impl Give for Slide {
    fn give(&self, writer: &mut Writer) {
        slots!(writer; self.stuck, self.contacts().len() as u32);
        self.contacts().iter().for_each(|contact| contact.give(writer));
    }
}

impl Give for Hit {
    fn give(&self, writer: &mut Writer) {
        let Self { cell, point, normal, distance } = *self;
        Contact { cell, point, normal }.give(writer);
        slots!(writer; distance);
    }
}

/// One of these types or none, after a number that says which.
pub(crate) struct Maybe<T>(pub(crate) Option<T>);

impl<T: Give> Give for Maybe<T> {
    fn give(&self, writer: &mut Writer) {
        slots!(writer; self.0.is_some());
        self.0.iter().for_each(|inner| inner.give(writer));
    }
}

impl Take for Target {
    fn blank() -> Self {
        Self { id: 0, team: 0, travel: Vec2::ZERO, body: Body::blank() }
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        reader.update("id", &mut self.id)?;
        reader.update_if_sent("team", &mut self.team)?;
        reader.update_if_sent("travel", &mut self.travel)?;
        self.body.take(reader)
    }
}

impl Take for Member {
    fn blank() -> Self {
        Self::new(Body::blank(), Motion::blank())
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        self.body.take(reader)?;
        self.motion.take(reader)?;
        reader.update_if_sent("weight", &mut self.weight)?;
        reader.update("passes", &mut self.passes)
    }
}

impl Give for Impact {
    fn give(&self, writer: &mut Writer) {
        let Self { struck, point, normal, velocity, owner, tag, flies_on } = *self;
        let (cell, target) = match struck {
            Struck::Wall(cell) => (cell, None),
            Struck::Target(id) => (Default::default(), Some(id)),
        };
        slots!(writer; id_or_none(target), id_or_none(owner), tag, flies_on);
        slots!(writer; velocity.x, velocity.y);
        Contact { cell, point, normal }.give(writer);
    }
}

impl Give for Event {
    fn give(&self, writer: &mut Writer) {
        let id = ActorId::to_bits;
        match *self {
            Self::HitWall { by, tag, cell, point, normal, flies_on } => {
                slots!(writer; 0, id_or_none(by.map(id)), tag, flies_on);
                Contact { cell, point, normal }.give(writer);
            }
            Self::HitActor { by, tag, actor, point, normal, flies_on } => {
                slots!(writer; 1, id_or_none(by.map(id)), tag, flies_on);
                slots!(writer; id(actor), point.x, point.y, normal.x, normal.y);
            }
            Self::Fired { by, point } => slots!(writer; 2, id(by), point.x, point.y),
            Self::Bumped { actor, contact } => {
                slots!(writer; 3, id(actor));
                contact.give(writer);
            }
            Self::Touched { actors } => slots!(writer; 4, id(actors[0]), id(actors[1])),
            Self::Entered { sensor, actor } => slots!(writer; 5, id(sensor), id(actor)),
            Self::Left { sensor, actor } => slots!(writer; 6, id(sensor), id(actor)),
            Self::Arrived { actor } => slots!(writer; 7, id(actor)),
            Self::Stuck { actor } => slots!(writer; 8, id(actor)),
            _ => slots!(writer; -1),
        }
    }
}
