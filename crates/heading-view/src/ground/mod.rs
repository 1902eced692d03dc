//! The level as one flat picture, which is both the top-down view and the first-person floor.
//!
//! All layers are laid together once, into a page for each cell. Cells that look alike share a
//! page, so memory follows the variety of a level and not its area, and a pixel costs one read
//! however many layers there are.

mod collage;
mod outline;
mod sheet;

use std::collections::BTreeMap;

use heading::{Cell, IVec2, Map, UVec2, Vec2};
use heading_art::Art;

use self::{
    collage::{Collage, Pile},
    outline::Outline,
};
use crate::{
    Colour, Theme,
    built_in::{noise::hash, surfaces::standing_light},
    texture::{Atlas, Texture, cells},
    theme::CELL_TEXELS,
};

/// Pages are made smaller until they hold no more texels than this.
const MOST_TEXELS: usize = 1 << 24;
const LARGEST_PAGE: f32 = 512.0;

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    theme: Theme,
    collage: Collage,
    /// The map that the art was drawn for. Cells that have changed since get the built-in look.
    original: Map,
    /// The map as it was last drawn.
    revision: u64,
    wraps: bool,
    drawn: Vec<Cell>,
    /// The theme's textures, then the pages and their faces.
    pub(crate) atlas: Atlas,
    page_size: UVec2,
    pages: Vec<Page>,
    known: BTreeMap<Recipe, u32>,
    animated: Vec<usize>,
    milliseconds: u64,
    /// Where each cell's page starts in the atlas, inside a border for all that is outside.
    starts: Vec<u32>,
    /// The colour that the floor blurs to.
    pub(crate) average: Colour,
}

/// All that decides what a page shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Recipe {
    pile: Pile,
    /// Which of the theme's floors lies under the art, if any shows.
    floor: Option<u32>,
    /// The built-in walls that lie over the art, if any.
    outline: Option<Outline>,
    /// Whether the art also covers the sides of a wall.
    has_face: bool,
}

#[derive(Clone, Debug)]
struct Page {
    recipe: Recipe,
    /// A cell that has the recipe.
    cell: IVec2,
    top: Texture,
    face: Option<Texture>,
}

impl Ground {
    pub(crate) fn new(map: &Map, art: Option<&Art>, theme: Theme) -> Self {
        let collage = art.map(|art| Collage::new(map, art)).unwrap_or_default();
        let mut ground = Self {
            theme,
            collage,
            original: map.clone(),
            revision: map.revision(),
            wraps: map.wraps(),
            drawn: all_cells(map).map(|cell| map.cell(cell)).collect(),
            atlas: Atlas::default(),
            page_size: UVec2::ONE,
            pages: Vec::new(),
            known: BTreeMap::new(),
            animated: Vec::new(),
            milliseconds: 0,
            starts: Vec::new(),
            average: Colour::BLACK,
        };
        ground.build(map);
        ground
    }

    /// Catches up with the map's edits and with the animations.
    pub(crate) fn update(&mut self, map: &Map, milliseconds: u64) {
        let layout = |map: &Map| (map.cells(), map.tile(), map.origin());
        if layout(map) != layout(&self.original) {
            *self = Self::new(map, None, self.theme.clone());
        }
        if std::mem::replace(&mut self.wraps, map.wraps()) != map.wraps() {
            all_cells(map).for_each(|cell| self.refresh(map, cell));
        }
        match map.edits_since(std::mem::replace(&mut self.revision, map.revision())) {
            Some(edits) => edits.for_each(|cell| self.notice(map, cell)),
            None => all_cells(map).for_each(|cell| self.notice(map, cell)),
        }
        let before = std::mem::replace(&mut self.milliseconds, milliseconds);
        for index in 0..self.animated.len() {
            let pile = self.pages[self.animated[index]].recipe.pile;
            if self.collage.frames(pile, before).ne(self.collage.frames(pile, milliseconds)) {
                self.paint(map, self.animated[index]);
            }
        }
    }

    /// The picture on the sides of the wall in a cell.
    pub(crate) fn face(&self, cell: IVec2) -> Texture {
        let start = self.starts[self.slot(cell.clamp(IVec2::NEG_ONE, self.cells().as_ivec2()))];
        let own = self.collage.is_complete().then(|| {
            let page = self.pages.binary_search_by_key(&start, |page| page.top.start).ok()?;
            self.pages[page].face
        });
        own.flatten().unwrap_or(self.theme.faces[hash(cell, 1) as usize % self.theme.faces.len()])
    }

    pub(crate) fn door(&self) -> Texture {
        self.theme.door
    }

    pub(crate) fn outside(&self) -> Colour {
        self.collage.background().unwrap_or_default().over(self.theme.core)
    }

    pub(crate) fn has_art(&self) -> bool {
        !self.collage.piles.is_empty()
    }

    pub(crate) fn page_size(&self) -> UVec2 {
        self.page_size
    }

    pub(crate) fn tile(&self) -> Vec2 {
        self.original.tile()
    }

    fn cells(&self) -> UVec2 {
        self.original.cells()
    }

    fn index(&self, cell: IVec2) -> usize {
        cell.y as usize * self.cells().x as usize + cell.x as usize
    }

    fn slot(&self, cell: IVec2) -> usize {
        (cell.y + 1) as usize * (self.cells().x as usize + 2) + (cell.x + 1) as usize
    }

    fn build(&mut self, map: &Map) {
        // The pages are counted before any is painted, since their number decides their size.
        let numbers: Vec<u32> = all_cells(map).map(|cell| self.page_number(map, cell)).collect();
        let native = self.collage.density().map(|density| (map.tile() * density).round());
        self.page_size = match native {
            Some(size) if self.collage.is_complete() => {
                size.clamp(Vec2::ONE, Vec2::splat(LARGEST_PAGE)).as_uvec2()
            }
            _ => CELL_TEXELS,
        };
        while self.page_size.element_product() as usize > (MOST_TEXELS / self.pages.len()).max(1) {
            self.page_size = (self.page_size + 1) / 2;
        }

        self.atlas = self.theme.atlas.clone();
        let outside = self.outside();
        let border = self.atlas.add(self.page_size, |_| outside).start;
        self.starts = vec![border; (self.cells() + 2).as_usizevec2().element_product()];
        (0..self.pages.len()).for_each(|number| self.finish_page(map, number));
        for (cell, &number) in all_cells(map).zip(&numbers) {
            let slot = self.slot(cell);
            self.starts[slot] = self.pages[number as usize].top.start;
        }
        let colours: Vec<_> = self.pages.iter().map(|page| self.atlas.average(page.top)).collect();
        let open = all_cells(map).zip(numbers).filter(|(cell, _)| map.cell(*cell) == Cell::Empty);
        self.average =
            Colour::average(open.map(|(_, number)| colours[number as usize])).over(outside);
    }

    /// Redraws a cell if it may have changed, and its neighbours, whose rims and shadows would.
    fn notice(&mut self, map: &Map, cell: IVec2) {
        let (now, index) = (map.cell(cell), self.index(cell));
        if std::mem::replace(&mut self.drawn[index], now) != now || now == Cell::Shaped {
            for step in cells(UVec2::ZERO, UVec2::splat(3)) {
                self.refresh(map, map.cell_at(map.centre_of(cell + step.as_ivec2() - 1)));
            }
        }
    }

    fn refresh(&mut self, map: &Map, cell: IVec2) {
        if cell.as_uvec2().cmplt(self.cells()).all() {
            let count = self.pages.len();
            let number = self.page_number(map, cell) as usize;
            if number == count {
                self.finish_page(map, number);
            }
            let slot = self.slot(cell);
            self.starts[slot] = self.pages[number].top.start;
        }
    }

    /// Finds the page for a cell, or adds one that is yet to be finished.
    fn page_number(&mut self, map: &Map, cell: IVec2) -> u32 {
        let recipe = self.recipe(map, cell);
        *self.known.entry(recipe).or_insert_with_key(|recipe| {
            self.pages.push(Page {
                recipe: recipe.clone(),
                cell,
                top: Texture::default(),
                face: None,
            });
            self.pages.len() as u32 - 1
        })
    }

    fn recipe(&self, map: &Map, cell: IVec2) -> Recipe {
        let index = self.index(cell);
        let (now, pile) =
            (map.cell(cell), self.collage.piles.get(index).copied().unwrap_or_default());
        let is_open = matches!(now, Cell::Empty | Cell::Door);
        let was_open = matches!(self.original.cell(cell), Cell::Empty | Cell::Door);
        let pile = if is_open && !was_open { self.collage.bare_floor } else { pile };
        if self.collage.is_complete() && (is_open || now == self.original.cell(cell)) {
            return Recipe {
                pile,
                floor: None,
                outline: None,
                has_face: !is_open && pile != Pile::EMPTY,
            };
        }
        let covered = now == Cell::Full(heading::Blocks::ALL);
        let floor = (!covered).then(|| hash(cell, 0) % self.theme.floors.len() as u32);
        let pile = if covered { Pile::EMPTY } else { pile };
        Recipe { pile, floor, outline: Some(Outline::of(map, cell)), has_face: false }
    }

    fn finish_page(&mut self, map: &Map, number: usize) {
        let page = &mut self.pages[number];
        page.top = self.atlas.reserve(self.page_size);
        page.face = page.recipe.has_face.then(|| self.atlas.reserve(self.page_size));
        if self.collage.frames(page.recipe.pile, 0).next().is_some() {
            self.animated.push(number);
        }
        self.paint(map, number);
    }

    fn paint(&mut self, map: &Map, number: usize) {
        let (Page { recipe, cell, top, face }, outside) = (&self.pages[number], self.outside());
        let (theme, collage) = (&self.theme, &self.collage);
        let floor = recipe.floor.map(|variant| {
            let floor = theme.floors[variant as usize];
            floor.reduced((floor.size / self.page_size).min_element() as f32)
        });
        let colour_at = |point| {
            let under =
                floor.map_or(outside, |floor| theme.atlas.colour_at(floor, point).over(outside));
            let art =
                collage.colour_at(recipe.pile, Pile::EMPTY, point, self.milliseconds).over(under);
            recipe
                .outline
                .as_ref()
                .map_or(art, |outline| outline.colour_at(map, *cell, point, art, theme))
        };
        self.atlas.repaint(*top, colour_at);
        if let Some(face) = *face {
            // Floor that shows round a fence or a tree is darkened, or it would hide the wall.
            let backing = collage.floor_under(recipe.pile);
            let thing_at =
                |point| collage.colour_at(recipe.pile, backing, point, self.milliseconds);
            let is_shaped = map.cell(*cell) == Cell::Shaped;
            self.atlas.repaint(face, |point| {
                // A diagonal wall's tile is half clear, and its other half fills the gap.
                let filling = if is_shaped { thing_at(1.0 - point) } else { Colour::default() };
                thing_at(point)
                    .over(filling)
                    .over(colour_at(point).lit(0.5))
                    .lit(standing_light(point))
            });
        }
    }
}

fn all_cells(map: &Map) -> impl Iterator<Item = IVec2> + use<> {
    cells(UVec2::ZERO, map.cells()).map(|cell| cell.as_ivec2())
}
