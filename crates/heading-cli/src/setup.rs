//! Works out what to play from the command line and a recording's header, and sets it up.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ArgMatches;
use heading::{Random, Scheme};
use heading_games::{GAMES, NewGame};
use heading_level::Level;
use heading_play::{Script, Session, Stage};

use crate::options::{LevelOptions, Options, Typed};
use crate::tell;

/// What is played, and with which options.
pub(crate) struct Setup {
    /// A level's file, or a game's name.
    pub(crate) subject: PathBuf,
    pub(crate) options: Options,
    typed: Typed,
    script: Option<Script>,
    recorded_hash: Option<String>,
}

/// A session about to start, and the files that it was made from.
pub(crate) struct Loaded {
    pub(crate) session: Session,
    pub(crate) files: Vec<PathBuf>,
}

impl Setup {
    /// A built-in game with its own settings.
    pub(crate) fn of_game(name: &str, script: Option<Script>) -> Result<Self> {
        let (typed, subject) = (Typed::new(), name.into());
        Ok(Self {
            subject,
            options: Options::from_typed(&typed)?,
            typed,
            script,
            recorded_hash: None,
        })
    }

    /// The command line overrules the script's header, option by option.
    pub(crate) fn new(
        subject: Option<&Path>,
        script: Option<&Path>,
        given: &ArgMatches,
    ) -> Result<Self> {
        let mut setup = Self::of_game("dungeon", None)?;
        setup.typed = Options::typed(given);
        let Some(path) = script else { return setup.finish(subject) };
        let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
        let script = read_script(path).context(name.clone())?;
        let overruled: Vec<_> = setup.typed.iter().map(|(name, _)| slot(name).to_owned()).collect();
        for (name, value) in script.header() {
            match name {
                "game" => setup.subject = value.into(),
                "file" => setup.subject = folder_of(path).join(value),
                "hash" => setup.recorded_hash = Some(value.into()),
                _ if overruled.iter().any(|given| given == slot(name)) => {}
                _ => setup.typed.push((name.into(), value.into())),
            }
        }
        setup.script = Some(script);
        setup.finish(subject).with_context(|| format!("{name}: in the header"))
    }

    fn finish(self, subject: Option<&Path>) -> Result<Self> {
        let subject = subject.map_or(self.subject, PathBuf::from);
        Ok(Self { subject, options: Options::from_typed(&self.typed)?, ..self })
    }

    pub(crate) fn has_script(&self) -> bool {
        self.script.is_some()
    }

    /// How many ticks the script lasts.
    pub(crate) fn ticks(&self) -> u64 {
        self.script.as_ref().map_or(0, Script::ticks)
    }

    fn game(&self) -> Option<NewGame> {
        GAMES.iter().find(|(name, _)| self.subject.as_os_str() == *name).map(|&(_, game)| game)
    }

    /// Makes the session. Its level's images are read only if `art` is set.
    pub(crate) fn load(&self, art: bool) -> Result<Loaded> {
        let mut loaded = match self.game() {
            Some(game) => self.load_game(game)?,
            None => self.load_level(art)?,
        };
        if let Some(script) = &self.script {
            loaded.session.replay(script.clone());
        }
        Ok(loaded)
    }

    fn load_game(&self, game: NewGame) -> Result<Loaded> {
        let options = &self.options;
        ensure!(
            options.level == LevelOptions::default() && options.enemies.is_none(),
            "--walls, --level, --tile-size, --wrap and --enemies are for level files, and {} is a built-in game",
            self.subject.display()
        );
        let mut session = game(options.seed)?;
        options.apply(&mut session.stage)?;
        Ok(Loaded { session, files: Vec::new() })
    }

    fn load_level(&self, art: bool) -> Result<Loaded> {
        let (path, options) = (&self.subject, &self.options);
        if path.extension().is_none() && !path.exists() {
            let games = GAMES.map(|(name, _)| name).join(", ");
            bail!("{}: no such file or game; the games are {games}", path.display());
        }
        let level = options.level.open(path, art)?;
        let mut stage =
            Stage::of_level(&level, Scheme::Tank).with_context(|| path.display().to_string())?;
        *stage.world.random() = Random::new(options.seed);
        options.apply(&mut stage)?;
        let mut body = stage.hero().body;
        let is_stuck = level.map.slide(&mut body, 0.0).stuck;
        let session = heading_games::explore(stage, &level, options.enemies)?;

        level.report.warnings.iter().for_each(|warning| tell("warning", warning));
        if is_stuck {
            tell(
                "warning",
                "the hero starts in a wall, with no room for it nearby; see --at and --radius",
            );
        }
        if let Some(recorded) = &self.recorded_hash
            && *recorded != self.level_hash()?
        {
            tell(
                "warning",
                format_args!("{} has changed since the recording was made", path.display()),
            );
        }
        Ok(Loaded { session, files: level.files })
    }

    /// A hash of the lines of the level and its tilesets, whatever their encoding and line ends.
    fn level_hash(&self) -> Result<String> {
        let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
        Level::load(&self.subject, &self.options.level.for_reading(false), |path| {
            let bytes = heading_level::read_file(path)?;
            for line in heading_level::decode_text(&bytes)
                .split(['\r', '\n'])
                .filter(|line| !line.is_empty())
            {
                hash.update(line.as_bytes());
                hash.write_u8(b'\n');
            }
            Ok(bytes)
        })?;
        Ok(format!("{:016x}", hash.digest()))
    }

    /// What a recording at `path` needs in order to set the same session up again.
    pub(crate) fn header(&self, path: &Path) -> Result<Typed> {
        let mut header = if self.game().is_some() {
            vec![("game".into(), self.subject.display().to_string())]
        } else {
            // From the recording's folder, so that the two can be moved or sent together.
            let level = fs::canonicalize(folder_of(&self.subject))?
                .join(self.subject.file_name().unwrap_or_default());
            let relative =
                pathdiff::diff_paths(&level, fs::canonicalize(folder_of(path))?).unwrap_or(level);
            let file = relative.to_str().context("the level's path is not Unicode")?;
            let file = file.replace(std::path::MAIN_SEPARATOR, "/");
            vec![("file".into(), file), ("hash".into(), self.level_hash()?)]
        };
        header.extend(self.typed.iter().filter(|(name, _)| name != "seed").cloned());
        header.push(("seed".into(), self.options.seed.to_string()));
        Ok(header)
    }
}

/// Options that set the same thing overrule each other.
fn slot(option: &str) -> &str {
    if option == "hull" { "radius" } else { option }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."))
}

fn read_script(path: &Path) -> Result<Script> {
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).context("can't read it")?)
    };
    let mut bytes = Vec::new();
    source.take(Script::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).context("can't read it")?;
    Ok(Script::parse(&bytes)?)
}
