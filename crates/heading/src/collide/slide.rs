//! Moves a body as far as the walls allow, sliding along them.

use glam::{DVec2, IVec2, Vec2};

use super::Outline;
use super::sweep::Touch;
use super::tolerance::{FARTHEST, PARALLEL, STANDSTILL};
use crate::error::finite_vector;
use crate::{Blocks, Body, Map, Turn};

/// Enough to follow a curved wall at speed. Nearly every move takes one or two.
const MOST_SWEEPS: usize = 64;
/// Slower than this into a wall, in tiles a second, a body doesn't bounce, so that it can rest.
const SLOWEST_BOUNCE: f64 = 0.25;

/// What a body's [`Controls`](crate::Controls) ask of it for one step, before the walls have
/// their say. Give it to [`Map::advance`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// How far to turn.
    pub turn: Turn,
    /// How far to move.
    pub travel: Vec2,
    /// The velocity to end with.
    pub velocity: Vec2,
    /// The part of that velocity that is left from knocks.
    pub knockback: Vec2,
}

/// A wall that a body pressed on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// The wall's cell.
    pub cell: IVec2,
    /// The point on the wall.
    pub point: Vec2,
    /// The unit vector out of the wall.
    pub normal: Vec2,
}

/// What happened on a move.
///
/// ```
/// use heading::{Body, Map, Vec2};
///
/// let map = Map::from_text("....\n####", 10.0)?;
/// let mut body = Body::circle([5.0, 5.0], 2.0).moving([20.0, 20.0]);
/// let slide = map.slide(&mut body, 1.0);
/// assert_eq!(slide.contacts()[0].normal, Vec2::NEG_Y);
/// assert_eq!((body.position, body.velocity), (Vec2::new(25.0, 8.0), Vec2::new(20.0, 0.0)));
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    contacts: [Contact; 4],
    count: u8,
    /// The body is in a wall with no clear place within 8 tiles, or has a bad value. It has not moved.
    pub stuck: bool,
}

impl Slide {
    /// The walls that it pressed on, in order. Of more than four, the first three and the last.
    #[must_use]
    #[inline]
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts[..self.count.into()]
    }

    #[inline]
    pub(super) fn record(&mut self, contact: Contact) {
        if self.contacts().last().is_none_or(|last| last.normal != contact.normal) {
            self.count = (self.count + 1).min(4);
            self.contacts[usize::from(self.count) - 1] = contact;
        }
    }
}

impl Map {
    /// Moves a body by its velocity for `dt` seconds, sliding along the walls that it meets, or
    /// bouncing off them. Its velocity loses what they take.
    ///
    /// A body that starts in a wall is first moved out the short way.
    #[inline]
    pub fn slide(&self, body: &mut Body, dt: f32) -> Slide {
        let Body { velocity, knockback, .. } = *body;
        let travel = if dt > 0.0 { velocity * dt } else { Vec2::ZERO };
        self.advance(body, Motion { turn: Turn::ZERO, travel, velocity, knockback })
    }

    /// [Turns](Self::turn) and then [slides](Self::slide) a body as its controls ask.
    #[inline]
    pub fn advance(&self, body: &mut Body, motion: Motion) -> Slide {
        self.advance_among(body, motion, |_, _| None)
    }

    /// The same, where `others` finds the first touch of any other obstacles.
    #[inline]
    pub(crate) fn advance_among(
        &self,
        body: &mut Body,
        motion: Motion,
        others: impl FnMut(Outline, DVec2) -> Option<Touch>,
    ) -> Slide {
        let mut slide = Slide::default();
        if body.check().is_err() {
            slide.stuck = true;
            return slide;
        }
        let outline = Outline::of(body, self);
        if self.embeds(&outline) {
            let Some(place) = self.escape(outline) else {
                (body.velocity, body.knockback, slide.stuck) = (Vec2::ZERO, Vec2::ZERO, true);
                return slide;
            };
            body.position = self.settle(place);
        }
        self.turn(body, motion.turn);
        let is_sound = motion.travel.is_finite()
            && finite_vector("velocity", motion.velocity).is_ok()
            && finite_vector("knockback", motion.knockback).is_ok();
        if is_sound {
            self.travel(body, &motion, others, &mut slide);
        }
        slide
    }

    #[inline]
    fn travel(
        &self,
        body: &mut Body,
        motion: &Motion,
        mut others: impl FnMut(Outline, DVec2) -> Option<Touch>,
        slide: &mut Slide,
    ) {
        let mut outline = Outline::of(body, self);
        let mut going = Going {
            travel: motion.travel.as_dvec2().clamp_length_max(FARTHEST * self.unit()),
            velocity: motion.velocity.as_dvec2(),
            knockback: motion.knockback.as_dvec2(),
        };
        // The way that it wants to go, and the speed that it had before this step's push.
        let (mut wanted, mut momentum) = (going.travel, body.velocity.as_dvec2());
        // Where it last came to, how it was going then, and what it has pressed on there.
        let (mut place, mut arriving, mut pressed) = (outline.centre, going, None);
        for _ in 0..MOST_SWEEPS {
            if going.travel == DVec2::ZERO {
                break;
            }
            let wall = self.sweep(outline, going.travel, Blocks::BODIES);
            let other = others(outline, going.travel)
                .filter(|other| wall.is_none_or(|(wall, _)| other.time < wall.time));
            let Some(touch) = other.or(wall.map(|(touch, _)| touch)) else {
                place = outline.centre + going.travel;
                break;
            };
            if let (None, Some((_, cell))) = (other, wall) {
                let (point, normal) = (self.settle(touch.point), touch.normal.as_vec2());
                slide.record(Contact { cell: self.wrap_cell(cell), point, normal });
            }
            if touch.time > 0.0 {
                place = outline.centre + going.travel * touch.time;
                going.travel *= 1.0 - touch.time;
                (outline.centre, arriving, pressed) = (place, going, None);
            }
            outline.centre += touch.normal * touch.depth;

            let impact = -momentum.dot(touch.normal);
            if body.bounce > 0.0 && other.is_none() && impact > SLOWEST_BOUNCE * self.unit() {
                going = going.deflected(touch.normal, body.bounce.into());
                momentum = deflect(momentum, touch.normal, body.bounce.into());
                (wanted, arriving, pressed) = (going.travel, going, None);
                continue;
            }
            // Starting again from how it arrived makes the result the same whichever of two
            // walls was found first.
            going = arriving.deflected(touch.normal, 0.0);
            let speed = arriving.travel.abs().max_element();
            let wedged = pressed.is_some_and(|other| going.travel.dot(other) < -PARALLEL * speed);
            let spent = going.travel.abs().max_element() <= STANDSTILL * speed;
            if wedged || spent || going.travel.dot(wanted) <= 0.0 {
                // It stays where it came to, not where it was put on a surface: no jitter.
                going = Going::default();
            }
            pressed = Some(touch.normal);
        }
        body.position = self.settle(place);
        (body.velocity, body.knockback) = (going.velocity.as_vec2(), going.knockback.as_vec2());
    }
}

/// The part of a [`Motion`] that is still to come.
#[derive(Clone, Copy, Default)]
struct Going {
    travel: DVec2,
    velocity: DVec2,
    knockback: DVec2,
}

impl Going {
    #[inline]
    fn deflected(self, normal: DVec2, bounce: f64) -> Self {
        Self {
            travel: deflect(self.travel, normal, bounce),
            velocity: deflect(self.velocity, normal, bounce),
            knockback: deflect(self.knockback, normal, bounce),
        }
    }
}

/// Takes from a vector its part into a surface, and gives back the share `bounce` of it.
#[inline]
fn deflect(vector: DVec2, normal: DVec2, bounce: f64) -> DVec2 {
    vector - normal * (vector.dot(normal).min(0.0) * (1.0 + bounce))
}
