import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { holdUntil, screenshot, until, visit } from './chromium.js';

/** @import { Page } from 'playwright-core' */

const server = spawn('cargo', ['web', 'serve', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
after(() => server.kill());
const [firstLine] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
const address =
  String(firstLine).match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0] ?? assert.fail('it did not serve');

/** @param {Page} page */
async function hero(page) {
  const [x, y, degrees] =
    (await page.textContent('#whereabouts'))?.match(/-?\d+/g)?.map(Number) ?? [];
  return { x, y, degrees };
}

/**
 * Drags files or folders of the examples onto the page, as from the desktop.
 * @param {Page} page
 * @param {string[]} names
 */
async function drop(page, ...names) {
  const files = names.map((name) =>
    fileURLToPath(new URL(`../../examples/${name}`, import.meta.url)),
  );
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop'])) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/**
 * @param {Page} page
 * @param {RegExp} pattern
 */
const says = (page, pattern) => page.locator('#message', { hasText: pattern }).waitFor();

test('each built-in game answers to the keys', () =>
  visit(address, async (page) => {
    let last = { x: NaN, y: NaN };
    for (const game of ['dungeon', 'asteroids', 'storm']) {
      if (game !== 'dungeon') await page.getByRole('button', { name: game }).click();
      /** @param {{ x: number, y: number }} from */
      const distance = async (from) =>
        hero(page).then(({ x, y }) => Math.hypot(x - from.x, y - from.y));
      await until(async () => (await hero(page)).x !== undefined && !((await distance(last)) < 20));
      const start = await hero(page);
      await page.keyboard.down('Space');
      await holdUntil(page, 'KeyW', async () => (await distance(start)) > 12);
      await screenshot(page, `page-${game}`);
      await page.keyboard.up('Space');
      last = await hero(page);
    }
  }));

test('a dropped level asks for its tileset and image, and then plays', () =>
  visit(address, async (page) => {
    await says(page, /^Drop/);
    await drop(page, 'style.css');
    await says(page, /no .* level among/);
    await drop(page, 'public/garden.tmx');
    await says(page, /garden.tmx:3:\d+: can't read garden.tsx: drop it here too/);
    await drop(page, 'public/garden.tsx');
    await says(page, /garden.png/);
    await drop(page, 'public/garden.png');
    await says(page, /^Drop/);
    await until(async () => (await hero(page)).x === 128);
    await holdUntil(page, 'ArrowUp', async () => (await hero(page)).x > 160);
    assert.equal((await hero(page)).y, 128);
    await screenshot(page, 'page-level');
  }));

test('a dropped folder plays, and a chosen file with markup in its name stays text', () =>
  visit(address, async (page) => {
    await says(page, /^Drop/);
    await drop(page, 'public');
    await until(async () => (await page.title()) === 'Heading - public/garden.tmx');
    await says(page, /^Drop/);
    await page.setInputFiles('input', {
      name: '<b>.tmx',
      mimeType: 'text/xml',
      buffer: Buffer.from('<map'),
    });
    await says(page, /^<b>.tmx:1/);
  }));

test('the server gives out nothing but the page', async () => {
  const statuses = ['page.js', 'nothing.js', '..%2f..%2fbiome.json'].map(
    async (name) => (await fetch(address + name)).status,
  );
  assert.deepEqual(await Promise.all(statuses), [200, 404, 404]);
});
