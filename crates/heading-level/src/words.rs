//! The words that authors mark things with. `docs/levels.md` lists them.

use heading::Blocks;

/// What a word says a thing is. Where a thing's tags differ, the first listed here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Noun {
    Player,
    Turret,
    Chaser,
    /// Says outright that it can be passed.
    Passable,
    Door,
    /// Says outright that it can't be passed.
    Collision,
    /// May name only the picture of a wall.
    Wall,
    Water,
    Glass,
    Start,
    Spawn,
    /// Is no wall, even among walls.
    Loose,
    /// Likewise, and has no body to collide with: `solid colour` is no collision.
    Effect,
    /// Is no wall, unless its tile has collision shapes.
    Scenery,
    /// Is floor as an IntGrid value, though a shape of this name may be solid.
    Ground,
    Shot,
    /// Turns a wall into its opposite.
    Not,
    /// A filler that, in a property, narrows it to one side.
    Side,
    /// Adds nothing: `collision_box` is a collision.
    Filler,
    Unknown,
}

impl Noun {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The meaning of a word in lower case, in the singular.
fn meaning(word: &str) -> Option<Noun> {
    Some(match word {
        "collision" | "collide" | "collider" | "collidable" | "colliding" | "solid"
        | "obstacle" | "obstruction" | "blocked" | "blocking" | "blocker" | "barrier"
        | "impassable" | "impassible" | "unpassable" | "unwalkable" | "nonwalkable" => {
            Noun::Collision
        }
        "wall" => Noun::Wall,
        "water" => Noun::Water,
        "glass" | "window" => Noun::Glass,
        "door" => Noun::Door,
        "player" | "hero" => Noun::Player,
        "start" | "starting" | "playerstart" | "playerspawn" | "startpoint" => Noun::Start,
        "spawn" | "spawner" | "spawnpoint" => Noun::Spawn,
        "enemy" | "enemies" | "chaser" | "monster" | "mob" | "foe" | "boss" | "zombie"
        | "skeleton" | "goblin" | "orc" | "slime" | "ghost" | "bat" | "spider" | "lizard" => {
            Noun::Chaser
        }
        "turret" | "sentry" | "sentries" | "cannon" => Noun::Turret,
        "walkable" | "passable" | "trigger" | "sensor" => Noun::Passable,
        "item" | "pickup" | "collectable" | "collectible" | "coin" | "key" | "health" | "ammo"
        | "exit" | "goal" | "portal" | "warp" | "teleport" | "checkpoint" | "ladder" | "empty"
        | "air" | "patrol" | "waypoint" | "route" | "note" | "comment" => Noun::Loose,
        "event" | "script" | "sound" | "camera" | "shadow" | "color" | "colour" => Noun::Effect,
        "light" | "floor" | "path" | "road" | "background" | "bg" | "decor" | "decoration" => {
            Noun::Scenery
        }
        "ground" | "grass" | "sand" | "carpet" | "pavement" | "bridge" => Noun::Ground,
        "shot" | "bullet" | "projectile" => Noun::Shot,
        "left" | "right" | "top" | "bottom" | "up" | "down" | "north" | "south" | "east"
        | "west" | "horizontal" | "vertical" => Noun::Side,
        "no" | "non" | "not" | "fake" | "secret" => Noun::Not,
        "is" | "has" | "can" | "layer" | "map" | "tile" | "object" | "box" | "boxes" | "rect"
        | "shape" | "area" | "zone" | "point" | "position" | "pos" | "location" | "marker"
        | "main" | "default" | "one" | "with" | "enabled" => Noun::Filler,
        _ => return None,
    })
}

/// Splits at whatever is not a letter, and where `camelCase` or `XMLFile` starts a new word.
fn split(name: &str) -> impl Iterator<Item = &[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    name.as_bytes().split(move |byte| !is_letter(byte)).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let lower = |at: usize| rest.get(at).is_some_and(u8::is_ascii_lowercase);
            let starts_word =
                |&at: &usize| rest[at].is_ascii_uppercase() && (lower(at - 1) || lower(at + 1));
            let word;
            (word, rest) = rest.split_at((1..rest.len()).find(starts_word).unwrap_or(rest.len()));
            (!word.is_empty()).then_some(word)
        })
    })
}

fn look_up(word: &[u8]) -> Noun {
    let mut buffer = [0; 16];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Noun::Unknown };
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    let word = str::from_utf8(lower).unwrap_or_default();
    // "Wall tops" are a picture, where "wall top" is the wall at the top.
    let singular = || meaning(word.strip_suffix('s').filter(|&word| word != "top")?);
    meaning(word).or_else(singular).unwrap_or(if word.len() == 1 {
        Noun::Filler
    } else {
        Noun::Unknown
    })
}

/// The whole words of a name, however it is written: `PlayerStart`, `player-start`, `PLAYER_START2`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Words {
    /// A bit for each noun but fillers.
    nouns: u32,
    /// The last that names a thing.
    last: Option<Noun>,
    /// It names a side, as `collideLeft` does.
    pub sided: bool,
}

impl Words {
    /// Nobody marks a wall with a sentence, so longer text is not searched.
    const LONGEST: usize = 100;

    pub(crate) fn of(name: &str) -> Self {
        let mut words = Self::default();
        for word in split(if name.len() > Self::LONGEST { "sentence" } else { name }) {
            match look_up(word) {
                Noun::Filler => {}
                Noun::Side => words.sided = true,
                noun @ (Noun::Spawn | Noun::Start | Noun::Not) => words.nouns |= noun.bit(),
                noun => words = Self { nouns: words.nouns | noun.bit(), last: Some(noun), ..words },
            }
        }
        words
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.nouns == 0
    }

    pub(crate) fn has(&self, noun: Noun) -> bool {
        self.nouns & noun.bit() != 0
    }

    /// Whether it has some words, and all are among these.
    pub(crate) fn only(&self, nouns: &[Noun]) -> bool {
        !self.is_empty() && nouns.iter().fold(self.nouns, |rest, noun| rest & !noun.bit()) == 0
    }

    /// What the name is a name of, which in English is its last word: a `stone wall` is a wall
    /// and a `wall torch` is not. A collision is one wherever the word stands.
    pub(crate) fn noun(&self) -> Option<Noun> {
        let last = match self.last? {
            Noun::Unknown | Noun::Wall | Noun::Water | Noun::Glass | Noun::Ground | Noun::Shot
                if self.has(Noun::Collision) =>
            {
                Noun::Collision
            }
            Noun::Unknown | Noun::Shot => return None,
            Noun::Ground if self.has(Noun::Wall) => return None,
            last => last,
        };
        Some(match last {
            Noun::Collision | Noun::Wall if self.has(Noun::Not) => Noun::Passable,
            Noun::Passable if self.has(Noun::Not) => Noun::Collision,
            _ if self.has(Noun::Not) && last != Noun::Door => return None,
            last => last,
        })
    }

    /// The same for a layer, whose last word may only say whose collisions it holds, as in
    /// `Collision_Player`.
    pub(crate) fn layer_noun(&self) -> Option<Noun> {
        let whose = self.has(Noun::Collision)
            && !matches!(self.last, Some(Noun::Passable | Noun::Door | Noun::Effect));
        Self { last: if whose { Some(Noun::Collision) } else { self.last }, ..*self }.noun()
    }

    /// What a wall of this name blocks, if it is not everything.
    pub(crate) fn material(&self) -> Option<Blocks> {
        if self.has(Noun::Water) {
            return Some(Blocks::BODIES);
        }
        self.has(Noun::Glass).then_some(Blocks::BODIES | Blocks::SHOTS)
    }
}
