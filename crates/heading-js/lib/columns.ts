// Actors and bullets as typed arrays, in the order of `src/columns.rs`.

import { memory } from './runtime.js';
import { receive } from './wire.js';

interface Columns {
  /** The length of each array. */
  count: number;
  team: Uint32Array;
  tag: Uint32Array;
  x: Float32Array;
  y: Float32Array;
}

/** One row for each actor. The next call to `actors` writes over them. */
export interface ActorColumns extends Columns {
  id: Uint32Array;
  heading: Float32Array;
  /** Where its turret points, if it has one. */
  gunHeading: Float32Array;
  /** Its radius, or half its hull's diagonal. */
  reach: Float32Array;
}

/** One row for each bullet. The next call for them writes over them. */
export interface BulletColumns extends Columns {
  vx: Float32Array;
  vy: Float32Array;
  radius: Float32Array;
}

/**
 * @internal
 * The arrays are a copy, since a view of the wasm's memory becomes empty when that grows: a loop
 * that spawned an actor would lose the rest of its rows.
 */
export class Table<T extends Columns> {
  #cells = new Uint32Array(0);
  #columns: T | undefined;

  constructor(
    private readonly wholes: (keyof T)[],
    private readonly floats: (keyof T)[],
  ) {}

  static ofActors(): Table<ActorColumns> {
    return new Table(['id', 'team', 'tag'], ['x', 'y', 'heading', 'gunHeading', 'reach']);
  }

  static ofBullets(): Table<BulletColumns> {
    return new Table(['team', 'tag'], ['x', 'y', 'vx', 'vy', 'radius']);
  }

  read(answer: number): T {
    const [address, count] = receive<[number, number]>(answer);
    const length = count * (this.wholes.length + this.floats.length);
    if (length > this.#cells.length) this.#cells = new Uint32Array(length + (length >> 2));
    this.#cells.set(new Uint32Array(memory.buffer, address, length));
    if (this.#columns?.count !== count) {
      const columns = [...this.wholes, ...this.floats].map((name, index) => {
        const Column = index < this.wholes.length ? Uint32Array : Float32Array;
        return [name, new Column(this.#cells.buffer, 4 * count * index, count)];
      });
      this.#columns = { count, ...Object.fromEntries(columns) } as T;
    }
    return this.#columns;
  }
}

/** @internal */
export function marks(
  bullets: BulletColumns,
  keep: (bullets: BulletColumns, row: number) => boolean,
): Uint8Array {
  return new Uint8Array(bullets.count).map((_, row) => (keep(bullets, row) ? 1 : 0));
}
