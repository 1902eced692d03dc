import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  Angle,
  Blocks,
  Body,
  Bullets,
  Camera,
  Controls,
  Crowd,
  FlowField,
  Gun,
  init,
  Map,
  Path,
  Pattern,
  Random,
  Sensors,
  Targets,
  Turret,
  Vision,
} from 'heading-js';
import { near, radians, some } from '../support.js';

await init();
const field = () => new Map([20, 20], [30, 30]);

test('a body slides along a wall, and loses the speed into it', () => {
  const map = Map.fromText('#...\n#...\n#...', 30);
  const body = { ...Body.circle([75, 15], 6, { velocity: [-180, 40] }), name: 'mine' };
  const { contacts, stuck } = map.slide(body, 1);
  near(body.position, [36, 55]);
  assert.deepEqual([body.velocity, body.name, stuck], [{ x: 0, y: 40 }, 'mine', false]);
  assert.deepEqual(contacts[0].cell, { x: 0, y: 0 });
  near(contacts[0].normal, [1, 0]);
  near(contacts[0].point, [30, 15 + (40 * 39) / 180]);
});

test('a tank facing 30° covers its speed in a second', () => {
  const [map, controls] = [field(), new Controls({ speed: 180 })];
  const body = Body.circle([100, 100], 6, { heading: radians(30) });
  for (let tick = 0; tick < 60; tick++)
    map.advance(body, controls.step(map, body, { throttle: 1 }, 1 / 60));
  near(body.position, [255.885, 190], 0.01);
});

test('a hull stops turning between two walls', () => {
  const map = Map.fromText('########\n........\n########', 1);
  const hull = Body.hull([4, 1.5], [2, 0.8]);
  near(map.turn(hull, radians(45)), radians(5.9), radians(0.1));
  assert(map.fits(hull) && !map.fits({ ...hull, heading: radians(45) }));
});

test('a knock and a bounce keep their sizes', () => {
  const body = Body.circle([20, 300], 10, { bounce: 0.5 });
  Body.knock(body, [-20, 0]);
  field().slide(body, 1);
  near(body.position, [15, 300]);
  near(body.velocity, [10, 0]);
});

test('angles turn the short way, and cross without loss', () => {
  near(Angle.turnTo(radians(359), radians(1)), radians(2), 1e-8);
  near(Angle.turnTo(0, Math.PI), -Math.PI, 1e-12);
  near(Angle.turnToward(radians(10), radians(300), radians(400)), radians(300), 1e-8);
  near(Angle.lerp(radians(350), radians(30), 0.5), radians(10), 1e-6);
  near(Angle.between([1, 1], [0, 1]), Math.PI, 1e-8);
  near(Angle.direction(Angle.fromDegrees(-90)), [0, -1], 0);
  assert.equal(Angle.of([0, 0]), null);
  const random = new Random(3);
  for (let round = 0; round < 1000; round++) {
    const angle = random.angle();
    assert.equal(Angle.turnToward(angle, angle + 1, 0), angle);
  }
});

test('rays, sight and casts ask for their own kind of wall', () => {
  const map = new Map([8, 2], [10, 20], { origin: [100, 0] });
  map.set([3, 0], Blocks.BODIES);
  map.set([5, 0], Blocks.BODIES | Blocks.SHOTS);
  map.addPolyline([[172, 0], { x: 172, y: 40 }]);
  const distances = [Blocks.BODIES, Blocks.SHOTS, Blocks.SIGHT].map(
    (blocks) => map.castRay([105, 10], [1, 0], 500, blocks)?.distance,
  );
  assert.deepEqual(distances, [25, 45, 67]);
  assert.deepEqual(
    map
      .castRays(
        [105, 10],
        [
          [0, 1],
          [-1, 0],
        ],
        20,
        Blocks.ALL,
      )
      .map((hit) => hit?.distance),
    [undefined, 5],
  );
  near(map.castBody(Body.circle([105, 10], 4), [42, 0])?.distance, 21);
  assert.deepEqual([map.sees([105, 10], [170, 10]), map.sees([105, 10], [175, 10])], [true, false]);
  assert.deepEqual(
    [map.cell([3, 0]), map.cell([7, 0]), map.cell([0, 0]), map.full([5, 0])],
    ['full', 'shaped', 'empty', 3],
  );
  near(map.cellAt([135, 25]), [3, 1]);
  near(map.centreOf([3, 1]), [135, 30]);
  near(map.size, [80, 40]);
  near(Math.max(...map.visibleFrom([105, 10], 500).map(({ x }) => x)), 172);
  const sees = (/** @type {number} */ arc) =>
    Vision.sees({ arc, range: 99 }, map, Body.circle([105, 10], 1), [115, 20]);
  assert.deepEqual([sees(radians(80)), sees(radians(100))], [false, true]);
});

test('a polygon may have more corners than the wire first has room for', () => {
  const map = field();
  const corner = (/** @type {number} */ angle) => ({
    x: 300 + 200 * Math.cos(angle),
    y: 300 + 200 * Math.sin(angle),
  });
  map.addPolygon(Array.from({ length: 2000 }, (_, index) => corner((index * Math.PI) / 1000)));
  near(map.castRay([10, 300], [1, 0], 500, Blocks.ALL)?.distance, 90, 0.01);
  assert(map.isSolid([300, 300]));
});

test('a door opens in its own time', () => {
  const map = field();
  map.addDoor([2, 2], { axis: 'y', duration: 2 });
  map.openDoor([2, 2]);
  map.stepDoors(0.5, []);
  const [{ cell, door, openness }] = map.doors();
  assert.deepEqual([cell, door.axis, openness], [{ x: 2, y: 2 }, 'y', 0.25]);
});

test('a wrapping map is crossed the short way', () => {
  near(new Map([20, 20], [1, 1], { wraps: true }).offset([2, 5], [19.5, 5]), [-2.5, 0]);
});

test('a gun fires its pattern, and bullets hit a target before a wall', () => {
  const [map, bullets] = [field(), new Bullets()];
  const gun = new Gun({
    muzzle: 20,
    shot: { speed: 100, tag: 9 },
    interval: 9,
    pattern: Pattern.ring(2),
  });
  const starts = gun
    .step(true, Body.circle([50, 50], 6), 0.1, new Random(0))
    .map((launch) => bullets.fire(map, launch));
  assert.deepEqual(starts, [
    { x: 70, y: 50 },
    { x: 30, y: 50 },
  ]);
  assert.deepEqual([...bullets.columns(map).vx], [100, -100]);
  const hits = bullets.step(map, [{ id: 7, body: Body.circle([100, 50], 5) }], 1);
  assert.deepEqual(
    hits.map(({ target, cell, point, tag }) => [target, cell?.x, point.x, tag]),
    [
      [7, undefined, 95, 9],
      [null, -1, 0, 9],
    ],
  );
  assert.equal(bullets.length, 0);
});

test('aim leads a moving target, and a turret keeps to its arc', () => {
  const [shooter, target] = [Body.circle([0, 0], 0), Body.circle([8, 0], 0, { velocity: [0, 3] })];
  const lead = some(new Gun({ muzzle: 0, shot: { speed: 5 } }).lead(field(), shooter, target));
  near(lead.point, [8, 6]);
  near(lead.time, 2);
  const turret = new Turret({ turnRate: radians(90), arc: radians(60) });
  assert.equal(turret.track(shooter, radians(90), 1), false);
  near(turret.heading(shooter), radians(30));
});

test('two circles in a crowd stop touching', () => {
  const [map, controls] = [field(), new Controls({ scheme: 'walk' })];
  const members = [1, -1].map((way) => {
    const body = Body.circle([300 - 50 * way, 300], 10);
    return { body, motion: controls.step(map, body, { stick: [way, 0] }, 1) };
  });
  assert.deepEqual(new Crowd().step(map, members, 1), [[0, 1]]);
  near(members[0].body.position, [290, 300], 0.1);
  near(members[1].body.position, [310, 300], 0.1);
});

test('sensors and queries find targets', () => {
  const [map, targets] = [field(), new Targets()];
  const [a, b] = [100, 200].map((x) => ({ id: x, body: Body.circle([x, 50], 10) }));
  assert.deepEqual(new Sensors().step(map, [{ ...a, id: 1 }], [a, b]), [
    { sensor: 1, visitor: 100, entered: true },
  ]);
  targets.rebuild(map, [a, b]);
  assert.deepEqual(targets.alongRay(map, [250, 50], Math.PI, 200), [
    { id: 200, distance: 40 },
    { id: 100, distance: 140 },
  ]);
  assert.deepEqual(targets.inCircle(map, [130, 50], 25), [{ id: 100, distance: 20 }]);
  assert.deepEqual(targets.inCone(map, [150, 50], 0, 1, 100), [{ id: 200, distance: 40 }]);
});

test('steering along a path or a field gets round a wall', () => {
  const [map, controls] = [Map.fromText('.#.\n.#.\n...', 32), new Controls({ scheme: 'walk' })];
  const goal = { x: 80, y: 16 };
  for (const way of [some(Path.find(map, [16, 16], goal, 8)), new FlowField(goal, 8)]) {
    const body = Body.circle([16, 16], 8);
    assert(some(way.waypoint(map, body.position)).y > 64, 'it heads for the gap below the wall');
    for (let tick = 0; tick < 120; tick++) {
      const intent = some(way.steer(map, body, controls, 1 / 60));
      map.advance(body, controls.step(map, body, intent, 1 / 60));
    }
    assert(controls.hasArrived(map, body, goal));
    near(body.position, [80, 16], 0.04);
  }
  assert.equal(Path.find(map, [16, 16], goal, 20), null);
  assert.equal(new FlowField(goal, 20).steer(map, Body.circle([16, 16], 20), controls, 1), null);
});

test('a camera maps both ways', () => {
  const camera = new Camera([200, 100], { zoom: 2, position: [10, 20] });
  near(camera.toScreen([15, 10]), [110, 30]);
  near(camera.toWorld([110, 30]), [15, 10]);
  assert.deepEqual(
    camera.transform().map((part) => part + 0),
    [2, 0, 0, 2, 80, 10],
  );
});

test("a bad setting changes none of a camera's", () => {
  const camera = new Camera([200, 100], { zoom: 2 });
  assert.throws(() => camera.set({ zoom: 3, heading: NaN }), /heading must be/);
  assert.equal(camera.settings().zoom, 2);
});

test("a body's setters may call Heading, as those of a reactive store do", () => {
  const [map, controls] = [field(), new Controls({ scheme: 'walk', speed: 100 })];
  const elsewhere = [90, 190, 290].map((x) => {
    const body = Body.circle([x, 400], 1);
    return { body, motion: controls.step(map, body, {}, 1) };
  });
  const watched = (/** @type {number} */ y) => {
    const body = Body.circle([50, y], 10, { velocity: [-100, 0] });
    body.position = new Proxy(body.position, {
      set(position, axis, value) {
        new Crowd().step(map, elsewhere, 1);
        return Reflect.set(position, axis, value);
      },
    });
    return body;
  };
  const left = (/** @type {Body} */ body) => controls.step(map, body, { stick: [-1, 0] }, 1);

  const [slid, advanced, turned] = [watched(45), watched(45), watched(45)];
  near(map.slide(slid, 1).contacts[0]?.point, [0, 45]);
  near(slid.position, [10, 45]);
  near(map.advance(advanced, left(advanced)).contacts[0]?.point, [0, 45]);
  near(advanced.position, [10, 45]);
  near(map.turn(turned, 1), 1);
  near(turned.heading, 1);

  /** @type {import('heading-js').Member[]} */
  const members = [watched(45), watched(135)].map((body) => ({ body, motion: left(body) }));
  for (let round = 0; round < 2; round++) {
    new Crowd().step(map, members, 1);
    near(members[0].body.position, [10, 45]);
    near(members[1].body.position, [10, 135]);
    near(members[1].slide?.contacts[0]?.normal, [1, 0]);
  }
});
