//! Every tolerance of the collision code, and its reason.
//!
//! All of them are inward: a body rests exactly on a wall, and is forgiven a little overlap that
//! rounding gave it. A skin would stop a body from passing a gap of its own width.

use glam::DVec2;

/// A wall's corner this near a grid line, in tiles, is on it. Editors round too.
pub(crate) const ON_GRID: f64 = 1.0 / 16_384.0;

/// An edge shorter than this, in tiles, is a crumb from cutting, and has no direction to trust.
pub(crate) const SLIVER: f64 = 1e-7;

/// To a ray, edges are this much longer than they are, in tiles, so that none finds a way through
/// a join.
pub(crate) const OVERHANG: f64 = 4.0 * SLIVER;

/// Within this share of a ray's distance, two edges lie on each other and only the first counts.
/// Otherwise rounding would choose between them.
pub(crate) const TIE: f64 = 1e-12;

/// The most tiles that one cast or move covers. Only a wrapping map has room for more.
pub(crate) const FARTHEST: f64 = 65_536.0;

/// Below this sine, a motion runs along a face rather than into it. Two walls that were drawn
/// parallel differ by less, once their corners are rounded to `f32`.
pub(crate) const SHALLOW: f64 = 1e-3;

/// Below this sine, a motion into a surface is only the `f64` rounding of a motion along it.
pub(crate) const PARALLEL: f64 = 1e-9;

/// Below this share of its speed, what is left of a motion is only the `f32` rounding of one
/// straight into the wall.
pub(crate) const STANDSTILL: f64 = 1e-6;

/// Below this cosine, what is left of a motion is square to the way that it wanted to go. A
/// diagonal push up a 45° ramp is exactly that, and rounding must not decide whether it goes on.
pub(crate) const SQUARE: f64 = 1e-3;

/// The lengths that depend on the tile, and on the spacing of `f32` where a body is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// The most that a body may ever overlap a wall. The rest are shares of it, each larger than
    /// the errors that those before can add up to.
    overlap: f64,
    /// A gap that rounding a position can open. A body this near is touching, so that it rests.
    pub touch: f64,
}

impl Tolerance {
    #[inline]
    pub(crate) fn at(position: DVec2, tile: f64) -> Self {
        let touch = position.abs().max_element().max(tile) * f64::from(f32::EPSILON);
        Self { overlap: (tile * 1e-3).max(touch * 8.0), touch }
    }

    /// The most that a body may ever overlap a wall.
    pub(crate) fn overlap(self) -> f64 {
        self.overlap
    }

    /// What may be left after easing a body out of a wall, or turning it beside one.
    pub(crate) fn eased(self) -> f64 {
        self.overlap * 0.06
    }

    /// More overlap than one rounding gives. It comes of many, in a long run beside a slanted wall.
    #[inline]
    pub(crate) fn drifted(self) -> f64 {
        self.overlap * 0.1
    }

    /// The longest chord of a circle that stays within a graze of it.
    pub(crate) fn chord(self, radius: f64) -> f64 {
        (8.0 * radius * self.face_graze()).sqrt()
    }

    /// How far a shallow motion may sink into a face. It lets exact fits pass.
    #[inline]
    pub(crate) fn face_graze(self) -> f64 {
        self.overlap * 0.19
    }

    /// How far a line of motion may cut a corner and still miss it. It makes joins smooth.
    #[inline]
    pub(crate) fn corner_graze(self) -> f64 {
        self.overlap * 0.3
    }

    /// An overlap that no move leaves, even grazing on both sides, so the body was put there.
    #[inline]
    pub(crate) fn embedded(self) -> f64 {
        self.overlap * 0.6
    }

    /// The least that any outline is rounded, so that its core never reaches a wall's edge.
    #[inline]
    pub(crate) fn least_radius(self) -> f64 {
        self.overlap * 0.7
    }
}
