//! `Random`.

use heading::Random;
use wasm_bindgen::prelude::*;

use crate::part::Part;
use crate::wire::{Answer, call, construct};

#[wasm_bindgen]
pub(crate) struct RawRandom(pub(crate) Part<Random>);

#[wasm_bindgen]
impl RawRandom {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| Ok(Self(Part::new(Random::new(arguments.take("seed")?)))))
    }

    pub fn below(&self) -> Answer {
        call!(|end: u32| self.0.edit().below(end))
    }

    pub fn between(&self) -> Answer {
        call!(|low: f32, high: f32| self.0.edit().between(low, high))
    }

    pub fn angle(&self) -> Answer {
        call!(|| self.0.edit().angle())
    }
}
