// Arguments and answers, as a row of numbers in the wasm's memory. `src/wire.rs` is the other end.

import { memory, wasm } from './runtime.js';
import type { Vec2 } from './values.js';

const NOTHING = 0;
const NULL = 1;
const NUMBER = 2;
const BOOLEAN = 3;
const WORD = 4;
const VECTOR = 5;
const LIST = 6;
const RECORD = 7;
const FAILURE = 8;

/** No option lies deeper, so this is where a cycle ends. */
const DEEPEST = 5;
/** More than any one value or packed type takes. */
const MARGIN = 16;

/** All of the wasm's memory. It becomes empty when that grows. */
export let heap = new Float64Array(0);
let first = 0;
let capacity = 0;
let next = 0;
let calls = 0;
const wordNumbers = new Map<string, number>();
const wordsByPlace = new Map<number, string>();

function reserve(slots: number): void {
  const written = next - first;
  first = wasm.reserve(slots) / 8;
  capacity = slots;
  next = first + written;
  heap = new Float64Array(memory.buffer);
}

/** Starts a call. */
export function begin(): void {
  next = first;
  calls++;
  if (heap.length === 0) reserve(Math.max(capacity, 1024));
}

/** Starts a call with these arguments. */
export function send(...values: unknown[]): void {
  begin();
  for (let index = 0; index < values.length; index++) put(values[index]);
}

function makeRoom(): void {
  if (next + MARGIN > first + capacity) reserve(capacity * 2);
}

/** Writes a bare number, for which there must be room. */
function putSlot(slot: number): void {
  heap[next++] = slot;
}

/** Gives the place in `heap` of so many slots to write. */
export function claim(slots: number): number {
  makeRoom();
  return skip(slots);
}

/** Gives the place in `heap` of so many slots to read. */
export function skip(slots: number): number {
  next += slots;
  return next - slots;
}

function putTagged(tag: number, slot: number): void {
  heap[next] = tag;
  heap[next + 1] = slot;
  next += 2;
}

function numberOf(word: string): number {
  let number = wordNumbers.get(word);
  if (number === undefined) {
    number = wasm.learn(word);
    wordNumbers.set(word, number);
    reserve(capacity);
  }
  return number;
}

export function put(value: unknown, depth = 0): void {
  makeRoom();
  if (typeof value === 'number') putTagged(NUMBER, value);
  else if (typeof value === 'object' && value !== null && depth < DEEPEST) putObject(value, depth);
  else if (typeof value === 'boolean') putTagged(BOOLEAN, value ? 1 : 0);
  else if (value === undefined) putSlot(NOTHING);
  else if (value === null) putSlot(NULL);
  else putTagged(WORD, numberOf(typeof value === 'string' ? value : `a ${typeof value}`));
}

function putObject(value: object, depth: number): void {
  if (Array.isArray(value)) {
    putTagged(LIST, value.length);
    for (let index = 0; index < value.length; index++) put(value[index], depth + 1);
    return;
  }
  const fields = value as Record<string, unknown>;
  const { x } = fields;
  if (typeof x === 'number' && typeof fields.y === 'number') {
    putTagged(VECTOR, x);
    putSlot(fields.y);
    return;
  }
  putTagged(RECORD, 0);
  const countAt = next - first - 1;
  const call = calls;
  let count = 0;
  for (const key in fields) {
    const field = fields[key];
    if (call !== calls) throw new Error(`the getter of ${key} must not call Heading`);
    if (field === undefined) continue;
    putSlot(numberOf(key));
    put(field, depth + 1);
    count++;
  }
  heap[first + countAt] = count;
}

export function putList<T>(items: readonly T[], putItem: (item: T) => void): void {
  makeRoom();
  putTagged(LIST, items.length);
  for (const item of items) putItem(item);
}

/** Starts to read an answer, or throws the call's failure. */
export function open(answer: number): void {
  if (heap.length === 0) heap = new Float64Array(memory.buffer);
  next = answer >>> 3;
  if (heap[next++] === FAILURE) throw new Error(wasm.failure());
}

/** Reads an answer that is one value. */
export function receive<T>(answer: number): T {
  open(answer);
  return take() as T;
}

export function takeSlot(): number {
  return heap[next++];
}

export function takeVector(): Vec2 {
  const at = skip(2);
  return { x: heap[at], y: heap[at + 1] };
}

function takeWord(): string {
  const address = takeSlot();
  const length = takeSlot();
  // One word may be the start of another.
  const place = address * 64 + length;
  let word = wordsByPlace.get(place);
  if (word === undefined) {
    word = new TextDecoder().decode(new Uint8Array(memory.buffer, address, length));
    wordsByPlace.set(place, word);
  }
  return word;
}

export function take(): unknown {
  switch (takeSlot()) {
    case NULL:
      return null;
    case NUMBER:
      return takeSlot();
    case BOOLEAN:
      return takeSlot() !== 0;
    case WORD:
      return takeWord();
    case VECTOR:
      return takeVector();
    case LIST:
      return takeItems(take);
    case RECORD: {
      const record: Record<string, unknown> = {};
      for (let left = takeSlot(); left > 0; left--) record[takeWord()] = take();
      return record;
    }
    default:
      return undefined;
  }
}

/** Reads a count, and that many items. */
export function takeItems<T>(takeItem: () => T): T[] {
  const items: T[] = [];
  for (let left = takeSlot(); left > 0; left--) items.push(takeItem());
  return items;
}

export function takeList<T>(takeItem: () => T): T[] {
  takeSlot();
  return takeItems(takeItem);
}

/** For options that are read here rather than in the wasm: a misspelt one is an error too. */
export function refuseOthers(others: object, known: string): void {
  for (const key in others) {
    throw new Error(`there is no option ${JSON.stringify(key)} here, only ${known}`);
  }
}
