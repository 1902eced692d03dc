//! What the name, class and properties of one thing say about it.

use heading::Blocks;

use crate::marker::{Marker, Properties, Value};
use crate::plan::Label;
use crate::words::{Noun, Words};

#[derive(Clone, Copy, Default)]
pub(crate) struct Sense<'a> {
    /// What its class, or else its name, says it is, and that text.
    pub named: Option<(Noun, &'a str)>,
    /// The same for a property that is true, such as `door`.
    pub flagged: Option<(Noun, &'a str)>,
    /// The property that makes it a wall.
    pub solid: Option<&'a str>,
    /// It says outright that it is no wall, which beats all that says it is.
    pub passable: bool,
    /// What it blocks if it is a wall, where it says.
    pub blocks: Option<Blocks>,
    /// It has no name or class that says anything.
    pub anonymous: bool,
    /// It says no to something like a wall, which yields to a yes of its own.
    doubted: bool,
    lets_shots_by: bool,
}

impl<'a> Sense<'a> {
    pub(crate) fn of_label(label: &'a Label) -> Self {
        Self::of(&label.name, &label.class, &label.properties, Words::noun)
    }

    pub(crate) fn of_layer(label: &'a Label) -> Self {
        Self::of(&label.name, &label.class, &label.properties, Words::layer_noun)
    }

    pub(crate) fn of_marker(marker: &'a Marker) -> Self {
        Self::of(&marker.name, &marker.class, &marker.properties, Words::noun)
    }

    fn of(
        name: &'a str,
        class: &'a str,
        properties: &'a Properties,
        noun_of: fn(&Words) -> Option<Noun>,
    ) -> Self {
        let mut sense = Self { anonymous: true, ..Self::default() };
        if name.is_empty() && class.is_empty() && properties.is_empty() {
            return sense;
        }
        let names = [class, name].into_iter().chain(stated_classes(properties));
        for text in names.filter(|text| !text.is_empty()) {
            let words = Words::of(text);
            sense.anonymous &= words.is_empty();
            sense.blocks = sense.blocks.or(words.material());
            let named = if text.bytes().any(|byte| byte == b',') {
                tags(text).filter_map(|tag| Some((noun_of(&Words::of(tag))?, tag))).min()
            } else {
                noun_of(&words).map(|noun| (noun, text))
            };
            sense.named = match (sense.named, named) {
                (None, _) | (Some((Noun::Chaser, _)), Some((Noun::Turret, _))) => named,
                (known, _) => known,
            };
        }
        sense.passable = sense.noun() == Some(Noun::Passable);
        for (key, value) in properties {
            sense.read_property(key, value);
        }
        sense.passable |= sense.doubted && sense.solid.is_none();
        if sense.lets_shots_by {
            let blocks = sense.blocks.unwrap_or(Blocks::ALL);
            sense.blocks = Some(blocks & (Blocks::BODIES | Blocks::SIGHT));
        }
        sense
    }

    fn read_property(&mut self, key: &'a str, value: &Value) {
        if let Some(blocks) = listed_blocks(key, value) {
            self.blocks = Some(blocks);
            return self.state(key, !blocks.is_empty());
        }
        if key.eq_ignore_ascii_case("bodytype") || key.eq_ignore_ascii_case("body_type") {
            if let Some(kind) = value.as_str().map(str::trim).filter(|kind| !kind.is_empty()) {
                self.state(key, kind.eq_ignore_ascii_case("static"));
            }
            return;
        }
        let Some(truth) = truth(value) else { return };
        let words = Words::of(key);
        let plain =
            words.only(&[Noun::Collision, Noun::Wall, Noun::Passable, Noun::Not, Noun::Player]);
        match (if plain { words.layer_noun() } else { words.noun() }, truth) {
            // A number under a longer name, such as `collision_group`, is not a yes or no.
            (Some(Noun::Collision), _) if !plain && is_number(value) => {}
            (Some(Noun::Collision), true) => self.state(key, true),
            (Some(Noun::Wall), true) if words.only(&[Noun::Wall]) => self.state(key, true),
            (Some(Noun::Collision), false) | (Some(Noun::Passable), true) => {
                self.deny(words, plain)
            }
            (Some(Noun::Wall), false) if words.only(&[Noun::Wall]) => self.deny(words, false),
            (Some(Noun::Passable), false) if key.to_lowercase().ends_with("able") => {
                self.state(key, true)
            }
            // A number may say which door or player a thing belongs to.
            (Some(Noun::Player), _) if is_number(value) => {}
            _ if value.as_f64().is_some_and(|number| number != 1.0) => {}
            (Some(noun), true) if words.only(&[noun]) => {
                self.flagged = self.flagged.or(Some((noun, key)));
                self.blocks = self.blocks.or(words.material());
            }
            _ => {}
        }
    }

    /// Takes a no only as far as it goes: `collideLeft` and `enemyCollision` leave a wall a wall.
    fn deny(&mut self, words: Words, outright: bool) {
        let others = [Noun::Chaser, Noun::Turret, Noun::Effect, Noun::Scenery, Noun::Water];
        if words.has(Noun::Shot) {
            self.lets_shots_by = true;
        } else if !words.sided && !others.iter().any(|&other| words.has(other)) {
            self.passable |= outright;
            self.doubted = true;
        }
    }

    fn state(&mut self, key: &'a str, solid: bool) {
        if solid {
            self.solid = self.solid.or(Some(key));
        } else {
            self.passable = true;
        }
    }

    /// It says nothing that the usual rules would act on.
    pub(crate) fn is_silent(&self) -> bool {
        self.noun().is_none() && self.solid.is_none()
    }

    pub(crate) fn noun(&self) -> Option<Noun> {
        self.named.or(self.flagged).map(|(noun, _)| noun)
    }

    pub(crate) fn is(&self, noun: Noun) -> bool {
        [self.named, self.flagged].iter().flatten().any(|&(said, _)| said == noun)
    }

    /// It is something that a wall's layer or tile doesn't make a wall of.
    pub(crate) fn is_loose(&self) -> bool {
        use Noun::{Chaser, Effect, Loose, Player, Scenery, Turret};
        matches!(self.named, Some((Loose | Effect | Scenery | Player | Chaser | Turret, _)))
    }

    /// Its tile's collision shapes are for touching it, as a coin's are, and stop nobody.
    pub(crate) fn is_intangible(&self) -> bool {
        self.is_loose() && !matches!(self.named, Some((Noun::Scenery, _)))
    }
}

/// The parts of a class, which for an LDtk entity is a list of tags.
pub(crate) fn tags(class: &str) -> impl Iterator<Item = &str> {
    class.split_terminator([',']).map(str::trim)
}

/// Before tiles had classes, authors gave them a property for the purpose.
pub(crate) fn stated_classes(properties: &Properties) -> impl Iterator<Item = &str> {
    let is_class = |key: &str| ["type", "class"].iter().any(|k| key.eq_ignore_ascii_case(k));
    properties.iter().filter(move |(key, _)| is_class(key)).filter_map(|(_, value)| value.as_str())
}

pub(crate) fn is_number(value: &Value) -> bool {
    value.is_number() || value == "1" || value == "0"
}

/// A yes or no, as authors write them. Empty text is a field that nobody filled in.
pub(crate) fn truth(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::Number(number) => Some(number.as_f64() != Some(0.0)),
        Value::String(text) => {
            let answers = [
                ("true", true),
                ("yes", true),
                ("1", true),
                ("false", false),
                ("no", false),
                ("0", false),
            ];
            let text = text.trim_ascii();
            answers.iter().find(|(word, _)| text.eq_ignore_ascii_case(word)).map(|&(_, yes)| yes)
        }
        _ => None,
    }
}

/// A property such as `blocks = "bodies, shots"`, or an LDtk list of such words.
fn listed_blocks(key: &str, value: &Value) -> Option<Blocks> {
    if !key.eq_ignore_ascii_case("blocks") {
        return None;
    }
    let text = value.to_string().to_lowercase();
    let mut words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    words.peek()?;
    words.try_fold(Blocks::NONE, |blocks, word| {
        Some(
            blocks
                | match word {
                    "bodies" => Blocks::BODIES,
                    "shots" => Blocks::SHOTS,
                    "sight" => Blocks::SIGHT,
                    "all" | "true" => Blocks::ALL,
                    "and" | "none" | "false" => Blocks::NONE,
                    _ => return None,
                },
        )
    })
}
