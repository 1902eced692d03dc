import type { RawWorld } from '../wasm/core.js';
import { type ActorColumns, type BulletColumns, marks, Table } from './columns.js';
import { checkObject, checkOptions } from './failure.js';
import { adopt, Handle } from './handle.js';
import { Map } from './map.js';
import { putIntent, putLaunch, takeEvent } from './packed.js';
import { Random } from './random.js';
import { wasm } from './runtime.js';
import type {
  Actor,
  ActorId,
  ActorOptions,
  Body,
  Found,
  Intent,
  Launch,
  Order,
  Scaled,
  VecLike,
  WorldEvent,
} from './values.js';
import { begin, open, put, receive, send, takeList } from './wire.js';

export interface WorldOptions {
  /** For its random numbers. */
  seed?: number;
  /** Ticks a second. The default is 60. */
  tickRate?: number;
}

/** Which actors a search may find. */
export interface ActorFilter {
  team?: number;
  tag?: number;
  except?: ActorId;
}

function withShape({ radius, hull, ...fields }: ActorOptions): object {
  return radius === undefined && hull === undefined
    ? fields
    : { ...fields, shape: { radius, size: hull } };
}

function partsOf(raw: RawWorld) {
  const [map, random] = [adopt(Map, raw.map()), adopt(Random, raw.random())];
  return { raw, map, random, actorTable: Table.ofActors(), bulletTable: Table.ofBullets() };
}

/** A map, its actors and bullets, random numbers and the tick. */
export class World extends Handle {
  /** @internal */
  declare raw: RawWorld;
  /** @internal */
  declare actorTable: Table<ActorColumns>;
  /** @internal */
  declare bulletTable: Table<BulletColumns>;
  /** The world's own map, which you may edit. */
  declare readonly map: Map;
  /** A game that draws its numbers from here replays and rolls back too. */
  declare readonly random: Random;

  /** An empty world on a copy of a map. */
  constructor(map: Map, options: WorldOptions = {}) {
    super();
    checkOptions('options', options, ['seed', 'tickRate']);
    send(options.seed ?? 0, options.tickRate ?? 60);
    Object.assign(this, partsOf(wasm.RawWorld.new(map.raw)));
  }

  /** A snapshot. */
  clone(): World {
    return Object.assign(Object.create(World.prototype), partsOf(this.raw.copy()));
  }

  /** Becomes a copy of another world, in the memory that it has. */
  cloneFrom(source: World): void {
    this.raw.copy_from(source.raw);
  }

  override free(): void {
    this.map.free();
    this.random.free();
    super.free();
  }

  /** Adds an actor: by default a solid `tank` of radius 10, with a gun. */
  spawn(actor: ActorOptions & Scaled & { position: VecLike }): ActorId {
    checkObject('actor', actor);
    const { scheme = 'tank', position, scaled = 1, ...others } = actor;
    send(scheme, position, scaled, withShape(others));
    return receive(this.raw.spawn());
  }

  /** Removes an actor, and returns it. Its bullets fly on. */
  despawn(id: ActorId): Actor | null {
    send(id);
    return receive(this.raw.despawn());
  }

  /** A copy of an actor, unless it has been despawned. To change it, use `edit`. */
  actor(id: ActorId): Actor | null {
    send(id);
    return receive(this.raw.actor());
  }

  /** Changes the fields given, or none if one is bad. A new position is a teleport. */
  edit(id: ActorId, changes: ActorOptions): void {
    checkObject('changes', changes);
    send(id, withShape(changes));
    open(this.raw.edit());
  }

  /** An actor's body `alpha` of the way through the last tick, for drawing. */
  pose(id: ActorId, alpha = 1): Body | null {
    send(id, alpha);
    return receive(this.raw.pose());
  }

  /** Sets what an actor is asked to do, until it is set again. It ends any order. */
  drive(id: ActorId, intent: Intent): void {
    begin();
    put(id);
    putIntent(intent);
    open(this.raw.drive());
  }

  /** Gives an actor an order, which holds until it gets another or is driven. */
  order(id: ActorId, order: Order): void {
    send(id, order);
    open(this.raw.order());
  }

  orderOf(id: ActorId): Order | null {
    send(id);
    return receive(this.raw.order_of());
  }

  /** Adds a sudden velocity, as a hit or a blast does. */
  knock(id: ActorId, velocity: VecLike): void {
    send(id, velocity);
    open(this.raw.knock());
  }

  /** Fires a bullet that comes from no actor's gun. */
  fire(launch: Launch): void {
    begin();
    putLaunch(launch);
    open(this.raw.fire());
  }

  /** Runs one tick, and returns what happened in it. */
  step(): WorldEvent[] {
    open(this.raw.step());
    return takeList(takeEvent);
  }

  /** Every actor, `alpha` of the way through the last tick. */
  actors(alpha = 1): ActorColumns {
    send(alpha);
    return this.actorTable.read(this.raw.actors());
  }

  /** Every bullet, `alpha` of the way through the last tick. */
  bullets(alpha = 1): BulletColumns {
    send(alpha);
    return this.bulletTable.read(this.raw.bullets());
  }

  /** How many bullets are in flight. */
  get bulletCount(): number {
    return this.raw.bullet_count();
  }

  /** Removes the bullets that `keep` refuses. It must not fire or step. */
  retainBullets(keep: (bullets: BulletColumns, row: number) => boolean): void {
    this.raw.retain_bullets(marks(this.bullets(), keep));
  }

  /** The actors that a circle touches, the nearest first. Queries look through walls. */
  actorsInCircle(centre: VecLike, radius: number): Found[] {
    send(centre, radius);
    return receive(this.raw.actors_in_circle());
  }

  actorsInCone(apex: VecLike, heading: number, arc: number, range: number): Found[] {
    send(apex, heading, arc, range);
    return receive(this.raw.actors_in_cone());
  }

  actorsAlongRay(origin: VecLike, heading: number, range: number): Found[] {
    send(origin, heading, range);
    return receive(this.raw.actors_along_ray());
  }

  nearestActor(point: VecLike, filter: ActorFilter = {}): Found | null {
    checkOptions('filter', filter, ['team', 'tag', 'except']);
    send(point, filter.team, filter.tag, filter.except);
    return receive(this.raw.nearest_actor());
  }

  /** How many steps have been run. */
  get tick(): number {
    return this.raw.tick();
  }

  /** The seconds in a tick. */
  get dt(): number {
    return this.raw.dt();
  }

  /** A hash of all that the next steps depend on: the same as in Rust. */
  checksum(): bigint {
    return this.raw.checksum();
  }
}
