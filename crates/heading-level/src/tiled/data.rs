//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{UVec2, Vec2};
use heading_art::{Grid, Stamp};
use ruzstd::decoding::StreamingDecoder;

use super::Reader;
use crate::document::{CONTENT, Node, TILES};
use crate::error::Result;
use crate::plan::overlay;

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
        let miscount = |found: usize| {
            let holds = if found > count { "more" } else { &found.to_string() };
            holder.error(format!(
                "{} × {} cells need {count} tiles, but the data holds {holds}",
                cells.x, cells.y
            ))
        };
        let stamps = match (data.text("encoding"), holder.is_xml()) {
            ("base64", _) => {
                let bytes = holder.blame(unpack(
                    holder.text(content),
                    data.text("compression"),
                    count * 4,
                ))?;
                let gids = bytes.as_chunks().0.iter().take(count + 1);
                self.stamps(gids.map(|gid| u32::from_le_bytes(*gid)), holder)
            }
            ("csv", true) => self.stamps(csv(holder, count)?.into_iter(), holder),
            ("csv" | "", _) => {
                let gids =
                    holder.need(if holder.is_xml() { TILES } else { content })?.as_numbers()?;
                self.stamps(gids.iter().copied().take(count + 1), holder)
            }
            (other, _) => Err(data.error(format!("{other:?} is not an encoding of Tiled's"))),
        }?;
        if stamps.len() == count { Ok(stamps) } else { Err(miscount(stamps.len())) }
    }
}

/// An infinite map's layer has no chunks until something is drawn on it.
fn is_blank(data: Node<'_>) -> bool {
    let mut content = [CONTENT, TILES, "data"].into_iter().filter_map(|key| data.get(key));
    content.all(|node| matches!(node.as_numbers(), Ok([])))
}

/// Reads at most one number too many.
fn csv(holder: Node<'_>, count: usize) -> Result<Vec<u32>> {
    let text = holder.text(CONTENT);
    let bytes = text.as_bytes();
    let mut gids = Vec::with_capacity(count.min(bytes.len()));
    let mut at = 0;
    while at < bytes.len() && gids.len() <= count {
        if let Some(&eight) = bytes[at..].first_chunk() {
            if &eight == b"0,0,0,0," {
                gids.extend([0; 4]);
                at += 8;
                continue;
            }
            if let Some((gid, length)) = short_number(eight) {
                gids.push(gid);
                at += length;
                continue;
            }
        }
        if bytes[at] == b',' || bytes[at].is_ascii_whitespace() {
            at += 1;
            continue;
        }
        let first = at;
        let mut gid = 0_u64;
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            gid = gid.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            at += 1;
        }
        match u32::try_from(gid) {
            Ok(gid) if (1..=10).contains(&(at - first)) => gids.push(gid),
            _ => {
                let word = text[first..].split([',', '\n', '\r']).next().unwrap_or_default();
                return Err(holder.error_in(word, format!("{word:?} is not a tile number")));
            }
        }
        at += usize::from(bytes.get(at) == Some(&b','));
    }
    Ok(gids)
}

/// The value and length of up to four digits and a comma. It has no branch on the number of
/// digits, which a processor can't predict.
fn short_number(text: [u8; 8]) -> Option<(u32, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(text) ^ (EACH * u64::from(b'0'));
    let above_nine = (values.wrapping_add(EACH * (0x80 - 10)) | values) & (EACH * 0x80);
    let digits = above_nine.trailing_zeros() as usize / 8;
    if !(1..=4).contains(&digits) || text[digits] != b',' {
        return None;
    }
    let padded = (values as u32) << (32 - 8 * digits);
    let pairs = (padded * 10 + (padded >> 8)) & 0x00ff_00ff;
    Some(((pairs & 0xff) * 100 + (pairs >> 16), digits + 1))
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    base64_simd::forgiving_decode_to_vec(text.trim_ascii().as_bytes())
        .map_err(|_| "the data is not valid base64".into())
}

/// Stops just past the `expected` number of bytes, however many the data would give.
fn unpack(text: &str, compression: &str, expected: usize) -> Result<Vec<u8>, String> {
    let packed = base64(text)?;
    let most = expected + 4;
    let inflate = |decoder: &mut dyn Read| {
        let mut bytes = Vec::with_capacity(most);
        decoder.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = match compression {
        "" => return Ok(packed),
        "zlib" => inflate(&mut ZlibDecoder::new(&packed[..])),
        "gzip" => inflate(&mut GzDecoder::new(&packed[..])),
        "zstd" => StreamingDecoder::new(&packed[..])
            .map_err(io::Error::other)
            .and_then(|mut zstd| inflate(&mut zstd)),
        other => return Err(format!("{other:?} is not a compression of Tiled's")),
    };
    bytes.map_err(|cause| format!("the {compression} data is damaged: {cause}"))
}
