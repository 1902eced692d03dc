//! Tank controls: left and right turn, up and down drive, and walls are slid along.

use heading::{Actor, Map, TurnRate};
use heading_play::{Error, Session, Stage, Window};

const LEVEL: &str = "
################
#..............#
#..##......#...#
#..##......#...#
#.......####...#
#..............#
#....#......##.#
#..............#
################";

fn main() -> Result<(), Error> {
    let map = Map::from_text(LEVEL, 30.0)?;
    let turn_rate = TurnRate::from_radians(6.0);
    let hero = Actor::tank([45.0, 45.0]).radius(6.0).speed(180.0).turn_rate(turn_rate);
    Window::new("Rotate and move")?.play(Session::new(Stage::new(map, hero)?, ()))
}
