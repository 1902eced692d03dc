//! Reloads a level when it, or a file that it uses, is saved.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use heading_play::Session;

use crate::setup::Setup;
use crate::tell;

const INTERVAL: Duration = Duration::from_millis(150);

/// It polls: a level has few files, and that sees a save by rename, or over a network, like any other.
pub(crate) struct Reloader {
    setup: Setup,
    stamps: BTreeMap<PathBuf, Option<(SystemTime, u64)>>,
    /// A file has changed, and may still be being written.
    is_stale: bool,
    polled: Instant,
}

impl Reloader {
    pub(crate) fn new(setup: Setup, files: Vec<PathBuf>) -> Self {
        let stamps = BTreeMap::new();
        let mut reloader = Self { setup, stamps, is_stale: false, polled: Instant::now() };
        reloader.watch(files);
        reloader
    }

    /// Reloads once the files have changed and then stayed the same for one interval.
    pub(crate) fn poll(&mut self, session: &mut Session) {
        if self.polled.elapsed() < INTERVAL {
            return;
        }
        self.polled = Instant::now();
        let mut changed = false;
        for (file, last) in &mut self.stamps {
            let now = stamp(file);
            changed |= std::mem::replace(last, now) != now;
        }
        if std::mem::replace(&mut self.is_stale, changed) && !changed {
            self.reload(session);
        }
    }

    fn reload(&mut self, session: &mut Session) {
        match self.setup.load(true) {
            Ok(loaded) => {
                self.watch(loaded.files);
                session.replace(loaded.session);
                session.notify("Reloaded", 1.5);
                tell("note", format_args!("reloaded {}", self.setup.subject.display()));
            }
            Err(error) => {
                // The fault may lie in a file that the last good level didn't use.
                if let Some(error) = error.downcast_ref::<heading_level::Error>() {
                    self.watch([error.missing_file().unwrap_or(error.file()).into()]);
                }
                session.notify(format_args!("{error:#}"), f32::INFINITY);
                tell("error", format_args!("{error:#}"));
            }
        }
    }

    /// Files already watched keep their stamps, so a save made during the load is not missed.
    fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            self.stamps.entry(file).or_insert_with_key(|file| stamp(file));
        }
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
