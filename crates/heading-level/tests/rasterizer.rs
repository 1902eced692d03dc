//! Compares our pictures of real maps with those of `tmxrasterizer`, which draws as Tiled does.

use std::path::{Path, PathBuf};
use std::process::Command;

use heading::{Camera, Map};
use heading_art::Content;
use heading_level::{Format, Level, Options};
use heading_view::{Frame, Renderer, Scene, View};

/// How far a channel may be out, for rounding where layers are blended.
const TOLERANCE: u8 = 8;
/// The share of pixels that must agree. The rest are the edges of scaled and turned tiles.
const AGREEMENT: f64 = 0.995;
/// Debian's `tmxrasterizer` 1.8 draws whole images for the first one's parts of images, and bare
/// rectangles for the second one's tile objects, whose tileset only their template names.
const MISDRAWN: [&str; 2] = ["forest.tmx", "tiled_object_template.tmx"];

#[test]
#[ignore = "needs HEADING_LEVELS and tmxrasterizer"]
fn our_pictures_agree_with_tileds() {
    let folder = PathBuf::from(std::env::var_os("HEADING_LEVELS").expect("HEADING_LEVELS"));
    let index = std::fs::read_to_string(folder.join("index.tsv")).unwrap();
    let names = index.lines().filter_map(|row| row.split('\t').next());
    let names = names.filter(|name| !MISDRAWN.iter().any(|end| name.ends_with(end)));
    let shares: Vec<_> =
        names.filter_map(|name| Some((name, agreement(&folder.join(name))?))).collect();
    shares.iter().for_each(|(name, share)| println!("{:7.3}% {name}", share * 100.0));
    assert!(shares.len() >= 10);
    assert!(shares.iter().all(|&(_, share)| share >= AGREEMENT));
}

/// The share of Tiled's opaque pixels that ours match, for a map that both draw in full.
fn agreement(path: &Path) -> Option<f64> {
    let level =
        Level::open(path, &Options { walls: vec!["none".into()], ..Options::default() }).ok()?;
    if !matches!(level.report.format, Format::TiledXml | Format::TiledJson) || level.art.incomplete
    {
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("tiled.png");
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
    let mut hidden = Vec::new();
    // Tiled also draws shapes, as an aid to editing, and actors, which we leave to the game.
    for layer in level.markers.iter().map(|marker| &marker.layer) {
        let objects = level.markers.iter().filter(|marker| marker.layer == *layer).count();
        match level.art.layers.iter().find(|drawn| drawn.name == *layer).map(|drawn| &drawn.content)
        {
            Some(Content::Pictures(pictures)) if pictures.len() == objects => {}
            _ => hidden.push(layer),
        }
    }
    hidden.dedup();
    command.args(hidden.iter().flat_map(|layer| ["--hide-layer", layer]));
    let mut art = level.art.clone();
    art.layers.retain(|layer| !hidden.contains(&&layer.name));
    command.args([path, &output]).output().expect("tmxrasterizer");
    let theirs = image::open(output).ok()?.into_rgba8();
    // Tiled pads its picture for offset layers and whole chunks, and doesn't say by how much.
    if level.map.size().as_uvec2() != theirs.dimensions().into() {
        return None;
    }

    let map: &Map = &level.map;
    let mut camera = Camera::new(map.size());
    camera.fit(map);
    let mut pixels = vec![0; theirs.len() / 4];
    let mut frame = Frame::new(&mut pixels, theirs.width(), theirs.height()).unwrap();
    Renderer::new(map, Some(&art)).draw(&mut frame, View::Top, &camera, map, &Scene::default());
    let ours = frame.into_rgba().chunks(4);
    let opaque = theirs.pixels().zip(ours).filter(|(theirs, _)| theirs[3] == 255);
    let matches =
        opaque.map(|(theirs, ours)| (0..3).all(|i| theirs[i].abs_diff(ours[i]) <= TOLERANCE));
    let (same, all) =
        matches.fold((0, 0), |(same, all), matched| (same + u32::from(matched), all + 1));
    (all > 0).then(|| f64::from(same) / f64::from(all))
}
