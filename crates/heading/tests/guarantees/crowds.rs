//! In a crowd nobody is pushed into a wall or through one, nor passes through anybody else.

use heading::glam::DVec2;
use heading::{Blocks, Body, Crowd, IVec2, Member, Motion, Shape, Turn, Vec2};

use crate::chance::Chance;
use crate::level::{Level, Plan};
use crate::reference::{Figure, Wall};
use crate::{DT, for_seeds};

fn overlap(level: &Level, a: &Body, b: &Body) -> f64 {
    let (from, to) = (a.position.as_dvec2(), b.position.as_dvec2());
    let apart = level.offset(from, to);
    let gap = apart.length() - f64::from(a.shape.reach() + b.shape.reach());
    if gap > 0.0 {
        return -gap;
    }
    let other = Figure::of(b).moved(from + apart - to);
    Figure::of(a).depth_in(&other.core) + other.radius
}

/// Bodies of mixed shapes and weights that are clear of the walls and of each other.
fn gather(level: &Level, chance: &mut Chance, shape: impl Fn(&mut Chance) -> Shape) -> Vec<Member> {
    let mut members: Vec<Member> = Vec::new();
    for _ in 0..40 {
        let shape = shape(chance);
        let Some(body) = chance.body(level, shape) else { continue };
        if members.iter().all(|member| overlap(level, &member.body, &body) <= 0.0) {
            let weight = chance.pick(&[1.0, 1.0, 0.01, 50.0, f32::INFINITY]);
            members.push(Member { weight, ..Member::new(body, Motion::default()) });
        }
    }
    members
}

fn going(velocity: Vec2) -> Motion {
    Motion { travel: velocity * DT, velocity, ..Motion::default() }
}

/// Steps a crowd, and checks that nobody ends in a wall.
fn step(level: &Level, crowd: &mut Crowd, members: &mut [Member]) {
    let before = members.to_vec();
    crowd.step(&level.map, members, DT);
    for (member, before) in members.iter().zip(before) {
        level.assert_clear(&member.body, &before.body);
    }
}

#[test]
fn a_throng_overlaps_neither_walls_nor_itself_and_is_still_when_nobody_pushes() {
    for_seeds(60, |chance| {
        let level = chance.plan().build();
        let mut members = gather(&level, chance, |chance| chance.shape(level.unit() * 0.7));
        let (mut crowd, goal, top_speed) = (Crowd::default(), chance.point(&level), chance.speed());
        for _ in 0..30 {
            for member in &mut members {
                let (inward, any) = (goal - member.body.position, chance.angle().direction());
                let way = chance.pick(&[inward, inward, any, Vec2::ZERO]).normalize_or_zero();
                member.motion = going(way * (top_speed * chance.between(0.1, 1.0)) as f32);
            }
            step(&level, &mut crowd, &mut members);
            for (index, Member { body, .. }) in members.iter().enumerate() {
                for other in &members[..index] {
                    let depth = overlap(&level, body, &other.body);
                    assert!(
                        depth <= 2.0 * level.tolerance(),
                        "{body:?} is {depth} in {:?}, at up to {top_speed}",
                        other.body
                    );
                }
            }
        }
        members.iter_mut().for_each(|member| member.motion = Motion::default());
        (0..10).for_each(|_| step(&level, &mut crowd, &mut members));
        let rest: Vec<_> = members.iter().map(|member| member.body.position).collect();
        step(&level, &mut crowd, &mut members);
        for (member, rest) in members.iter().zip(rest) {
            assert_eq!(member.body.position, rest, "{:?} creeps", member.body);
        }
    });
}

#[test]
fn no_crush_of_turning_bodies_forces_one_through_a_thin_wall() {
    for_seeds(60, |chance| {
        let mut plan = chance.empty_plan(IVec2::splat(6));
        let fence =
            [DVec2::new(chance.between(1.0, 5.0), -1.0), DVec2::new(chance.between(1.0, 5.0), 7.0)];
        plan.shapes.push(Wall::new(&fence, false, Blocks::ALL));
        let level = plan.build();
        let [top, bottom] = fence.map(|end| level.plan.point(end));
        let side = |body: &Body| (bottom - top).perp_dot(body.position.as_dvec2() - top) > 0.0;
        let mut members = gather(&level, chance, |chance| chance.shape(level.unit() / 2.0));
        let sides: Vec<_> = members.iter().map(|member| side(&member.body)).collect();
        let (mut crowd, push) = (Crowd::default(), chance.velocity());
        for _ in 0..30 {
            for member in &mut members {
                let turn = Turn::from_degrees(chance.between(-20.0, 20.0) as f32);
                member.motion = Motion { turn, ..going(push) };
            }
            step(&level, &mut crowd, &mut members);
            for (member, &began) in members.iter().zip(&sides) {
                assert_eq!(side(&member.body), began, "{member:?} crossed");
            }
        }
    });
}

#[test]
fn bodies_in_a_narrow_corridor_never_change_places() {
    for_seeds(100, |chance| {
        let plan = chance.empty_plan(IVec2::new(24, 1));
        let level = Plan { tile: Vec2::splat(plan.tile.max_element()), ..plan }.build();
        let wide = |chance: &mut Chance| {
            let width = (chance.between(0.55, 1.0) * level.unit()) as f32;
            chance.pick(&[Shape::circle(width / 2.0), Shape::hull([width; 2])])
        };
        let mut members = gather(&level, chance, wide);
        members.sort_by(|a, b| a.body.position.x.total_cmp(&b.body.position.x));
        let mut crowd = Crowd::default();
        for _ in 0..30 {
            members.iter_mut().for_each(|member| member.motion = going(chance.velocity()));
            let before: Vec<_> = members
                .iter()
                .map(|member| (member.body, member.motion.travel, member.weight))
                .collect();
            step(&level, &mut crowd, &mut members);
            for (pair, was) in members.windows(2).zip(before.windows(2)) {
                let (left, right) = (pair[0].body.position, pair[1].body.position);
                let depth = overlap(&level, &was[0].0, &was[1].0);
                assert!(left.x < right.x, "{was:?}, {depth} deep, went to {left} and {right}");
            }
        }
    });
}
