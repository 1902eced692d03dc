use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use glam::Vec2;
use heading::{Angle, Map};
use heading_art::Art;

use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::{Files, decode_text, read_file};
use crate::marker::{Marker, Properties, Role};
use crate::plan::Plan;
use crate::{characters, ldtk, open_area, paint, roles, tiled, walls};

/// Choices for reading a level. The defaults suit most.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Options {
    /// The layers, objects, tile properties, tile classes or IntGrid values that are walls, in
    /// place of those that would be recognised. `"none"` gives a level with no walls.
    pub walls: Vec<String>,
    /// Which level of an LDtk project: `Name`, `World/Name` or its `iid`. The default is the first.
    pub level: Option<String>,
    /// The size of a cell in a text or Moving AI level. The default is 32.
    pub tile_size: f32,
    /// Whether to read images. Without them the art is empty and all else is the same.
    pub art: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { walls: Vec::new(), level: None, tile_size: 32.0, art: true }
    }
}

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

/// How a level was understood. Text from the file is escaped in `walls_from` and `warnings`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The kind of file.
    pub format: Format,
    /// The name of the level read from an LDtk project. Otherwise empty.
    pub level: String,
    /// The names of all the levels in an LDtk project.
    pub levels: Vec<String>,
    /// The rules that found walls, such as `tile property "collides"`.
    pub walls_from: Vec<String>,
    /// The names that [`Options::walls`] could take.
    pub candidates: Vec<String>,
    /// The images that could not be read.
    pub missing_images: Vec<PathBuf>,
    /// What the author should be told, one line each: missing images, or that no walls were found.
    pub warnings: Vec<String>,
}

/// The kinds of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Rows of characters.
    Text,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// Tiled's TMX.
    TiledXml,
    /// Tiled's JSON.
    TiledJson,
    /// An LDtk project.
    Ldtk,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "text",
            Self::MovingAi => "Moving AI",
            Self::TiledXml => "Tiled XML",
            Self::TiledJson => "Tiled JSON",
            Self::Ldtk => "LDtk",
        })
    }
}

/// Where and how the player starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// The centre of the body.
    pub position: Vec2,
    /// Its heading.
    pub facing: Angle,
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
    /// are joined to the folder of the file that holds them, with `..` worked out.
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
            return Some(Start { position: marker.centre(), facing: marker.facing() });
        }
        let position = open_area::roomiest(&self.map, &self.drawn)?;
        Some(Start { position, facing: Angle::ZERO })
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
