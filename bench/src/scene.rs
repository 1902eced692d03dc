//! The seeded maps that every workload runs in.

use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use heading::{Angle, Blocks, Body, IVec2, Map, Vec2};
use heading_level::{Level, Options};

pub const TILE: f32 = 16.0;
pub const DT: f32 = 1.0 / 60.0;

pub struct Scene {
    pub name: String,
    pub map: Map,
    /// The map before `polygons` were added.
    pub grid: Map,
    /// Convex walls off the grid, kept whole so that peers needn't take them cell by cell.
    pub polygons: Vec<Vec<Vec2>>,
}

impl Scene {
    /// A built-in scene, or the level in a file.
    pub fn named(name: &str) -> Result<Self> {
        let random = &mut Rng::with_seed(1);
        let (grid, polygons) = match name {
            "rooms" => (rooms(random).map()?, Vec::new()),
            "cave" => (cave(512, random).map()?, Vec::new()),
            "arena" => (Grid::from_fn(256, |_| random.f32() < 0.03).map()?, Vec::new()),
            "shaped" => (Grid::from_fn(128, |_| false).map()?, obstacles(128, random)),
            path => {
                let level = Level::open(path, &Options::default())?;
                let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
                // The peers' worlds don't wrap.
                return Self::new(&name, level.map.wrapping(false), Vec::new());
            }
        };
        Self::new(name, grid, polygons)
    }

    pub fn new(name: &str, grid: Map, polygons: Vec<Vec<Vec2>>) -> Result<Self> {
        let mut map = grid.clone();
        for polygon in &polygons {
            map.add_polygon(polygon, Blocks::ALL)?;
        }
        Ok(Self { name: name.to_owned(), map, grid, polygons })
    }

    /// A random point with no wall within `clearance`.
    pub fn open_point(&self, clearance: f32, random: &mut Rng) -> Result<Vec2> {
        let map = &self.map;
        (0..100_000)
            .map(|_| map.origin() + map.size() * Vec2::new(random.f32(), random.f32()))
            .find(|&at| !map.is_solid(at, Blocks::ALL) && map.fits(&Body::circle(at, clearance)))
            .context("the level has no open floor")
    }

    /// Random open points, each with a random heading.
    pub fn rays(&self, count: usize, seed: u64) -> Result<Vec<(Vec2, Angle)>> {
        let random = &mut Rng::with_seed(seed);
        (0..count).map(|_| Ok((self.open_point(0.5, random)?, angle(random)))).collect()
    }
}

pub fn angle(random: &mut Rng) -> Angle {
    Angle::from_bits(random.u32(..))
}

pub fn between(low: f32, high: f32, random: &mut Rng) -> f32 {
    low + (high - low) * random.f32()
}

/// A square of full and empty cells, row by row, as a game would hold it.
pub struct Grid {
    pub side: i32,
    pub walls: Vec<bool>,
}

impl Grid {
    pub fn from_fn(side: i32, wall: impl FnMut(IVec2) -> bool) -> Self {
        Self { side, walls: cells(IVec2::ZERO, IVec2::splat(side)).map(wall).collect() }
    }

    pub fn is_wall(&self, cell: IVec2) -> bool {
        let inside = cell.min_element() >= 0 && cell.max_element() < self.side;
        !inside || self.walls[(cell.y * self.side + cell.x) as usize]
    }

    pub fn map(&self) -> Result<Map> {
        let blocks = |cell: IVec2| match self.walls[(cell.y * self.side + cell.x) as usize] {
            true => Blocks::ALL,
            false => Blocks::NONE,
        };
        Ok(Map::from_fn([self.side as u32; 2], [TILE; 2], blocks)?)
    }

    fn clear(&mut self, corner: IVec2, size: IVec2) {
        for cell in cells(corner, corner + size) {
            self.walls[(cell.y * self.side + cell.x) as usize] = false;
        }
    }
}

/// The cells from `start` up to but not including `end`, row by row.
pub fn cells(start: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| IVec2::new(x, y)))
}

/// Five by five rooms of 8 to 11 tiles, joined by corridors 1 or 2 wide.
fn rooms(random: &mut Rng) -> Grid {
    const PITCH: i32 = 12;
    let mut grid = Grid::from_fn(64, |_| true);
    for room in cells(IVec2::ZERO, IVec2::splat(5)) {
        let corner = room * PITCH + 2;
        grid.clear(corner, IVec2::new(random.i32(8..=11), random.i32(8..=11)));
        for (along, place) in [(IVec2::X, room.x), (IVec2::Y, room.y)] {
            if place < 4 {
                let across = IVec2::ONE - along;
                let start = corner + across * random.i32(1..6);
                grid.clear(start, along * PITCH + across * random.i32(1..=2));
            }
        }
    }
    // Room sizes are random, so draw again until the share of wall is the stated one.
    let share = grid.walls.iter().filter(|&&is_wall| is_wall).count() as f32 / 4096.0;
    if (share - 0.40).abs() < 0.01 { grid } else { rooms(random) }
}

/// Noise, smoothed by majority vote until about 35% is wall.
pub fn cave(side: i32, random: &mut Rng) -> Grid {
    let noise = Grid::from_fn(side, |_| random.f32() < 0.458);
    (0..3).fold(noise, |grid, _| {
        Grid::from_fn(side, |cell| {
            cells(cell - 1, cell + 2).filter(|&near| grid.is_wall(near)).count() >= 5
        })
    })
}

/// Upright rectangles, turned rectangles and polygons, one to each plot of eight tiles a side.
fn obstacles(side: i32, random: &mut Rng) -> Vec<Vec<Vec2>> {
    let obstacle = |plot: IVec2| {
        let mut pair =
            |low, high| Vec2::new(between(low, high, random), between(low, high, random));
        let centre = (plot.as_vec2() * 8.0 + pair(3.5, 4.5)) * TILE;
        let half = pair(0.6, 2.8) * TILE;
        let rectangle = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
        let (outline, facing) = match random.u8(..3) {
            0 => (rectangle.to_vec(), Vec2::X),
            1 => (rectangle.to_vec(), angle(random).direction()),
            _ => {
                let sides = random.u8(3..=8);
                let corner = |i| Angle::from_degrees(360.0 * f32::from(i) / f32::from(sides));
                let corners = (0..sides).map(|i| corner(i).direction() * 1.2);
                (corners.collect(), angle(random).direction())
            }
        };
        outline.into_iter().map(|corner| centre + facing.rotate(corner * half)).collect()
    };
    cells(IVec2::ZERO, IVec2::splat(side / 8)).map(obstacle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scenes_have_the_stated_share_of_walls() {
        for (name, share) in [("rooms", 0.40), ("cave", 0.35), ("arena", 0.03)] {
            let map = Scene::named(name).unwrap().map;
            let all = cells(IVec2::ZERO, map.cells().as_ivec2());
            let walls = all.filter(|&cell| map.full(cell) == Blocks::ALL).count();
            let found = walls as f32 / map.cells().element_product() as f32;
            assert!((found / share - 1.0).abs() < 0.05, "{name} is {found} wall");
        }
    }
}
