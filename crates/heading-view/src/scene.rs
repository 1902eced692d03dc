use std::collections::BTreeMap;

use heading::Vec2;

use crate::{Colour, Placement, Sprite, actors::Model};

/// What stands in a level during one frame. Keep one, and clear and refill it for each frame:
/// it then allocates nothing.
///
/// From above, areas are drawn first, then sprites, glows and lines, each in the order added.
/// In first person, sprites and glows are drawn by depth, and areas and lines are left out.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The seconds since the level began, which choose the frames of animated tiles.
    pub time: f32,
    /// Outlines the walls that the map has, which may not be those that its art shows.
    pub show_walls: bool,
    pub(crate) triangles: Vec<([Vec2; 3], Colour)>,
    pub(crate) sprites: Vec<(Sprite, Placement)>,
    pub(crate) glows: Vec<Glow>,
    pub(crate) lines: Vec<([Vec2; 2], Colour)>,
    /// The built-in sprites that have been needed so far.
    pub(crate) built_in: BTreeMap<(Model, Colour), Sprite>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glow {
    pub(crate) position: Vec2,
    pub(crate) radius: f32,
    pub(crate) colour: Colour,
}

impl Scene {
    /// Takes out everything that was added.
    pub fn clear(&mut self) {
        self.triangles.clear();
        self.sprites.clear();
        self.glows.clear();
        self.lines.clear();
    }

    /// Adds a sprite.
    pub fn add_sprite(&mut self, sprite: &Sprite, placement: Placement) {
        self.sprites.push((sprite.clone(), placement));
    }

    /// Adds a bright disc in a halo of twice its radius: a bullet, a spark or a flame.
    pub fn add_glow(&mut self, position: impl Into<Vec2>, radius: f32, colour: Colour) {
        self.glows.push(Glow { position: position.into(), radius, colour });
    }

    /// Adds a thin line through some points, such as a path.
    pub fn add_path(&mut self, points: impl IntoIterator<Item: Into<Vec2>>, colour: Colour) {
        self.lines.extend(neighbours(points).map(|ends| (ends, colour)));
    }

    /// Adds an arrow, such as the normal of a contact or a velocity.
    pub fn add_arrow(&mut self, from: impl Into<Vec2>, vector: impl Into<Vec2>, colour: Colour) {
        let (from, vector) = (from.into(), vector.into());
        let (neck, barb) = (from + vector * 0.7, vector.perp() * 0.2);
        self.add_path([from, from + vector], colour);
        self.add_path([neck - barb, from + vector, neck + barb], colour);
    }

    /// Fills the area between a point and a line round it, such as what can be seen from
    /// there. To close the area, end the line with its first point.
    pub fn add_area(
        &mut self,
        centre: impl Into<Vec2>,
        rim: impl IntoIterator<Item: Into<Vec2>>,
        colour: Colour,
    ) {
        let centre = centre.into();
        self.triangles.extend(neighbours(rim).map(|[a, b]| ([centre, a, b], colour)));
    }
}

fn neighbours(points: impl IntoIterator<Item: Into<Vec2>>) -> impl Iterator<Item = [Vec2; 2]> {
    let mut last = None;
    points.into_iter().map(Into::into).filter_map(move |point| Some([last.replace(point)?, point]))
}
