//! Tiled maps. XML and JSON differ only in a few names, so one reader takes both.

mod csv;
mod data;
mod image;
mod objects;
mod properties;
mod tiles;
mod tilesets;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use glam::{BVec2, UVec2, Vec2};
use heading_art::{Grid, Rgba, Stamp, Tile};

use crate::document::Node;
use crate::error::Result;
use crate::files::Files;
use crate::limits::check_sides;
use crate::marker::span;
use crate::plan::{Cells, Content, Cut, Kind, Label, Layer, Look, Palette, Plan};
use crate::report::Format;

pub(crate) fn read(map: Node<'_>, files: &mut Files<'_>) -> Result<Plan> {
    let plan = read_map(map, files);
    if files.is_waiting {
        // Asking for the rest now saves reading the map again for each one.
        let tilesets = map.all("tilesets", "tileset").filter_map(|node| node.path("source"));
        let templates = map.descendants().filter_map(|node| node.path("template"));
        files.ask_ahead(tilesets.chain(templates).collect());
    }
    plan
}

fn read_map(map: Node<'_>, files: &mut Files<'_>) -> Result<Plan> {
    check_kind(map)?;
    let cell = UVec2::new(map.positive("tilewidth")?, map.positive("tileheight")?).as_vec2();
    let infinite = map.flag("infinite", false)?;
    let cells = if infinite {
        map.size(["width", "height"], UVec2::ONE)?
    } else {
        let cells = UVec2::new(map.positive("width")?, map.positive("height")?);
        map.blame(check_sides(cells))?;
        cells
    };
    let order = map.text("renderorder");
    let mut reader = Reader {
        files,
        cell,
        cells,
        infinite,
        backwards: BVec2::new(order.starts_with("left"), order.ends_with("up")),
        tilesets: tilesets::Tilesets::default(),
        stamps: vec![Some(Stamp::EMPTY)],
        lacking: Vec::new(),
        templates: BTreeMap::new(),
        palette: Palette::default(),
        layers: Vec::new(),
    };
    reader.read_tilesets(map)?;
    let top = Inherited {
        groups: Vec::new(),
        offset: Vec2::ZERO,
        visible: true,
        opacity: 1.0,
        tint: [255; 4],
    };
    reader.read_layers(map, &top)?;

    let format = if map.is_xml() { Format::TiledXml } else { Format::TiledJson };
    let mut plan = Plan::new(format, cells.as_vec2() * cell, cell);
    if let Some((low, high)) = infinite.then(|| bounds(&reader.layers)).flatten() {
        plan.origin = (low / cell).floor() * cell;
        plan.size = ((high / cell).ceil() * cell - plan.origin).max(cell);
    }
    plan.background = map.colour("backgroundcolor")?;
    plan.properties = properties::read(map, &mut reader.files.budget)?;
    if let Some((id, count)) = reader.lacking.first() {
        plan.warnings.push(format!(
            "{} of the tiles are not in their tilesets, such as ID {id} in a set of {count}",
            reader.lacking.len()
        ));
    }
    plan.layers = reader.layers;
    plan.palette = reader.palette;
    Ok(plan)
}

/// What a file says it is: `map`, `tileset` or `template`. Old JSON doesn't say.
fn kind_of(root: Node<'_>) -> &str {
    if root.is_xml() { root.key() } else { root.text("type") }
}

fn check_kind(map: Node<'_>) -> Result<()> {
    match kind_of(map) {
        "map" => {}
        "" if map.get("layers").is_some() => {}
        kind @ ("tileset" | "template" | "world") => {
            return Err(
                map.error(format!("this is a Tiled {kind}, not a map: open one of its maps"))
            );
        }
        _ => return Err(map.error("this is neither a Tiled map nor an LDtk project")),
    }
    match map.text("orientation") {
        "orthogonal" | "" => Ok(()),
        other => Err(map
            .need("orientation")?
            .error(format!("the map is {other}, and only orthogonal maps can be opened"))),
    }
}

struct Reader<'r, 'f> {
    files: &'r mut Files<'f>,
    cell: Vec2,
    cells: UVec2,
    infinite: bool,
    backwards: BVec2,
    tilesets: tilesets::Tilesets,
    /// The unflipped stamp of each global number seen so far.
    stamps: Vec<Option<Stamp>>,
    /// The number of each tile in use that its tileset lacks, and how many that has.
    lacking: Vec<(u32, u32)>,
    templates: BTreeMap<PathBuf, objects::Draft>,
    palette: Palette,
    layers: Vec<Layer>,
}

/// What a group hands down to its layers.
struct Inherited {
    groups: Vec<Rc<Label>>,
    offset: Vec2,
    visible: bool,
    opacity: f32,
    tint: Rgba,
}

impl Reader<'_, '_> {
    fn read_layers(&mut self, parent: Node<'_>, outer: &Inherited) -> Result<()> {
        let list = if parent.is_xml() { Some(parent) } else { parent.get("layers") };
        for node in list.into_iter().flat_map(Node::children) {
            let kind = if node.is_xml() { node.key() } else { node.text("type") };
            if matches!(kind, "layer" | "tilelayer" | "objectgroup" | "imagelayer" | "group") {
                node.blame(self.files.budget.layers.spend(1))?;
                self.read_layer(node, kind, outer)?;
            } else if !node.is_xml() {
                return Err(node.error(format!("{kind:?} is not a type of layer")));
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, node: Node<'_>, kind: &str, outer: &Inherited) -> Result<()> {
        let label = Rc::new(Label {
            name: node.text("name").into(),
            class: node.text("class").into(),
            properties: properties::read(node, &mut self.files.budget)?,
        });
        let offset = outer.offset + node.vector(["offsetx", "offsety"], Vec2::ZERO)?;
        let visible = outer.visible && node.flag("visible", true)?;
        let opacity = outer.opacity * node.number("opacity", 1.0)?.clamp(0.0, 1.0);
        let own_tint = node.colour("tintcolor")?.unwrap_or([255; 4]);
        let tint = std::array::from_fn(|i| {
            (u16::from(outer.tint[i]) * u16::from(own_tint[i]) / 255) as u8
        });
        let mut groups = outer.groups.clone();
        // Before offsets, a layer had a position: in pixels for an image, and otherwise in cells.
        let position = node.vector(["x", "y"], Vec2::ZERO)?;
        let content = match kind {
            "group" => {
                groups.push(label);
                return self
                    .read_layers(node, &Inherited { groups, offset, visible, opacity, tint });
            }
            "objectgroup" => Content::Objects(self.read_objects(node, offset)?),
            "imagelayer" => {
                let Some(image) = image::StatedImage::read(node)? else { return Ok(()) };
                let look = Some(Look { sheet: image.sheet, cut: Cut::Whole });
                let tile = self.palette.add(Kind { look, ..Kind::default() }, Tile::default());
                let repeat = BVec2::new(node.flag("repeatx", false)?, node.flag("repeaty", false)?);
                Content::Image { tile, corner: offset + position, repeat }
            }
            _ => Content::Cells(Cells::Tiles, self.read_grid(node, offset + position * self.cell)?),
        };
        self.layers.push(Layer { label, groups, visible, opacity, tint, content });
        Ok(())
    }
}

/// The box round all tiles and objects, which is all there is of an infinite map.
fn bounds(layers: &[Layer]) -> Option<(Vec2, Vec2)> {
    let mut points = Vec::new();
    for layer in layers {
        match &layer.content {
            Content::Cells(_, grid) => points.extend(row_ends(grid)),
            Content::Objects(objects) => {
                points.extend(objects.iter().flat_map(|object| object.marker.outline(f32::MAX)));
            }
            Content::Loose(..) | Content::Image { .. } => {}
        }
    }
    span(&points)
}

/// The outer corners of the first and last tile of each row.
fn row_ends(grid: &Grid) -> impl Iterator<Item = Vec2> {
    let rows = grid.stamps.chunks(grid.cells.x.max(1) as usize).enumerate();
    let ends = rows.filter_map(|(y, row)| {
        let filled = |stamp: &Stamp| *stamp != Stamp::EMPTY;
        Some([(row.iter().position(filled)?, y), (row.iter().rposition(filled)? + 1, y + 1)])
    });
    ends.flatten().map(|(x, y)| grid.origin + Vec2::new(x as f32, y as f32) * grid.cell)
}
