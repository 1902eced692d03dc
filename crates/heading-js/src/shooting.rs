//! `Gun`, `Pattern`, `Turret` and `Bullets`.

use heading::{Angle, Body, Bullets, Gun, Launch, Pattern, Target, Turn, Turret};
use wasm_bindgen::prelude::*;

use crate::columns;
use crate::map::RawMap;
use crate::random::RawRandom;
use crate::wire::{Answer, call, construct};

#[wasm_bindgen]
pub fn spread() -> Answer {
    call!(|count: u16, arc: Turn| Pattern::spread(count, arc))
}

#[wasm_bindgen]
pub fn ring() -> Answer {
    call!(|count: u16| Pattern::ring(count))
}

#[wasm_bindgen]
pub(crate) struct RawGun(Gun);

#[wasm_bindgen]
impl RawGun {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| {
            let mut gun = Gun::default().scaled(arguments.take("scaled")?);
            arguments.update("gun", &mut gun)?;
            gun.check()?;
            Ok(Self(gun))
        })
    }

    pub fn settings(&self) -> Answer {
        call!(|| self.0)
    }

    pub fn step(&mut self, random: &RawRandom) -> Answer {
        call!(|trigger: bool, body: Body, dt: f32| {
            self.0.step(trigger, &body, dt, &mut random.0.edit()).collect::<Vec<_>>()
        })
    }

    pub fn lead(&self, map: &RawMap) -> Answer {
        call!(|shooter: Body, target: Body| self.0.lead(&map.0.get(), &shooter, &target))
    }
}

#[wasm_bindgen]
pub(crate) struct RawTurret(Turret);

#[wasm_bindgen]
impl RawTurret {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| {
            let turret: Turret = arguments.take("turret")?;
            turret.check()?;
            Ok(Self(turret))
        })
    }

    pub fn heading(&self) -> Answer {
        call!(|base: Body| self.0.heading(&base))
    }

    pub fn track(&mut self) -> Answer {
        call!(|base: Body, target: Angle, dt: f32| self.0.track(&base, target, dt))
    }
}

#[wasm_bindgen]
pub(crate) struct RawBullets(Bullets);

#[wasm_bindgen]
impl RawBullets {
    pub fn new() -> Self {
        Self(Bullets::default())
    }

    pub fn fire(&mut self, map: &RawMap) -> Answer {
        call!(|launch: Launch| self.0.fire(&map.0.get(), launch)?)
    }

    pub fn step(&mut self, map: &RawMap) -> Answer {
        call!(|targets: Vec<Target>, dt: f32| self.0.step(&map.0.get(), targets, dt))
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub fn columns(&self, map: &RawMap) -> Answer {
        call!(|| columns::of_bullets(&self.0, &map.0.get(), 0.0))
    }

    pub fn retain(&mut self, map: &RawMap, kept: &[u8]) {
        self.0.retain(&map.0.get(), columns::by_row(kept));
    }
}
