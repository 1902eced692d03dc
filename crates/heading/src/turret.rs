//! A gun mount that turns on its body.

use crate::{Angle, Body, Error, Turn, TurnRate};

/// A mount that turns at a limited rate, on a base that carries it round.
///
/// ```
/// use heading::{Angle, Body, Turn, TurnRate, Turret};
///
/// let base = Body::circle([0.0, 0.0], 8.0);
/// let mut turret = Turret::new(TurnRate::from_degrees(90.0)).within(Turn::from_degrees(60.0));
/// turret.track(&base, Angle::from_degrees(90.0), 1.0);
/// assert_eq!(turret.heading(&base).to_degrees(), 30.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turret {
    /// How fast it turns on its base.
    pub turn_rate: TurnRate,
    /// The whole arc that it can cover, or `None` for all the way round.
    pub arc: Option<Turn>,
    /// The middle of that arc, from the base's heading.
    pub mount: Turn,
    /// Where it points now, from the middle.
    pub swing: Turn,
}

impl Turret {
    /// A turret that faces forward and turns all the way round.
    #[must_use]
    pub const fn new(turn_rate: TurnRate) -> Self {
        Self { turn_rate, arc: None, mount: Turn::ZERO, swing: Turn::ZERO }
    }

    /// The same, kept within an arc: half of it to each side.
    #[must_use]
    pub const fn within(self, arc: Turn) -> Self {
        Self { arc: Some(arc), ..self }
    }

    /// Where it points.
    #[must_use]
    pub fn heading(&self, base: &Body) -> Angle {
        base.heading + self.mount + self.swing
    }

    /// Turns toward a heading for `dt` seconds, and says whether it is on it. It goes the long way
    /// round rather than leave its arc.
    pub fn track(&mut self, base: &Body, target: Angle, dt: f32) -> bool {
        let (middle, most) = (base.heading + self.mount, self.turn_rate.over(dt));
        self.swing = match self.arc.filter(|arc| arc.abs() < Turn::FULL) {
            Some(arc) => {
                self.swing + (middle.turn_to(target).limit(arc * 0.5) - self.swing).limit(most)
            }
            None => middle.turn_to(self.heading(base).turn_toward(target, most)),
        };
        self.heading(base) == target
    }

    /// Names the first value that can't be used, if there is one.
    pub fn check(&self) -> Result<(), Error> {
        self.turn_rate.check("a turret's turn rate")
    }
}
