//! Sprites and glows as flat pictures that face the eye.

use heading::{Angle, Vec2, glam::Affine2};

use super::Eye;
use crate::{
    Placement, Scene, Sprite,
    marks::{HALO, Marks},
    region::for_each_copy,
    scene::Glow,
};

/// In wall heights. Nearer things are not drawn, such as the hero whose eye it is.
const NEAR: f32 = 0.1;
/// In wall heights: where glows fly. It is under the eye, so that shots can be seen going away.
const GLOW_HEIGHT: f32 = 0.34;
/// A shot has just left the gun when it is nearest, and at full size would hide its target.
const GLOW_SCALE: f32 = 0.55;

#[derive(Clone, Copy, Debug)]
pub(super) struct Billboard {
    /// From the eye.
    offset: Vec2,
    depth: f32,
    /// Among the scene's sprites, and then its glows.
    index: usize,
}

/// Adds marks for all that may be seen, farthest first.
pub(super) fn project(
    eye: &Eye<'_>,
    scene: &Scene,
    depths: &[f32],
    seen: &mut Vec<Billboard>,
    marks: &mut Marks,
) {
    let farthest = depths.iter().copied().fold(0.0, f32::max);
    let half_width = eye.centre.x / eye.focal;
    let reach = (eye.ahead.abs() + eye.ahead.perp().abs() * half_width) * farthest;
    let sprites = scene
        .sprites
        .iter()
        .map(|(_, placement)| (placement.position, placement.size.max_element()));
    let glows = scene.glows.iter().map(|glow| (glow.position, glow.radius * HALO));
    seen.clear();
    for (index, (position, margin)) in sprites.chain(glows).enumerate() {
        for_each_copy(eye.map, position, (eye.position, reach + margin), |shift| {
            let offset = position + shift - eye.position;
            let (depth, aside) = (offset.dot(eye.ahead), eye.ahead.perp_dot(offset));
            if (NEAR * eye.wall_height..farthest).contains(&depth)
                && aside.abs() < depth * half_width + margin
            {
                seen.push(Billboard { offset, depth, index });
            }
        });
    }
    seen.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.index.cmp(&b.index)));
    for billboard in seen {
        match scene.sprites.get(billboard.index) {
            Some((sprite, placement)) => billboard.sprite(eye, sprite, placement, marks),
            None => billboard.glow(eye, &scene.glows[billboard.index - scene.sprites.len()], marks),
        }
    }
}

impl Billboard {
    /// Where the point this far above the floor is on the screen.
    fn on_screen(&self, eye: &Eye<'_>, height: f32) -> Vec2 {
        let from_eye = Vec2::new(eye.ahead.perp_dot(self.offset), eye.wall_height / 2.0 - height);
        eye.centre + from_eye * (eye.focal / self.depth)
    }

    fn sprite(&self, eye: &Eye<'_>, sprite: &Sprite, placement: &Placement, marks: &mut Marks) {
        let facing = placement.heading.direction();
        let toward_eye =
            -Vec2::new(facing.dot(self.offset), facing.perp_dot(self.offset)).normalize();
        let side = sprite.seen_from(Angle::of(toward_eye).unwrap_or(Angle::ZERO));
        let width = (placement.size * toward_eye.perp()).length();
        let size = Vec2::new(width, placement.size.y) * (eye.focal / self.depth);
        let foot = Affine2::from_translation(self.on_screen(eye, placement.lift));
        let wash = eye.atmosphere.fog.faded(1.0 - eye.clarity(self.depth)).over(placement.flash);
        let place = foot * Affine2::from_scale(size);
        marks.picture(side, place, (wash, placement.opacity), self.depth);
    }

    fn glow(&self, eye: &Eye<'_>, glow: &Glow, marks: &mut Marks) {
        let radius = glow.radius * GLOW_SCALE * eye.focal / self.depth;
        // Lights carry farther through fog than lit things do.
        let colour = glow.colour.faded(eye.clarity(self.depth).sqrt());
        marks.glow(self.on_screen(eye, GLOW_HEIGHT * eye.wall_height), radius, colour, self.depth);
    }
}
