//! `Body`.

use heading::{Body, Vec2};
use wasm_bindgen::prelude::*;

use crate::wire::{Answer, Moved, call};

#[wasm_bindgen]
pub fn knock() -> Answer {
    call!(|body: Body, velocity: Vec2| {
        body.knock(velocity);
        Moved((), &body)
    })
}

#[wasm_bindgen]
pub fn check_body() -> Answer {
    call!(|body: Body| body.check()?)
}
