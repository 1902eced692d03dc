//! Doors that move, and cells that change, are as solid as any wall and trap nobody.

use heading::{Axis, Blocks, Door, IVec2};

use crate::level::{Plan, cells};
use crate::sliding::checked_move;
use crate::{DT, for_seeds};

#[test]
fn a_moving_door_is_solid_as_far_as_it_is_shut_and_never_shuts_on_a_body() {
    for_seeds(130, |chance| {
        let mut plan = chance.empty_plan(IVec2::splat(5));
        plan.wraps = plan.padding == IVec2::ZERO && chance.one_in(3);
        for cell in cells(IVec2::ZERO, plan.cells) {
            match chance.whole(0, 7) {
                0 => plan.full.push((cell, Blocks::ALL)),
                1 | 2 => plan.doors.push((cell, chance.pick(&[Axis::X, Axis::Y]), 0.0)),
                _ => {}
            }
        }
        let mut level = plan.build();
        let padding = level.plan.padding;
        for &(cell, axis, _) in &level.plan.doors {
            let mut door = chance.pick(&[Door::new(axis), Door::new(axis).automatic()]);
            door.duration = chance.magnitude(0.01, 0.5) as f32;
            level.map.add_door(padding + cell, door).unwrap();
        }
        let shape = chance.shape(level.unit() / 2.0);
        let Some(mut body) = chance.body(&level, shape) else { return };
        for _ in 0..100 {
            level.map.open_door(padding + chance.cell(level.plan.cells));
            level.map.shut_door(padding + chance.cell(level.plan.cells));
            level.map.step_doors(DT, [&body]);
            for (cell, _, openness) in &mut level.plan.doors {
                *openness = level.map.door(padding + *cell).unwrap().openness();
            }
            level.walls = level.plan.walls();
            level.assert_clear(&body, &body);
            body = checked_move(&level, body.moving(chance.velocity()), DT);
        }
    });
}

#[test]
fn the_next_move_knows_of_an_edited_cell() {
    for_seeds(100, |chance| {
        let mut level = Plan { shapes: Vec::new(), ..chance.plan() }.build();
        let shape = chance.shape(level.unit());
        let Some(mut body) = chance.body(&level, shape) else { return };
        for _ in 0..50 {
            let cell = chance.cell(level.plan.cells);
            level.set(cell, chance.pick(&[Blocks::ALL, Blocks::NONE, Blocks::SIGHT]));
            if level.overlap(&body) > level.tolerance() / 4.0 {
                level.set(cell, Blocks::NONE);
            }
            body = checked_move(&level, body.moving(chance.velocity()), DT);
        }
    });
}
