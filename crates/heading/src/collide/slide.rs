//! Moves a body as far as the walls allow, sliding along them.

use glam::{DVec2, IVec2, Vec2};

use super::Outline;
use super::sweep::Touch;
use super::tolerance::{FARTHEST, PARALLEL, SQUARE, STANDSTILL};
use super::vicinity::Vicinity;
use crate::error::finite_vector;
use crate::{Blocks, Body, Map, Turn};

/// Enough to follow a curved wall at speed. Nearly every move takes one or two.
const MOST_SWEEPS: usize = 64;
/// Slower than this into a wall, in tiles a second, a body doesn't bounce, so that it can rest.
const SLOWEST_BOUNCE: f64 = 0.25;

/// What a body's [`Controls`](crate::Controls) ask of it for one step, before the walls have
/// their say. Give it to [`Map::advance`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Slide {
    contacts: [Contact; 4],
    first: u8,
    end: u8,
    /// The body is in a wall with no clear place near, is larger than the map, or has
    /// a bad value. It has not moved.
    pub stuck: bool,
}

impl Slide {
    /// The walls that it pressed on. Of more than four, the first three and the last.
    #[must_use]
    #[inline]
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts[self.first.into()..self.end.into()]
    }

    /// With those of two contacts that were `made`.
    #[inline(always)]
    pub(super) fn of([a, b]: [Contact; 2], made: [bool; 2]) -> Self {
        let contacts = [a, b, Contact::default(), Contact::default()];
        Self { contacts, first: u8::from(!made[0]), end: 1 + u8::from(made[1]), stuck: false }
    }

    #[inline]
    fn record(&mut self, contact: Contact) {
        if self.contacts().last().is_none_or(|last| last.normal != contact.normal) {
            self.end = (self.end + 1).min(4);
            self.contacts[usize::from(self.end) - 1] = contact;
        }
    }
}

impl Map {
    /// Moves a body by its velocity for `dt` seconds, sliding along the walls that it meets, or
    /// bouncing off them. Its velocity loses what they take.
    ///
    /// A body that starts in a wall is first moved out the short way: by up to 8 tiles if its
    /// centre is buried, and otherwise only a little, and never through a wall.
    #[inline(always)]
    pub fn slide(&self, body: &mut Body, dt: f32) -> Slide {
        let Body { velocity, knockback, .. } = *body;
        let travel = if dt > 0.0 { velocity * dt } else { Vec2::ZERO };
        self.advance(body, Motion { turn: Turn::ZERO, travel, velocity, knockback })
    }

    /// [Turns](Self::turn) and then [slides](Self::slide) a body as its controls ask.
    #[inline(always)]
    pub fn advance(&self, body: &mut Body, motion: Motion) -> Slide {
        match self.advance_quickly(body, &motion) {
            Some(slide) => slide,
            None => self.advance_alone(
                body,
                motion.turn,
                [motion.travel, motion.velocity, motion.knockback],
            ),
        }
    }

    /// Kept out of line, so that a caller's loop holds only the quick way. It takes the motion in
    /// parts, or that would have to lie in memory for the quick way too.
    #[inline(never)]
    fn advance_alone(&self, body: &mut Body, turn: Turn, parts: [Vec2; 3]) -> Slide {
        let [travel, velocity, knockback] = parts;
        self.advance_among(body, Motion { turn, travel, velocity, knockback }, |_, _| None)
    }

    /// The same, where `others` finds the first touch of any other obstacles.
    #[inline]
    pub(crate) fn advance_among(
        &self,
        body: &mut Body,
        motion: Motion,
        mut others: impl FnMut(Outline, DVec2) -> Option<Touch>,
    ) -> Slide {
        let mut slide = Slide::default();
        if !self.can_hold(body) {
            slide.stuck = true;
            return slide;
        }
        let is_sound = motion.travel.is_finite()
            && finite_vector("velocity", motion.velocity).is_ok()
            && finite_vector("knockback", motion.knockback).is_ok();
        let (mut travel, farthest) = (motion.travel.as_dvec2(), FARTHEST * self.unit());
        let distance = if is_sound { travel.length() } else { 0.0 };
        if distance > farthest {
            travel *= farthest / distance;
        }

        let (mut outline, mut vicinity) = (Outline::of(body, self), Vicinity::default());
        let swings = !outline.is_round() && motion.turn != Turn::ZERO;
        let mut is_near = !swings && vicinity.gather(self, &outline, distance);
        let overlap = if is_near {
            vicinity.deepest_overlap(&outline, outline.tolerance.drifted())
        } else {
            self.deepest_overlap(&outline, outline.tolerance.drifted())
        };
        let is_embedded = overlap.is_some_and(|found| found.depth > outline.tolerance.embedded())
            || self.buries(outline.centre, Blocks::BODIES);
        // Undoing half of a drift keeps joins smooth, and shares a tight fit between its sides.
        let mut lift = overlap.map_or(DVec2::ZERO, |found| found.normal * found.depth / 2.0);
        if is_embedded {
            let Some(place) = self.escape(outline) else {
                (body.velocity, body.knockback, slide.stuck) = (Vec2::ZERO, Vec2::ZERO, true);
                return slide;
            };
            body.position = self.settle(place);
        }
        self.turn(body, motion.turn);
        if is_embedded || swings {
            (outline, vicinity, lift) = (Outline::of(body, self), Vicinity::default(), DVec2::ZERO);
            is_near = vicinity.gather(self, &outline, distance);
        }
        if is_sound {
            let (velocity, knockback) = (motion.velocity.as_dvec2(), motion.knockback.as_dvec2());
            let first_touch = |outline, motion| {
                let wall = if is_near {
                    vicinity.sweep(outline, motion)
                } else {
                    self.sweep(outline, motion, Blocks::BODIES)
                };
                match others(outline, motion) {
                    Some(other) if wall.is_none_or(|(wall, _)| other.time < wall.time) => {
                        Some((other, None))
                    }
                    _ => wall.map(|(touch, cell)| (touch, Some(cell))),
                }
            };
            self.travel(
                body,
                outline,
                lift,
                Going { travel, velocity, knockback },
                first_touch,
                &mut slide,
            );
        }
        slide
    }

    /// Sweeps and deflects until the motion is used up. A touch with a cell is a wall's.
    #[inline]
    fn travel(
        &self,
        body: &mut Body,
        mut outline: Outline,
        lift: DVec2,
        mut going: Going,
        mut first_touch: impl FnMut(Outline, DVec2) -> Option<(Touch, Option<IVec2>)>,
        slide: &mut Slide,
    ) {
        // The way that it wants to go, and the speed that it had before this step's push.
        let (mut wanted, mut momentum) = (going.travel, body.velocity.as_dvec2());
        // Where it last came to, how it was going then, and what it has pressed on there.
        let (mut place, mut arriving, mut pressed) = (outline.centre, going, None);
        // Only a later wall can turn it back: the first leaves any small share of its motion.
        let mut pressed_before = false;
        let mut time_left = 1.0;
        outline.centre += lift;
        for _ in 0..MOST_SWEEPS {
            if going.travel == DVec2::ZERO {
                break;
            }
            let Some((touch, wall)) = first_touch(outline, going.travel) else {
                place = outline.centre + going.travel;
                break;
            };
            if let Some(cell) = wall {
                let (point, normal) = (self.settle(touch.point), touch.normal.as_vec2());
                slide.record(Contact { cell: self.wrap_cell(cell), point, normal });
            }
            if touch.time > 0.0 {
                place = outline.centre + going.travel * touch.time;
                going.travel *= 1.0 - touch.time;
                time_left *= 1.0 - touch.time;
                (outline.centre, arriving, pressed) = (place, going, None);
            }
            outline.centre += touch.normal * touch.depth;

            let impact = -momentum.dot(touch.normal);
            if body.bounce > 0.0 && wall.is_some() && impact > SLOWEST_BOUNCE * self.unit() {
                going = going.deflected(touch.normal, body.bounce.into());
                momentum = deflect(momentum, touch.normal, body.bounce.into());
                (wanted, arriving, pressed) = (going.travel, going, None);
                continue;
            }
            // Starting again from how it arrived makes the result the same whichever of two
            // walls was found first.
            let before = std::mem::replace(&mut going, arriving.deflected(touch.normal, 0.0));
            let speed = arriving.travel.abs().max_element();
            let wedged = pressed.is_some_and(|other| going.travel.dot(other) < -PARALLEL * speed);
            let spent = going.travel.abs().max_element() <= STANDSTILL * speed;
            let (onward, aside) = (going.travel.dot(wanted), going.travel.perp_dot(wanted));
            let turned_back = pressed_before && onward <= SQUARE * aside.abs();
            pressed_before = true;
            if wedged || spent || turned_back {
                // It stays where it came to, not where it was put on a surface: no jitter.
                going = Going::default();
            }
            if wall.is_none() {
                // Another body may be moving on, so it takes only as much speed as it took travel.
                // Otherwise catching up with one that is being pushed would be a dead stop.
                going.velocity = before.velocity.lerp(going.velocity, time_left);
                going.knockback = before.knockback.lerp(going.knockback, time_left);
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
