use std::{fmt, str::FromStr};

use heading::{Body, Camera, Map};

use crate::Error;

/// One of the three ways to look at a level.
///
/// ```
/// use heading_view::View;
///
/// assert_eq!("turning".parse::<View>()?.next().to_string(), "first-person");
/// # Ok::<(), heading_view::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// From above, with the level upright.
    #[default]
    Top,
    /// From above, with the level turning round a hero who faces up the screen.
    Turning,
    /// From the camera's position, along its heading.
    FirstPerson,
}

impl View {
    /// Every view.
    pub const ALL: [Self; 3] = [Self::Top, Self::Turning, Self::FirstPerson];

    /// The view after this one, going round.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Places the camera for this view of a hero, `dt` seconds after the last frame.
    pub fn follow(self, camera: &mut Camera, hero: &Body, map: &Map, dt: f32) {
        if self == Self::Top {
            camera.heading = Camera::UPRIGHT;
            camera.follow(hero.position, map, dt);
            camera.keep_within(map);
        } else {
            camera.heading = hero.heading;
            camera.cut_to(hero.position);
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Turning => "turning",
            Self::FirstPerson => "first-person",
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for View {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|view| view.name() == text);
        named.ok_or_else(|| Error::UnknownView(text.to_owned()))
    }
}
