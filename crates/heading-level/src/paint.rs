//! Loads the images, and turns a plan's layers into art.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Cursor;
use std::rc::Rc;

use glam::{Affine2, BVec2, UVec2, Vec2};
use heading_art::{self as art, Art, Flip, Grid, Image, Picture, Rgba, Stamp, Tile};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};

use crate::error::Printable;
use crate::files::Files;
use crate::limits::{Budget, IMAGE_SIDE};
use crate::marker::Role;
use crate::plan::{Content, Cut, Look, Plan, Sheet};
use crate::report::Report;

/// Takes the grids out of the plan.
pub(crate) fn art(plan: &mut Plan, files: &mut Files<'_>, report: &mut Report) -> Art {
    let mut looks = plan.palette.kinds.iter().filter_map(|kind| kind.look.as_ref());
    // A view's own colours look better than an editor's flat stand-ins for IntGrid values.
    if looks.all(|look| matches!(*look.sheet, Sheet::Plain(_))) {
        return Art::default();
    }
    let tiles = std::mem::take(&mut plan.palette.tiles);
    let mut art = Art { background: plan.background, tiles, ..Art::default() };
    let usable = cut_tiles(plan, &mut art, files, report);

    for layer in plan.layers.iter_mut().filter(|layer| layer.visible) {
        let mut content = match &mut layer.content {
            Content::Cells(_, grid) => art::Content::Grid(std::mem::take(grid)),
            Content::Loose(_, pictures) => art::Content::Pictures(std::mem::take(pictures)),
            Content::Objects(objects) => {
                // Actors and doors move, so the game draws them.
                let still = objects
                    .iter()
                    .filter(|object| matches!(object.marker.role, Role::Wall | Role::Other));
                let mut shown: Vec<_> =
                    still.filter_map(|object| object.depth.zip(object.picture)).collect();
                shown.sort_by(|(a, _), (b, _)| a.total_cmp(b));
                art::Content::Pictures(shown.into_iter().map(|(_, picture)| picture).collect())
            }
            &mut Content::Image { tile, .. } if !usable[tile as usize] => continue,
            &mut Content::Image { tile, corner, repeat } => {
                let size = art.tiles[tile as usize].size;
                match repeated(
                    tile,
                    (corner, size),
                    repeat,
                    (plan.origin, plan.size),
                    &mut files.budget,
                ) {
                    Ok(content) => content,
                    Err(cause) => {
                        report.warnings.push(format!("a repeating image is left out: {cause}"));
                        continue;
                    }
                }
            }
        };
        let (kept, lost) = keep_usable(&mut content, &usable);
        art.incomplete |= lost;
        if kept {
            let name = layer.label.name.clone();
            art.layers.push(art::Layer { name, opacity: layer.opacity, tint: layer.tint, content });
        }
    }
    art
}

/// Gives each tile its place in an image, and returns which have one.
fn cut_tiles(plan: &Plan, art: &mut Art, files: &mut Files<'_>, report: &mut Report) -> Vec<bool> {
    art.images.push(Image::plain([0; 4]));
    let mut loaded = BTreeMap::<&Rc<Sheet>, Option<usize>>::new();
    let mut outside = 0;
    let mut usable = Vec::new();
    for (kind, tile) in plan.palette.kinds.iter().zip(&mut art.tiles) {
        let place = kind.look.as_ref().and_then(|Look { sheet, cut }| {
            let image = (*loaded.entry(sheet).or_insert_with(|| {
                art.images
                    .push(load(sheet, files).map_err(|cause| warn(sheet, &*cause, report)).ok()?);
                Some(art.images.len() - 1)
            }))?;
            let place = rectangle(*cut, art.images[image].size);
            outside += usize::from(place.is_none());
            Some((image as u32, place?))
        });
        (tile.image, (tile.source, tile.source_size)) =
            place.unwrap_or((0, (UVec2::ZERO, UVec2::ONE)));
        if tile.size == Vec2::ZERO {
            tile.size = tile.source_size.as_vec2();
        }
        usable.push(place.is_some());
    }
    if outside > 0 {
        report
            .warnings
            .push(format!("{outside} of the tiles lie outside their images, and are not drawn"));
    }
    for Tile { frames, .. } in &mut art.tiles {
        frames.retain(|frame| usable[frame.tile as usize]);
    }
    usable
}

fn warn(sheet: &Sheet, cause: &dyn Error, report: &mut Report) {
    let name = match sheet {
        Sheet::File { path, .. } => {
            report.missing_images.push(path.clone());
            format!("the image {}", path.display())
        }
        _ => "an embedded image".into(),
    };
    let warning = format!("can't read {name}, so plain colours stand in: {cause}");
    report.warnings.push(Printable(&warning).to_string());
}

fn load(sheet: &Sheet, files: &mut Files<'_>) -> Result<Image, Box<dyn Error>> {
    match sheet {
        Sheet::File { path, colour_key } => {
            decode(&files.read(path)?, *colour_key, &mut files.budget)
        }
        Sheet::Embedded { bytes, colour_key } => decode(bytes, *colour_key, &mut files.budget),
        Sheet::Plain(colour) => Ok(Image::plain(*colour)),
    }
}

fn decode(
    bytes: &[u8],
    colour_key: Option<Rgba>,
    budget: &mut Budget,
) -> Result<Image, Box<dyn Error>> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(IMAGE_SIDE), Some(IMAGE_SIDE));
    reader.limits(limits);
    let decoder = reader.into_decoder()?;
    let size = UVec2::from(decoder.dimensions());
    // Deep colour takes twice the memory while it is decoded.
    budget.pixels.spend(size.as_u64vec2().element_product().max(decoder.total_bytes() / 4))?;
    let bytes = DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw();
    let mut pixels = bytes.as_chunks().0.to_vec();
    if let Some(key) = colour_key {
        pixels.iter_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = [0; 4]);
    }
    Ok(Image { size, pixels })
}

/// The corner and size of a tile, if it is all inside the image.
fn rectangle(cut: Cut, image: UVec2) -> Option<(UVec2, UVec2)> {
    let (corner, size) = match cut {
        Cut::Whole => (UVec2::ZERO, image),
        Cut::Rectangle { corner, size } => (corner, size),
        Cut::Numbered { number, size, margin, spacing, columns } => {
            let pitch = size.checked_add(UVec2::splat(spacing))?;
            let fitting =
                image.x.checked_sub(margin)?.checked_add(spacing)?.checked_div(pitch.x)?;
            let columns = if columns == 0 { fitting } else { columns };
            let cell = UVec2::new(number.checked_rem(columns)?, number / columns);
            (cell.checked_mul(pitch)?.checked_add(UVec2::splat(margin))?, size)
        }
    };
    (size.min_element() > 0 && corner.checked_add(size)?.cmple(image).all())
        .then_some((corner, size))
}

/// An image, with copies across the level on the axes where it repeats. Boxes are a corner and a size.
fn repeated(
    tile: u32,
    (corner, size): (Vec2, Vec2),
    repeat: BVec2,
    level: (Vec2, Vec2),
    budget: &mut Budget,
) -> Result<art::Content, String> {
    if !repeat.any() {
        let transform = Affine2::from_translation(corner) * Affine2::from_scale(size);
        return Ok(art::Content::Pictures(vec![Picture { tile, transform, opacity: 1.0 }]));
    }
    let origin = Vec2::select(repeat, corner + ((level.0 - corner) / size).floor() * size, corner);
    let cells =
        UVec2::select(repeat, ((level.0 + level.1 - origin) / size).ceil().as_uvec2(), UVec2::ONE);
    let stamps = vec![Stamp::new(tile, Flip::default()); budget.grid(cells)?];
    Ok(art::Content::Grid(Grid { origin, cell: size, cells, stamps, ..Grid::default() }))
}

/// Drops the tiles that have no pixels. Returns whether any were kept, and whether any were lost.
fn keep_usable(content: &mut art::Content, usable: &[bool]) -> (bool, bool) {
    let (mut kept, mut lost) = (false, false);
    let mut keep = |tile: u32| {
        *(if usable[tile as usize] { &mut kept } else { &mut lost }) = true;
        usable[tile as usize]
    };
    match content {
        art::Content::Grid(grid) => {
            for stamp in &mut grid.stamps {
                if stamp.tile().is_some_and(|tile| !keep(tile)) {
                    *stamp = Stamp::EMPTY;
                }
            }
        }
        art::Content::Pictures(pictures) => pictures.retain(|picture| keep(picture.tile)),
    }
    (kept, lost)
}
