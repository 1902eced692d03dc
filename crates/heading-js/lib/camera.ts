import type { RawCamera } from '../wasm/core.js';
import { Handle } from './handle.js';
import type { Map } from './map.js';
import { wasm } from './runtime.js';
import type { Options, Vec2, VecLike } from './values.js';
import { open, receive, send } from './wire.js';

export interface CameraSettings {
  /** The point of the level in the middle of the screen. */
  position: Vec2;
  /** The direction in the level that points up the screen. */
  heading: number;
  /** Screen pixels for each unit of the level. */
  zoom: number;
  /** The size of the screen in pixels. */
  viewport: Vec2;
  /** The seconds that `follow` takes to close half the gap to its target. */
  halfLife: number;
}

/** Which part of a level a screen shows. */
export class Camera extends Handle {
  /** @internal */
  declare raw: RawCamera;

  constructor(viewport: VecLike, settings: Options<CameraSettings> = {}) {
    super();
    send(viewport);
    this.raw = wasm.RawCamera.new();
    this.set(settings);
  }

  settings(): CameraSettings {
    return receive(this.raw.settings());
  }

  /** Changes the settings given, or none if one is bad. */
  set(settings: Options<CameraSettings>): void {
    send(settings);
    open(this.raw.set());
  }

  toScreen(point: VecLike): Vec2 {
    send(point);
    return receive(this.raw.to_screen());
  }

  /** The point of the level under a point of the screen, such as the pointer. */
  toWorld(point: VecLike): Vec2 {
    send(point);
    return receive(this.raw.to_world());
  }

  /** `toScreen` as the matrix that a canvas's `setTransform` takes. */
  transform(): [a: number, b: number, c: number, d: number, x: number, y: number] {
    return receive(this.raw.transform());
  }

  cutTo(target: VecLike): void {
    send(target);
    open(this.raw.cut_to());
  }

  /** Eases toward a target, `dt` seconds after the last frame. */
  follow(target: VecLike, map: Map, dt: number): void {
    send(target, dt);
    open(this.raw.follow(map.raw));
  }

  /** Moves as little as it takes to show nothing outside the map. */
  keepWithin(map: Map): void {
    this.raw.keep_within(map.raw);
  }

  /** Centres and zooms to show the whole map. */
  fit(map: Map): void {
    this.raw.fit(map.raw);
  }
}
