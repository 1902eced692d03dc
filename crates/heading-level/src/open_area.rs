//! Chooses a start where the author marked none.

use std::cmp::Reverse;

use glam::{IVec2, Vec2};
use heading::{Blocks, Cell, Map};
use heading_art::Stamp;

use crate::level::Format;
use crate::plan::{Content, Plan, overlay};

/// Room beyond this many cells on every side is no better.
const AMPLE: u8 = 4;

/// Which cells of a Tiled map have a tile. The bare space round a dungeon is often larger than
/// its rooms, and is no place to start.
pub(crate) fn drawn(plan: &Plan, map: &Map) -> Vec<bool> {
    if !matches!(plan.format, Format::TiledXml | Format::TiledJson) {
        return Vec::new();
    }
    let mut drawn = vec![false; map.cells().element_product() as usize];
    for layer in &plan.layers {
        if let Content::Cells(_, grid) = &layer.content {
            let shift = ((grid.origin - map.origin()) / map.tile()).round().as_ivec2();
            overlay(
                (&mut drawn, map.cells().x),
                (&grid.stamps, grid.cells.x),
                shift,
                |drawn, stamp| *drawn |= stamp != Stamp::EMPTY,
            );
        }
    }
    drawn
}

/// The centre of a cell with room round it, near the middle of the largest open area.
pub(crate) fn roomiest(map: &Map, drawn: &[bool]) -> Option<Vec2> {
    let cells = map.cells().as_ivec2();
    // A closed border saves checking for the edge.
    let stride = cells.x as usize + 2;
    let cell_of = |index: usize| IVec2::new((index % stride) as i32, (index / stride) as i32) - 1;
    let all = || (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| IVec2::new(x, y)));
    let mut room = vec![0_u8; stride * (cells.y as usize + 2)];
    let mut has_tile = vec![false; room.len()];
    for (number, cell) in all().enumerate() {
        let index = (cell.y as usize + 1) * stride + cell.x as usize + 1;
        let open = match map.cell(cell) {
            Cell::Empty => true,
            Cell::Full(blocks) => !blocks.contains(Blocks::BODIES),
            Cell::Shaped | Cell::Door => false,
        };
        room[index] = if open { AMPLE } else { 0 };
        has_tile[index] = drawn.get(number) == Some(&true);
    }

    let area = largest_area(&room, &has_tile, stride);
    if area.is_empty() {
        return all()
            .map(|cell| map.centre_of(cell))
            .find(|&centre| !map.is_solid(centre, Blocks::BODIES));
    }
    measure_room(&mut room, stride);
    let sum = area.iter().map(|&index| cell_of(index as usize).as_i64vec2()).sum::<glam::I64Vec2>();
    let middle = (sum / area.len() as i64).as_ivec2();
    let best = area.iter().map(|&index| index as usize).max_by_key(|&index| {
        (has_tile[index], room[index], Reverse(cell_of(index).distance_squared(middle)))
    });
    best.map(|index| map.centre_of(cell_of(index)))
}

/// The connected open cells with the most tiles, or failing that the most cells.
fn largest_area(room: &[u8], has_tile: &[bool], stride: usize) -> Vec<u32> {
    let mut unseen: Vec<_> = room.iter().map(|&room| room > 0).collect();
    let (mut best, mut best_tiles, mut area) = (Vec::new(), 0, Vec::new());
    for seed in 0..unseen.len() {
        if !std::mem::take(&mut unseen[seed]) {
            continue;
        }
        area.clear();
        area.push(seed as u32);
        let (mut next, mut tiles) = (0, 0);
        while let Some(index) = area.get(next).map(|&index| index as usize) {
            next += 1;
            tiles += usize::from(has_tile[index]);
            for neighbour in [index - 1, index + 1, index - stride, index + stride] {
                if std::mem::take(&mut unseen[neighbour]) {
                    area.push(neighbour as u32);
                }
            }
        }
        if (tiles, area.len()) > (best_tiles, best.len()) {
            best_tiles = tiles;
            std::mem::swap(&mut best, &mut area);
        }
    }
    best
}

/// Lowers each cell to its distance from a wall, counting diagonal steps as one.
fn measure_room(room: &mut [u8], stride: usize) {
    let steps = [1, stride - 1, stride, stride + 1];
    let inner = stride + 1..room.len() - stride - 1;
    for index in inner.clone() {
        room[index] =
            steps.iter().fold(room[index], |least, step| least.min(room[index - step] + 1));
    }
    for index in inner.rev() {
        room[index] =
            steps.iter().fold(room[index], |least, step| least.min(room[index + step] + 1));
    }
}
