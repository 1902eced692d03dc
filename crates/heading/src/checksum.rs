//! A hash of state that is the same on every platform.

use arrayvec::ArrayVec;
use glam::Vec2;
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Actor, Body, Controls, Gun, Intent, Pattern, Shape, Shot, Turn, TurnRate, Turret};

/// Takes values field by field. Each struct is taken apart in full, so that a new field can't be
/// forgotten.
#[derive(Default)]
pub(crate) struct Checksum {
    hash: Xxh3Default,
    /// The hash is far quicker over a long run of bytes than over a word at a time.
    waiting: ArrayVec<[u8; 4], 1024>,
}

impl Checksum {
    pub(crate) fn finish(&mut self) -> u64 {
        self.flush();
        self.hash.digest()
    }

    #[cold]
    fn flush(&mut self) {
        self.hash.update(self.waiting.as_flattened());
        self.waiting.clear();
    }

    pub(crate) fn word(&mut self, word: u64) -> &mut Self {
        self.words(&[word as u32, (word >> 32) as u32])
    }

    #[inline]
    pub(crate) fn words(&mut self, words: &[u32]) -> &mut Self {
        if self.waiting.remaining_capacity() < words.len() {
            self.flush();
        }
        self.waiting.extend(words.iter().map(|word| word.to_le_bytes()));
        self
    }

    /// Adding zero makes −0 into 0: `min` and `max` may give either.
    #[inline]
    pub(crate) fn floats(&mut self, floats: &[f32]) -> &mut Self {
        floats.iter().fold(self, |sum, float| sum.words(&[(float + 0.0).to_bits()]))
    }

    pub(crate) fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.floats(&vector.to_array())
    }

    pub(crate) fn option(&mut self, float: Option<f32>) -> &mut Self {
        self.words(&[float.is_some().into()]).floats(float.as_slice())
    }

    fn turns(&mut self, turns: &[Turn]) -> &mut Self {
        turns.iter().fold(self, |sum, turn| sum.word(turn.to_bits() as u64))
    }

    pub(crate) fn intent(&mut self, intent: &Intent) -> &mut Self {
        let Intent { throttle, turn, stick, aim, face, fire, handbrake } = *intent;
        self.floats(&[throttle, turn])
            .vector(stick)
            .option(aim.map(|aim| aim.x))
            .option(aim.map(|aim| aim.y));
        self.word(face.map_or(u64::MAX, |face| face.to_bits().into()))
            .words(&[fire.into(), handbrake.into()])
    }

    pub(crate) fn actor(&mut self, actor: &Actor) -> &mut Self {
        let Actor { body, controls, gun, turret, team, presence, weight, tag } = actor;
        let Controls { scheme, speed, turn_rate, accel, brake, half_life, grip } = *controls;
        self.body(body).floats(&[*weight, speed, turn_rate.to_degrees(), grip]);
        self.option(accel).option(brake).option(half_life);
        self.words(&[
            scheme as u32,
            (*team).into(),
            *presence as u32,
            *tag,
            gun.is_some().into(),
            turret.is_some().into(),
        ]);
        if let Some(Turret { turn_rate, arc, mount, swing }) = *turret {
            self.floats(&[turn_rate.to_degrees()]).turns(&[
                arc.unwrap_or(Turn::FULL),
                mount,
                swing,
            ]);
        }
        gun.iter().fold(self, Self::gun)
    }

    fn body(&mut self, body: &Body) -> &mut Self {
        let Body { position, velocity, heading, shape, bounce, knockback } = *body;
        self.vector(position)
            .vector(velocity)
            .vector(knockback)
            .floats(&[bounce])
            .words(&[heading.to_bits()]);
        match shape {
            Shape::Circle { radius } => self.floats(&[0.0, radius]),
            Shape::Hull { size, rounding } => self.vector(size).floats(&[rounding]),
        }
    }

    fn gun(&mut self, gun: &Gun) -> &mut Self {
        let Gun { shot, interval, muzzle, pattern, inherit, cooldown } = *gun;
        let Shot { speed, radius, range, lifetime, tag, bounces, pierces, homing } = shot;
        let Pattern { count, gap, first, spin, scatter } = pattern;
        self.floats(&[interval, muzzle, inherit, speed, radius, range, lifetime])
            .word((cooldown + 0.0).to_bits());
        self.words(&[tag, bounces.into(), pierces.into(), count.into()]);
        self.option(homing.map(TurnRate::to_degrees)).turns(&[gap, first, spin, scatter])
    }
}
