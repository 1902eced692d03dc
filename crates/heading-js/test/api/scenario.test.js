import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Angle, init, Map, World } from 'heading-js';

/** @param {string} name */
const read = (name) =>
  readFileSync(new URL(`../../../../scenario/${name}`, import.meta.url), 'utf8');

/** @param {number} number */
const bits = (number) =>
  new Uint32Array(Float32Array.of(number).buffer)[0].toString(16).padStart(8, '0');

test('the shared scenario plays to the same bits as in Rust', async () => {
  await init();
  const { tile, tickRate, seed, ticks, actors, inputs } = JSON.parse(read('scenario.json'));
  const world = new World(Map.fromText(read('level.txt'), tile), { seed, tickRate });
  /** @type {number[]} */
  const ids = [];
  for (const { controls, at, facing, ...others } of actors) {
    ids.push(
      world.spawn({
        scheme: controls,
        position: at,
        heading: Angle.fromDegrees(facing),
        ...others,
      }),
    );
  }
  const inRust = execFileSync('cargo', ['run', '--quiet', '--package', 'heading-scenario'], {
    encoding: 'utf8',
  });
  const lines = inRust.trimEnd().split('\n');
  assert.equal(lines.length, ticks);
  for (const line of lines) {
    for (const { tick, actor, intent } of inputs) {
      if (tick !== world.tick) continue;
      const face = intent.face === undefined ? null : Angle.fromDegrees(intent.face);
      world.drive(ids[actor], { ...intent, face });
    }
    world.step();
    const { x, y } = world.actors();
    const positions = ids.flatMap((_, row) => [bits(x[row]), bits(y[row])]);
    const checksum = world.checksum().toString(16).padStart(16, '0');
    assert.equal([world.tick, world.bulletCount, ...positions, checksum].join(' '), line);
  }
});
