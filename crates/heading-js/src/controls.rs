//! `Controls`, and steering.

use heading::{Body, Controls, Intent, Vec2};
use wasm_bindgen::prelude::*;

use crate::map::RawMap;
use crate::wire::{Answer, call, construct};

#[wasm_bindgen]
pub(crate) struct RawControls(pub(crate) Controls);

#[wasm_bindgen]
impl RawControls {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| {
            let mut controls =
                Controls::new(arguments.take("scheme")?).scaled(arguments.take("scaled")?);
            arguments.update("controls", &mut controls)?;
            controls.check()?;
            Ok(Self(controls))
        })
    }

    pub fn settings(&self) -> Answer {
        call!(|| self.0)
    }

    pub fn step(&self, map: &RawMap) -> Answer {
        call!(|body: Body, intent: Intent, dt: f32| self.0.step(&map.0.get(), &body, intent, dt))
    }

    pub fn seek(&self, map: &RawMap) -> Answer {
        call!(|body: Body, point: Vec2, dt: f32| self.0.seek(&map.0.get(), &body, point, dt))
    }

    pub fn arrive(&self, map: &RawMap) -> Answer {
        call!(|body: Body, point: Vec2, dt: f32| self.0.arrive(&map.0.get(), &body, point, dt))
    }

    pub fn flee(&self, map: &RawMap) -> Answer {
        call!(|body: Body, threat: Vec2, dt: f32| self.0.flee(&map.0.get(), &body, threat, dt))
    }

    pub fn pursue(&self, map: &RawMap) -> Answer {
        call!(|body: Body, quarry: Body, dt: f32| self.0.pursue(&map.0.get(), &body, &quarry, dt))
    }

    pub fn halt(&self, map: &RawMap) -> Answer {
        call!(|body: Body, dt: f32| self.0.halt(&map.0.get(), &body, dt))
    }

    pub fn has_arrived(&self, map: &RawMap) -> Answer {
        call!(|body: Body, point: Vec2| self.0.has_arrived(&map.0.get(), &body, point))
    }
}
