//! XML and JSON as one kind of tree, so that each format is read once and every error has a place.
//!
//! An XML element is a branch whose children are its attributes, elements and text. The tree is
//! stored flat, in document order, and points into the text.

mod json;
mod node;
mod xml;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use node::{Kept, Node};

use crate::error::{Error, Result};
use crate::limits::{Budget, MAX_CELLS, NESTING, VALUES};

/// The key of an XML element's text.
pub(crate) const CONTENT: &str = "#text";
/// The key of the numbers in an XML element's `<tile gid="…"/>` children.
pub(crate) const TILES: &str = "#tiles";

pub(crate) struct Document {
    path: PathBuf,
    /// The file's text, and after it the pieces that aren't in it as they stand.
    text: String,
    file_length: usize,
    entries: Vec<Entry>,
    /// Tile data is most of a level, so lists of whole numbers are packed here.
    numbers: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: Span,
    item: Item,
}

#[derive(Clone, Copy)]
enum Item {
    Null,
    Bool(bool),
    Number(f64),
    Text(Span),
    Numbers(Span),
    /// Its descendants are the entries that follow it, up to `end`. `keys` has the `key_bit` of
    /// each child, so that asking for what isn't there seldom takes a search.
    Branch {
        end: u32,
        list: bool,
        keys: u64,
    },
}

/// A part of the text or of the numbers, whose limits let it be this small.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
}

impl Span {
    fn of(range: Range<usize>) -> Self {
        Self { start: range.start as u32, length: (range.end - range.start) as u32 }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

#[inline]
fn key_bit(key: &str) -> u64 {
    1 << ((key.len() * 11 + key.bytes().next().map_or(0, usize::from)) % 64)
}

impl Document {
    pub(crate) fn parse(path: &Path, mut text: String, budget: &mut Budget) -> Result<Kept> {
        let entries = Vec::with_capacity(512);
        let mut builder =
            Builder { path, text: &text, added: String::new(), entries, numbers: Vec::new() };
        match text.trim_start().chars().next() {
            Some('<') => xml::parse(&mut builder)?,
            Some('{') => json::parse(&mut builder)?,
            _ => return Err(Error::new(path, "the file is neither XML nor a JSON object")),
        }
        let Builder { added, entries, numbers, .. } = builder;
        budget.values.spend(entries.len() as u64).map_err(|cause| Error::new(path, cause))?;
        let file_length = text.len();
        text.reserve_exact(added.len());
        text.push_str(&added);
        Ok(Kept::root(Rc::new(Self { path: path.into(), text, file_length, entries, numbers })))
    }

    fn file_text(&self) -> &str {
        &self.text[..self.file_length]
    }
}

/// A document while it is parsed.
struct Builder<'a> {
    path: &'a Path,
    text: &'a str,
    added: String,
    entries: Vec<Entry>,
    numbers: Vec<u32>,
}

/// A branch that is still being filled.
struct Open {
    index: usize,
    keys: u64,
}

impl Builder<'_> {
    #[inline]
    fn span(&mut self, piece: &str) -> Span {
        let start = self.text.substr_range(piece).map_or_else(
            || {
                self.added.push_str(piece);
                self.text.len() + self.added.len() - piece.len()
            },
            |range| range.start,
        );
        Span::of(start..start + piece.len())
    }

    /// Notes a key as one of a branch's.
    #[inline]
    fn key(&mut self, parent: &mut Open, key: &str) -> Span {
        parent.keys |= key_bit(key);
        self.span(key)
    }

    #[inline(always)]
    fn push(&mut self, key: Span, item: Item) -> Result<(), String> {
        if self.entries.len() == VALUES {
            return Err(past_limit(VALUES, "values"));
        }
        self.entries.push(Entry { key, item });
        Ok(())
    }

    #[inline]
    fn push_number(&mut self, number: u32) -> Result<(), String> {
        if self.numbers.len() == MAX_CELLS {
            return Err(past_limit(MAX_CELLS, "cells"));
        }
        self.numbers.push(number);
        Ok(())
    }

    fn numbers_since(&self, first: usize) -> Item {
        Item::Numbers(Span::of(first..self.numbers.len()))
    }

    #[inline(always)]
    fn open(&mut self, key: Span, depth: usize) -> Result<Open, String> {
        if depth >= NESTING {
            return Err(format!("the file is nested past the limit of {NESTING} deep"));
        }
        self.push(key, Item::Null)?;
        Ok(Open { index: self.entries.len() - 1, keys: 0 })
    }

    #[inline]
    fn close(&mut self, Open { index, keys }: Open, list: bool) {
        self.entries[index].item = Item::Branch { end: self.entries.len() as u32, list, keys };
    }
}

#[cold]
fn past_limit(limit: usize, what: &str) -> String {
    format!("the file is past the limit of {limit} {what}")
}
