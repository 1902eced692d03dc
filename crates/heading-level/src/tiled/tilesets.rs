//! Tilesets, as their files describe them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{UVec2, Vec2};

use super::image::StatedImage;
use super::{Reader, kind_of};
use crate::document::{Kept, Node};
use crate::error::Result;
use crate::plan::Sheet;

#[derive(Default)]
pub(super) struct Tilesets {
    pub all: Vec<Tileset>,
    by_path: BTreeMap<PathBuf, usize>,
    by_first_number: BTreeMap<u32, usize>,
}

pub(super) struct Tileset {
    pub tile: UVec2,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
    /// How many tiles it has, or zero if it doesn't say.
    pub count: u32,
    pub sheet: Option<Rc<Sheet>>,
    offset: Vec2,
    /// The point of a tile object that its position refers to, in the unit square.
    pub pivot: Vec2,
    keeps_aspect: bool,
    pub fills_cell: bool,
    /// What the file says of its tiles. Most go unused, so each is read when it joins the palette.
    pub described: BTreeMap<u32, Kept>,
    /// JSON from before Tiled 1.2 keeps their properties apart.
    pub old_properties: BTreeMap<u32, Kept>,
    pub in_palette: BTreeMap<u32, u32>,
}

impl Tileset {
    /// The size and top left corner of a tile's picture in a box, with the tileset's offset.
    pub(super) fn fit(&self, tile: Vec2, room: Vec2) -> (Vec2, Vec2) {
        let stretch = room / tile.max(Vec2::ONE);
        let scale = if self.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
        let size = if self.keeps_aspect { tile * scale } else { room };
        (size, (room - size) / 2.0 + self.offset * scale)
    }
}

impl Reader<'_, '_> {
    pub(super) fn read_tilesets(&mut self, map: Node<'_>) -> Result<()> {
        for node in map.all("tilesets", "tileset") {
            let index = match node.path("source") {
                Some(path) => self.external_tileset(&path, node)?,
                None => self.read_tileset(node)?,
            };
            self.tilesets.by_first_number.insert(node.whole("firstgid", 1)?, index);
        }
        Ok(())
    }

    pub(super) fn external_tileset(&mut self, path: &Path, reference: Node<'_>) -> Result<usize> {
        if let Some(&index) = self.tilesets.by_path.get(path) {
            return Ok(index);
        }
        let file = self.files.follow(path, reference)?;
        let root = file.node();
        if !matches!(kind_of(root), "tileset" | "") {
            return Err(root.error("this is used as a tileset, but is not one"));
        }
        let index = self.read_tileset(root)?;
        self.tilesets.by_path.insert(path.into(), index);
        Ok(index)
    }

    fn read_tileset(&mut self, node: Node<'_>) -> Result<usize> {
        node.blame(self.files.budget.tiles.spend(1))?;
        let tile =
            UVec2::new(node.need("tilewidth")?.as_whole()?, node.need("tileheight")?.as_whole()?);
        let by_id = |entry: Node<'_>| Ok((tile_id(entry)?, entry.keep()));
        let offset = node.get("tileoffset").map(|offset| offset.vector(["x", "y"], Vec2::ZERO));
        self.tilesets.all.push(Tileset {
            tile,
            margin: node.whole("margin", 0)?,
            spacing: node.whole("spacing", 0)?,
            columns: node.whole("columns", 0)?,
            count: node.whole("tilecount", 0)?,
            sheet: StatedImage::read(node)?.map(|image| image.sheet),
            offset: offset.transpose()?.unwrap_or_default(),
            pivot: pivot(node.text("objectalignment")),
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            fills_cell: node.text("tilerendersize") == "grid",
            described: node.all("tiles", "tile").map(by_id).collect::<Result<_>>()?,
            old_properties: node.list("tileproperties").map(by_id).collect::<Result<_>>()?,
            in_palette: BTreeMap::new(),
        });
        Ok(self.tilesets.all.len() - 1)
    }

    /// The tileset that a global number is in, and its number there.
    pub(super) fn locate(&self, number: u32, user: Node<'_>) -> Result<(usize, u32)> {
        let found = self.tilesets.by_first_number.range(..=number).next_back();
        let (first, &index) =
            found.ok_or_else(|| user.error(format!("tile {number} is in no tileset")))?;
        Ok((index, number - first))
    }
}

/// JSON from before Tiled 1.2 keeps tiles in dictionaries, with their numbers as keys.
fn tile_id(entry: Node<'_>) -> Result<u32> {
    entry.key().parse().or_else(|_| entry.need("id")?.as_whole())
}

fn pivot(alignment: &str) -> Vec2 {
    match alignment {
        "topleft" => Vec2::ZERO,
        "top" => Vec2::new(0.5, 0.0),
        "topright" => Vec2::X,
        "left" => Vec2::new(0.0, 0.5),
        "center" => Vec2::splat(0.5),
        "right" => Vec2::new(1.0, 0.5),
        "bottom" => Vec2::new(0.5, 1.0),
        "bottomright" => Vec2::ONE,
        _ => Vec2::Y,
    }
}
