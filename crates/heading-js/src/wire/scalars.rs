//! Numbers, vectors, angles, words and lists on the wire.

use std::f64::consts::TAU;

use heading::{ActorId, Angle, Axis, Blocks, IVec2, Presence, Scheme, Turn, TurnRate, UVec2, Vec2};

use super::{Give, Reader, Result, Take, Writer, tag};

/// An `f64` of radians holds every [`Angle`] exactly, so one that goes out and comes back is the same.
const RADIANS_A_BIT: f64 = TAU / (1u64 << 32) as f64;

pub(super) fn turn_of(radians: f64) -> Turn {
    Turn::from_bits((radians * RADIANS_A_BIT.recip()).round_ties_even() as i64)
}

pub(super) fn radians_in(turn: Turn) -> f64 {
    turn.to_bits() as f64 * RADIANS_A_BIT
}

pub(super) fn angle_of(radians: f64) -> Angle {
    Angle::ZERO + turn_of(radians)
}

pub(crate) fn radians_of(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) * RADIANS_A_BIT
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
            fn blank() -> Self {
                $take(0.0).expect("zero is one")
            }

            #[inline(never)]
            fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
                *self = reader.tagged(tag::NUMBER, $expected, |[number]| $take(number))?;
                Ok(())
            }
        }

        impl Give for $type {
            #[inline(never)]
            fn give(&self, writer: &mut Writer) {
                writer.slots([tag::NUMBER, $give(*self)]);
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
            fn blank() -> Self {
                Self::ZERO
            }

            #[inline(never)]
            fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
                let convert = |[x, y]: [f64; 2]| Some(Self::new($take(x)?, $take(y)?));
                *self = reader.tagged(tag::VECTOR, $expected, convert)?;
                Ok(())
            }
        }

        impl Give for $type {
            #[inline(never)]
            fn give(&self, writer: &mut Writer) {
                writer.slots([tag::VECTOR, self.x.into(), self.y.into()]);
            }
        }
    )+};
}

vectors! {
    Vec2: "{ x, y } or [x, y]", |number| Some(number as f32);
    IVec2: "{ x, y } or [x, y] in whole numbers", whole::<i32>;
    UVec2: "{ x, y } or [x, y] in whole numbers from 0", whole::<u32>;
}

/// The same for each type that is one of a few strings.
macro_rules! words {
    ($($name:literal: $type:ident { $($variant:ident: $word:literal),+ })+) => {$(
        impl Take for $type {
            fn blank() -> Self {
                [$(Self::$variant),+][0]
            }

            fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
                *self = reader.one_of($name, &[$(($word, Self::$variant)),+])?;
                Ok(())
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
    "axis": Axis { X: "x", Y: "y" }
    "scheme": Scheme { Tank: "tank", Thrust: "thrust", Walk: "walk", Follow: "follow", Car: "car" }
    "presence": Presence { Solid: "solid", SolidToOtherTeams: "solidToOtherTeams", Ghost: "ghost", Sensor: "sensor" }
}

#[cfg(feature = "full")]
impl Take for String {
    fn blank() -> Self {
        Self::new()
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        reader.string().map(|word| *self = word)
    }
}

impl Give for &'static str {
    fn give(&self, writer: &mut Writer) {
        writer.slots([tag::WORD]);
        writer.word(self);
    }
}

impl Take for bool {
    fn blank() -> Self {
        false
    }

    #[inline(never)]
    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        *self = reader.tagged(tag::BOOLEAN, "true or false", |[slot]| Some(slot != 0.0))?;
        Ok(())
    }
}

impl Give for bool {
    #[inline(never)]
    fn give(&self, writer: &mut Writer) {
        writer.slots([tag::BOOLEAN, f64::from(*self)]);
    }
}

impl Give for () {
    fn give(&self, _: &mut Writer) {}
}

impl<T: Take> Take for Option<T> {
    fn blank() -> Self {
        None
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        if reader.skip_nothing() {
            *self = None;
            return Ok(());
        }
        self.get_or_insert_with(T::blank).take(reader)
    }
}

impl<T: Give> Give for Option<T> {
    fn give(&self, writer: &mut Writer) {
        match self {
            Some(inner) => inner.give(writer),
            None => writer.slots([tag::NULL]),
        }
    }
}

impl<T: Take> Take for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    #[inline(never)]
    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let length = reader.tagged(tag::LIST, "an array", |[length]| Some(length as usize))?;
        self.resize_with(length, T::blank);
        self.iter_mut().try_for_each(|item| item.take(reader))
    }
}

impl<T: Give> Give for &[T] {
    #[inline(never)]
    fn give(&self, writer: &mut Writer) {
        writer.slots([tag::LIST, self.len() as f64]);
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
