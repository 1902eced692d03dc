// What crosses for every body in every tick, in the order of `src/wire/packed.rs`.

import { checkOptions, refuse } from './failure.js';
import * as Plain from './plain.js';
import type {
  Body,
  Contact,
  Hit,
  Impact,
  Intent,
  Launch,
  Member,
  Motion,
  Slide,
  Target,
  Vec2,
  VecLike,
  WorldEvent,
} from './values.js';
import { begin, claim, heap, put, putLength, skip, takeSlot } from './wire.js';

// A number is boxed if it is passed to a function that isn't inlined, or if it might be `undefined`.
// So numbers go straight to and from `heap`, and never through `?.`.

const RADIANS = 'a finite number of radians';

function number(value: number, name: string): number {
  return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

function radians(value: number, name: string): number {
  return Number.isFinite(value) ? value : refuse(name, RADIANS, value);
}

function flag(value: boolean, name: string): number {
  return typeof value === 'boolean' ? +value : refuse(name, 'true or false', value);
}

function write(slots: Float64Array, at: number, vector: Vec2, name: string): void {
  if (!vector || typeof vector.x !== 'number' || typeof vector.y !== 'number') {
    refuse(name, '{ x, y }', vector);
  }
  slots[at] = vector.x;
  slots[at + 1] = vector.y;
}

/** It doesn't call `write`, which is fastest having seen only one layout. */
function writeLike(slots: Float64Array, at: number, vector: VecLike, name: string): void {
  const isPair = Array.isArray(vector) && vector.length === 2;
  const x = isPair ? vector[0] : vector && (vector as Vec2).x;
  const y = isPair ? vector[1] : vector && (vector as Vec2).y;
  if (typeof x !== 'number' || typeof y !== 'number') refuse(name, '{ x, y } or [x, y]', vector);
  slots[at] = x;
  slots[at + 1] = y;
}

const pair = new Float64Array(2);

export function copyVector(vector: VecLike, name: string): Vec2 {
  writeLike(pair, 0, vector, name);
  return new Plain.Vector(pair[0], pair[1]);
}

export function putList<T>(name: string, items: readonly T[], putItem: (item: T) => void): void {
  if (!Array.isArray(items)) refuse(name, 'an array', items);
  putLength(items.length);
  for (const item of items) putItem(item);
}

function vectorAt(at: number): Vec2 {
  return new Plain.Vector(heap[at], heap[at + 1]);
}

function cellAt(at: number): Vec2 {
  return new Plain.Cell(heap[at] | 0, heap[at + 1] | 0);
}

function idAt(at: number): number | null {
  return heap[at] < 0 ? null : heap[at] >>> 0;
}

export function putBody(body: Body): void {
  const { position, velocity, knockback, heading, bounce, shape } = body;
  const at = claim(12);
  const slots = heap;
  write(slots, at, position, "a body's position");
  write(slots, at + 2, velocity, "a body's velocity");
  write(slots, at + 4, knockback, "a body's knockback");
  if (typeof shape !== 'object' || !shape) refuse("a body's shape", 'an object', shape);
  if (!Number.isFinite(heading)) refuse("a body's heading", RADIANS, heading);
  if (typeof bounce !== 'number') refuse("a body's bounce", 'a number', bounce);
  slots[at + 6] = heading;
  slots[at + 7] = bounce;
  if ('radius' in shape) {
    const { radius } = shape;
    if (typeof radius !== 'number') refuse("a circle's radius", 'a number', radius);
    slots[at + 8] = 0;
    slots[at + 11] = radius;
  } else {
    slots[at + 8] = 1;
    write(slots, at + 9, shape.size, "a hull's size");
    slots[at + 11] = number(shape.rounding, "a hull's rounding");
  }
}

/** Starts a call whose first argument is a body. */
export function sendBody(body: Body, ...others: unknown[]): void {
  begin();
  putBody(body);
  for (let index = 0; index < others.length; index++) put(others[index]);
}

const MOVE = 7;

/**
 * Changes a body as the call has. Its setters may call Heading, which writes over an answer, so
 * all of that must be read before one runs.
 */
export function takeMove(body: Body, slots = heap, at = skip(MOVE)): void {
  const x = slots[at];
  const y = slots[at + 1];
  const velocityX = slots[at + 2];
  const velocityY = slots[at + 3];
  const knockbackX = slots[at + 4];
  const knockbackY = slots[at + 5];
  const heading = slots[at + 6];
  const { position, velocity, knockback } = body;
  position.x = x;
  position.y = y;
  velocity.x = velocityX;
  velocity.y = velocityY;
  knockback.x = knockbackX;
  knockback.y = knockbackY;
  body.heading = heading;
}

export function putMotion({ turn, travel, velocity, knockback }: Motion): void {
  const at = claim(7);
  const slots = heap;
  if (!Number.isFinite(turn)) refuse("a motion's turn", RADIANS, turn);
  slots[at] = turn;
  write(slots, at + 1, travel, "a motion's travel");
  write(slots, at + 3, velocity, "a motion's velocity");
  write(slots, at + 5, knockback, "a motion's knockback");
}

export function takeMotion(): Motion {
  const at = skip(7);
  return new Plain.Motion(heap[at], vectorAt(at + 1), vectorAt(at + 3), vectorAt(at + 5));
}

function takeContact(): Contact {
  const at = skip(6);
  return new Plain.Contact(cellAt(at), vectorAt(at + 2), vectorAt(at + 4));
}

/** Most moves share it, so that a crowd's members don't each keep fresh garbage. */
const FREE: Slide = Object.freeze({ stuck: false, contacts: Object.freeze([]) });

export function takeSlide(): Slide {
  const at = skip(2);
  if (heap[at] === 0 && heap[at + 1] === 0) return FREE;
  const contacts = new Array<Contact>(heap[at + 1] | 0);
  for (let index = 0; index < contacts.length; index++) contacts[index] = takeContact();
  return new Plain.Slide(heap[at] !== 0, contacts);
}

export function takeHit(): Hit | null {
  if (takeSlot() === 0) return null;
  const at = skip(7);
  return new Plain.Hit(cellAt(at), vectorAt(at + 2), vectorAt(at + 4), heap[at + 6]);
}

const INTENT_KEYS = ['throttle', 'turn', 'stick', 'aim', 'face', 'fire', 'handbrake'];

export function putIntent(intent: Intent): void {
  checkOptions('intent', intent, INTENT_KEYS);
  const { throttle = 0, turn = 0, stick, aim, face, fire = false, handbrake = false } = intent;
  const at = claim(9);
  const slots = heap;
  slots[at] = number(throttle, 'throttle');
  slots[at + 1] = number(turn, 'turn');
  if (stick === undefined) slots[at + 2] = slots[at + 3] = 0;
  else writeLike(slots, at + 2, stick, 'stick');
  if (aim === undefined || aim === null) slots[at + 4] = NaN;
  else writeLike(slots, at + 4, aim, 'aim');
  slots[at + 6] = face === undefined || face === null ? NaN : radians(face, 'face');
  slots[at + 7] = flag(fire, 'fire');
  slots[at + 8] = flag(handbrake, 'handbrake');
}

export function takeIntent(): Intent {
  const at = skip(9);
  return {
    throttle: heap[at],
    turn: heap[at + 1],
    stick: vectorAt(at + 2),
    aim: Number.isNaN(heap[at + 4]) ? null : vectorAt(at + 4),
    face: Number.isNaN(heap[at + 6]) ? null : heap[at + 6],
    fire: heap[at + 7] !== 0,
    handbrake: heap[at + 8] !== 0,
  };
}

const LAUNCH_KEYS = ['shot', 'from', 'heading', 'muzzle', 'inherited', 'delay', 'owner', 'team'];

export function putLaunch(launch: Launch): void {
  checkOptions('launch', launch, LAUNCH_KEYS);
  const { shot, from, heading, muzzle = 0, inherited, delay = 0, owner, team } = launch;
  const at = claim(7);
  const slots = heap;
  writeLike(slots, at, from, 'from');
  slots[at + 2] = radians(heading, 'heading');
  slots[at + 3] = number(muzzle, 'muzzle');
  if (inherited === undefined) slots[at + 4] = slots[at + 5] = 0;
  else writeLike(slots, at + 4, inherited, 'inherited');
  slots[at + 6] = number(delay, 'delay');
  put(owner);
  put(team);
  put(shot);
}

export function putTarget(target: Target): void {
  put(target.id);
  put(target.team);
  put(target.travel);
  putBody(target.body);
}

export function putMember(member: Member): void {
  putBody(member.body);
  putMotion(member.motion);
  put(member.weight);
  put(member.passes);
}

/** A crowd's moves, copied out of the answer. It is kept, since a typed array is slow to make. */
let spareMoves: Float64Array<ArrayBuffer> | undefined;

/** Changes members as the call has. It must be the last of an answer to be read. */
export function takeMembers(members: readonly Member[]): void {
  const slides = new Array<Slide>(members.length);
  for (let index = 0; index < slides.length; index++) slides[index] = takeSlide();
  const length = MOVE * members.length;
  const moves =
    spareMoves && spareMoves.length >= length ? spareMoves : new Float64Array(2 * length);
  // A setter may step another crowd.
  spareMoves = undefined;
  const at = skip(length);
  moves.set(heap.subarray(at, at + length));
  for (let index = 0; index < slides.length; index++) {
    const member = members[index];
    takeMove(member.body, moves, MOVE * index);
    member.slide = slides[index];
  }
  spareMoves = moves;
}

export function takeImpact(): Impact {
  const at = skip(12);
  const target = idAt(at);
  return {
    cell: target === null ? cellAt(at + 6) : null,
    target,
    point: vectorAt(at + 8),
    normal: vectorAt(at + 10),
    velocity: vectorAt(at + 4),
    owner: idAt(at + 1),
    tag: heap[at + 2] >>> 0,
    fliesOn: heap[at + 3] !== 0,
  };
}

export function takeEvent(): WorldEvent {
  switch (takeSlot()) {
    case 0: {
      const at = skip(9);
      return new Plain.HitWall(
        idAt(at),
        heap[at + 1] >>> 0,
        heap[at + 2] !== 0,
        cellAt(at + 3),
        vectorAt(at + 5),
        vectorAt(at + 7),
      );
    }
    case 1: {
      const at = skip(8);
      return new Plain.HitActor(
        idAt(at),
        heap[at + 1] >>> 0,
        heap[at + 2] !== 0,
        heap[at + 3] >>> 0,
        vectorAt(at + 4),
        vectorAt(at + 6),
      );
    }
    case 2:
      return { kind: 'fired', by: takeSlot(), point: vectorAt(skip(2)) };
    case 3:
      return { kind: 'bumped', actor: takeSlot(), contact: takeContact() };
    case 4:
      return { kind: 'touched', actors: [takeSlot(), takeSlot()] };
    case 5:
      return { kind: 'entered', sensor: takeSlot(), actor: takeSlot() };
    case 6:
      return { kind: 'left', sensor: takeSlot(), actor: takeSlot() };
    case 7:
      return { kind: 'arrived', actor: takeSlot() };
    case 8:
      return { kind: 'stuck', actor: takeSlot() };
    default:
      throw new Error('the wasm has an event that this package does not know');
  }
}
