//! `bullets`: a steady storm among moving targets, with a new bullet for each that hits.

use anyhow::Result;
use heading::{Angle, Blocks, Bullets, Controls, Event, Launch, Map, Shot, Target, Vec2, World};

use super::agree;
use crate::peers::{self, Peer, Walls};
use crate::report::Row;
use crate::scene::{DT, Scene};
use crate::timer::Timer;
use crate::walkers::{self, RADIUS, Walker};

pub const COUNT: usize = 100_000;
const TARGETS: usize = 1_000;
const SPEED: f32 = 600.0;
/// Ticks for the bullets' ages to spread out.
pub const SETTLING: usize = 40;

/// What a storm starts from, whoever runs it.
pub struct Storm<'a> {
    map: &'a Map,
    pub targets: Vec<Walker>,
    /// Where bullets are fired from: one place for each, used over and over.
    muzzles: Vec<(Vec2, Angle)>,
}

impl<'a> Storm<'a> {
    pub fn new(scene: &'a Scene, count: usize) -> Result<Self> {
        let (targets, muzzles) = (walkers::circles(scene, TARGETS)?, scene.rays(count, 10)?);
        Ok(Self { map: &scene.map, targets, muzzles })
    }

    pub fn launches(&self) -> impl Iterator<Item = Launch> {
        self.muzzles.iter().cycle().map(|&(from, heading)| Shot::new(SPEED).launch(from, heading))
    }

    /// All its bullets, just fired.
    pub fn fired(&self) -> Result<Bullets> {
        let mut bullets = Bullets::default();
        for launch in self.launches().take(self.muzzles.len()) {
            bullets.fire(self.map, launch)?;
        }
        Ok(bullets)
    }

    /// A settled storm run by the plain calls. Each call is a tick, and gives its number of hits.
    pub fn direct(&self) -> impl FnMut() -> usize {
        let (mut bullets, mut launches) = (Bullets::default(), self.launches());
        let (mut walkers, controls) = (self.targets.clone(), walkers::controls());
        settled(move || {
            for launch in launches.by_ref().take(self.muzzles.len() - bullets.len()) {
                bullets.fire(self.map, launch).expect("the shot is sound");
            }
            let targets = walkers.iter_mut().zip(0..).map(|(walker, id)| {
                let before = walker.body.position;
                walker.step(self.map, &controls);
                Target { travel: walker.body.position - before, ..Target::new(id, walker.body) }
            });
            bullets.step(self.map, targets, DT).len()
        })
    }

    /// The same storm in a [`World`].
    pub fn in_world(&self) -> Result<impl FnMut() -> usize> {
        let (mut world, mut launches) = (World::new(self.map.clone()), self.launches());
        self.targets.iter().try_for_each(|walker| walker.spawn_in(&mut world).map(drop))?;
        Ok(settled(move || {
            for launch in launches.by_ref().take(self.muzzles.len() - world.bullets().len()) {
                world.fire(launch).expect("the shot is sound");
            }
            let is_hit =
                |event: &&_| matches!(event, Event::HitWall { .. } | Event::HitActor { .. });
            world.step().iter().filter(is_hit).count()
        }))
    }
}

pub fn settled(mut tick: impl FnMut() -> usize) -> impl FnMut() -> usize {
    for _ in 0..SETTLING {
        tick();
    }
    tick
}

/// The storm as a peer runs it: one short ray for each bullet in each tick.
struct PeerStorm<'a> {
    peer: Box<dyn Peer>,
    storm: &'a Storm<'a>,
    walkers: Vec<Walker>,
    bullets: Vec<(Vec2, Vec2)>,
    fired: usize,
}

impl<'a> PeerStorm<'a> {
    fn new(peer: Box<dyn Peer>, storm: &'a Storm) -> Self {
        let bullets =
            storm.muzzles.iter().map(|&(at, heading)| (at, heading.direction())).collect();
        Self { peer, storm, walkers: storm.targets.clone(), bullets, fired: 0 }
    }

    fn place_targets(&mut self) {
        let centres: Vec<_> = self.walkers.iter().map(|walker| walker.body.position).collect();
        self.peer.place_targets(&centres, RADIUS);
    }

    fn tick(&mut self, controls: &Controls) {
        for walker in &mut self.walkers {
            walker.step(self.storm.map, controls);
        }
        self.place_targets();
        for (position, direction) in &mut self.bullets {
            if self.peer.cast_ray(*position, *direction, SPEED * DT).is_none() {
                *position += *direction * (SPEED * DT);
            } else {
                let (muzzle, heading) = self.storm.muzzles[self.fired % COUNT];
                (*position, *direction, self.fired) = (muzzle, heading.direction(), self.fired + 1);
            }
        }
    }

    /// For each fresh bullet that hits on either side, with the targets still, whether both agree.
    /// Those that start inside a target are left out, since Box2D overlooks that.
    fn answers(&self) -> Result<Vec<bool>> {
        let (map, mut bullets) = (self.storm.map, Bullets::default());
        let outside = |launch: &Launch| {
            self.walkers.iter().all(|target| target.body.position.distance(launch.from) > RADIUS)
        };
        let launches: Vec<_> = self.storm.launches().take(10_000).filter(outside).collect();
        for (&launch, tag) in launches.iter().zip(0..) {
            bullets.fire(map, Launch { shot: Shot { tag, ..launch.shot }, ..launch })?;
        }
        let targets = self.walkers.iter().zip(0..).map(|(walker, id)| Target::new(id, walker.body));
        let mut ours = vec![None; launches.len()];
        for impact in bullets.step(map, targets, DT) {
            ours[impact.tag as usize] = Some(impact.point);
        }
        let agrees = |(launch, ours): (&Launch, Option<Vec2>)| {
            let theirs = self.peer.cast_ray(launch.from, launch.heading.direction(), SPEED * DT);
            match (ours, theirs) {
                (None, None) => None,
                (Some(point), Some(hit)) => Some((point.distance(launch.from) - hit.0).abs() < 0.1),
                _ => Some(false),
            }
        };
        Ok(launches.iter().zip(ours).filter_map(agrees).collect())
    }
}

pub fn run(scene: &Scene, timer: &Timer) -> Result<Vec<Row>> {
    let storm = Storm::new(scene, COUNT)?;
    let mut tick = storm.direct();
    let ours = timer.time(COUNT, || _ = tick());

    let (walls, controls) = (Walls::new(scene, Blocks::SHOTS), walkers::controls());
    let setups = peers::all(&walls).map(|(name, peer)| (name, PeerStorm::new(peer, &storm)));
    let fastest = timer.fastest(COUNT, setups, |storm| storm.tick(&controls));
    if let Some((timing, storm)) = &fastest {
        agree(&timing.name, 0.99, storm.answers()?)?;
    }
    let row = Row::new(ours, fastest.map(|(timing, _)| timing));
    Ok(vec![row.note(format!("{:.0}% hit in each tick", 100.0 * tick() as f64 / COUNT as f64))])
}
