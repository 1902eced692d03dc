// Arguments and answers, as a row of numbers in the wasm's memory. `src/wire.rs` is the other end.

import { Vector } from './plain.js';
import { memory, wasm } from './runtime.js';

const NOTHING = 0;
const NULL = 1;
const NUMBER = 2;
const BOOLEAN = 3;
const WORD = 4;
const VECTOR = 5;
const LIST = 6;
const RECORD = 7;
const OTHER = 8;

/** No object of options lies so deep. A game's own object, sent by mistake, is followed no further. */
const DEEPEST = 3;
/** More than any one value or packed type takes. */
const MARGIN = 16;

/** All of the wasm's memory. It becomes empty when that grows. */
export let heap = new Float64Array(0);
/** The arguments' place in `heap`, their room, and the next slot to write. */
let first = 0;
let capacity = 0;
let next = 0;
/** The next slot of an answer. */
let unread = 0;
const wordNumbers = new Map<string, number>();
const RECENT = 64;
const recentWords = new Array<string | undefined>(RECENT).fill(undefined);
const recentNumbers = new Uint32Array(RECENT);
const wordsByPlace = new Map<number, string>();

function reserve(slots: number): void {
  const written = next - first;
  first = wasm.reserve(slots) >>> 3;
  capacity = slots;
  next = first + written;
  heap = new Float64Array(memory.buffer);
}

/** Starts a call. The wasm clears the first slot, and so notices a call from within this one. */
export function begin(): void {
  if (heap.length === 0) reserve(Math.max(capacity, 1024));
  heap[first] = 1;
  next = first + 1;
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
  next += slots;
  return next - slots;
}

/** Gives the place in `heap` of so many slots to read. */
export function skip(slots: number): number {
  unread += slots;
  return unread - slots;
}

function putTagged(tag: number, slot: number): void {
  heap[next] = tag;
  heap[next + 1] = slot;
  next += 2;
}

function learn(word: string): number {
  const number = wasm.learn(word);
  wordNumbers.set(word, number);
  reserve(capacity);
  return number;
}

/** A call that is made often has the same word in the same place each time. */
function putWord(word: string): void {
  const place = next % RECENT;
  if (recentWords[place] !== word) {
    recentNumbers[place] = wordNumbers.get(word) ?? learn(word);
    recentWords[place] = word;
  }
  putSlot(recentNumbers[place]);
}

export function put(value: unknown, depth = 0): void {
  makeRoom();
  if (typeof value === 'number') putTagged(NUMBER, value);
  else if (value === undefined) putSlot(NOTHING);
  else putOther(value, depth);
}

function putOther(value: unknown, depth: number): void {
  if (typeof value === 'object' && value !== null && depth < DEEPEST) putObject(value, depth);
  else if (typeof value === 'boolean') putTagged(BOOLEAN, value ? 1 : 0);
  else if (value === null) putSlot(NULL);
  else {
    putSlot(typeof value === 'string' ? WORD : OTHER);
    putWord(typeof value === 'string' ? value : typeof value);
  }
}

function putObject(value: object, depth: number): void {
  const fields = value as Record<string, unknown>;
  const isList = Array.isArray(value);
  const x = isList ? value.length === 2 && value[0] : fields.x;
  const y = typeof x === 'number' && (isList ? value[1] : fields.y);
  if (typeof y === 'number') {
    putTagged(VECTOR, x);
    putSlot(y);
  } else if (isList) {
    putTagged(LIST, value.length);
    for (let index = 0; index < value.length; index++) put(value[index], depth + 1);
  } else {
    putRecord(fields, depth);
  }
}

function putRecord(fields: Record<string, unknown>, depth: number): void {
  putTagged(RECORD, 0);
  const countAt = next - first - 1;
  let count = 0;
  for (const key in fields) {
    const field = fields[key];
    if (field === undefined) continue;
    putWord(key);
    put(field, depth + 1);
    count++;
  }
  heap[first + countAt] = count;
}

/** Starts a list, whose items must follow. */
export function putLength(length: number): void {
  makeRoom();
  putTagged(LIST, length);
}

/** Starts to read an answer, or throws the call's failure. */
export function open(answer: number): void {
  if (answer === 0) throw new Error(wasm.failure());
  if (heap.length === 0) heap = new Float64Array(memory.buffer);
  unread = answer >>> 3;
}

/** Reads an answer that is one value. */
export function receive<T>(answer: number): T {
  open(answer);
  return take() as T;
}

export function takeSlot(): number {
  return heap[unread++];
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
      return new Vector(takeSlot(), takeSlot());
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
  const items = new Array<T>(takeSlot());
  for (let index = 0; index < items.length; index++) items[index] = takeItem();
  return items;
}

export function takeList<T>(takeItem: () => T): T[] {
  takeSlot();
  return takeItems(takeItem);
}
