//! LDtk projects, from version 0.6.

mod entities;
mod tiles;

use std::collections::BTreeMap;
use std::convert::identity;

use glam::{UVec2, Vec2};
use heading_art::{Flip, Grid, Stamp, Tile};

use crate::document::Node;
use crate::error::{Result, list};
use crate::files::Files;
use crate::grids::stamp_all;
use crate::limits::Budget;
use crate::plan::{Cells, Content, Cut, Kind, Label, Layer, Look, Palette, Plan, Sheet};
use crate::report::Format;

pub(crate) fn recognises(root: Node<'_>) -> bool {
    ["jsonVersion", "defs", "layerInstances"].iter().any(|key| root.get(key).is_some())
}

pub(crate) fn read(project: Node<'_>, wanted: Option<&str>, files: &mut Files<'_>) -> Result<Plan> {
    if project.get("layerInstances").is_some() {
        return Err(project.error("this is one level of an LDtk project: open the .ldtk file, and choose the level by name"));
    }
    let levels = levels(project);
    let names: Vec<_> = levels.iter().map(|(name, _)| name.clone()).collect();
    let is_wanted = |(name, level): &&(String, Node<'_>)| {
        let names = [name, level.text("identifier"), level.text("iid")];
        wanted.is_none_or(|wanted| names.iter().any(|name| name.eq_ignore_ascii_case(wanted)))
    };
    let (name, level) = levels.iter().find(is_wanted).ok_or_else(|| match wanted {
        Some(wanted) => {
            project.error(format!("there is no level {wanted:?}; there are {}", list(&names)))
        }
        None => project.error("the project has no levels"),
    })?;

    let mut plan =
        match level.path("externalRelPath").filter(|_| level.get("layerInstances").is_none()) {
            Some(path) => {
                let file = files.follow(&path, level.need("externalRelPath")?)?;
                read_level(project, file.node(), &mut files.budget)?
            }
            None => read_level(project, *level, &mut files.budget)?,
        };
    (plan.name, plan.levels) = (name.clone(), names);
    Ok(plan)
}

/// Every level, named with its world if there are several worlds.
fn levels(project: Node<'_>) -> Vec<(String, Node<'_>)> {
    let several = project.list("worlds").count() > 1;
    let worlds = [project].into_iter().chain(project.list("worlds"));
    let levels = worlds.flat_map(|world| {
        let prefix: String = world.text("identifier").chars().take(100).collect();
        world.list("levels").map(move |level| match level.text("identifier") {
            name if several => (format!("{prefix}/{name}"), level),
            name => (name.to_owned(), level),
        })
    });
    levels.collect()
}

fn read_level(project: Node<'_>, level: Node<'_>, budget: &mut Budget) -> Result<Plan> {
    let definitions = project.need("defs")?;
    let by_uid = |key| {
        definitions
            .list(key)
            .map(|node| Ok((node.need("uid")?.as_whole()?, node)))
            .collect::<Result<_>>()
    };
    let mut reader = Reader {
        layer_definitions: by_uid("layers")?,
        entity_definitions: by_uid("entities")?,
        tilesets: tiles::read_tilesets(definitions)?,
        budget,
        palette: Palette::default(),
        layers: Vec::new(),
    };
    reader.read_backdrop(project, level)?;
    let instances: Vec<_> = level.need("layerInstances")?.children().collect();
    for &layer in instances.iter().rev() {
        reader.read_layer(layer)?;
    }

    let size = UVec2::new(level.positive("pxWid")?, level.positive("pxHei")?).as_vec2();
    let first_grid =
        instances.iter().find(|layer| layer.text("__type") == "IntGrid").or(instances.first());
    let cell = first_grid.map_or_else(
        || project.positive("defaultGridSize"),
        |layer| layer.positive("__gridSize"),
    )?;
    let mut plan = Plan::new(Format::Ldtk, size, Vec2::splat(cell as f32));
    plan.background = level.colour("__bgColor")?;
    plan.properties = entities::fields(level, reader.budget)?;
    (plan.layers, plan.palette) = (reader.layers, reader.palette);
    Ok(plan)
}

struct Reader<'d, 'b> {
    layer_definitions: BTreeMap<u32, Node<'d>>,
    entity_definitions: BTreeMap<u32, Node<'d>>,
    tilesets: BTreeMap<u32, tiles::Tileset<'d>>,
    budget: &'b mut Budget,
    palette: Palette,
    layers: Vec<Layer>,
}

impl Reader<'_, '_> {
    fn read_layer(&mut self, layer: Node<'_>) -> Result<()> {
        layer.blame(self.budget.layers.spend(1))?;
        let blank = Grid {
            origin: layer.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], Vec2::ZERO)?,
            cell: Vec2::splat(layer.positive("__gridSize")? as f32),
            cells: layer.size(["__cWid", "__cHei"], UVec2::ZERO)?,
            ..Grid::default()
        };
        let visible = layer.flag("visible", true)?;
        let opacity = layer.number("__opacity", 1.0)?.clamp(0.0, 1.0);
        let shown = |content, visible| Layer {
            visible,
            opacity,
            ..Layer::new(layer.text("__identifier"), content)
        };
        let tiles = self.read_tiles(layer, &blank)?;
        match layer.text("__type") {
            "IntGrid" => {
                // The editor shows the values' colours only where no rules draw the layer.
                let grid = self.read_values(layer, blank)?;
                self.layers
                    .push(shown(Content::Cells(Cells::IntGrid, grid), visible && tiles.is_empty()));
            }
            "Entities" => {
                let entities = self.read_entities(layer, blank.origin)?;
                self.layers.push(shown(Content::Objects(entities), visible));
            }
            _ => {}
        }
        self.layers.extend(tiles.into_iter().map(|content| shown(content, visible)));
        Ok(())
    }

    fn read_values(&mut self, layer: Node<'_>, mut grid: Grid) -> Result<Grid> {
        let count = layer.blame(self.budget.grid(grid.cells))?;
        let definition = self.layer_definitions.get(&layer.whole("layerDefUid", 0)?);
        let mut stamps = BTreeMap::from([(0, Stamp::EMPTY)]);
        for (place, value) in
            (1..).zip(definition.into_iter().flat_map(|layer| layer.list("intGridValues")))
        {
            let number = value.whole("value", place)?;
            let colour = value.colour("color")?.unwrap_or([0, 0, 0, 255]);
            let label = Label {
                name: number.to_string(),
                class: value.text("identifier").into(),
                ..Label::default()
            };
            value.blame(
                self.budget
                    .tiles
                    .spend(1)
                    .and(self.budget.object_bytes.spend(label.class.len() as u64)),
            )?;
            let look = Some(Look { sheet: Sheet::Plain(colour).into(), cut: Cut::Whole });
            let tile = Tile { size: grid.cell, ..Tile::default() };
            let kind = self.palette.add(Kind { label, look, ..Kind::default() }, tile);
            stamps.insert(number, Stamp::new(kind, Flip::default()));
        }
        let stamp = |value: u32, node: Node<'_>| {
            let stamp = stamps.get(&value).copied();
            stamp.ok_or_else(|| node.error(format!("the layer defines no IntGrid value {value}")))
        };

        if let Some(dense) = layer.get("intGridCsv") {
            let values = dense.as_numbers()?;
            if values.len() != count {
                return Err(dense
                    .error(format!("the layer has {count} cells, but {} values", values.len())));
            }
            grid.stamps = stamp_all(values, identity, |value| stamp(value, dense))?;
        } else {
            // Before 0.8, only the cells in use were listed, and values counted from 0.
            grid.stamps = vec![Stamp::EMPTY; count];
            for entry in layer.need("intGrid")?.children() {
                let cell = grid.stamps.get_mut(entry.need("coordId")?.as_whole()? as usize);
                *cell.ok_or_else(|| entry.error("the cell is outside the layer"))? =
                    stamp(entry.whole("v", 0)?.saturating_add(1), entry)?;
            }
        }
        Ok(grid)
    }
}
