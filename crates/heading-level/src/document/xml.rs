use std::borrow::Cow;
use std::error::Error as AnyError;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Builder, CONTENT, Item, Open, TILES};
use crate::error::{Error, Result};

type Step<T = ()> = Result<T, Box<dyn AnyError>>;

pub(super) fn parse(document: &mut Builder<'_>) -> Result<()> {
    let mut reader = Reader::from_str(document.text);
    let mut parser = Parser { document, open: Vec::new(), text: Cow::Borrowed("") };
    loop {
        let offset = reader.buffer_position() as usize;
        match parser.step(&mut reader) {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(cause) => {
                let offset = document.text.len()
                    - document.text.as_bytes()[offset..].trim_ascii_start().len();
                return Err(Error::new(document.path, cause).at_byte(document.text, offset));
            }
        }
    }
}

struct Parser<'d, 'a> {
    document: &'d mut Builder<'a>,
    open: Vec<Element>,
    /// The text since the last tag.
    text: Cow<'a, str>,
}

enum Element {
    /// If it holds tiles, their numbers are packed from `first_number` on.
    Branch { branch: Open, first_number: Option<usize> },
    /// A `<tile>` of layer data, which is packed as a number.
    Cell,
}

impl<'a> Parser<'_, 'a> {
    /// Returns whether the document is complete.
    fn step(&mut self, reader: &mut Reader<&'a [u8]>) -> Step<bool> {
        match reader.read_event() {
            Ok(Event::Start(ref tag)) => {
                let element = self.start(tag)?;
                self.open.push(element);
                // Indents would be half of all events, and only these hold an author's words.
                reader.config_mut().trim_text_start =
                    !matches!(tag.name().0, "property" | "item" | "text");
            }
            Ok(Event::Empty(ref tag)) => {
                let element = self.start(tag)?;
                self.end(element)?;
            }
            Ok(Event::End(_)) => {
                self.open.pop().map_or(Ok(()), |element| self.end(element))?;
                reader.config_mut().trim_text_start = true;
            }
            Ok(Event::Text(text)) => self.append(text.into_inner()),
            Ok(Event::CData(text)) => self.append(text.into_inner()),
            Ok(Event::GeneralRef(name)) => {
                let reference = format!("&{};", name.into_inner());
                self.append(quick_xml::escape::unescape(&reference)?.into_owned().into());
            }
            Ok(Event::Eof) if self.open.is_empty() && !self.document.entries.is_empty() => {
                return Ok(true);
            }
            Ok(Event::Eof) => return Err("the file ends before its XML does".into()),
            Ok(Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_)) => {}
            Err(error) => return Err(error.into()),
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

    #[inline(always)]
    fn start(&mut self, tag: &BytesStart<'a>) -> Step<Element> {
        self.text = Cow::Borrowed("");
        let name = tag.name().0;
        let key = match self.open.last_mut() {
            Some(Element::Branch { first_number: Some(_), .. }) if name == "tile" => {
                return self.cell(tag);
            }
            Some(Element::Branch { branch, .. }) => self.document.key(branch, name),
            _ => self.document.span(name),
        };
        let mut branch = self.document.open(key, self.open.len())?;
        // Few values have a reference or a line break, and one look at the tag is far quicker.
        let is_plain = !tag.bytes().fold(false, |any, byte| any | (byte == b'&') | (byte < b' '));
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = if is_plain {
                self.document.span(&attribute.value)
            } else {
                self.document.span(&attribute.normalized_value(XmlVersion::Implicit1_0)?)
            };
            let key = self.document.key(&mut branch, attribute.key.0);
            self.document.push(key, Item::Text(value))?;
        }
        let first_number = matches!(name, "data" | "chunk").then_some(self.document.numbers.len());
        Ok(Element::Branch { branch, first_number })
    }

    fn cell(&mut self, tag: &BytesStart<'a>) -> Step<Element> {
        let gid = match tag.try_get_attribute("gid")?.map(|gid| gid.value) {
            Some(gid) => gid.parse().map_err(|_| format!("{gid:?} is not a tile number"))?,
            None => 0,
        };
        self.document.push_number(gid)?;
        Ok(Element::Cell)
    }

    #[inline(always)]
    fn end(&mut self, element: Element) -> Step {
        let Element::Branch { mut branch, first_number } = element else { return Ok(()) };
        let document = &mut *self.document;
        if !self.text.trim_ascii_start().is_empty() {
            let (key, text) = (document.key(&mut branch, CONTENT), document.span(&self.text));
            document.push(key, Item::Text(text))?;
            self.text = Cow::Borrowed("");
        }
        if let Some(first) = first_number {
            let key = document.key(&mut branch, TILES);
            document.push(key, document.numbers_since(first))?;
        }
        document.close(branch, false);
        Ok(())
    }
}
