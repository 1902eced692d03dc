//! Puts walls into a map.

use glam::{IVec2, UVec2, Vec2};
use heading::{Blocks, Map};

use super::survey::{Fill, Outline};
use crate::grids::overlay;
use crate::limits::{Budget, SIDES_IN_A_CELL, check_sides};
use crate::marker::{SQUARE, span};
use crate::plan::Plan;

pub(super) fn map(
    plan: &Plan,
    fills: &[Fill<'_>],
    outlines: &[Outline],
    budget: &mut Budget,
) -> Result<Map, String> {
    // The finest grid with walls on it keeps the most of them as full cells.
    let tile = fills.iter().map(|fill| fill.grid.cell).reduce(Vec2::min).unwrap_or(plan.cell);
    let cells = (plan.size / tile - ROUNDING).ceil().as_uvec2().max(UVec2::ONE);
    check_sides(cells)?;

    let mut full = vec![Blocks::NONE; cells.element_product() as usize];
    let mut off_grid = Vec::new();
    for fill in fills {
        let shift = (fill.grid.origin - plan.origin) / tile;
        if fill.grid.cell == tile && shift == shift.round() {
            overlay(
                (&mut full, cells.x),
                (&fill.blocks, fill.grid.cells.x),
                shift.as_ivec2(),
                Blocks::insert,
            );
        } else {
            for run in runs(fill) {
                budget.corners.spend(4)?;
                off_grid.push(run);
            }
        }
    }
    let mut shaped = Vec::new();
    for outline in outlines.iter().chain(&off_grid) {
        let Some((first, end)) = whole_cells(outline, |point| (point - plan.origin) / tile) else {
            shaped.push(outline);
            continue;
        };
        let (first, end) = (first.min(cells).as_usizevec2(), end.min(cells).as_usizevec2());
        budget.covered_cells.spend((end - first).element_product() as u64)?;
        for row in full.chunks_mut(cells.x as usize).take(end.y).skip(first.y) {
            row[first.x..end.x].iter_mut().for_each(|cell| *cell |= outline.blocks);
        }
    }
    let in_cells = |point: Vec2| ((point - plan.origin) / tile).clamp(Vec2::ZERO, cells.as_vec2());
    spend(&shaped, in_cells, cells, budget)?;

    let blocks = |cell: IVec2| full[cell.y as usize * cells.x as usize + cell.x as usize];
    let map = Map::from_fn(cells, tile, blocks).and_then(|map| map.with_origin(plan.origin));
    drop(full);
    let mut map = map.map_err(|error| error.to_string())?;
    for Outline { points, closed, blocks } in
        shaped.into_iter().filter(|outline| outline.points.len() > 1)
    {
        let added = if *closed {
            map.add_polygon(points, *blocks)
        } else {
            map.add_polyline(points, *blocks)
        };
        added.map_err(|error| format!("the wall at {} can't be used: {error}", points[0]))?;
    }
    Ok(map)
}

/// The part of a cell that is put down to rounding, where a size is divided by a tile's.
pub(super) const ROUNDING: f32 = 1e-3;

/// The first cell and the end of an outline that is a box of whole cells, as most are.
fn whole_cells(outline: &Outline, in_cells: impl Fn(Vec2) -> Vec2) -> Option<(UVec2, UVec2)> {
    let [a, b, c, d] = <[Vec2; 4]>::try_from(&outline.points[..]).ok()?.map(in_cells);
    let others = [Vec2::new(a.x, c.y), Vec2::new(c.x, a.y)];
    let upright = [b, d] == others || [d, b] == others;
    let on_grid = [a, c].iter().all(|&corner| corner.as_ivec2().as_vec2() == corner);
    (outline.closed && upright && on_grid).then(|| (a.min(c).as_uvec2(), a.max(c).as_uvec2()))
}

/// Each stretch of like walls in a row, as one rectangle.
fn runs(fill: &Fill<'_>) -> impl Iterator<Item = Outline> {
    let grid = fill.grid;
    fill.blocks.chunks(grid.cells.x as usize).enumerate().flat_map(move |(y, row)| {
        let mut x = 0;
        row.chunk_by(PartialEq::eq).filter_map(move |run| {
            let (corner, size) = (Vec2::new(x as f32, y as f32), Vec2::new(run.len() as f32, 1.0));
            x += run.len();
            let points =
                || SQUARE.map(|unit| grid.origin + (corner + unit * size) * grid.cell).into();
            (!run[0].is_empty()).then(|| Outline { points: points(), closed: true, blocks: run[0] })
        })
    })
}

/// Pays for the outlines before any is built, so that too much is refused quickly.
fn spend(
    outlines: &[&Outline],
    in_cells: impl Fn(Vec2) -> Vec2,
    cells: UVec2,
    budget: &mut Budget,
) -> Result<(), String> {
    let count = if outlines.is_empty() { 0 } else { cells.element_product() as usize };
    let mut crowding = vec![0_u16; count];
    for Outline { points, closed, .. } in outlines {
        let Some((low, high)) = span(points) else { continue };
        if *closed {
            budget
                .covered_cells
                .spend((in_cells(high) - in_cells(low) + 1.0).element_product() as u64)?;
        }
        let ends = points.iter().skip(1).chain(points.first().filter(|_| *closed));
        for (from, to) in points.iter().zip(ends).map(|(&from, &to)| (in_cells(from), in_cells(to)))
        {
            let steps = (to - from).abs().max_element() as u32 + 1;
            budget.corners.spend(u64::from(steps) - 1)?;
            let samples = (0..steps).map(|step| from.lerp(to, (step as f32 + 0.5) / steps as f32));
            for sample in
                samples.filter(|at| at.min_element() > 0.0 && at.cmplt(cells.as_vec2()).all())
            {
                let cell = sample.as_uvec2();
                let sides = &mut crowding[(cell.y * cells.x + cell.x) as usize];
                *sides += 1;
                if *sides > SIDES_IN_A_CELL {
                    return Err(format!(
                        "shaped walls are past the limit of {SIDES_IN_A_CELL} sides in one cell, at {}",
                        points[0]
                    ));
                }
            }
        }
    }
    Ok(())
}
