import { type RawLevel, RawLoader } from '../wasm/full.js';
import { checkOptions, refuse } from './failure.js';
import { adopt, Handle } from './handle.js';
import { Map } from './map.js';
import { accepted, locate, open, requireFull } from './runtime.js';
import type { Vec2 } from './values.js';
import { send } from './wire.js';

export interface LevelOptions {
  /** The layers, objects, tile properties or IntGrid values that are walls, if not the usual ones. */
  walls?: string[];
  /** Which level of an LDtk project. The default is the first. */
  level?: string;
  /** The size of a cell in a text or Moving AI level. The default is 32. */
  tileSize?: number;
  /** Whether to download images. The default is to. */
  art?: boolean;
  /** Whether its map wraps. */
  wraps?: boolean;
  /** Gets each file in place of `fetch`: from a bundle, say, or with credentials. */
  read?: (url: URL) => Promise<Uint8Array | ArrayBuffer | Response>;
}

/** Something that the author placed: a Tiled object, an LDtk entity or a letter. */
export interface Marker {
  id: string;
  name: string;
  class: string;
  layer: string;
  /** What it was taken for. */
  role: 'start' | 'chaser' | 'turret' | 'wall' | 'door' | 'other';
  /** Where the editor puts it, which may be a corner. */
  position: Vec2;
  centre: Vec2;
  size: Vec2;
  heading: number;
  outline: Vec2[];
  properties: Record<string, unknown>;
}

/** How a level was understood. */
export interface Report {
  format: string;
  /** The name of the level read from an LDtk project, and of all those in it. */
  level: string;
  levels: string[];
  /** The rules that found walls. */
  wallsFrom: string[];
  /** The names that the option `walls` could take. */
  candidates: string[];
  /** What the author should be told: missing images, or that no walls were found. */
  warnings: string[];
}

/** Red, green, blue and alpha, from 0 to 255. */
export type Rgba = [number, number, number, number];

/** Pixels as an `ImageData` holds them. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** A rectangle of an image, and the tiles shown in its place if it is animated. */
export interface Tile {
  image: number;
  x: number;
  y: number;
  width: number;
  height: number;
  frames: { tile: number; milliseconds: number }[];
}

/** A tile in its place. */
export interface Picture {
  tile: number;
  opacity: number;
  /** Takes the unit square to the level, with the tile's size and flip. */
  transform: [a: number, b: number, c: number, d: number, x: number, y: number];
}

/** What a level shows, for drawing with your own engine. All lists run back to front. */
export interface Art {
  background: Rgba | null;
  images: Pixels[];
  tiles: Tile[];
  layers: { name: string; opacity: number; tint: Rgba; pictures: Picture[] }[];
}

/** A Tiled, LDtk, Moving AI or text level. Its coordinates are those that its editor shows. */
export class Level extends Handle {
  /** @internal */
  declare raw: RawLevel;
  declare readonly map: Map;
  declare readonly markers: Marker[];
  declare readonly properties: Record<string, unknown>;
  declare readonly report: Report;

  private constructor() {
    super();
  }

  /** Downloads a level, and the tilesets, templates and images that it refers to. */
  static async load(address: URL | string, options: LevelOptions = {}): Promise<Level> {
    checkOptions('options', options, ['walls', 'level', 'tileSize', 'art', 'wraps', 'read']);
    const { walls = [], level, tileSize, art = true, wraps = false, read = open } = options;
    requireFull();
    const url = locate(address);
    // `data:` and `blob:` addresses have no folder, and no name worth showing.
    const ownPath = url.pathname.startsWith('/') ? pathOf(url) : 'level';
    send(walls, level, tileSize, art, wraps);
    const loader = RawLoader.new(ownPath);
    const download = async (path: string) => {
      try {
        const file = await read(path === ownPath ? url : beside(url, path));
        loader.supply(path, await bytesOf(file));
      } catch (cause) {
        loader.refuse(path, cause instanceof Error ? cause.message : String(cause));
      }
    };
    try {
      let raw = loader.attempt();
      for (; !raw; raw = loader.attempt()) {
        await Promise.all([...new Set(loader.wanted())].map(download));
      }
      return Object.assign(adopt(Level, raw), JSON.parse(raw.contents()), {
        map: adopt(Map, raw.map()),
      });
    } finally {
      loader.free();
    }
  }

  /** The marked start, or else the roomiest spot. It is `null` only if there is no floor. */
  start(): { position: Vec2; heading: number } | null {
    return JSON.parse(this.raw.start());
  }

  enemies(): Marker[] {
    return this.markers.filter(({ role }) => role === 'chaser' || role === 'turret');
  }

  /** A copy of its art. */
  art(): Art {
    const art: Art = JSON.parse(this.raw.art());
    art.images.forEach((image, index) => {
      image.data = new Uint8ClampedArray(this.raw.pixels(index).buffer as ArrayBuffer);
    });
    art.layers.forEach((layer, index) => {
      const numbers = this.raw.pictures(index);
      layer.pictures = Array.from({ length: numbers.length / 8 }, (_, picture) => {
        const [tile, opacity, ...transform] = numbers.subarray(8 * picture, 8 * picture + 8);
        return { tile, opacity, transform } as Picture;
      });
    });
    return art;
  }

  override free(): void {
    this.map.free();
    super.free();
  }
}

async function bytesOf(file: Uint8Array | ArrayBuffer | Response): Promise<Uint8Array> {
  if (file instanceof Response) return new Uint8Array(await accepted(file).arrayBuffer());
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  return ArrayBuffer.isView(file) ? file : refuse('what read gives', 'bytes or a Response', file);
}

/** An address may hold a `%` that starts no escape. */
function pathOf(url: URL): string {
  return decodeURIComponent(url.pathname.replace(/%(?![\da-f]{2})/gi, '%25'));
}

/** Only the path is set, so a level's references can't lead to another host. */
function beside(level: URL, path: string): URL {
  const url = new URL('/', level);
  url.pathname = path.split('/').map(encodeURIComponent).join('/');
  return url;
}
