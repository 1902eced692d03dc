//! Chooses a start where the author marked none.

use std::cmp::Reverse;
use std::ops::Range;

use glam::{I64Vec2, IVec2, Vec2};
use heading::{Blocks, Cell, Map};
use heading_art::Stamp;

use crate::grids::overlay;
use crate::plan::{Content, Plan};
use crate::report::Format;

/// Room beyond this many cells on every side is no better.
const AMPLE: i32 = 4;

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
    let IVec2 { x: width, y: height } = map.cells().as_ivec2();
    let has_tile = |cell: IVec2| drawn.get((cell.y * width + cell.x) as usize) == Some(&true);
    let mut area = largest_area(map, has_tile);
    if area.is_empty() {
        let mut centres = (0..height).flat_map(|y| (0..width).map(move |x| map.centre_of([x, y])));
        return centres.find(|&centre| !map.is_solid(centre, Blocks::BODIES));
    }
    let cells = || area.iter().flat_map(Run::cells);
    let middle = (cells().map(|cell| cell.as_i64vec2()).sum::<I64Vec2>() / cells().count() as i64)
        .as_ivec2();

    let merit = |cell: IVec2, room| (has_tile(cell), room, Reverse(cell.distance_squared(middle)));
    let mut best = ((false, 0, Reverse(0)), middle);
    // Room is dear to measure, so rows near the middle go first, and then few cells could win.
    area.sort_by_key(|run| run.y.abs_diff(middle.y));
    area.iter().flat_map(Run::cells).for_each(|cell| {
        if merit(cell, AMPLE) > best.0 {
            let merit = merit(cell, room(map, cell));
            if merit > best.0 {
                best = (merit, cell);
            }
        }
    });
    Some(map.centre_of(best.1))
}

#[inline]
fn is_open(map: &Map, cell: IVec2) -> bool {
    match map.cell(cell) {
        Cell::Empty => true,
        Cell::Full(blocks) => !blocks.contains(Blocks::BODIES),
        Cell::Shaped | Cell::Door => false,
    }
}

/// A cell's distance from a wall, counting diagonal steps as one.
fn room(map: &Map, cell: IVec2) -> i32 {
    let is_clear = |&reach: &i32| {
        let ring = |along| [[along, -reach], [reach, along], [-along, reach], [-reach, -along]];
        (-reach..reach).flat_map(ring).all(|step| is_open(map, cell + IVec2::from(step)))
    };
    (1..AMPLE).find(|reach| !is_clear(reach)).unwrap_or(AMPLE)
}

/// Open cells side by side.
struct Run {
    y: i32,
    columns: Range<i32>,
}

impl Run {
    fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.columns.clone().map(|x| IVec2::new(x, self.y))
    }
}

/// The connected open cells with the most tiles, or failing that the most cells.
fn largest_area(map: &Map, has_tile: impl Fn(IVec2) -> bool) -> Vec<Run> {
    let IVec2 { x: width, y: height } = map.cells().as_ivec2();
    let (mut runs, mut row_above) = (Vec::<Run>::new(), 0..0);
    // For each run, an earlier one in the same area, or itself if it is the first.
    let mut links = Vec::<usize>::new();
    let mut open = Vec::new();
    for y in 0..height {
        open.clear();
        open.extend((0..width).map(|x| is_open(map, IVec2::new(x, y))));
        let (row_start, mut x) = (runs.len(), 0);
        for alike in open.chunk_by(PartialEq::eq) {
            let columns = x..x + alike.len() as i32;
            x = columns.end;
            if !alike[0] {
                continue;
            }
            let new = runs.len();
            links.push(new);
            for above in row_above.clone().take_while(|&run| runs[run].columns.start < columns.end)
            {
                if runs[above].columns.end > columns.start {
                    let (one, other) =
                        (first_in_area(&mut links, above), first_in_area(&mut links, new));
                    links[one.max(other)] = one.min(other);
                }
                row_above.start = above;
            }
            runs.push(Run { y, columns });
        }
        row_above = row_start..runs.len();
    }

    let mut sizes = vec![(0_u32, 0_u32); runs.len()];
    for (index, run) in runs.iter().enumerate() {
        links[index] = links[links[index]];
        let (tiles, cells) = &mut sizes[links[index]];
        *tiles += run.cells().filter(|&cell| has_tile(cell)).count() as u32;
        *cells += run.columns.len() as u32;
    }
    let largest = (0..sizes.len()).rev().max_by_key(|&first| sizes[first]);
    let mut areas = links.into_iter();
    runs.retain(|_| areas.next() == largest);
    runs
}

/// Follows the links, and shortens them on the way.
fn first_in_area(links: &mut [usize], mut run: usize) -> usize {
    while links[run] != run {
        links[run] = links[links[run]];
        run = links[run];
    }
    run
}
