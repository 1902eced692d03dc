//! `Renderer`, `Scene`, `Sprite` and `View`.

use heading::{Body, UVec2, Vec2};
use heading_view::{Colour, Frame, Image, Placement, Renderer, Scene, Sprite, Theme, View};
use wasm_bindgen::prelude::*;

use crate::camera::RawCamera;
use crate::level::RawLevel;
use crate::map::RawMap;
use crate::wire::{self, Answer, Failure, Reader, Take, call, construct, serve};
use crate::world::RawWorld;

/// The widest canvas that browsers make.
const LONGEST_SIDE: u32 = 16_384;

impl Take for View {
    fn blank() -> Self {
        Self::Top
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> wire::Result<()> {
        *self = reader.take::<String>("view")?.parse()?;
        Ok(())
    }
}

impl Take for Colour {
    fn blank() -> Self {
        Self::rgb(0)
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> wire::Result<()> {
        reader.take("colour").map(|colour| *self = Self::rgb(colour))
    }
}

#[wasm_bindgen]
pub fn follow(camera: &mut RawCamera, map: &RawMap) -> Answer {
    call!(|view: View, hero: Body, dt: f32| view.follow(&mut camera.0, &hero, &map.0.get(), dt))
}

#[wasm_bindgen]
pub(crate) struct RawRenderer {
    renderer: Renderer,
    pixels: Vec<u32>,
}

impl RawRenderer {
    fn new(map: &heading::Map, art: Option<&heading_art::Art>) -> Result<Self, JsError> {
        construct(|arguments| {
            let theme = arguments.one_of(
                "theme",
                &[
                    ("stone", Theme::stone as fn() -> Theme),
                    ("neon", Theme::neon),
                    ("space", Theme::space),
                ],
            )?;
            let mut renderer = Renderer::with_theme(map, art, theme());
            renderer.minimap = arguments.take("minimap")?;
            arguments.update_if_sent("fieldOfView", &mut renderer.field_of_view)?;
            Ok(Self { renderer, pixels: Vec::new() })
        })
    }
}

#[wasm_bindgen]
impl RawRenderer {
    pub fn of_map(map: &RawMap) -> Result<Self, JsError> {
        Self::new(&map.0.get(), None)
    }

    pub fn of_level(level: &RawLevel) -> Result<Self, JsError> {
        Self::new(&level.0.map, Some(&level.0.art))
    }

    pub fn natural_zoom(&self) -> Answer {
        call!(|viewport: Vec2| self.renderer.natural_zoom(viewport))
    }

    /// Answers with the address of the pixels.
    pub fn draw(&mut self, camera: &mut RawCamera, map: &RawMap, scene: &RawScene) -> Answer {
        call!(|size: UVec2, view: View| {
            if size.max_element() > LONGEST_SIDE {
                return Err(Failure::new(format_args!(
                    "a picture is at most {LONGEST_SIDE} pixels along a side"
                )));
            }
            self.pixels.resize(size.element_product() as usize, 0);
            let mut frame = Frame::new(&mut self.pixels, size.x, size.y)?;
            camera.0.viewport = size.as_vec2();
            self.renderer.draw(&mut frame, view, &camera.0, &map.0.get(), &scene.0);
            frame.into_rgba().as_ptr().expose_provenance()
        })
    }
}

#[wasm_bindgen]
pub(crate) struct RawScene(Scene);

#[wasm_bindgen]
impl RawScene {
    pub fn new() -> Self {
        Self(Scene::default())
    }

    pub fn clear(&mut self) -> Answer {
        serve(&mut |arguments, _| {
            let settings = (arguments.take("time")?, arguments.take("showWalls")?);
            self.0.clear();
            (self.0.time, self.0.show_walls) = settings;
            Ok(())
        })
    }

    pub fn add_world(&mut self, world: &RawWorld) -> Answer {
        call!(|alpha: f32| self.0.add_world(&world.0.borrow(), alpha))
    }

    pub fn add_bullets(&mut self, world: &RawWorld) -> Answer {
        call!(|alpha: f32| self.0.add_bullets(&world.0.borrow(), alpha))
    }

    pub fn add_sprite(&mut self, sprite: &RawSprite) -> Answer {
        call!(|body: Body, opacity: f32, lift: f32| {
            self.0.add_sprite(&sprite.0, Placement { opacity, lift, ..Placement::of(&body) })
        })
    }

    pub fn add_glow(&mut self) -> Answer {
        call!(|position: Vec2, radius: f32, colour: Colour| self
            .0
            .add_glow(position, radius, colour))
    }
}

#[wasm_bindgen]
pub(crate) struct RawSprite(Sprite);

#[wasm_bindgen]
impl RawSprite {
    pub fn new(width: u32, height: u32, bytes: &[u8]) -> Result<Self, JsError> {
        let image = Image { size: UVec2::new(width, height), pixels: bytes.as_chunks().0.into() };
        Ok(Self(Sprite::new(&image)?))
    }

    pub fn built_in() -> Result<Self, JsError> {
        construct(|arguments| {
            let make = arguments.one_of(
                "model",
                &[
                    ("droid", Sprite::droid as fn(Colour) -> Sprite),
                    ("tank", Sprite::tank),
                    ("car", Sprite::car),
                    ("ship", Sprite::ship),
                    ("saucer", Sprite::saucer),
                    ("rock", |colour| Sprite::rock(colour, 0)),
                    ("gem", Sprite::gem),
                ],
            )?;
            Ok(Self(make(arguments.take("colour")?)))
        })
    }
}
