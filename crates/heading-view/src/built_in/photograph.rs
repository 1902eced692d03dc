//! Ray-traces a model into a sprite, so that one model gives every view of it.

use heading::{
    Angle, UVec2, Vec2,
    glam::{Affine2, Mat3A, Vec3A, Vec3Swizzles},
};

use super::{
    noise::ramp,
    solids::{Form, Solid},
};
use crate::{
    Colour, Sprite,
    region::{bounds, cells},
    sprite::Side,
};

const VIEWS: u32 = 16;
const TEXELS_PER_UNIT: f32 = 48.0;
/// How far the side views look down, as a slope. The eye is above most things.
const TILT: f32 = 0.2;
/// In texels: the width of the dark line round a model, which sets it off from any floor.
const OUTLINE: usize = 2;

/// Photographs a model from above and from all round. `colour` stands for it on the minimap.
pub(super) fn sprite(model: Vec<Solid>, colour: Colour) -> Sprite {
    sprite_with_shadow(model, colour, 1.15)
}

/// `shadow` is the radius of the shade under it in the side views.
pub(super) fn sprite_with_shadow(model: Vec<Solid>, colour: Colour, shadow: f32) -> Sprite {
    let above = photograph(&model, Vec3A::X, Vec3A::Y, 0.0);
    let side = move |view| {
        let toward_viewer = Angle::from_bits(view * (u32::MAX / VIEWS + 1)).direction();
        let down = (toward_viewer * TILT).extend(-1.0).normalize();
        photograph(&model, (-toward_viewer.perp()).extend(0.0).into(), down.into(), shadow)
    };
    Sprite::from_sides(above, || (0..VIEWS).map(side).collect(), colour)
}

/// A picture with no perspective, in which `right` and `down` are these directions of the model.
fn photograph(model: &[Solid], right: Vec3A, down: Vec3A, shadow: f32) -> Side {
    let ahead = down.cross(right);
    // From above, the light must look right however the sprite is turned.
    let slant = if down.z == 0.0 { right * 0.25 } else { down * -0.9 - right * 0.5 };
    let light = (slant - ahead).normalize();
    let halfway = (light - ahead).normalize();

    let (shadow, margin) = (Vec2::new(1.0, TILT) * shadow, 2.0 * OUTLINE as f32 / TEXELS_PER_UNIT);
    let corners = model.iter().flat_map(|solid| corners_of(solid, right, down));
    let [low, high] = bounds(corners.chain([-shadow, shadow]));
    let (low, size) = (low - margin, ((high - low + 2.0 * margin) * TEXELS_PER_UNIT).ceil());
    let to_model = Affine2::from_translation(low) * Affine2::from_scale(size / TEXELS_PER_UNIT);
    let ray_of = |texel: UVec2| {
        let point = low + (texel.as_vec2() + 0.5) / TEXELS_PER_UNIT;
        right * point.x + down * point.y
    };

    let (width, count) = (size.x as usize, size.element_product() as usize);
    let (mut depths, mut colours) = (vec![f32::INFINITY; count], vec![Colour::default(); count]);
    for solid in model {
        let inverse = solid.place.inverse();
        let (along, to_normal) = (inverse.transform_vector3a(ahead), inverse.matrix3.transpose());
        let [first, last] = corners_of(solid, right, down)
            .map(|corner| ((corner - low) * TEXELS_PER_UNIT).as_uvec2());
        cells(last + 1 - first).for_each(|step| {
            let (texel, from) = (first + step, ray_of(first + step));
            let index = texel.y as usize * width + texel.x as usize;
            if let Some((depth, normal)) = solid.form.enter(inverse.transform_point3a(from), along)
                && depth < depths[index]
            {
                let facing =
                    [-ahead, light, halfway].map(|way| (to_normal * normal).normalize().dot(way));
                (depths[index], colours[index]) =
                    (depth, shade(solid, facing, (from + ahead * depth).z));
            }
        });
    }

    let mut index = 0;
    let place = Affine2::from_scale(Vec2::splat(0.5)) * to_model;
    Side::new(size.as_uvec2(), place, |point| {
        let mut colour = outline(&depths, index, width).over(colours[index]);
        let from_foot = (to_model.transform_point2(point) / shadow).length_squared();
        if from_foot < 1.0 {
            colour = colour.over(Colour::BLACK.faded(0.45 * ramp(1.0, 0.55, from_foot.sqrt())));
        }
        index += 1;
        colour
    })
}

/// Darkens a texel that lies just beside something much nearer. The margin keeps rows apart.
fn outline(depths: &[f32], index: usize, width: usize) -> Colour {
    let is_nearer = |other: usize| depths.get(other).is_some_and(|&it| it < depths[index] - 0.14);
    let count: u8 = [OUTLINE, OUTLINE * width, width - 1, width + 1]
        .map(|step| {
            u8::from(is_nearer(index + step)) + u8::from(is_nearer(index.wrapping_sub(step)))
        })
        .iter()
        .sum();
    let strength = if depths[index].is_finite() { 0.14 } else { 0.45 };
    Colour::rgb(0x0c0d14).faded(f32::from(count) * strength)
}

/// The lowest and highest corners of a box round a solid, in the picture.
fn corners_of(solid: &Solid, right: Vec3A, down: Vec3A) -> [Vec2; 2] {
    let to_picture = Mat3A::from_cols(right, down, Vec3A::ZERO).transpose();
    let centre = (to_picture * solid.place.translation).xy();
    let reach = ((to_picture * solid.place.matrix3).abs() * Vec3A::ONE).xy();
    [centre - reach, centre + reach]
}

/// The colour of a point that faces the eye, the light and half way between them by so much.
fn shade(solid: &Solid, [eye, light, halfway]: [f32; 3], height: f32) -> Colour {
    if solid.glows {
        return solid.colour.mix(Colour::WHITE, 0.6 * eye * eye);
    }
    let diffuse = (0.38 + 0.68 * light.max(0.0)) * (0.8 + 0.2 * height.clamp(0.0, 1.2));
    let lit = solid.colour.lit(diffuse);
    // Any less would give a gloss too faint to see, by way of slow, denormal numbers.
    if halfway < 0.9 {
        return lit;
    }
    let gloss = (0..6).fold(halfway, |gloss, _| gloss * gloss);
    lit.mix(Colour::WHITE, gloss * if matches!(solid.form, Form::Ball) { 0.55 } else { 0.12 })
}
