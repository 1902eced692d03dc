//! `heading run`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Args};
use heading::UVec2;

use crate::animation::Gif;
use crate::options::Options;
use crate::output::{Output, protect};
use crate::setup::{Loaded, Setup};
use crate::state::Reporter;
use crate::tell;

const PNG_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Args)]
pub(crate) struct Arguments {
    /// A level file, or dungeon, asteroids or storm [default: dungeon]
    #[arg(value_name = "LEVEL|GAME")]
    subject: Option<PathBuf>,
    /// The script or recording to follow (- is standard input) [default: run no ticks]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Print the state after every tick, not only the last
    #[arg(long)]
    trace: bool,
    /// Save a picture of the last tick
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Save the whole run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(arguments: &Arguments, given: &ArgMatches) -> Result<()> {
    let Arguments { subject, script, trace, png, gif, .. } = arguments;
    let setup = Setup::new(subject.as_deref(), script.as_deref(), given)?;
    let Loaded { mut session, files } = setup.load(png.is_some() || gif.is_some())?;
    png.iter().chain(gif).try_for_each(|path| protect(path, &files, script.as_deref()))?;
    let size = setup.options.size;
    let png = png.as_deref().map(Output::create).transpose()?;
    let mut gif = gif.as_deref().map(|path| Gif::create(path, size, setup.ticks())).transpose()?;

    let mut out = BufWriter::new(io::stdout().lock());
    let mut reporter = Reporter::default();
    while session.replay_tick() {
        reporter.count(&session);
        if *trace {
            reporter.print(&mut out, &session)?;
        }
        gif.iter_mut().try_for_each(|gif| gif.add_if_due(&mut session))?;
    }
    gif.map_or(Ok(()), |gif| gif.finish(&mut session))?;
    if let Some(png) = png {
        png.png(size.unwrap_or(PNG_SIZE), |frame| session.draw(frame, 1.0, 0.0))?;
    }
    if !trace || session.ticks() == 0 {
        reporter.print(&mut out, &session)?;
    }
    session.difference().into_iter().for_each(|difference| tell("warning", difference));
    Ok(out.flush()?)
}
