//! Hangs doors, which take whole cells, in doorways, which may be drawn anywhere.

use glam::{IVec2, Vec2};
use heading::{Axis, Blocks, Cell, Door, Error, Map};

use super::lay::ROUNDING;
use super::survey::Doorway;
use crate::limits::Budget;
use crate::marker::SQUARE;

/// How far, in cells, a hand-drawn jamb may stray from its door.
const SLACK: f32 = 0.125;

/// Hangs the doors, and warns of those that aren't as they were drawn.
pub(super) fn hang_all(
    doorways: &mut [Doorway],
    map: &mut Map,
    budget: &mut Budget,
    warnings: &mut Vec<String>,
) -> Result<(), String> {
    let (first, end) = (map.origin(), map.origin() + map.size());
    for Doorway { low, high } in &*doorways {
        let cells = ((high.clamp(first, end) - low.clamp(first, end)) / map.tile()).round();
        // The survey paid for one.
        budget.doors.spend((cells.max(Vec2::ONE).element_product() - 1.0) as u64)?;
    }
    // The map lists its doors row by row, so any other order would cost their square.
    doorways.sort_by(|a, b| a.low.y.total_cmp(&b.low.y));
    let (mut left_out, mut moved) = (Vec::new(), Vec::new());
    for doorway in &*doorways {
        match hang(doorway, map) {
            Ok(Hung::AsDrawn) => {}
            Ok(Hung::Moved) => moved.push(doorway.low),
            Ok(Hung::Not) => left_out.push(doorway.low),
            Err(error) => {
                return Err(format!("the door at {} can't be used: {error}", doorway.low));
            }
        }
    }
    for (places, fate) in [
        (left_out, "are left out, as they are not on open floor"),
        (moved, "are off the grid, and move to the nearest whole cells"),
    ] {
        if let Some(Vec2 { x, y }) = places.first() {
            warnings.push(format!("{} of the doors {fate}; the first is at {x},{y}", places.len()));
        }
    }
    Ok(())
}

enum Hung {
    AsDrawn,
    Moved,
    Not,
}

/// Makes a door of each cell whose centre is in the doorway, or else of the one at its middle. A
/// door never opens a wall, as `door` often marks a way to another level. But one that is off the
/// grid is shifted onto it: it takes the end of one jamb, and the other is lengthened to meet it.
fn hang(doorway: &Doorway, map: &mut Map) -> Result<Hung, Error> {
    let (origin, tile) = (map.origin(), map.tile());
    let in_cells = |point: Vec2| (point - origin) / tile;
    let (low, high) = (in_cells(doorway.low), in_cells(doorway.high));
    let (first, last) = ((low - 0.5).ceil(), (high - 0.5 - ROUNDING).floor());
    let (middle, holds_no_centre) = (low.midpoint(high).floor(), first.cmpgt(last));
    let first = Vec2::select(holds_no_centre, middle, first).as_ivec2().max(IVec2::ZERO);
    let last = Vec2::select(holds_no_centre, middle, last).as_ivec2();
    let last = last.min(map.cells().as_ivec2() - 1);
    if first.cmpgt(last).any() {
        return Ok(Hung::Not);
    }
    let axis = axis(map, [first, last], doorway.high - doorway.low);
    let (along, across) = (axis as usize, 1 - axis as usize);
    let off_grid =
        low != high && [low, high].iter().any(|at| !at.abs_diff_eq(at.round(), ROUNDING));
    let is_jamb = |(a, b, _): (Vec2, Vec2, Blocks)| {
        let (least, most) = (in_cells(a.min(b)), in_cells(a.max(b)));
        let in_line = least[across] >= low[across] - SLACK && most[across] <= high[across] + SLACK;
        in_line && (most[along] <= low[along] + SLACK || least[along] >= high[along] - SLACK)
    };

    let mut hung: Option<[IVec2; 2]> = None;
    for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
        match map.cell(cell) {
            Cell::Door => {}
            Cell::Full(_) => continue,
            Cell::Shaped if !(off_grid && map.edges(cell).all(is_jamb)) => continue,
            Cell::Empty | Cell::Shaped => map.add_door(cell, Door::new(axis).automatic())?,
        }
        hung = Some(hung.map_or([cell; 2], |[first, last]| [first.min(cell), last.max(cell)]));
    }
    let Some([first, last]) = hung else { return Ok(Hung::Not) };
    if !off_grid {
        return Ok(Hung::AsDrawn);
    }
    let inside = [low, high].map(|at| at.clamp(Vec2::ZERO, map.cells().as_vec2()));
    lengthen_jambs(map, along, inside, [first, last])?;
    // A thin door across the middle of its cells is just what the map makes.
    let (from_low, from_high) = (first.as_vec2() - low, (last + 1).as_vec2() - high);
    let shifts = [from_low[along], from_high[along], from_low[across] + from_high[across]];
    Ok(if shifts.iter().all(|shift| shift.abs() <= ROUNDING) { Hung::AsDrawn } else { Hung::Moved })
}

/// The way that the cells run, or else that which has walls at its ends.
fn axis(map: &Map, [first, last]: [IVec2; 2], size: Vec2) -> Axis {
    let merit = |&axis: &Axis| {
        let (index, step) = (axis as usize, IVec2::AXES[axis as usize]);
        let ends = [first - step, last + step].into_iter();
        let jambs = ends.filter(|&cell| map.cell(cell) != Cell::Empty).count();
        ((last - first)[index], jambs, size[index])
    };
    if merit(&Axis::X) >= merit(&Axis::Y) { Axis::X } else { Axis::Y }
}

/// Walls up the gap between each end of a doorway, measured in cells, and the door's slabs.
fn lengthen_jambs(
    map: &mut Map,
    along: usize,
    [low, high]: [Vec2; 2],
    [first, last]: [IVec2; 2],
) -> Result<(), Error> {
    let step = IVec2::AXES[along];
    let (start, end) = (first[along] as f32, last[along] as f32 + 1.0);
    for (beside, from, to) in [
        (first - step, low[along].min(start - SLACK), start),
        (last + step, end, high[along].max(end + SLACK)),
    ] {
        if map.cell(beside) == Cell::Shaped {
            let (mut least, mut most) =
                (low.min(first.as_vec2() + 0.5), high.max(last.as_vec2() + 0.5));
            (least[along], most[along]) = (from, to);
            let corner = |unit: Vec2| map.origin() + (least + unit * (most - least)) * map.tile();
            let corners = SQUARE.map(corner);
            map.add_polygon(&corners, Blocks::ALL)?;
        }
    }
    Ok(())
}
