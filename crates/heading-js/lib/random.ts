import type { RawRandom } from '../wasm/core.js';
import { Handle } from './handle.js';
import { wasm } from './runtime.js';
import { receive, send } from './wire.js';

/** Seeded random numbers, the same on every platform. */
export class Random extends Handle {
  /** @internal */
  declare raw: RawRandom;

  constructor(seed: number) {
    super();
    send(seed);
    this.raw = wasm.RawRandom.new();
  }

  /** A whole number from 0 up to, but not including, `end`. */
  below(end: number): number {
    send(end);
    return receive(this.raw.below());
  }

  between(low: number, high: number): number {
    send(low, high);
    return receive(this.raw.between());
  }

  angle(): number {
    return receive(this.raw.angle());
  }
}
