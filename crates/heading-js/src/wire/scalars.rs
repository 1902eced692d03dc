//! Numbers, vectors, angles, words and lists on the wire.

use std::f64::consts::TAU;

use heading::glam::DVec2;
use heading::{ActorId, Angle, Axis, Blocks, IVec2, Presence, Scheme, Turn, TurnRate, UVec2, Vec2};

use super::{Give, Reader, Result, Take, Value, Writer, tag};

/// An `f64` of radians holds every [`Angle`] exactly, so one that goes out and comes back is the same.
const RADIANS_A_BIT: f64 = TAU / (1u64 << 32) as f64;

pub(super) fn angle_of(radians: f64) -> Angle {
    Angle::from_bits((radians / RADIANS_A_BIT).round() as i64 as u32)
}

pub(crate) fn radians_of(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) * RADIANS_A_BIT
}

pub(super) fn turn_of(radians: f64) -> Turn {
    let part = Angle::ZERO.turn_to(angle_of(radians));
    part + Turn::FULL * ((radians - f64::from(part.to_radians())) / TAU).round() as f32
}

pub(super) fn radians_in(turn: Turn) -> f64 {
    let part = f64::from((Angle::ZERO + turn).to_bits().cast_signed()) * RADIANS_A_BIT;
    part + TAU * ((f64::from(turn.to_radians()) - part) / TAU).round()
}

fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    T::try_from(number as i64).ok().filter(|_| number as i64 as f64 == number)
}

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

/// For each type that is a number in JavaScript: what it must be, and the two conversions.
macro_rules! numbers {
    ($($type:ty: $expected:literal, $take:expr, $give:expr;)+) => {$(
        impl Take for $type {
            fn take(value: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
                let taken = if let Value::Number(number) = value { $take(number) } else { None };
                taken.ok_or_else(|| reader.refuse(value, $expected))
            }
        }

        impl Give for $type {
            fn give(&self, writer: &mut Writer) {
                writer.tagged(tag::NUMBER, &[$give(*self)]);
            }
        }
    )+};
}

numbers! {
    f64: "a number", Some, f64::from;
    f32: "a number", |number| Some(number as f32), f64::from;
    u8: "a whole number from 0 to 255", whole, f64::from;
    u16: "a whole number from 0 to 65535", whole, f64::from;
    u32: "a whole number from 0 to 2^32 - 1", whole, f64::from;
    u64: "a whole number from 0 to 2^63 - 1", whole, |number| number as f64;
    usize: "an index", whole, |number| number as f64;
    ActorId: "an actor's id", |id| whole(id).map(ActorId::from_bits), |id: ActorId| id.to_bits().into();
    Blocks: "made of Blocks", |bits| whole(bits).and_then(Blocks::from_bits), |blocks: Blocks| blocks.bits().into();
    Angle: "a finite number of radians", |radians| finite(radians).map(angle_of), radians_of;
    Turn: "a finite number of radians", |radians| finite(radians).map(turn_of), radians_in;
    TurnRate: "a number of radians a second",
        |radians: f64| Some(TurnRate::from_degrees(radians.to_degrees() as f32)),
        |rate: TurnRate| f64::from(rate.to_degrees()).to_radians();
}

/// The same for each type that is a vector.
macro_rules! vectors {
    ($($type:ty: $expected:literal, $take:expr;)+) => {$(
        impl Take for $type {
            fn take(value: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
                let DVec2 { x, y } = match value {
                    Value::Vector(vector) => vector,
                    Value::List(2) => DVec2::new(reader.take_item()?, reader.take_item()?),
                    _ => return Err(reader.refuse(value, "{ x, y } or [x, y]")),
                };
                let part = |part| $take(part).ok_or_else(|| reader.refuse(Value::Number(part), $expected));
                Ok(Self::new(part(x)?, part(y)?))
            }
        }

        impl Give for $type {
            fn give(&self, writer: &mut Writer) {
                writer.tagged(tag::VECTOR, &self.as_dvec2().to_array());
            }
        }
    )+};
}

vectors! {
    Vec2: "two numbers", |number| Some(number as f32);
    IVec2: "two whole numbers", whole;
    UVec2: "two whole numbers from 0", whole;
}

/// The same for each type that is one of a few strings.
macro_rules! words {
    ($($type:ident { $($variant:ident: $word:literal),+ })+) => {$(
        impl Take for $type {
            fn take(value: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
                match value {
                    $(Value::Word($word) => Ok(Self::$variant),)+
                    _ => Err(reader.refuse(value, &[$($word),+].join(" or "))),
                }
            }
        }

        impl Give for $type {
            fn give(&self, writer: &mut Writer) {
                match self { $(Self::$variant => $word),+ }.give(writer);
            }
        }
    )+};
}

words! {
    Axis { X: "x", Y: "y" }
    Scheme { Tank: "tank", Thrust: "thrust", Walk: "walk", Follow: "follow", Car: "car" }
    Presence { Solid: "solid", SolidToOtherTeams: "solidToOtherTeams", Ghost: "ghost", Sensor: "sensor" }
}

impl Take for String {
    fn take(value: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        match value {
            Value::Word(word) => Ok(word.into()),
            _ => Err(reader.refuse(value, "a string")),
        }
    }
}

impl Give for &'static str {
    fn give(&self, writer: &mut Writer) {
        writer.tagged(tag::WORD, &[]);
        writer.word(self);
    }
}

impl Take for bool {
    fn take(value: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        match value {
            Value::Boolean(boolean) => Ok(boolean),
            _ => Err(reader.refuse(value, "true or false")),
        }
    }
}

impl Give for bool {
    fn give(&self, writer: &mut Writer) {
        writer.tagged(tag::BOOLEAN, &[f64::from(*self)]);
    }
}

impl Give for () {
    fn give(&self, writer: &mut Writer) {
        writer.tagged(tag::NOTHING, &[]);
    }
}

impl<T: Take> Take for Option<T> {
    fn take<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Self> {
        match value {
            Value::Nothing | Value::Null => Ok(None),
            _ => T::take(value, reader).map(Some),
        }
    }

    fn update<'a>(&mut self, value: Value<'a>, reader: &mut Reader<'a>) -> Result<()> {
        match (&mut *self, value) {
            (Some(inner), Value::Record(_)) => inner.update(value, reader)?,
            _ => *self = Take::take(value, reader)?,
        }
        Ok(())
    }
}

impl<T: Give> Give for Option<T> {
    fn give(&self, writer: &mut Writer) {
        match self {
            Some(inner) => inner.give(writer),
            None => writer.tagged(tag::NULL, &[]),
        }
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(value: Value<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        let Value::List(length) = value else { return Err(reader.refuse(value, "an array")) };
        (0..length).map(|_| reader.take_item()).collect()
    }
}

impl<T: Give> Give for &[T] {
    fn give(&self, writer: &mut Writer) {
        writer.tagged(tag::LIST, &[self.len() as f64]);
        self.iter().for_each(|item| item.give(writer));
    }
}

impl<T: Give> Give for Vec<T> {
    fn give(&self, writer: &mut Writer) {
        self.as_slice().give(writer);
    }
}

impl<T: Give, const N: usize> Give for [T; N] {
    fn give(&self, writer: &mut Writer) {
        self.as_slice().give(writer);
    }
}
