// What deals with many bodies at once.

import type { RawCrowd, RawSensors, RawTargets } from '../wasm/core.js';
import { Handle } from './handle.js';
import type { Map } from './map.js';
import { putList, putMember, putTarget, takeMembers } from './packed.js';
import { wasm } from './runtime.js';
import type { Crossing, Found, Member, Target, VecLike } from './values.js';
import { begin, open, put, receive, send, take } from './wire.js';

/** Moves many bodies at once, so that none enters a wall or another body. */
export class Crowd extends Handle {
  /** @internal */
  override raw: RawCrowd = wasm.RawCrowd.new();

  /** Moves every member, and returns the pairs of indices that pressed on each other. */
  step(map: Map, members: readonly Member[], dt: number): [number, number][] {
    begin();
    putList('members', members, putMember);
    put(dt);
    open(this.raw.step(map.raw));
    const touches = take() as [number, number][];
    takeMembers(members);
    return touches;
  }
}

/** Remembers who is in which sensor. */
export class Sensors extends Handle {
  /** @internal */
  override raw: RawSensors = wasm.RawSensors.new();

  /** Finds who has entered and left since the last step. */
  step(map: Map, sensors: readonly Target[], visitors: readonly Target[]): Crossing[] {
    begin();
    putList('sensors', sensors, putTarget);
    putList('visitors', visitors, putTarget);
    return receive(this.raw.step(map.raw));
  }
}

/** An index of targets. Its queries look through walls, and give the nearest first. */
export class Targets extends Handle {
  /** @internal */
  override raw: RawTargets = wasm.RawTargets.new();

  rebuild(map: Map, targets: readonly Target[]): void {
    begin();
    putList('targets', targets, putTarget);
    open(this.raw.rebuild(map.raw));
  }

  inCircle(map: Map, centre: VecLike, radius: number): Found[] {
    send(centre, radius);
    return receive(this.raw.in_circle(map.raw));
  }

  inCone(map: Map, apex: VecLike, heading: number, arc: number, range: number): Found[] {
    send(apex, heading, arc, range);
    return receive(this.raw.in_cone(map.raw));
  }

  alongRay(map: Map, origin: VecLike, heading: number, range: number): Found[] {
    send(origin, heading, range);
    return receive(this.raw.along_ray(map.raw));
  }
}
