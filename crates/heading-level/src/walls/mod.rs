//! From a plan to a map: `rules` says what is a wall, `survey` gathers them, `lay` builds the map
//! and `doors` adds those.

mod doors;
mod lay;
mod rules;
mod survey;

use std::collections::BTreeSet;

use glam::Vec2;
use heading::{Cell, Map};
use heading_art::{Grid, Stamp};

use self::rules::{Rules, same_name};
use self::survey::Survey;
use crate::error::{Printable, list};
use crate::limits::Budget;
use crate::marker::Properties;
use crate::plan::{Cells, Content, Object, Plan};
use crate::report::{Format, Report};
use crate::sense::{tags, truth};

/// Builds the map, and gives the objects that are in it their roles.
pub(crate) fn build(
    plan: &mut Plan,
    chosen: &[String],
    budget: &mut Budget,
    report: &mut Report,
) -> Result<Map, String> {
    report.candidates = candidates(plan);
    let none = |name: &String| same_name(name, "none");
    let known =
        |name: &&String| none(name) || report.candidates.iter().any(|known| same_name(name, known));
    if let Some(name) = chosen.iter().find(|name| !known(name)) {
        return Err(format!(
            "nothing called {name:?} can be walls; these can: {}",
            list(&report.candidates)
        ));
    }

    let mut survey = Survey::new(plan, budget);
    let mut guessed = false;
    if chosen.is_empty() {
        survey.apply(Rules::Usual)?;
        guessed = !survey.found_firm;
        if guessed {
            survey.apply(Rules::Guesses)?;
            survey.guess_lone_value()?;
        }
    } else if !chosen.iter().all(none) {
        survey.apply(Rules::Chosen(chosen))?;
    }
    report.walls_from = survey.rules.iter().map(ToString::to_string).collect();
    if report.walls_from.is_empty() && plan.format != Format::MovingAi && !chosen.iter().any(none) {
        let how = if plan.format == Format::Text { "draw them with #, or " } else { "" };
        let names = list(&report.candidates);
        let warning = format!("no walls are marked; {how}choose them by name from {names}");
        report.warnings.push(Printable(&warning).to_string());
    }
    let mut map = lay::map(plan, &survey.fills, &survey.outlines, survey.budget)?;
    doors::hang_all(&mut survey.doorways, &mut map, survey.budget, &mut report.warnings)?;
    if chosen.is_empty() && !guessed {
        report.warnings.extend(pictures_of_walls(plan, &map).into_iter().map(|name| {
            format!(
                "the tile layer {name:?} is taken for a picture, as walls are marked another way; \
                 to make it solid, add \"collision\" to its name, or choose it with --walls {name:?}"
            )
        }));
    }

    let (objects, door_tiles) = (survey.objects, survey.door_tiles);
    door_tiles.into_iter().for_each(|tile| plan.palette.tiles[tile as usize].is_door = true);
    for (layer, index, role) in objects {
        if let Content::Objects(objects) = &mut plan.layers[layer].content {
            objects[index].marker.role = role;
        }
    }
    Ok(map)
}

/// The tile layers called walls that no rule took, and that mostly lie on open floor.
fn pictures_of_walls<'a>(plan: &'a Plan, map: &Map) -> BTreeSet<&'a str> {
    let mostly_open = |grid: &Grid| {
        let drawn = (0..).zip(&grid.stamps).filter(|(_, stamp)| **stamp != Stamp::EMPTY);
        let votes = drawn.map(|(index, _): (u32, _)| {
            let cell = Vec2::new((index % grid.cells.x) as f32, (index / grid.cells.x) as f32);
            let at = (grid.origin + (cell + 0.5) * grid.cell - map.origin()) / map.tile();
            if map.cell(at.floor().as_ivec2()) == Cell::Empty { 1 } else { -1 }
        });
        votes.sum::<i32>() > 0
    };
    let passed_over = plan.layers.iter().filter(|layer| {
        matches!(&layer.content, Content::Cells(Cells::Tiles, grid)
            if Rules::Guesses.layer(layer).makes_walls()
                && !Rules::Usual.layer(layer).makes_walls()
                && mostly_open(grid))
    });
    passed_over.map(|layer| layer.label.name.as_str()).collect()
}

/// Every name that could pick out walls: those of layers first, then of tiles, then of objects.
fn candidates(plan: &Plan) -> Vec<String> {
    fn keys(properties: &Properties) -> impl Iterator<Item = &str> {
        properties
            .iter()
            .filter(|(_, value)| truth(value) != Some(false))
            .map(|(key, _)| key.as_str())
    }
    let layers = plan.layers.iter().filter(|layer| {
        !matches!(
            layer.content,
            Content::Image { .. }
                | Content::Cells(Cells::AutoTiles, _)
                | Content::Loose(Cells::AutoTiles, _)
        )
    });
    let labels = layers
        .flat_map(|layer| layer.labels())
        .chain(plan.palette.kinds.iter().map(|kind| &kind.label));
    let labels = labels.flat_map(|label| {
        [label.name.as_str(), &label.class].into_iter().chain(keys(&label.properties))
    });
    let objects = plan.layers.iter().flat_map(|layer| layer.objects());
    let objects = objects.flat_map(|Object { marker, .. }| {
        [marker.name.as_str()]
            .into_iter()
            .chain(tags(&marker.class))
            .chain(keys(&marker.properties))
    });
    let names = labels.chain(objects);
    let mut seen = BTreeSet::new();
    names.filter(|name| !name.is_empty() && seen.insert(*name)).map(String::from).collect()
}
