//! Bullets in bulk.
//!
//! A bullet is a line and an age, since summed positions would drift off the line. It knows how
//! long its way is free of walls, so most steps cost it one addition and one look at the grid of
//! targets. The few that need more are then flown with care, in [`field`].

mod field;
mod flight;
mod homing;
#[cfg(feature = "save")]
mod stored;

use glam::{IVec2, Vec2, Vec4};

use self::field::Field;
use self::flight::{Flight, Tricks};
use self::homing::Quarry;
use crate::scratch::Scratch;
use crate::{Error, Launch, Map, Target, Targets};

/// Bullets are stepped in runs of this many. Each run has its own results, which are joined in
/// order, so threads change nothing.
const RUN: usize = 8192;
/// The most tiles that a bullet may reach from the middle of its step and still take the quick way.
const WIDEST_MARGIN: f32 = 2.0;

/// What a bullet hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Struck {
    /// The wall in this cell.
    Wall(IVec2),
    /// The [`Target`] with this id.
    Target(u32),
}

/// A bullet's hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Impact {
    /// What it hit.
    pub struck: Struck,
    /// The point on that.
    pub point: Vec2,
    /// The unit vector out of it.
    pub normal: Vec2,
    /// The bullet's velocity as it came.
    pub velocity: Vec2,
    /// The target that fired it.
    pub owner: Option<u32>,
    /// Its shot's tag.
    pub tag: u32,
    /// Whether it flies on, having ricocheted or pierced.
    pub flies_on: bool,
}

/// A bullet in flight, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bullet {
    /// Where it is.
    pub position: Vec2,
    /// How it moves.
    pub velocity: Vec2,
    /// The seconds since it was fired, or since its line last changed.
    pub age: f32,
    /// Its radius.
    pub radius: f32,
    /// Its team.
    pub team: u8,
    /// Its shot's tag.
    pub tag: u32,
}

impl Bullet {
    /// Where it was some seconds ago, on its present line: for drawing between ticks.
    #[must_use]
    #[inline]
    pub fn position_before(&self, seconds: f32) -> Vec2 {
        self.position - self.velocity * seconds.min(self.age)
    }
}

/// Any number of bullets, swept against walls and moving targets.
///
/// With the `rayon` feature, large numbers are stepped on the current thread pool, to the same bits.
///
/// ```
/// use heading::{Angle, Bullets, Map, Shot, Struck};
///
/// let map = Map::from_text("....#", 10.0)?;
/// let mut bullets = Bullets::default();
/// bullets.fire(&map, Shot::new(600.0).launch([5.0, 5.0], Angle::ZERO))?;
/// let hits = bullets.step(&map, [], 0.1);
/// assert_eq!((hits[0].struck, hits[0].point.x), (Struck::Wall([4, 0].into()), 40.0));
/// assert!(bullets.is_empty());
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Bullets {
    straight: Vec<Flight>,
    /// Those that bounce, pierce or home are kept apart, so that the rest don't pay for them.
    tricky: Vec<(Flight, Tricks)>,
    /// The map's revision when their free ways were found.
    revision: u64,
    work: Scratch<Work>,
}

#[derive(Default)]
struct Work {
    targets: Targets,
    quarry: Quarry,
    edits: Vec<[Vec4; 2]>,
    runs: Vec<Run>,
    impacts: Vec<Impact>,
}

/// What came of a run of bullets.
#[derive(Default)]
struct Run {
    impacts: Vec<Impact>,
    ended: Vec<u16>,
}

impl Bullets {
    /// The most that can be in flight. It bounds the memory that slow, endless shots can take.
    pub const MOST: usize = 1 << 24;

    /// Adds a bullet, and returns where it starts: at the muzzle, or at a wall before it.
    #[inline]
    pub fn fire(&mut self, map: &Map, launch: Launch) -> Result<Vec2, Error> {
        launch.check()?;
        if self.len() >= Self::MOST {
            return Err(Error::TooManyBullets);
        }
        let flight = Flight::new(map, &launch);
        match Tricks::of(&launch.shot) {
            Some(tricks) => self.tricky.push((flight, tricks)),
            None => {
                if self.straight.len() == self.straight.capacity() {
                    // Doubling would leave up to half of a million bullets' memory unused.
                    self.straight.reserve_exact((self.straight.len() / 32).max(256));
                }
                self.straight.push(flight);
            }
        }
        Ok(map.wrap(flight.position()))
    }

    /// Flies every bullet for `dt` seconds, and returns the hits.
    ///
    /// They come bullet by bullet, in an order that is the same in every run, and each bullet's
    /// come nearest first.
    pub fn step(
        &mut self,
        map: &Map,
        targets: impl IntoIterator<Item = Target>,
        dt: f32,
    ) -> &[Impact] {
        self.work.impacts.clear();
        if self.is_empty() || !(dt > 0.0 && dt.is_finite()) {
            return &self.work.impacts;
        }
        let (margin, count) = (self.usual_reach(map, dt), self.len());
        let Work { targets: index, quarry, edits, runs, impacts } = &mut *self.work;
        let slack = map.tile().min_element() / 32.0
            + (map.origin().abs() + map.size()).max_element() * 1e-6;
        index.rebuild_for(map, targets, margin + slack, count);
        if self.tricky.iter().any(|(_, tricks)| tricks.homing.is_some()) {
            quarry.rebuild(map, &index.placed);
        }
        edits.clear();
        let edited = map.edits_since(self.revision);
        let all_changed = edited.is_none();
        for (number, cell) in edited.into_iter().flatten().enumerate() {
            if number % 4 == 0 {
                edits.push([Vec4::NAN; 2]);
            }
            let [x, y] = &mut edits[number / 4];
            (x[number % 4], y[number % 4]) = map.centre_of(cell).into();
        }
        self.revision = map.revision();

        let field = Field { map, targets: index, quarry, edits, all_changed, margin, slack, dt };
        step_in_runs(&mut self.straight, runs, impacts, |flights, run| {
            field.fly_straight(flights, run)
        });
        step_in_runs(&mut self.tricky, runs, impacts, |flights, run| {
            field.fly_tricky(flights, run)
        });
        impacts
    }

    /// How many are in flight.
    #[must_use]
    pub fn len(&self) -> usize {
        self.straight.len() + self.tricky.len()
    }

    /// Whether none is.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every bullet in flight. The map wraps their positions.
    pub fn iter<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Bullet> + 'a {
        self.flights().map(|flight| flight.view(map))
    }

    /// Removes the bullets that `keep` refuses, as a bomb or a shield does.
    pub fn retain(&mut self, map: &Map, mut keep: impl FnMut(Bullet) -> bool) {
        self.straight.retain(|flight| keep(flight.view(map)));
        self.tricky.retain(|(flight, _)| keep(flight.view(map)));
    }

    fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.straight.iter().chain(self.tricky.iter().map(|(flight, _)| flight))
    }

    /// How far most bullets reach from the middle of a step, going by a sample.
    fn usual_reach(&self, map: &Map, dt: f32) -> f32 {
        let sample =
            self.flights().step_by(self.len() / 64 + 1).map(|flight| flight.reach(dt) * 1.01);
        sample
            .filter(|&reach| reach <= WIDEST_MARGIN * map.tile().max_element())
            .fold(0.0, f32::max)
    }

    pub(crate) fn add_to(&self, sum: &mut crate::checksum::Checksum) {
        sum.word(self.straight.len() as u64);
        self.flights().for_each(|flight| flight.add_to(sum));
        self.tricky.iter().for_each(|(_, tricks)| tricks.add_to(sum));
    }
}

impl Clone for Bullets {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        self.straight.clone_from(&source.straight);
        self.tricky.clone_from(&source.tricky);
        self.revision = source.revision;
    }
}

/// Flies each run, gathers the hits, and fills the place of each bullet that ended with the last.
fn step_in_runs<T: Send>(
    bullets: &mut Vec<T>,
    runs: &mut Vec<Run>,
    impacts: &mut Vec<Impact>,
    fly: impl Fn(&mut [T], &mut Run) + Sync,
) {
    let count = bullets.len().div_ceil(RUN);
    if runs.len() < count {
        runs.resize_with(count, Run::default);
    }
    let runs = &mut runs[..count];
    let fly = |(bullets, run): (&mut [T], &mut Run)| fly(bullets, run);
    #[cfg(feature = "rayon")]
    if count > 2 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        // The last runs are the slowest, since new bullets have yet to look for walls.
        bullets.par_chunks_mut(RUN).zip(&mut *runs).rev().with_max_len(1).for_each(fly);
    } else {
        bullets.chunks_mut(RUN).zip(&mut *runs).for_each(fly);
    }
    #[cfg(not(feature = "rayon"))]
    bullets.chunks_mut(RUN).zip(&mut *runs).for_each(fly);

    runs.iter_mut().for_each(|run| impacts.append(&mut run.impacts));
    for (number, run) in runs.iter_mut().enumerate().rev() {
        for ended in run.ended.drain(..).rev() {
            bullets.swap_remove(number * RUN + usize::from(ended));
        }
    }
}
