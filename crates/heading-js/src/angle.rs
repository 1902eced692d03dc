//! `Angle`.

use heading::{Angle, Turn, Vec2};
use wasm_bindgen::prelude::*;

use crate::wire::{Answer, call};

#[wasm_bindgen]
pub(crate) struct RawAngle;

#[wasm_bindgen]
impl RawAngle {
    pub fn from_degrees() -> Answer {
        call!(|degrees: f32| Angle::from_degrees(degrees))
    }

    pub fn of() -> Answer {
        call!(|vector: Vec2| Angle::of(vector))
    }

    pub fn between() -> Answer {
        call!(|from: Vec2, to: Vec2| Angle::between(from, to))
    }

    pub fn direction() -> Answer {
        call!(|angle: Angle| angle.direction())
    }

    pub fn turn_to() -> Answer {
        call!(|angle: Angle, target: Angle| angle.turn_to(target))
    }

    pub fn turn_toward() -> Answer {
        call!(|angle: Angle, target: Angle, most: Turn| angle.turn_toward(target, most))
    }

    pub fn lerp() -> Answer {
        call!(|angle: Angle, target: Angle, share: f32| angle.lerp(target, share))
    }
}
