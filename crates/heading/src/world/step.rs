//! One tick, from intents to events.

use glam::Vec2;

use super::World;
use super::roster::Entry;
use crate::{
    Actor, ActorId, Angle, Crossing, Event, Impact, Launch, Map, Member, Motion, Presence, Scheme,
    Slide, Struck,
};

impl World {
    /// Runs one tick, and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        self.events.clear();
        self.move_doors();
        self.follow_orders();
        self.run_controls();
        self.move_actors();
        self.report_arrivals();
        self.watch_sensors();
        self.fire_guns();
        self.fly_bullets();
        self.tick += 1;
        self.forget_places();
        &self.events
    }

    fn move_doors(&mut self) {
        let present =
            self.roster.entries.iter().filter(|entry| entry.actor.presence != Presence::Sensor);
        self.map.step_doors(self.dt, present.map(|entry| &entry.actor.body));
    }

    fn run_controls(&mut self) {
        let super::Work { motions, armed, .. } = &mut *self.work;
        armed.clear();
        motions.resize(self.roster.entries.len(), Motion::default());
        for (place, (Entry { actor, intent, .. }, motion)) in
            self.roster.entries.iter().zip(motions).enumerate()
        {
            *motion = actor.controls.step(&self.map, &actor.body, *intent, self.dt);
            let is_cooling = actor.gun.as_ref().is_some_and(|gun| gun.cooldown != 0.0);
            if intent.fire || is_cooling || actor.turret.is_some() {
                armed.push(place);
            }
        }
    }

    fn move_actors(&mut self) {
        let Self { map, roster, events, dt, .. } = self;
        let super::Work { motions, crowd, members, places, sensors, .. } = &mut *self.work;
        members.clear();
        places.clear();
        sensors.clear();
        for (place, (entry, &motion)) in roster.entries.iter_mut().zip(&*motions).enumerate() {
            let Actor { presence, team, weight, .. } = entry.actor;
            if matches!(presence, Presence::Solid | Presence::SolidToOtherTeams) {
                let passes = (presence == Presence::SolidToOtherTeams).then_some(team);
                members.push(Member { weight, passes, ..Member::new(entry.actor.body, motion) });
                places.push(place);
                continue;
            }
            let before = entry.note_start();
            if presence == Presence::Sensor {
                sensors.push(place);
                if motion == Motion::default() {
                    entry.note_end(map, before, &motion, &Slide::default(), events);
                    continue;
                }
            }
            let slide = map.advance(&mut entry.actor.body, motion);
            entry.note_end(map, before, &motion, &slide, events);
        }
        let touches = crowd.step(map, members, *dt);
        for (member, &place) in members.iter().zip(&*places) {
            let entry = &mut roster.entries[place];
            let before = entry.note_start();
            entry.actor.body = member.body;
            entry.note_end(map, before, &member.motion, &member.slide, events);
        }
        let id = |member: usize| roster.entries[places[member]].id;
        events.extend(touches.iter().map(|pair| Event::Touched { actors: pair.map(id) }));
    }

    fn watch_sensors(&mut self) {
        let entries = &self.roster.entries;
        let sensors = self.work.sensors.iter().map(|&place| entries[place].target());
        let crossings = self.sensors.step(&self.map, sensors, self.roster.targets());
        self.events.extend(crossings.iter().map(|&Crossing { sensor, visitor, entered }| {
            let [sensor, actor] = [sensor, visitor].map(ActorId::from_bits);
            if entered { Event::Entered { sensor, actor } } else { Event::Left { sensor, actor } }
        }));
    }

    fn fire_guns(&mut self) {
        for &place in &self.work.armed {
            let Entry { id, actor, intent, .. } = &mut self.roster.entries[place];
            let aim =
                intent.aim.and_then(|aim| Angle::of(self.map.offset(actor.body.position, aim)));
            if let (Some(turret), Some(aim)) = (&mut actor.turret, aim) {
                turret.track(&actor.body, aim, self.dt);
            }
            let barrel = actor.body.facing(actor.gun_heading());
            let Some(gun) = &mut actor.gun else { continue };
            for launch in gun.step(intent.fire, &barrel, self.dt, &mut self.random) {
                let launch = Launch { owner: Some(id.to_bits()), team: actor.team, ..launch };
                if let Ok(point) = self.bullets.fire(&self.map, launch) {
                    self.events.push(Event::Fired { by: *id, point });
                }
            }
        }
    }

    fn fly_bullets(&mut self) {
        let impacts = self.bullets.step(&self.map, self.roster.targets(), self.dt);
        self.events.extend(impacts.iter().map(
            |&Impact { struck, point, normal, owner, tag, flies_on, .. }| {
                let by = owner.map(ActorId::from_bits);
                match struck {
                    Struck::Wall(cell) => Event::HitWall { by, tag, cell, point, normal, flies_on },
                    Struck::Target(id) => Event::HitActor {
                        by,
                        tag,
                        actor: ActorId::from_bits(id),
                        point,
                        normal,
                        flies_on,
                    },
                }
            },
        ));
    }
}

impl Entry {
    /// Remembers where the body faces before it moves, and returns where it is.
    #[inline]
    fn note_start(&mut self) -> Vec2 {
        self.last_heading = self.actor.body.heading;
        self.actor.body.position
    }

    /// Remembers how far the body went, and reports what is new in its state.
    #[inline(always)]
    fn note_end(
        &mut self,
        map: &Map,
        before: Vec2,
        motion: &Motion,
        slide: &Slide,
        events: &mut Vec<Event>,
    ) {
        let after = self.actor.body.position;
        // Of all the ways round a wrapping map, it went the one nearest to what was asked.
        self.travel = if !map.wraps() {
            after - before
        } else if slide.contacts().is_empty() && !slide.stuck {
            motion.travel + map.offset(before + motion.travel, after)
        } else {
            map.offset(before, after)
        };
        let actor = self.id;
        let on_wall = !slide.contacts().is_empty();
        if !std::mem::replace(&mut self.on_wall, on_wall) & on_wall {
            events.push(Event::Bumped { actor, contact: slide.contacts()[0] });
        }
        if !std::mem::replace(&mut self.stuck, slide.stuck) && slide.stuck {
            events.push(Event::Stuck { actor });
        }
        let arrived = self.actor.controls.scheme == Scheme::Follow
            && self.intent.aim.is_some_and(|aim| map.wrap(aim) == after);
        if !std::mem::replace(&mut self.arrived, arrived) && arrived {
            events.push(Event::Arrived { actor });
        }
    }
}
