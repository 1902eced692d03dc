//! What can be seen from a point.

mod horizon;
mod outline;

use glam::Vec2;

use crate::{Angle, Body, Map, Turn};

/// A cone of sight about a body's heading.
///
/// ```
/// use heading::{Body, Map, Turn, Vision};
///
/// let map = Map::from_text("...#.", 10.0)?;
/// let (guard, vision) = (Body::circle([15.0, 5.0], 3.0), Vision::new(Turn::from_degrees(90.0), 50.0));
/// assert!(vision.sees(&map, &guard, [25.0, 5.0]));
/// assert!(!vision.sees(&map, &guard, [5.0, 5.0]), "it is behind the guard");
/// assert!(!vision.sees(&map, &guard, [45.0, 5.0]), "it is behind the wall");
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vision {
    /// How wide it is: half of this to each side.
    pub arc: Turn,
    /// How far it reaches.
    pub range: f32,
}

impl Vision {
    /// A cone of that width and reach.
    #[must_use]
    pub const fn new(arc: Turn, range: f32) -> Self {
        Self { arc, range }
    }

    /// Whether a point is in the cone or on its edge, with no wall that blocks sight between.
    #[must_use]
    pub fn sees(&self, map: &Map, eye: &Body, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        let offset = map.offset(eye.position, point);
        let aside = Angle::of(offset).map_or(Turn::ZERO, |bearing| eye.heading.turn_to(bearing));
        offset.length() <= self.range
            && aside.limit(self.arc * 0.5) == aside
            && map.sees(eye.position, point)
    }
}
