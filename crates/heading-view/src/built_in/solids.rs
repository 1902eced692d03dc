//! The simple solids that the built-in sprites are modelled from.
//!
//! A model faces +x and stands on z = 0. Its body is two units across.

use std::sync::Arc;

use heading::{
    Angle,
    glam::{Affine3A, Mat3A, Vec3A},
};

use crate::Colour;

#[derive(Clone)]
pub(super) enum Form {
    Ball,
    Box,
    /// A cylinder about z.
    Drum,
    /// An octahedron.
    Diamond,
    /// What is left of a ball after cuts along these normals, on both sides.
    Cut(Arc<[Vec3A; CUTS]>),
}

pub(super) const CUTS: usize = 18;

/// The upper corners of the cube.
const CORNERS: [Vec3A; 4] = [
    Vec3A::new(1.0, 1.0, 1.0),
    Vec3A::new(1.0, -1.0, 1.0),
    Vec3A::new(-1.0, 1.0, 1.0),
    Vec3A::new(-1.0, -1.0, 1.0),
];

/// A form that fills the cube from -1 to 1, stretched and moved.
#[derive(Clone)]
pub(super) struct Solid {
    pub(super) form: Form,
    pub(super) place: Affine3A,
    pub(super) colour: Colour,
    pub(super) glows: bool,
}

impl Form {
    pub(super) fn at(self, centre: [f32; 3], half_size: [f32; 3], colour: Colour) -> Solid {
        let place =
            Affine3A::from_translation(centre.into()) * Affine3A::from_scale(half_size.into());
        Solid { form: self, place, colour, glows: false }
    }

    /// The distance to where a ray enters the form, and the normal there.
    #[inline]
    pub(super) fn enter(&self, from: Vec3A, along: Vec3A) -> Option<(f32, Vec3A)> {
        let (mut entry, mut exit, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec3A::ZERO);
        // Keeps the part of the ray that is within `half` of `middle`, if there is any.
        let mut narrow = |middle: f32, half: f32, outward: Vec3A| {
            if middle - half > entry {
                (entry, normal) = (middle - half, outward);
            }
            exit = if middle + half < exit { middle + half } else { exit };
            (entry < exit).then_some(())
        };
        let (round_axes, slabs): (_, &[Vec3A]) = match self {
            Self::Ball => (Some(Vec3A::ONE), &[]),
            Self::Box => (None, &Vec3A::AXES),
            Self::Drum => (Some(Vec3A::new(1.0, 1.0, 0.0)), &[Vec3A::Z]),
            Self::Diamond => (None, &CORNERS),
            Self::Cut(normals) => (None, normals.as_slice()),
        };
        if let Some(axes) = round_axes {
            let (from, along) = (from * axes, along * axes);
            let per_square = along.length_squared().max(1e-12).recip();
            let middle = -from.dot(along) * per_square;
            let room = 1.0 - (from + along * middle).length_squared();
            let half = (room >= 0.0).then(|| (room * per_square).sqrt())?;
            narrow(middle, half, from + along * (middle - half))?;
        }
        for &outward in slabs {
            let pace = (along.dot(outward) + 1e-9).recip();
            narrow(-from.dot(outward) * pace, pace.abs(), outward * -pace)?;
        }
        Some((entry, normal))
    }
}

impl Solid {
    pub(super) fn glowing(self) -> Self {
        Self { glows: true, ..self }
    }

    /// Turned about the upright axis through the model's centre.
    pub(super) fn turned(self, degrees: f32) -> Self {
        let x = Vec3A::from(Angle::from_degrees(degrees).direction().extend(0.0));
        let turn = Mat3A::from_cols(x, Vec3A::Z.cross(x), Vec3A::Z);
        Self { place: Affine3A::from_mat3(turn.into()) * self.place, ..self }
    }

    /// With a drum's own axis laid along x (0) or y (1).
    pub(super) fn lying(mut self, axis: usize) -> Self {
        let mut columns = self.place.matrix3.to_cols_array_2d();
        columns.swap(axis, 2);
        self.place.matrix3 = Mat3A::from_cols_array_2d(&columns);
        self
    }

    /// This solid and its mirror image on the other side of the model.
    pub(super) fn pair(self) -> [Self; 2] {
        [
            self.clone(),
            Self { place: Affine3A::from_scale([1.0, -1.0, 1.0].into()) * self.place, ..self },
        ]
    }
}
