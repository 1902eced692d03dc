// Constructors of the plain objects that are made in bulk. Literals would be slower in two ways:
// all `{ x, y }` in a program share a layout, so one that holds anything but numbers makes every
// store allocate; and a literal that once outlived a collection is made in old memory from then on.

import type * as Values from './values.js';
import type { Vec2, WorldEvent } from './values.js';

/** What it makes can't be told from a literal. */
function plain<T, Fields extends unknown[]>(fill: (this: T, ...fields: Fields) => void) {
  fill.prototype = Object.prototype;
  return fill as unknown as new (
    ...fields: Fields
  ) => T;
}

export const Vector = plain(function (this: Vec2, x: number, y: number) {
  this.x = x;
  this.y = y;
});

/** It is kept apart from `Vector`, since whole numbers need no boxes. */
export const Cell = plain(function (this: Vec2, x: number, y: number) {
  this.x = x;
  this.y = y;
});

export const Motion = plain(function (
  this: Values.Motion,
  turn: number,
  travel: Vec2,
  velocity: Vec2,
  knockback: Vec2,
) {
  this.turn = turn;
  this.travel = travel;
  this.velocity = velocity;
  this.knockback = knockback;
});

export const Contact = plain(function (
  this: Values.Contact,
  cell: Vec2,
  point: Vec2,
  normal: Vec2,
) {
  this.cell = cell;
  this.point = point;
  this.normal = normal;
});

export const Hit = plain(function (
  this: Values.Hit,
  cell: Vec2,
  point: Vec2,
  normal: Vec2,
  distance: number,
) {
  this.cell = cell;
  this.point = point;
  this.normal = normal;
  this.distance = distance;
});

export const Slide = plain(function (
  this: { stuck: boolean; contacts: Values.Contact[] },
  stuck: boolean,
  contacts: Values.Contact[],
) {
  this.stuck = stuck;
  this.contacts = contacts;
});

export const HitWall = plain(function (
  this: Extract<WorldEvent, { kind: 'hitWall' }>,
  by: number | null,
  tag: number,
  fliesOn: boolean,
  cell: Vec2,
  point: Vec2,
  normal: Vec2,
) {
  this.kind = 'hitWall';
  this.by = by;
  this.tag = tag;
  this.fliesOn = fliesOn;
  this.cell = cell;
  this.point = point;
  this.normal = normal;
});

export const HitActor = plain(function (
  this: Extract<WorldEvent, { kind: 'hitActor' }>,
  by: number | null,
  tag: number,
  fliesOn: boolean,
  actor: number,
  point: Vec2,
  normal: Vec2,
) {
  this.kind = 'hitActor';
  this.by = by;
  this.tag = tag;
  this.fliesOn = fliesOn;
  this.actor = actor;
  this.point = point;
  this.normal = normal;
});
