//! Finds the nearest of many things, however far away or unevenly spread they are.

use glam::{Vec2, Vec4};

use crate::Map;

/// How many boxes a node holds.
const WIDTH: usize = 8;

/// A box, and the team of all that is in it, or 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub min: Vec2,
    pub max: Vec2,
    pub team: u8,
}

impl Patch {
    fn join(self, other: Self) -> Self {
        let team = if self.team == other.team { self.team } else { 0 };
        Self { min: self.min.min(other.min), max: self.max.max(other.max), team }
    }
}

/// Patches in the order of a curve that keeps neighbours together, with each few in a row joined
/// into a patch of the next level.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// Each thing's place on the curve, and its index.
    order: Vec<(u32, u32)>,
    /// Level by level, with the root last.
    nodes: Vec<Node>,
    /// The level that is being built.
    patches: Vec<Patch>,
}

#[derive(Debug, Default)]
struct Node {
    /// The x and y of its patches' middles, and of half their sizes.
    middles: [[f32; WIDTH]; 2],
    halves: [[f32; WIDTH]; 2],
    teams: [u8; WIDTH],
    count: usize,
    /// Where its children start: among the nodes, or for a leaf in the order.
    first: usize,
    is_leaf: bool,
}

impl Tree {
    pub(crate) fn rebuild(&mut self, map: &Map, count: usize, patch: impl Fn(usize) -> Patch) {
        let Self { order, nodes, patches } = self;
        let (origin, scale) = (map.origin(), f32::from(u16::MAX) / map.size().max_element());
        order.clear();
        order.extend((0..count).map(|index| {
            let Patch { min, max, .. } = patch(index);
            (place_on_curve((min.midpoint(max) - origin) * scale), index as u32)
        }));
        order.sort_unstable();
        patches.clear();
        patches.extend(order.iter().map(|&(_, index)| patch(index as usize)));

        nodes.clear();
        let mut below = None;
        while !patches.is_empty() && (below.is_none() || patches.len() > 1) {
            let (start, groups) = (nodes.len(), patches.len().div_ceil(WIDTH));
            for number in 0..groups {
                let group = &patches[number * WIDTH..patches.len().min((number + 1) * WIDTH)];
                let first = below.unwrap_or(0) + number * WIDTH;
                nodes.push(Node { first, is_leaf: below.is_none(), ..Node::of(group, map) });
                patches[number] = group.iter().copied().fold(group[0], Patch::join);
            }
            patches.truncate(groups);
            below = Some(start);
        }
    }

    /// Visits the things outside a `team` by index, roughly the nearest to a point first. Each visit
    /// returns the square of a distance, and whatever is farther than that may be left out.
    #[inline]
    pub(crate) fn search(
        &self,
        map: &Map,
        point: Vec2,
        team: u8,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        if let Some(root) = self.nodes.last() {
            self.descend(root, &|node| node.ranks(map, point, team), f32::INFINITY, &mut visit);
        }
    }

    fn descend(
        &self,
        node: &Node,
        ranks: &impl Fn(&Node) -> [u32; WIDTH],
        mut limit: f32,
        visit: &mut impl FnMut(usize) -> f32,
    ) -> f32 {
        let mut left = ranks(node);
        loop {
            let rank = left.into_iter().fold(u32::MAX, u32::min);
            let lane = rank as usize % WIDTH;
            if rank - lane as u32 > limit.to_bits() {
                return limit;
            }
            left[lane] = u32::MAX;
            limit = if node.is_leaf {
                visit(self.order[node.first + lane].1 as usize)
            } else {
                self.descend(&self.nodes[node.first + lane], ranks, limit, visit)
            };
        }
    }
}

impl Node {
    fn of(patches: &[Patch], map: &Map) -> Self {
        let mut node = Self { count: patches.len(), ..Self::default() };
        for (lane, &Patch { min, max, team }) in patches.iter().enumerate() {
            // Rounding must never make a patch seem farther than what is in it.
            let slack = (min.abs().max(max.abs()) + map.size()) * 1e-6;
            (node.middles[0][lane], node.middles[1][lane]) = min.midpoint(max).into();
            (node.halves[0][lane], node.halves[1][lane]) = ((max - min) / 2.0 + slack).into();
            node.teams[lane] = team;
        }
        node
    }

    /// The bits of each patch's squared distance, which sort as that does, but ending in its lane.
    #[inline]
    fn ranks(&self, map: &Map, point: Vec2, team: u8) -> [u32; WIDTH] {
        let mut squares = [0.0; WIDTH];
        for lane in (0..WIDTH).step_by(4) {
            let four = |values: &[f32; WIDTH]| Vec4::from_slice(&values[lane..]);
            let apart =
                map.shortest_four([0, 1].map(|axis| four(&self.middles[axis]) - point[axis]));
            let [x, y] =
                [0, 1].map(|axis| (apart[axis].abs() - four(&self.halves[axis])).max(Vec4::ZERO));
            ((x * x + y * y) * 0.9999).write_to_slice(&mut squares[lane..]);
        }
        std::array::from_fn(|lane| {
            let is_out = (lane >= self.count) | (team != 0) & (self.teams[lane] == team);
            let rank = squares[lane].to_bits() & !(WIDTH as u32 - 1) | lane as u32;
            if is_out { u32::MAX } else { rank }
        })
    }
}

/// Hilbert's curve, which unlike simpler ones never jumps, so any stretch of it is compact.
fn place_on_curve(point: Vec2) -> u32 {
    let (mut x, mut y) = (u32::from(point.x as u16), u32::from(point.y as u16));
    (0..16).rev().fold(0, |place, bit| {
        let (right, down) = (x >> bit & 1, y >> bit & 1);
        // The curve within a quarter is the whole, mirrored to join its neighbours.
        let (swaps, reverses) = (down.wrapping_sub(1), (right & !down).wrapping_neg());
        let change = (x ^ y) & swaps ^ reverses;
        (x, y) = (x ^ change, y ^ change);
        place << 2 | (3 * right) ^ down
    })
}
