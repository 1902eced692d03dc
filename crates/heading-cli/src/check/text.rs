//! The findings, for a person to read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use heading::Vec2;
use heading_level::{Level, Role};

use super::{Findings, MOST_NAMED, point, title};

pub(super) fn write(findings: &Findings<'_>, out: &mut impl Write) -> io::Result<()> {
    let Findings { level, hero, full, shaped, warnings, .. } = findings;
    let Level { map, report, markers, .. } = level;
    let mut line = |topic: &str, text: &str| writeln!(out, "{topic:<9} {text}");

    line("format", &report.format.to_string())?;
    if !report.levels.is_empty() {
        let names = few(report.levels.iter().map(|name| format!("{name:?}")));
        line("level", &format!("{:?}, of {names}", report.level))?;
    }
    let (cells, tile) = (map.cells(), map.tile());
    let mut size = format!("{} × {} cells of {} × {}", cells.x, cells.y, tile.x, tile.y);
    if map.origin() != Vec2::ZERO {
        size += &format!(", from {}", point(map.origin()));
    }
    line("size", &size)?;
    line("walls", &format!("{full} full cells, {shaped} shaped, {} doors", map.doors().len()))?;
    line("found by", &few(report.walls_from.iter().cloned()))?;
    let start = match level.start_marker() {
        Some(marker) => format!("{:?} at {}", title(marker), point(marker.position)),
        None => format!("none marked, so {} in the largest open area", point(hero.position)),
    };
    line("start", &start)?;

    let of_role = |role| markers.iter().filter(move |marker| marker.role == role);
    let [chasers, turrets] = [Role::Chaser, Role::Turret].map(|role| of_role(role).count());
    line("enemies", &format!("{chasers} chasers, {turrets} turrets"))?;
    let mut others = BTreeMap::<_, usize>::new();
    of_role(Role::Other).for_each(|marker| *others.entry(title(marker)).or_default() += 1);
    line("markers", &few(others.iter().map(|(name, count)| format!("{count} {name:?}"))))?;
    warnings.iter().try_for_each(|warning| line("warning", warning))
}

fn few(items: impl ExactSizeIterator<Item = String>) -> String {
    let all = items.len();
    let shown = items.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    match all {
        0 => "none".into(),
        1..=MOST_NAMED => shown,
        _ => format!("{shown} and {} more", all - MOST_NAMED),
    }
}
