//! What deals with many bodies at once: `Crowd`, `Sensors` and `Targets`.

use heading::{Angle, Crowd, Member, Sensors, Target, Targets, Turn, Vec2};
use wasm_bindgen::prelude::*;

use crate::map::RawMap;
use crate::wire::{Answer, Give, Moved, call, serve};

#[wasm_bindgen]
pub(crate) struct RawCrowd(Crowd);

#[wasm_bindgen]
impl RawCrowd {
    pub fn new() -> Self {
        Self(Crowd::default())
    }

    pub fn step(&mut self, map: &RawMap) -> Answer {
        serve(&mut |arguments, answer| {
            let mut members: Vec<Member> = arguments.take("members")?;
            self.0.step(&map.0.get(), &mut members, arguments.take("dt")?).give(answer);
            members.iter().for_each(|member| member.slide.give(answer));
            members.iter().for_each(|member| Moved((), &member.body).give(answer));
            Ok(())
        })
    }
}

#[wasm_bindgen]
pub(crate) struct RawSensors(Sensors);

#[wasm_bindgen]
impl RawSensors {
    pub fn new() -> Self {
        Self(Sensors::default())
    }

    pub fn step(&mut self, map: &RawMap) -> Answer {
        call!(|sensors: Vec<Target>, visitors: Vec<Target>| self.0.step(
            &map.0.get(),
            sensors,
            visitors
        ))
    }
}

#[wasm_bindgen]
pub(crate) struct RawTargets(Targets);

#[wasm_bindgen]
impl RawTargets {
    pub fn new() -> Self {
        Self(Targets::default())
    }

    pub fn rebuild(&mut self, map: &RawMap) -> Answer {
        call!(|targets: Vec<Target>| self.0.rebuild(&map.0.get(), targets))
    }

    pub fn in_circle(&self, map: &RawMap) -> Answer {
        call!(|centre: Vec2, radius: f32| self.0.in_circle(&map.0.get(), centre, radius))
    }

    pub fn in_cone(&self, map: &RawMap) -> Answer {
        call!(|apex: Vec2, heading: Angle, arc: Turn, range: f32| {
            self.0.in_cone(&map.0.get(), apex, heading, arc, range)
        })
    }

    pub fn along_ray(&self, map: &RawMap) -> Answer {
        call!(|origin: Vec2, heading: Angle, range: f32| self.0.along_ray(
            &map.0.get(),
            origin,
            heading,
            range
        ))
    }
}
