//! `load`: the bytes of a Tiled map to a level, against the `tiled` crate.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::hint::black_box;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;
use heading::{Cell, IVec2};
use heading_level::{Level, Options};

use super::agree;
use crate::report::{Row, duration};
use crate::scene::cave;
use crate::timer::Timer;

/// How many of the maps in `HEADING_LEVELS` are timed, largest first.
const REAL_MAPS: usize = 6;

/// A map and the files that it needs, in memory so that neither side waits for a disk.
struct Sample {
    path: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

pub fn run(timer: &Timer) -> Result<Vec<Row>> {
    let mut samples = vec![generated()?];
    if let Some(folder) = std::env::var_os("HEADING_LEVELS") {
        samples.extend(largest(Path::new(&folder))?);
    }
    samples.iter().map(|sample| compare(sample, timer)).collect()
}

fn compare(sample: &Sample, timer: &Timer) -> Result<Row> {
    // The peer reads no images. It finds no walls and builds no map either, but we still do.
    let options = Options { art: false, ..Options::default() };
    let ours = timer.time(1, || drop(black_box(sample.ours(&options))));
    let peer = timer.peer("tiled", 1, || drop(black_box(sample.theirs())));
    let level = sample.ours(&options)?;
    let mut note = format!("{} kB", sample.bytes() / 1000);
    if level.start_marker().is_none() {
        let search = timer.time(1, || _ = black_box(level.start()));
        write!(note, "; no start is marked, and choosing one takes {} more", duration(search))?;
    }

    let theirs = sample.theirs()?;
    for layer in theirs.layers() {
        if let Some(tiles) = layer.as_tile_layer().filter(|_| !theirs.infinite()) {
            let map =
                sample.ours(&Options { walls: vec![layer.name.clone()], ..options.clone() })?.map;
            let cells = (0..theirs.width * theirs.height)
                .map(|i| IVec2::new((i % theirs.width) as i32, (i / theirs.width) as i32));
            agree(
                "tiled",
                1.0,
                cells.map(|cell| {
                    tiles.get_tile(cell.x, cell.y).is_some() == (map.cell(cell) != Cell::Empty)
                }),
            )?;
        }
    }
    Ok(Row::new(ours, peer)
        .case(sample.path.file_name().unwrap_or_default().to_string_lossy())
        .note(note))
}

impl Sample {
    fn read(&self, path: &Path) -> io::Result<&[u8]> {
        let bytes = self.files.get(&path_clean::clean(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes)
    }

    fn ours(&self, options: &Options) -> Result<Level> {
        Ok(Level::load(&self.path, options, |path| self.read(path).map(Vec::from))?)
    }

    fn theirs(&self) -> Result<tiled::Map> {
        Ok(tiled::Loader::with_reader(self).load_tmx_map(&self.path)?)
    }

    fn bytes(&self) -> usize {
        self.files.values().map(Vec::len).sum()
    }
}

impl<'a> tiled::ResourceReader for &'a Sample {
    type Resource = Cursor<&'a [u8]>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        Sample::read(self, path).map(Cursor::new)
    }
}

/// The largest maps in a folder's `index.tsv` that both sides can open.
fn largest(folder: &Path) -> Result<Vec<Sample>> {
    let index = std::fs::read_to_string(folder.join("index.tsv"))?;
    let paths = index
        .lines()
        .filter_map(|row| row.split('\t').next())
        .map(|path| path_clean::clean(folder.join(path)));
    let samples = paths.filter_map(|path| {
        let files = Level::open(&path, &Options { art: false, ..Options::default() }).ok()?.files;
        let files = files.into_iter().map(|file| Some((file.clone(), std::fs::read(file).ok()?)));
        Some(Sample { path, files: files.collect::<Option<_>>()? })
    });
    let mut samples: Vec<_> = samples.filter(|sample| sample.theirs().is_ok()).collect();
    samples.sort_by_key(|sample| std::cmp::Reverse(sample.bytes()));
    samples.truncate(REAL_MAPS);
    Ok(samples)
}

/// A cave of 256 × 256 cells as CSV, with a floor layer, a wall layer and 500 objects.
fn generated() -> Result<Sample> {
    const SIDE: i32 = 256;
    let random = &mut Rng::with_seed(9);
    let walls = cave(SIDE, random).map()?;
    let mut text = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="256" columns="16">
<image source="cave.png" width="256" height="256"/></tileset>"#
    );
    for name in ["Floor", "Collision"] {
        let gids = (0..SIDE * SIDE).map(|i| {
            let bare = name == "Collision" && walls.cell([i % SIDE, i / SIDE]) == Cell::Empty;
            if bare { 0 } else { random.u32(1..=256) }.to_string()
        });
        let csv = gids.collect::<Vec<_>>().join(",");
        write!(
            text,
            r#"<layer name="{name}" width="{SIDE}" height="{SIDE}"><data encoding="csv">{csv}</data></layer>"#
        )?;
    }
    text += r#"<objectgroup name="Things">"#;
    for id in 1..=500 {
        let name = if id == 1 { "player" } else { ["zombie", "coin", "barrel"][id % 3] };
        let [x, y] = [(); 2].map(|()| random.i32(0..SIDE * 16));
        write!(
            text,
            r#"<object id="{id}" name="{name}" x="{x}" y="{y}" width="12" height="12"/>"#
        )?;
    }
    text += "</objectgroup></map>";
    Ok(Sample { path: "cave.tmx".into(), files: [("cave.tmx".into(), text.into())].into() })
}
