use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Document, Item};
use crate::error::{Error, Result};

pub(super) fn parse(document: &mut Document<'_>) -> Result<()> {
    let mut reader = serde_json::Deserializer::from_str(document.text);
    let root = Slot { document, key: Cow::Borrowed(""), depth: 0, packing: None };
    root.deserialize(&mut reader).and_then(|()| reader.end()).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let message = error.to_string();
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
        let cause = if error.is_eof() { "the file ends before its JSON does" } else { cause };
        Error::new(document.path, cause).at(line, column.max(1))
    })
}

/// The place in the document for the next value.
struct Slot<'d, 'a> {
    document: &'d mut Document<'a>,
    key: Cow<'a, str>,
    depth: usize,
    /// Where the enclosing list's packed numbers start, while it holds nothing else.
    packing: Option<usize>,
}

impl<'a> Slot<'_, 'a> {
    /// Gives the enclosing list's numbers an entry each, as something else has turned up.
    fn unpack(&mut self) -> Result<(), String> {
        let Some(first) = self.packing else { return Ok(()) };
        for number in self.document.numbers.split_off(first) {
            self.document.push(Cow::Borrowed(""), Item::Number(number.into()))?;
        }
        Ok(())
    }

    fn put<E: de::Error>(mut self, item: Item<'a>) -> Result<(), E> {
        self.unpack().and_then(|()| self.document.push(self.key, item)).map_err(E::custom)
    }

    fn open<E: de::Error>(&mut self) -> Result<usize, E> {
        let key = std::mem::take(&mut self.key);
        self.unpack().and_then(|()| self.document.open(key, self.depth)).map_err(E::custom)
    }

    fn child(&mut self, key: Cow<'a, str>, packing: Option<usize>) -> Slot<'_, 'a> {
        Slot { document: self.document, key, depth: self.depth + 1, packing }
    }
}

impl<'a> DeserializeSeed<'a> for Slot<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Slot<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.put(Item::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.put(Item::Bool(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        match (self.packing, u32::try_from(value)) {
            (Some(_), Ok(value)) => self.document.push_number(value).map_err(E::custom),
            _ => self.put(Item::Number(value as f64)),
        }
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.put(Item::Number(value as f64))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        // Scripts that generate levels often write 1.0 for 1.
        if f64::from(value as u32) == value {
            self.visit_u64(value as u64)
        } else {
            self.put(Item::Number(value))
        }
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'a str) -> Result<(), E> {
        self.put(Item::Text(value.into()))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.put(Item::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        let index = self.open()?;
        let first = self.document.numbers.len();
        loop {
            let packing = (self.document.entries.len() == index + 1).then_some(first);
            if list.next_element_seed(self.child(Cow::Borrowed(""), packing))?.is_none() {
                if packing.is_some() {
                    let numbers = first..self.document.numbers.len();
                    self.document.entries[index].item = Item::Numbers(numbers);
                } else {
                    self.document.close(index, true);
                }
                return Ok(());
            }
        }
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        let index = self.open()?;
        while let Some(Key(key)) = map.next_key()? {
            map.next_value_seed(self.child(key, None))?;
        }
        self.document.close(index, false);
        Ok(())
    }
}

/// Borrows from the text unless it has escapes.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);
