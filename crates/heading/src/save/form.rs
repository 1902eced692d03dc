//! Version 1 of the stored form, which `docs/saved-worlds.md` describes.
//!
//! The order and the types of these fields and variants are the format, so they never change. The
//! `remote` definitions pin them for public types, whatever becomes of those. Nothing that can be
//! worked out from the rest is stored.

use glam::{DVec2, IVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{ActorId, Angle, Blocks, Random, Turn, TurnRate};

#[derive(Serialize, Deserialize)]
pub(crate) struct World {
    pub tick: u64,
    pub dt: f32,
    pub random: Random,
    pub map: Map,
    /// How many slots ids have ever been given from.
    pub slots: u32,
    /// The ids to give before any new slot's, the last first.
    pub free: Vec<ActorId>,
    pub actors: Vec<Actor>,
    /// Each sensor, with an actor that is in it.
    pub sensed: Vec<(u32, u32)>,
    pub bullets: Vec<Bullet>,
    /// The cells that have been edited since the bullets last flew, or `None` where any might have.
    pub edited: Option<Vec<IVec2>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Map {
    pub cells: UVec2,
    pub tile: Vec2,
    pub origin: Vec2,
    pub wraps: bool,
    /// What stands for the map in the world's checksum.
    pub fingerprint: u64,
    /// What fills each cell, row by row.
    pub full: Vec<u8>,
    pub shaped: Vec<ShapedCell>,
    pub doors: Vec<Door>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ShapedCell {
    pub cell: IVec2,
    pub parts: Vec<Part>,
}

/// What one polygon, or some polylines, left in a cell.
#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    pub blocks: Blocks,
    pub filled: bool,
    /// Measured from the map's origin.
    pub segments: Vec<[DVec2; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Door {
    pub cell: IVec2,
    #[serde(with = "Axis")]
    pub axis: crate::Axis,
    pub blocks: Blocks,
    pub duration: f32,
    pub opens_within: Option<f32>,
    pub openness: f32,
    pub told_to_open: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Actor {
    pub id: ActorId,
    #[serde(with = "Body")]
    pub body: crate::Body,
    #[serde(with = "Controls")]
    pub controls: crate::Controls,
    pub gun: Option<HeldGun>,
    pub turret: Option<HeldTurret>,
    pub team: u8,
    #[serde(with = "Presence")]
    pub presence: crate::Presence,
    pub weight: f32,
    pub tag: u32,
    #[serde(with = "Intent")]
    pub intent: crate::Intent,
    pub order: Option<Standing>,
    pub travel: Vec2,
    pub last_heading: Angle,
    pub on_wall: bool,
    pub stuck: bool,
    pub arrived: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct HeldGun(#[serde(with = "Gun")] pub crate::Gun);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct HeldTurret(#[serde(with = "Turret")] pub crate::Turret);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Standing {
    #[serde(with = "Order")]
    pub order: crate::Order,
    pub arrived: bool,
}

/// Its times are seconds since it was at `origin`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Bullet {
    pub origin: Vec2,
    pub velocity: Vec2,
    pub age: f32,
    pub ends: f32,
    pub stage: Stage,
    pub radius: f32,
    pub tag: u32,
    pub owner: Option<u32>,
    pub team: u8,
    pub ricocheted: bool,
    pub tricks: Option<Tricks>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// It has had no step, and would have been at the back of the barrel at this time.
    InBarrel(f32),
    /// It passes every wall before this time. That can't be worked out again: whether a bullet
    /// that exactly grazes a wall hits it depends on where it was when it looked.
    ClearUntil(f32),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Tricks {
    pub bounces: u16,
    pub pierces: u16,
    pub homing: Option<TurnRate>,
    /// The latest first.
    pub pierced: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Axis")]
enum Axis {
    X,
    Y,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Body")]
struct Body {
    position: Vec2,
    velocity: Vec2,
    heading: Angle,
    #[serde(with = "Shape")]
    shape: crate::Shape,
    bounce: f32,
    knockback: Vec2,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Shape")]
enum Shape {
    Circle { radius: f32 },
    Hull { size: Vec2, rounding: f32 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Controls")]
struct Controls {
    #[serde(with = "Scheme")]
    scheme: crate::Scheme,
    speed: f32,
    turn_rate: TurnRate,
    accel: Option<f32>,
    brake: Option<f32>,
    half_life: Option<f32>,
    grip: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Scheme")]
enum Scheme {
    Tank,
    Thrust,
    Walk,
    Follow,
    Car,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Gun")]
struct Gun {
    #[serde(with = "Shot")]
    shot: crate::Shot,
    interval: f32,
    muzzle: f32,
    #[serde(with = "Pattern")]
    pattern: crate::Pattern,
    inherit: f32,
    cooldown: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Shot")]
struct Shot {
    speed: f32,
    radius: f32,
    range: f32,
    lifetime: f32,
    tag: u32,
    bounces: u16,
    pierces: u16,
    homing: Option<TurnRate>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Pattern")]
struct Pattern {
    count: u16,
    gap: Turn,
    first: Turn,
    spin: Turn,
    scatter: Turn,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Turret")]
struct Turret {
    turn_rate: TurnRate,
    arc: Option<Turn>,
    mount: Turn,
    swing: Turn,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Presence")]
enum Presence {
    Solid,
    SolidToOtherTeams,
    Ghost,
    Sensor,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Intent")]
struct Intent {
    throttle: f32,
    turn: f32,
    stick: Vec2,
    aim: Option<Vec2>,
    face: Option<Angle>,
    fire: bool,
    handbrake: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Order")]
enum Order {
    GoTo(Vec2),
    Chase(ActorId),
    Flee(ActorId),
    Shoot(ActorId),
    Attack { target: ActorId, range: f32 },
}
