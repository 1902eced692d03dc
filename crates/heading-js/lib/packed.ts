// What crosses for every body in every tick, in the order of `src/wire/packed.rs`.

import type { Body, Contact, Member, Motion, Slide, Target, Vec2, WorldEvent } from './values.js';
import { begin, makeRoom, put, putSlot, takeItems, takeSlot, takeVector } from './wire.js';

function putNumber(number: number, name: string): void {
  if (typeof number !== 'number') throw new Error(`${name} must be a number, not ${number}`);
  putSlot(number);
}

function putVector(vector: Vec2, name: string): void {
  if (typeof vector?.x !== 'number' || typeof vector.y !== 'number') {
    throw new Error(`${name} must be { x, y }, not ${JSON.stringify(vector)}`);
  }
  putSlot(vector.x);
  putSlot(vector.y);
}

export function putBody(body: Body): void {
  makeRoom();
  putVector(body.position, "a body's position");
  putVector(body.velocity, "a body's velocity");
  putVector(body.knockback, "a body's knockback");
  putNumber(body.heading, "a body's heading");
  putNumber(body.bounce, "a body's bounce");
  const { shape } = body;
  if ('radius' in shape) {
    putSlot(0);
    putNumber(shape.radius, 'radius');
  } else {
    putSlot(1);
    putVector(shape.size, "a hull's size");
    putNumber(shape.rounding, "a hull's rounding");
  }
}

/** Starts a call whose first argument is a body. */
export function sendBody(body: Body, ...others: unknown[]): void {
  begin();
  putBody(body);
  for (let index = 0; index < others.length; index++) put(others[index]);
}

function takeInto(vector: Vec2): void {
  vector.x = takeSlot();
  vector.y = takeSlot();
}

/** Changes a body as the call has. */
export function takeMove(body: Body): void {
  takeInto(body.position);
  takeInto(body.velocity);
  takeInto(body.knockback);
  body.heading = takeSlot();
}

export function putMotion(motion: Motion): void {
  makeRoom();
  putNumber(motion.turn, "a motion's turn");
  putVector(motion.travel, "a motion's travel");
  putVector(motion.velocity, "a motion's velocity");
  putVector(motion.knockback, "a motion's knockback");
}

export function takeMotion(): Motion {
  return {
    turn: takeSlot(),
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
