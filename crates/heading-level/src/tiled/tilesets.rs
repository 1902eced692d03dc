//! Tilesets, and the way from a layer's tile numbers to the palette.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{UVec2, Vec2};
use heading_art::{Flip, Frame, Stamp, Tile};

use super::{Reader, data, kind_of, objects, properties};
use crate::document::{CONTENT, Kept, Node};
use crate::error::Result;
use crate::plan::{Cut, Kind, Label, Look, Sheet};

/// The top four bits of a global tile number are flips. The lowest is only for hexagonal maps.
const NUMBER_BITS: u32 = 0x0fff_ffff;
/// Global numbers below this are looked up in a table.
const TABLE_SIZE: usize = 1 << 20;

/// Splits a global tile number from its flips.
pub(super) fn split(gid: u32) -> (u32, Flip) {
    let bit = |index: u32| gid >> index & 1 != 0;
    (gid & NUMBER_BITS, Flip { mirror_x: bit(31), mirror_y: bit(30), transpose: bit(29) })
}

#[derive(Default)]
pub(super) struct Tilesets {
    all: Vec<Tileset>,
    by_path: BTreeMap<PathBuf, usize>,
    by_first_number: BTreeMap<u32, usize>,
    /// The unflipped stamp of each global number seen so far.
    table: Vec<Option<Stamp>>,
    /// The number of each tile in use that its tileset lacks, and how many that has.
    lacking: Vec<(u32, u32)>,
}

impl Tilesets {
    pub(super) fn warning(&self) -> Option<String> {
        let (id, count) = self.lacking.first()?;
        Some(format!(
            "{} of the tiles are not in their tilesets, such as ID {id} in a set of {count}",
            self.lacking.len()
        ))
    }
}

pub(super) struct Tileset {
    tile: UVec2,
    margin: u32,
    spacing: u32,
    columns: u32,
    /// How many tiles it has, or zero if it doesn't say.
    count: u32,
    sheet: Option<Rc<Sheet>>,
    offset: Vec2,
    /// The point of a tile object that its position refers to, in the unit square.
    pub pivot: Vec2,
    keeps_aspect: bool,
    fills_cell: bool,
    /// What the file says of its tiles. Most go unused, so each is read when it joins the palette.
    described: BTreeMap<u32, Kept>,
    /// JSON from before Tiled 1.2 keeps their properties apart.
    old_properties: BTreeMap<u32, Kept>,
    in_palette: BTreeMap<u32, u32>,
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

/// The image of a tileset, tile or layer.
pub(super) struct Picture {
    pub sheet: Rc<Sheet>,
    /// As the file states it, or zero.
    size: UVec2,
}

impl Picture {
    pub(super) fn read(owner: Node<'_>) -> Result<Option<Self>> {
        let Some(image) = owner.get("image") else { return Ok(None) };
        let (node, [source, key, width, height]) = if owner.is_xml() {
            (image, ["source", "trans", "width", "height"])
        } else {
            (owner, ["image", "transparentcolor", "imagewidth", "imageheight"])
        };
        let colour_key = node.colour(key)?;
        let embedded = match node.text(source).strip_prefix("data:") {
            Some(url) => url.split_once(',').map(|(_, text)| text),
            None => image.get("data").map(|data| data.text(CONTENT)),
        };
        let sheet = match (embedded, node.path(source)) {
            // A damaged image is reported when it fails to decode.
            (Some(text), _) => {
                Sheet::Embedded { bytes: data::base64(text).unwrap_or_default(), colour_key }
            }
            (None, Some(path)) => Sheet::File { path, colour_key },
            (None, None) => return Ok(None),
        };
        Ok(Some(Self { sheet: Rc::new(sheet), size: node.size([width, height], UVec2::ZERO)? }))
    }
}

impl Reader<'_, '_> {
    pub(super) fn read_tilesets(&mut self, map: Node<'_>) -> Result<()> {
        self.tilesets.table.push(Some(Stamp::EMPTY));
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
            sheet: Picture::read(node)?.map(|picture| picture.sheet),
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

    fn read_tile(&mut self, node: Node<'_>, usual_size: UVec2) -> Result<(Kind, Vec<Frame>)> {
        let properties = properties::read(node, &mut self.files.budget)?;
        let label = Label { name: String::new(), class: objects::class(node).into(), properties };
        let mut kind = Kind { label, size: usual_size.as_vec2(), ..Kind::default() };
        if let Some(Picture { sheet, size }) = Picture::read(node)? {
            let corner = node.size(["x", "y"], UVec2::ZERO)?;
            let size = node.size(["width", "height"], size)?;
            let stated = size.min_element() > 0;
            kind.size = if stated { size.as_vec2() } else { kind.size };
            let cut = if stated { Cut::Rectangle { corner, size } } else { Cut::Whole };
            kind.look = Some(Look { sheet, cut });
        }
        if let Some(group) = node.get("objectgroup") {
            kind.shapes = self.read_shapes(group)?;
        }
        let frames = node.list("animation").map(|frame| {
            Ok(Frame { tile: frame.whole("tileid", 0)?, milliseconds: frame.whole("duration", 0)? })
        });
        Ok((kind, frames.collect::<Result<_>>()?))
    }

    pub(super) fn tileset(&self, index: usize) -> &Tileset {
        &self.tilesets.all[index]
    }

    /// The tileset that a global number is in, and its number there.
    pub(super) fn locate(&self, number: u32, user: Node<'_>) -> Result<(usize, u32)> {
        let found = self.tilesets.by_first_number.range(..=number).next_back();
        let (first, &index) =
            found.ok_or_else(|| user.error(format!("tile {number} is in no tileset")))?;
        Ok((index, number - first))
    }

    /// A tile's index in the palette, which it joins on first use along with its frames.
    pub(super) fn palette_index(&mut self, tileset: usize, id: u32, user: Node<'_>) -> Result<u32> {
        let first_new = self.palette.tiles.len();
        let index = self.add_to_palette(tileset, id, user)?;
        let mut next = first_new;
        while next < self.palette.tiles.len() {
            let mut frames = std::mem::take(&mut self.palette.tiles[next].frames);
            for frame in &mut frames {
                frame.tile = self.add_to_palette(tileset, frame.tile, user)?;
            }
            self.palette.tiles[next].frames = frames;
            next += 1;
        }
        Ok(index)
    }

    fn add_to_palette(&mut self, tileset: usize, id: u32, user: Node<'_>) -> Result<u32> {
        let set = &mut self.tilesets.all[tileset];
        if let Some(&index) = set.in_palette.get(&id) {
            return Ok(index);
        }
        user.blame(self.files.budget.tiles.spend(1))?;
        let (size, old_properties) = (set.tile, set.old_properties.remove(&id));
        let (mut kind, frames) = match set.described.remove(&id) {
            Some(entry) => self.read_tile(entry.node(), size)?,
            None => {
                if (1..=id).contains(&set.count) && old_properties.is_none() {
                    self.tilesets.lacking.push((id, set.count));
                }
                (Kind { size: size.as_vec2(), ..Kind::default() }, Vec::new())
            }
        };
        if let Some(table) = old_properties {
            kind.label.properties = properties::read_table(table.node(), &mut self.files.budget)?;
        }
        let set = &mut self.tilesets.all[tileset];
        if let (None, Some(sheet)) = (&kind.look, &set.sheet) {
            let Tileset { tile: size, margin, spacing, columns, .. } = *set;
            let cut = Cut::Numbered { number: id, size, margin, spacing, columns };
            kind.look = Some(Look { sheet: Rc::clone(sheet), cut });
        }
        let unstated = matches!(kind.look, Some(Look { cut: Cut::Whole, .. }));
        let room = if set.fills_cell { self.cell } else { kind.size };
        let (size, corner) = set.fit(kind.size, room);
        let offset = corner + Vec2::Y * (size.y - room.y);
        // A picture whose size the file leaves out takes its image's, once that is loaded.
        let size =
            if unstated && !set.fills_cell && kind.shapes.is_empty() { Vec2::ZERO } else { size };
        let index = self.palette.add(kind, Tile { size, offset, frames, ..Tile::default() });
        set.in_palette.insert(id, index);
        Ok(index)
    }

    #[inline]
    pub(super) fn stamp(&mut self, gid: u32, user: Node<'_>) -> Result<Stamp> {
        match self.tilesets.table.get(gid as usize) {
            Some(&Some(known)) => Ok(known),
            _ => self.flipped_or_new(gid, user),
        }
    }

    #[cold]
    fn flipped_or_new(&mut self, gid: u32, user: Node<'_>) -> Result<Stamp> {
        let (number, flip) = split(gid);
        let slot = number as usize;
        if let Some(index) = self.tilesets.table.get(slot).and_then(|&known| known?.tile()) {
            return Ok(Stamp::new(index, flip));
        }
        if number == 0 {
            return Ok(Stamp::EMPTY);
        }
        let (tileset, id) = self.locate(number, user)?;
        let index = self.palette_index(tileset, id, user)?;
        if slot < TABLE_SIZE {
            let table = &mut self.tilesets.table;
            table.resize(table.len().max(slot + 1), None);
            table[slot] = Some(Stamp::new(index, Flip::default()));
        }
        Ok(Stamp::new(index, flip))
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
