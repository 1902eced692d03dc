//! `Path` and `FlowField`.

use heading::{Body, FlowField, Path, Vec2};
use wasm_bindgen::prelude::*;

use crate::controls::RawControls;
use crate::map::RawMap;
use crate::wire::{Answer, Maybe, call, construct};

#[wasm_bindgen]
pub(crate) struct RawPath(Path);

#[wasm_bindgen]
impl RawPath {
    pub fn find(map: &RawMap) -> Result<Option<RawPath>, JsError> {
        construct(|arguments| {
            let (from, goal): (Vec2, Vec2) = (arguments.take("from")?, arguments.take("goal")?);
            Ok(Path::find(&map.0.get(), from, goal, arguments.take("radius")?).map(Self))
        })
    }

    pub fn points(&self) -> Answer {
        call!(|| self.0.points())
    }

    pub fn steer(&mut self, map: &RawMap, controls: &RawControls) -> Answer {
        call!(|body: Body, dt: f32| Maybe(self.0.steer(&map.0.get(), &body, &controls.0, dt)))
    }

    pub fn waypoint(&mut self, map: &RawMap) -> Answer {
        call!(|from: Vec2| self.0.waypoint(&map.0.get(), from))
    }
}

#[wasm_bindgen]
pub(crate) struct RawFlowField(FlowField);

#[wasm_bindgen]
impl RawFlowField {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| {
            Ok(Self(FlowField::new(arguments.take::<Vec2>("goal")?, arguments.take("radius")?)?))
        })
    }

    pub fn set_goal(&mut self) -> Answer {
        call!(|goal: Vec2| self.0.set_goal(goal)?)
    }

    pub fn steer(&mut self, map: &RawMap, controls: &RawControls) -> Answer {
        call!(|body: Body, dt: f32| Maybe(self.0.steer(&map.0.get(), &body, &controls.0, dt)))
    }

    pub fn waypoint(&mut self, map: &RawMap) -> Answer {
        call!(|from: Vec2| self.0.waypoint(&map.0.get(), from))
    }

    pub fn distance(&mut self, map: &RawMap) -> Answer {
        call!(|from: Vec2| self.0.distance(&map.0.get(), from))
    }
}
