//! Results as a table, as JSON and in the manual.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use crate::chart;
use crate::timer::Timing;

/// One comparison.
pub struct Row {
    pub workload: &'static str,
    pub scene: String,
    pub ours_ns: f64,
    pub peer: Option<Timing>,
    /// Whether `peer` is another library, rather than a baseline of Heading's own.
    pub rival: bool,
    pub note: String,
}

impl Row {
    /// Heading against another library. The workload and scene are filled in by the caller.
    pub fn new(ours_ns: f64, peer: Option<Timing>) -> Self {
        Self { workload: "", scene: String::new(), ours_ns, peer, rival: true, note: String::new() }
    }

    /// Heading against a baseline that is no rival, such as its own direct call.
    pub fn against_baseline(ours_ns: f64, baseline: Option<Timing>) -> Self {
        Self { rival: false, ..Self::new(ours_ns, baseline) }
    }

    /// Adds to the scene's name, or gives one to a workload that has no scenes.
    pub fn case(self, scene: impl Into<String>) -> Self {
        Self { scene: scene.into(), ..self }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Joins two rounds of one comparison. Each side keeps its lower time.
    pub fn best_of(self, other: Self) -> Self {
        let peers = [&self.peer, &other.peer].into_iter().flatten();
        let peer = peers.min_by(|a, b| a.ns.total_cmp(&b.ns)).cloned();
        Self { peer, ..if other.ours_ns < self.ours_ns { other } else { self } }
    }

    pub fn ratio(&self) -> Option<f64> {
        self.peer.as_ref().map(|peer| peer.ns / self.ours_ns)
    }

    pub fn json(&self) -> String {
        json!({
            "workload": self.workload,
            "scene": self.scene,
            "ours_ns": self.ours_ns,
            "peer": self.peer.as_ref().map(|peer| &peer.name),
            "peer_ns": self.peer.as_ref().map(|peer| peer.ns),
            "ratio": self.ratio(),
            "note": self.note,
        })
        .to_string()
    }

    pub fn line(&self) -> String {
        columns([
            self.workload,
            &self.scene.escape_debug().to_string(),
            &duration(self.ours_ns),
            &self.peer.as_ref().map_or_default(|peer| duration(peer.ns)),
            &self.ratio().map_or_default(times),
            self.peer.as_ref().map_or("", |peer| &peer.name),
            &self.note,
        ])
    }
}

/// The first two lines of the table, which is Markdown.
pub fn heading() -> String {
    let names = columns(["Workload", "Scene", "Heading", "Peer", "Ratio", "Fastest peer", "Notes"]);
    format!("{names}\n{}", columns(["---", "---", "---:", "---:", "---:", "---", "---"]))
}

fn columns([workload, scene, ours, theirs, ratio, peer, note]: [&str; 7]) -> String {
    format!(
        "| {workload:12} | {scene:14} | {ours:>8} | {theirs:>8} | {ratio:>6} | {peer:22} | {note} |"
    )
}

pub fn duration(ns: f64) -> String {
    let (value, unit) = match ns {
        ..1e3 => (ns, "ns"),
        ..1e6 => (ns / 1e3, "µs"),
        _ => (ns / 1e6, "ms"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

pub fn times(ratio: f64) -> String {
    let decimals = usize::from(ratio < 100.0) + usize::from(ratio < 2.0);
    format!("{ratio:.decimals$}×")
}

/// Rewrites the measured parts of the manual's page, and its chart.
pub fn publish(docs: &Path, rows: &[Row], faults: &str) -> Result<()> {
    let path = docs.join("performance.md");
    let mut page = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let lines: String = rows.iter().map(|row| row.line() + "\n").collect();
    for (part, text) in [("times", &format!("{}\n{lines}", heading())[..]), ("faults", faults)] {
        let (open, close) = (format!("<!-- {part} -->\n"), format!("<!-- /{part} -->"));
        let (start, end) = (page.find(&open).zip(page.find(&close)))
            .with_context(|| format!("{} has no place marked for the {part}", path.display()))?;
        page.replace_range(start + open.len()..end, &format!("\n{text}\n"));
    }
    fs::write(docs.join("performance.svg"), chart::draw(rows))?;
    Ok(fs::write(path, page)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peer_keeps_its_best_round_as_heading_does() {
        let row = |ours, name: &str, ns| Row::new(ours, Some(Timing { name: name.into(), ns }));
        let best = row(10.0, "slowed", 900.0).best_of(row(20.0, "quiet", 500.0));
        assert_eq!((best.ratio(), best.peer.unwrap().name), (Some(50.0), "quiet".into()));
    }
}
