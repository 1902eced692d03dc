//! `flow_field`: the distance to one goal from every cell.

use std::hint::black_box;

use anyhow::{Context, Result};
use fastrand::Rng;
use heading::{Blocks, FlowField, IVec2, Map};
use pathfinding::prelude::{dijkstra_all, dijkstra_reach};

use super::agree;
use crate::report::{Row, duration};
use crate::scene::{Scene, TILE, cells};
use crate::timer::Timer;

/// The peer's costs. Their ratio is √2 to six figures.
const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    // The peer knows only full cells, and only square ones.
    let map = &Map::from_fn(scene.grid.cells(), [TILE; 2], |cell| scene.grid.full(cell))?;
    let (graph, random) = (Graph::new(map), &mut Rng::with_seed(9));
    // A cave has closed pockets, and a goal in one would be no test.
    let goals = (0..3).map(|_| Ok(scene.map.cell_at(scene.open_point(1.0, random)?)));
    let goals = goals.collect::<Result<Vec<_>>>()?.into_iter();
    let goal = goals.max_by_key(|&goal| graph.costs(goal).iter().flatten().count());
    let goal = goal.context("there is no goal")?;
    let new = || FlowField::new(map.centre_of(goal), TILE * 0.375);

    let ours = timer.time(1, || black_box(new()).iter_mut().for_each(|field| field.fill(map)));
    let (mut field, mut goals) = (new()?, [goal, graph.neighbour(goal)]);
    let moved = timer.time(1, || {
        goals.reverse();
        field.set_goal(map.centre_of(goals[0])).expect("a cell's centre is finite");
        field.fill(map);
    });

    type Search = fn(&Graph, IVec2);
    let setups: [(&str, Search); 2] = [
        ("dijkstra_reach", |graph, goal| drop(black_box(graph.costs(goal)))),
        ("dijkstra_all", |graph, goal| {
            black_box(dijkstra_all(&graph.index(goal), |&node| graph.steps(node)));
        }),
    ];
    let setups = setups.map(|(name, run)| (format!("pathfinding, {name}"), run));
    let peer = timer.fastest(1, setups, |run| run(&graph, goal)).map(|(timing, _)| timing);

    let (mut field, costs) = (new()?, graph.costs(goal));
    let floor = cells(IVec2::ZERO, graph.count).filter(|&cell| is_floor(map, cell));
    let answers = floor.map(|cell| {
        let theirs = costs[graph.index(cell) as usize].map(|cost| cost as f32 / STRAIGHT as f32);
        match (field.distance(map, map.centre_of(cell)), theirs) {
            (Some(ours), Some(theirs)) => (ours / TILE - theirs).abs() < 0.01,
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    });
    agree("pathfinding", 1.0, answers)?;
    Ok(vec![Row::new(ours, peer).note(format!("{} when the goal moves", duration(moved)))])
}

/// The peer is handed each cell's steps ready made, free of charge.
struct Graph {
    count: IVec2,
    steps: Vec<Vec<(u32, u32)>>,
}

impl Graph {
    fn new(map: &Map) -> Self {
        let mut graph = Self { count: map.cells().as_ivec2(), steps: Vec::new() };
        let steps = |cell: IVec2| {
            let is_open = |&to: &IVec2| {
                let corners = [cell, to, cell.with_x(to.x), cell.with_y(to.y)];
                to != cell && corners.into_iter().all(|cell| is_floor(map, cell))
            };
            let cost = |to: IVec2| if to.cmpeq(cell).any() { STRAIGHT } else { DIAGONAL };
            cells(cell - 1, cell + 2)
                .filter(is_open)
                .map(|to| (graph.index(to), cost(to)))
                .collect()
        };
        graph.steps = cells(IVec2::ZERO, graph.count).map(steps).collect();
        graph
    }

    fn index(&self, cell: IVec2) -> u32 {
        (cell.y * self.count.x + cell.x) as u32
    }

    fn steps(&self, node: u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        self.steps[node as usize].iter().copied()
    }

    fn neighbour(&self, cell: IVec2) -> IVec2 {
        let at = |(node, _)| IVec2::new(node as i32 % self.count.x, node as i32 / self.count.x);
        self.steps(self.index(cell)).next().map_or(cell, at)
    }

    fn costs(&self, goal: IVec2) -> Vec<Option<u32>> {
        let mut costs = vec![None; self.steps.len()];
        for reached in dijkstra_reach(&self.index(goal), |&node| self.steps(node)) {
            costs[reached.node as usize] = Some(reached.total_cost);
        }
        costs
    }
}

fn is_floor(map: &Map, cell: IVec2) -> bool {
    !map.full(cell).contains(Blocks::BODIES)
}
