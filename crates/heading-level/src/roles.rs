//! Finds the start and the enemies.

use glam::Vec2;
use heading_art::{Grid, Stamp};

use crate::limits::Budget;
use crate::marker::{Figure, Marker, Properties, Role};
use crate::plan::{Cells, Content, Kind, Layer, Object, Plan};
use crate::sense::{Sense, is_number, stated_classes, tags, truth};
use crate::words::{Noun, Words};

/// How sure a start is, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sureness {
    InLayer,
    Spawn,
    Start,
    Player,
    PlayerStart,
}

/// Gives markers their roles, and returns the index of the likeliest start among all of them.
pub(crate) fn assign(plan: &mut Plan, budget: &mut Budget) -> Result<Option<usize>, String> {
    mark_cells(plan, budget)?;
    let mut best = None;
    let mut index = 0;
    for layer in &mut plan.layers {
        let starts = holds_starts(layer, true);
        let enemies = enemies_in(layer);
        let Content::Objects(objects) = &mut layer.content else { continue };
        for Object { marker, is_note, .. } in objects {
            let sense = Sense::of_marker(marker);
            // A line among enemies is a route for them.
            let placed = !matches!(marker.figure, Figure::Polyline(_) | Figure::Polygon(_));
            let enemy =
                enemy(&sense).or(enemies.filter(|_| sense.noun().is_none())).filter(|_| placed);
            let sureness = start(&marker.name, &marker.class, &marker.properties).or((starts
                && marker.name.is_empty()
                && !Words::of(&marker.class).has(Noun::Spawn)
                && sense.noun().is_none())
            .then_some(Sureness::InLayer));
            marker.role = match (enemy, sureness) {
                _ if *is_note => Role::Other,
                (Some(role), _) if sureness < Some(Sureness::Player) => role,
                (_, Some(sureness)) => {
                    if best.is_none_or(|(surest, _)| sureness > surest) {
                        best = Some((sureness, index));
                    }
                    Role::Start
                }
                (_, None) => Role::Other,
            };
            index += 1;
        }
    }
    Ok(best.map(|(_, index)| index))
}

fn enemy(sense: &Sense<'_>) -> Option<Role> {
    if sense.is(Noun::Turret) {
        Some(Role::Turret)
    } else {
        sense.is(Noun::Chaser).then_some(Role::Chaser)
    }
}

/// What a layer makes of the things in it. The nearest name that says anything decides, and a
/// group's only in the plural, since a group called `Boss` is a part of the level.
fn enemies_in(layer: &Layer) -> Option<Role> {
    let senses = layer.labels().map(Sense::of_layer);
    let (depth, sense) = senses.enumerate().find(|(_, sense)| !sense.is_silent())?;
    let plural = |(_, name): (Noun, &str)| {
        let name = name.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        name.ends_with('s') && !name.ends_with("ss")
    };
    enemy(&sense).filter(|_| depth == 0 || sense.named.is_none_or(plural))
}

const START_WORDS: &[Noun] = &[Noun::Player, Noun::Start, Noun::Spawn];

fn start(name: &str, class: &str, properties: &Properties) -> Option<Sureness> {
    if name.is_empty() && class.is_empty() && properties.is_empty() {
        return None;
    }
    let sureness = |text: &str| {
        let words = Some(Words::of(text)).filter(|words| words.only(START_WORDS))?;
        Some(match (words.has(Noun::Player), words.has(Noun::Start)) {
            _ if words.only(&[Noun::Player]) => Sureness::Player,
            (true, _) => Sureness::PlayerStart,
            (false, true) => Sureness::Start,
            (false, false) => Sureness::Spawn,
        })
    };
    // The class `spawn` says only that something appears here, and as often as not a monster.
    let of_class = |class: &str| {
        let is_point = || name.is_empty() && class.to_lowercase().ends_with("point");
        sureness(class).filter(|&sureness| sureness > Sureness::Spawn || is_point())
    };
    // A number, as in `player = 2`, says whose a thing is.
    let flags =
        properties.iter().filter(|(_, value)| !is_number(value) && truth(value) == Some(true));
    let classes = tags(class).chain(stated_classes(properties));
    let classes = classes.chain(flags.map(|(key, _)| key.as_str()));
    sureness(name).max(classes.filter_map(of_class).max())
}

/// A tile layer called just `Player` is where the player is drawn, so only objects may use that.
fn holds_starts(layer: &Layer, of_objects: bool) -> bool {
    let words = Words::of(&layer.label.name);
    words.only(START_WORDS) && (of_objects || !words.only(&[Noun::Player]))
}

/// Makes a marker of each cell that is a start or an enemy, in a layer after the grid's own.
fn mark_cells(plan: &mut Plan, budget: &mut Budget) -> Result<(), String> {
    let kinds = &plan.palette.kinds;
    let is_actor = |kind: &Kind| {
        start("", &kind.label.class, &kind.label.properties).is_some()
            || enemy(&Sense::of_label(&kind.label)).is_some()
    };
    let actors: Vec<_> = kinds.iter().map(is_actor).collect();
    let any_actor = actors.contains(&true);
    let mut layers = Vec::with_capacity(plan.layers.len());
    for layer in std::mem::take(&mut plan.layers) {
        let mut objects = Vec::new();
        if let Content::Cells(Cells::Tiles | Cells::IntGrid, grid) = &layer.content {
            let all =
                holds_starts(&layer, false) || enemy(&Sense::of_layer(&layer.label)).is_some();
            for (index, kind) in kinds_in(grid).take(if all || any_actor { usize::MAX } else { 0 })
            {
                if all || actors[kind] {
                    let marker = cell_marker(&layer, grid, index, &kinds[kind]);
                    marker.spend(budget)?;
                    objects.push(Object { marker, ..Object::default() });
                }
            }
        }
        let markers =
            (!objects.is_empty()).then(|| Layer::new(&layer.label.name, Content::Objects(objects)));
        layers.push(layer);
        layers.extend(markers);
    }
    plan.layers = layers;
    Ok(())
}

fn kinds_in(grid: &Grid) -> impl Iterator<Item = (usize, usize)> {
    let kinds = grid.stamps.iter().copied().map(Stamp::tile).enumerate();
    kinds.filter_map(|(index, kind)| Some((index, kind? as usize)))
}

fn cell_marker(layer: &Layer, grid: &Grid, index: usize, kind: &Kind) -> Marker {
    let columns = grid.cells.x as usize;
    let cell = Vec2::new((index % columns) as f32, (index / columns) as f32);
    Marker {
        class: kind.label.class.clone(),
        layer: layer.label.name.clone(),
        position: grid.origin + (cell + 0.5) * grid.cell,
        corner: -grid.cell / 2.0,
        size: grid.cell,
        properties: kind.label.properties.clone(),
        ..Marker::default()
    }
}

pub(crate) fn into_markers(layers: Vec<Layer>) -> Vec<Marker> {
    let mut markers = Vec::with_capacity(layers.iter().map(|layer| layer.objects().len()).sum());
    for layer in layers {
        if let Content::Objects(objects) = layer.content {
            markers.extend(objects.into_iter().map(|object| object.marker));
        }
    }
    markers
}
