//! Reads a level, and the files that it refers to, through Bevy's asset sources.

use std::io;
use std::path::PathBuf;

use async_lock::Mutex;
use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_reflect::TypePath;
use heading_level::Options;

use crate::Level;

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = Options;
    type Error = heading_level::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        options: &Options,
        context: &mut LoadContext<'_>,
    ) -> Result<Level, Self::Error> {
        let own = context.path().clone();
        // Each fetch is a future of its own, so they can't all borrow these mutably.
        let files = Mutex::new(Files { reader, context });
        let fetch = |path| async { files.lock().await.read(path).await };
        let level = heading_level::Level::fetch(own.path(), options, fetch).await?;
        for warning in &level.report.warnings {
            log::warn!("{own}: {warning}");
        }
        Ok(Level(level))
    }

    /// Files of any other name load too, where the handle's type says that they are levels.
    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk", "map"]
    }
}

struct Files<'a, 'b> {
    reader: &'a mut dyn Reader,
    context: &'a mut LoadContext<'b>,
}

impl Files<'_, '_> {
    async fn read(&mut self, path: PathBuf) -> io::Result<Vec<u8>> {
        let own = self.context.path();
        if path == own.path() {
            let mut bytes = Vec::new();
            self.reader.read_to_end(&mut bytes).await?;
            return Ok(bytes);
        }
        let path = AssetPath::from(path).with_source(own.source().clone_owned());
        // Bevy keeps `load` within the asset folder, but not `read_asset_bytes`.
        if path.is_unapproved() && !own.is_unapproved() {
            return Err(io::Error::other("it is outside the asset folder"));
        }
        // This also has Bevy reload the level when the file changes.
        self.context.read_asset_bytes(path).await.map_err(io::Error::other)
    }
}
