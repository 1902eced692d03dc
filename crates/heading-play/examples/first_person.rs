//! Turn and walk in first person. It is the same map and the same tank as from above.

use heading::{Actor, Map, TurnRate};
use heading_play::{Error, Session, Stage, Window};
use heading_view::View;

const LEVEL: &str = "
############
#....#.....#
#..........#
#....#..#..#
##.###.....#
#....#..#..#
#..........#
############";

fn main() -> Result<(), Error> {
    let hero = Actor::tank([48.0, 80.0]).speed(100.0).turn_rate(TurnRate::from_degrees(140.0));
    let mut stage = Stage::new(Map::from_text(LEVEL, 32.0)?, hero)?;
    stage.view = View::FirstPerson;
    Window::new("Turn in first person")?.play(Session::new(stage, ()))
}
