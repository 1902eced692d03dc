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
fn meaning(word: &[u8]) -> Option<Noun> {
    Some(match word {
        b"collision" | b"collide" | b"collider" | b"collidable" | b"colliding" | b"solid"
        | b"obstacle" | b"obstruction" | b"blocked" | b"blocking" | b"blocker" | b"barrier"
        | b"impassable" | b"impassible" | b"unpassable" | b"unwalkable" | b"nonwalkable" => {
            Noun::Collision
        }
        b"wall" => Noun::Wall,
        b"water" => Noun::Water,
        b"glass" | b"window" => Noun::Glass,
        b"door" => Noun::Door,
        b"player" | b"hero" => Noun::Player,
        b"start" | b"starting" | b"playerstart" | b"playerspawn" | b"startpoint" => Noun::Start,
        b"spawn" | b"spawner" | b"spawnpoint" => Noun::Spawn,
        b"enemy" | b"enemies" | b"chaser" | b"monster" | b"mob" | b"foe" | b"boss" | b"zombie"
        | b"skeleton" | b"goblin" | b"orc" | b"slime" | b"ghost" | b"bat" | b"spider"
        | b"lizard" => Noun::Chaser,
        b"turret" | b"sentry" | b"sentries" | b"cannon" => Noun::Turret,
        b"walkable" | b"passable" | b"trigger" | b"sensor" => Noun::Passable,
        b"item" | b"pickup" | b"collectable" | b"collectible" | b"coin" | b"key" | b"health"
        | b"ammo" | b"exit" | b"goal" | b"portal" | b"warp" | b"teleport" | b"checkpoint"
        | b"ladder" | b"empty" | b"air" | b"patrol" | b"waypoint" | b"route" | b"note"
        | b"comment" => Noun::Loose,
        b"event" | b"script" | b"sound" | b"camera" | b"shadow" | b"color" | b"colour" => {
            Noun::Effect
        }
        b"light" | b"floor" | b"path" | b"road" | b"background" | b"bg" | b"decor"
        | b"decoration" => Noun::Scenery,
        b"ground" | b"grass" | b"sand" | b"carpet" | b"pavement" | b"bridge" => Noun::Ground,
        b"shot" | b"bullet" | b"projectile" => Noun::Shot,
        b"left" | b"right" | b"top" | b"bottom" | b"up" | b"down" | b"north" | b"south"
        | b"east" | b"west" | b"horizontal" | b"vertical" => Noun::Side,
        b"no" | b"non" | b"not" | b"fake" | b"secret" => Noun::Not,
        b"is" | b"has" | b"can" | b"layer" | b"map" | b"tile" | b"object" | b"box" | b"boxes"
        | b"rect" | b"shape" | b"area" | b"zone" | b"point" | b"position" | b"pos"
        | b"location" | b"marker" | b"main" | b"default" | b"one" | b"with" | b"enabled" => {
            Noun::Filler
        }
        _ => return None,
    })
}

/// Splits at whatever is not a letter, and where `camelCase` or `XMLFile` starts a new word.
fn split(name: &str) -> impl Iterator<Item = &[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let mut rest = name.as_bytes();
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(is_letter)?..];
        let lower = |at: usize| rest.get(at).is_some_and(u8::is_ascii_lowercase);
        let ends_word = |&at: &usize| {
            !is_letter(&rest[at])
                || rest[at].is_ascii_uppercase() && (lower(at - 1) || lower(at + 1))
        };
        rest.split_off(..(1..rest.len()).find(ends_word).unwrap_or(rest.len()))
    })
}

fn look_up(word: &[u8]) -> Noun {
    let mut buffer = [0; 16];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Noun::Unknown };
    lower.iter_mut().zip(word).for_each(|(lower, letter)| *lower = letter.to_ascii_lowercase());
    let word = &*lower;
    // "Wall tops" are a picture, where "wall top" is the wall at the top.
    let singular = || meaning(word.strip_suffix(b"s").filter(|&word| word != b"top")?);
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
