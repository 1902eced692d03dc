import type { RawControls } from '../wasm/core.js';
import { checkObject } from './failure.js';
import { Handle } from './handle.js';
import type { Map } from './map.js';
import { putBody, putIntent, sendBody, takeIntent, takeMotion } from './packed.js';
import { wasm } from './runtime.js';
import type { Body, ControlSettings, Intent, Motion, Options, Scaled, VecLike } from './values.js';
import { begin, open, put, receive, send } from './wire.js';

/** A scheme and its feel. The steering calls each give an intent, and move nothing. */
export class Controls extends Handle {
  /** @internal */
  declare raw: RawControls;

  constructor(options: Options<ControlSettings> & Scaled = {}) {
    super();
    checkObject('options', options);
    const { scheme = 'tank', scaled = 1, ...settings } = options;
    send(scheme, scaled, settings);
    this.raw = wasm.RawControls.new();
  }

  settings(): ControlSettings {
    return receive(this.raw.settings());
  }

  /** What the body would do if there were no walls. Give it to `Map.advance`. */
  step(map: Map, body: Body, intent: Intent, dt: number): Motion {
    begin();
    putBody(body);
    putIntent(intent);
    put(dt);
    open(this.raw.step(map.raw));
    return takeMotion();
  }

  /** Heads for a point without braking. */
  seek(map: Map, body: Body, point: VecLike, dt: number): Intent {
    sendBody(body, point, dt);
    open(this.raw.seek(map.raw));
    return takeIntent();
  }

  /** Heads for a point and comes to rest there. */
  arrive(map: Map, body: Body, point: VecLike, dt: number): Intent {
    sendBody(body, point, dt);
    open(this.raw.arrive(map.raw));
    return takeIntent();
  }

  flee(map: Map, body: Body, threat: VecLike, dt: number): Intent {
    sendBody(body, threat, dt);
    open(this.raw.flee(map.raw));
    return takeIntent();
  }

  /** Heads for where it can meet a moving quarry. */
  pursue(map: Map, body: Body, quarry: Body, dt: number): Intent {
    sendBody(body);
    putBody(quarry);
    put(dt);
    open(this.raw.pursue(map.raw));
    return takeIntent();
  }

  /** Comes to rest as soon as it can. */
  halt(map: Map, body: Body, dt: number): Intent {
    sendBody(body, dt);
    open(this.raw.halt(map.raw));
    return takeIntent();
  }

  hasArrived(map: Map, body: Body, point: VecLike): boolean {
    sendBody(body, point);
    return receive(this.raw.has_arrived(map.raw));
  }
}
