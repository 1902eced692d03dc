//! Levels as assets, and the one that is being played.

use bevy_asset::{Asset, AssetEvent, Assets, Handle};
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use crate::Simulation;

/// A Tiled, LDtk, Moving AI or text level: its walls, markers and art.
///
/// Its loader's settings are [`heading_level::Options`]. With Bevy's `file_watcher` feature it is
/// reloaded when its file, a tileset or an image changes.
#[derive(Asset, TypePath, Clone, Debug, Deref, DerefMut)]
pub struct Level(pub heading_level::Level);

/// The level to play. The [`Simulation`] waits until it has loaded, and takes its walls then and
/// on each reload.
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct CurrentLevel(pub Handle<Level>);

/// Triggered when the [`Simulation`] has taken the walls of the [`CurrentLevel`], before any tick
/// is run on them. Observe it to spawn what the level's markers call for.
#[derive(Event, Clone, Debug)]
pub struct LevelReady {
    /// The level.
    pub level: Handle<Level>,
    /// Whether this is the level that was being played, changed. It is false whenever
    /// [`CurrentLevel`] has been set, even to the same level, which is how to restart one.
    pub reloaded: bool,
}

pub(crate) fn follow_current_level(
    current: Res<CurrentLevel>,
    levels: Res<Assets<Level>>,
    mut changes: MessageReader<AssetEvent<Level>>,
    mut simulation: ResMut<Simulation>,
    mut is_playing: Local<bool>,
    mut commands: Commands,
) {
    let is_modified = changes.read().filter(|change| change.is_modified(current.id())).count() > 0;
    if current.is_changed() {
        (*is_playing, simulation.has_map) = (false, false);
    }
    let reloaded = *is_playing;
    if let Some(level) = levels.get(current.id()).filter(|_| !reloaded || is_modified) {
        simulation.set_map(level.map.clone());
        *is_playing = true;
        commands.trigger(LevelReady { level: current.0.clone(), reloaded });
    }
}
