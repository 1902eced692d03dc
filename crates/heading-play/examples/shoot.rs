//! Shoot where you face: space fires, and each target that is hit turns up somewhere else.

use heading::{Actor, Event, Gun, Map, Shot, Vec2};
use heading_play::{Error, Game, Session, Stage, Status, Window, Zoom};

#[derive(Clone)]
struct Hits(u32);

impl Game for Hits {
    fn tick(&mut self, stage: &mut Stage, events: &[Event]) {
        for event in events {
            if let Event::HitActor { actor, .. } = *event {
                let random = stage.world.random();
                let place = Vec2::new(random.between(20.0, 300.0), random.between(20.0, 220.0));
                _ = stage.world.edit(actor, |target| target.body.position = place);
                self.0 += 1;
            }
        }
    }

    fn status(&self) -> Status {
        Status { score: Some(self.0), ..Status::default() }
    }
}

fn main() -> Result<(), Error> {
    let gun = Gun { muzzle: 20.0, ..Gun::new(Shot::new(600.0)) };
    let field = Map::new([16, 12], [20.0, 20.0])?;
    let mut stage = Stage::new(field, Actor::tank([60.0, 120.0]).gun(gun).team(1))?;
    stage.zoom = Zoom::WholeMap;
    stage.world.spawn(Actor::walk([260.0, 120.0]).team(2))?;
    Window::new("Shoot where you face")?.play(Session::new(stage, Hits(0)))
}
