//! A hull can't turn into a wall or through one.

use heading::{Blocks, Body, Shape, Turn};

use crate::level::Level;
use crate::reference::Figure;
use crate::sliding::checked_move;
use crate::{DT, for_seeds};

#[test]
fn a_hull_that_drives_and_turns_stays_clear_of_walls() {
    for_seeds(260, |chance| {
        let level = chance.plan().build();
        let shape = chance.hull(level.unit());
        let Some(mut body) = chance.body(&level, shape) else { return };
        for _ in 0..50 {
            let degrees = chance.magnitude(0.1, 179.0) * chance.pick(&[1.0, -1.0]);
            body = checked_turn(&level, body, degrees as f32);
            let speed = chance.speed() * chance.pick(&[1.0, 1.0, -1.0]);
            body = checked_move(&level, body.moving(body.heading.direction() * speed as f32), DT);
        }
    });
}

fn checked_turn(level: &Level, before: Body, degrees: f32) -> Body {
    let mut after = before;
    let turned = level.map.turn(&mut after, Turn::from_degrees(degrees));
    let story = || format!("{before:?} asked for {degrees}°, turned {turned:?}, became {after:?}");
    level.assert_clear(&after, &before);
    let share = turned.to_degrees() / degrees;
    assert!((0.0..1.0001).contains(&share), "{}", story());
    assert!(
        after.heading == before.heading + turned && after.velocity == before.velocity,
        "{}",
        story()
    );

    let disc = |radius| Figure::of(&Body::circle(before.position, radius));
    if level.depth(&disc(before.shape.reach()), Blocks::BODIES) < -level.tolerance() {
        assert!(share > 0.9999 && after.position == before.position, "hindered: {}", story());
    } else if after.position == before.position {
        for sixteenth in 1..16u8 {
            let part = Turn::from_degrees(turned.to_degrees() * f32::from(sixteenth) / 16.0);
            let depth = level.overlap(&before.facing(before.heading + part));
            assert!(depth <= level.tolerance(), "swung {depth} through a wall: {}", story());
        }
    } else if let Shape::Hull { size, .. } = before.shape {
        // A hop across even the thinnest wall would carry the centre over it.
        let eased = level.offset(before.position.as_dvec2(), after.position.as_dvec2());
        let depth = level.depth_along(&disc(0.0), eased, Blocks::BODIES);
        let bent = eased.length() > f64::from(size.min_element());
        assert!(depth < 0.0 || bent && eases_round(level, before, degrees), "hopped: {}", story());
    }
    after
}

/// Whether the centre's way is clear when it is followed through ever larger parts of the turn.
fn eases_round(level: &Level, before: Body, degrees: f32) -> bool {
    let centre = |part: u16| {
        let mut body = before;
        level.map.turn(&mut body, Turn::from_degrees(degrees * f32::from(part) / 256.0));
        body.position.as_dvec2()
    };
    (0..256).map(|part| [centre(part), centre(part + 1)]).all(|[from, to]| {
        level.depth_along(&Figure::point(from), level.offset(from, to), Blocks::BODIES) < 0.0
    })
}
