//! Goes through the layers and gathers the walls and doors that the rules find.

use std::collections::BTreeSet;

use glam::{Affine2, UVec2, Vec2};
use heading::Blocks;
use heading_art::{Grid, Picture};

use super::rules::{Rule, Rules, Setting, Verdict};
use crate::limits::Budget;
use crate::marker::{Figure, Marker, Role, SQUARE, span};
use crate::plan::{Cells, Content, Kind, Layer, Object, Plan};
use crate::sense::Sense;
use crate::words::Noun;

/// How far the lines that stand for a curve may stray from it, in cells.
const CURVE_TOLERANCE: f32 = 0.002;

/// A wall that is not whole cells of a layer.
pub(super) struct Outline {
    pub points: Vec<Vec2>,
    pub closed: bool,
    pub blocks: Blocks,
}

/// The cells of one layer that are walls from edge to edge.
pub(super) struct Fill<'a> {
    pub grid: &'a Grid,
    pub blocks: Vec<Blocks>,
}

/// The box of a door, which may be a point.
pub(super) struct Doorway {
    pub low: Vec2,
    pub high: Vec2,
}

pub(super) struct Survey<'a> {
    plan: &'a Plan,
    pub budget: &'a mut Budget,
    senses: Vec<Sense<'a>>,
    /// For each kind, its verdict and the visit to a layer that it holds for.
    verdicts: Vec<(usize, Verdict<'a>)>,
    /// The same for no tile and then each kind, where the verdict only fills or skips the cell.
    shortcuts: Vec<(usize, Blocks)>,
    visits: usize,
    pub fills: Vec<Fill<'a>>,
    pub outlines: Vec<Outline>,
    pub doorways: Vec<Doorway>,
    pub door_tiles: Vec<u32>,
    pub rules: BTreeSet<Rule<'a>>,
    /// Some rule found more than water or glass.
    pub found_firm: bool,
    /// The layer, index and role of each object that is in the map.
    pub objects: Vec<(usize, usize, Role)>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(plan: &'a Plan, budget: &'a mut Budget) -> Self {
        let senses: Vec<_> =
            plan.palette.kinds.iter().map(|kind| Sense::of_label(&kind.label)).collect();
        Self {
            plan,
            budget,
            verdicts: vec![(0, Verdict::Open); senses.len()],
            shortcuts: vec![(0, Blocks::NONE); senses.len() + 1],
            visits: 0,
            senses,
            fills: Vec::new(),
            outlines: Vec::new(),
            doorways: Vec::new(),
            door_tiles: Vec::new(),
            rules: BTreeSet::new(),
            found_firm: false,
            objects: Vec::new(),
        }
    }

    pub(super) fn apply(&mut self, rules: Rules<'a>) -> Result<(), String> {
        let mut kinds = self.plan.palette.kinds.iter().zip(&self.senses);
        let all_plain = !matches!(rules, Rules::Chosen(_))
            && kinds.all(|(kind, sense)| kind.shapes.is_empty() && sense.is_silent());
        let guessing = matches!(rules, Rules::Guesses);
        for (index, layer) in self.plan.layers.iter().enumerate() {
            let setting = rules.layer(layer);
            self.visits += 1;
            match &layer.content {
                Content::Objects(objects) if !guessing => {
                    self.objects(index, objects, rules, &setting)?
                }
                _ if (all_plain || guessing) && !setting.says_anything() => {}
                Content::Cells(cells, grid) => self.grid(*cells, grid, rules, &setting)?,
                Content::Loose(cells, pictures) => {
                    for picture in pictures {
                        match self.verdict(picture.tile, *cells, rules, &setting) {
                            Verdict::Wall(blocks, _) => self.tile(picture, blocks)?,
                            Verdict::Door => self.doorway(
                                &SQUARE.map(|unit| picture.transform.transform_point2(unit)),
                            )?,
                            Verdict::Open => {}
                        }
                    }
                }
                Content::Objects(_) | Content::Image { .. } => {}
            }
        }
        Ok(())
    }

    /// Takes a project's one nameless IntGrid value for walls, as there is little else it can be.
    pub(super) fn guess_lone_value(&mut self) -> Result<(), String> {
        let grids = self.plan.layers.iter().filter_map(|layer| match &layer.content {
            Content::Cells(Cells::IntGrid, grid) => Some((layer, grid)),
            _ => None,
        });
        let [(layer, grid)] = grids.collect::<Vec<(&Layer, _)>>()[..] else { return Ok(()) };
        let mut used = grid.stamps.iter().filter_map(|stamp| stamp.tile());
        let Some(kind) = used.next() else { return Ok(()) };
        let label = &self.plan.palette.kinds[kind as usize].label;
        if label.class.is_empty()
            && matches!(Sense::of_layer(&layer.label).noun(), None | Some(Noun::Ground))
            && used.all(|other| other == kind)
        {
            self.visits += 1;
            self.grid(
                Cells::IntGrid,
                grid,
                Rules::Guesses,
                &Setting::marked(Rule::Word("the only IntGrid value,", &label.name)),
            )?;
        }
        Ok(())
    }

    fn verdict(
        &mut self,
        kind: u32,
        cells: Cells,
        rules: Rules<'a>,
        setting: &Setting<'a>,
    ) -> Verdict<'a> {
        let index = kind as usize;
        if self.verdicts[index].0 != self.visits {
            let kind = &self.plan.palette.kinds[index];
            let verdict = rules.cell(setting, cells, kind, &self.senses[index]);
            self.record(verdict, Some(kind));
            self.door_tiles.extend(matches!(verdict, Verdict::Door).then_some(index as u32));
            self.verdicts[index] = (self.visits, verdict);
        }
        self.verdicts[index].1
    }

    fn record(&mut self, verdict: Verdict<'a>, tile: Option<&Kind>) {
        if let Verdict::Wall(blocks, rule) = verdict {
            self.rules.insert(rule);
            self.rules
                .extend(tile.filter(|kind| !kind.shapes.is_empty()).map(|_| Rule::TileShapes));
            self.found_firm |= blocks.contains(Blocks::BODIES | Blocks::SIGHT);
        }
    }

    fn grid(
        &mut self,
        cells: Cells,
        grid: &'a Grid,
        rules: Rules<'a>,
        setting: &Setting<'a>,
    ) -> Result<(), String> {
        let palette = &self.plan.palette;
        let mut fill = vec![Blocks::NONE; grid.stamps.len()];
        let mut filled = false;
        for (index, (stamp, cell_blocks)) in grid.stamps.iter().zip(&mut fill).enumerate() {
            let slot = stamp.tile().map_or(0, |kind| kind as usize + 1);
            let (visit, blocks) = self.shortcuts[slot];
            if visit == self.visits {
                *cell_blocks = blocks;
                continue;
            }
            let cell = UVec2::new(index as u32 % grid.cells.x, index as u32 / grid.cells.x);
            let verdict = stamp
                .tile()
                .map_or(Verdict::Open, |kind| self.verdict(kind, cells, rules, setting));
            match verdict {
                Verdict::Open => self.shortcuts[slot] = (self.visits, Blocks::NONE),
                Verdict::Wall(blocks, _) if self.fills_cell(slot - 1, grid.cell) => {
                    self.shortcuts[slot] = (self.visits, blocks);
                    (*cell_blocks, filled) = (blocks, true);
                }
                Verdict::Wall(blocks, _) => {
                    if let Some(picture) = grid.picture(cell, &palette.tiles) {
                        self.tile(&picture, blocks)?;
                    }
                }
                Verdict::Door => {
                    let low = grid.origin + cell.as_vec2() * grid.cell;
                    self.doorway(&[low, low + grid.cell])?;
                }
            }
        }
        if filled {
            self.fills.push(Fill { grid, blocks: fill });
        }
        Ok(())
    }

    /// Whether a wall of this kind is exactly its cell.
    fn fills_cell(&self, index: usize, cell: Vec2) -> bool {
        let (kind, tile) = (&self.plan.palette.kinds[index], &self.plan.palette.tiles[index]);
        match &kind.shapes[..] {
            [] => true,
            [(shape, None)] => {
                let whole = shape.figure == Figure::Rectangle
                    && shape.size == kind.size
                    && shape.transform() == Affine2::IDENTITY;
                whole && tile.size == cell && tile.offset == Vec2::ZERO && cell.x == cell.y
            }
            _ => false,
        }
    }

    fn objects(
        &mut self,
        layer: usize,
        objects: &'a [Object],
        rules: Rules<'a>,
        setting: &Setting<'a>,
    ) -> Result<(), String> {
        let things = objects.iter().enumerate().filter(|(_, object)| !object.is_note);
        for (index, Object { marker, picture, .. }) in things {
            let tile = picture.map(|picture| &self.plan.palette.kinds[picture.tile as usize]);
            let verdict = rules.object(setting, marker, tile);
            let role = match verdict {
                Verdict::Open => continue,
                Verdict::Door => {
                    self.doorway(&marker.outline(f32::MAX))?;
                    Role::Door
                }
                Verdict::Wall(blocks, _) => {
                    self.record(verdict, tile);
                    match (picture, tile) {
                        (Some(picture), Some(kind)) if !kind.shapes.is_empty() => {
                            self.tile(picture, blocks)?
                        }
                        _ => self.shape(marker, Affine2::IDENTITY, blocks)?,
                    }
                    Role::Wall
                }
            };
            self.objects.push((layer, index, role));
        }
        Ok(())
    }

    /// A tile's collision shapes, or all of it if it has none.
    fn tile(&mut self, picture: &Picture, blocks: Blocks) -> Result<(), String> {
        let kind = &self.plan.palette.kinds[picture.tile as usize];
        if kind.shapes.is_empty() {
            let points = SQUARE.map(|unit| picture.transform.transform_point2(unit)).into();
            return self.outline(Outline { points, closed: true, blocks });
        }
        let matrix = picture.transform.matrix2;
        let size = kind.size.max(Vec2::ONE);
        let to_level = Affine2::from_cols(
            matrix.x_axis / size.x,
            matrix.y_axis / size.y,
            picture.transform.translation,
        );
        for &(ref shape, own) in &kind.shapes {
            self.shape(shape, to_level, own.unwrap_or(blocks))?;
        }
        Ok(())
    }

    fn shape(&mut self, shape: &Marker, to_level: Affine2, blocks: Blocks) -> Result<(), String> {
        let stretch = to_level.x_axis.length().max(to_level.y_axis.length());
        let mut points = shape.outline(CURVE_TOLERANCE * self.plan.cell.min_element() / stretch);
        points.iter_mut().for_each(|point| *point = to_level.transform_point2(*point));
        // A box dragged out with no height is a line.
        let closed = shape.is_closed() && points.len() > 2 && shape.size.min_element() > 0.0;
        self.outline(Outline { points, closed, blocks })
    }

    fn outline(&mut self, outline: Outline) -> Result<(), String> {
        self.budget.corners.spend(outline.points.len().max(4) as u64)?;
        self.outlines.push(outline);
        Ok(())
    }

    fn doorway(&mut self, points: &[Vec2]) -> Result<(), String> {
        self.budget.doors.spend(1)?;
        self.doorways.extend(span(points).map(|(low, high)| Doorway { low, high }));
        Ok(())
    }
}
