// biome-ignore-all lint/suspicious/noExplicitAny: the point is what the types would refuse
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Body, Bullets, Controls, Gun, init, Map, World } from 'heading-js';
import * as full from 'heading-js/full';

test('starting says what is missing, and may be tried again', async () => {
  assert.throws(() => Map.fromText('#', 1), /await init\(\)/);
  await assert.rejects(init('nowhere.wasm'), /can't load nowhere.wasm: ENOENT/);
  await init();
  await assert.rejects(full.init(), /call only the init\(\) of 'heading-js\/full'/);
  assert.throws(() => new full.Scene(), /await the init\(\) of 'heading-js\/full'/);
});

test('a bad value is named, and the world goes on', async () => {
  await init();
  const map = new Map([9, 9], [32, 32]);
  const world = /** @type {any} */ (new World(map));
  const position = [50, 50];
  const cycle = { shot: {} };
  cycle.shot = cycle;
  /** @type {[() => unknown, RegExp][]} */
  const faults = [
    [() => Map.fromText('#', -2), /tile size must be between .*, not -2/],
    [() => new Map([2.5, 2], [1, 1]), /cells must be .* in whole numbers from 0, not \[2.5, 2\]/],
    [() => new Map([1e6, 1], [1, 1]), /1 to 16384 cells/],
    [() => new World(map, { tickRate: 0 }), /tick rate must be between 1 and 10000, not 0/],
    [
      () => new World(map, /** @type {any} */ ({ tickrate: 30 })),
      /no option "tickrate" here, only seed, tickRate/,
    ],
    [() => new Controls({ speed: NaN }), /speed must be zero or more, not NaN/],
    [() => Body.circle([0, 0], -0.1), /not -0.1$/],
    [() => Body.circle([0, 0], -1), /radius must be zero or more, not -1/],
    [
      () => map.slide(/** @type {any} */ ({ position }), 1),
      /position must be \{ x, y \}, not \[50, 50\]/,
    ],
    [() => world.spawn({}), /position must be \{ x, y \} or \[x, y\], not undefined/],
    [() => world.spawn({ position, sped: 1 }), /no option "sped" here, only .*speed/],
    [() => world.spawn({ position, scheme: 'boat' }), /scheme must be tank or .*, not "boat"/],
    [
      () => world.spawn({ position, team: 256 }),
      /team must be a whole number from 0 to 255, not 256/,
    ],
    [() => world.spawn({ position, gun: { interval: '1' } }), /interval must be a number, not "1"/],
    [() => world.spawn({ position, gun: cycle }), /no option "shot" here/],
    [() => world.spawn({ position, radius: 1, hull: [1, 1] }), /either a radius or a hull/],
    [() => world.spawn({ position, heading: NaN }), /heading must be a finite number of radians/],
    [() => world.drive(0, { forward: true }), /no option "forward"/],
    [() => world.drive(0, { fire: 1 }), /fire must be true or false, not 1/],
    [() => world.drive(0, { stick: [1] }), /stick must be .*, not \[1\]/],
    [() => world.drive(0, { face: NaN }), /face must be a finite number of radians, not NaN/],
    [() => world.drive(0), /intent must be an object of options, not undefined/],
    [() => world.fire({ from: position }), /heading must be a finite .*, not undefined/],
    [() => world.fire({ from: position, heading: 0, team: -1 }), /team must be a whole number/],
    [() => world.fire({ from: position, heading: 0, speed: 1 }), /no option "speed"/],
    [() => world.drive(undefined, {}), /id must be an actor's id, not undefined/],
    [() => world.order(0, { attack: 1 }), /attack with a range/],
    [() => world.order(0, { chase: 1, range: 9 }), /just one of/],
    [() => world.order(0, { goTo: position, attack: 1 }), /just one of/],
    [() => world.spawn({ position, shape: { radius: 2, rounding: 1 } }), /only a hull has/],
    [() => world.edit(5, {}), /no longer in the world/],
    [() => world.fire({ from: [NaN, 0], heading: 0 }), /origin must be .*, not NaN/],
    [
      () =>
        world.drive(0, {
          get aim() {
            return map.centreOf([1, 1]);
          },
        }),
      /a getter of an argument must not call/,
    ],
    [
      () =>
        map.fits({
          ...Body.circle([50, 50], 1),
          get heading() {
            return new Controls().settings().turnRate;
          },
        }),
      /a getter of an argument must not call/,
    ],
  ];
  for (const [fault, message] of faults) assert.throws(fault, message);
  assert.deepEqual([world.step(), world.actors().count], [[], 0]);
  world.free();
  world.free();
  assert.throws(() => world.step(), /this World has been freed/);
  assert.throws(() => world.map.size, /this Map has been freed/);
});

test('using frees a world at the end of its block', async () => {
  await init();
  let escaped;
  {
    using world = new World(new Map([9, 9], [32, 32]));
    escaped = world;
    assert.deepEqual(world.step(), []);
  }
  assert.throws(() => escaped.step(), /this World has been freed/);
});

test('what would be coerced or passed over is refused, and shown as it was written', async () => {
  await init();
  const [map, world, bullets, AnyBody, AnyGun, AnyControls] = /** @type {any[]} */ ([
    new Map([9, 9], [32, 32]),
    new World(new Map([9, 9], [32, 32])),
    new Bullets(),
    Body,
    Gun,
    Controls,
  ]);
  const id = world.spawn({ position: [50, 50] });
  const body = Body.circle([50, 50], 1);
  const still = { x: 0, y: 0 };
  const cycle = { own: {} };
  cycle.own = cycle;
  /** @type {[() => unknown, RegExp][]} */
  const faults = [
    [() => world.edit(id, () => {}), /changes must be an object of options, not <function>$/],
    [() => world.spawn(), /actor must be an object of options, not undefined$/],
    [() => new AnyGun(5), /options must be an object of options, not 5$/],
    [() => new AnyControls('walk'), /options must be an object of options, not "walk"$/],
    [() => bullets.step(map, new Set([{ id, body }]), 1), /targets must be an array/],
    [() => map.stepDoors(1, [body].values()), /bodies must be an array/],
    [() => map.slide({ ...body, heading: NaN }, 1), /heading must be a finite .*, not NaN$/],
    [() => map.slide({ ...body, bounce: undefined }, 1), /bounce must be .*, not undefined$/],
    [() => map.slide({ ...body, shape: { radius: null } }, 1), /radius must be .*, not null$/],
    [() => map.slide({ ...body, shape: { size: still } }, 1), /rounding must be a number/],
    [
      () => map.advance(body, { travel: still, velocity: still, knockback: still }),
      /turn must be .*, not undefined$/,
    ],
    [() => AnyBody.circle(5, 5), /position must be .*, not 5$/],
    [() => AnyBody.hull([5, 5], [1, 2, 3]), /size must be .*, not \[1, 2, 3\]$/],
    [() => map.cellAt([1, undefined]), /point must be .*, not \[1, undefined\]$/],
    [() => map.cellAt({ x: NaN, z: '2' }), /point must be .*, not \{x: NaN, z: "2"\}$/],
    [() => map.cellAt(Array(999).fill(7)), /not \[(7, ){1,30}\.\.\.\]$/],
    [() => world.drive(id, { throttle: 1n }), /throttle must be a number, not <bigint>$/],
    [() => world.drive(id, { aim: cycle }), /aim must be .*, not \{own: \{own: /],
  ];
  for (const [fault, message] of faults) assert.throws(fault, message);
});

test("a game's object, sent in place of its id, is not followed all round the game", async () => {
  await init();
  const world = /** @type {any} */ (new World(new Map([9, 9], [32, 32])));
  let visits = 0;
  /** @type {object[]} */
  const enemies = [];
  while (enemies.length < 100) {
    enemies.push({
      enemies,
      get health() {
        return visits++;
      },
    });
  }
  assert.throws(() => world.order(0, { chase: enemies[0] }), /chase must be an actor's id/);
  assert.equal(visits, 1);
});
