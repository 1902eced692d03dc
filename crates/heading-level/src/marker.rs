use std::f32::consts::PI;
use std::fmt;

use glam::{Affine2, Vec2};
use heading::Angle;
pub use serde_json::Value;

use crate::limits::Budget;

/// The author's own values, by name. Colours, files and enums are text, and classes are objects.
pub type Properties = serde_json::Map<String, Value>;

/// Something that the author placed: a Tiled object, an LDtk entity, a letter of a text level, or
/// a cell marked as a start or an enemy.
///
/// ```
/// use heading_level::{Level, Options, Role};
///
/// let level = Level::from_bytes(b"P.k", &Options::default())?;
/// let key = level.markers.iter().find(|marker| marker.name == "k").unwrap();
/// assert_eq!((key.centre().to_array(), key.role), ([80.0, 16.0], Role::Other));
/// # Ok::<(), heading_level::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marker {
    /// What other objects' properties call it: Tiled's number or LDtk's `iid`. It may be empty.
    pub id: String,
    /// Its name, or an LDtk entity's identifier.
    pub name: String,
    /// Its class, once called its type, or an LDtk entity's tags.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// What it was taken for.
    pub role: Role,
    /// Where the editor puts it: a corner of a Tiled shape, or the pivot of a tile or entity.
    pub position: Vec2,
    /// How far it is turned about its position.
    pub rotation: Angle,
    /// The top left corner of its box, from its position, before it is turned.
    pub corner: Vec2,
    /// The size of its box.
    pub size: Vec2,
    /// Its shape.
    pub figure: Figure,
    /// Its own properties, over those of its template and tile.
    pub properties: Properties,
}

/// What a marker was taken for. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A place for a player to start.
    Start,
    /// An enemy that moves.
    Chaser,
    /// An enemy that stays put.
    Turret,
    /// A wall, which is in the map.
    Wall,
    /// A door, which is in the map.
    Door,
    /// The game's own business.
    #[default]
    Other,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The shape of a marker.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Figure {
    /// Only a position.
    Point,
    /// The marker's box.
    #[default]
    Rectangle,
    /// The ellipse that fills the box.
    Ellipse,
    /// The box with half circles for its short sides.
    Capsule,
    /// A closed outline, from the marker's position, before it is turned.
    Polygon(Vec<Vec2>),
    /// An open line, likewise.
    Polyline(Vec<Vec2>),
}

impl Marker {
    /// The middle of its box, in the level.
    #[must_use]
    pub fn centre(&self) -> Vec2 {
        self.transform().transform_point2(self.corner + self.size / 2.0)
    }

    /// Which way an actor placed here faces: a `facing` property, in degrees or as a word such
    /// as `left` or `north`, or else its rotation.
    #[must_use]
    pub fn heading(&self) -> Angle {
        let stated = self.properties.iter().find(|(key, _)| key.eq_ignore_ascii_case("facing"));
        let degrees = stated.and_then(|(_, value)| match value {
            Value::String(text) => match text.trim().to_lowercase().as_str() {
                "right" | "east" => Some(0.0),
                "down" | "south" => Some(90.0),
                "left" | "west" => Some(180.0),
                "up" | "north" => Some(270.0),
                number => number.parse().ok(),
            },
            number => number.as_f64(),
        });
        degrees.map_or(self.rotation, |degrees| Angle::from_degrees(degrees as f32))
    }

    /// Its corners in the level. Curves become lines that stray by at most `tolerance`, with up
    /// to 1,024 of them.
    #[must_use]
    pub fn outline(&self, tolerance: f32) -> Vec<Vec2> {
        let half = self.size / 2.0;
        let mut points = match &self.figure {
            Figure::Point => vec![Vec2::ZERO],
            Figure::Rectangle => SQUARE.map(|unit| self.corner + unit * self.size).into(),
            Figure::Ellipse => self.rounded(half, tolerance),
            Figure::Capsule => self.rounded(Vec2::splat(half.min_element()), tolerance),
            Figure::Polygon(points) | Figure::Polyline(points) => points.clone(),
        };
        let transform = self.transform();
        points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        points.dedup();
        if points.len() > 1 && self.is_closed() && points.first() == points.last() {
            points.pop();
        }
        points
    }

    /// The box with each corner replaced by a quarter of an ellipse.
    fn rounded(&self, radii: Vec2, tolerance: f32) -> Vec<Vec2> {
        // A chord over a small arc strays by radius × arc² / 8.
        let arc = (8.0 * tolerance / radii.max_element()).sqrt();
        let steps = ((PI / 2.0 / arc).ceil() as u32).clamp(2, 255);
        let half = self.size / 2.0;
        let mut points = Vec::new();
        for (quarter, unit) in (2..).zip(SQUARE) {
            let centre = self.corner + half + (2.0 * unit - 1.0) * (half - radii);
            points.extend((0..=steps).map(|step| {
                let degrees = 90.0 * (quarter as f32 + step as f32 / steps as f32);
                centre + radii * Angle::from_degrees(degrees).direction()
            }));
        }
        points
    }

    pub(crate) fn is_closed(&self) -> bool {
        !matches!(self.figure, Figure::Polyline(_))
    }

    /// Takes points measured from its position to the level.
    pub(crate) fn transform(&self) -> Affine2 {
        let along = self.rotation.direction();
        Affine2::from_cols(along, along.perp(), self.position)
    }

    /// Pays for its memory, which templates and tiles can make far more than its text.
    pub(crate) fn spend(&self, budget: &mut Budget) -> Result<(), String> {
        let points = match &self.figure {
            Figure::Polygon(points) | Figure::Polyline(points) => size_of_val(&points[..]),
            _ => 0,
        };
        let names = self.name.len() + self.class.len() + self.layer.len();
        budget.objects.spend(1)?;
        budget.object_bytes.spend((points + names + weight(&self.properties)) as u64)
    }
}

/// The corners of the unit square, from the top left.
pub(crate) const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// Roughly the bytes that properties take.
fn weight(properties: &Properties) -> usize {
    fn of(value: &Value) -> usize {
        size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(of).sum(),
                Value::Object(members) => weight(members),
                _ => 0,
            }
    }
    let table = if properties.is_empty() { 0 } else { 640 };
    table + properties.iter().map(|(key, value)| 96 + key.len() + of(value)).sum::<usize>()
}

/// The box round some points.
pub(crate) fn span(points: &[Vec2]) -> Option<(Vec2, Vec2)> {
    let first = *points.first()?;
    Some(
        points.iter().fold((first, first), |(low, high), &point| (low.min(point), high.max(point))),
    )
}
