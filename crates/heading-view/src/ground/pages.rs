//! The pictures of cells that have been painted, within a budget.

use heading::{IVec2, Map, UVec2};

use super::{
    Table,
    look::{Look, Recipe},
    material::Material,
};
use crate::texture::{Atlas, Texture};

/// Pages are made smaller until those of one frame hold no more texels than this. As many again
/// are kept from earlier frames.
const MOST_TEXELS: usize = 1 << 24;
/// Room for this many is set aside, so that exploring most levels allocates nothing.
const USUAL_COUNT: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Pages {
    /// The theme's textures, then the pages in order.
    atlas: Atlas,
    first: Texture,
    /// For each page, its recipe and the cell that had it first.
    recipes: Vec<(Recipe, IVec2)>,
    numbers: Table<Recipe, u32>,
    painted: usize,
    /// These keep their materials, since that cell may have changed when they are painted again.
    animated: Vec<(usize, Vec<Material>)>,
    milliseconds: u64,
}

impl Pages {
    /// The page for all that lies outside the map.
    pub(super) const OUTSIDE: u32 = 0;

    pub(super) fn new(look: &Look) -> Self {
        let mut atlas = look.theme.atlas.clone();
        let first = Texture { start: atlas.texels.len() as u32, size: look.finest };
        let room = USUAL_COUNT.min(2 * look.original.cells().element_product() as usize + 1);
        atlas.texels.reserve((room * first.length() as usize).min(MOST_TEXELS / 4));
        let mut recipes = Vec::with_capacity(room);
        recipes.push((Recipe::Outside, IVec2::ZERO));
        Self {
            first,
            atlas,
            recipes,
            numbers: Table::with_capacity_and_hasher(room, Default::default()),
            painted: 0,
            animated: Vec::with_capacity(room),
            milliseconds: 0,
        }
    }

    /// Halves a size until so many pages are within the budget.
    pub(super) fn size_for(mut size: UVec2, count: usize) -> UVec2 {
        while size.element_product() as usize > (MOST_TEXELS / count.max(1)).max(1) {
            size = (size + 1) / 2;
        }
        size
    }

    /// Starts again, with pages of this size.
    pub(super) fn clear(&mut self, size: UVec2) {
        self.atlas.texels.truncate(self.first.start as usize);
        self.recipes.truncate(1);
        self.numbers.clear();
        self.animated.clear();
        (self.first.size, self.painted) = (size, 0);
    }

    pub(super) fn size(&self) -> UVec2 {
        self.first.size
    }

    pub(super) fn texels(&self) -> &[u32] {
        &self.atlas.texels
    }

    pub(super) fn texture(&self, number: u32) -> Texture {
        Texture { start: self.first.start + number * self.first.length(), ..self.first }
    }

    pub(super) fn find(&self, recipe: &Recipe) -> Option<Texture> {
        self.numbers.get(recipe).map(|&number| self.texture(number))
    }

    /// Finds the page for the recipe of a cell, or adds one that is yet to be painted.
    pub(super) fn number(&mut self, recipe: Recipe, cell: IVec2) -> u32 {
        *self.numbers.entry(recipe).or_insert_with_key(|recipe| {
            self.recipes.push((recipe.clone(), cell));
            self.recipes.len() as u32 - 1
        })
    }

    /// Paints the pages that have been added, and says whether there was room. After
    /// [`clear`](Self::clear) there always is.
    pub(super) fn paint_new(&mut self, look: &Look, map: &Map) -> bool {
        let count = self.recipes.len();
        if self.painted == 0 {
            self.first.size = Self::size_for(self.size(), count);
        } else if Self::size_for(self.size(), count / 2) != self.size() {
            return false;
        }
        self.atlas.texels.resize(self.texture(count as u32).start as usize, 0);
        for number in std::mem::replace(&mut self.painted, count)..count {
            let (texture, (recipe, cell)) = (self.texture(number as u32), &self.recipes[number]);
            let materials = recipe.materials(map, *cell, texture.size);
            look.paint(&mut self.atlas, texture, (recipe, &materials), self.milliseconds);
            if look.frames(recipe, 0).next().is_some() {
                self.animated.push((number, materials));
            }
        }
        true
    }

    pub(super) fn animate(&mut self, look: &Look, milliseconds: u64) {
        let before = std::mem::replace(&mut self.milliseconds, milliseconds);
        for (number, materials) in &self.animated {
            let (texture, (recipe, _)) = (self.texture(*number as u32), &self.recipes[*number]);
            if look.frames(recipe, before).ne(look.frames(recipe, milliseconds)) {
                look.paint(&mut self.atlas, texture, (recipe, materials), milliseconds);
            }
        }
    }
}
