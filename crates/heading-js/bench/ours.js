// The workloads through Heading. Each function returns a tick.

/** @import { Scene, Walker } from './main.js' */
import { Blocks, Body, Controls, Map, World } from 'heading-js';

/** @param {Scene} scene */
export function mapOf({ size, tile, cells }) {
  const map = new Map(size, tile);
  for (const cell of cells) map.set(cell, Blocks.ALL);
  return map;
}

/**
 * @param {Scene} scene
 * @param {Walker[]} walkers
 */
export function worldOf(scene, walkers) {
  const world = new World(mapOf(scene));
  for (const [x, y, heading, turn] of walkers) {
    const id = world.spawn({ position: [x, y], heading, presence: 'ghost', ...scene.walking });
    world.drive(id, { throttle: 1, turn });
  }
  return world;
}

/** @param {Scene} scene */
export function moveInWorld(scene) {
  const world = worldOf(scene, scene.walkers);
  return () => {
    world.step();
    return world.actors();
  };
}

/** @param {Scene} scene */
export function moveByPlainCalls(scene) {
  const { radius, ...feel } = scene.walking;
  const [map, controls] = [mapOf(scene), new Controls(feel)];
  const bodies = scene.walkers.map(([x, y, heading]) => Body.circle([x, y], radius, { heading }));
  const intents = scene.walkers.map(([, , , turn]) => ({ throttle: 1, turn }));
  const [x, y] = [new Float32Array(bodies.length), new Float32Array(bodies.length)];
  return () => {
    bodies.forEach((body, index) => {
      map.advance(body, controls.step(map, body, intents[index], scene.dt));
      x[index] = body.position.x;
      y[index] = body.position.y;
    });
    return { x, y };
  };
}

/**
 * Its tick gives the number of hits.
 * @param {Scene} scene
 * @param {number} settling
 */
export function storm(scene, settling = scene.settling) {
  const world = worldOf(scene, scene.targets);
  const shot = { speed: scene.shotSpeed };
  const launches = scene.muzzles.map(([x, y, heading]) => ({ shot, from: { x, y }, heading }));
  let [flying, fired] = [0, 0];
  const tick = () => {
    for (; flying < launches.length; flying++) world.fire(launches[fired++ % launches.length]);
    let hits = 0;
    for (const { kind } of world.step()) hits += Number(kind === 'hitWall' || kind === 'hitActor');
    flying = world.bulletCount;
    return hits;
  };
  for (let ticks = 0; ticks < settling; ticks++) tick();
  return tick;
}

/** @param {Scene} scene */
export function firstHits(scene) {
  return storm(scene, 0)();
}
