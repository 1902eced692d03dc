//! From a plan to a map: `rules` says what is a wall, `survey` gathers them and `lay` builds.

mod lay;
mod rules;
mod survey;

use std::collections::BTreeSet;

use heading::Map;

use self::rules::{Rules, same_name};
use self::survey::Survey;
use crate::error::{Printable, list};
use crate::level::{Format, Report};
use crate::limits::Budget;
use crate::marker::Properties;
use crate::plan::{Cells, Content, Plan};
use crate::sense::truth;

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
    if chosen.is_empty() {
        survey.apply(Rules::Usual)?;
        if !survey.found_firm {
            survey.apply(Rules::Guesses)?;
            survey.guess_lone_value()?;
        }
    } else if !chosen.iter().all(none) {
        survey.apply(Rules::Chosen(chosen))?;
    }
    report.walls_from = survey.rules.iter().map(ToString::to_string).collect();
    let says_itself = matches!(plan.format, Format::Text | Format::MovingAi);
    if report.walls_from.is_empty() && !says_itself && !chosen.iter().any(none) {
        let warning =
            format!("no walls are marked; choose them by name from {}", list(&report.candidates));
        report.warnings.push(Printable(&warning).to_string());
    }
    let map = lay::map(
        plan,
        &survey.fills,
        &survey.outlines,
        &survey.doorways,
        survey.budget,
        &mut report.warnings,
    )?;

    for (layer, index, role) in survey.objects {
        if let Content::Objects(objects) = &mut plan.layers[layer].content {
            objects[index].marker.role = role;
        }
    }
    Ok(map)
}

/// Every name that could pick out walls: those of layers first, then of tiles, then of objects.
fn candidates(plan: &Plan) -> Vec<String> {
    fn keys(properties: &Properties) -> impl Iterator<Item = &String> {
        properties.iter().filter(|(_, value)| truth(value) != Some(false)).map(|(key, _)| key)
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
    let labels = labels.map(|label| (&label.name, &label.class, &label.properties));
    let objects = plan.layers.iter().flat_map(|layer| layer.objects());
    let objects = objects
        .map(|object| (&object.marker.name, &object.marker.class, &object.marker.properties));
    let names = labels
        .chain(objects)
        .flat_map(|(name, class, properties)| [name, class].into_iter().chain(keys(properties)));
    let mut seen = BTreeSet::new();
    names.filter(|name| !name.is_empty() && seen.insert(*name)).cloned().collect()
}
