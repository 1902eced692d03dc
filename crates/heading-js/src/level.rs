//! `Level`. Reading can't wait for a download, so it is tried again until no file is wanted.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use heading::{UVec2, Vec2};
use heading_art::Picture;
use heading_level::{Level, Marker, Options};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::map::RawMap;
use crate::part::Part;
use crate::wire::{construct, radians_of};

#[wasm_bindgen]
pub(crate) struct RawLoader {
    path: PathBuf,
    options: Options,
    wraps: bool,
    /// What each download has given, or why it failed.
    files: BTreeMap<PathBuf, Result<Vec<u8>, String>>,
    wanted: Vec<String>,
}

#[wasm_bindgen]
impl RawLoader {
    pub fn new(path: &str) -> Result<Self, JsError> {
        construct(|arguments| {
            let options = Options {
                walls: arguments.take("walls")?,
                level: arguments.take("level")?,
                tile_size: arguments
                    .take::<Option<_>>("tileSize")?
                    .unwrap_or(Options::default().tile_size),
                art: arguments.take("art")?,
            };
            let (files, wanted) = Default::default();
            Ok(Self { path: path.into(), options, wraps: arguments.take("wraps")?, files, wanted })
        })
    }

    pub fn supply(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(path.into(), Ok(bytes));
    }

    pub fn refuse(&mut self, path: &str, cause: String) {
        self.files.insert(path.into(), Err(cause));
    }

    /// The level, unless more files are [`wanted`](Self::wanted).
    pub fn attempt(&mut self) -> Result<Option<RawLevel>, JsError> {
        let level = Level::load(&self.path, &self.options, |path| match self.files.get(path) {
            Some(file) => file.clone().map_err(io::Error::other),
            None => {
                self.wanted.push(path.display().to_string());
                Err(io::ErrorKind::WouldBlock.into())
            }
        });
        if !self.wanted.is_empty() {
            return Ok(None);
        }
        let mut level = level?;
        level.map = level.map.wrapping(self.wraps);
        Ok(Some(RawLevel(level)))
    }

    pub fn wanted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.wanted)
    }
}

#[wasm_bindgen]
pub(crate) struct RawLevel(pub(crate) Level);

#[wasm_bindgen]
impl RawLevel {
    pub fn map(&self) -> RawMap {
        RawMap(Part::new(self.0.map.clone()))
    }

    pub fn contents(&self) -> String {
        let Level { markers, properties, report, .. } = &self.0;
        let report = json!({
            "format": report.format.to_string(),
            "level": report.level,
            "levels": report.levels,
            "wallsFrom": report.walls_from,
            "candidates": report.candidates,
            "warnings": report.warnings,
        });
        let tolerance = self.0.map.tile().min_element() / 32.0;
        let markers: Vec<_> = markers.iter().map(|marker| describe(marker, tolerance)).collect();
        json!({ "markers": markers, "properties": properties, "report": report }).to_string()
    }

    pub fn start(&self) -> String {
        let start = self.0.start();
        json!(start.map(|start| json!({ "position": point(start.position), "heading": radians_of(start.heading) }))).to_string()
    }

    /// All of the art but its pixels.
    pub fn art(&self) -> String {
        let art = &self.0.art;
        let images: Vec<_> = art
            .images
            .iter()
            .map(|image| json!({ "width": image.size.x, "height": image.size.y }))
            .collect();
        let tiles: Vec<_> = (art.tiles.iter())
            .map(|tile| {
                let frames: Vec<_> = (tile.frames.iter())
                    .map(|frame| json!({ "tile": frame.tile, "milliseconds": frame.milliseconds }))
                    .collect();
                let (UVec2 { x, y }, size) = (tile.source, tile.source_size);
                json!({ "image": tile.image, "x": x, "y": y, "width": size.x, "height": size.y, "frames": frames })
            })
            .collect();
        let layers: Vec<_> = (art.layers.iter())
            .map(
                |layer| json!({ "name": layer.name, "opacity": layer.opacity, "tint": layer.tint }),
            )
            .collect();
        json!({ "background": art.background, "images": images, "tiles": tiles, "layers": layers })
            .to_string()
    }

    pub fn pixels(&self, image: usize) -> Vec<u8> {
        self.0.art.images[image].pixels.as_flattened().into()
    }

    /// For each picture of a layer, back to front: its tile, its opacity and its transform.
    pub fn pictures(&self, layer: usize) -> Vec<f64> {
        let numbers = |Picture { tile, transform, opacity }| {
            [tile.into(), opacity.into()]
                .into_iter()
                .chain(transform.to_cols_array().map(f64::from))
        };
        self.0.art.layers[layer].pictures(&self.0.art.tiles).flat_map(numbers).collect()
    }
}

fn describe(marker: &Marker, tolerance: f32) -> Value {
    json!({
        "id": marker.id,
        "name": marker.name,
        "class": marker.class,
        "layer": marker.layer,
        "role": marker.role.to_string(),
        "position": point(marker.position),
        "centre": point(marker.centre()),
        "size": point(marker.size),
        "heading": radians_of(marker.heading()),
        "outline": marker.outline(tolerance).into_iter().map(point).collect::<Vec<_>>(),
        "properties": marker.properties,
    })
}

fn point(point: Vec2) -> Value {
    json!({ "x": point.x, "y": point.y })
}
