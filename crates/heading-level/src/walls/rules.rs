//! Decides whether a tile, value or object is a wall, and by which rule.

use std::fmt;

use heading::Blocks;

use crate::error::Printable;
use crate::marker::{Figure, Marker, Properties, Role};
use crate::plan::{Cells, Content, Kind, Layer};
use crate::sense::{Sense, tags, truth};
use crate::words::Noun;

/// How walls were marked, and the author's word for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule<'a> {
    Word(&'static str, &'a str),
    TileShapes,
}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TileShapes => f.write_str("tile collision shapes"),
            Self::Word(how, word) => write!(f, "{how} \"{}\"", Printable(word)),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) enum Verdict<'a> {
    #[default]
    Open,
    Door,
    Wall(Blocks, Rule<'a>),
}

/// Which rules apply.
#[derive(Clone, Copy)]
pub(super) enum Rules<'a> {
    /// What authors usually do.
    Usual,
    /// What is likely, for a level where the usual rules find nothing.
    Guesses,
    /// Only things with these names.
    Chosen(&'a [String]),
}

/// What a layer, with its groups, says of all that is in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'a> {
    rule: Option<Rule<'a>>,
    blocks: Option<Blocks>,
    passable: bool,
    /// It holds actors too, so that a name there is not just a description of a wall.
    mixed: bool,
    doors: bool,
}

impl<'a> Setting<'a> {
    pub(super) fn marked(rule: Rule<'a>) -> Self {
        Self { rule: Some(rule), ..Self::default() }
    }

    pub(super) fn makes_walls(&self) -> bool {
        self.rule.is_some() && !self.passable
    }

    pub(super) fn says_anything(&self) -> bool {
        self.rule.is_some() || self.doors
    }
}

impl<'a> Rules<'a> {
    fn chosen(self, text: &str) -> Option<&'a str> {
        let Self::Chosen(names) = self else { return None };
        names.iter().map(String::as_str).find(|name| same_name(name, text))
    }

    fn chosen_property(self, properties: &Properties) -> Option<&'a str> {
        let mut keys = properties.iter().filter(|(_, value)| truth(value) != Some(false));
        keys.find_map(|(key, _)| self.chosen(key))
    }

    pub(super) fn layer(self, layer: &'a Layer) -> Setting<'a> {
        let (how, is_picture) = match layer.content {
            Content::Cells(Cells::Tiles, _) | Content::Loose(Cells::Tiles, _) => {
                ("tile layer", true)
            }
            Content::Cells(Cells::IntGrid, _) => ("IntGrid layer", false),
            Content::Objects(_) => ("object layer", false),
            _ => return Setting::default(),
        };
        let mut setting = Setting::default();
        for (depth, label) in layer.labels().enumerate() {
            let sense = Sense::of_layer(label);
            let how = if depth == 0 { how } else { "group" };
            let by_name = match (self, sense.named) {
                (Self::Chosen(_), _) => self.chosen(&label.name).or(self.chosen(&label.class)),
                (Self::Usual, Some((Noun::Collision, name))) => Some(name),
                (Self::Usual, Some((Noun::Wall, name))) if !is_picture => Some(name),
                (Self::Guesses, Some((Noun::Wall, name))) => Some(name),
                _ => None,
            };
            let by_property = if let Self::Chosen(_) = self {
                self.chosen_property(&label.properties)
            } else {
                sense.solid
            };
            let rule = by_property
                .map(|key| Rule::Word("layer property", key))
                .or(by_name.map(|name| Rule::Word(how, name)));
            setting.rule = setting.rule.or(rule);
            setting.blocks = setting.blocks.or(sense.blocks);
            setting.passable |= sense.passable;
            setting.doors |= !is_picture && sense.is(Noun::Door);
        }
        if let Content::Objects(objects) = &layer.content {
            setting.mixed = objects.iter().any(|object| object.marker.role != Role::Other);
        }
        setting
    }

    /// A tile, IntGrid value or character in a layer.
    pub(super) fn cell(
        self,
        setting: &Setting<'a>,
        cells: Cells,
        kind: &'a Kind,
        sense: &Sense<'a>,
    ) -> Verdict<'a> {
        let is_tile = matches!(cells, Cells::Tiles | Cells::AutoTiles);
        let label = &kind.label;
        let named = |text| match cells {
            Cells::Tiles | Cells::AutoTiles => Rule::Word("tile class", text),
            Cells::IntGrid => Rule::Word("IntGrid value", text),
            Cells::Characters => Rule::Word("character", &label.name),
        };
        let property = |key| Rule::Word("tile property", key);
        let rule = match (self, sense.named) {
            (Self::Chosen(_), _) => {
                let by_name = self.chosen(&label.class).or(self.chosen(&label.name)).map(named);
                let own = by_name.or(self.chosen_property(&label.properties).map(property));
                if own.is_none() && sense.is(Noun::Door) && !sense.passable {
                    return Verdict::Door;
                }
                own.or(setting.rule)
            }
            _ if setting.passable || sense.passable => None,
            (_, Some((Noun::Door, _))) => return Verdict::Door,
            // A `door` property may only say where a door could go, so a guess ignores it.
            (Self::Guesses, _) => setting.rule,
            _ if sense.is(Noun::Door) || setting.doors => return Verdict::Door,
            _ if sense.solid.is_some() => sense.solid.map(property),
            (_, Some((Noun::Wall | Noun::Collision, text))) => Some(named(text)),
            (_, Some((Noun::Water | Noun::Glass, text))) if !is_tile => Some(named(text)),
            _ if !is_tile && (sense.is_loose() || sense.is(Noun::Ground)) => None,
            _ if sense.is_intangible() => setting.rule,
            _ => setting.rule.or((!kind.shapes.is_empty()).then_some(Rule::TileShapes)),
        };
        wall(rule, sense.blocks.or(setting.blocks))
    }

    /// An object, with its tile if it has one.
    pub(super) fn object(
        self,
        setting: &Setting<'a>,
        marker: &'a Marker,
        tile: Option<&'a Kind>,
    ) -> Verdict<'a> {
        let sense = Sense::of_marker(marker);
        let named = |text: &'a str| {
            Rule::Word("objects called", text.trim_end_matches(|c: char| !c.is_alphabetic()))
        };
        let property = |key| Rule::Word("object property", key);
        let is_door =
            (sense.is(Noun::Door) || setting.doors && sense.noun().is_none()) && !sense.passable;
        let is_actor = marker.role != Role::Other;
        let rule = match (self, sense.named) {
            (Self::Chosen(_), _) => {
                let by_name = self
                    .chosen(&marker.name)
                    .or_else(|| tags(&marker.class).find_map(|tag| self.chosen(tag)))
                    .map(|name| Rule::Word("objects called", name));
                let own = by_name.or(self.chosen_property(&marker.properties).map(property));
                if own.is_none() && is_door {
                    return Verdict::Door;
                }
                own.or(setting.rule.filter(|_| !is_actor))
            }
            _ if setting.passable || sense.passable || is_actor => None,
            _ if is_door => return Verdict::Door,
            _ if sense.solid.is_some() => sense.solid.map(property),
            (_, Some((Noun::Wall | Noun::Collision, text))) => Some(named(text)),
            // As a tile, `water` or `glass` may be something to pick up.
            (_, Some((Noun::Water | Noun::Glass, text))) if tile.is_none() => Some(named(text)),
            _ if sense.is_intangible() => None,
            _ => {
                let shaped =
                    tile.is_some_and(|kind| !kind.shapes.is_empty()).then_some(Rule::TileShapes);
                let described = sense.anonymous || !setting.mixed && !sense.is_loose();
                setting.rule.filter(|_| described).or(shaped)
            }
        };
        wall(rule.filter(|_| marker.figure != Figure::Point), sense.blocks.or(setting.blocks))
    }
}

fn wall(rule: Option<Rule<'_>>, blocks: Option<Blocks>) -> Verdict<'_> {
    let blocks = blocks.filter(|blocks| !blocks.is_empty()).unwrap_or(Blocks::ALL);
    rule.map_or(Verdict::Open, |rule| Verdict::Wall(blocks, rule))
}

pub(super) fn same_name<'a>(a: &'a str, b: &'a str) -> bool {
    let lower = |text| str::trim(text).chars().flat_map(char::to_lowercase);
    !b.is_empty() && lower(a).eq(lower(b))
}
