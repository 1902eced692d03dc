//! The workloads, one to a file.

#[cfg(feature = "bevy")]
mod bevy;
mod build;
mod bullets;
mod crowd;
mod fan;
mod first_person;
mod flow_field;
mod hull;
#[cfg(feature = "js")]
mod js;
mod load;
mod million;
mod moves;
mod ray;
mod scale;
mod snapshot;
mod top_down;
mod world;

use anyhow::{Result, ensure};

use crate::report::Row;
use crate::scene::Scene;
use crate::timer::Timer;

pub struct Workload {
    pub name: &'static str,
    pub run: Run,
}

pub enum Run {
    /// Once in each of these scenes, unless the user names others.
    InScenes(&'static [&'static str], fn(&Scene, &Timer) -> Result<Vec<Row>>),
    /// Once, with input of its own.
    Once(fn(&Timer) -> Result<Vec<Row>>),
}

const SCENES: &[&str] = &["rooms", "cave", "arena", "shaped"];
const GRIDS: &[&str] = &["rooms", "cave", "arena"];

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "move", run: Run::InScenes(SCENES, moves::run) },
    Workload { name: "hull", run: Run::InScenes(SCENES, hull::run) },
    Workload { name: "ray", run: Run::InScenes(SCENES, ray::run) },
    Workload { name: "fan", run: Run::InScenes(SCENES, fan::run) },
    Workload { name: "bullets", run: Run::InScenes(SCENES, bullets::run) },
    Workload { name: "million", run: Run::InScenes(&["arena"], million::run) },
    Workload { name: "crowd", run: Run::InScenes(GRIDS, crowd::run) },
    Workload { name: "flow_field", run: Run::InScenes(GRIDS, flow_field::run) },
    Workload { name: "build", run: Run::Once(build::run) },
    Workload { name: "load", run: Run::Once(load::run) },
    Workload { name: "first_person", run: Run::InScenes(&["rooms", "arena"], first_person::run) },
    Workload { name: "top_down", run: Run::Once(top_down::run) },
    Workload { name: "snapshot", run: Run::Once(snapshot::run) },
    Workload { name: "world", run: Run::InScenes(GRIDS, world::run) },
    Workload { name: "scale", run: Run::Once(scale::run) },
    #[cfg(feature = "bevy")]
    Workload { name: "bevy", run: Run::InScenes(GRIDS, bevy::run) },
    #[cfg(feature = "js")]
    Workload { name: "js", run: Run::InScenes(GRIDS, js::run) },
];

/// Fails unless at least the share `least` of the answers agree with those of `peer`.
fn agree(peer: &str, least: f64, answers: impl IntoIterator<Item = bool>) -> Result<()> {
    let (same, all) =
        answers.into_iter().fold((0, 0), |(same, all), agrees| (same + u32::from(agrees), all + 1));
    ensure!(
        all > 0 && f64::from(same) >= least * f64::from(all),
        "only {same} of {all} answers agree with {peer}"
    );
    Ok(())
}
