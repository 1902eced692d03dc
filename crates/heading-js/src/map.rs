//! `Map`.

use heading::{Blocks, Body, Cell, Door, IVec2, Map, Motion, Turn, UVec2, Vec2, Vision};
use wasm_bindgen::prelude::*;

use crate::part::Part;
use crate::wire::{Answer, Give, Maybe, Moved, Reader, Writer, call, construct};

#[wasm_bindgen]
pub(crate) struct RawMap(pub(crate) Part<Map>);

impl RawMap {
    fn placed(mut map: Map, arguments: &mut Reader<'_>) -> crate::wire::Result<Self> {
        // Setting an origin counts as an edit in a world's checksum, even if it is the same one.
        if let Some(origin) = arguments.take::<Option<Vec2>>("origin")? {
            map = map.with_origin(origin)?;
        }
        Ok(Self(Part::new(map.wrapping(arguments.take("wraps")?))))
    }
}

#[wasm_bindgen]
impl RawMap {
    pub fn new() -> Result<Self, JsError> {
        construct(|arguments| {
            let (cells, tile): (UVec2, Vec2) = (arguments.take("cells")?, arguments.take("tile")?);
            Self::placed(Map::new(cells, tile)?, arguments)
        })
    }

    pub fn from_text(text: &str) -> Result<Self, JsError> {
        construct(|arguments| {
            Self::placed(Map::from_text(text, arguments.take("tile")?)?, arguments)
        })
    }

    pub fn copy(&self) -> Self {
        Self(Part::new(self.0.get().clone()))
    }

    pub fn cells(&self) -> Answer {
        call!(|| self.0.get().cells())
    }

    pub fn tile(&self) -> Answer {
        call!(|| self.0.get().tile())
    }

    pub fn origin(&self) -> Answer {
        call!(|| self.0.get().origin())
    }

    pub fn size(&self) -> Answer {
        call!(|| self.0.get().size())
    }

    pub fn wraps(&self) -> bool {
        self.0.get().wraps()
    }

    pub fn revision(&self) -> u64 {
        self.0.get().revision()
    }

    pub fn cell_at(&self) -> Answer {
        call!(|point: Vec2| self.0.get().cell_at(point))
    }

    pub fn centre_of(&self) -> Answer {
        call!(|cell: IVec2| self.0.get().centre_of(cell))
    }

    pub fn wrap(&self) -> Answer {
        call!(|point: Vec2| self.0.get().wrap(point))
    }

    pub fn offset(&self) -> Answer {
        call!(|from: Vec2, to: Vec2| self.0.get().offset(from, to))
    }

    pub fn cell(&self) -> Answer {
        call!(|cell: IVec2| match self.0.get().cell(cell) {
            Cell::Empty => "empty",
            Cell::Full(_) => "full",
            Cell::Shaped => "shaped",
            Cell::Door => "door",
        })
    }

    pub fn full(&self) -> Answer {
        call!(|cell: IVec2| self.0.get().full(cell))
    }

    pub fn edges(&self) -> Answer {
        call!(|cell: IVec2| self.0.get().edges(cell).collect::<Vec<_>>())
    }

    pub fn set(&self) -> Answer {
        call!(|cell: IVec2, blocks: Blocks| self.0.edit().set(cell, blocks))
    }

    pub fn add_polygon(&self) -> Answer {
        call!(|points: Vec<Vec2>, blocks: Blocks| self.0.edit().add_polygon(&points, blocks)?)
    }

    pub fn add_polyline(&self) -> Answer {
        call!(|points: Vec<Vec2>, blocks: Blocks| self.0.edit().add_polyline(&points, blocks)?)
    }

    pub fn add_door(&self) -> Answer {
        call!(|cell: IVec2, door: Door| self.0.edit().add_door(cell, door)?)
    }

    pub fn doors(&self) -> Answer {
        call!(|| self.0.get().doors().map(|(cell, &door)| DoorAt(cell, door)).collect::<Vec<_>>())
    }

    pub fn open_door(&self) -> Answer {
        call!(|cell: IVec2| self.0.edit().open_door(cell))
    }

    pub fn shut_door(&self) -> Answer {
        call!(|cell: IVec2| self.0.edit().shut_door(cell))
    }

    pub fn step_doors(&self) -> Answer {
        call!(|dt: f32, bodies: Vec<Body>| self.0.edit().step_doors(dt, &bodies))
    }

    pub fn is_solid(&self) -> Answer {
        call!(|point: Vec2, blocks: Blocks| self.0.get().is_solid(point, blocks))
    }

    pub fn fits(&self) -> Answer {
        call!(|body: Body| self.0.get().fits(&body))
    }

    pub fn slide(&self) -> Answer {
        call!(|body: Body, dt: f32| Moved(self.0.get().slide(&mut body, dt), &body))
    }

    pub fn turn(&self) -> Answer {
        call!(|body: Body, turn: Turn| Moved(self.0.get().turn(&mut body, turn), &body))
    }

    pub fn advance(&self) -> Answer {
        call!(|body: Body, motion: Motion| Moved(self.0.get().advance(&mut body, motion), &body))
    }

    pub fn cast_body(&self) -> Answer {
        call!(|body: Body, motion: Vec2, blocks: Blocks| {
            Maybe(self.0.get().cast_body(&body, motion, blocks))
        })
    }

    pub fn cast_ray(&self) -> Answer {
        call!(|origin: Vec2, direction: Vec2, distance: f32, blocks: Blocks| {
            Maybe(self.0.get().cast_ray(origin, direction, distance, blocks))
        })
    }

    pub fn cast_rays(&self) -> Answer {
        call!(|origin: Vec2, directions: Vec<Vec2>, distance: f32, blocks: Blocks| {
            let mut hits = vec![None; directions.len()];
            self.0.get().cast_rays(origin, &directions, distance, blocks, &mut hits);
            hits.into_iter().map(Maybe).collect::<Vec<_>>()
        })
    }

    pub fn sees(&self) -> Answer {
        call!(|from: Vec2, to: Vec2| self.0.get().sees(from, to))
    }

    pub fn vision_sees(&self) -> Answer {
        call!(|vision: Vision, eye: Body, point: Vec2| vision.sees(&self.0.get(), &eye, point))
    }

    pub fn visible_from(&self) -> Answer {
        call!(|eye: Vec2, range: f32| {
            let mut polygon = Vec::new();
            self.0.get().visible_from(eye, range, &mut polygon);
            polygon
        })
    }
}

struct DoorAt(IVec2, Door);

impl Give for DoorAt {
    fn give(&self, writer: &mut Writer) {
        let Self(cell, door) = self;
        writer.record(&["cell", "door", "openness"], &[cell, door, &door.openness()]);
    }
}
