// What crosses for every body in every tick, in the order of `src/wire/packed.rs`.

import type { Body, Contact, Member, Motion, Slide, Target, Vec2, WorldEvent } from './values.js';
import { begin, claim, heap, put, skip, takeItems, takeSlot, takeVector } from './wire.js';

// Numbers go straight to and from `heap`, since one that is passed to a function may be boxed.

function refuse(name: string, expected: string, found: unknown): never {
  throw new Error(`${name} must be ${expected}, not ${JSON.stringify(found)}`);
}

function write(at: number, vector: Vec2, name: string): void {
  if (typeof vector?.x !== 'number' || typeof vector.y !== 'number')
    refuse(name, '{ x, y }', vector);
  heap[at] = vector.x;
  heap[at + 1] = vector.y;
}

export function putBody(body: Body): void {
  const { heading, bounce, shape } = body;
  const isCircle = 'radius' in Object(shape);
  const at = claim(isCircle ? 10 : 12);
  write(at, body.position, "a body's position");
  write(at + 2, body.velocity, "a body's velocity");
  write(at + 4, body.knockback, "a body's knockback");
  if (typeof heading !== 'number') refuse("a body's heading", 'a number', heading);
  heap[at + 6] = heading;
  heap[at + 7] = bounce;
  heap[at + 8] = isCircle ? 0 : 1;
  if ('radius' in shape) {
    heap[at + 9] = shape.radius;
  } else {
    write(at + 9, shape.size, "a hull's size");
    heap[at + 11] = shape.rounding;
  }
}

/** Starts a call whose first argument is a body. */
export function sendBody(body: Body, ...others: unknown[]): void {
  begin();
  putBody(body);
  for (let index = 0; index < others.length; index++) put(others[index]);
}

/** Changes a body as the call has. */
export function takeMove(body: Body): void {
  const at = skip(7);
  const { position, velocity, knockback } = body;
  position.x = heap[at];
  position.y = heap[at + 1];
  velocity.x = heap[at + 2];
  velocity.y = heap[at + 3];
  knockback.x = heap[at + 4];
  knockback.y = heap[at + 5];
  body.heading = heap[at + 6];
}

export function putMotion(motion: Motion): void {
  const at = claim(7);
  heap[at] = motion.turn;
  write(at + 1, motion.travel, "a motion's travel");
  write(at + 3, motion.velocity, "a motion's velocity");
  write(at + 5, motion.knockback, "a motion's knockback");
}

export function takeMotion(): Motion {
  return {
    turn: heap[skip(1)],
    travel: takeVector(),
    velocity: takeVector(),
    knockback: takeVector(),
  };
}

function takeContact(): Contact {
  return { cell: takeVector(), point: takeVector(), normal: takeVector() };
}

export function takeSlide(): Slide {
  return { stuck: takeSlot() !== 0, contacts: takeItems(takeContact) };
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

function takeShooter(): number | null {
  const id = takeSlot();
  return id < 0 ? null : id;
}

export function takeEvent(): WorldEvent {
  switch (takeSlot()) {
    case 0:
      return {
        kind: 'hitWall',
        by: takeShooter(),
        tag: takeSlot(),
        fliesOn: takeSlot() !== 0,
        cell: takeVector(),
        point: takeVector(),
        normal: takeVector(),
      };
    case 1:
      return {
        kind: 'hitActor',
        by: takeShooter(),
        tag: takeSlot(),
        fliesOn: takeSlot() !== 0,
        actor: takeSlot(),
        point: takeVector(),
        normal: takeVector(),
      };
    case 2:
      return { kind: 'fired', by: takeSlot(), point: takeVector() };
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
