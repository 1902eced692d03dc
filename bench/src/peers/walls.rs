//! A scene's walls in the forms that peers take.

use std::collections::BTreeSet;

use heading::{Blocks, IVec2, Vec2};

use crate::scene::{Scene, cells};

/// How full cells are handed to a peer.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Merged into large rectangles.
    Boxes,
    /// Only the faces that touch floor, merged into long lines.
    Outlines,
    /// As parry's own grid shape.
    Voxels,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Outlines, Self::Boxes, Self::Voxels];

    pub fn name(self) -> &'static str {
        match self {
            Self::Boxes => "merged boxes",
            Self::Outlines => "outlines",
            Self::Voxels => "voxels",
        }
    }
}

pub struct Walls {
    pub origin: Vec2,
    pub tile: Vec2,
    /// Full cells, with a ring round the map, whose outside is solid.
    pub cells: Vec<IVec2>,
    /// The same cells as rectangles: centre and half size.
    pub boxes: Vec<(Vec2, Vec2)>,
    /// The same cells as closed loops that turn from x toward y round the solid.
    pub outlines: Vec<Vec<Vec2>>,
    /// Convex walls off the grid, wound as the outlines are.
    pub polygons: Vec<Vec<Vec2>>,
    /// The edges of a level file's shaped cells.
    pub segments: Vec<[Vec2; 2]>,
}

impl Walls {
    /// The walls that block `blocks`.
    pub fn new(scene: &Scene, blocks: Blocks) -> Self {
        let map = &scene.grid;
        let size = map.cells().as_ivec2();
        let solid = |cell: IVec2| {
            cell.min_element() >= -1 && cell.cmple(size).all() && map.full(cell).intersects(blocks)
        };
        let point = |corner: IVec2| map.origin() + corner.as_vec2() * map.tile();
        let full: Vec<_> = cells(IVec2::NEG_ONE, size + 1).filter(|&cell| solid(cell)).collect();
        let boxes = merge(&full, size, solid).into_iter().map(|(start, end)| {
            (point(start).midpoint(point(end)), (point(end) - point(start)) / 2.0)
        });
        let outlines = trace(&full, solid).into_iter();
        let edges = cells(IVec2::ZERO, size).flat_map(|cell| map.edges(cell));
        let mut segments: Vec<_> =
            edges.filter(|edge| edge.2.intersects(blocks)).map(|(a, b, _)| [a, b]).collect();
        // An edge is listed by every cell that it crosses.
        let mut seen = BTreeSet::new();
        segments.retain(|ends| seen.insert(ends.map(|end| end.to_array().map(f32::to_bits))));
        Self {
            origin: map.origin(),
            tile: map.tile(),
            boxes: boxes.collect(),
            outlines: outlines.map(|corners| corners.into_iter().map(point).collect()).collect(),
            cells: full,
            polygons: scene.polygons.clone(),
            segments,
        }
    }
}

/// Covers the solid cells with rectangles, each grown along its row and then downward.
fn merge(full: &[IVec2], size: IVec2, solid: impl Fn(IVec2) -> bool) -> Vec<(IVec2, IVec2)> {
    let index = |cell: IVec2| ((cell.y + 1) * (size.x + 2) + cell.x + 1) as usize;
    let mut taken = vec![false; (size + 2).element_product() as usize];
    let mut boxes = Vec::new();
    for &start in full {
        let free = |cell| solid(cell) && !taken[index(cell)];
        if !free(start) {
            continue;
        }
        let mut end = start + 1;
        while free(IVec2::new(end.x, start.y)) {
            end.x += 1;
        }
        while (start.x..end.x).all(|x| free(IVec2::new(x, end.y))) {
            end.y += 1;
        }
        cells(start, end).for_each(|cell| taken[index(cell)] = true);
        boxes.push((start, end));
    }
    boxes
}

/// Follows each exposed face round its wall, and keeps the corners.
fn trace(full: &[IVec2], solid: impl Fn(IVec2) -> bool) -> Vec<Vec<IVec2>> {
    let mut seen = BTreeSet::new();
    let mut outlines = Vec::new();
    // Every loop has a face that looks toward -y.
    for &first in full.iter().filter(|&&cell| !solid(cell - IVec2::Y)) {
        let (mut cell, mut along) = (first, IVec2::X);
        let mut corners = Vec::new();
        while along != IVec2::X || seen.insert(cell.to_array()) {
            let out = -along.perp();
            let corner = cell + (along + out + 1) / 2;
            if !solid(cell + along) {
                corners.push(corner);
                along = -out;
            } else if solid(cell + along + out) {
                corners.push(corner);
                (cell, along) = (cell + along + out, out);
            } else {
                cell += along;
            }
        }
        if !corners.is_empty() {
            outlines.push(corners);
        }
    }
    outlines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_covers_the_same_area() {
        let walls = Walls::new(&Scene::named("rooms").unwrap(), Blocks::ALL);
        let area = walls.cells.len() as f32 * walls.tile.element_product();
        let boxes = walls.boxes.iter().map(|(_, half)| 4.0 * half.element_product());
        let outlines = walls.outlines.iter().flat_map(|corners| {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0)
        });
        assert_eq!((boxes.sum::<f32>(), outlines.sum::<f32>()), (area, area));
    }
}
