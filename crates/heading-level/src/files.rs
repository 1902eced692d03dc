use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;

use crate::document::{Document, Kept, Node};
use crate::error::Result;
use crate::limits::{Budget, FILE_BYTES};

/// The text of a file: UTF-8, unless a byte-order mark or an XML declaration says otherwise. The
/// mark is dropped.
///
/// ```
/// assert_eq!(heading_level::decode_text(b"\xff\xfeh\0i\0"), "hi");
/// ```
#[must_use]
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes).0
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let xml = Some(bytes.trim_ascii_start()).filter(|start| start.starts_with(b"<?xml"))?;
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(xml).read_event() else {
        return None;
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

/// Reads a file from disk as [`Level::open`](crate::Level::open) does.
///
/// # Errors
/// Besides the usual, it refuses a file over 128 MiB, and anything but a regular file: a pipe
/// or a device might never end.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check_size(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > FILE_BYTES {
        let limit = FILE_BYTES >> 20;
        return Err(io::Error::other(format!(
            "its {bytes} bytes are past the limit of {limit} MiB"
        )));
    }
    Ok(())
}

/// Where a reference in `file` leads. Editors on Windows may have written backslashes.
pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    path_clean::clean(file.parent().unwrap_or(file).join(reference.replace('\\', "/")))
}

/// One load: its resolver, and what it has read and spent.
pub(crate) struct Files<'a> {
    resolver: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    pub asked: Vec<PathBuf>,
    pub budget: Budget,
    /// The resolver has said that a file is yet to arrive.
    pub is_waiting: bool,
}

impl<'a> Files<'a> {
    pub(crate) fn new(resolver: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { resolver, asked: Vec::new(), budget: Budget::default(), is_waiting: false }
    }

    pub(crate) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.budget.files.spend(1).map_err(io::Error::other)?;
        self.asked.push(path.into());
        let bytes = (self.resolver)(path)
            .inspect_err(|error| self.is_waiting |= error.kind() == io::ErrorKind::WouldBlock)?;
        check_size(bytes.len() as u64)?;
        self.budget.bytes.spend(bytes.len() as u64).map_err(io::Error::other)?;
        Ok(bytes)
    }

    /// Tells the resolver of files that will be needed.
    pub(crate) fn ask_ahead(&mut self, mut paths: BTreeSet<PathBuf>) {
        self.asked.iter().for_each(|path| _ = paths.remove(path));
        paths.iter().for_each(|path| _ = self.read(path));
    }

    /// Reads a file that the level can't do without, blaming `reference` if it is not there.
    pub(crate) fn follow(&mut self, path: &Path, reference: Node<'_>) -> Result<Kept> {
        let bytes = self.read(path).map_err(|cause| {
            reference.error(format!("can't read {}: {cause}", path.display())).for_want_of(path)
        })?;
        Document::parse(path, decode_text(&bytes).into_owned(), &mut self.budget)
    }
}
