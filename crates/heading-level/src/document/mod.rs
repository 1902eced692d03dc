//! XML and JSON as one kind of tree, so that each format is read once and every error has a place.
//!
//! An XML element is a branch whose children are its attributes, elements and text. The tree is
//! stored flat, in document order, and borrows from the text.

mod json;
mod node;
mod xml;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

pub(crate) use node::Node;

use crate::error::{Error, Result};
use crate::limits::{MAX_CELLS, NESTING, VALUES};

/// The key of an XML element's text.
pub(crate) const CONTENT: &str = "#text";
/// The key of the numbers in an XML element's `<tile gid="…"/>` children.
pub(crate) const TILES: &str = "#tiles";

pub(crate) struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    entries: Vec<Entry<'a>>,
    /// Tile data is most of a level, so lists of whole numbers are packed here.
    numbers: Vec<u32>,
}

struct Entry<'a> {
    key: Cow<'a, str>,
    item: Item<'a>,
}

enum Item<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    Numbers(Range<usize>),
    /// Its descendants are the entries that follow it, up to `end`.
    Branch {
        end: usize,
        list: bool,
    },
}

impl<'a> Document<'a> {
    pub(crate) fn parse(path: &'a Path, text: &'a str) -> Result<Self> {
        let entries = Vec::with_capacity((text.len() / 16).min(4096));
        let mut document = Self { path, text, entries, numbers: Vec::new() };
        match text.trim_start().chars().next() {
            Some('<') => xml::parse(&mut document)?,
            Some('{') => json::parse(&mut document)?,
            _ => return Err(Error::new(path, "the file is neither XML nor a JSON object")),
        }
        Ok(document)
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node::root(self)
    }

    #[inline]
    fn push(&mut self, key: Cow<'a, str>, item: Item<'a>) -> Result<(), String> {
        if self.entries.len() == VALUES {
            return Err(format!("the file is past the limit of {VALUES} values"));
        }
        self.entries.push(Entry { key, item });
        Ok(())
    }

    #[inline]
    fn push_number(&mut self, number: u32) -> Result<(), String> {
        if self.numbers.len() == MAX_CELLS {
            return Err(format!("the file is past the limit of {MAX_CELLS} cells"));
        }
        self.numbers.push(number);
        Ok(())
    }

    /// Starts a branch, and returns its index for `close`.
    fn open(&mut self, key: Cow<'a, str>, depth: usize) -> Result<usize, String> {
        if depth >= NESTING {
            return Err(format!("the file is nested past the limit of {NESTING} deep"));
        }
        self.push(key, Item::Null)?;
        Ok(self.entries.len() - 1)
    }

    fn close(&mut self, index: usize, list: bool) {
        self.entries[index].item = Item::Branch { end: self.entries.len(), list };
    }

    /// Where a piece of the text starts in it.
    fn offset_of(&self, piece: &str) -> Option<usize> {
        let offset = piece.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (offset <= self.text.len()).then_some(offset)
    }
}
