//! What runs, and when.

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetPlugin, AssetTrackingSystems};
use bevy_ecs::prelude::*;

use crate::actor::Enlisted;
use crate::interpolate::interpolate;
use crate::level::follow_current_level;
use crate::loader::LevelLoader;
use crate::step::step;
use crate::{CurrentLevel, Level, Simulation, messages};

/// Runs a [`Simulation`] at the rate of `Time<Fixed>`.
///
/// Add it after `DefaultPlugins`. An app with no `AssetPlugin` can't load a [`Level`], and calls
/// [`Simulation::set_map`] instead.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeadingPlugin {
    /// The seed of the simulation's random numbers.
    pub seed: u64,
}

/// The plugin's systems, to order yours against or to put a run condition on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeadingSystems {
    /// One tick, in `FixedPostUpdate`, so that it follows all of `FixedUpdate`.
    Step,
    /// Writes each actor's `Transform`, after the frame's ticks and before `Update`.
    Interpolate,
}

impl Plugin for HeadingPlugin {
    fn build(&self, app: &mut App) {
        let has_map = |simulation: Res<Simulation>| simulation.has_map;
        app.insert_resource(Simulation::new(self.seed))
            .init_resource::<Enlisted>()
            .add_plugins(messages::register)
            .add_systems(FixedPostUpdate, step.run_if(has_map).in_set(HeadingSystems::Step))
            .add_systems(
                RunFixedMainLoop,
                interpolate
                    .in_set(HeadingSystems::Interpolate)
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
        if app.is_plugin_added::<AssetPlugin>() {
            app.init_asset::<Level>().register_asset_loader(LevelLoader).add_systems(
                PreUpdate,
                follow_current_level
                    .run_if(resource_exists::<CurrentLevel>)
                    .after(AssetTrackingSystems),
            );
        }
    }
}
