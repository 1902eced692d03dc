//! Draws a level's art with one sprite for each tile, and fits the camera to it.

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_heading::{Level, LevelReady, flip};
use heading_art::Picture;

#[derive(Component)]
pub struct Scenery;

pub fn show(
    ready: On<LevelReady>,
    levels: Res<Assets<Level>>,
    mut images: ResMut<Assets<Image>>,
    old: Query<Entity, With<Scenery>>,
    camera: Single<Entity, With<Camera>>,
    mut commands: Commands,
) -> Result {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let level = levels.get(&ready.level).ok_or("the level is gone")?;
    let art = &level.art;
    let sheets: Vec<_> = art.images.iter().map(|image| images.add(texture(image))).collect();
    for (number, layer) in art.layers.iter().enumerate() {
        let depth = number as f32 - art.layers.len() as f32;
        for picture in layer.pictures(&art.tiles) {
            let tile = &art.tiles[picture.tile as usize];
            let sprite = Sprite {
                image: sheets[tile.image as usize].clone(),
                rect: Some(
                    URect::from_corners(tile.source, tile.source + tile.source_size).as_rect(),
                ),
                custom_size: Some(Vec2::ONE),
                color: Color::WHITE.with_alpha(layer.opacity * picture.opacity),
                ..default()
            };
            commands.spawn((Scenery, sprite, place(&picture, depth)));
        }
    }

    let size = level.map.size();
    let scaling_mode = ScalingMode::AutoMin { min_width: size.x, min_height: size.y };
    commands.entity(*camera).insert((
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        Transform::from_translation(flip(level.map.origin() + size / 2.0).extend(0.0)),
    ));
    Ok(())
}

fn texture(image: &heading_art::Image) -> Image {
    Image::new(
        Extent3d { width: image.size.x, height: image.size.y, ..default() },
        TextureDimension::D2,
        image.pixels.concat(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// A picture places a unit square by its top left corner, and Bevy a sprite by its centre.
fn place(picture: &Picture, depth: f32) -> Transform {
    let square = picture.transform;
    Transform::from_matrix(Mat4::from_cols(
        flip(square.x_axis).extend(0.0).extend(0.0),
        flip(-square.y_axis).extend(0.0).extend(0.0),
        Vec4::Z,
        flip(square.transform_point2(Vec2::splat(0.5))).extend(depth).extend(1.0),
    ))
}
