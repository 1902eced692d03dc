//! Shows the duel, and reads the keys.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result};
use heading::{Actor, Event, Intent};
use heading_play::{Game, Session, Stage, Status, Window, Zoom};

use crate::duel::{HEALTH, Input};
use crate::link::Link;

/// The stage only shows a copy of the world. The real one is the link's.
#[derive(Clone)]
struct Online(Rc<RefCell<Link>>);

impl Game for Online {
    fn step(&mut self, stage: &mut Stage, intent: Intent) {
        let mut link = self.0.borrow_mut();
        link.tick(Input::of(intent)).unwrap_or_else(|error| crate::fail(&error));
        stage.world.clone_from(&link.duel.world);
    }

    fn tick(&mut self, _: &mut Stage, _: &[Event]) {}

    fn status(&self) -> Status {
        let Link { duel, player, .. } = &*self.0.borrow();
        let (score, health) = (duel.score(*player), (duel.health(*player), HEALTH));
        Status { score: Some(score), health: Some(health), ..Status::default() }
    }
}

pub fn play(link: Link) -> Result<()> {
    let window = Window::new(&format!("Duel: player {}", link.player + 1));
    let window = window.context("can't open a window (--bot plays without one)")?;
    let mut stage = Stage::new(link.duel.world.map().clone(), Actor::tank([0.0, 0.0]))?;
    (stage.world, stage.hero_id) = (link.duel.world.clone(), link.duel.tanks[link.player]);
    stage.zoom = Zoom::WholeMap;

    let game = Online(Rc::new(RefCell::new(link)));
    let link = game.0.clone();
    // Frames go on while a player pauses, which keeps the connection up.
    let window = window.each_frame(move |session| {
        let mut link = link.borrow_mut();
        link.poll().unwrap_or_else(|error| crate::fail(&error));
        if !link.is_connected() {
            session.notify("Waiting for the other player", 0.1);
        }
    });
    Ok(window.play(Session::new(stage, game))?)
}
