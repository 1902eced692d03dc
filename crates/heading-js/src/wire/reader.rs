//! Reads what JavaScript has sent, and says what is wrong with it.

use heading::glam::DVec2;

use super::{Failure, Result, tag};

/// A value, or for a list or a record, how many values follow.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Nothing,
    Null,
    Number(f64),
    Boolean(bool),
    Word(&'a str),
    Vector(DVec2),
    List(usize),
    Record(usize),
}

/// What JavaScript can send.
pub(crate) trait Take: Sized {
    /// Whether it is sent as bare numbers, with no [`Value`] first.
    const PACKED: bool = false;

    fn take<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Self>;

    /// A record keeps the fields that aren't sent.
    fn update<'a>(&mut self, value: Value<'a>, reader: &mut Reader<'a>) -> Result<()> {
        *self = Self::take(value, reader)?;
        Ok(())
    }
}

pub(crate) struct Reader<'a> {
    slots: std::slice::Iter<'a, f64>,
    words: &'a [String],
    /// The argument or field that is being read.
    name: &'static str,
}

impl<'a> Reader<'a> {
    pub(super) fn new(slots: &'a [f64], words: &'a [String]) -> Self {
        Self { slots: slots.iter(), words, name: "" }
    }

    pub(crate) fn take<T: Take>(&mut self, name: &'static str) -> Result<T> {
        self.name = name;
        T::take(if T::PACKED { Value::Nothing } else { self.value() }, self)
    }

    pub(crate) fn update(&mut self, name: &'static str, target: &mut impl Take) -> Result<()> {
        self.name = name;
        target.update(self.value(), self)
    }

    pub(super) fn take_item<T: Take>(&mut self) -> Result<T> {
        self.take(self.name)
    }

    pub(super) fn slot(&mut self) -> f64 {
        self.slots.next().copied().unwrap_or_default()
    }

    pub(super) fn word(&mut self) -> &'a str {
        self.words.get(self.slot() as usize).map_or("", String::as_str)
    }

    fn value(&mut self) -> Value<'a> {
        match self.slot() as u32 {
            tag::NULL => Value::Null,
            tag::NUMBER => Value::Number(self.slot()),
            tag::BOOLEAN => Value::Boolean(self.slot() != 0.0),
            tag::WORD => Value::Word(self.word()),
            tag::VECTOR => Value::Vector(DVec2::new(self.slot(), self.slot())),
            tag::LIST => Value::List(self.slot() as usize),
            tag::RECORD => Value::Record(self.slot() as usize),
            _ => Value::Nothing,
        }
    }

    #[cold]
    pub(crate) fn refuse(&self, found: Value<'_>, expected: &str) -> Failure {
        let found = match found {
            Value::Nothing => "undefined".into(),
            Value::Null => "null".into(),
            Value::Number(number) => number.to_string(),
            Value::Boolean(boolean) => boolean.to_string(),
            Value::Word(word) => format!("{word:?}"),
            Value::Vector(_) => "a vector".into(),
            Value::List(length) => format!("an array of {length}"),
            Value::Record(_) => "an object".into(),
        };
        Failure(format!("{} must be {expected}, not {found}", self.name))
    }
}
