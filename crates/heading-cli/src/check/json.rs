//! The findings, as one line of JSON.

use std::io::{self, Write};

use heading::Vec2;
use heading_level::{Level, Properties};
use serde::Serialize;
use serde_json::{Value, json};

use super::Findings;

/// Markers may be very many, so they are written without being copied into values.
#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    summary: Value,
    markers: Vec<Marker<'a>>,
}

#[derive(Serialize)]
struct Marker<'a> {
    name: &'a str,
    class: &'a str,
    layer: &'a str,
    role: String,
    x: Value,
    y: Value,
    properties: &'a Properties,
    reachable: Option<bool>,
}

pub(super) fn write(findings: &Findings<'_>, out: &mut impl Write) -> io::Result<()> {
    let Level { map, report, markers, .. } = findings.level;
    let pair = |point: Vec2| point.to_array().map(number);
    let summary = json!({
        "format": report.format.to_string(),
        "level": report.level,
        "levels": report.levels,
        "width": map.cells().x,
        "height": map.cells().y,
        "tile_width": number(map.tile().x),
        "tile_height": number(map.tile().y),
        "origin": pair(map.origin()),
        "wall_cells": findings.full,
        "shaped_cells": findings.shaped,
        "door_cells": map.doors().len(),
        "walls_from": report.walls_from,
        "candidates": report.candidates,
        "spawn": findings.level.start_marker().map(|marker| pair(marker.position)),
        "start": pair(findings.hero.position),
        "warnings": findings.warnings,
    });
    let markers = markers.iter().zip(&findings.reachable).map(|(marker, &reachable)| Marker {
        name: &marker.name,
        class: &marker.class,
        layer: &marker.layer,
        role: marker.role.to_string(),
        x: number(marker.position.x),
        y: number(marker.position.y),
        properties: &marker.properties,
        reachable,
    });
    serde_json::to_writer(&mut *out, &Whole { summary, markers: markers.collect() })?;
    writeln!(out)
}

/// The shortest decimal that is this `f32`, which is how the editor wrote it.
fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or(Value::Null)
}
