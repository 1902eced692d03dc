import type { RawBullets, RawGun, RawTurret } from '../wasm/core.js';
import { type BulletColumns, marks, Table } from './columns.js';
import { checkObject } from './failure.js';
import { Handle } from './handle.js';
import type { Map } from './map.js';
import { putBody, putLaunch, putList, putTarget, sendBody, takeImpact } from './packed.js';
import type { Random } from './random.js';
import { wasm } from './runtime.js';
import type * as Values from './values.js';
import type {
  Body,
  GunSettings,
  Impact,
  Launch,
  Lead,
  Options,
  Scaled,
  Target,
  TurretSettings,
  Vec2,
} from './values.js';
import { begin, open, put, receive, send, takeList } from './wire.js';

export type Pattern = Values.Pattern;

export const Pattern = {
  /** Bullets evenly spread over an arc about the heading, with one at each end of it. */
  spread(count: number, arc: number): Pattern {
    send(count, arc);
    return receive(wasm.spread());
  },

  /** Bullets evenly spread all the way round. */
  ring(count: number): Pattern {
    send(count);
    return receive(wasm.ring());
  },
};

/** A shot, a pattern and a rate of fire that is the same at any tick rate. */
export class Gun extends Handle {
  /** @internal */
  declare raw: RawGun;

  constructor(options: Options<GunSettings> & Scaled = {}) {
    super();
    checkObject('options', options);
    const { scaled = 1, ...settings } = options;
    send(scaled, settings);
    this.raw = wasm.RawGun.new();
  }

  settings(): GunSettings {
    return receive(this.raw.settings());
  }

  /** Runs the gun, and gives the bullets that it fires along the body's heading. */
  step(trigger: boolean, body: Body, dt: number, random: Random): Launch[] {
    send(trigger);
    putBody(body);
    put(dt);
    return receive(this.raw.step(random.raw));
  }

  /** Where to aim at a moving target, unless it can't be hit. */
  lead(map: Map, shooter: Body, target: Body): Lead | null {
    sendBody(shooter);
    putBody(target);
    return receive(this.raw.lead(map.raw));
  }
}

/** A mount that turns at a limited rate, on a base that carries it round. */
export class Turret extends Handle {
  /** @internal */
  declare raw: RawTurret;

  constructor(settings: Options<TurretSettings> = {}) {
    super();
    send(settings);
    this.raw = wasm.RawTurret.new();
  }

  heading(base: Body): number {
    sendBody(base);
    return receive(this.raw.heading());
  }

  /** Turns toward a heading, and says whether it is on it. */
  track(base: Body, target: number, dt: number): boolean {
    sendBody(base, target, dt);
    return receive(this.raw.track());
  }
}

/** Any number of bullets, swept against walls and moving targets. */
export class Bullets extends Handle {
  /** @internal */
  override raw: RawBullets = wasm.RawBullets.new();
  /** @internal */
  readonly table = Table.ofBullets();

  get length(): number {
    return this.raw.length();
  }

  /** Adds a bullet, and returns where it starts. */
  fire(map: Map, launch: Launch): Vec2 {
    begin();
    putLaunch(launch);
    return receive(this.raw.fire(map.raw));
  }

  /** Flies every bullet, and returns the hits. */
  step(map: Map, targets: readonly Target[], dt: number): Impact[] {
    begin();
    putList('targets', targets, putTarget);
    put(dt);
    open(this.raw.step(map.raw));
    return takeList(takeImpact);
  }

  /** Every bullet in flight. */
  columns(map: Map): BulletColumns {
    return this.table.read(this.raw.columns(map.raw));
  }

  /** Removes the bullets that `keep` refuses. It must not fire or step. */
  retain(map: Map, keep: (bullets: BulletColumns, row: number) => boolean): void {
    this.raw.retain(map.raw, marks(this.columns(map), keep));
  }
}
