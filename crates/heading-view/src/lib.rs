//! Draws a [`heading`] world into the caller's pixel buffer, with no GPU: from above, turning
//! with the hero, or in first person.
//!
//! A [`Renderer`] holds the pictures of one level. Each frame, list what stands in the level in
//! a [`Scene`], place a [`Camera`](heading::Camera), and draw into a [`Frame`].
//!
//! ```
//! use heading::{Camera, Map};
//! use heading_view::{Colour, Frame, Renderer, Scene, View};
//!
//! let map = Map::from_text("#####\n#...#\n#####", 32.0)?;
//! let mut renderer = Renderer::new(&map, None);
//! let mut camera = Camera::new([160.0, 96.0]);
//! camera.fit(&map);
//!
//! let mut scene = Scene::default();
//! scene.add_glow([80.5, 48.5], 4.0, Colour::of_team(0));
//!
//! let mut pixels = vec![0; 160 * 96];
//! renderer.draw(&mut Frame::new(&mut pixels, 160, 96)?, View::Top, &camera, &map, &scene);
//! assert_eq!(pixels[48 * 160 + 80], Colour::WHITE.to_pixel());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actors;
mod atmosphere;
mod built_in;
mod colour;
mod error;
mod first_person;
mod frame;
mod gather;
mod ground;
mod lanes;
mod marks;
mod minimap;
mod panel;
mod projector;
mod region;
mod renderer;
mod scene;
mod sprite;
mod text;
mod texture;
mod theme;
mod threads;
mod top_down;
mod tracer;
mod view;

pub use atmosphere::Atmosphere;
pub use colour::Colour;
pub use error::Error;
pub use frame::Frame;
pub use heading_art::Image;
pub use renderer::Renderer;
pub use scene::Scene;
pub use sprite::{Placement, Sprite};
pub use theme::Theme;
pub use view::View;
