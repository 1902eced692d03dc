import { checkOptions } from './failure.js';
import { copyVector, sendBody, takeMove } from './packed.js';
import { Vector } from './plain.js';
import { wasm } from './runtime.js';
import type * as Values from './values.js';
import type { Shape, VecLike } from './values.js';
import { open } from './wire.js';

export type Body = Values.Body;

export interface BodyOptions {
  velocity?: VecLike;
  heading?: number;
  bounce?: number;
}

function make(position: VecLike, shape: Shape, options: BodyOptions): Body {
  checkOptions('options', options, ['velocity', 'heading', 'bounce']);
  const { velocity = [0, 0], heading = 0, bounce = 0 } = options;
  const knockback = new Vector(0, 0);
  const body = {
    position: copyVector(position, 'position'),
    velocity: copyVector(velocity, 'velocity'),
    heading,
    shape,
    bounce,
    knockback,
  };
  sendBody(body);
  open(wasm.check_body());
  return body;
}

export const Body = {
  circle(position: VecLike, radius: number, options: BodyOptions = {}): Body {
    return make(position, { radius }, options);
  },

  /** A box: its length along the heading, and its width. */
  hull(position: VecLike, size: VecLike, options: BodyOptions = {}): Body {
    return make(position, { size: copyVector(size, 'size'), rounding: 0 }, options);
  },

  /** Adds a sudden velocity, as a hit or a blast does. */
  knock(body: Body, velocity: VecLike): void {
    sendBody(body, velocity);
    open(wasm.knock());
    takeMove(body);
  },
};
