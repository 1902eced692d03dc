//! Find the keys among rooms of chasers and turrets, and leave by the portal.

use std::io;

use heading::{ActorId, Angle, Event, Order, Random, Scheme, Vec2};
use heading_level::{Level, Options};
use heading_play::{Error, Game, Session, Stage, Status};
use heading_view::{Colour, Scene};

use crate::foes::Foes;
use crate::guards::Post;
use crate::pickups::{self, GOLD, HEART, KEY};
use crate::vitals::{Vitals, touching};

/// A script that plays the first rooms of [`dungeon()`], in all three views.
pub const DUNGEON_DEMO: &str = include_str!("../assets/dungeon-demo.txt");

const FILES: [(&str, &[u8]); 2] = [
    ("dungeon.tmx", include_bytes!("../assets/dungeon.tmx")),
    ("dungeon.png", include_bytes!("../assets/dungeon.png")),
];

const HEALTH: u32 = 8;
const HEALTH_PER_HEART: u32 = 3;
const GRACE_SECONDS: f32 = 1.0;
const SHOT_RADIUS: f32 = 4.0;
/// How hard a guard who runs into the hero is thrown back, which gives time to turn on it.
const REBOUND: f32 = 520.0;
const KEY_SCORE: u32 = 500;
/// How far guards see, and the radius of the portal, on tiles of the usual size.
const SIGHT: f32 = 300.0;
const PORTAL: f32 = 22.0;
/// Leaving earns a bonus, which runs out in this many seconds.
const PAR_SECONDS: f32 = 300.0;
const SCORE_PER_SECOND: f32 = 20.0;

#[derive(Clone)]
struct Dungeon {
    vitals: Vitals,
    foes: Foes,
    /// The guards who have not noticed the hero, and what each will do then.
    asleep: Vec<(ActorId, Order)>,
    keys: u32,
    all_keys: u32,
    portals: Vec<Vec2>,
    has_left: bool,
}

/// Find three keys among rooms of chasers and turrets, and leave by the portal.
///
/// # Errors
/// If the level that it was built with is broken.
pub fn dungeon(seed: u64) -> Result<Session, Error> {
    let level = Level::load(FILES[0].0, &Options::default(), |path| {
        let file = FILES.iter().find(|(name, _)| path == *name);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })?;
    let mut stage = Stage::of_level(&level, Scheme::Tank)?;
    *stage.world.random() = Random::new(seed);
    start(stage, &level, level.enemies().map(Post::of).collect())
}

/// Plays a level whose markers have the classes `key`, `heart` and `exit`.
pub(crate) fn start(mut stage: Stage, level: &Level, posts: Vec<Post>) -> Result<Session, Error> {
    let marked = |class| {
        let markers =
            level.markers.iter().filter(move |marker| marker.class.eq_ignore_ascii_case(class));
        markers.map(|marker| marker.centre())
    };
    for (tag, class) in [(KEY, "key"), (HEART, "heart")] {
        marked(class).try_for_each(|place| pickups::drop(&mut stage, tag, place).map(drop))?;
    }
    // Broad shots forgive aiming by keys.
    let radius = SHOT_RADIUS * stage.scale();
    stage
        .world
        .edit(stage.hero_id, |hero| hero.gun.iter_mut().for_each(|gun| gun.shot.radius = radius))?;
    let mut foes = Foes::default();
    let asleep =
        posts.into_iter().map(|post| post.man(&mut foes, &mut stage)).collect::<Result<_, _>>()?;
    let game = Dungeon {
        vitals: Vitals::new(HEALTH, GRACE_SECONDS),
        foes,
        asleep,
        keys: 0,
        all_keys: marked("key").count() as u32,
        portals: marked("exit").collect(),
        has_left: false,
    };
    Ok(Session::new(stage, game))
}

impl Game for Dungeon {
    fn tick(&mut self, stage: &mut Stage, events: &[Event]) {
        self.vitals.tick(stage, events);
        for event in events {
            self.vitals.score += self.foes.take_hit(stage, event).map_or(0, |wreck| wreck.score);
            if let Some(guard) = touching(event, stage.hero_id) {
                throw_back(stage, guard);
            }
            match pickups::reached(stage, event) {
                Some((heart, HEART)) if self.vitals.heal(HEALTH_PER_HEART) => {
                    pickups::take(stage, heart)
                }
                Some((key, KEY)) => {
                    (self.keys, self.vitals.score) = (self.keys + 1, self.vitals.score + KEY_SCORE);
                    pickups::take(stage, key);
                }
                _ => {}
            }
        }
        self.wake_guards(stage);
        let hero = stage.hero().body.position;
        let is_in = |portal: &Vec2| portal.distance(hero) < PORTAL * stage.scale();
        if self.keys == self.all_keys && self.portals.iter().any(is_in) {
            let seconds = stage.world.tick() as f32 * stage.world.dt();
            self.vitals.score += ((PAR_SECONDS - seconds) * SCORE_PER_SECOND) as u32;
            self.has_left = true;
            stage.burst(hero, PORTAL * stage.scale() * 5.0, GOLD);
        }
    }

    fn draw(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        pickups::draw(stage, scene);
        self.portals
            .iter()
            .for_each(|&portal| self.draw_portal(scene, portal, PORTAL * stage.scale()));
        self.foes.draw(stage, scene, alpha);
        self.vitals.draw_hero(stage, scene, alpha);
        scene.add_bullets(&stage.world, alpha);
    }

    fn status(&self) -> Status {
        let name = if self.keys < self.all_keys { "Keys" } else { "To the portal! Keys" };
        Status {
            title: Some(("Dungeon", "Find the keys, then follow the red carpet to the portal")),
            progress: Some((name, self.keys, self.all_keys)),
            ..self.vitals.status(self.has_left)
        }
    }
}

fn throw_back(stage: &mut Stage, id: ActorId) {
    let Some(guard) = stage.world.actor(id) else { return };
    let away = (guard.body.position - stage.hero().body.position).normalize_or_zero();
    stage.world.knock(id, away * REBOUND * stage.scale() / guard.weight);
}

impl Dungeon {
    /// Sets on the hero each guard who sees it or is shot.
    fn wake_guards(&mut self, stage: &mut Stage) {
        let (hero, sight) = (stage.hero().body.position, SIGHT * stage.scale());
        let world = &mut stage.world;
        self.asleep.retain(|&(id, order)| {
            let Some(guard) = world.actor(id).map(|guard| guard.body.position) else {
                return false;
            };
            let sees = guard.distance(hero) < sight && world.map().sees(guard, hero);
            !((sees || self.foes.is_wounded(id)) && world.order(id, order).is_ok())
        });
    }

    /// A ring of lights, which whirl inward once it is open.
    fn draw_portal(&self, scene: &mut Scene, centre: Vec2, radius: f32) {
        const LIGHTS: u32 = 12;
        let is_open = self.keys == self.all_keys;
        let (rings, colour) = if is_open { (3, GOLD) } else { (1, Colour::rgb(0x6a74b8)) };
        for light in 0..LIGHTS * rings {
            let ring = (light / LIGHTS) as f32;
            let degrees = light as f32 * 360.0 / LIGHTS as f32 + scene.time * (20.0 + ring * 110.0);
            let offset = Angle::from_degrees(degrees).direction() * radius * (1.0 - ring * 0.3);
            scene.add_glow(centre + offset, radius * (0.12 - ring * 0.025), colour);
        }
    }
}
