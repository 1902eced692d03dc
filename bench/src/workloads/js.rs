//! `js`: `move` and `bullets` through the npm package in Node, against the direct calls and against
//! rapier's npm package. The other half is in `crates/heading-js/bench`.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use heading::{Angle, Blocks, Vec2};
use serde_json::{Value, json};

use super::bullets::{self, Storm};
use super::world::BASELINE;
use super::{agree, moves};
use crate::peers::Walls;
use crate::report::Row;
use crate::scene::{DT, Scene};
use crate::timer::{Timer, Timing};
use crate::walkers::{self, RADIUS, Walker};

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let (start, storm) =
        (walkers::circles(scene, moves::COUNT)?, Storm::new(scene, bullets::COUNT)?);
    let node = in_node(&describe(scene, timer, &start, &storm)?)?;

    let step = |&(mut walker): &Walker| {
        walker.step(&scene.map, &walkers::controls());
        walker.body.position
    };
    let ends: Vec<_> = start.iter().map(step).collect();
    ensure!(positions(&node["move"])? == ends, "a move through World differs");
    ensure!(positions(&node["plainMove"])? == ends, "a move through the plain calls differs");
    let mut direct = storm.direct();
    ensure!(node["bullets"]["answer"] == direct(), "the numbers of hits differ");

    let rival = |part: &str| {
        let setups = node["rapier"].as_array()?.iter().map(|setup| {
            let name = format!("rapier2d-compat, {}", setup["layout"].as_str().unwrap_or_default());
            (timer.noted(&name, number(&setup[part]["ns"])), &setup[part])
        });
        setups.min_by(|a, b| a.0.ns.total_cmp(&b.0.ns))
    };
    let (mover, shooter) = (rival("move"), rival("bullets"));
    if let Some((timing, result)) = &mover {
        let theirs = positions(result)?;
        agree(
            &timing.name,
            0.97,
            theirs.iter().zip(&ends).map(|(theirs, ours)| theirs.distance(*ours) < 0.5),
        )?;
    }
    if let Some((timing, result)) = &shooter {
        // Heading sweeps the targets' motion too, so it finds a few more.
        let share = number(&result["answer"]) / number(&node["firstHits"]);
        ensure!((share - 1.0).abs() < 0.1, "{} finds {share} times our hits", timing.name);
    }

    let direct_move = timer.noted(BASELINE, moves::direct(scene, timer, &start).0);
    let direct_bullets = timer.noted(BASELINE, timer.time(bullets::COUNT, || _ = direct()));
    let rows = |case: &str, part: &str, direct: &Timing, rival: &Option<(Timing, _)>| {
        let (ns, rival) =
            (number(&node[part]["ns"]), rival.as_ref().map(|(timing, _)| timing.clone()));
        [Row::against_baseline(ns, Some(direct.clone())).case(case), Row::new(ns, rival).case(case)]
    };
    let all = [
        rows("move", "move", &direct_move, &mover),
        rows("plain move", "plainMove", &direct_move, &mover),
        rows("bullets", "bullets", &direct_bullets, &shooter),
    ];
    Ok(all.into_iter().flatten().collect())
}

fn describe(scene: &Scene, timer: &Timer, movers: &[Walker], storm: &Storm<'_>) -> Result<Value> {
    let (map, walls) = (&scene.map, Walls::new(scene, Blocks::ALL));
    ensure!(
        walls.polygons.is_empty() && walls.segments.is_empty() && map.origin() == Vec2::ZERO,
        "it takes only scenes of full cells that start at the origin"
    );
    let radians =
        |angle: Angle| f64::from(angle.to_bits()) / 4_294_967_296.0 * std::f64::consts::TAU;
    let list = |walkers: &[Walker]| -> Vec<_> {
        let numbers = |&Walker { body, turn }| {
            json!([body.position.x, body.position.y, radians(body.heading), turn])
        };
        walkers.iter().map(numbers).collect()
    };
    let controls = walkers::controls();
    let turn_rate = f64::from(controls.turn_rate.to_degrees()).to_radians();
    let launches: Vec<_> = storm.launches().take(bullets::COUNT).collect();
    Ok(json!({
        "quick": timer.quick,
        "peers": !timer.ours_only,
        "dt": DT,
        "tile": map.tile().to_array(),
        "size": map.cells().to_array(),
        "cells": walls.cells.iter().map(|cell| cell.to_array()).collect::<Value>(),
        "boxes": walls.boxes.iter().map(|(centre, half)| [centre.to_array(), half.to_array()]).collect::<Value>(),
        "outlines": walls.outlines.iter().map(|corners| corners.iter().map(Vec2::to_array).collect::<Value>()).collect::<Value>(),
        "walking": { "radius": RADIUS, "speed": controls.speed, "turnRate": turn_rate },
        "walkers": list(movers),
        "targets": list(&storm.targets),
        "shotSpeed": launches[0].shot.speed,
        "settling": bullets::SETTLING,
        "muzzles": launches.iter().map(|shot| json!([shot.from.x, shot.from.y, radians(shot.heading)])).collect::<Value>(),
    }))
}

fn in_node(scene: &Value) -> Result<Value> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/heading-js/bench/main.js");
    let node =
        Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut node = node.context("can't run node")?;
    let sent =
        node.stdin.take().context("node has no input")?.write_all(scene.to_string().as_bytes());
    let output = node.wait_with_output()?;
    ensure!(
        output.status.success(),
        "node failed; it needs `npm ci && npm run build` in crates/heading-js"
    );
    sent?;
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn positions(result: &Value) -> Result<Vec<Vec2>> {
    let column = |name| serde_json::from_value::<Vec<f32>>(result["answer"][name].clone());
    Ok(column("x")?.into_iter().zip(column("y")?).map(Vec2::from).collect())
}
