//! Players that see the world and give only what a keyboard and mouse could.

use heading::{Actor, Angle, Blocks, Body, Bullet, FlowField, Intent, Presence, Vec2};
use heading_play::Session;

fn others(session: &Session) -> impl Iterator<Item = &Actor> {
    session
        .stage
        .world
        .actors()
        .filter(|&(id, _)| id != session.stage.hero_id)
        .map(|(_, actor)| actor)
}

fn gap(session: &Session, body: &Body) -> f32 {
    let offset =
        session.stage.world.map().offset(session.stage.hero().body.position, body.position);
    offset.length() - body.shape.reach()
}

fn nearest<'a>(session: &Session, actors: impl Iterator<Item = &'a Actor>) -> Option<Body> {
    actors.map(|actor| actor.body).min_by(|a, b| gap(session, a).total_cmp(&gap(session, b)))
}

/// Turns on the nearest foe in sight and range, and fires once it is lined up.
fn fight(session: &Session, range: f32) -> Option<Intent> {
    let (map, hero) = (session.stage.world.map(), session.stage.hero());
    let foes = others(session).filter(|actor| actor.presence != Presence::Sensor);
    let shot = Body::circle(hero.body.position, hero.gun?.shot.radius + 1.0);
    let in_sight = |foe: &&Actor| {
        let way = map.offset(shot.position, foe.body.position);
        gap(session, &foe.body) < range && map.cast_body(&shot, way, Blocks::SHOTS).is_none()
    };
    shoot_at(session, &nearest(session, foes.filter(in_sight))?)
}

fn shoot_at(session: &Session, foe: &Body) -> Option<Intent> {
    let hero = session.stage.hero();
    let lead = hero.gun?.lead(session.stage.world.map(), &hero.body, foe)?;
    let fire = hero.body.heading.turn_to(lead.heading).abs().to_degrees() < 8.0;
    Some(Intent { fire, ..Intent::facing(lead.heading) })
}

/// When something is nearest, within so many seconds, if it is then closer than `room`.
fn seconds_to_meet(offset: Vec2, velocity: Vec2, room: f32, within: f32) -> Option<f32> {
    let when = (-offset.dot(velocity) / velocity.length_squared()).clamp(0.0, within);
    ((offset + velocity * when).length() < room).then_some(when)
}

fn go_to(session: &Session, field: &mut FlowField, goal: Vec2) -> Intent {
    let (world, hero) = (&session.stage.world, session.stage.hero());
    field.set_goal(goal).unwrap();
    field.steer(world.map(), &hero.body, &hero.controls, world.dt()).unwrap_or_default()
}

/// Fights what it sees, and otherwise goes for a pickup that it needs, or at last the portal.
pub(crate) fn raider() -> impl FnMut(&Session) -> Intent {
    let mut field = FlowField::new(Vec2::ZERO, 10.0).unwrap();
    move |session| {
        let is_hurt = session.status().health.is_some_and(|(health, most)| health + 3 <= most);
        let is_key = |actor: &&Actor| actor.presence == Presence::Sensor && actor.tag == 2;
        let heart = nearest(
            session,
            others(session).filter(|actor| is_hurt && actor.presence == Presence::Sensor),
        );
        let goal = heart.or(others(session).find(is_key).map(|key| key.body));
        let goal = goal.map_or(Vec2::new(51.5, 20.5) * 32.0, |body| body.position);
        fight(session, 320.0).unwrap_or_else(|| go_to(session, &mut field, goal))
    }
}

/// Shoots whatever is nearest, and thrusts aside from a shot that would hit it.
pub(crate) fn pilot(session: &Session) -> Intent {
    let (world, ship) = (&session.stage.world, session.stage.hero().body);
    let would_hit = |shot: &Bullet| {
        let offset = world.map().offset(ship.position, shot.position);
        shot.team == 2
            && seconds_to_meet(offset, shot.velocity - ship.velocity, 22.0, 1.2).is_some()
    };
    let Some(shot) = world.bullets().iter(world.map()).find(would_hit) else {
        return fight(session, 600.0).unwrap_or_default();
    };
    let aside = (shot.velocity - ship.velocity).perp();
    let aside = aside * aside.dot(ship.heading.direction()).signum();
    Intent { face: Angle::of(aside), ..Intent::FORWARD | Intent::FIRE }
}

/// Makes for the nearest heart or spire, by the way that meets the fewest bullets.
pub(crate) fn stormer() -> impl FnMut(&Session) -> Intent {
    let mut field = FlowField::new(Vec2::ZERO, 10.0).unwrap();
    move |session| {
        let (world, hero) = (&session.stage.world, session.stage.hero().body.position);
        let Some(goal) = nearest(session, others(session).filter(|actor| actor.tag == 1)) else {
            return Intent::NONE;
        };
        let is_spire = goal.shape.reach() > 20.0;
        let is_near = is_spire && gap(session, &goal) < 270.0;
        let wanted =
            if is_near { Vec2::ZERO } else { go_to(session, &mut field, goal.position).stick };

        let is_threat =
            |bullet: &Bullet| bullet.team == 2 && bullet.position.distance(hero) < 120.0;
        let threats: Vec<_> = world.bullets().iter(world.map()).filter(is_threat).collect();
        let cost = |stick: Vec2| {
            let seconds_to_hit = |bullet: &Bullet| {
                seconds_to_meet(bullet.position - hero, bullet.velocity - stick * 220.0, 18.0, 0.4)
            };
            let soonest = threats.iter().filter_map(seconds_to_hit).reduce(f32::min);
            soonest.map_or(0.0, |when| 100.0 * (0.5 - when)) + stick.distance(wanted)
        };
        let ways =
            (0..16).map(|way| Angle::from_bits(way << 28).direction()).chain([wanted, Vec2::ZERO]);
        let open = ways.filter(|&way| {
            way == wanted || world.map().fits(&Body::circle(hero + way * 16.0, 9.0))
        });
        let stick = open.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted);
        let aim = fight(session, 130.0)
            .and_then(|intent| intent.face)
            .or(Angle::between(hero, goal.position));
        Intent { stick, face: aim, ..Intent::FIRE }
    }
}
