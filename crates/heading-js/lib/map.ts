import type { RawMap } from '../wasm/core.js';
import { checkOptions, refuse } from './failure.js';
import { adopt, Handle } from './handle.js';
import { putBody, putList, putMotion, sendBody, takeHit, takeMove, takeSlide } from './packed.js';
import { wasm } from './runtime.js';
import type * as Values from './values.js';
import type { Body, Door, Hit, Motion, Options, Slide, Vec2, VecLike } from './values.js';
import { begin, open, put, receive, send, take, takeList } from './wire.js';

/** What a wall stops. Join them with `|`. */
export const Blocks = { NONE: 0, BODIES: 1, SHOTS: 2, SIGHT: 4, ALL: 7 } as const;

export interface MapOptions {
  /** The top left of cell (0, 0). */
  origin?: VecLike;
  /** Whether what leaves by one side comes in at the other. Otherwise the outside is solid. */
  wraps?: boolean;
}

function putOptions(options: MapOptions): void {
  checkOptions('options', options, ['origin', 'wraps']);
  put(options.origin);
  put(options.wraps ?? false);
}

/** The walls of a level: a grid of empty, full and shaped cells, and doors. */
export class Map extends Handle {
  /** @internal */
  declare raw: RawMap;

  /** An empty map of so many `cells`, each of the size `tile`. */
  constructor(cells: VecLike, tile: VecLike, options: MapOptions = {}) {
    super();
    send(cells, tile);
    putOptions(options);
    this.raw = wasm.RawMap.new();
  }

  /** A map from rows of text, where `#` is a wall and all else is floor. */
  static fromText(text: string, tile: number, options: MapOptions = {}): Map {
    if (typeof text !== 'string') refuse('text', 'a string', text);
    send(tile);
    putOptions(options);
    return adopt(Map, wasm.RawMap.from_text(text));
  }

  clone(): Map {
    return adopt(Map, this.raw.copy());
  }

  /** The number of cells across and down. */
  get cells(): Vec2 {
    return receive(this.raw.cells());
  }

  /** The size of a cell. */
  get tile(): Vec2 {
    return receive(this.raw.tile());
  }

  get origin(): Vec2 {
    return receive(this.raw.origin());
  }

  /** The size of the whole map. */
  get size(): Vec2 {
    return receive(this.raw.size());
  }

  get wraps(): boolean {
    return this.raw.wraps();
  }

  /** It changes with every edit and every move of a door. */
  get revision(): bigint {
    return this.raw.revision();
  }

  cellAt(point: VecLike): Vec2 {
    send(point);
    return receive(this.raw.cell_at());
  }

  centreOf(cell: VecLike): Vec2 {
    send(cell);
    return receive(this.raw.centre_of());
  }

  /** The same place, within the map if it wraps. */
  wrap(point: VecLike): Vec2 {
    send(point);
    return receive(this.raw.wrap());
  }

  /** The shortest vector between two points: across the edge, if the map wraps. */
  offset(from: VecLike, to: VecLike): Vec2 {
    send(from, to);
    return receive(this.raw.offset());
  }

  cell(cell: VecLike): 'empty' | 'full' | 'shaped' | 'door' {
    send(cell);
    return receive(this.raw.cell());
  }

  /** The `Blocks` that are stopped everywhere in a cell. */
  full(cell: VecLike): number {
    send(cell);
    return receive(this.raw.full());
  }

  /** The outline of what is in a shaped or door cell. */
  edges(cell: VecLike): { from: Vec2; to: Vec2; blocks: number }[] {
    send(cell);
    return receive(this.raw.edges());
  }

  /** Fills a cell, or clears it with `Blocks.NONE`. */
  set(cell: VecLike, blocks: number): void {
    send(cell, blocks);
    open(this.raw.set());
  }

  /** Adds a solid polygon, convex or not. */
  addPolygon(points: readonly VecLike[], blocks: number = Blocks.ALL): void {
    send(points, blocks);
    open(this.raw.add_polygon());
  }

  /** Adds a wall of no thickness. */
  addPolyline(points: readonly VecLike[], blocks: number = Blocks.ALL): void {
    send(points, blocks);
    open(this.raw.add_polyline());
  }

  addDoor(cell: VecLike, door: Options<Door> = {}): void {
    send(cell, door);
    open(this.raw.add_door());
  }

  /** Every door, and how open it is, from 0 to 1. */
  doors(): { cell: Vec2; door: Door; openness: number }[] {
    return receive(this.raw.doors());
  }

  openDoor(cell: VecLike): void {
    send(cell);
    open(this.raw.open_door());
  }

  /** Tells a door to shut once it is clear. */
  shutDoor(cell: VecLike): void {
    send(cell);
    open(this.raw.shut_door());
  }

  /** Moves the doors, which open and wait for `bodies`. A world does this itself. */
  stepDoors(dt: number, bodies: readonly Body[]): void {
    send(dt);
    putList('bodies', bodies, putBody);
    open(this.raw.step_doors());
  }

  isSolid(point: VecLike, blocks: number = Blocks.BODIES): boolean {
    send(point, blocks);
    return receive(this.raw.is_solid());
  }

  fits(body: Body): boolean {
    sendBody(body);
    return receive(this.raw.fits());
  }

  /** Moves a body by its velocity, along the walls that it meets. Its velocity loses what they take. */
  slide(body: Body, dt: number): Slide {
    sendBody(body, dt);
    open(this.raw.slide());
    const slide = takeSlide();
    takeMove(body);
    return slide;
  }

  /** Turns a body as far as the walls allow, and returns how far that was. */
  turn(body: Body, turn: number): number {
    sendBody(body, turn);
    open(this.raw.turn());
    const turned = take() as number;
    takeMove(body);
    return turned;
  }

  /** Turns and then slides a body as its controls ask. */
  advance(body: Body, motion: Motion): Slide {
    begin();
    putBody(body);
    putMotion(motion);
    open(this.raw.advance());
    const slide = takeSlide();
    takeMove(body);
    return slide;
  }

  /** The first wall that a body would meet. */
  castBody(body: Body, motion: VecLike, blocks: number = Blocks.BODIES): Hit | null {
    sendBody(body, motion, blocks);
    open(this.raw.cast_body());
    return takeHit();
  }

  /** The first wall along a ray that stops any of `blocks`. Distances are in lengths of `direction`. */
  castRay(origin: VecLike, direction: VecLike, distance: number, blocks: number): Hit | null {
    send(origin, direction, distance, blocks);
    open(this.raw.cast_ray());
    return takeHit();
  }

  /** `castRay` for each direction. It is fastest where they sweep round in order. */
  castRays(
    origin: VecLike,
    directions: readonly VecLike[],
    distance: number,
    blocks: number,
  ): (Hit | null)[] {
    send(origin, directions, distance, blocks);
    open(this.raw.cast_rays());
    return takeList(takeHit);
  }

  /** Whether nothing blocks sight between two points. */
  sees(from: VecLike, to: VecLike): boolean {
    send(from, to);
    return receive(this.raw.sees());
  }

  /** The outline of what can be seen from a point, up to `range` along each axis. */
  visibleFrom(eye: VecLike, range: number): Vec2[] {
    send(eye, range);
    return receive(this.raw.visible_from());
  }
}

export type Vision = Values.Vision;

export const Vision = {
  /** Whether a point is in the cone about the eye's heading, with no wall between. */
  sees(vision: Vision, map: Map, eye: Body, point: VecLike): boolean {
    send(vision);
    putBody(eye);
    put(point);
    return receive(map.raw.vision_sees());
  },
};
