import type { RawFlowField, RawPath } from '../wasm/core.js';
import type { Controls } from './controls.js';
import { adopt, Handle } from './handle.js';
import type { Map } from './map.js';
import { sendBody, takeIntent } from './packed.js';
import { wasm } from './runtime.js';
import type { Body, Intent, Vec2, VecLike } from './values.js';
import { open, receive, send, takeSlot } from './wire.js';

/** What leads a body to a goal. */
abstract class Way extends Handle {
  /** @internal */
  declare raw: RawPath | RawFlowField;

  /** The intent that takes a body along its way and stops it at the end, or `null` if there is none. */
  steer(map: Map, body: Body, controls: Controls, dt: number): Intent | null {
    sendBody(body, dt);
    open(this.raw.steer(map.raw, controls.raw));
    return takeSlot() === 0 ? null : takeIntent();
  }

  /** The point to head for now, or `null` where there is no way. */
  waypoint(map: Map, from: VecLike): Vec2 | null {
    send(from);
    return receive(this.raw.waypoint(map.raw));
  }
}

/** A way round the walls for one circle. */
export class Path extends Way {
  /** @internal */
  declare raw: RawPath;

  private constructor() {
    super();
  }

  static find(map: Map, from: VecLike, goal: VecLike, radius: number): Path | null {
    send(from, goal, radius);
    const raw = wasm.RawPath.find(map.raw);
    return raw ? adopt(Path, raw) : null;
  }

  /** Its start, its corners and its end. */
  points(): Vec2[] {
    return receive(this.raw.points());
  }
}

/** The way to one goal, for any number of circles of one size. It follows the map's edits. */
export class FlowField extends Way {
  /** @internal */
  declare raw: RawFlowField;

  constructor(goal: VecLike, radius: number) {
    super();
    send(goal, radius);
    this.raw = wasm.RawFlowField.new();
  }

  setGoal(goal: VecLike): void {
    send(goal);
    open(this.raw.set_goal());
  }

  /** The length of the shortest way in straight and diagonal steps. */
  distance(map: Map, from: VecLike): number | null {
    send(from);
    return receive(this.raw.distance(map.raw));
  }
}
