use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use glam::Vec2;
use heading::{Angle, Map};
use heading_art::Art;

use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::{Files, decode_text, read_file};
use crate::marker::{Marker, Properties, Role};
use crate::options::Options;
use crate::plan::Plan;
use crate::report::Report;
use crate::{characters, ldtk, open_area, paint, roles, tiled, walls};

/// A level, ready to play. Its coordinates are those that its editor shows.
#[derive(Clone, Debug)]
pub struct Level {
    /// Its walls and doors.
    pub map: Map,
    /// What it looks like.
    pub art: Art,
    /// Everything that the author placed, layer by layer from the back.
    pub markers: Vec<Marker>,
    /// The properties of the map, or the fields of the LDtk level.
    pub properties: Properties,
    /// How it was understood.
    pub report: Report,
    /// Every file asked for, found or not, beginning with the level's own. Watch these to reload.
    pub files: Vec<PathBuf>,
    /// The likeliest of the markers that are starts.
    start_marker: Option<usize>,
    /// Which cells have a tile, where that may help to choose a start.
    drawn: Vec<bool>,
}

/// Where and how the player starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// The centre of the body.
    pub position: Vec2,
    /// Which way it points.
    pub heading: Angle,
}

impl Level {
    /// Reads a level, and the files that it refers to, from disk.
    ///
    /// # Errors
    /// If the level, or a tileset or template, is missing, broken or past a limit; if the map is
    /// not orthogonal; or if an option names nothing in it. Trouble with an image is only a
    /// [warning](Report::warnings).
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::load(path, options, read_file)
    }

    /// Reads a level that needs no other file but images, which it goes without.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self> {
        let mut bytes = Some(bytes.to_vec());
        Self::load("level", options, |_| bytes.take().ok_or(io::ErrorKind::NotFound.into()))
    }

    /// Reads a level, asking `resolver` for it and for each file that it refers to. References
    /// are joined to the folder of the file that holds them, with `..` worked out. If it answers
    /// [`WouldBlock`](io::ErrorKind::WouldBlock), it is asked for the other files in sight too.
    ///
    /// ```
    /// use heading_level::{Level, Options};
    /// use std::{io, path::Path};
    ///
    /// let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
    ///                <tileset firstgid="1" source="../tiles.tsx"/></map>"#;
    /// let error = Level::load("game/maps/a.tmx", &Options::default(), |path| {
    ///     if path.ends_with("a.tmx") { Ok(map.into()) } else { Err(io::ErrorKind::NotFound.into()) }
    /// });
    /// assert_eq!(error.unwrap_err().missing_file(), Some(Path::new("game/tiles.tsx")));
    /// ```
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn load(
        path: impl AsRef<Path>,
        options: &Options,
        mut resolver: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::read(path.as_ref(), options, Files::new(&mut resolver))
    }

    /// Like [`load`](Self::load), for an asset server or a browser, where files arrive later.
    /// Each file is fetched once.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub async fn fetch<F: Future<Output = io::Result<Vec<u8>>>>(
        path: impl AsRef<Path>,
        options: &Options,
        mut fetch: impl FnMut(PathBuf) -> F,
    ) -> Result<Self> {
        let mut arrived = BTreeMap::<PathBuf, io::Result<Vec<u8>>>::new();
        loop {
            let mut wanted = BTreeSet::new();
            let level = Self::load(&path, options, |path| match arrived.get(path) {
                Some(Ok(bytes)) => Ok(bytes.clone()),
                Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
                None => {
                    wanted.insert(path.to_owned());
                    Err(io::ErrorKind::WouldBlock.into())
                }
            });
            if wanted.is_empty() {
                return level;
            }
            for path in wanted {
                arrived.insert(path.clone(), fetch(path).await);
            }
        }
    }

    fn read(path: &Path, options: &Options, mut files: Files<'_>) -> Result<Self> {
        let mut plan = read_plan(path, options, &mut files)?;
        let in_level = |cause| Error::new(path, cause);
        let mut report = Report {
            format: plan.format,
            level: std::mem::take(&mut plan.name),
            levels: std::mem::take(&mut plan.levels),
            walls_from: Vec::new(),
            candidates: Vec::new(),
            missing_images: Vec::new(),
            warnings: std::mem::take(&mut plan.warnings),
        };
        let start_marker = roles::assign(&mut plan, &mut files.budget).map_err(in_level)?;
        let map = walls::build(&mut plan, &options.walls, &mut files.budget, &mut report)
            .map_err(in_level)?;
        let drawn = if start_marker.is_none() { open_area::drawn(&plan, &map) } else { Vec::new() };
        let art = if options.art {
            paint::art(&mut plan, &mut files, &mut report)
        } else {
            Art::default()
        };
        let markers = roles::into_markers(plan.layers);
        Ok(Self {
            map,
            art,
            markers,
            properties: plan.properties,
            report,
            files: files.asked,
            start_marker,
            drawn,
        })
    }

    /// The marker of the player's start, if the author placed one.
    #[must_use]
    pub fn start_marker(&self) -> Option<&Marker> {
        self.markers.get(self.start_marker?)
    }

    /// The marked start, or else the roomiest spot in the largest open area, which takes a pass
    /// over the map to find. It is `None` only if there is no floor.
    #[must_use]
    pub fn start(&self) -> Option<Start> {
        if let Some(marker) = self.start_marker() {
            return Some(Start { position: marker.centre(), heading: marker.heading() });
        }
        let position = open_area::roomiest(&self.map, &self.drawn)?;
        Some(Start { position, heading: Angle::ZERO })
    }

    /// The markers whose role is [`Role::Chaser`] or [`Role::Turret`].
    pub fn enemies(&self) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(|marker| matches!(marker.role, Role::Chaser | Role::Turret))
    }
}

/// Tells the format from the content.
fn read_plan(path: &Path, options: &Options, files: &mut Files<'_>) -> Result<Plan> {
    let unread = |cause| Error::new(path, format!("can't read it: {cause}")).for_want_of(path);
    let text = decode_text(&files.read(path).map_err(unread)?).into_owned();
    let plan = if text.trim_start().starts_with(['<', '{']) {
        let document = Document::parse(path, text, &mut files.budget)?;
        let root = document.node();
        if ldtk::recognises(root) {
            return ldtk::read(root, options.level.as_deref(), files);
        }
        tiled::read(root, files)?
    } else {
        characters::read(path, &text, options.tile_size, &mut files.budget)?
    };
    match &options.level {
        Some(name) => Err(Error::new(
            path,
            format!("there is no level {name:?}: only an LDtk project holds several"),
        )),
        None => Ok(plan),
    }
}
