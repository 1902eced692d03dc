import { follow, RawRenderer, RawScene, RawSprite } from '../wasm/full.js';
import type { Camera } from './camera.js';
import { checkOptions } from './failure.js';
import { adopt, Handle } from './handle.js';
import { Level, type Pixels } from './level.js';
import type { Map } from './map.js';
import { putBody, sendBody } from './packed.js';
import { memory, requireFull } from './runtime.js';
import type { Body, VecLike } from './values.js';
import { open, put, receive, send } from './wire.js';
import type { World } from './world.js';

/** One of the three ways to look at a level. */
export type View = 'top' | 'turning' | 'first-person';

export const View = {
  /** Places the camera for a view of a hero, `dt` seconds after the last frame. */
  follow(view: View, camera: Camera, hero: Body, map: Map, dt: number): void {
    requireFull();
    send(view);
    putBody(hero);
    put(dt);
    open(follow(camera.raw, map.raw));
  },
};

export interface RendererOptions {
  /** The look of floors and walls that have no art. */
  theme?: 'stone' | 'neon' | 'space';
  /** Whether the first-person view has one. The default is that it does. */
  minimap?: boolean;
  /** The angle across the first-person view. The default is 80°, in radians. */
  fieldOfView?: number;
}

/** Draws one level, with no GPU. Keep it while the level lasts: it follows edits to the map. */
export class Renderer extends Handle {
  /** @internal */
  declare raw: RawRenderer;

  constructor(level: Level | Map, options: RendererOptions = {}) {
    super();
    checkOptions('options', options, ['theme', 'minimap', 'fieldOfView']);
    const { theme = 'stone', minimap = true, fieldOfView } = options;
    requireFull();
    send(theme, minimap, fieldOfView);
    this.raw =
      level instanceof Level ? RawRenderer.of_level(level.raw) : RawRenderer.of_map(level.raw);
  }

  /** A zoom that shows about sixteen tiles along the shorter side, with even pixels. */
  naturalZoom(viewport: VecLike): number {
    send(viewport);
    return receive(this.raw.natural_zoom());
  }

  /** Fills a canvas, or pixels of your own. The camera's viewport becomes its size. */
  draw(
    target: HTMLCanvasElement | OffscreenCanvas | Pixels,
    view: View,
    camera: Camera,
    map: Map,
    scene: Scene,
  ): void {
    const { width, height } = target;
    if (width === 0 || height === 0) return;
    send([width, height], view);
    const address = receive<number>(this.raw.draw(camera.raw, map.raw, scene.raw));
    const pixels = new Uint8ClampedArray(memory.buffer, address, 4 * width * height);
    if ('data' in target) {
      if (target.data.length < pixels.length) {
        throw new Error(`${width} × ${height} pixels don't fit in ${target.data.length} bytes`);
      }
      target.data.set(pixels);
      return;
    }
    const context = (target as HTMLCanvasElement).getContext('2d');
    if (!context) throw new Error('the canvas already has a context that is not 2d');
    context.putImageData(new ImageData(pixels, width, height), 0, 0);
  }
}

/** What stands in a level during one frame. Keep one, and clear and refill it for each. */
export class Scene extends Handle {
  /** @internal */
  declare raw: RawScene;

  constructor() {
    super();
    requireFull();
    this.raw = RawScene.new();
  }

  /** Empties it. `time`, in seconds, runs animated tiles, and `showWalls` outlines the map's walls. */
  clear(options: { time?: number; showWalls?: boolean } = {}): void {
    checkOptions('options', options, ['time', 'showWalls']);
    send(options.time ?? 0, options.showWalls ?? false);
    open(this.raw.clear());
  }

  /** Adds every actor and bullet with the built-in sprites, `alpha` of the way through the last tick. */
  addWorld(world: World, alpha = 1): void {
    send(alpha);
    open(this.raw.add_world(world.raw));
  }

  addBullets(world: World, alpha = 1): void {
    send(alpha);
    open(this.raw.add_bullets(world.raw));
  }

  /** Adds a sprite with a body's place and size. `lift` raises it off the floor in first person. */
  addSprite(sprite: Sprite, body: Body, options: { opacity?: number; lift?: number } = {}): void {
    checkOptions('options', options, ['opacity', 'lift']);
    sendBody(body, options.opacity ?? 1, options.lift ?? 0);
    open(this.raw.add_sprite(sprite.raw));
  }

  /** Adds a bright disc in a halo. `colour` is `0xRRGGBB`. */
  addGlow(position: VecLike, radius: number, colour: number): void {
    send(position, radius, colour);
    open(this.raw.add_glow());
  }
}

export type Model = 'droid' | 'tank' | 'car' | 'ship' | 'saucer' | 'rock' | 'gem';

/** The pictures of a thing. */
export class Sprite extends Handle {
  /** @internal */
  declare raw: RawSprite;

  /** One image for every view. From above, its right is the way that it faces. */
  constructor({ width, height, data }: Pixels) {
    super();
    requireFull();
    this.raw = RawSprite.new(width, height, new Uint8Array(data));
  }

  /** Takes some milliseconds, so keep it. `colour` is `0xRRGGBB`. */
  static builtIn(model: Model, colour: number): Sprite {
    requireFull();
    send(model, colour);
    return adopt(Sprite, RawSprite.built_in());
  }
}
