//! Objects and their templates.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{Affine2, Vec2};
use heading::{Angle, Blocks};
use heading_art::Picture;

use super::{Reader, kind_of, properties, tiles};
use crate::document::{CONTENT, Node};
use crate::error::Result;
use crate::limits::{COORDINATE, TEMPLATE_CHAIN};
use crate::marker::{Figure, Marker, span};
use crate::plan::Object;
use crate::sense::Sense;

/// An object over its template, before its tile is looked up.
#[derive(Clone)]
pub(super) struct Draft {
    marker: Marker,
    gid: u32,
    /// The tileset and first number that `gid` counts from, where it came from a template.
    tileset: Option<(Rc<Path>, u32)>,
    visible: bool,
    opacity: f32,
    is_note: bool,
}

impl Default for Draft {
    fn default() -> Self {
        let marker = Marker::default();
        Self { marker, gid: 0, tileset: None, visible: true, opacity: 1.0, is_note: false }
    }
}

/// Tiled 1.9 alone wrote `class` for `type`.
pub(super) fn class(node: Node<'_>) -> &str {
    node.get("type").or_else(|| node.get("class")).and_then(Node::as_text).unwrap_or_default()
}

impl Reader<'_, '_> {
    pub(super) fn read_objects(&mut self, layer: Node<'_>, offset: Vec2) -> Result<Vec<Object>> {
        let by_height = layer.text("draworder") != "index";
        let name = layer.text("name");
        let nodes = || layer.all("objects", "object");
        let mut objects = Vec::with_capacity(nodes().count().min(1 << 16));
        for node in nodes() {
            let mut draft = Draft::default();
            self.draft(&mut draft, node, &mut Vec::new())?;
            draft.marker.position += offset;
            draft.marker.layer = name.into();
            let picture = self.picture(&mut draft, node)?;
            self.finish(&mut draft.marker, node)?;
            let Draft { marker, visible, is_note, .. } = draft;
            let depth = visible.then_some(if by_height { marker.position.y } else { 0.0 });
            objects.push(Object { marker, picture, depth, is_note });
        }
        Ok(objects)
    }

    /// The collision shapes of a tile, without its points and places to pick things up.
    pub(super) fn read_shapes(&mut self, group: Node<'_>) -> Result<Vec<(Marker, Option<Blocks>)>> {
        let mut shapes = Vec::new();
        for node in group.all("objects", "object") {
            let mut draft = Draft::default();
            self.draft(&mut draft, node, &mut Vec::new())?;
            let mut shape = draft.marker;
            self.finish(&mut shape, node)?;
            let sense = Sense::of_marker(&shape);
            if shape.figure != Figure::Point && !sense.passable && !sense.is_loose() {
                let blocks = sense.blocks;
                shapes.push((shape, blocks));
            }
        }
        Ok(shapes)
    }

    fn finish(&mut self, marker: &mut Marker, node: Node<'_>) -> Result<()> {
        match &marker.figure {
            Figure::Polygon(points) | Figure::Polyline(points) => {
                let (low, high) = span(points).unwrap_or_default();
                (marker.corner, marker.size) = (low, high - low);
            }
            Figure::Point => marker.size = Vec2::ZERO,
            // Before it had points, Tiled left a click as a shape of no size.
            _ if marker.size == Vec2::ZERO => marker.figure = Figure::Point,
            _ => {
                marker.corner += marker.size.min(Vec2::ZERO);
                marker.size = marker.size.abs();
            }
        }
        node.blame(marker.spend(&mut self.files.budget))
    }

    /// `chain` holds the templates being read.
    fn draft(&mut self, draft: &mut Draft, node: Node<'_>, chain: &mut Vec<PathBuf>) -> Result<()> {
        if let Some(path) = node.path("template") {
            *draft = self.template(path, node, chain)?;
        }
        let marker = &mut draft.marker;
        if let Some(id) = node.get("id") {
            marker.id = id.as_whole()?.to_string();
        }
        for (field, text) in
            [(&mut marker.name, node.text("name")), (&mut marker.class, class(node))]
        {
            if !text.is_empty() {
                *field = text.into();
            }
        }
        marker.position = node.vector(["x", "y"], Vec2::ZERO)?;
        marker.size = node.vector(["width", "height"], marker.size)?;
        if let Some(degrees) = node.get("rotation") {
            marker.rotation = Angle::from_degrees(degrees.as_number()?);
        }
        if let Some(figure) = figure(node)? {
            marker.figure = figure;
        }
        if let Some(text) = node.get("text") {
            let words = text.text(if node.is_xml() { CONTENT } else { "text" });
            marker.properties.insert("text".into(), properties::prose(words));
            draft.is_note = true;
        }
        if let Some(table) = node.get("properties") {
            // The marker pays for them, once it has its tile's too.
            table.blame(self.files.budget.object_bytes.check(table.weight()))?;
            marker.properties.append(&mut properties::members(table));
        }
        if let Some(gid) = node.get("gid") {
            (draft.gid, draft.tileset) = (gid.as_whole()?, None);
        }
        draft.visible = node.flag("visible", draft.visible)?;
        draft.opacity = node.number("opacity", draft.opacity)?.clamp(0.0, 1.0);
        Ok(())
    }

    fn template(
        &mut self,
        path: PathBuf,
        user: Node<'_>,
        chain: &mut Vec<PathBuf>,
    ) -> Result<Draft> {
        if let Some(draft) = self.templates.get(&path) {
            return Ok(draft.clone());
        }
        if chain.contains(&path) {
            return Err(user.error(format!("the template {} leads back to itself", path.display())));
        }
        if chain.len() == TEMPLATE_CHAIN {
            return Err(user.error(format!("templates lead on past the limit of {TEMPLATE_CHAIN}")));
        }
        let file = self.files.follow(&path, user)?;
        let root = file.node();
        if !matches!(kind_of(root), "template" | "") {
            return Err(root.error("this is used as a template, but is not one"));
        }
        chain.push(path.clone());
        let mut draft = Draft::default();
        self.draft(&mut draft, root.need("object")?, chain)?;
        if let Some(tileset) = root.get("tileset") {
            let source =
                tileset.path("source").ok_or_else(|| tileset.error("\"source\" is missing"))?;
            draft.tileset = Some((source.into(), tileset.whole("firstgid", 1)?));
        }
        user.blame(draft.marker.spend(&mut self.files.budget))?;
        self.templates.insert(path, draft.clone());
        Ok(draft)
    }

    /// Gives a tile object its tile's size, pivot, class and properties, and places its picture.
    fn picture(&mut self, draft: &mut Draft, node: Node<'_>) -> Result<Option<Picture>> {
        let (number, flip) = tiles::split(draft.gid);
        let (tileset, id) = match &draft.tileset {
            _ if number == 0 => return Ok(None),
            Some((path, first)) => {
                (self.external_tileset(path, node)?, number.saturating_sub(*first))
            }
            None => self.locate(number, node)?,
        };
        let tile = self.palette_index(tileset, id, node)?;
        let (tileset, kind) = (&self.tilesets.all[tileset], &self.palette.kinds[tile as usize]);
        let marker = &mut draft.marker;
        marker.size = Vec2::select(marker.size.cmpeq(Vec2::ZERO), kind.size, marker.size);
        marker.corner = -tileset.pivot * marker.size;
        if marker.class.is_empty() {
            marker.class.clone_from(&kind.label.class);
        }
        for (key, value) in &kind.label.properties {
            marker.properties.entry(key).or_insert_with(|| value.clone());
        }
        let (size, corner) = tileset.fit(kind.size, marker.size);
        let in_box = Affine2::from_translation(marker.corner + corner) * Affine2::from_scale(size);
        let transform = marker.transform() * in_box * flip.transform();
        Ok(Some(Picture { tile, transform, opacity: draft.opacity }))
    }
}

fn figure(object: Node<'_>) -> Result<Option<Figure>> {
    Ok(Some(if let Some(list) = object.get("polygon") {
        Figure::Polygon(points(list)?)
    } else if let Some(list) = object.get("polyline") {
        Figure::Polyline(points(list)?)
    } else if object.flag("point", false)? {
        Figure::Point
    } else if object.flag("ellipse", false)? {
        Figure::Ellipse
    } else if object.flag("capsule", false)? {
        Figure::Capsule
    } else {
        return Ok(None);
    }))
}

fn points(list: Node<'_>) -> Result<Vec<Vec2>> {
    if !list.is_xml() {
        return list.children().map(|point| point.vector(["x", "y"], Vec2::ZERO)).collect();
    }
    let number = |text: &str| text.parse::<f32>().ok().filter(|n| f64::from(n.abs()) <= COORDINATE);
    let points = list.text("points").split_ascii_whitespace().map(|pair| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
        point.ok_or_else(|| list.error_in(pair, format!("{pair:?} is not a point such as 16,-8")))
    });
    points.collect()
}
