use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Builder, Item, Open, Span};
use crate::error::{Error, Result};

pub(super) fn parse(document: &mut Builder<'_>) -> Result<()> {
    let mut reader = serde_json::Deserializer::from_str(document.text);
    let root = Slot { document, key: Span::default(), depth: 0, packing: None };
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
    document: &'d mut Builder<'a>,
    key: Span,
    depth: usize,
    /// Where the enclosing list's packed numbers start, while it holds nothing else.
    packing: Option<usize>,
}

impl<'a> Slot<'_, 'a> {
    /// Gives the enclosing list's numbers an entry each, as something else has turned up.
    fn unpack(&mut self) -> Result<(), String> {
        let Some(first) = self.packing else { return Ok(()) };
        for number in self.document.numbers.split_off(first) {
            self.document.push(Span::default(), Item::Number(number.into()))?;
        }
        Ok(())
    }

    fn put<E: de::Error>(mut self, item: Item) -> Result<(), E> {
        self.unpack().and_then(|()| self.document.push(self.key, item)).map_err(E::custom)
    }

    fn open<E: de::Error>(&mut self) -> Result<Open, E> {
        self.unpack().and_then(|()| self.document.open(self.key, self.depth)).map_err(E::custom)
    }

    fn child(&mut self, key: Span, packing: Option<usize>) -> Slot<'_, 'a> {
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

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        let text = self.document.span(value);
        self.put(Item::Text(text))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        let branch = self.open()?;
        let first = self.document.numbers.len();
        loop {
            let packing = (self.document.entries.len() == branch.index + 1).then_some(first);
            if list.next_element_seed(self.child(Span::default(), packing))?.is_none() {
                if packing.is_some() {
                    self.document.entries[branch.index].item = self.document.numbers_since(first);
                } else {
                    self.document.close(branch, true);
                }
                return Ok(());
            }
        }
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut branch = self.open()?;
        while let Some(Key(key)) = map.next_key()? {
            let key = self.document.key(&mut branch, &key);
            map.next_value_seed(self.child(key, None))?;
        }
        self.document.close(branch, false);
        Ok(())
    }
}

/// Borrows from the text unless it has escapes.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);
