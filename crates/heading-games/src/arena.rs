//! The walls of the storm, which wear away.

use heading::{Blocks, Error, IVec2, Map, Random, Vec2};
use heading_play::Stage;
use heading_view::Colour;

/// The arena is a grid of plots. The hero starts in the middle one, and spires rise in the others.
const PLOTS: IVec2 = IVec2::new(3, 3);
const PLOT_CELLS: IVec2 = IVec2::new(25, 21);
const CELLS: IVec2 = PLOTS.saturating_mul(PLOT_CELLS);
const TILE: f32 = 32.0;
/// What a wall can take, in bullets of the storm.
const WALL_STRENGTH: u16 = 300;

/// The damage that each cell has taken, row by row.
#[derive(Clone)]
pub(crate) struct Wear(Vec<u16>);

impl Wear {
    pub(crate) fn none() -> Self {
        Self(vec![0; CELLS.element_product() as usize])
    }

    /// Damages the wall in a cell, and breaks it once that is enough.
    pub(crate) fn add(&mut self, stage: &mut Stage, cell: IVec2, damage: u16) {
        let map = stage.world.map();
        if is_border(cell) || map.full(cell).is_empty() {
            return;
        }
        let taken = &mut self.0[(cell.y * CELLS.x + cell.x) as usize];
        *taken += damage;
        if *taken >= WALL_STRENGTH {
            stage.burst(map.centre_of(cell), TILE * 1.2, Colour::rgb(0x3fc6e8));
            stage.world.map_mut().set(cell, Blocks::NONE);
        }
    }
}

/// A wall all round, and bars of wall scattered everywhere but in the middle of a plot.
pub(crate) fn map(random: &mut Random) -> Result<Map, Error> {
    let wall_if = |is_wall| if is_wall { Blocks::ALL } else { Blocks::NONE };
    let mut map = Map::from_fn(CELLS.as_uvec2(), [TILE; 2], |cell| wall_if(is_border(cell)))?;
    for _ in 0..150 {
        let start =
            IVec2::new(random.below(CELLS.x as u32) as i32, random.below(CELLS.y as u32) as i32);
        let way = if random.below(2) == 0 { IVec2::X } else { IVec2::Y };
        let bar = (0..2 + random.below(3) as i32).map(|step| start + way * step);
        for cell in bar.filter(|&cell| (cell % PLOT_CELLS - PLOT_CELLS / 2).length_squared() > 25) {
            map.set(cell, Blocks::ALL);
        }
    }
    Ok(map)
}

pub(crate) fn middle_of(plot: [i32; 2]) -> Vec2 {
    (IVec2::from(plot).as_vec2() + 0.5) * PLOT_CELLS.as_vec2() * TILE
}

fn is_border(cell: IVec2) -> bool {
    cell.min(CELLS - 1 - cell).min_element() <= 0
}
