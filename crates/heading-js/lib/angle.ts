import { wasm } from './runtime.js';
import type { Vec2, VecLike } from './values.js';
import { receive, send } from './wire.js';

/**
 * An angle is a number of radians. Unlike `Math.sin` and its kin, these calls give the same bits in
 * every browser.
 */
export const Angle = {
  /** In [0, 2π). For a rate or an arc, which must not wrap, multiply by π / 180. */
  fromDegrees(degrees: number): number {
    send(degrees);
    return receive(wasm.RawAngle.from_degrees());
  },

  /** The direction of a vector, unless that is zero. */
  of(vector: VecLike): number | null {
    send(vector);
    return receive(wasm.RawAngle.of());
  },

  /** The direction from one point to another, unless they are the same. */
  between(from: VecLike, to: VecLike): number | null {
    send(from, to);
    return receive(wasm.RawAngle.between());
  },

  /** The unit vector. */
  direction(angle: number): Vec2 {
    send(angle);
    return receive(wasm.RawAngle.direction());
  },

  /** The shortest turn. An exact half turn is negative: to the left. */
  turnTo(angle: number, target: number): number {
    send(angle, target);
    return receive(wasm.RawAngle.turn_to());
  },

  /** Turns the short way, by `most` at the most, and stops on the target. */
  turnToward(angle: number, target: number, most: number): number {
    send(angle, target, most);
    return receive(wasm.RawAngle.turn_toward());
  },

  /** The angle a `share` of the short way to the target. */
  lerp(angle: number, target: number, share: number): number {
    send(angle, target, share);
    return receive(wasm.RawAngle.lerp());
  },
};
