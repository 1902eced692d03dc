//! The hero's health and score, and the moment of safety after a wound.

use heading::{ActorId, Event};
use heading_play::{Outcome, Stage, Status};
use heading_view::{Colour, Scene};

use crate::HEROES;

const BLINKS_PER_SECOND: f32 = 8.0;

#[derive(Clone)]
pub(crate) struct Vitals {
    pub(crate) score: u32,
    health: u32,
    most: u32,
    /// The seconds of safety that a wound gives, and those that are left.
    grace: f32,
    safe_for: f32,
}

impl Vitals {
    pub(crate) fn new(health: u32, grace: f32) -> Self {
        Self { score: 0, health, most: health, grace, safe_for: 0.0 }
    }

    /// Wounds a hero who was shot or run into in this tick, and says whether it did.
    pub(crate) fn tick(&mut self, stage: &mut Stage, events: &[Event]) -> bool {
        self.safe_for -= stage.world.dt();
        let is_wounded =
            self.safe_for <= 0.0 && events.iter().any(|event| harms(event, stage.hero_id));
        if is_wounded {
            (self.health, self.safe_for) = (self.health.saturating_sub(1), self.grace);
            let hero = stage.hero().body;
            let radii = if self.health == 0 { 9.0 } else { 4.0 };
            stage.burst(hero.position, hero.shape.reach() * radii, Colour::of_team(HEROES));
        }
        is_wounded
    }

    /// Gives health back, and says whether any was missing.
    pub(crate) fn heal(&mut self, health: u32) -> bool {
        let healed = (self.health + health).min(self.most);
        std::mem::replace(&mut self.health, healed) < healed
    }

    /// Draws the hero, who blinks while safe and is gone once dead.
    pub(crate) fn draw_hero(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        let is_seen = self.health > 0 && (self.safe_for * BLINKS_PER_SECOND).fract() < 0.6;
        if let Some(pose) = stage.world.pose(stage.hero_id, alpha).filter(|_| is_seen) {
            scene.add_actor(stage.hero(), &pose);
        }
    }

    pub(crate) fn status(&self, has_won: bool) -> Status {
        let outcome =
            if self.health == 0 { Some(Outcome::Lost) } else { has_won.then_some(Outcome::Won) };
        Status {
            score: Some(self.score),
            health: Some((self.health, self.most)),
            outcome,
            ..Status::default()
        }
    }
}

fn harms(event: &Event, hero: ActorId) -> bool {
    matches!(event, Event::HitActor { actor, .. } if *actor == hero)
        || touching(event, hero).is_some()
}

/// The foe that an event says is pressing on the hero. In these games all else that is solid is one.
pub(crate) fn touching(event: &Event, hero: ActorId) -> Option<ActorId> {
    match *event {
        Event::Touched { actors: [one, foe] | [foe, one] } if one == hero => Some(foe),
        _ => None,
    }
}
