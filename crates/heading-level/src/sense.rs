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
}

impl<'a> Sense<'a> {
    pub(crate) fn of_label(label: &'a Label) -> Self {
        Self::of(&label.name, &label.class, &label.properties)
    }

    pub(crate) fn of_marker(marker: &'a Marker) -> Self {
        Self::of(&marker.name, &marker.class, &marker.properties)
    }

    fn of(name: &'a str, class: &'a str, properties: &'a Properties) -> Self {
        let mut sense = Self { anonymous: true, ..Self::default() };
        // Before tiles had classes, authors gave them a property for the purpose.
        let stated = properties
            .iter()
            .filter(|(key, _)| ["type", "class"].iter().any(|k| key.eq_ignore_ascii_case(k)));
        let names = [class, name].into_iter().chain(stated.filter_map(|(_, value)| value.as_str()));
        for text in names.filter(|text| !text.is_empty()) {
            let words = Words::of(text);
            sense.anonymous &= words.is_empty();
            sense.blocks = sense.blocks.or(words.material());
            sense.named = match (sense.named, words.noun()) {
                (None, Some(noun)) | (Some((Noun::Chaser, _)), Some(noun @ Noun::Turret)) => {
                    Some((noun, text))
                }
                (known, _) => known,
            };
        }
        sense.passable = sense.noun() == Some(Noun::Passable);
        for (key, value) in properties {
            sense.read_property(key, value);
        }
        sense
    }

    fn read_property(&mut self, key: &'a str, value: &Value) {
        if let Some(blocks) = listed_blocks(key, value) {
            self.blocks = Some(blocks);
            return self.state(key, !blocks.is_empty());
        }
        if key.eq_ignore_ascii_case("bodytype") || key.eq_ignore_ascii_case("body_type") {
            return self.state(
                key,
                value.as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("static")),
            );
        }
        let Some(truth) = truth(value) else { return };
        let words = Words::of(key);
        match (words.noun(), truth) {
            // A number under a longer name, such as `collision_group`, is not a yes or no.
            (Some(Noun::Collision), _)
                if !words.only(&[Noun::Collision, Noun::Wall, Noun::Passable, Noun::Not])
                    && (value.is_number() || value == "1" || value == "0") => {}
            (Some(Noun::Collision), _) => self.state(key, truth),
            (Some(Noun::Wall), _) if words.only(&[Noun::Wall]) => self.state(key, truth),
            (Some(Noun::Passable), true) => self.passable = true,
            (Some(Noun::Passable), false) if key.to_lowercase().ends_with("able") => {
                self.state(key, true)
            }
            (Some(noun), true) if words.only(&[noun]) => {
                self.flagged = self.flagged.or(Some((noun, key)));
                self.blocks = self.blocks.or(words.material());
            }
            _ => {}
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
        matches!(self.named, Some((Noun::Loose | Noun::Player | Noun::Chaser | Noun::Turret, _)))
    }
}

/// A yes or no, as authors write them. Old editors had only text, and a bare name meant yes.
pub(crate) fn truth(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::Number(number) => Some(number.as_f64() != Some(0.0)),
        Value::String(text) => {
            let is =
                |words: &[&str]| words.iter().any(|word| text.trim().eq_ignore_ascii_case(word));
            is(&["true", "yes", "1", ""])
                .then_some(true)
                .or(is(&["false", "no", "0"]).then_some(false))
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
