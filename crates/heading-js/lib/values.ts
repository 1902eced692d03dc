// The plain objects of the API. Units are the level's pixels, seconds and radians.

/** A point or a vector. x is right, and y is down. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A vector as calls take it. */
export type VecLike = Readonly<Vec2> | readonly [number, number];

/** Any of an object's fields. The rest keep their defaults, or the values that they have. */
export type Options<T> = {
  [Key in keyof T]?: OptionOf<T[Key]> | undefined;
};
type OptionOf<T> = T extends Vec2 ? VecLike : T extends object ? Options<T> : T;

/** A circle, or a box that turns with its body: `size.x` is its length along the heading. */
export type Shape = { radius: number } | { size: Vec2; rounding: number };

/** Something that moves. Calls that move it change it in place. It may have fields of yours. */
export interface Body {
  /** Its centre. */
  position: Vec2;
  velocity: Vec2;
  /** Zero is +x, and positive turns toward +y. */
  heading: number;
  shape: Shape;
  /** The share of its speed into a wall that it leaves with. */
  bounce: number;
  /** What is left of recent knocks. */
  knockback: Vec2;
}

/** What is asked of a body for a step. */
export interface Intent {
  /** From −1, back, to 1, forward. */
  throttle?: number | undefined;
  /** From −1, left, to 1, right. */
  turn?: number | undefined;
  /** Where `walk` and `follow` move, on the level's axes. Its length is at most 1. */
  stick?: VecLike | undefined;
  /** A point that `walk` faces, `follow` chases and a turret tracks. */
  aim?: VecLike | null | undefined;
  /** A heading to turn toward. It overrules `aim` for the body. */
  face?: number | null | undefined;
  fire?: boolean | undefined;
  handbrake?: boolean | undefined;
}

export type Scheme = 'tank' | 'thrust' | 'walk' | 'follow' | 'car';

/** A scheme and its feel. */
export interface ControlSettings {
  scheme: Scheme;
  /** The top speed. */
  speed: number;
  /** In radians a second. `Infinity` faces a target at once. */
  turnRate: number;
  /** With `null`, `tank`, `walk` and `follow` have no inertia. */
  accel: number | null;
  /** How fast it sheds speed, if not at `accel`. */
  brake: number | null;
  /** Drag: the seconds in which its speed halves. */
  halfLife: number | null;
  /** How fast a car's sideways slip dies away. */
  grip: number;
}

/** The defaults suit tiles of 32 units. */
export interface Scaled {
  /** Multiplies every default length and speed, but none that you give. */
  scaled?: number | undefined;
}

/** What controls ask of a body for one step, before the walls have their say. */
export interface Motion {
  turn: number;
  travel: Vec2;
  velocity: Vec2;
  knockback: Vec2;
}

/** A wall that a body pressed on. */
export interface Contact {
  cell: Vec2;
  point: Vec2;
  /** The unit vector out of the wall. */
  normal: Vec2;
}

/** What happened on a move. */
export interface Slide {
  /** It is in a wall with no clear place near, or has a bad value. It has not moved. */
  readonly stuck: boolean;
  readonly contacts: readonly Contact[];
}

/** Where a cast met a wall. */
export interface Hit extends Contact {
  /** How far it went: for a ray, in lengths of its direction. */
  distance: number;
}

/** A slab across a cell that opens by sliding along its axis. */
export interface Door {
  axis: 'x' | 'y';
  /** What it stops: see `Blocks`. */
  blocks: number;
  /** The seconds that it takes to open or shut. */
  duration: number;
  /** If set, it opens by itself while a body is within this many tiles. */
  opensWithin: number | null;
}

/** A cone of sight about a body's heading. */
export interface Vision {
  arc: number;
  range: number;
}

/** A kind of bullet. */
export interface Shot {
  /** `Infinity` hits at once, as a ray. */
  speed: number;
  radius: number;
  range: number;
  lifetime: number;
  /** Any whole number of yours, which comes back with each hit. */
  tag: number;
  /** How many times it ricochets off walls. */
  bounces: number;
  /** How many targets it passes through. */
  pierces: number;
  /** If set, it turns toward the nearest target at this many radians a second. */
  homing: number | null;
}

/** One bullet about to be fired. */
export interface Launch {
  shot?: Options<Shot>;
  from: VecLike;
  heading: number;
  /** How far from `from` it starts. It still hits whatever the barrel pokes through. */
  muzzle?: number;
  /** A velocity to add to its own. */
  inherited?: VecLike;
  /** The seconds into the next step at which it leaves. */
  delay?: number;
  /** Who fired it, and so can't be hit until it has ricocheted. */
  owner?: number | null;
  /** It passes through this team, unless that is 0. */
  team?: number;
}

/** The directions of the bullets in one volley. */
export interface Pattern {
  count: number;
  /** The turn from each to the next. */
  gap: number;
  /** The turn from the gun's heading to the first. */
  first: number;
  /** What is added to `first` after each volley, which makes a spiral. */
  spin: number;
  /** The arc within which each strays at random. */
  scatter: number;
}

export interface GunSettings {
  shot: Shot;
  /** The seconds between volleys. */
  interval: number;
  /** How far from the body's centre its bullets start. */
  muzzle: number;
  pattern: Pattern;
  /** The share of the body's velocity that its bullets get. */
  inherit: number;
  /** The seconds until it can fire again. */
  cooldown: number;
}

export interface TurretSettings {
  turnRate: number;
  /** The whole arc that it can cover, or `null` for all the way round. */
  arc: number | null;
  /** The middle of that arc, from the base's heading. */
  mount: number;
  /** Where it points now, from the middle. */
  swing: number;
}

/** How to hit a target that keeps its velocity. */
export interface Lead {
  heading: number;
  point: Vec2;
  time: number;
}

/** A body as bullets, sensors and queries see it. */
export interface Target {
  id: number;
  /** Where it is at the end of the step. */
  body: Body;
  /** How far it moved in the step. */
  travel?: VecLike;
  team?: number;
}

/** A bullet's hit, on the wall in `cell` or on the `target` with that id. */
export interface Impact {
  cell: Vec2 | null;
  target: number | null;
  point: Vec2;
  normal: Vec2;
  velocity: Vec2;
  owner: number | null;
  tag: number;
  /** Whether it has ricocheted or pierced. */
  fliesOn: boolean;
}

/** One body in a crowd's step. */
export interface Member {
  body: Body;
  motion: Motion;
  /** How hard it is to push. At `Infinity` it only blocks. */
  weight?: number;
  /** Members with the same number here pass through each other. */
  passes?: number | null;
  /** What the walls did to it, which the step fills in. */
  slide?: Slide;
}

/** A body has come into a sensor, or has left it. */
export interface Crossing {
  sensor: number;
  visitor: number;
  entered: boolean;
}

/** What a query has found, and the distance to its outline. */
export interface Found {
  id: number;
  distance: number;
}

/** Names an actor, and never a later one. The first is 0, so don't test it for truth. */
export type ActorId = number;

/** Something in a world: a body, its controls and its gun. */
export interface Actor extends Body, ControlSettings {
  gun: GunSettings | null;
  turret: TurretSettings | null;
  /** Its bullets pass through actors of this team, unless that is 0. */
  team: number;
  presence: 'solid' | 'solidToOtherTeams' | 'ghost' | 'sensor';
  /** How hard it is to push. At `Infinity` it only blocks. */
  weight: number;
  /** Any whole number of yours. */
  tag: number;
}

/** Any of an actor's fields. `radius` and `hull` are short for a `shape`. */
export interface ActorOptions extends Options<Omit<Actor, 'shape'>> {
  /** It replaces the whole shape. */
  shape?: { radius: number } | { size: VecLike; rounding?: number } | undefined;
  radius?: number | undefined;
  hull?: VecLike | undefined;
}

/** What an actor does by itself. It finds its way round walls. */
export type Order =
  | { goTo: VecLike }
  | { chase: ActorId }
  | { flee: ActorId }
  | { shoot: ActorId }
  | { attack: ActorId; range: number };

/** What the events of a bullet's hit share. */
export interface BulletHit {
  by: ActorId | null;
  /** Its shot's tag. */
  tag: number;
  point: Vec2;
  normal: Vec2;
  /** Whether the bullet has ricocheted or pierced. */
  fliesOn: boolean;
}

/** Something that happened in a step. The actors that it names may be gone when it is read. */
export type WorldEvent =
  | { kind: 'fired'; by: ActorId; point: Vec2 }
  | ({ kind: 'hitWall'; cell: Vec2 } & BulletHit)
  | ({ kind: 'hitActor'; actor: ActorId } & BulletHit)
  | { kind: 'bumped'; actor: ActorId; contact: Contact }
  | { kind: 'touched'; actors: [ActorId, ActorId] }
  | { kind: 'entered'; sensor: ActorId; actor: ActorId }
  | { kind: 'left'; sensor: ActorId; actor: ActorId }
  | { kind: 'arrived'; actor: ActorId }
  | { kind: 'stuck'; actor: ActorId };
