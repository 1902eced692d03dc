//! The hero's state as a line of JSON.

use std::io::{self, Write};

use heading::{ActorId, Event};
use heading_play::{Difference, Outcome, Session};
use serde::Serialize;

#[derive(Default)]
pub(crate) struct Reporter {
    fired: u64,
}

#[derive(Serialize)]
struct State {
    tick: u64,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    heading: f32,
    bullets: usize,
    fired: u64,
    events: Vec<Happening>,
    checksum: String,
    actors: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differs_at: Option<u64>,
}

#[derive(Serialize)]
struct Happening {
    kind: &'static str,
    x: f32,
    y: f32,
    /// Whose shot, sensor or push it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<u32>,
    /// Who it happened to.
    #[serde(skip_serializing_if = "Option::is_none")]
    actor: Option<u32>,
}

impl Reporter {
    /// Takes note of the tick that has just run.
    pub(crate) fn count(&mut self, session: &Session) {
        let hero = session.stage.hero_id;
        let is_heros = |event: &&Event| matches!(event, Event::Fired { by, .. } if *by == hero);
        self.fired += session.events().iter().filter(is_heros).count() as u64;
    }

    pub(crate) fn print(&self, mut out: impl Write, session: &Session) -> io::Result<()> {
        let (world, body, status) =
            (&session.stage.world, session.stage.hero().body, session.status());
        // Adding zero turns -0.0 into 0.0.
        let (position, velocity) = (body.position + 0.0, body.velocity + 0.0);
        let state = State {
            tick: session.ticks(),
            x: position.x,
            y: position.y,
            vx: velocity.x,
            vy: velocity.y,
            heading: body.heading.to_degrees(),
            bullets: world.bullets().len(),
            fired: self.fired,
            events: session.events().iter().filter_map(|event| happening(event, session)).collect(),
            checksum: format!("{:016x}", world.checksum()),
            actors: world.actors().len(),
            score: status.score,
            health: status.health.map(|(health, _)| health),
            outcome: status
                .outcome
                .map(|outcome| if outcome == Outcome::Won { "won" } else { "lost" }),
            differs_at: session
                .difference()
                .map(|(Difference::Motion(tick) | Difference::Checksum(tick))| tick),
        };
        serde_json::to_writer(&mut out, &state)?;
        writeln!(out)
    }
}

/// Every shot and hit, and the other events where they are the hero's. Those are placed at the hero.
fn happening(event: &Event, session: &Session) -> Option<Happening> {
    let (hero, here) = (session.stage.hero_id, session.stage.hero().body.position);
    let (kind, point, by, actor) = match *event {
        Event::Fired { by, point } => ("fired", point, Some(by), None),
        Event::HitWall { by, point, .. } => ("hit_wall", point, by, None),
        Event::HitActor { by, point, actor, .. } => ("hit_actor", point, by, Some(actor)),
        Event::Bumped { actor, contact } if actor == hero => {
            ("bumped", contact.point, None, Some(hero))
        }
        Event::Touched { actors: [one, other] } if one == hero || other == hero => {
            ("touched", here, Some(if one == hero { other } else { one }), Some(hero))
        }
        Event::Entered { sensor, actor } if actor == hero => {
            ("entered", here, Some(sensor), Some(hero))
        }
        Event::Left { sensor, actor } if actor == hero => ("left", here, Some(sensor), Some(hero)),
        Event::Arrived { actor } if actor == hero => ("arrived", here, None, Some(hero)),
        Event::Stuck { actor } if actor == hero => ("stuck", here, None, Some(hero)),
        _ => return None,
    };
    let [by, actor] = [by, actor].map(|id| id.map(ActorId::to_bits));
    Some(Happening { kind, x: point.x, y: point.y, by, actor })
}
