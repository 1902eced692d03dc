//! The words that authors mark things with. `docs/levels.md` lists them.

use heading::Blocks;
use heck::ToSnakeCase;

/// What a word says a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Noun {
    /// Says outright that it can't be passed.
    Collision,
    /// May name only the picture of a wall.
    Wall,
    Water,
    Glass,
    Door,
    Player,
    Start,
    Spawn,
    Chaser,
    Turret,
    /// Says outright that it can be passed.
    Passable,
    /// Is no wall, even among walls.
    Loose,
    /// Turns a wall into its opposite.
    Not,
    /// Adds nothing: `collision_box` is a collision.
    Filler,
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
        "event" | "script" | "sound" | "light" | "item" | "pickup" | "collectable"
        | "collectible" | "coin" | "key" | "health" | "ammo" | "exit" | "goal" | "portal"
        | "warp" | "teleport" | "checkpoint" | "camera" | "floor" | "path" | "road" | "ladder"
        | "empty" | "air" | "background" | "bg" | "shadow" | "decor" | "decoration" | "color"
        | "colour" => Noun::Loose,
        "no" | "non" | "not" | "fake" | "secret" => Noun::Not,
        "is" | "has" | "can" | "layer" | "map" | "tile" | "object" | "box" | "boxes" | "rect"
        | "shape" | "area" | "zone" | "point" | "position" | "pos" | "location" | "marker"
        | "left" | "right" | "top" | "bottom" | "north" | "south" | "east" | "west"
        | "horizontal" | "vertical" | "main" | "default" | "one" => Noun::Filler,
        _ => return None,
    })
}

/// The whole words of a name, however it is written: `PlayerStart`, `player-start`, `PLAYER_START2`.
#[derive(Default)]
pub(crate) struct Words(Vec<Option<Noun>>);

impl Words {
    /// Nobody marks a wall with a sentence, so longer text is not searched.
    const LONGEST: usize = 100;

    pub(crate) fn of(name: &str) -> Self {
        if name.len() > Self::LONGEST {
            return Self(vec![None]);
        }
        let name = name.to_snake_case();
        let words =
            name.split(|c: char| c == '_' || c.is_ascii_digit()).filter(|word| !word.is_empty());
        let nouns = words.map(|word| {
            // "Tops" and "glasses" are other things than "top" and "glass".
            let singular = || meaning(word.strip_suffix('s').filter(|&word| word != "top")?);
            meaning(word).or_else(singular).or((word.len() == 1).then_some(Noun::Filler))
        });
        Self(nouns.filter(|&noun| noun != Some(Noun::Filler)).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, noun: Noun) -> bool {
        self.0.contains(&Some(noun))
    }

    /// Whether it has some words, and all are among these.
    pub(crate) fn only(&self, nouns: &[Noun]) -> bool {
        !self.is_empty() && self.0.iter().all(|word| word.is_some_and(|noun| nouns.contains(&noun)))
    }

    /// What the name is a name of, which in English is its last word: a `stone wall` is a wall
    /// and a `wall torch` is not. A collision is one wherever the word stands.
    pub(crate) fn noun(&self) -> Option<Noun> {
        let mut words = self.0.iter().rev();
        let last =
            *words.find(|word| !matches!(word, Some(Noun::Spawn | Noun::Start | Noun::Not)))?;
        let last = match last {
            None | Some(Noun::Wall | Noun::Water | Noun::Glass) if self.has(Noun::Collision) => {
                Noun::Collision
            }
            last => last?,
        };
        Some(match last {
            Noun::Collision | Noun::Wall if self.has(Noun::Not) => Noun::Passable,
            Noun::Passable if self.has(Noun::Not) => Noun::Collision,
            _ if self.has(Noun::Not) && last != Noun::Door => return None,
            last => last,
        })
    }

    /// What a wall of this name blocks, if it is not everything.
    pub(crate) fn material(&self) -> Option<Blocks> {
        if self.has(Noun::Water) {
            return Some(Blocks::BODIES);
        }
        self.has(Noun::Glass).then_some(Blocks::BODIES | Blocks::SHOTS)
    }
}
