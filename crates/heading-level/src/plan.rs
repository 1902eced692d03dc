//! What every format is read into: a level as its author drew it, before any meaning is given.

use std::path::PathBuf;
use std::rc::Rc;

use glam::{BVec2, UVec2, Vec2};
use heading::Blocks;
use heading_art::{Grid, Picture, Rgba, Tile};

use crate::marker::{Marker, Properties};
use crate::report::Format;

pub(crate) struct Plan {
    pub format: Format,
    pub origin: Vec2,
    pub size: Vec2,
    /// The size of a cell, unless the walls are on another grid.
    pub cell: Vec2,
    pub background: Option<Rgba>,
    pub properties: Properties,
    /// Back to front.
    pub layers: Vec<Layer>,
    pub palette: Palette,
    /// The names of all the levels in the file, and of this one.
    pub levels: Vec<String>,
    pub name: String,
    pub warnings: Vec<String>,
}

impl Plan {
    pub(crate) fn new(format: Format, size: Vec2, cell: Vec2) -> Self {
        Self {
            format,
            origin: Vec2::ZERO,
            size,
            cell,
            background: None,
            properties: Properties::new(),
            layers: Vec::new(),
            palette: Palette::default(),
            levels: Vec::new(),
            name: String::new(),
            warnings: Vec::new(),
        }
    }
}

/// The tiles and values in use. Stamps and pictures index both lists.
#[derive(Default)]
pub(crate) struct Palette {
    pub kinds: Vec<Kind>,
    /// Their places in their images are filled in when the art is loaded.
    pub tiles: Vec<Tile>,
}

impl Palette {
    pub(crate) fn add(&mut self, kind: Kind, tile: Tile) -> u32 {
        self.kinds.push(kind);
        self.tiles.push(tile);
        self.kinds.len() as u32 - 1
    }
}

/// What the author wrote on a layer, tile or value.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub name: String,
    pub class: String,
    pub properties: Properties,
}

/// A tile, IntGrid value or character.
#[derive(Clone, Default)]
pub(crate) struct Kind {
    pub label: Label,
    /// Collision shapes, in a box of `size` from the tile's top left corner, and what each
    /// blocks if it says.
    pub shapes: Vec<(Marker, Option<Blocks>)>,
    pub size: Vec2,
    pub look: Option<Look>,
}

/// Where a tile's pixels are.
#[derive(Clone)]
pub(crate) struct Look {
    pub sheet: Rc<Sheet>,
    pub cut: Cut,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sheet {
    File { path: PathBuf, colour_key: Option<Rgba> },
    Embedded { bytes: Vec<u8>, colour_key: Option<Rgba> },
    Plain(Rgba),
}

#[derive(Clone, Copy)]
pub(crate) enum Cut {
    Whole,
    Rectangle {
        corner: UVec2,
        size: UVec2,
    },
    /// With no `columns`, there are as many as fit.
    Numbered {
        number: u32,
        size: UVec2,
        margin: u32,
        spacing: u32,
        columns: u32,
    },
}

pub(crate) struct Layer {
    pub label: Rc<Label>,
    /// The groups that it is in, outermost first.
    pub groups: Vec<Rc<Label>>,
    pub visible: bool,
    pub opacity: f32,
    pub tint: Rgba,
    pub content: Content,
}

impl Layer {
    pub(crate) fn new(name: &str, content: Content) -> Self {
        let label = Rc::new(Label { name: name.into(), ..Label::default() });
        Self { label, groups: Vec::new(), visible: true, opacity: 1.0, tint: [255; 4], content }
    }

    pub(crate) fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }

    /// Its own label, then those of its groups, innermost first.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &Label> {
        [&self.label].into_iter().chain(self.groups.iter().rev()).map(Rc::as_ref)
    }
}

pub(crate) enum Content {
    Cells(Cells, Grid),
    Objects(Vec<Object>),
    /// Tiles that are not on a grid.
    Loose(Cells, Vec<Picture>),
    Image {
        tile: u32,
        corner: Vec2,
        repeat: BVec2,
    },
}

/// What the cells of a grid hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cells {
    Tiles,
    /// Tiles laid by rule, to which the layer's name says nothing.
    AutoTiles,
    IntGrid,
    Characters,
}

#[derive(Clone, Default)]
pub(crate) struct Object {
    pub marker: Marker,
    pub picture: Option<Picture>,
    /// Its place in the layer's drawing order, or none if it is hidden.
    pub depth: Option<f32>,
    /// It is text for people to read.
    pub is_note: bool,
}
