//! What each cell looks like, between the level's art and the theme.

use heading::{Blocks, Cell, IVec2, Map, UVec2, Vec2};
use heading_art::Art;

use super::{
    collage::{Collage, Pile},
    material::Material,
    outline::Outline,
    relief,
};
use crate::{
    Colour, Theme,
    built_in::{noise::hash, surfaces::standing_light},
    texture::{Atlas, Texture},
    theme::CELL_TEXELS,
};

const LARGEST_PAGE: f32 = 512.0;

#[derive(Clone, Debug)]
pub(super) struct Look {
    pub(super) theme: Theme,
    pub(super) collage: Collage,
    /// The map that the art was drawn for. Cells that have changed since get the theme's look.
    pub(super) original: Map,
    /// The texels across and down a cell that lose none of its detail.
    pub(super) finest: UVec2,
}

/// All that decides what a page shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Outside,
    /// Art alone, from above.
    Art(Pile),
    /// The theme's walls, over any art, over one of the theme's floors.
    Themed {
        outline: Outline,
        pile: Pile,
        floor: u32,
    },
    /// Art on the sides of a wall or door.
    Face {
        pile: Pile,
        is_shaped: bool,
    },
}

impl Recipe {
    /// What painting it needs to know of the map, from a cell that has it.
    pub(super) fn materials(&self, map: &Map, cell: IVec2, texels: UVec2) -> Vec<Material> {
        match self {
            Self::Themed { .. } => Material::throughout(map, cell, texels),
            _ => Vec::new(),
        }
    }
}

impl Look {
    pub(super) fn new(map: &Map, art: Option<&Art>, theme: Theme) -> Self {
        let collage = art.map_or_default(|art| Collage::new(map, art));
        let density = collage.density().filter(|_| collage.is_complete());
        let finest = density.map_or(CELL_TEXELS, |density| {
            (map.tile() * density).round().clamp(Vec2::ONE, Vec2::splat(LARGEST_PAGE)).as_uvec2()
        });
        Self { theme, collage, original: map.clone(), finest }
    }

    pub(super) fn outside(&self) -> Colour {
        self.collage.background().unwrap_or_default().over(self.theme.core)
    }

    pub(super) fn top(&self, map: &Map, cell: IVec2) -> Recipe {
        let (now, before) = (map.cell(cell), self.original.cell(cell));
        let [is_open, was_open] = [now, before].map(|it| matches!(it, Cell::Empty | Cell::Door));
        let pile =
            if is_open && !was_open { self.collage.bare_floor } else { self.collage.pile(cell) };
        if self.collage.is_complete() && (is_open || self.is_as_drawn(map, cell)) {
            return Recipe::Art(pile);
        }
        let is_covered = now == Cell::Full(Blocks::ALL);
        let (pile, floor) = if is_covered { (Pile::EMPTY, 0) } else { (pile, self.floor(cell)) };
        Recipe::Themed { outline: Outline::of(map, cell), pile, floor }
    }

    /// `None` where the theme's picture serves.
    pub(super) fn face(&self, map: &Map, cell: IVec2) -> Option<Recipe> {
        let now = map.cell(cell);
        let pile = match now {
            Cell::Door => self.collage.door(cell)?,
            _ if self.collage.is_complete() && self.is_as_drawn(map, cell) => {
                self.collage.pile(cell)
            }
            _ => return None,
        };
        (pile != Pile::EMPTY).then_some(Recipe::Face { pile, is_shaped: now == Cell::Shaped })
    }

    /// The colour at a point of an open cell, without shadows.
    pub(super) fn floor_at(&self, cell: IVec2, point: Vec2) -> Colour {
        let art = self.collage.colour_at(self.collage.pile(cell), Pile::EMPTY, point, 0);
        let floor = self.theme.floors[self.floor(cell) as usize];
        if self.collage.is_complete() { art } else { art.over(self.theme.atlas.average(floor)) }
    }

    /// The tiles that the animated parts of a recipe show at a time.
    pub(super) fn frames(&self, recipe: &Recipe, milliseconds: u64) -> impl Iterator<Item = u32> {
        let pile = match *recipe {
            Recipe::Outside => Pile::EMPTY,
            Recipe::Art(pile) | Recipe::Themed { pile, .. } | Recipe::Face { pile, .. } => pile,
        };
        self.collage.frames(pile, milliseconds)
    }

    /// Paints a recipe as it is at a time.
    pub(super) fn paint(
        &self,
        atlas: &mut Atlas,
        page: Texture,
        (recipe, materials): (&Recipe, &[Material]),
        milliseconds: u64,
    ) {
        let (theme, outside) = (&self.theme, self.outside());
        let above = |base, pile, point| self.collage.colour_at(pile, base, point, milliseconds);
        let art = |pile, point| above(Pile::EMPTY, pile, point);
        match *recipe {
            Recipe::Outside => atlas.repaint(page, |_| outside),
            Recipe::Art(pile) => atlas.repaint(page, |point| art(pile, point).over(outside)),
            Recipe::Themed { ref outline, pile, floor } => {
                let floor = theme.floors[floor as usize];
                let floor = floor.reduced((floor.size / page.size).min_element() as f32);
                let floor_at = |point| {
                    let floor = theme.atlas.colour_at(floor, point).over(outside);
                    if pile == Pile::EMPTY { floor } else { art(pile, point).over(floor) }
                };
                let mut materials = materials.chunks(page.size.x as usize);
                atlas.repaint_rows(page, |y, row| {
                    let materials = materials.next().unwrap_or_default();
                    relief::paint_row((y, row), (outline, materials), theme, floor_at);
                });
            }
            Recipe::Face { pile, is_shaped } => {
                // Floor that shows round a fence or a tree is darkened, or it would hide the wall.
                let floor = self.collage.floor_under(pile);
                atlas.repaint(page, |point| {
                    // A diagonal wall's tile is half clear, and its other half fills the gap.
                    let filling =
                        if is_shaped { above(floor, pile, 1.0 - point) } else { Colour::default() };
                    let backing = art(floor, point).over(outside).lit(0.5);
                    above(floor, pile, point).over(filling).over(backing).lit(standing_light(point))
                });
            }
        }
    }

    /// Whether a cell has the walls that the art was drawn for. Edges along its sides don't count,
    /// since edits next door bare and hide them.
    fn is_as_drawn(&self, map: &Map, cell: IVec2) -> bool {
        let inner_edges = |map| {
            Map::edges(map, cell).filter(move |&(from, to, _)| {
                let from_centre = (from.midpoint(to) - map.centre_of(cell)) / map.tile();
                from_centre.abs().max_element() < 0.49
            })
        };
        let (now, original) = (map.cell(cell), &self.original);
        now == original.cell(cell)
            && map.full(cell) == original.full(cell)
            && (now != Cell::Shaped || inner_edges(map).eq(inner_edges(original)))
    }

    fn floor(&self, cell: IVec2) -> u32 {
        hash(cell, 0) % self.theme.floors.len() as u32
    }
}
