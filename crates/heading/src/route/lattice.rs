//! The places where a circle can stand, and the steps between them.

use glam::{DVec2, IVec2};

use super::access::Access;
use super::islands::Islands;
use super::links::{Kind, Links, link_cells};
use super::pages::{Page, Pages, SIDE, corner};
use super::spacing::{STEPS, Spacing};
use super::spot::Spot;
use super::stamp::Stamp;
use crate::Map;
use crate::bits::ones;
use crate::collide::Edge;

#[derive(Default)]
pub(super) struct Lattice {
    pub spacing: Spacing,
    pub islands: Islands,
    pub access: Access,
    stamp: Stamp,
    links: Pages<Links>,
    /// Unused where the nodes are the cells.
    fittings: Pages<Fitting>,
    edges: Vec<Edge>,
}

/// How a node fits among the walls, as far as that is known.
#[derive(Clone, Copy, Default)]
struct Fitting {
    spot: Option<Spot>,
    /// Which of the first four steps it can take. The others belong to the nodes that they lead to,
    /// so that rounding can't make a link one-way.
    forward: Option<u8>,
}

impl Lattice {
    /// Forgets what no longer holds.
    pub(super) fn update(&mut self, map: &Map, spacing: Spacing) {
        let is_same = std::mem::replace(&mut self.spacing, spacing) == spacing;
        match self.stamp.catch_up(map) {
            Some(edits) if is_same => {
                for node in edits.iter().flat_map(|edit| spacing.around(map, edit.cell)) {
                    self.links.forget(node);
                    self.fittings.forget(node);
                    self.islands.doubt(node);
                }
            }
            _ => {
                self.links.clear();
                self.fittings.clear();
                self.islands.clear();
                self.access.forget();
            }
        }
    }

    #[inline]
    pub(super) fn links(&mut self, map: &Map, node: IVec2) -> Links {
        let links = self.links.get(node);
        if links.kind == Kind::Unknown { self.find_links(map, node) } else { links }
    }

    /// The page of a node's links. Those of other nodes on it may be unknown.
    #[inline]
    pub(super) fn links_about(&mut self, map: &Map, node: IVec2) -> &Page<Links> {
        self.links(map, node);
        self.links.page(node)
    }

    /// The nodes that a node links to, each with the number of its step.
    pub(super) fn neighbours(
        &mut self,
        map: &Map,
        node: IVec2,
    ) -> impl Iterator<Item = (usize, IVec2)> + use<> {
        let spacing = self.spacing;
        ones(self.links(map, node).steps.into()).map(move |step| (step, spacing.next(node, step)))
    }

    /// Where a circle stands at a node, if it can. The node may be beyond a wrapping map's edge.
    #[inline]
    pub(super) fn place(&mut self, map: &Map, node: IVec2) -> Option<DVec2> {
        let (home, middle) = (self.spacing.home(node)?, self.spacing.middle(node));
        match self.spacing.radius.map(|radius| self.spot(map, home, radius)) {
            None => map.is_floor(home).then_some(middle),
            Some(Spot::Blocked) => None,
            Some(Spot::Open) => Some(middle),
            Some(Spot::Near(offset)) => Some(middle + offset.as_dvec2()),
        }
    }

    #[inline]
    fn spot(&mut self, map: &Map, node: IVec2, radius: f32) -> Spot {
        let (middle, step) = (self.spacing.middle(node), self.spacing.step);
        *(self.fittings.at(node).spot)
            .get_or_insert_with(|| Spot::find(map, middle, step, radius.into(), &mut self.edges))
    }

    #[inline(never)]
    fn find_links(&mut self, map: &Map, node: IVec2) -> Links {
        let radius = self.spacing.radius;
        match radius {
            None => link_cells(map, corner(node), self.links.page(node)),
            Some(radius) if !self.links.has_page(node) && self.is_open_page(map, node, radius) => {
                self.links.page(node).fill(Links::OPEN);
            }
            Some(radius) if self.spot(map, node, radius) == Spot::Open => {
                *self.links.at(node) = Links::OPEN
            }
            Some(radius) => *self.links.at(node) = self.link_near_walls(map, node, radius),
        }
        self.links.get(node)
    }

    /// Whether every spot on a node's page is open.
    fn is_open_page(&self, map: &Map, node: IVec2, radius: f32) -> bool {
        let sight = Spot::sight(self.spacing.step, radius.into());
        let [first, last] = [-1, SIDE as i32].map(|end| self.spacing.middle(corner(node) + end));
        map.is_all_floor([first - sight, last + sight])
    }

    fn link_near_walls(&mut self, map: &Map, node: IVec2, radius: f32) -> Links {
        let mut is_linked = |from: IVec2, step: usize| {
            let keeper = if step % 8 < 4 { from } else { from + STEPS[step % 8] };
            self.forward(map, keeper, radius) >> (step % 4) & 1 != 0
        };
        let steps = (0..8).fold(0, |steps, step| steps | u8::from(is_linked(node, step)) << step);
        let is_plain = ones((steps & 0b1010_1010).into()).all(|diagonal| {
            let [left, right] = [7, 1].map(|turn| node + STEPS[(diagonal + turn) % 8]);
            is_linked(left, diagonal + 1)
                && is_linked(left, diagonal + 2)
                && is_linked(right, diagonal + 7)
        });
        Links { steps, kind: if is_plain { Kind::Plain } else { Kind::Odd } }
    }

    fn forward(&mut self, map: &Map, node: IVec2, radius: f32) -> u8 {
        let Some(node) = self.spacing.home(node) else { return 0 };
        self.fittings.get(node).forward.unwrap_or_else(|| {
            let is_open = self.spot(map, node, radius) == Spot::Open;
            let steps = self.place(map, node).map_or(0, |from| {
                let mut joins = |step: usize| {
                    let passes = |to| map.passes(from, to - from, radius.into(), false);
                    is_open || self.place(map, node + STEPS[step]).is_some_and(passes)
                };
                (0..4).fold(0, |steps, step| steps | u8::from(joins(step)) << step)
            });
            *self.fittings.at(node).forward.insert(steps)
        })
    }
}
