use std::fmt::Display;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
use heading_art::Rgba;
use serde_json::Value;

use super::{Document, Item};
use crate::error::{Error, Result};
use crate::files::beside;
use crate::limits::COORDINATE;

/// An element, attribute or JSON value. Numbers and flags are read alike from either syntax.
#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    document: &'d Document<'d>,
    index: usize,
}

impl<'d> Node<'d> {
    pub(super) fn root(document: &'d Document<'d>) -> Self {
        Self { document, index: 0 }
    }

    #[inline]
    fn item(self) -> &'d Item<'d> {
        &self.document.entries[self.index].item
    }

    #[inline]
    fn end(self) -> usize {
        match self.item() {
            Item::Branch { end, .. } => *end,
            _ => self.index + 1,
        }
    }

    #[inline]
    pub(crate) fn key(self) -> &'d str {
        &self.document.entries[self.index].key
    }

    pub(crate) fn file(self) -> &'d Path {
        self.document.path
    }

    /// Whether it belongs to an XML document.
    pub(crate) fn is_xml(self) -> bool {
        !self.document.entries[0].key.is_empty()
    }

    pub(crate) fn is_branch(self) -> bool {
        matches!(self.item(), Item::Branch { .. })
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let (mut next, end) = (self.index + 1, self.end());
        std::iter::from_fn(move || {
            let child = (next < end).then_some(Self { index: next, ..self })?;
            next = child.end();
            Some(child)
        })
    }

    /// The first child with this key. A JSON `null` counts as absent.
    #[inline]
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.children().find(|child| child.key() == key).filter(|child| !child.is_null())
    }

    fn is_null(self) -> bool {
        matches!(self.item(), Item::Null)
    }

    pub(crate) fn need(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.error(format!("{key:?} is missing")))
    }

    /// The children of the child with this key.
    pub(crate) fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'d> {
        self.get(key).into_iter().flat_map(Self::children)
    }

    /// The items of a JSON list, or the XML elements with a tag.
    pub(crate) fn all(self, list: &str, tag: &'static str) -> impl Iterator<Item = Self> + use<'d> {
        let parent = if self.is_xml() { Some(self) } else { self.get(list) };
        let children = parent.into_iter().flat_map(Self::children);
        children.filter(move |child| !self.is_xml() || child.key() == tag && child.is_branch())
    }

    /// An error placed at this node, or at its first key if it has none of its own.
    pub(crate) fn error(self, cause: impl Display) -> Error {
        let Document { entries, path, text, .. } = self.document;
        let (within, before) = (&entries[self.index..self.end()], &entries[..self.index]);
        let mut nearest = within.iter().chain(before.iter().rev());
        let offset = nearest.find_map(|entry| self.document.offset_of(&entry.key));
        Error::new(path, cause).at_byte(text, offset.unwrap_or(0))
    }

    /// An error placed at a piece of this node's text.
    pub(crate) fn error_in(self, piece: &str, cause: impl Display) -> Error {
        match self.document.offset_of(piece) {
            Some(offset) => Error::new(self.file(), cause).at_byte(self.document.text, offset),
            None => self.error(cause),
        }
    }

    /// Places the error of a step that knows no place.
    pub(crate) fn blame<T>(self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }

    fn expected(self, what: &str) -> Error {
        let found =
            if self.is_branch() { "a list or object".into() } else { self.to_value().to_string() };
        let name = if self.key().is_empty() { "the value" } else { self.key() };
        self.error(format!("{name} should be {what}, not {found}"))
    }

    pub(crate) fn as_text(self) -> Option<&'d str> {
        match self.item() {
            Item::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list of whole numbers that are not negative.
    pub(crate) fn as_numbers(self) -> Result<&'d [u32]> {
        match self.item() {
            Item::Numbers(range) => Ok(&self.document.numbers[range.clone()]),
            _ => Err(self
                .children()
                .find(|child| child.as_text().is_some() || child.as_whole().is_err())
                .map(|child| child.expected("a whole number from 0"))
                .unwrap_or_else(|| self.expected("a list of whole numbers"))),
        }
    }

    fn as_f64(self) -> Option<f64> {
        match self.item() {
            Item::Number(number) => Some(*number),
            // Most are whole, and those are quicker to read as such.
            Item::Text(text) => {
                text.parse::<i32>().map(f64::from).or_else(|_| text.trim_ascii().parse()).ok()
            }
            _ => None,
        }
    }

    pub(crate) fn as_number(self) -> Result<f32> {
        let number = self.as_f64().filter(|number| number.abs() <= COORDINATE);
        number.map(|number| number as f32).ok_or_else(|| self.expected("a number within ±1e9"))
    }

    pub(crate) fn as_whole(self) -> Result<u32> {
        let whole = self.as_f64().filter(|&number| f64::from(number as u32) == number);
        whole.map(|number| number as u32).ok_or_else(|| self.expected("a whole number from 0"))
    }

    /// A JSON list of exactly `N` numbers.
    pub(crate) fn as_array<const N: usize>(self) -> Result<[f32; N]> {
        let array = match self.item() {
            Item::Numbers(_) => {
                <[u32; N]>::try_from(self.as_numbers()?).ok().map(|all| all.map(|n| n as f32))
            }
            _ => self.children().map(Self::as_number).collect::<Result<Vec<_>>>()?.try_into().ok(),
        };
        array.ok_or_else(|| self.expected(&format!("a list of {N} numbers")))
    }

    pub(crate) fn to_value(self) -> Value {
        match self.item() {
            Item::Null => Value::Null,
            Item::Bool(flag) => (*flag).into(),
            Item::Number(number) if *number as i64 as f64 == *number => (*number as i64).into(),
            Item::Number(number) => (*number).into(),
            Item::Text(text) => text.as_ref().into(),
            Item::Numbers(range) => self.document.numbers[range.clone()].into(),
            Item::Branch { list: true, .. } => self.children().map(Self::to_value).collect(),
            Item::Branch { .. } => {
                self.children().map(|child| (child.key(), child.to_value())).collect()
            }
        }
    }

    /// Roughly the bytes that `to_value` would take.
    pub(crate) fn weight(self) -> u64 {
        let entries = self.document.entries[self.index..self.end()].iter();
        let weights = entries.map(|entry| match &entry.item {
            Item::Numbers(range) => 64 + 32 * range.len() as u64,
            Item::Branch { .. } => 640,
            _ => 64,
        });
        weights.sum()
    }

    /// The text under a key, or none.
    #[inline]
    pub(crate) fn text(self, key: &str) -> &'d str {
        self.get(key).and_then(Self::as_text).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn number(self, key: &str, default: f32) -> Result<f32> {
        self.get(key).map_or(Ok(default), Self::as_number)
    }

    pub(crate) fn whole(self, key: &str, default: u32) -> Result<u32> {
        self.get(key).map_or(Ok(default), Self::as_whole)
    }

    pub(crate) fn vector(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub(crate) fn size(self, [x, y]: [&str; 2], default: UVec2) -> Result<UVec2> {
        Ok(UVec2::new(self.whole(x, default.x)?, self.whole(y, default.y)?))
    }

    /// A whole number that must be there, and can't be zero.
    pub(crate) fn positive(self, key: &str) -> Result<u32> {
        let node = self.need(key)?;
        node.as_whole()
            .ok()
            .filter(|&whole| whole > 0)
            .ok_or_else(|| node.expected("a whole number from 1"))
    }

    /// A flag. An XML element stands for true by being there.
    pub(crate) fn flag(self, key: &str, default: bool) -> Result<bool> {
        let Some(node) = self.get(key) else { return Ok(default) };
        match (node.item(), node.as_text(), node.as_f64()) {
            (Item::Bool(flag), ..) => Ok(*flag),
            (Item::Branch { .. }, ..) | (_, Some("true"), _) => Ok(true),
            (_, Some("false"), _) => Ok(false),
            (.., Some(number)) => Ok(number != 0.0),
            _ => Err(node.expected("true or false")),
        }
    }

    /// A colour written `#RRGGBB` or `#AARRGGBB`, where the `#` is optional.
    pub(crate) fn colour(self, key: &str) -> Result<Option<Rgba>> {
        let digits = self.text(key).trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (0, _) => Ok(None),
            (6, Ok([_, r, g, b])) => Ok(Some([r, g, b, 255])),
            (8, Ok([a, r, g, b])) => Ok(Some([r, g, b, a])),
            _ => Err(self.need(key)?.expected("a colour such as #ff8000")),
        }
    }

    /// The file that the text under a key refers to.
    pub(crate) fn path(self, key: &str) -> Option<PathBuf> {
        Some(self.text(key)).filter(|text| !text.is_empty()).map(|text| beside(self.file(), text))
    }
}
