//! A map or random numbers, which may stand alone or be part of a world.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use heading::{Map, Random, World};

pub(crate) enum Part<T> {
    Alone(RefCell<T>),
    Of(Rc<RefCell<World>>),
}

impl<T> Part<T> {
    pub(crate) fn new(value: T) -> Self {
        Self::Alone(value.into())
    }

    fn edit_by(&self, find: fn(&mut World) -> &mut T) -> RefMut<'_, T> {
        match self {
            Self::Alone(value) => value.borrow_mut(),
            Self::Of(world) => RefMut::map(world.borrow_mut(), find),
        }
    }
}

impl Part<Map> {
    pub(crate) fn get(&self) -> Ref<'_, Map> {
        match self {
            Self::Alone(map) => map.borrow(),
            Self::Of(world) => Ref::map(world.borrow(), World::map),
        }
    }

    pub(crate) fn edit(&self) -> RefMut<'_, Map> {
        self.edit_by(World::map_mut)
    }
}

impl Part<Random> {
    pub(crate) fn edit(&self) -> RefMut<'_, Random> {
        self.edit_by(World::random)
    }
}
