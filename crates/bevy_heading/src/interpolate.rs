//! From bodies to `Transform`s.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::Transform;
use heading::Body;

use crate::{Actor, Link, Simulation, flip, rotation};

pub(crate) fn interpolate(
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Fixed>>,
    mut actors: Query<(&Actor, &Link, &mut Transform)>,
) {
    // The clock runs on while the step is paused, and would play the last tick over and over.
    let is_running = simulation.stepped_at == time.elapsed();
    let alpha = if is_running { time.overstep_fraction() } else { 1.0 };
    simulation.alpha = alpha;
    let simulation = &*simulation;
    for (actor, link, mut transform) in &mut actors {
        let pose = link.id.and_then(|id| simulation.pose(id, alpha));
        transform.set_if_neq(placed(*transform, pose.as_ref().unwrap_or(&actor.body)));
    }
}

/// A transform moved and turned to where a body is, with its z and scale as they were.
#[inline]
pub(crate) fn placed(transform: Transform, body: &Body) -> Transform {
    let translation = flip(body.position).extend(transform.translation.z);
    Transform { translation, rotation: rotation(body.heading), ..transform }
}
