//! The cells of a tile layer, in each of Tiled's encodings.

use std::convert::identity;
use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{UVec2, Vec2};
use heading_art::{Grid, Stamp};
use ruzstd::decoding::StreamingDecoder;

use super::{Reader, csv};
use crate::document::{CONTENT, Node, TILES};
use crate::error::Result;
use crate::grids::{overlay, stamp_all};

impl Reader<'_, '_> {
    pub(super) fn read_grid(&mut self, layer: Node<'_>, origin: Vec2) -> Result<Grid> {
        // XML describes the encoding in a child, where JSON does so in the layer itself.
        let data = if layer.is_xml() { layer.need("data")? } else { layer };
        let mut grid =
            Grid { origin, cell: self.cell, backwards: self.backwards, ..Grid::default() };
        let chunks = data.all("chunks", "chunk").map(|chunk| {
            let corner = chunk.vector(["x", "y"], Vec2::ZERO)?.floor();
            Ok((chunk, corner, UVec2::new(chunk.positive("width")?, chunk.positive("height")?)))
        });
        let chunks: Vec<_> = chunks.collect::<Result<_>>()?;
        let Some(low) = chunks.iter().map(|&(_, corner, _)| corner).reduce(Vec2::min) else {
            if !(self.infinite && is_blank(data)) {
                grid.cells = layer.size(["width", "height"], self.cells)?;
                layer.blame(self.files.budget.grid(grid.cells))?;
                grid.stamps = self.decode(data, data, grid.cells)?;
            }
            return Ok(grid);
        };

        let place = |corner: Vec2| (corner - low).as_uvec2();
        let ends = chunks.iter().map(|&(_, corner, size)| place(corner).saturating_add(size));
        grid.cells = ends.fold(UVec2::ZERO, UVec2::max);
        grid.origin += low * self.cell;
        grid.stamps = vec![Stamp::EMPTY; layer.blame(self.files.budget.grid(grid.cells))?];
        let mut room = grid.stamps.len();
        for (chunk, corner, size) in chunks {
            room = room
                .checked_sub(size.element_product() as usize)
                .ok_or_else(|| chunk.error("the layer's chunks overlap"))?;
            let stamps = self.decode(data, chunk, size)?;
            let target = (&mut grid.stamps[..], grid.cells.x);
            overlay(target, (&stamps, size.x), place(corner).as_ivec2(), |cell, stamp| {
                *cell = stamp
            });
        }
        Ok(grid)
    }

    /// The cells in `holder`, encoded as `data` says.
    fn decode(&mut self, data: Node<'_>, holder: Node<'_>, cells: UVec2) -> Result<Vec<Stamp>> {
        let count = cells.element_product() as usize;
        let content = if holder.is_xml() { CONTENT } else { "data" };
        let stamp = |gid| self.stamp(gid, holder);
        let stamps = match (data.text("encoding"), holder.is_xml()) {
            ("base64", _) => {
                let bytes = unpack(holder.text(content), data.text("compression"), count * 4);
                stamp_all(holder.blame(bytes)?.as_chunks().0, u32::from_le_bytes, stamp)
            }
            ("csv", true) => csv::read(holder, count, stamp),
            ("", true) => stamp_all(holder.need(TILES)?.as_numbers()?, identity, stamp),
            ("csv" | "", false) => stamp_all(holder.need(content)?.as_numbers()?, identity, stamp),
            (other, _) => Err(data.error(format!("{other:?} is not an encoding of Tiled's"))),
        }?;
        if stamps.len() != count {
            let holds = if stamps.len() > count { "more" } else { &stamps.len().to_string() };
            return Err(holder.error(format!(
                "{} × {} cells need {count} tiles, but the data holds {holds}",
                cells.x, cells.y
            )));
        }
        Ok(stamps)
    }
}

/// An infinite map's layer has no chunks until something is drawn on it.
fn is_blank(data: Node<'_>) -> bool {
    let mut content = [CONTENT, TILES, "data"].into_iter().filter_map(|key| data.get(key));
    content.all(|node| matches!(node.as_numbers(), Ok([])))
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    base64_simd::forgiving_decode_to_vec(text.trim_ascii().as_bytes())
        .map_err(|_| "the data is not valid base64".into())
}

/// Stops just past the `expected` number of bytes, however many the data would give.
fn unpack(text: &str, compression: &str, expected: usize) -> Result<Vec<u8>, String> {
    let mut packed = base64(text)?;
    let most = expected + 4;
    let inflate = |decoder: &mut dyn Read| {
        let mut bytes = Vec::with_capacity(most);
        decoder.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = match compression {
        "" => {
            packed.truncate(most);
            return Ok(packed);
        }
        "zlib" => inflate(&mut ZlibDecoder::new(&packed[..])),
        "gzip" => inflate(&mut GzDecoder::new(&packed[..])),
        "zstd" => StreamingDecoder::new(&packed[..])
            .map_err(io::Error::other)
            .and_then(|mut zstd| inflate(&mut zstd)),
        other => return Err(format!("{other:?} is not a compression of Tiled's")),
    };
    bytes.map_err(|cause| format!("the {compression} data is damaged: {cause}"))
}
