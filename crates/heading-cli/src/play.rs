//! `heading play`, and the bare `heading`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, Args};
use heading_play::{Error, Script, Session, Window};

use crate::animation::Gif;
use crate::options::Options;
use crate::output::protect;
use crate::reload::Reloader;
use crate::setup::{Loaded, Setup};
use crate::tell;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A level file, or dungeon, asteroids or storm [default: dungeon]
    #[arg(value_name = "LEVEL|GAME")]
    subject: Option<PathBuf>,
    /// Write a recording as play goes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replay a script or a recording (- is standard input), then hand over to the player
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn play(arguments: &Arguments, given: &ArgMatches) -> Result<()> {
    let setup = Setup::new(arguments.subject.as_deref(), arguments.script.as_deref(), given)?;
    let Loaded { mut session, files } = setup.load(true)?;
    let record = arguments.record.as_deref();
    record.map_or(Ok(()), |path| protect(path, &files, arguments.script.as_deref()))?;

    // Before the recording is begun, so that with no display an older one is left as it was.
    let mut window = match Window::new(&title(&setup.subject)) {
        Err(error @ Error::NoDisplay(_)) => bail!("{error}; `heading run` needs none"),
        window => window?,
    };
    if let Some(size) = setup.options.size {
        window = window.size(size);
    }
    if let Some(path) = record {
        begin_recording(&mut session, &setup, path).with_context(|| path.display().to_string())?;
    }
    // A recording holds one version of its level, so only free play follows the saves.
    let mut reloader =
        (record.is_none() && !setup.has_script()).then(|| Reloader::new(setup, files));
    let mut told = None;
    let each_frame = move |session: &mut Session| {
        reloader.iter_mut().for_each(|reloader| reloader.poll(session));
        if let Some(difference) =
            session.difference().filter(|&news| told.replace(news) != Some(news))
        {
            tell("warning", difference);
        }
    };
    Ok(window.each_frame(each_frame).play(session)?)
}

fn title(subject: &Path) -> String {
    format!(
        "Heading - {}",
        subject.file_name().unwrap_or_default().to_string_lossy().escape_debug()
    )
}

fn begin_recording(session: &mut Session, setup: &Setup, path: &Path) -> Result<()> {
    let header = setup.header(path).context("can't write it")?;
    let header: Vec<_> =
        header.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    Ok(session.record(File::create(path).context("can't write it")?, &header)?)
}

/// Plays the dungeon, or with no display, makes a GIF of it.
pub(crate) fn dungeon_or_demo() -> Result<()> {
    let mut session = heading_games::dungeon(0)?;
    match Window::new(&title(Path::new("dungeon"))) {
        Err(error @ Error::NoDisplay(_)) => {
            tell("note", format_args!("{error}, so here is a recording as a GIF"))
        }
        window => return Ok(window?.play(session)?),
    }
    let script = Script::parse(heading_games::DUNGEON_DEMO.as_bytes())?;
    let file = tempfile::Builder::new().prefix("heading-").suffix(".gif").tempfile();
    let path = file.context("can't write to the temporary folder")?.into_temp_path();
    let mut gif = Gif::create(&path, None, script.ticks())?;
    session.replay(script);
    while session.replay_tick() {
        gif.add_if_due(&mut session)?;
    }
    gif.finish(&mut session)?;
    Ok(writeln!(io::stdout(), "{}", path.keep()?.display())?)
}
