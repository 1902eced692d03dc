//! Asteroids controls: up thrusts, the ship coasts, and what leaves one side comes in at the other.

use heading::{Actor, Map, TurnRate};
use heading_play::{Error, Session, Stage, Window, Zoom};
use heading_view::Theme;

fn main() -> Result<(), Error> {
    let space = Map::new([24, 14], [32.0, 32.0])?.wrapping(true);
    let ship = Actor::thrust([384.0, 224.0]).accel(300.0).turn_rate(TurnRate::from_degrees(120.0));
    let mut stage = Stage::new(space, ship.speed(400.0).half_life(4.0))?;
    stage.zoom = Zoom::WholeMap;
    stage.theme = Theme::space;
    Window::new("Thrust")?.play(Session::new(stage, ()))
}
