//! Times Heading against its peers, and checks their answers against each other.

mod chart;
mod faults;
mod heap;
mod peers;
mod report;
mod scene;
mod timer;
mod walkers;
mod workloads;

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, builder::PossibleValuesParser};

use report::Row;
use scene::Scene;
use timer::Timer;
use workloads::{Run, WORKLOADS};

/// A shared machine can run at half speed for a minute, which one round would charge to one side.
const PUBLISHED_ROUNDS: usize = 3;

/// Times Heading against the fastest set-up of its peers.
#[derive(Parser)]
struct Options {
    /// The workloads to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(WORKLOADS.iter().map(|workload| workload.name)))]
    workloads: Vec<String>,
    /// rooms, cave, arena, shaped or a level file; repeatable [default: each workload's own]
    #[arg(long)]
    scene: Vec<String>,
    /// Take fewer samples
    #[arg(long)]
    quick: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Time only Heading
    #[arg(long)]
    ours: bool,
    /// List the time of every peer set-up on standard error
    #[arg(long)]
    verbose: bool,
    /// Count each library's faults instead of timing
    #[arg(long, conflicts_with_all = ["workloads", "scene", "json"])]
    faults: bool,
    /// Run everything three times, and rewrite the figures and the chart in docs/performance.md
    #[arg(long, conflicts_with_all = ["workloads", "scene", "json", "ours", "faults"])]
    publish: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(
        options.ours || option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")),
        "Box2D was built with its assertions: build from inside the repository, or with CFLAGS=-DNDEBUG"
    );
    timer::on_threads(1, || run(&options))
}

fn run(options: &Options) -> Result<()> {
    let timer = Timer { quick: options.quick, ours_only: options.ours, verbose: options.verbose };
    if options.faults {
        return Ok(write!(stdout(), "{}", faults::table(&timer)?)?);
    }
    let mut rows = measure(options, &timer)?;
    if options.publish {
        for _ in 1..PUBLISHED_ROUNDS {
            let again = measure(options, &timer)?;
            rows = rows.into_iter().zip(again).map(|(row, again)| row.best_of(again)).collect();
        }
        let docs = PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "..", "docs"]);
        report::publish(&docs, &rows, &faults::table(&timer)?)?;
    }
    Ok(())
}

/// Runs the chosen workloads once, and prints their rows as they come.
fn measure(options: &Options, timer: &Timer) -> Result<Vec<Row>> {
    if !options.json {
        writeln!(stdout(), "{}", report::heading())?;
    }
    let mut rows = Vec::new();
    for workload in WORKLOADS {
        let named = options.workloads.iter().any(|name| name == workload.name);
        if !named && !options.workloads.is_empty() {
            continue;
        }
        let mut print = |scene: &str, measured: Result<Vec<Row>>| -> Result<()> {
            for mut row in measured.with_context(|| format!("{} {scene}", workload.name))? {
                row.workload = workload.name;
                row.scene = format!("{scene} {}", row.scene).trim().to_owned();
                writeln!(stdout(), "{}", if options.json { row.json() } else { row.line() })?;
                rows.push(row);
            }
            Ok(())
        };
        match workload.run {
            Run::InScenes(usual, run) => {
                let chosen: Vec<_> = options.scene.iter().map(String::as_str).collect();
                for name in if chosen.is_empty() { usual } else { &chosen } {
                    let scene = Scene::named(name)?;
                    print(&scene.name, run(&scene, timer))?;
                }
            }
            Run::Once(run) if named || options.scene.is_empty() => print("", run(timer))?,
            Run::Once(_) => {}
        }
    }
    Ok(rows)
}
