//! Ray-traces a few simple solids into a sprite, so that one model gives every view of it.
//!
//! A model faces +x and stands on z = 0. Its body is two units across.

use heading::{
    Angle, UVec2, Vec2,
    glam::{Affine2, Affine3A, Mat3A, Vec3A, Vec3Swizzles},
};

use super::noise::ramp;
use crate::{
    Colour, Sprite,
    sprite::Side,
    texture::{Atlas, cells},
};

const VIEWS: u32 = 16;
const TEXELS_PER_UNIT: f32 = 48.0;
/// How far the side views look down, as a slope. The eye is above most things.
const TILT: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    Ball,
    Box,
    /// A cylinder about z.
    Drum,
    /// An octahedron.
    Diamond,
    /// What is left of a ball after cuts along these normals, on both sides.
    Cut(&'a [Vec3A; CUTS]),
}

pub(super) const CUTS: usize = 18;

/// A form that fills the cube from -1 to 1, stretched and moved.
#[derive(Clone, Copy)]
pub(super) struct Solid<'a> {
    form: Form<'a>,
    place: Affine3A,
    colour: Colour,
    glows: bool,
}

impl<'a> Form<'a> {
    pub(super) fn at(self, centre: [f32; 3], half_size: [f32; 3], colour: Colour) -> Solid<'a> {
        let place =
            Affine3A::from_translation(centre.into()) * Affine3A::from_scale(half_size.into());
        Solid { form: self, place, colour, glows: false }
    }

    /// The distance to where a ray enters the form, and the normal there.
    fn enter(self, from: Vec3A, along: Vec3A) -> Option<(f32, Vec3A)> {
        let round = |axes: Vec3A| {
            let (from, along) = (from * axes, along * axes);
            let square = along.length_squared().max(1e-12);
            let middle = -from.dot(along) / square;
            let room = 1.0 - (from + along * middle).length_squared();
            // A miss gives a span that ends before it begins.
            let half = if room < 0.0 { -1.0 } else { (room / square).sqrt() };
            (middle - half, middle + half, from + along * (middle - half))
        };
        let slab = |normal: Vec3A| {
            let speed = along.dot(normal) + 1e-9;
            let (middle, half) = (-from.dot(normal) / speed, 1.0 / speed.abs());
            (middle - half, middle + half, normal * -speed.signum())
        };
        let corner = |x, y| slab(Vec3A::new(x, y, 1.0));
        let spans: &[_] = match self {
            Self::Ball => &[round(Vec3A::ONE)],
            Self::Box => &Vec3A::AXES.map(slab),
            Self::Drum => &[round(Vec3A::new(1.0, 1.0, 0.0)), slab(Vec3A::Z)],
            Self::Diamond => {
                &[corner(1.0, 1.0), corner(1.0, -1.0), corner(-1.0, 1.0), corner(-1.0, -1.0)]
            }
            Self::Cut(normals) => &normals.map(slab),
        };
        let &(entry, _, normal) = spans.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        spans.iter().all(|span| entry < span.1).then_some((entry, normal))
    }
}

impl Solid<'_> {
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
        [self, Self { place: Affine3A::from_scale([1.0, -1.0, 1.0].into()) * self.place, ..self }]
    }
}

/// Photographs a model from above and from all round. `colour` stands for it on the minimap.
pub(super) fn sprite(model: &[Solid], colour: Colour) -> Sprite {
    sprite_with_shadow(model, colour, 1.15)
}

/// `shadow` is the radius of the shade under it in the side views.
pub(super) fn sprite_with_shadow(model: &[Solid], colour: Colour, shadow: f32) -> Sprite {
    let mut atlas = Atlas::default();
    let above = photograph(&mut atlas, model, Vec3A::X, Vec3A::Y, 0.0);
    let around = (0..VIEWS).map(|view| {
        let toward_viewer = Angle::from_bits(view * (u32::MAX / VIEWS + 1)).direction();
        let down = (toward_viewer * TILT).extend(-1.0).normalize();
        photograph(
            &mut atlas,
            model,
            (-toward_viewer.perp()).extend(0.0).into(),
            down.into(),
            shadow,
        )
    });
    let around = around.collect();
    Sprite::from_sides(atlas, above, around, colour)
}

/// A picture with no perspective, in which `right` and `down` are these directions of the model.
fn photograph(atlas: &mut Atlas, model: &[Solid], right: Vec3A, down: Vec3A, shadow: f32) -> Side {
    let ahead = down.cross(right);
    // From above, the light must look right however the sprite is turned.
    let slant = if down.z == 0.0 { right * 0.25 } else { down * -0.9 - right * 0.5 };
    let light = (slant - ahead).normalize();
    let seen: Vec<_> = model
        .iter()
        .map(|solid| (solid, solid.place.inverse(), bounds(solid, right, down)))
        .collect();
    let shadow = Vec2::new(1.0, TILT) * shadow;
    let low = seen.iter().fold(-shadow, |low, (.., bounds)| low.min(bounds.0)) - OUTLINE * 2.0;
    let high = seen.iter().fold(shadow, |high, (.., bounds)| high.max(bounds.1)) + OUTLINE * 2.0;
    let size = ((high - low) * TEXELS_PER_UNIT).ceil();
    let to_model = Affine2::from_translation(low) * Affine2::from_scale(size / TEXELS_PER_UNIT);

    let trace = |point: Vec2| {
        let from = right * point.x + down * point.y;
        let near = seen
            .iter()
            .filter(|(.., (low, high))| point.cmpge(*low).all() && point.cmple(*high).all());
        let hits = near.filter_map(|(solid, inverse, _)| {
            let (depth, normal) = solid
                .form
                .enter(inverse.transform_point3a(from), inverse.transform_vector3a(ahead))?;
            Some((depth, solid, inverse.matrix3.transpose() * normal))
        });
        let (depth, solid, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((depth, shade(solid, normal.normalize(), light, ahead, (from + ahead * depth).z)))
    };
    let centres = cells(UVec2::ZERO, size.as_uvec2()).map(|texel| (texel.as_vec2() + 0.5) / size);
    let film = Film {
        size,
        texels: centres.map(|point| trace(to_model.transform_point2(point))).collect(),
    };
    let texture = atlas.add(size.as_uvec2(), |point| {
        let shade = ramp(1.0, 0.55, (to_model.transform_point2(point) / shadow).length());
        film.outlined(point).over(Colour::BLACK.faded(0.45 * shade))
    });
    Side { texture, place: Affine2::from_scale(Vec2::splat(0.5)) * to_model }
}

/// The width of the dark line round a model, which sets it off from any floor.
const OUTLINE: f32 = 2.0 / TEXELS_PER_UNIT;

/// The depth and colour that each ray met.
struct Film {
    size: Vec2,
    texels: Vec<Option<(f32, Colour)>>,
}

impl Film {
    fn at(&self, texel: Vec2) -> Option<(f32, Colour)> {
        let inside = texel.cmpge(Vec2::ZERO).all() && texel.cmplt(self.size).all();
        inside.then(|| self.texels[texel.y as usize * self.size.x as usize + texel.x as usize])?
    }

    /// Darkens whatever lies just beside something much nearer.
    fn outlined(&self, point: Vec2) -> Colour {
        let texel = point * self.size;
        let (depth, colour) = self.at(texel).unwrap_or((f32::INFINITY, Colour::default()));
        let ring = [Vec2::X, Vec2::Y, Vec2::ONE * 0.7, Vec2::new(0.7, -0.7)];
        let beside = ring.into_iter().flat_map(|step| [step, -step]);
        let nearer = beside.filter_map(|step| self.at(texel + step * OUTLINE * TEXELS_PER_UNIT));
        let count = nearer.filter(|other| other.0 < depth - 0.14).count() as f32;
        let strength = if depth.is_finite() { 0.14 } else { 0.45 };
        Colour::rgb(0x0c0d14).faded(count * strength).over(colour)
    }
}

fn bounds(solid: &Solid, right: Vec3A, down: Vec3A) -> (Vec2, Vec2) {
    let to_picture = Mat3A::from_cols(right, down, Vec3A::ZERO).transpose();
    let centre = (to_picture * solid.place.translation).xy();
    let reach = ((to_picture * solid.place.matrix3).abs() * Vec3A::ONE).xy();
    (centre - reach, centre + reach)
}

fn shade(solid: &Solid, normal: Vec3A, light: Vec3A, ahead: Vec3A, height: f32) -> Colour {
    if solid.glows {
        let facing = normal.dot(-ahead);
        return solid.colour.mix(Colour::WHITE, 0.6 * facing * facing);
    }
    let diffuse = (0.38 + 0.68 * normal.dot(light).max(0.0)) * (0.8 + 0.2 * height.clamp(0.0, 1.2));
    let mirrored = normal.dot((light - ahead).normalize()).max(0.0);
    let gloss = (0..6).fold(mirrored, |gloss, _| gloss * gloss);
    let curved = matches!(solid.form, Form::Ball);
    solid.colour.lit(diffuse).mix(Colour::WHITE, gloss * if curved { 0.55 } else { 0.12 })
}
