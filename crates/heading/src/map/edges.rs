//! The walls in an area, as edges: the one form that the collision code knows.

use glam::{DVec2, IVec2, Vec2};

use super::{DOOR, Map, mask};
use crate::Blocks;
use crate::bits::floor;
use crate::collide::Edge;

impl Map {
    /// The outline of what is in a shaped or door cell, and what each part stops.
    pub fn edges(&self, cell: impl Into<IVec2>) -> impl Iterator<Item = (Vec2, Vec2, Blocks)> {
        let cell = cell.into();
        let home = self.wrap_cell(cell);
        let shift = self.corner_of(cell - home);
        let sides = if self.holds(home) { self.sides(home) } else { &[] };
        let shaped = sides.iter().filter(|side| !side.hidden).map(|side| (side.edge, side.blocks));
        let door = self.door(home).into_iter().flat_map(move |door| {
            self.door_edges(home, door).into_iter().flatten().map(|edge| (edge, door.blocks))
        });
        shaped.chain(door).map(move |(edge, blocks)| {
            ((edge.start + shift).as_vec2(), (edge.end + shift).as_vec2(), blocks)
        })
    }

    /// Whether a point is inside a wall that stops any of `blocks`.
    #[must_use]
    pub fn is_solid(&self, point: impl Into<Vec2>, blocks: Blocks) -> bool {
        self.buries(point.into().as_dvec2(), blocks)
    }

    #[inline(always)]
    pub(crate) fn buries(&self, point: DVec2, blocks: Blocks) -> bool {
        let cell = floor((point - self.origin) / self.tile);
        let byte = self.byte(cell);
        byte & blocks.bits() != 0
            || (byte & mask(blocks) != 0 && self.shape_holds(cell, point, blocks))
    }

    /// Whether a shape or the door in `cell` holds a point.
    pub(super) fn shape_holds(&self, cell: IVec2, point: DVec2, blocks: Blocks) -> bool {
        let home = self.wrap_cell(cell);
        let point = point - self.corner_of(cell - home);
        match self.door(home) {
            Some(door) => self
                .door_slab(home, door)
                .is_some_and(|[min, max]| point.cmpgt(min).all() && point.cmplt(max).all()),
            None => self.encloses(home, point, blocks),
        }
    }

    /// Visits the edges that stop `blocks` in every cell that a box touches.
    #[inline]
    pub(crate) fn edges_in(
        &self,
        [min, max]: [DVec2; 2],
        blocks: Blocks,
        mut visit: impl FnMut(&Edge, IVec2),
    ) {
        self.cells_with(mask(blocks), [min, max], |cell| {
            let byte = self.byte(cell);
            if byte & blocks.bits() != 0 {
                self.faces(cell, blocks, &mut visit);
            } else {
                self.shaped_edges(cell, byte, blocks, |edge| {
                    let (low, high) = (edge.start.min(edge.end), edge.start.max(edge.end));
                    if (low.cmple(max) & high.cmpge(min)).all() {
                        visit(edge, cell);
                    }
                });
            }
        });
    }

    /// A full cell's faces that no full cell covers. Only convex corners count as corners, so a
    /// flat wall has nothing to catch on.
    #[inline]
    pub(crate) fn faces(&self, cell: IVec2, blocks: Blocks, visit: &mut impl FnMut(&Edge, IVec2)) {
        let open = |x, y| self.byte(cell + IVec2::new(x, y)) & blocks.bits() == 0;
        let open = [open(0, -1), open(1, 0), open(0, 1), open(-1, 0)];
        let faces = Edge::of_box(self.corner_of(cell), self.corner_of(cell + 1));
        for side in 0..4 {
            if open[side] {
                visit(&Edge { corners: [open[(side + 3) % 4], false], ..faces[side] }, cell);
            }
        }
    }

    /// The edges of a shaped or door cell, which may lie beyond the side of a wrapping map.
    #[inline]
    pub(crate) fn shaped_edges(
        &self,
        cell: IVec2,
        byte: u8,
        blocks: Blocks,
        mut visit: impl FnMut(&Edge),
    ) {
        let home = self.wrap_cell(cell);
        let shift = self.corner_of(cell - home);
        if byte & DOOR == 0 {
            for side in self.sides.shown(self.index(home)) {
                if side.blocks.intersects(blocks) {
                    visit(&side.edge.shifted(shift));
                }
            }
        } else if let Some(edges) = self.door(home).and_then(|door| self.door_edges(home, door)) {
            edges.iter().for_each(|edge| visit(&edge.shifted(shift)));
        }
    }
}
