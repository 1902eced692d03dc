//! The hero faces the pointer, goes to it and stops on it. A slower tank chases the hero.

use heading::{Actor, Map, Order};
use heading_play::{Error, Session, Stage, Window, Zoom};

const LEVEL: &str = "
################
#..............#
#....#.....#...#
#....#.....#...#
#....#######...#
#..............#
#..............#
################";

fn main() -> Result<(), Error> {
    let hero = Actor::follow([240.0, 96.0]).speed(180.0).team(1);
    let mut stage = Stage::new(Map::from_text(LEVEL, 32.0)?, hero)?;
    stage.zoom = Zoom::WholeMap;
    let chaser = stage.world.spawn(Actor::tank([240.0, 200.0]).speed(90.0).team(2))?;
    stage.world.order(chaser, Order::Chase(stage.hero_id))?;
    Window::new("Face and chase")?.play(Session::new(stage, ()))
}
