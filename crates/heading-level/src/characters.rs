//! Levels that are rows of characters: text levels and Moving AI maps.

use std::path::Path;

use glam::{UVec2, Vec2};
use heading::Map;
use heading_art::{Flip, Grid, Stamp, Tile};

use crate::error::{Error, Result};
use crate::limits::{Budget, COORDINATE, SIDE};
use crate::marker::Marker;
use crate::plan::{Cells, Content, Kind, Label, Layer, Object, Plan};
use crate::report::Format;

/// Characters and their classes, which mean what they would in any other format.
type Legend = &'static [(char, &'static str)];

const TEXT: Legend = &[('#', "wall"), ('~', "water"), ('=', "glass"), ('+', "door")];
const TEXT_MARKERS: Legend = &[('P', "player"), ('E', "enemy"), ('T', "turret")];
const MOVING_AI: Legend =
    &[('@', "wall"), ('O', "wall"), ('T', "wall"), ('W', "water"), ('G', "ground"), ('S', "swamp")];

pub(crate) fn read(path: &Path, text: &str, tile: f32, budget: &mut Budget) -> Result<Plan> {
    if !(tile > 0.0 && f64::from(tile) <= COORDINATE) {
        return Err(Error::new(
            path,
            format!("the tile size should be a positive number, not {tile}"),
        ));
    }
    let file = File { path, text };
    // The header of a Moving AI map takes four lines.
    let lines: Vec<_> = Map::text_rows(text).take(SIDE as usize + 5).collect();
    let first = lines.first().ok_or_else(|| Error::new(path, "the file is empty"))?;
    let words: Vec<_> = first.split_whitespace().take(3).map(str::to_lowercase).collect();
    let (format, rows) = if words == ["type", "octile"] {
        (Format::MovingAi, file.moving_ai_rows(&lines)?)
    } else {
        (Format::Text, lines)
    };
    file.plan(format, &rows, Vec2::splat(tile), budget)
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
}

impl<'a> File<'a> {
    fn error(&self, piece: &str, cause: impl std::fmt::Display) -> Error {
        let offset = self.text.substr_range(piece).expect("the piece is of the text").start;
        Error::new(self.path, cause).at_byte(self.text, offset)
    }

    fn moving_ai_rows(&self, lines: &[&'a str]) -> Result<Vec<&'a str>> {
        let end = lines.iter().position(|line| line.trim().eq_ignore_ascii_case("map"));
        let end = end.ok_or_else(|| self.error(lines[0], "the header has no line \"map\""))?;
        let side = |name: &str| {
            let mut pairs =
                lines[..end].iter().filter_map(|line| line.trim().split_once([' ', '\t']));
            let (_, value) = pairs
                .find(|(key, _)| key.eq_ignore_ascii_case(name))
                .ok_or_else(|| self.error(lines[end], format!("the header gives no {name}")))?;
            let side = value.trim().parse().ok().filter(|side| (1..=SIDE as usize).contains(side));
            side.ok_or_else(|| {
                self.error(
                    value,
                    format!("the {name} should be from 1 to the limit of {SIDE}, not {value:?}"),
                )
            })
        };
        let (width, height) = (side("width")?, side("height")?);
        let rows: Vec<_> = lines[end + 1..].iter().map(|row| row.trim()).collect();
        if let Some(row) = rows.iter().find(|row| row.chars().count() != width) {
            let found = row.chars().count();
            return Err(
                self.error(row, format!("the row has {found} cells, but the width is {width}"))
            );
        }
        if rows.len() != height {
            let cause = format!("the map has {} rows, but the height is {height}", rows.len());
            return Err(self.error(rows.get(height).unwrap_or(&lines[lines.len() - 1]), cause));
        }
        Ok(rows)
    }

    fn plan(&self, format: Format, rows: &[&str], cell: Vec2, budget: &mut Budget) -> Result<Plan> {
        let (width, widest) = rows
            .iter()
            .map(|row| (row.chars().count(), *row))
            .max_by_key(|&(width, _)| width)
            .unwrap_or((0, self.text));
        if let Some(row) = rows.get(SIDE as usize) {
            return Err(self.error(row, format!("the level is past the limit of {SIDE} rows")));
        }
        let cells = UVec2::new(width as u32, rows.len() as u32);
        let count = budget.grid(cells).map_err(|cause| self.error(widest, cause))?;
        let mut plan = Plan::new(format, cells.as_vec2() * cell, cell);

        let mut known = [None; 128];
        known[usize::from(b'.')] = Some(Stamp::EMPTY);
        known[usize::from(b' ')] = Some(Stamp::EMPTY);
        for &(character, class) in if format == Format::Text { TEXT } else { MOVING_AI } {
            let label = Label { name: character.into(), class: class.into(), ..Label::default() };
            let kind = plan.palette.add(Kind { label, ..Kind::default() }, Tile::default());
            known[character as usize] = Some(Stamp::new(kind, Flip::default()));
        }

        let mut stamps = vec![Stamp::EMPTY; count];
        let mut objects = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            for (x, (offset, character)) in row.char_indices().enumerate() {
                if let Some(&Some(stamp)) = known.get(character as usize) {
                    stamps[y * width + x] = stamp;
                } else if format == Format::Text && character.is_alphanumeric() {
                    let marker = letter(character, Vec2::new(x as f32, y as f32), cell);
                    marker.spend(budget).map_err(|cause| self.error(&row[offset..], cause))?;
                    objects.push(Object { marker, ..Object::default() });
                } else {
                    return Err(self.error(&row[offset..], unknown(character, format)));
                }
            }
        }
        let grid = Grid { cell, cells, stamps, ..Grid::default() };
        let contents = [Content::Cells(Cells::Characters, grid), Content::Objects(objects)];
        plan.layers.extend(contents.map(|content| Layer::new("", content)));
        Ok(plan)
    }
}

fn letter(letter: char, cell: Vec2, size: Vec2) -> Marker {
    let class =
        TEXT_MARKERS.iter().find(|(known, _)| *known == letter).map_or("", |(_, class)| class);
    let position = (cell + 0.5) * size;
    Marker {
        name: letter.into(),
        class: class.into(),
        position,
        corner: -size / 2.0,
        size,
        ..Marker::default()
    }
}

fn unknown(character: char, format: Format) -> String {
    if format == Format::MovingAi {
        return format!("{character:?} is not one of a Moving AI map's . G S @ O T W");
    }
    format!(
        "{character:?} can't be in a text level, which takes # . ~ = + spaces, letters and digits \
         (nor is this a Tiled, LDtk or Moving AI file)"
    )
}
