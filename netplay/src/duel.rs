//! The game, which knows nothing of the network. All its state is in one value that can be cloned.

use heading::{Actor, ActorId, Angle, Blocks, Error, Event, Gun, Intent, Map, Random, Shot, World};
use serde::{Deserialize, Serialize};

pub const HEALTH: u32 = 5;
const LEVEL: &str = "\
####################
#..................#
#..##..........##..#
#..#.....##.....#..#
#..................#
#.....#......#.....#
#..................#
#..#.....##.....#..#
#..##..........##..#
#..................#
####################";

/// What a player holds for a tick. The less it changes, the more often the other side guesses it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    throttle: i8,
    turn: i8,
    fire: bool,
}

impl Input {
    pub fn of(intent: Intent) -> Self {
        Self {
            throttle: intent.throttle.round() as i8,
            turn: intent.turn.round() as i8,
            fire: intent.fire,
        }
    }

    /// A player who presses other keys every third of a second.
    pub fn of_bot(player: usize, tick: u64) -> Self {
        let mut random = Random::new(tick / 20 * 2 + player as u64);
        let (throttle, turn) = (random.below(4).min(1) as i8, random.below(3) as i8 - 1);
        Self { throttle, turn, fire: random.below(4) > 0 }
    }

    fn intent(self) -> Intent {
        Intent {
            throttle: self.throttle.into(),
            turn: self.turn.into(),
            fire: self.fire,
            ..Intent::NONE
        }
    }
}

#[derive(Clone)]
pub struct Duel {
    pub world: World,
    pub tanks: [ActorId; 2],
    /// How many times each has been hit.
    hits: [u32; 2],
    last_tick: u64,
}

impl Duel {
    pub fn new(last_tick: u64) -> Result<Self, Error> {
        let mut world = World::new(Map::from_text(LEVEL, 32.0)?);
        let tanks = [world.spawn(tank(0))?, world.spawn(tank(1))?];
        Ok(Self { world, tanks, hits: [0; 2], last_tick })
    }

    pub fn advance(&mut self, inputs: [Input; 2]) -> Result<(), Error> {
        if self.world.tick() == self.last_tick {
            return Ok(());
        }
        for (tank, input) in self.tanks.into_iter().zip(inputs) {
            self.world.drive(tank, input.intent());
        }
        for event in self.world.step().to_vec() {
            match event {
                Event::HitActor { actor, normal, .. } => {
                    let player = usize::from(actor == self.tanks[1]);
                    self.world.knock(actor, normal * -200.0);
                    self.hits[player] += 1;
                    if self.health(player) == HEALTH {
                        self.world.edit(actor, |wreck| *wreck = tank(player))?;
                    }
                }
                Event::HitWall { cell, flies_on: false, .. } => {
                    let is_inner = cell.min_element() > 0
                        && (cell + 1).as_uvec2().cmplt(self.world.map().cells()).all();
                    if is_inner && self.world.random().below(3) == 0 {
                        self.world.map_mut().set(cell, Blocks::NONE);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Goes back to a snapshot. Unlike a fresh clone, the world keeps its working memory.
    pub fn restore(&mut self, snapshot: &Self) {
        self.world.clone_from(&snapshot.world);
        self.hits = snapshot.hits;
    }

    pub fn health(&self, player: usize) -> u32 {
        HEALTH - self.hits[player] % HEALTH
    }

    pub fn score(&self, player: usize) -> u32 {
        self.hits[1 - player] / HEALTH
    }

    /// The world's checksum, and what the game keeps beside the world.
    pub fn checksum(&self) -> u128 {
        let [first, second] = self.hits.map(u128::from);
        first << 96 | second << 64 | u128::from(self.world.checksum())
    }
}

fn tank(player: usize) -> Actor {
    let (x, degrees) = [(64.0, 0.0), (576.0, 180.0)][player];
    Actor::tank([x, 144.0])
        .hull([28.0, 20.0])
        .facing(Angle::from_degrees(degrees))
        .gun(Gun { interval: 0.3, ..Gun::new(Shot { bounces: 1, ..Shot::new(420.0) }) })
        .team(player as u8 + 1)
}
