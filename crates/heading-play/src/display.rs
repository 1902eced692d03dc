//! Turns a stage and its game into a picture.

use heading::{Body, Vec2};
use heading_view::{Frame, Renderer, Scene, View};

use crate::hud::Hud;
use crate::{Game, Stage, Zoom};

#[derive(Default)]
pub(crate) struct Display {
    /// Made for the first frame, so that a run with no pictures doesn't pay for it.
    renderer: Option<Renderer>,
    scene: Scene,
    pub(crate) hud: Hud,
    pub(crate) overlays: Overlays,
}

/// What the player has switched on or off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlays {
    pub(crate) hides_minimap: bool,
    pub(crate) shows_walls: bool,
}

impl Display {
    pub(crate) fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        stage: &mut Stage,
        game: &dyn Game,
        alpha: f32,
        dt: f32,
    ) {
        let renderer = self.renderer.get_or_insert_with(|| {
            Renderer::with_theme(stage.world.map(), stage.art.as_ref(), (stage.theme)())
        });
        let (scene, status) = (&mut self.scene, game.status());
        (renderer.minimap, scene.show_walls) =
            (!self.overlays.hides_minimap, self.overlays.shows_walls);

        // Once the game is over the world stands still, but its sparks don't.
        let world_alpha = if status.outcome.is_some() { 1.0 } else { alpha };
        let hero = stage.world.pose(stage.hero_id, world_alpha).unwrap_or(stage.last_hero.body);
        stage.camera.viewport = frame.size().as_vec2().max(Vec2::ONE);
        place_camera(stage, renderer, &hero, dt);

        let world = &stage.world;
        scene.clear();
        scene.time = (world.tick() as f32 + world_alpha - 1.0).max(0.0) * world.dt();
        game.draw(stage, scene, world_alpha);
        stage.sparks.draw(scene, (1.0 - alpha) * world.dt());
        renderer.draw(frame, stage.view, &stage.camera, world.map(), scene);
        self.hud.status(frame, &status, scene.time);
    }
}

fn place_camera(stage: &mut Stage, renderer: &Renderer, hero: &Body, dt: f32) {
    let (camera, map) = (&mut stage.camera, stage.world.map());
    camera.zoom = match stage.zoom {
        Zoom::Natural => renderer.natural_zoom(camera.viewport),
        Zoom::Tiles(tiles) => (camera.viewport / map.tile()).min_element() / tiles,
        Zoom::WholeMap => (camera.viewport / map.size()).min_element(),
    };
    stage.view.follow(camera, hero, map, dt);
    if stage.zoom == Zoom::WholeMap && stage.view == View::Top {
        camera.fit(map);
    }
}
