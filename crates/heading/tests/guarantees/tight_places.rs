//! Joins, wedges, corridors and corners, built so that the right answer is known.

use heading::glam::DVec2;
use heading::{Angle, Blocks, Body, IVec2, Shape, Vec2};

use crate::chance::Chance;
use crate::level::{Plan, cells};
use crate::reference::{Figure, Wall, direction, rectangle};
use crate::sliding::checked_move;
use crate::{DT, for_seeds};

/// Adds a straight wall in pieces: its face runs through `start` along `along`, with `out` in front.
fn add_jointed_wall(plan: &mut Plan, chance: &mut Chance, start: DVec2, along: DVec2, out: DVec2) {
    let mut from = -14.0;
    while from < 14.0 {
        let to = from + chance.between(0.2, 3.0);
        let overlap = chance.pick(&[0.0, 0.0, 0.1]);
        let corners =
            rectangle(DVec2::new(from - overlap, 0.0), DVec2::new(to, chance.between(0.1, 1.5)));
        let corners = corners.map(|corner| start + along * corner.x - out * corner.y);
        let solid = !chance.one_in(4);
        plan.add(&corners[..if solid { 4 } else { 2 }], solid);
        from = to;
    }
}

/// Fills the cells that lie at least `gap` tiles from the middle toward `side`, but for a few
/// behind the face, and makes some of them from two triangles.
fn add_tiled_wall(plan: &mut Plan, chance: &mut Chance, side: DVec2, gap: f64) {
    for cell in cells(IVec2::ZERO, plan.cells) {
        let depth = (cell.as_dvec2() + 0.5 - plan.cells.as_dvec2() / 2.0).dot(side) - gap;
        if !(0.0..2.0).contains(&depth) || depth > 1.0 && chance.one_in(2) {
            continue;
        }
        let [a, b, c, d] = rectangle(cell.as_dvec2(), cell.as_dvec2() + 1.0);
        match chance.one_in(4) {
            true => plan
                .shapes
                .extend([[a, b, c], [a, c, d]].map(|half| Wall::new(&half, true, Blocks::ALL))),
            false => plan.full.push((cell, Blocks::ALL)),
        }
    }
}

/// A level whose middle is a grid corner, a direction, and whether it is one to build with tiles.
fn site(chance: &mut Chance) -> (Plan, Angle, bool) {
    let tiled = chance.one_in(3);
    let heading =
        if tiled { Angle::from_bits(chance.pick(&[0, 1, 2, 3]) << 30) } else { chance.angle() };
    (chance.empty_plan(IVec2::splat(36)), heading, tiled)
}

#[test]
fn sliding_over_joins_keeps_all_the_motion_along_the_wall() {
    for_seeds(200, |chance| {
        let (mut plan, heading, tiled) = site(chance);
        let (along, out) = (direction(heading), direction(heading).perp());
        match tiled {
            true => add_tiled_wall(&mut plan, chance, -out, 0.0),
            false => add_jointed_wall(&mut plan, chance, DVec2::ZERO, along, out),
        }
        let level = plan.build();
        let unit = level.unit();
        let shape = chance.shape(unit);
        let start = along * -8.0 + out * (f64::from(shape.reach()) / unit + 0.01);
        let any = chance.angle();
        let mut body =
            Body::new(level.middle_plus(start), shape).facing(chance.pick(&[heading, any]));
        let (mut gone, mut pace) = (0.0, 0.0);
        for _ in 0..40 {
            gone += pace;
            pace = chance.magnitude(0.01, 8.0);
            if gone + pace > 16.0 {
                break;
            }
            let motion = (along - out * chance.magnitude(0.01, 10.0)) * pace * unit;
            let before = body.moving((motion / f64::from(DT)).as_vec2());
            body = checked_move(&level, before, DT);
            let went = (body.position - before.position).as_dvec2().dot(along);
            let speed = body.velocity.as_dvec2().dot(along) * f64::from(DT);
            // Rounding a piece's corners to `f32` tilts its face a little.
            let slack = motion.length() * (1e-5 + level.rounding() / (0.1 * unit));
            assert!(
                (went - pace * unit).abs() <= slack + level.tolerance(),
                "went {went} of {}: {before:?}",
                pace * unit,
            );
            assert!(
                (speed - pace * unit).abs() <= slack,
                "kept {speed} of {}: {before:?}",
                pace * unit
            );
        }
    });
}

#[test]
fn a_body_passes_a_corridor_exactly_as_wide_as_itself() {
    for_seeds(300, |chance| {
        let (mut plan, heading, tiled) = site(chance);
        let (along, across) = (direction(heading), direction(heading).perp());
        let tile_across = (plan.tile.as_dvec2() * across).length() / plan.unit();
        let tiles = f64::from(chance.whole(1, 3));
        let width = if tiled { tiles * tile_across } else { chance.between(0.2, 3.0) };
        if tiled {
            add_tiled_wall(&mut plan, chance, -across, 0.0);
            add_tiled_wall(&mut plan, chance, across, tiles);
        } else {
            add_jointed_wall(&mut plan, chance, DVec2::ZERO, along, across);
            add_jointed_wall(&mut plan, chance, across * width, along, -across);
        }
        let level = plan.build();
        let (unit, wide) = (level.unit(), (width * level.unit()) as f32);
        let hull = Shape::hull([chance.between(0.3, 2.0) as f32 * unit as f32, wide]);
        let shape = chance.pick(&[Shape::circle(wide / 2.0), hull]);
        // In a corridor of shapes it starts outside the mouth, if the level has room.
        let back = if tiled || wide > 2.0 * unit as f32 { 10.0 } else { 15.5 };
        let mut body = Body::new(level.middle_plus(across * width / 2.0 - along * back), shape)
            .facing(heading);
        let is_outside = back > 10.0;
        if is_outside {
            // It enters in one move, since rounding would spoil its aim over many small ones.
            body = checked_move(&level, body.moving((along * 3.0 * unit).as_vec2()), 1.0);
        }
        let (start, pace) = (body.position, chance.magnitude(0.05, 20.0));
        let lean = if is_outside { 0.0 } else { chance.pick(&[0.0, 0.3, -2.0]) };
        let moves = (20.0 / pace) as u32;
        let velocity = ((along + across * lean) * pace * unit / f64::from(DT)).as_vec2();
        for _ in 0..moves {
            let before = body.moving(velocity);
            body = before;
            level.map.slide(&mut body, DT);
            level.assert_clear(&body, &before);
        }
        let went = (body.position - start).as_dvec2().dot(along) / unit;
        let wanted = pace * f64::from(moves);
        assert!(
            went > 0.98 * wanted,
            "went {went} of {wanted} from {start} under {velocity}: {body:?}",
        );
    });
}

#[test]
fn a_body_pushed_into_a_wedge_rests_on_the_same_bits() {
    for_seeds(400, |chance| {
        let (mut plan, heading, _) = site(chance);
        let inward = direction(heading);
        let any = chance.between(8.0, 85.0) as f32;
        let half = chance.pick(&[45.0, any, any]);
        let turned = |degrees: f32| inward.rotate(direction(Angle::from_degrees(degrees)));
        let [left, right] = [turned(180.0 - half) * 15.0, turned(180.0 + half) * 15.0];
        match chance.whole(0, 2) {
            0 => plan.add(&[left, DVec2::ZERO, right], false),
            1 => plan.add(
                &[left, DVec2::ZERO, right, right + inward, inward * 2.0, left + inward],
                true,
            ),
            _ => [left, right].iter().for_each(|&side| plan.add(&[side, side * -0.1], false)),
        }
        let level = plan.build();
        let shape = chance.shape(level.unit() / 2.0);
        let mut body = Body::new(level.middle_plus(inward * -10.0), shape).facing(chance.angle());
        // Any push between the two faces' normals leads to the tip and holds the body there.
        let way = turned((90.0 - half) * chance.between(-0.9, 0.9) as f32);
        for _ in 0..20 {
            body.velocity = (way * 100.0 * level.unit()).as_vec2();
            level.map.slide(&mut body, 1.0);
        }
        let push = (way * chance.speed()).as_vec2();
        let rest = checked_move(&level, body.moving(push), DT);
        let next = checked_move(&level, rest.moving(push), DT);
        assert_eq!(
            (next.position, next.velocity),
            (rest.position, Vec2::ZERO),
            "{rest:?} under {push}"
        );
        let deeper = Figure::of(&rest).swept(inward * 20.0 * level.tolerance());
        assert!(level.depth(&deeper, Blocks::BODIES) > 0.0, "{rest:?} stopped short of the tip");
    });
}

#[test]
fn a_circle_meets_a_corner_as_a_circle() {
    for_seeds(300, |chance| {
        let mut plan = chance.empty_plan(IVec2::splat(12));
        match chance.one_in(2) {
            true => plan.full.push((IVec2::splat(6), Blocks::ALL)),
            false => plan.add(&rectangle(DVec2::ZERO, DVec2::splat(0.7)), true),
        }
        let level = plan.build();
        // It is aimed to touch the corner with this normal.
        let normal = direction(Angle::from_degrees(chance.between(185.0, 265.0) as f32));
        let way =
            -normal.rotate(direction(Angle::from_degrees(chance.between(-60.0, 60.0) as f32)));
        let radius = chance.between(0.3, 2.0);
        let body =
            Body::circle(level.middle_plus(normal * radius - way), (radius * level.unit()) as f32);
        let motion = (way * 2.0 * level.unit()).as_vec2();
        let contact = level.map.slide(&mut body.moving(motion), 1.0).contacts()[0];
        let slack = 4.0 * level.tolerance();
        assert!(
            contact.normal.as_dvec2().distance(normal) * radius * level.unit() < slack,
            "{contact:?} is not {normal}"
        );
        assert!(f64::from(contact.point.distance(level.middle_plus(DVec2::ZERO))) < slack);
    });
}

#[test]
fn nothing_passes_between_walls_that_touch_at_a_corner() {
    for_seeds(100, |chance| {
        // A diagonal of squares and lines, each touching the next at one point.
        let mut plan = chance.empty_plan(IVec2::splat(10));
        let mirrored = chance.one_in(2);
        let place = |x: f64, y: f64| DVec2::new(if mirrored { 10.0 - x } else { x }, y);
        for i in (0..10).map(f64::from) {
            let (a, b) = (place(i, i), place(i + 1.0, i + 1.0));
            match chance.whole(0, 3) {
                0 => plan.shapes.push(Wall::new(&[a, b], false, Blocks::ALL)),
                1 => plan.shapes.push(Wall::new(&[a, b, place(i, i + 1.0)], true, Blocks::ALL)),
                _ => plan.full.push((a.min(b).as_ivec2(), Blocks::ALL)),
            }
        }
        let level = plan.build();
        let point = |x, y| level.plan.point(place(x, y)).as_vec2();
        for _ in 0..50 {
            let join = f64::from(chance.whole(3, 7));
            let any = chance.pair(0.05, 2.9);
            let away = chance.pick(&[DVec2::ONE, DVec2::splat(0.5), DVec2::new(2.0, 1.0), any])
                * chance.pick(&[1.0, -1.0]);
            let (from, to) =
                (point(join + away.x, join - away.y), point(join - away.x, join + away.y));
            assert!(!level.map.sees(from, to), "{from} sees {to}");
            let hit = level.map.cast_ray(from, to - from, 1.0, Blocks::SHOTS);
            assert!(hit.is_some_and(|hit| hit.distance < 0.52), "{from} to {to} gave {hit:?}");

            let radius = chance.pick(&[0.0, 0.002, 0.04]) * level.unit();
            let velocity = (to - from).normalize() * chance.magnitude(1000.0, 100_000.0) as f32;
            let mut body = Body::circle(from, radius as f32).moving(velocity);
            level.map.slide(&mut body, DT);
            let side = |at: Vec2| {
                (point(10.0, 10.0) - point(0.0, 0.0))
                    .as_dvec2()
                    .normalize()
                    .perp_dot((at - point(0.0, 0.0)).as_dvec2())
            };
            assert!(
                side(body.position) * side(from).signum() > -level.tolerance(),
                "{from} at {velocity} crossed: {body:?}"
            );
        }
    });
}
