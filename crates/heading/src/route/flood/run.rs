//! Follows one way across a page in straight lines, which takes no queue and no search for a page.

use glam::IVec2;

use super::Cost;
use super::queue::{Offer, Queue};
use crate::grid::ones;
use crate::route::links::{Kind, Links};
use crate::route::pages::{Page, SIDE, corner};
use crate::route::spacing::STEPS;

pub(super) struct Run<'a> {
    pub costs: &'a mut Page<Cost>,
    pub links: &'a Page<Links>,
    pub queue: &'a mut Queue,
}

impl Run<'_> {
    /// Takes an offer for a node on the page, and says how many nodes gained by it.
    #[inline]
    pub(super) fn take(&mut self, offer: Offer) -> usize {
        let (node, step) = (offer.node(), offer.step());
        let [x, y] = node.to_array().map(|at| at as usize % SIDE);
        match self.links[y][x] {
            Links { kind: Kind::Plain, .. } if step % 2 == 0 => {
                self.line::<false>(node, node, offer.cost, step)
            }
            Links { kind: Kind::Plain, .. } => self.line::<true>(node, node, offer.cost, step),
            links => {
                self.costs[y][x].0 = offer.cost;
                for step in ones(links.steps.into()) {
                    self.put_off(
                        node,
                        node + STEPS[step],
                        offer.cost + self.queue.steps[step],
                        step,
                    );
                }
                1
            }
        }
    }

    /// Goes on by one step while that is a gain. A diagonal sends a line to each side as it goes.
    #[inline(always)]
    fn line<const IS_DIAGONAL: bool>(
        &mut self,
        from: IVec2,
        mut node: IVec2,
        mut cost: u64,
        step: usize,
    ) -> usize {
        let (corner, step) = (corner(from), step % 8);
        let size = (self.queue.spacing.count - corner).min(IVec2::splat(SIDE as i32)).as_uvec2();
        let (by, price, mut gains) = (STEPS[step], self.queue.steps[step], 0);
        loop {
            let place = (node - corner).as_uvec2();
            let [x, y] = place.to_array().map(|at| at as usize % SIDE);
            if place.x >= size.x || place.y >= size.y || self.links[y][x].kind != Kind::Plain {
                self.put_off(from, node, cost, step);
                return gains;
            } else if cost >= self.costs[y][x].0 {
                return gains;
            }
            self.costs[y][x].0 = cost;
            gains += 1;
            let onward = self.links[y][x].onward(step);
            for turn in ones((onward & !(1 << step)).into()) {
                let (next, cost) = (node + STEPS[turn % 8], cost + self.queue.steps[turn % 8]);
                if IS_DIAGONAL {
                    gains += self.line::<false>(from, next, cost, turn);
                } else {
                    self.put_off(from, next, cost, turn);
                }
            }
            if onward >> step & 1 == 0 {
                return gains;
            }
            (node, cost) = (node + by, cost + price);
        }
    }

    #[inline]
    fn put_off(&mut self, from: IVec2, node: IVec2, cost: u64, step: usize) {
        let node = self.queue.spacing.wrap(node);
        let [x, y] = node.to_array().map(|at| at as usize % SIDE);
        if corner(node) != corner(from) || cost < self.costs[y][x].0 {
            self.queue.push(Offer::new(cost, node, step));
        }
    }
}
