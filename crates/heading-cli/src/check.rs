//! `heading check`: what was found in a level, and what is wrong with it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use heading::{Blocks, Body, Camera, Cell, FlowField, IVec2, Map, Scheme, Shape, Vec2};
use heading_level::{Figure, Level, Marker, Role};
use heading_play::Stage;
use heading_view::{Colour, Frame, Renderer, Scene, View};
use serde_json::{Value, json};

use crate::options::{LevelOptions, not_negative};
use crate::pictures::Output;
use crate::setup::protect;

/// The picture's longer side is the level's own, scaled into this range.
const PICTURE_SIDE: [f32; 2] = [640.0, 4096.0];
/// How many markers of one trouble are named in the readable report.
const MOST_NAMED: usize = 8;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A Tiled, LDtk, Moving AI or text level
    #[arg(value_name = "LEVEL")]
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the walls and markers over the art
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// The size of the hero that must reach the markers [default: as in play]
    #[arg(long, value_name = "PX", value_parser = not_negative)]
    radius: Option<f32>,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn check(arguments: &Arguments) -> Result<()> {
    let mut level = Level::open(&arguments.file, &arguments.level.for_reading(true))?;
    level.map = level.map.wrapping(arguments.level.wrap);
    let stage = Stage::of_level(&level, Scheme::Tank)
        .with_context(|| arguments.file.display().to_string())?;
    let mut hero = stage.hero().body;
    hero.shape = arguments.radius.map_or(hero.shape, Shape::circle);
    hero.position = level.start_marker().map_or(hero.position, Marker::centre);

    let findings = Findings::of(&level, hero)?;
    if let Some(path) = &arguments.png {
        protect(path, &level.files, None)?;
        findings.draw(Output::create(path)?)?;
    }
    let text = if arguments.json { findings.to_json().to_string() } else { findings.to_text() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

struct Findings<'a> {
    level: &'a Level,
    hero: Body,
    full: usize,
    shaped: usize,
    /// For each marker, unless it is one that nobody would go to.
    reachable: Vec<Option<bool>>,
    warnings: Vec<String>,
}

impl<'a> Findings<'a> {
    fn of(level: &'a Level, hero: Body) -> Result<Self> {
        let map = &level.map;
        let IVec2 { x: width, y: height } = map.cells().as_ivec2();
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| map.cell([x, y])));
        let mut warnings = level.report.warnings.clone();

        let mut freed = hero;
        let stuck = map.slide(&mut freed, 0.0).stuck;
        let start = point(hero.position);
        if map.is_solid(hero.position, Blocks::BODIES) {
            warnings.push(format!("the start at {start} is inside a wall, or outside the level"));
        } else if stuck {
            warnings.push(format!("the hero doesn't fit at the start, {start}"));
        }

        let radius = hero.shape.reach();
        let mut ways = FlowField::new(freed.position, radius)?;
        let reach = |marker| {
            (is_destination(marker) && !stuck).then(|| can_reach(marker, radius, map, &mut ways))
        };
        let reachable: Vec<_> = level.markers.iter().map(reach).collect();
        let cut_off: Vec<_> = level
            .markers
            .iter()
            .zip(&reachable)
            .filter(|(_, reached)| **reached == Some(false))
            .collect();
        for (marker, _) in cut_off.iter().take(MOST_NAMED) {
            warnings.push(format!(
                "the hero can't reach {:?} at {}",
                title(marker),
                point(marker.position)
            ));
        }
        if cut_off.len() > MOST_NAMED {
            warnings
                .push(format!("the hero can't reach {} more markers", cut_off.len() - MOST_NAMED));
        }
        let full = cells().filter(|cell| matches!(cell, Cell::Full(_))).count();
        let shaped = cells().filter(|&cell| cell == Cell::Shaped).count();
        Ok(Self { level, hero, full, shaped, reachable, warnings })
    }

    fn to_text(&self) -> String {
        let Level { map, report, markers, .. } = self.level;
        let (cells, tile) = (map.cells(), map.tile());
        let mut lines = vec![("format", report.format.to_string())];
        if !report.levels.is_empty() {
            lines.push((
                "level",
                format!(
                    "{:?}, of {}",
                    report.level,
                    few(report.levels.iter().map(|name| format!("{name:?}")))
                ),
            ));
        }
        let corner = if map.origin() == Vec2::ZERO {
            String::new()
        } else {
            format!(", from {}", point(map.origin()))
        };
        lines.push((
            "size",
            format!("{} × {} cells of {} × {}{corner}", cells.x, cells.y, tile.x, tile.y),
        ));
        lines.push((
            "walls",
            format!(
                "{} full cells, {} shaped, {} doors",
                self.full,
                self.shaped,
                map.doors().len()
            ),
        ));
        lines.push(("found by", few(report.walls_from.iter().cloned())));
        lines.push((
            "start",
            match self.level.start_marker() {
                Some(marker) => format!("{:?} at {}", title(marker), point(marker.position)),
                None => format!(
                    "none marked, so {} in the largest open area",
                    point(self.hero.position)
                ),
            },
        ));
        let count = |role| markers.iter().filter(|marker| marker.role == role).count();
        lines.push((
            "enemies",
            format!("{} chasers, {} turrets", count(Role::Chaser), count(Role::Turret)),
        ));
        let mut others = BTreeMap::<_, usize>::new();
        for marker in markers.iter().filter(|marker| marker.role == Role::Other) {
            *others.entry(title(marker)).or_default() += 1;
        }
        lines
            .push(("markers", few(others.iter().map(|(name, count)| format!("{count} {name:?}")))));
        lines.extend(self.warnings.iter().map(|warning| ("warning", warning.clone())));
        lines
            .iter()
            .map(|(topic, text)| format!("{topic:<9} {text}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn to_json(&self) -> Value {
        let Level { map, report, markers, .. } = self.level;
        let markers = markers.iter().zip(&self.reachable).map(|(marker, reachable)| {
            json!({
                "name": marker.name,
                "class": marker.class,
                "layer": marker.layer,
                "role": format!("{:?}", marker.role).to_lowercase(),
                "x": number(marker.position.x),
                "y": number(marker.position.y),
                "properties": marker.properties,
                "reachable": reachable,
            })
        });
        let pair = |point: Vec2| point.to_array().map(number);
        json!({
            "format": report.format.to_string(),
            "level": report.level,
            "levels": report.levels,
            "width": map.cells().x,
            "height": map.cells().y,
            "tile_width": number(map.tile().x),
            "tile_height": number(map.tile().y),
            "origin": pair(map.origin()),
            "wall_cells": self.full,
            "shaped_cells": self.shaped,
            "door_cells": map.doors().len(),
            "walls_from": report.walls_from,
            "candidates": report.candidates,
            "spawn": self.level.start_marker().map(|marker| pair(marker.position)),
            "start": pair(self.hero.position),
            "markers": markers.collect::<Vec<_>>(),
            "warnings": self.warnings,
        })
    }

    fn draw(&self, output: Output) -> Result<()> {
        let Level { map, art, markers, .. } = self.level;
        let [least, most] = PICTURE_SIDE.map(|side| side / map.size().max_element());
        let size = (map.size() * least.ceil().min(most)).round().max(Vec2::ONE);
        let mut camera = Camera::new(size);
        camera.fit(map);

        let mut scene = Scene::default();
        scene.show_walls = true;
        let dot = (self.hero.shape.reach() / 2.0).max(2.0 / camera.zoom);
        for (marker, reachable) in
            markers.iter().zip(&self.reachable).filter(|(marker, _)| is_destination(marker))
        {
            let colour = Colour::rgb(if *reachable == Some(false) { 0xff3030 } else { 0x35b6ff });
            let outline = marker.outline(0.5 / camera.zoom);
            scene.add_path(outline.iter().chain(outline.first()).copied(), colour);
            scene.add_glow(marker.centre(), dot / 2.0, colour);
        }
        scene.add_glow(self.hero.position, dot, Colour::of_team(0));

        let size = size.as_uvec2();
        let mut pixels = vec![0; size.element_product() as usize];
        let mut frame = Frame::new(&mut pixels, size.x, size.y)?;
        Renderer::new(map, Some(art)).draw(&mut frame, View::Top, &camera, map, &scene);
        output.png(frame)
    }
}

/// Walls, routes and nameless scenery are not places to go.
fn is_destination(marker: &Marker) -> bool {
    let named = !(marker.name.is_empty() && marker.class.is_empty());
    match marker.role {
        Role::Wall | Role::Door => false,
        Role::Other => named && !matches!(marker.figure, Figure::Polyline(_)),
        Role::Start | Role::Chaser | Role::Turret => true,
    }
}

/// It is enough to get into or beside a marker, as a sign or a switch may be on a wall.
fn can_reach(marker: &Marker, radius: f32, map: &Map, ways: &mut FlowField) -> bool {
    const STEPS: [f32; 5] = [0.0, -0.5, 0.5, -1.0, 1.0];
    let (along, reach) = (marker.rotation.direction(), marker.size / 2.0 + radius);
    let mut spots = STEPS
        .iter()
        .flat_map(|&y| STEPS.map(|x| marker.centre() + along.rotate(Vec2::new(x, y) * reach)));
    spots.any(|spot| !map.is_solid(spot, Blocks::BODIES) && ways.distance(map, spot).is_some())
}

fn title(marker: &Marker) -> &str {
    [&marker.name, &marker.class, &marker.layer]
        .into_iter()
        .find(|text| !text.is_empty())
        .map_or("", |text| text)
}

fn point(point: Vec2) -> String {
    format!("{},{}", point.x, point.y)
}

/// The shortest decimal that is this `f32`, which is how the editor wrote it.
fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or(Value::Null)
}

fn few(items: impl ExactSizeIterator<Item = String>) -> String {
    let all = items.len();
    let shown = items.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    match all {
        0 => "none".into(),
        1..=MOST_NAMED => shown,
        _ => format!("{shown} and {} more", all - MOST_NAMED),
    }
}
