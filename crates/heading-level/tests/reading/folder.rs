//! Levels made in memory, and ways to look at them.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use heading::{Blocks, Cell, Map};
use heading_level::{Error, Level, Options};

/// Files by path. The first is the level.
pub(crate) struct Folder(pub Vec<(PathBuf, Vec<u8>)>);

impl Folder {
    pub(crate) fn of(level: impl Into<Vec<u8>>) -> Self {
        Self(vec![("maps/level".into(), level.into())])
    }

    pub(crate) fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.push((path.into(), bytes.into()));
        self
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(known, _)| known == path);
        file.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    pub(crate) fn try_open(&self, options: &Options) -> Result<Level, Error> {
        Level::load(&self.0[0].0, options, |path| self.read(path))
    }

    #[track_caller]
    pub(crate) fn open(&self) -> Level {
        self.try_open(&Options::default()).unwrap()
    }

    #[track_caller]
    pub(crate) fn refusal(&self) -> String {
        self.try_open(&Options::default()).unwrap_err().to_string()
    }
}

#[track_caller]
pub(crate) fn open(level: impl Into<Vec<u8>>) -> Level {
    Folder::of(level).open()
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub(crate) fn walls(names: &[&str]) -> Options {
    Options { walls: names.iter().map(ToString::to_string).collect(), ..Options::default() }
}

/// A map of 16 px tiles, whose body starts on the second line.
pub(crate) fn tmx(width: u32, height: u32, body: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='{width}' height='{height}' tilewidth='16' tileheight='16'>\n{body}\n</map>"
    )
}

pub(crate) fn tileset(body: &str) -> String {
    format!("<tileset firstgid='1' tilewidth='16' tileheight='16'>{body}</tileset>")
}

pub(crate) fn layer(name: &str, csv: &str) -> String {
    format!("<layer name='{name}'><data encoding='csv'>{csv}</data></layer>")
}

pub(crate) fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

pub(crate) fn objects(name: &str, body: &str) -> String {
    format!("<objectgroup name='{name}'>{body}</objectgroup>")
}

/// An image in which each pixel's red is its x and its green is its y.
pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let image = image::RgbImage::from_fn(width, height, |x, y| [x as u8, y as u8, 0].into());
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The rows of a map, in the characters of a text level, with `/` for a shaped cell.
pub(crate) fn sketch(map: &Map) -> String {
    let cells = map.cells().as_ivec2();
    let character = |x, y| match map.cell([x, y]) {
        Cell::Empty => '.',
        Cell::Full(Blocks::ALL) => '#',
        Cell::Full(Blocks::BODIES) => '~',
        Cell::Full(blocks) if blocks == Blocks::BODIES | Blocks::SHOTS => '=',
        Cell::Full(_) => '?',
        Cell::Shaped => '/',
        Cell::Door => '+',
    };
    let rows = (0..cells.y).map(|y| (0..cells.x).map(|x| character(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}
