//! `heading check`: what was found in a level, and what is wrong with it.

mod json;
mod picture;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use heading::{Blocks, Body, Cell, FlowField, IVec2, Map, Scheme, Shape, Vec2};
use heading_level::{Figure, Level, Marker, Role};
use heading_play::Stage;

use crate::options::{LevelOptions, not_negative};
use crate::output::{Output, protect};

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
    let level = arguments.level.open(&arguments.file, true)?;
    let mut hero = (Stage::of_level(&level, Scheme::Tank).map(|stage| stage.hero().body))
        .with_context(|| arguments.file.display().to_string())?;
    hero.shape = arguments.radius.map_or(hero.shape, Shape::circle);
    hero.position = level.start_marker().map_or(hero.position, Marker::centre);

    let findings = Findings::of(&level, hero)?;
    if let Some(path) = &arguments.png {
        protect(path, &level.files, None)?;
        picture::save(&findings, Output::create(path)?)?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.json {
        json::write(&findings, &mut out)
    } else {
        text::write(&findings, &mut out)
    }?;
    Ok(out.flush()?)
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
