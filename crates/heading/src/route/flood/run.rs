//! Follows one way across a page in straight lines, which takes no queue and no search for a page.

use glam::{IVec2, UVec2};

use super::Cost;
use super::queue::{Offer, Queue};
use crate::bits::ones;
use crate::route::links::{Kind, Links};
use crate::route::pages::{Page, SIDE, corner, place};
use crate::route::spacing::STEPS;

/// Takes an offer that is a gain for its node, given that node's pages. Says how many nodes gained.
#[inline]
pub(super) fn take(
    offer: Offer,
    costs: &mut Page<Cost>,
    links: &Page<Links>,
    queue: &mut Queue,
) -> usize {
    let (node, cost, step) = (offer.node(), offer.cost, offer.step());
    let size = (queue.spacing.count - corner(node)).as_uvec2().min(UVec2::splat(SIDE as u32));
    let mut run = Run { costs, links, queue, corner: corner(node), size, gains: 0 };
    match links[place(node)].kind {
        Kind::Plain if step % 2 == 0 => run.line::<false>(node, cost, step),
        Kind::Plain => run.line::<true>(node, cost, step),
        _ => run.scatter(node, cost),
    }
    run.gains
}

struct Run<'a> {
    costs: &'a mut Page<Cost>,
    links: &'a Page<Links>,
    queue: &'a mut Queue,
    /// The part of the page that is on the map.
    corner: IVec2,
    size: UVec2,
    gains: usize,
}

impl Run<'_> {
    /// Repeats a step while that is a gain. A diagonal sends a line to each side as it goes.
    #[inline(always)]
    fn line<const IS_DIAGONAL: bool>(&mut self, mut node: IVec2, mut cost: u64, step: usize) {
        let (by, price) = (STEPS[step], self.queue.steps[step]);
        while self.holds(node) && self.links[place(node)].kind == Kind::Plain {
            if cost >= self.costs[place(node)].0 {
                return;
            }
            (self.costs[place(node)], self.gains) = (Cost(cost), self.gains + 1);
            let onward = self.links[place(node)].onward(step);
            for turn in ones((onward & !(1 << step)).into()) {
                let (next, cost) = (node + STEPS[turn], cost + self.queue.steps[turn]);
                if IS_DIAGONAL {
                    self.line::<false>(next, cost, turn);
                } else {
                    self.put_off(next, cost, turn);
                }
            }
            if onward >> step & 1 == 0 {
                return;
            }
            (node, cost) = (node + by, cost + price);
        }
        self.put_off(node, cost, step);
    }

    /// From a node that is not plain, any step may be the best.
    fn scatter(&mut self, node: IVec2, cost: u64) {
        (self.costs[place(node)], self.gains) = (Cost(cost), self.gains + 1);
        for step in ones(self.links[place(node)].steps.into()) {
            self.put_off(node + STEPS[step], cost + self.queue.steps[step], step);
        }
    }

    #[inline(always)]
    fn put_off(&mut self, node: IVec2, cost: u64, step: usize) {
        if !self.holds(node) || cost < self.costs[place(node)].0 {
            self.queue.push(Offer::new(cost, self.queue.spacing.wrap(node), step));
        }
    }

    #[inline]
    fn holds(&self, node: IVec2) -> bool {
        let within = (node - self.corner).as_uvec2();
        within.x < self.size.x && within.y < self.size.y
    }
}
