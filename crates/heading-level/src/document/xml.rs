use std::borrow::Cow;
use std::error::Error as AnyError;

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{CONTENT, Document, Item, TILES};
use crate::error::{Error, Result};

type Step<T = ()> = Result<T, Box<dyn AnyError>>;

pub(super) fn parse(document: &mut Document<'_>) -> Result<()> {
    let mut reader = Reader::from_str(document.text);
    let mut builder = Builder { document, open: Vec::new(), text: Cow::Borrowed("") };
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(Into::into).and_then(|event| builder.take(event)) {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(cause) => {
                return Err(Error::new(document.path, cause).at_byte(document.text, offset));
            }
        }
    }
}

struct Builder<'d, 'a> {
    document: &'d mut Document<'a>,
    open: Vec<Element>,
    /// The text since the last tag.
    text: Cow<'a, str>,
}

enum Element {
    Branch {
        index: usize,
        holds_tiles: bool,
        first_number: usize,
    },
    /// A `<tile>` of layer data, which is packed as a number.
    Cell,
}

impl<'a> Builder<'_, 'a> {
    /// Returns whether the document is complete.
    fn take(&mut self, event: Event<'a>) -> Step<bool> {
        match event {
            Event::Start(tag) => self.start(&tag)?,
            Event::Empty(tag) => {
                self.start(&tag)?;
                self.end()?;
            }
            Event::End(_) => self.end()?,
            Event::Text(text) => self.append(text.into_inner()),
            Event::CData(text) => self.append(text.into_inner()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.into_inner());
                self.append(quick_xml::escape::unescape(&reference)?.into_owned().into());
            }
            Event::Eof if self.open.is_empty() && !self.document.entries.is_empty() => {
                return Ok(true);
            }
            Event::Eof => return Err("the file ends before its XML does".into()),
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
        }
        Ok(false)
    }

    fn append(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() {
            self.text = text;
        } else {
            self.text.to_mut().push_str(&text);
        }
    }

    fn start(&mut self, tag: &BytesStart<'a>) -> Step {
        self.text = Cow::Borrowed("");
        // Slicing the text again frees the pieces from the event's short life.
        let offset = self.document.offset_of(tag).ok_or("the tag is not in the file")?;
        let tag_text = &self.document.text[offset..offset + tag.len()];
        let name = &tag_text[..tag.len() - tag.attributes_raw().len()];
        let mut attributes = Attributes::new(tag_text, name.len());
        attributes.with_checks(false);

        if let ("tile", Some(Element::Branch { holds_tiles: true, .. })) = (name, self.open.last())
        {
            let mut gid = 0;
            for attribute in attributes {
                let attribute = attribute?;
                if attribute.key.0 == "gid" {
                    let value = attribute.value;
                    gid = value.parse().map_err(|_| format!("{value:?} is not a tile number"))?;
                }
            }
            self.open.push(Element::Cell);
            return Ok(self.document.push_number(gid)?);
        }

        let index = self.document.open(name.into(), self.open.len())?;
        let holds_tiles = matches!(name, "data" | "chunk");
        let first_number = self.document.numbers.len();
        self.open.push(Element::Branch { index, holds_tiles, first_number });
        for attribute in attributes {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            self.document.push(attribute.key.0.into(), Item::Text(value))?;
        }
        Ok(())
    }

    fn end(&mut self) -> Step {
        let text = std::mem::take(&mut self.text);
        if let Some(Element::Branch { index, holds_tiles, first_number }) = self.open.pop() {
            if !text.trim_ascii_start().is_empty() {
                self.document.push(CONTENT.into(), Item::Text(text))?;
            }
            if holds_tiles {
                let numbers = first_number..self.document.numbers.len();
                self.document.push(TILES.into(), Item::Numbers(numbers))?;
            }
            self.document.close(index, false);
        }
        Ok(())
    }
}
