import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as core from 'heading-js';
import { Blocks, Body, Camera, init, Level, Renderer, Scene, Sprite, View } from 'heading-js/full';
import { near } from '../support.js';

await init();
const garden = new URL('../../examples/public/garden.tmx', import.meta.url);

test('the simulation alone does not grow past 230 kB gzipped', async () => {
  const { length } = gzipSync(await readFile(new URL('../../wasm/core_bg.wasm', import.meta.url)));
  assert(length < 230_000, `${length} bytes`);
});

test('a level comes with its tileset, and serves both entry points', async () => {
  const level = await Level.load(garden);
  await core.init();
  const { map } = new core.World(level.map);
  assert.deepEqual(
    [map.full([0, 0]), map.full([25, 3]), map.cell([1, 1])],
    [Blocks.ALL, Blocks.BODIES, 'shaped'],
  );
  assert.deepEqual(level.start(), { position: { x: 128, y: 128 }, heading: 0 });
  assert.deepEqual([level.enemies().length, level.report.warnings], [5, []]);
  near(level.enemies()[0].centre, [720, 240]);

  const { images, tiles, layers } = level.art();
  assert.equal(layers[0].pictures.length, 32 * 20);
  // The slope in cell (11, 1) is mirrored, so its top left corner lies at the cell's top right.
  const slope = layers[1].pictures.find(({ transform: [a, , , d] }) => a < 0 && d > 0);
  assert.deepEqual(
    slope?.transform.map((part) => part + 0),
    [-32, 0, 0, 32, 384, 32],
  );
  const { image, ...source } = tiles[slope.tile];
  assert.deepEqual(source, { x: 64, y: 32, width: 32, height: 32, frames: [] });
  assert.deepEqual([images[image].width, images[image].data.length], [160, 160 * 64 * 4]);
});

/**
 * Loads the garden from an address whose files are served from the examples.
 * @param {string} address
 * @param {(name: string, bytes: Buffer) => Uint8Array} alter
 */
async function loadAs(address, alter = (_, bytes) => bytes) {
  /** @type {string[]} */
  const asked = [];
  const read = async (/** @type {URL} */ url) => {
    asked.push(url.href);
    const name = url.pathname.replace(/.*\//, '');
    return alter(name, await readFile(new URL(name, garden)));
  };
  return { level: await Level.load(address, { read }), asked };
}

test('each file is asked for once, beside the level', async () => {
  for (const folder of ['file:///caf%C3%A9%20%231/', 'file:///100%/']) {
    const { asked } = await loadAs(`${folder}garden.tmx?v=2`);
    const names = asked.map((address) => address.replace('%25', '%').replace(folder, ''));
    assert.deepEqual(names, ['garden.tmx?v=2', 'garden.tsx', 'garden.png']);
  }
});

test('a missing image is a warning, and a missing tileset an error that names it', async () => {
  const without = (/** @type {string} */ missing) =>
    loadAs('file:///maps/garden.tmx', (name, bytes) =>
      name === missing ? assert.fail('it is gone') : bytes,
    );
  assert.match((await without('garden.png')).level.report.warnings[0], /garden.png/);
  await assert.rejects(
    without('garden.tsx'),
    /garden.tmx:3:\d+: can't read \/maps\/garden.tsx: it is gone/,
  );
  await assert.rejects(Level.load('nowhere.tmx'), /nowhere.tmx: .*ENOENT/);
});

test('what `read` gives is taken for the file only if it is one', async () => {
  const load = (/** @type {unknown} */ file) =>
    Level.load('level.txt', { read: async () => /** @type {Response} */ (file) });
  await assert.rejects(load(new Response('Not Found', { status: 404 })), /level.txt: .* 404/);
  await assert.rejects(load('#.P'), /must be bytes or a Response, not "#.P"/);
  for (const file of [new Response('#.P'), new TextEncoder().encode('#.P').buffer]) {
    assert.deepEqual((await load(file)).map.cells, { x: 3, y: 1 });
  }
});

test('a text level loads from a data address, with options', async () => {
  const level = await Level.load(`data:,${encodeURIComponent('#.P\n..k')}`, {
    tileSize: 10,
    wraps: true,
  });
  assert.deepEqual([level.start()?.position, level.map.wraps], [{ x: 25, y: 5 }, true]);
});

test('the first-person view shows a sprite on the side where it stands', () => {
  const map = new core.Map([9, 9], [32, 32]);
  const [camera, scene, renderer] = [
    new Camera([1, 1]),
    new Scene(),
    new Renderer(map, { minimap: false }),
  ];
  const red = new Sprite({ width: 1, height: 1, data: Uint8ClampedArray.of(255, 0, 0, 255) });
  scene.addSprite(red, Body.circle([150, 125], 10));
  scene.addSprite(Sprite.builtIn('gem', 0x00ff00), Body.circle([150, 75], 10));
  View.follow('first-person', camera, Body.circle([100, 100], 6), map, 0);
  const pixels = { width: 160, height: 100, data: new Uint8ClampedArray(160 * 100 * 4) };
  renderer.draw(pixels, 'first-person', camera, map, scene);
  const reds = [...Array(160 * 100).keys()].filter(
    (at) => pixels.data[4 * at] > 150 && pixels.data[4 * at + 2] < 30,
  );
  const meanColumn = reds.reduce((sum, at) => sum + (at % 160) + 0.5, 0) / reds.length;
  near(meanColumn, 80 + (80 * (25 / 50)) / Math.tan((40 * Math.PI) / 180), 1);
});

test('a view names a misspelt option, and pixels that are too few', () => {
  const [map, scene] = [new core.Map([9, 9], [32, 32]), new Scene()];
  const pixels = { width: 1, height: 1, data: new Uint8ClampedArray(4) };
  // @ts-expect-error
  assert.throws(() => scene.clear({ showwalls: true }), /no option "showwalls"/);
  // @ts-expect-error
  assert.throws(() => scene.clear({ time: '1' }), /time must be a number, not "1"/);
  const [sprite, body] = [new Sprite(pixels), Body.circle([9, 9], 1)];
  // @ts-expect-error
  assert.throws(() => scene.addSprite(sprite, body, { alpha: 1 }), /no option "alpha"/);
  assert.throws(
    () => new Renderer(map).draw({ ...pixels, width: 2 }, 'top', new Camera([1, 1]), map, scene),
    /2 × 1 pixels don't fit in 4 bytes/,
  );
});
