use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{UVec2, Vec2};
use heading_art::Rgba;
use serde_json::Value;

use super::{Document, Entry, Item, key_bit};
use crate::error::{Error, Result};
use crate::files::beside;
use crate::limits::COORDINATE;

/// An element, attribute or JSON value. Numbers and flags are read alike from either syntax.
#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    document: &'d Rc<Document>,
    index: usize,
}

/// A node that keeps its document alive.
pub(crate) struct Kept {
    document: Rc<Document>,
    index: usize,
}

impl Kept {
    pub(super) fn root(document: Rc<Document>) -> Self {
        Self { document, index: 0 }
    }

    pub(crate) fn node(&self) -> Node<'_> {
        Node { document: &self.document, index: self.index }
    }
}

impl<'d> Node<'d> {
    pub(crate) fn keep(self) -> Kept {
        Kept { document: Rc::clone(self.document), index: self.index }
    }

    #[inline]
    fn entry(self) -> &'d Entry {
        &self.document.entries[self.index]
    }

    #[inline]
    fn item(self) -> &'d Item {
        &self.entry().item
    }

    #[inline]
    fn end(self) -> usize {
        match self.item() {
            Item::Branch { end, .. } => *end as usize,
            _ => self.index + 1,
        }
    }

    #[inline]
    pub(crate) fn key(self) -> &'d str {
        &self.document.text[self.entry().key.range()]
    }

    #[inline(always)]
    fn has_key(self, key: &str) -> bool {
        let own = self.entry().key;
        own.length as usize == key.len()
            && self.document.text.as_bytes()[own.start as usize..].starts_with(key.as_bytes())
    }

    pub(crate) fn file(self) -> &'d Path {
        &self.document.path
    }

    /// Whether it belongs to an XML document.
    pub(crate) fn is_xml(self) -> bool {
        self.document.entries[0].key.length > 0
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

    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.end()).map(move |index| Self { index, ..self })
    }

    /// The first child with this key. A JSON `null` counts as absent.
    #[inline(always)]
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        if !matches!(self.item(), Item::Branch { keys, .. } if keys & key_bit(key) != 0) {
            return None;
        }
        self.children().find(|child| child.has_key(key)).filter(|child| !child.is_null())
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
        children.filter(move |child| !self.is_xml() || child.has_key(tag) && child.is_branch())
    }

    /// An error placed at this node, or at its first key if it has none of its own.
    pub(crate) fn error(self, cause: impl Display) -> Error {
        let (entries, text) = (&self.document.entries, self.document.file_text());
        let (within, before) = (&entries[self.index..self.end()], &entries[..self.index]);
        let mut keys = within.iter().chain(before.iter().rev()).map(|entry| entry.key.range());
        let offset = keys.find(|key| !key.is_empty() && key.start < text.len());
        Error::new(self.file(), cause).at_byte(text, offset.map_or(0, |key| key.start))
    }

    /// An error placed at a piece of this node's text.
    pub(crate) fn error_in(self, piece: &str, cause: impl Display) -> Error {
        let text = self.document.file_text();
        match text.substr_range(piece) {
            Some(range) => Error::new(self.file(), cause).at_byte(text, range.start),
            None => self.error(cause),
        }
    }

    /// Places the error of a step that knows no place.
    pub(crate) fn blame<T>(self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }

    #[cold]
    fn expected(self, what: &str) -> Error {
        let found =
            if self.is_branch() { "a list or object".into() } else { self.to_value().to_string() };
        let name = if self.key().is_empty() { "the value" } else { self.key() };
        self.error(format!("{name} should be {what}, not {found}"))
    }

    #[inline]
    pub(crate) fn as_text(self) -> Option<&'d str> {
        match self.item() {
            Item::Text(span) => Some(&self.document.text[span.range()]),
            _ => None,
        }
    }

    /// A list of whole numbers that are not negative.
    pub(crate) fn as_numbers(self) -> Result<&'d [u32]> {
        match self.item() {
            Item::Numbers(span) => Ok(&self.document.numbers[span.range()]),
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
            Item::Text(span) => {
                let text = &self.document.text[span.range()];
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
            Item::Text(span) => self.document.text[span.range()].into(),
            Item::Numbers(span) => self.document.numbers[span.range()].into(),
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
            Item::Numbers(span) => 64 + 32 * u64::from(span.length),
            Item::Branch { .. } => 640,
            _ => 64,
        });
        weights.sum()
    }

    /// The text under a key, or none.
    #[inline(always)]
    pub(crate) fn text(self, key: &str) -> &'d str {
        self.get(key).and_then(Self::as_text).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn number(self, key: &str, default: f32) -> Result<f32> {
        self.get(key).map_or(Ok(default), Self::as_number)
    }

    #[inline(always)]
    pub(crate) fn whole(self, key: &str, default: u32) -> Result<u32> {
        self.get(key).map_or(Ok(default), Self::as_whole)
    }

    #[inline(always)]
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
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn path(self, key: &str) -> Option<PathBuf> {
        Some(self.text(key)).filter(|text| !text.is_empty()).map(|text| beside(self.file(), text))
    }
}
