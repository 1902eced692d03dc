//! The ways that a flood has yet to follow, the most promising first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use crate::route::pages::SIDE;
use crate::route::spacing::{Spacing, UNIT_COST};

/// There is a bucket for each step's worth of promise, and a way across a page loses at most twice
/// the page's diagonal.
const RING: usize = 4 * SIDE;

/// A way to a node, which may turn out to be its best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    pub cost: u64,
    node: u32,
    /// The step that ends it.
    step: u8,
}

impl Offer {
    #[inline]
    pub(super) fn new(cost: u64, node: IVec2, step: usize) -> Self {
        Self { cost, node: (node.y << 16 | node.x) as u32, step: step as u8 }
    }

    #[inline]
    pub(super) fn node(self) -> IVec2 {
        IVec2::new((self.node & 0xffff) as i32, (self.node >> 16) as i32)
    }

    #[inline]
    pub(super) fn step(self) -> usize {
        usize::from(self.step % 8)
    }
}

/// Offers wait in buckets, unsorted within each.
#[derive(Default)]
pub(super) struct Queue {
    pub spacing: Spacing,
    /// The cost of each step.
    pub steps: [u64; 8],
    /// The node that ways are judged by their promise of reaching.
    pub focus: Option<IVec2>,
    /// The bucket that is being taken.
    front: u64,
    ring: Ring,
    /// The offers that the last sorting left, with their buckets, which may be far apart.
    later: BinaryHeap<(Reverse<u64>, Offer)>,
}

impl Queue {
    pub(super) fn reset(&mut self, spacing: Spacing) {
        (self.spacing, self.steps) = (spacing, spacing.costs());
        self.ring.clear();
        self.later.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ring.count == 0 && self.later.is_empty()
    }

    /// Whether every offer that is as promising as this way to a node has been taken.
    #[inline]
    pub(super) fn is_past(&self, cost: u64, node: IVec2) -> bool {
        self.bucket(cost, node) < self.front
    }

    /// The least that it could cost from a node on to the focus.
    #[inline]
    pub(super) fn estimate(&self, node: IVec2) -> u64 {
        self.focus.map_or(0, |focus| {
            let apart = self.spacing.apart(node, focus).as_uvec2().as_u64vec2();
            let (both, [across, diagonal, down, ..]) = (apart.min_element(), self.steps);
            (apart.x - both) * across + (apart.y - both) * down + both * diagonal
        })
    }

    #[inline]
    fn bucket(&self, cost: u64, node: IVec2) -> u64 {
        (cost + self.estimate(node)) / UNIT_COST
    }

    /// An offer that doesn't follow from one in the front bucket needs a [`sort`](Self::sort).
    #[inline]
    pub(super) fn push(&mut self, offer: Offer) {
        self.ring.push(self.bucket(offer.cost, offer.node()), offer);
    }

    /// The next offer in the front bucket. After the last, it moves on to the next bucket.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Offer> {
        if self.later.peek().is_some_and(|(number, _)| number.0 == self.front) {
            return self.later.pop().map(|(_, offer)| offer);
        }
        let offer = self.ring.pop(self.front);
        self.front += u64::from(offer.is_none());
        offer
    }

    /// Sorts out the offers that are kept, and goes back or on to the first.
    pub(super) fn sort(&mut self, focus: Option<IVec2>, keep: &mut dyn FnMut(Offer) -> bool) {
        self.focus = focus;
        let mut later = std::mem::take(&mut self.later).into_vec();
        for bucket in 0..RING as u64 {
            later.extend(std::iter::from_fn(|| Some((Reverse(0), self.ring.pop(bucket)?))));
        }
        later.retain_mut(|(number, offer)| {
            number.0 = self.bucket(offer.cost, offer.node());
            keep(*offer)
        });
        self.later = later.into();
        self.front = self.later.peek().map_or(0, |(number, _)| number.0);
    }
}

/// A list for each bucket, all in one pool, so that a small search is one small allocation.
struct Ring {
    /// Each offer with the index of the next in its list. Any index past the end is none.
    pool: Vec<(Offer, u32)>,
    heads: [u32; RING],
    free: u32,
    count: usize,
}

impl Default for Ring {
    fn default() -> Self {
        Self { pool: Vec::new(), heads: [u32::MAX; RING], free: u32::MAX, count: 0 }
    }
}

impl Ring {
    fn clear(&mut self) {
        self.pool.clear();
        *self = Self { pool: std::mem::take(&mut self.pool), ..Self::default() };
    }

    #[inline]
    fn push(&mut self, bucket: u64, offer: Offer) {
        let head = &mut self.heads[bucket as usize % RING];
        let entry = (offer, *head);
        if let Some(vacant) = self.pool.get_mut(self.free as usize) {
            (*head, self.free) = (self.free, std::mem::replace(vacant, entry).1);
        } else {
            *head = self.pool.len() as u32;
            self.pool.push(entry);
        }
        self.count += 1;
    }

    #[inline]
    fn pop(&mut self, bucket: u64) -> Option<Offer> {
        let head = &mut self.heads[bucket as usize % RING];
        let (offer, next) = self.pool.get_mut(*head as usize)?;
        (*head, *next, self.free) = (*next, self.free, *head);
        self.count -= 1;
        Some(*offer)
    }
}
