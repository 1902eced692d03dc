import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Blocks, init, Map, World } from 'heading-js';
import { near, radians, some } from '../support.js';

await init();
const field = () => new World(new Map([10, 10], [32, 32]));

/**
 * The first event of a kind.
 * @param {World} world
 * @param {import('heading-js').WorldEvent['kind']} kind
 */
function until(world, kind) {
  for (let tick = 0; tick < 600; tick++) {
    const event = world.step().find((event) => event.kind === kind);
    if (event) return JSON.parse(JSON.stringify(event));
  }
  assert.fail(`no ${kind} event`);
}

test('each kind of event names who and where', () => {
  const world = field();
  const sensor = world.spawn({ position: [200, 50], presence: 'sensor' });
  const enemy = world.spawn({ position: [100, 50], radius: 5, scheme: 'walk' });
  const by = world.spawn({
    position: [50, 50],
    gun: { interval: 99, shot: { tag: 4, pierces: 1 } },
  });
  const normal = { x: -1, y: 0 };
  world.drive(by, { fire: true });
  assert.deepEqual(until(world, 'fired'), { kind: 'fired', by, point: { x: 70, y: 50 } });
  assert.deepEqual(until(world, 'hitActor'), {
    kind: 'hitActor',
    by,
    tag: 4,
    actor: enemy,
    point: { x: 95, y: 50 },
    normal,
    fliesOn: true,
  });
  const contact = { cell: { x: 10, y: 1 }, point: { x: 320, y: 50 }, normal };
  assert.deepEqual(until(world, 'hitWall'), {
    kind: 'hitWall',
    by,
    tag: 4,
    ...contact,
    fliesOn: false,
  });
  world.drive(enemy, { stick: [1, 0] });
  assert.deepEqual(until(world, 'entered'), { kind: 'entered', sensor, actor: enemy });
  assert.deepEqual(until(world, 'left'), { kind: 'left', sensor, actor: enemy });
  assert.deepEqual(until(world, 'bumped'), { kind: 'bumped', actor: enemy, contact });
  world.order(by, { chase: enemy });
  assert.deepEqual(until(world, 'touched').actors.sort(), [enemy, by]);
  world.order(enemy, { goTo: [100, 200] });
  assert.deepEqual(until(world, 'arrived'), { kind: 'arrived', actor: enemy });
  assert.deepEqual(world.orderOf(by), { chase: enemy });
  const giant = world.spawn({ position: [99, 99], radius: 999, presence: 'ghost' });
  assert.deepEqual(until(world, 'stuck'), { kind: 'stuck', actor: giant });
});

test('scaling changes the defaults, and not what is given', () => {
  const world = field();
  const actor = some(
    world.actor(world.spawn({ position: [50, 50], scaled: 0.5, speed: 70, gun: { interval: 1 } })),
  );
  assert.deepEqual(
    [actor.speed, actor.shape, actor.gun?.muzzle, actor.gun?.interval],
    [70, { radius: 5 }, 10, 1],
  );
});

test('an actor that is read and spawned again is the same actor', () => {
  const [first, second] = [field(), field()];
  const options = {
    hull: { x: 20, y: 9 },
    heading: 1,
    turnRate: 2,
    turret: { arc: 7, swing: -0.1 },
    gun: { pattern: { spin: -9 } },
  };
  second.spawn(some(first.actor(first.spawn({ position: [50.1, 60], scheme: 'car', ...options }))));
  assert.equal(second.checksum(), first.checksum());
  near(second.actor(0)?.gun?.pattern.spin, -9, 1e-8);
});

test('an edit keeps the other fields, and a bad one changes nothing', () => {
  const world = field();
  const id = world.spawn({ position: [50, 50], accel: 100, gun: { interval: 3 } });
  world.edit(id, { accel: null, gun: { shot: { speed: 5 } } });
  assert.throws(
    () => world.edit(id, { team: 3, radius: -1 }),
    /radius must be zero or more, not -1/,
  );
  const { accel, gun, team } = some(world.actor(id));
  assert.deepEqual([accel, gun?.interval, gun?.shot.speed, team], [null, 3, 5, 0]);
  world.despawn(id);
  assert.deepEqual([world.actor(id), world.pose(id), world.despawn(id)], [null, null, null]);
});

test('typed arrays show actors and bullets between ticks', () => {
  const world = field();
  world.spawn({ position: [200, 200], radius: 7, team: 2, tag: 2 ** 32 - 1, turret: { mount: 1 } });
  const id = world.spawn({ position: [50, 60], heading: radians(90), speed: 120 });
  world.drive(id, { throttle: 1 });
  world.fire({ from: [10, 20], heading: 0, team: 3, shot: { speed: 600, radius: 2, tag: 8 } });
  world.step();
  const row = (/** @type {object} */ columns, /** @type {number} */ index) =>
    Object.fromEntries(
      Object.entries(columns).map(([name, column]) => [
        name,
        Math.round((column[index] ?? column) * 100) / 100,
      ]),
    );
  const actors = world.actors(0.5);
  assert.deepEqual(row(actors, 0), {
    count: 2,
    id: 0,
    team: 2,
    tag: 2 ** 32 - 1,
    x: 200,
    y: 200,
    heading: 0,
    gunHeading: 1,
    reach: 7,
  });
  assert.deepEqual(row(actors, 1), {
    count: 2,
    id,
    team: 0,
    tag: 0,
    x: 50,
    y: 61,
    heading: 1.57,
    gunHeading: 1.57,
    reach: 10,
  });
  assert.deepEqual(row(world.bullets(0.5), 0), {
    count: 1,
    team: 3,
    tag: 8,
    x: 15,
    y: 20,
    vx: 600,
    vy: 0,
    radius: 2,
  });
});

test('typed arrays outlive the growth of memory', () => {
  const world = field();
  world.spawn({ position: [50, 60] });
  const { y } = world.actors();
  for (let tag = 0; tag < 200_000; tag++) world.fire({ from: [9, 9], heading: 0, shot: { tag } });
  assert.equal(y[0], 60);
  world.retainBullets(({ tag }, row) => tag[row] % 100_000 === 7);
  assert.deepEqual([...world.bullets().tag], [7, 100_007]);
});

test('a snapshot brings back the map, the actors and the random numbers', () => {
  const world = field();
  world.drive(world.spawn({ position: [50, 50] }), { throttle: 1, fire: true });
  const saved = world.clone();
  const play = () => {
    const wasClear = world.map.cell([3, 1]) === 'empty';
    world.map.set([3, 1], Blocks.ALL);
    for (let tick = 0; tick < 60; tick++) world.step();
    return [wasClear, world.actor(0)?.position.x, world.random.below(1e9), world.checksum()];
  };
  const first = play();
  assert.deepEqual(first.slice(0, 2), [true, 86]);
  world.cloneFrom(saved);
  world.cloneFrom(world);
  assert.deepEqual(play(), first);
});

test('queries find the nearest that is asked for', () => {
  const world = field();
  const [a, b, c] = [1, 2, 2].map((team, index) =>
    world.spawn({ position: [50 + 50 * index, 50], team }),
  );
  assert.deepEqual(world.nearestActor([50, 50], { team: 2, except: b }), { id: c, distance: 90 });
  assert.deepEqual(
    world.actorsInCircle([20, 50], 75).map(({ id }) => id),
    [a, b],
  );
  assert.deepEqual(world.actorsAlongRay([125, 50], 0, 99), [{ id: c, distance: 15 }]);
  assert.deepEqual(world.actorsInCone([125, 50], Math.PI, 1, 30), [{ id: b, distance: 15 }]);
});
