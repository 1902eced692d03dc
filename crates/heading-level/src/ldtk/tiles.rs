use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Affine2, UVec2, Vec2};
use heading_art::{Flip, Grid, Picture, Stamp, Tile};

use super::Reader;
use crate::document::Node;
use crate::error::Result;
use crate::files::beside;
use crate::limits::{VALUES, check_sides};
use crate::plan::{Cells, Content, Cut, Kind, Label, Layer, Look, Sheet};

/// How many tiles stacked in one cell are kept in grids, which draw faster than loose tiles.
const GRID_DEPTH: usize = 4;

pub(super) struct Tileset<'d> {
    /// None for the editor's built-in icons.
    sheet: Option<Rc<Sheet>>,
    side: u32,
    /// The enum values that each tile is tagged with.
    tags: BTreeMap<u32, Vec<&'d str>>,
    in_palette: BTreeMap<[u32; 4], u32>,
}

pub(super) fn read_tilesets(definitions: Node<'_>) -> Result<BTreeMap<u32, Tileset<'_>>> {
    let tilesets = definitions.list("tilesets").map(|node| {
        let mut tags = BTreeMap::<_, Vec<_>>::new();
        let mut room = VALUES;
        for tag in node.list("enumTags") {
            let tiles = tag.need("tileIds")?.as_numbers()?;
            room = room
                .checked_sub(tiles.len())
                .ok_or_else(|| tag.error("too many tiles are tagged"))?;
            for &tile in tiles {
                tags.entry(tile).or_default().push(tag.text("enumValueId"));
            }
        }
        let sheet = node.path("relPath").map(|path| Sheet::File { path, colour_key: None }.into());
        let side = node.positive("tileGridSize")?;
        Ok((
            node.need("uid")?.as_whole()?,
            Tileset { sheet, side, tags, in_palette: BTreeMap::new() },
        ))
    });
    tilesets.collect()
}

impl Reader<'_, '_> {
    /// The palette's index for a part of a tileset, which is one tile unless it has a `size`.
    pub(super) fn tile(
        &mut self,
        tileset: u32,
        corner: UVec2,
        size: Option<UVec2>,
        user: Node<'_>,
    ) -> Result<Option<u32>> {
        let Some(Tileset { sheet: Some(sheet), side, tags, in_palette }) =
            self.tilesets.get_mut(&tileset)
        else {
            return Ok(None);
        };
        let size = size.unwrap_or(UVec2::splat(*side));
        let key = [corner.x, corner.y, size.x, size.y];
        if let Some(&index) = in_palette.get(&key) {
            return Ok(Some(index));
        }
        user.blame(self.budget.tiles.spend(1))?;
        let tags = user.get("t").map(Node::as_whole).transpose()?.and_then(|id| tags.get(&id));
        let bytes = tags.into_iter().flatten().map(|tag| 128 + tag.len() as u64).sum();
        user.blame(self.budget.object_bytes.spend(bytes))?;
        let properties =
            tags.into_iter().flatten().map(|&tag| (tag.to_owned(), true.into())).collect();
        let look = Some(Look { sheet: Rc::clone(sheet), cut: Cut::Rectangle { corner, size } });
        let kind =
            Kind { label: Label { properties, ..Label::default() }, look, ..Kind::default() };
        let index = self.palette.add(kind, Tile { size: size.as_vec2(), ..Tile::default() });
        in_palette.insert(key, index);
        Ok(Some(index))
    }

    /// A layer's tiles, back to front. They fill copies of `blank` until one doesn't suit a grid.
    pub(super) fn read_tiles(&mut self, layer: Node<'_>, blank: &Grid) -> Result<Vec<Content>> {
        layer.blame(check_sides(blank.cells))?;
        let tileset = layer.whole("__tilesetDefUid", u32::MAX)?;
        let mut grids: Vec<Grid> = Vec::new();
        let mut loose = Vec::new();
        for node in layer.list("autoLayerTiles").chain(layer.list("gridTiles")) {
            let source = Vec2::from(node.need("src")?.as_array()?).as_uvec2();
            let Some(tile) = self.tile(tileset, source, None, node)? else { break };
            let corner = Vec2::from(node.need("px")?.as_array()?);
            let flips = node.whole("f", 0)?;
            let flip =
                Flip { transpose: false, mirror_x: flips & 1 != 0, mirror_y: flips & 2 != 0 };
            let opacity = node.number("a", 1.0)?.clamp(0.0, 1.0);
            let size = self.palette.tiles[tile as usize].size;

            let cell = (corner / blank.cell).as_uvec2();
            let on_grid = cell.as_vec2() * blank.cell == corner && cell.cmplt(blank.cells).all();
            if on_grid && size == blank.cell && opacity == 1.0 && loose.is_empty() {
                let index = (cell.y * blank.cells.x + cell.x) as usize;
                let depth =
                    grids.iter().take_while(|grid| grid.stamps[index] != Stamp::EMPTY).count();
                if depth == grids.len() && depth < GRID_DEPTH {
                    let stamps = vec![Stamp::EMPTY; layer.blame(self.budget.grid(blank.cells))?];
                    grids.push(Grid { stamps, ..*blank });
                }
                if let Some(grid) = grids.get_mut(depth) {
                    grid.stamps[index] = Stamp::new(tile, flip);
                    continue;
                }
            }
            let place =
                Affine2::from_translation(blank.origin + corner) * Affine2::from_scale(size);
            loose.push(Picture { tile, transform: place * flip.transform(), opacity });
        }
        let cells = if layer.text("__type") == "Tiles" { Cells::Tiles } else { Cells::AutoTiles };
        let grids = grids.into_iter().map(|grid| Content::Cells(cells, grid));
        Ok(grids.chain((!loose.is_empty()).then_some(Content::Loose(cells, loose))).collect())
    }

    /// The level's background image.
    pub(super) fn read_backdrop(&mut self, project: Node<'_>, level: Node<'_>) -> Result<()> {
        let (reference, Some(place)) = (level.text("bgRelPath"), level.get("__bgPos")) else {
            return Ok(());
        };
        if reference.is_empty() {
            return Ok(());
        }
        let [x, y, width, height] = place.need("cropRect")?.as_array()?;
        let crop = Vec2::new(width, height);
        let sheet =
            Sheet::File { path: beside(project.file(), reference), colour_key: None }.into();
        let cut = Cut::Rectangle { corner: Vec2::new(x, y).as_uvec2(), size: crop.as_uvec2() };
        let kind = Kind { look: Some(Look { sheet, cut }), ..Kind::default() };
        let tile = self.palette.add(kind, Tile::default());
        let transform = Affine2::from_translation(place.need("topLeftPx")?.as_array()?.into())
            * Affine2::from_scale(crop * Vec2::from(place.need("scale")?.as_array()?));
        let pictures = vec![Picture { tile, transform, opacity: 1.0 }];
        self.layers.push(Layer::new("", Content::Loose(Cells::AutoTiles, pictures)));
        Ok(())
    }
}
