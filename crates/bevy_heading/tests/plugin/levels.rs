//! Loading and reloading, from files in memory whose changes the tests announce.

use std::path::Path;
use std::sync::mpsc;

use bevy_app::TaskPoolPlugin;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetWatcher};
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetPath};
use bevy_ecs::prelude::*;
use bevy_heading::heading::Blocks;
use bevy_heading::heading_level::Options;
use bevy_heading::{CurrentLevel, Level, LevelReady};

use crate::*;

/// Three cells of 32 px, with the tiles 0, 0 and 1.
const MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="32" tileheight="32">
  <tileset firstgid="1" source="../sets/tiles.tsx"/>
  <layer name="a" width="3" height="1"><data encoding="csv">1,1,2</data></layer>
</map>"#;

fn tileset(solid: u32) -> String {
    format!(
        r#"<tileset name="t" tilewidth="32" tileheight="32" tilecount="2" columns="2">
  <tile id="{solid}"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"#
    )
}

/// Each `LevelReady`'s `reloaded`, and each failure's message.
#[derive(Resource, Default)]
struct Outcomes(Vec<Result<bool, String>>);

struct Game {
    app: App,
    files: Dir,
    watcher: async_channel::Sender<AssetSourceEvent>,
}

impl Game {
    /// The files are in a source that is not the default, which references must stay in.
    fn with(texts: &[(&str, &str)]) -> Self {
        struct Watcher;
        impl AssetWatcher for Watcher {}

        let (files, (sender, receiver)) = (Dir::default(), mpsc::channel());
        texts.iter().for_each(|(path, text)| files.insert_asset_text(Path::new(path), text));
        let root = files.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
                .with_watcher(move |watcher| {
                    sender.send(watcher).unwrap();
                    Some(Box::new(Watcher))
                });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.register_asset_source("game", source).add_plugins((TaskPoolPlugin::default(), assets));

        let mut app = started(app, HeadingPlugin::default());
        let ready = |ready: On<LevelReady>, mut outcomes: ResMut<Outcomes>| {
            outcomes.0.push(Ok(ready.reloaded));
        };
        let failed = |mut failures: MessageReader<AssetLoadFailedEvent<Level>>,
                      mut outcomes: ResMut<Outcomes>| {
            outcomes.0.extend(failures.read().map(|failure| Err(failure.error.to_string())));
        };
        app.init_resource::<Outcomes>().add_observer(ready).add_systems(bevy_app::Update, failed);
        Self { app, files, watcher: receiver.recv().unwrap() }
    }

    fn tiled() -> Self {
        let mut game = Self::with(&[("maps/a.tmx", MAP), ("sets/tiles.tsx", &tileset(1))]);
        assert_eq!(game.play("maps/a.tmx"), Ok(false));
        game
    }

    fn play(&mut self, path: &'static str) -> Result<bool, String> {
        let level = self.app.world().load_asset(AssetPath::from(path).with_source("game"));
        self.app.insert_resource(CurrentLevel(level));
        self.outcome()
    }

    fn save(&mut self, path: &str, text: &str) -> Result<bool, String> {
        self.files.insert_asset_text(Path::new(path), text);
        self.watcher.try_send(AssetSourceEvent::ModifiedAsset(path.into())).unwrap();
        self.outcome()
    }

    /// Runs frames in which no time passes, until a load ends.
    fn outcome(&mut self) -> Result<bool, String> {
        for _ in 0..10_000 {
            frame(&mut self.app, Duration::ZERO);
            if let Some(outcome) = self.app.world_mut().resource_mut::<Outcomes>().0.pop() {
                return outcome;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("no load ended");
    }

    fn walls(&mut self) -> [bool; 3] {
        let simulation = simulation(&mut self.app);
        [16.0, 48.0, 80.0].map(|x| simulation.map().is_solid([x, 16.0], Blocks::BODIES))
    }
}

#[test]
fn a_tiled_level_loads_with_its_tileset() {
    assert_eq!(Game::tiled().walls(), [false, false, true]);
}

#[test]
fn saving_the_level_changes_the_walls_and_keeps_the_actors() {
    let mut game = Game::tiled();
    let hero = spawn(&mut game.app, (tank(16.0, 16.0), FORWARD));
    ticks(&mut game.app, 50);
    assert_near(position(&game.app, hero), [54.0, 16.0]);
    assert_eq!(game.save("maps/a.tmx", &MAP.replace("1,1,2", "2,1,1")), Ok(true));
    assert_eq!(game.walls(), [true, false, false]);
    ticks(&mut game.app, 5);
    assert_near(position(&game.app, hero), [64.0, 16.0]);
}

#[test]
fn saving_a_tileset_reloads_the_level() {
    let mut game = Game::tiled();
    assert_eq!(game.save("sets/tiles.tsx", &tileset(0)), Ok(true));
    assert_eq!(game.walls(), [true, true, false]);
}

#[test]
fn a_broken_save_is_reported_and_play_goes_on_until_it_is_mended() {
    let mut game = Game::tiled();
    let error = game.save("sets/tiles.tsx", "<tileset").unwrap_err();
    assert!(error.contains("tiles.tsx"), "{error}");
    ticks(&mut game.app, 3);
    assert_eq!((game.walls(), simulation(&mut game.app).tick()), ([false, false, true], 3));

    // Bevy tries a failed reload twice, so the same error may come once more.
    let mended = game.save("sets/tiles.tsx", &tileset(0)).or_else(|_| game.outcome());
    assert_eq!((mended, game.walls()), (Ok(true), [true, true, false]));
}

#[test]
fn a_missing_tileset_is_named() {
    let error = Game::with(&[("maps/a.tmx", MAP)]).play("maps/a.tmx").unwrap_err();
    assert!(error.contains("can't read sets/tiles.tsx"), "{error}");
}

#[test]
fn a_level_reads_nothing_outside_the_asset_folder() {
    let error = Game::with(&[("a.tmx", MAP)]).play("a.tmx").unwrap_err();
    assert!(error.contains("../sets/tiles.tsx: it is outside the asset folder"), "{error}");
}

#[test]
fn play_waits_for_the_next_level() {
    let mut game = Game::with(&[("one.txt", "#.."), ("two.txt", ".#.")]);
    assert_eq!(game.play("one.txt"), Ok(false));
    assert!(game.play("absent.txt").is_err());
    ticks(&mut game.app, 3);
    assert_eq!(game.play("two.txt"), Ok(false));
    ticks(&mut game.app, 1);
    assert_eq!((game.walls(), simulation(&mut game.app).tick()), ([false, true, false], 1));
}

#[test]
fn setting_the_same_level_again_restarts_it() {
    let mut game = Game::tiled();
    simulation(&mut game.app).map_mut().set([2, 0], Blocks::NONE);
    let shot = heading::Shot::new(1.0).launch([16.0, 16.0], heading::Angle::ZERO);
    simulation(&mut game.app).fire(shot).unwrap();
    assert_eq!(game.play("maps/a.tmx"), Ok(false));
    assert_eq!(game.walls(), [false, false, true]);
    assert!(simulation(&mut game.app).bullets().is_empty());
}

#[test]
fn the_loaders_settings_are_the_readers_options() {
    let mut game = Game::with(&[("a.txt", "#.")]);
    let server = game.app.world().resource::<AssetServer>();
    let large = |options: &mut Options| options.tile_size = 64.0;
    let level = server.load_builder().with_settings(large).load("game://a.txt");
    game.app.insert_resource(CurrentLevel(level));
    assert_eq!((game.outcome(), game.walls()), (Ok(false), [true, true, false]));
}
