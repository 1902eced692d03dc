//! `Camera`.

use heading::{Camera, Vec2};
use wasm_bindgen::prelude::*;

use crate::map::RawMap;
use crate::wire::{Answer, call, construct, serve};

#[wasm_bindgen]
pub(crate) struct RawCamera(pub(crate) Camera);

#[wasm_bindgen]
impl RawCamera {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| Ok(Self(Camera::new(arguments.take::<Vec2>("viewport")?))))
    }

    pub fn settings(&self) -> Answer {
        call!(|| self.0)
    }

    pub fn set(&mut self) -> Answer {
        serve(&mut |arguments, _| {
            let mut changed = self.0;
            arguments.update("settings", &mut changed).map(|()| self.0 = changed)
        })
    }

    pub fn to_screen(&self) -> Answer {
        call!(|point: Vec2| self.0.to_screen(point))
    }

    pub fn to_world(&self) -> Answer {
        call!(|point: Vec2| self.0.to_world(point))
    }

    pub fn transform(&self) -> Answer {
        call!(|| self.0.transform().to_cols_array())
    }

    pub fn cut_to(&mut self) -> Answer {
        call!(|target: Vec2| self.0.cut_to(target))
    }

    pub fn follow(&mut self, map: &RawMap) -> Answer {
        call!(|target: Vec2, dt: f32| self.0.follow(target, &map.0.get(), dt))
    }

    pub fn keep_within(&mut self, map: &RawMap) {
        self.0.keep_within(&map.0.get());
    }

    pub fn fit(&mut self, map: &RawMap) {
        self.0.fit(&map.0.get());
    }
}
