//! The level as one flat picture, which is both the top-down view and the first-person floor.
//!
//! When a cell first comes into sight, all its layers are laid together into a page. Cells that
//! look alike share a page. So time and memory follow the variety of what has been seen, not the
//! level's area, and a pixel costs one read however many layers there are.

mod collage;
mod look;
mod material;
mod outline;
mod pages;
mod relief;
mod sheet;

use std::hash::{BuildHasher, Hash, Hasher};

use heading::{Cell, IVec2, Map, UVec2, Vec2};
use heading_art::Art;

use self::{collage::Pile, look::Look, pages::Pages};
use crate::{
    Colour, Theme,
    built_in::{
        noise::{chance, hash},
        surfaces,
    },
    region::Region,
    sprite::Side,
    texture::Texture,
};

#[allow(clippy::disallowed_types, reason = "it is only looked in, never walked")]
type Table<Key, Value> = foldhash::HashMap<Key, Value>;

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    look: Look,
    pages: Pages,
    /// The number of each cell's page, inside a border for all that is outside. It is
    /// [`Pages::OUTSIDE`] until the cell is seen, so a huge map's table is mostly never touched.
    numbers: Vec<u32>,
    /// In the same order, a hash of what each cell held when it was last looked at.
    contents: Vec<u32>,
    /// The cells whose pages are right for the map at this revision.
    ready: Region,
    revision: u64,
    wraps: bool,
    /// From above: the built-in door, and those that the art has.
    pub(crate) slab: Side,
    door_tiles: Table<Pile, Side>,
    /// The colour that the floor blurs to.
    pub(crate) average: Colour,
}

impl Ground {
    pub(crate) fn new(map: &Map, art: Option<&Art>, theme: Theme) -> Self {
        let look = Look::new(map, art, theme);
        let (slots, pages) =
            ((map.cells() + 2).as_usizevec2().element_product(), Pages::new(&look));
        let mut door_tiles = Table::default();
        for pile in map.doors().filter_map(|(cell, _)| look.collage.door(cell)) {
            let colour_at = |point| look.collage.colour_at(pile, Pile::EMPTY, point, 0);
            door_tiles.entry(pile).or_insert_with(|| Side::centred(look.finest, colour_at));
        }
        let floors = (0..).zip(open_cells(map)).map(|(index, cell)| {
            look.floor_at(cell, [0, 1].map(|axis| chance(IVec2::new(index, axis), 1)).into())
        });
        Self {
            average: Colour::average(floors).over(look.outside()),
            look,
            pages,
            numbers: vec![Pages::OUTSIDE; slots],
            contents: vec![0; slots],
            ready: Region::default(),
            revision: map.revision(),
            wraps: map.wraps(),
            slab: Side::centred(UVec2::new(1, 16), surfaces::door_top),
            door_tiles,
        }
    }

    /// Catches up with the animations, and starts again if it is another map.
    pub(crate) fn follow(&mut self, map: &Map, milliseconds: u64) {
        let layout = |map: &Map| (map.cells(), map.tile(), map.origin());
        if layout(map) != layout(&self.look.original) {
            *self = Self::new(map, None, self.look.theme.clone());
        }
        if std::mem::replace(&mut self.wraps, map.wraps()) != map.wraps() {
            self.forget(self.pages.size());
        }
        self.pages.animate(&self.look, milliseconds);
    }

    /// Takes back detail that a wider view had to give up, if a region is sure to have room for it.
    pub(crate) fn sharpen_for(&mut self, region: Region) {
        let size = Pages::size_for(self.look.finest, 2 * region.area());
        if size.element_product() > self.pages.size().element_product() {
            self.forget(size);
        }
    }

    /// Makes ready the tops of a region's cells, and the faces of some walls.
    pub(crate) fn prepare<Walls: Iterator<Item = IVec2>>(
        &mut self,
        map: &Map,
        region: Region,
        walls: impl Fn() -> Walls,
    ) {
        loop {
            self.find_pages(map, region);
            for cell in walls() {
                if let Some(recipe) = self.look.face(map, cell) {
                    self.pages.number(recipe, cell);
                }
            }
            if self.pages.paint_new(&self.look, map) {
                return;
            }
            self.forget(self.pages.size());
        }
    }

    /// The picture on the sides of the wall or door in a cell.
    pub(crate) fn face(&self, map: &Map, cell: IVec2) -> Texture {
        let theme = &self.look.theme;
        match self.look.face(map, cell).and_then(|recipe| self.pages.find(&recipe)) {
            Some(own) => own,
            None if map.cell(cell) == Cell::Door => theme.door,
            None => theme.faces[hash(cell, 1) as usize % theme.faces.len()],
        }
    }

    /// What faces are read from.
    pub(crate) fn texels(&self) -> &[u32] {
        self.pages.texels()
    }

    /// The art's own picture of the door in a cell.
    pub(crate) fn door_tile(&self, cell: IVec2) -> Option<&Side> {
        self.door_tiles.get(&self.look.collage.door(cell)?)
    }

    pub(crate) fn outside(&self) -> Colour {
        self.look.outside()
    }

    pub(crate) fn has_art(&self) -> bool {
        !self.look.collage.is_empty()
    }

    /// The texels along the longer side of a cell at its finest, and the length of that side.
    pub(crate) fn scale(&self) -> (f32, f32) {
        (self.look.finest.max_element() as f32, self.look.original.tile().max_element())
    }

    fn slot(&self, cell: IVec2) -> usize {
        (cell.y + 1) as usize * (self.look.original.cells().x as usize + 2) + (cell.x + 1) as usize
    }

    fn forget(&mut self, size: UVec2) {
        self.pages.clear(size);
        (self.numbers, self.ready) = (vec![Pages::OUTSIDE; self.numbers.len()], Region::default());
    }

    /// A page is right for as long as its cell and the eight round it hold the same.
    fn find_pages(&mut self, map: &Map, region: Region) {
        let edits = map.edits_since(std::mem::replace(&mut self.revision, map.revision()));
        let Some(edits) = edits.filter(|_| self.ready.holds(region)) else {
            self.ready = region;
            region.grown(map).cells().for_each(|cell| self.notice(map, cell));
            return region.cells().for_each(|cell| self.find_page(map, cell));
        };
        for edit in edits {
            self.notice(map, edit);
            for cell in Region::new(map, edit - 1, edit + 1).cells() {
                if self.ready.holds(Region::new(map, cell, cell)) {
                    self.find_page(map, cell);
                }
            }
        }
    }

    /// If a cell has changed, takes away its page, and those of the cells that show its shadow.
    fn notice(&mut self, map: &Map, cell: IVec2) {
        let (now, slot) = (contents(map, cell), self.slot(cell));
        let before = std::mem::replace(&mut self.contents[slot], now);
        if before != now && before != 0 {
            for cell in Region::new(map, cell - 1, cell + 1).cells() {
                let slot = self.slot(cell);
                self.numbers[slot] = Pages::OUTSIDE;
            }
        }
    }

    fn find_page(&mut self, map: &Map, cell: IVec2) {
        let slot = self.slot(cell);
        if self.numbers[slot] == Pages::OUTSIDE {
            self.numbers[slot] = self.pages.number(self.look.top(map, cell), cell);
        }
    }
}

/// A hash of the walls in a cell, which is never zero. Doors are drawn apart, so all are alike.
fn contents(map: &Map, cell: IVec2) -> u32 {
    let full = u32::from(map.full(cell).bits());
    let hash = match map.cell(cell) {
        Cell::Empty | Cell::Full(_) => full,
        Cell::Door => u32::MAX,
        Cell::Shaped => {
            let mut hasher = foldhash::quality::FixedState::with_seed(full.into()).build_hasher();
            for (from, to, blocks) in map.edges(cell) {
                ([from.x, from.y, to.x, to.y].map(f32::to_bits), blocks.bits()).hash(&mut hasher);
            }
            hasher.finish() as u32
        }
    };
    hash | 1 << 31
}

/// A fair sample of a map's open floor, which costs the same at any size.
pub(crate) fn open_cells(map: &Map) -> impl Iterator<Item = IVec2> {
    let anywhere = |index| Vec2::from([0, 1].map(|axis| chance(IVec2::new(index, axis), 0)));
    let cells = (0..4096).map(move |index| (anywhere(index) * map.cells().as_vec2()).as_ivec2());
    cells.filter(|&cell| map.cell(cell) == Cell::Empty)
}
