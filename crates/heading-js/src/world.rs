//! `World`.

use std::cell::RefCell;
use std::rc::Rc;

use heading::{Actor, ActorId, Angle, Error, Intent, Launch, Order, Turn, Vec2, World};
use wasm_bindgen::prelude::*;

use crate::columns;
use crate::map::RawMap;
use crate::part::Part;
use crate::random::RawRandom;
use crate::wire::{Answer, Give, call, construct, serve};

#[wasm_bindgen]
pub(crate) struct RawWorld(pub(crate) Rc<RefCell<World>>);

#[wasm_bindgen]
impl RawWorld {
    pub fn new(map: &RawMap) -> Result<Self, JsError> {
        construct(|arguments| {
            let world = World::new(map.0.get().clone()).with_seed(arguments.take("seed")?);
            Ok(Self(Rc::new(world.with_tick_rate(arguments.take("tickRate")?)?.into())))
        })
    }

    pub fn copy(&self) -> Self {
        Self(Rc::new(RefCell::clone(&self.0)))
    }

    pub fn copy_from(&self, source: &Self) {
        if !Rc::ptr_eq(&self.0, &source.0) {
            self.0.borrow_mut().clone_from(&source.0.borrow());
        }
    }

    pub fn map(&self) -> RawMap {
        RawMap(Part::Of(self.0.clone()))
    }

    pub fn random(&self) -> RawRandom {
        RawRandom(Part::Of(self.0.clone()))
    }

    pub fn spawn(&self) -> Answer {
        serve(&mut |arguments, answer| {
            let actor = Actor::new(arguments.take("scheme")?, arguments.take::<Vec2>("position")?);
            let mut actor = actor.scaled(arguments.take("scaled")?);
            arguments.update("actor", &mut actor)?;
            self.0.borrow_mut().spawn(actor)?.give(answer);
            Ok(())
        })
    }

    pub fn despawn(&self) -> Answer {
        call!(|id: ActorId| self.0.borrow_mut().despawn(id))
    }

    pub fn actor(&self) -> Answer {
        call!(|id: ActorId| self.0.borrow().actor(id).copied())
    }

    pub fn edit(&self) -> Answer {
        serve(&mut |arguments, _| {
            let (id, mut world) = (arguments.take("id")?, self.0.borrow_mut());
            let mut changed = *world.actor(id).ok_or(Error::NoSuchActor)?;
            arguments.update("changes", &mut changed)?;
            Ok(world.edit(id, |actor| *actor = changed)?)
        })
    }

    pub fn pose(&self) -> Answer {
        call!(|id: ActorId, alpha: f32| self.0.borrow().pose(id, alpha))
    }

    pub fn drive(&self) -> Answer {
        call!(|id: ActorId, intent: Intent| self.0.borrow_mut().drive(id, intent))
    }

    pub fn order(&self) -> Answer {
        call!(|id: ActorId, order: Order| self.0.borrow_mut().order(id, order)?)
    }

    pub fn order_of(&self) -> Answer {
        call!(|id: ActorId| self.0.borrow().order_of(id))
    }

    pub fn knock(&self) -> Answer {
        call!(|id: ActorId, velocity: Vec2| self.0.borrow_mut().knock(id, velocity))
    }

    pub fn fire(&self) -> Answer {
        call!(|launch: Launch| self.0.borrow_mut().fire(launch)?)
    }

    pub fn step(&self) -> Answer {
        call!(|| self.0.borrow_mut().step())
    }

    pub fn actors(&self) -> Answer {
        call!(|alpha: f32| columns::of_actors(&self.0.borrow(), alpha))
    }

    pub fn bullets(&self) -> Answer {
        let world = self.0.borrow();
        call!(|alpha: f32| columns::of_bullets(
            world.bullets(),
            world.map(),
            world.dt() * (1.0 - alpha)
        ))
    }

    pub fn bullet_count(&self) -> usize {
        self.0.borrow().bullets().len()
    }

    pub fn retain_bullets(&self, kept: &[u8]) {
        self.0.borrow_mut().retain_bullets(columns::by_row(kept));
    }

    pub fn actors_in_circle(&self) -> Answer {
        call!(|centre: Vec2, radius: f32| self.0.borrow().actors_in_circle(centre, radius))
    }

    pub fn actors_in_cone(&self) -> Answer {
        call!(|apex: Vec2, heading: Angle, arc: Turn, range: f32| {
            self.0.borrow().actors_in_cone(apex, heading, arc, range)
        })
    }

    pub fn actors_along_ray(&self) -> Answer {
        call!(|origin: Vec2, heading: Angle, range: f32| self
            .0
            .borrow()
            .actors_along_ray(origin, heading, range))
    }

    pub fn nearest_actor(&self) -> Answer {
        call!(|point: Vec2, team: Option<u8>, tag: Option<u32>, except: Option<ActorId>| {
            self.0.borrow().nearest_actor(point, |id, actor| {
                team.is_none_or(|team| team == actor.team)
                    && tag.is_none_or(|tag| tag == actor.tag)
                    && except != Some(id)
            })
        })
    }

    pub fn tick(&self) -> f64 {
        self.0.borrow().tick() as f64
    }

    pub fn dt(&self) -> f32 {
        self.0.borrow().dt()
    }

    pub fn checksum(&self) -> u64 {
        self.0.borrow().checksum()
    }
}
