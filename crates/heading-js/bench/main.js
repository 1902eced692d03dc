// The JavaScript half of the benchmark's `js` workload. It reads a scene from standard input, as
// `bench/src/workloads/js.rs` writes it, and prints times and answers.

import { readFileSync } from 'node:fs';
import { init } from 'heading-js';
import * as ours from './ours.js';
import * as rapier from './rapier.js';

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {[x: number, y: number, heading: number, turn: number]} Walker
 * @typedef {object} Scene
 * @property {boolean} quick
 * @property {boolean} peers
 * @property {number} dt
 * @property {Point} tile
 * @property {Point} size In cells.
 * @property {Point[]} cells The full ones, with a ring round the map.
 * @property {[centre: Point, half: Point][]} boxes
 * @property {Point[][]} outlines
 * @property {{ radius: number, speed: number, turnRate: number }} walking
 * @property {Walker[]} walkers
 * @property {Walker[]} targets
 * @property {number} shotSpeed
 * @property {number} settling The ticks that a storm runs for before it is timed.
 * @property {[x: number, y: number, heading: number][]} muzzles
 */

/** @type {Scene} */
const scene = JSON.parse(readFileSync(0, 'utf8'));

/**
 * The median nanoseconds an item.
 * @param {number} items
 * @param {() => unknown} run
 */
function time(items, run) {
  const [calls, milliseconds] = scene.quick ? [3, 150] : [7, 800];
  const samples = [];
  for (
    const end = performance.now() + milliseconds;
    samples.length < calls || performance.now() < end;
  ) {
    const start = performance.now();
    run();
    samples.push(performance.now() - start);
  }
  return (samples.sort((a, b) => a - b)[samples.length >> 1] * 1e6) / items;
}

/**
 * Takes the answer of a first tick, and times the next ones.
 * @param {number} items
 * @param {() => unknown} tick
 */
function measure(items, tick) {
  const answer = structuredClone(tick());
  return { answer, ns: time(items, tick) };
}

await Promise.all([init(), rapier.init()]);
const [movers, bullets] = [scene.walkers.length, scene.muzzles.length];
const layouts = scene.peers ? rapier.LAYOUTS : [];
const results = {
  move: measure(movers, ours.moveInWorld(scene)),
  plainMove: measure(movers, ours.moveByPlainCalls(scene)),
  bullets: measure(bullets, ours.storm(scene)),
  firstHits: ours.firstHits(scene),
  rapier: layouts.map((layout) => ({
    layout,
    move: measure(movers, rapier.move(scene, layout)),
    bullets: measure(bullets, rapier.storm(scene, layout)),
  })),
};
console.log(
  JSON.stringify(results, (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(/** @type {Float32Array} */ (value)) : value,
  ),
);
