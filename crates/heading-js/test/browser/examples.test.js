import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { holdUntil, screenshot, until, visit } from './chromium.js';

const root = fileURLToPath(new URL('../../examples', import.meta.url));
await build({ root, logLevel: 'error' });
const server = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
after(() => server.close());

for (const example of ['pixi', 'canvas']) {
  test(`the ${example} example drives, shoots a chaser and turns`, () =>
    visit(`${server.resolvedUrls?.local[0]}${example}/`, async (page) => {
      const status = async () => {
        const text = (await page.textContent('output')) ?? '';
        const [x, y, degrees, score] = text.match(/\d+/g)?.map(Number) ?? [];
        return { x, y, degrees, score };
      };
      await until(async () => (await status()).score === 0);
      await holdUntil(page, 'ArrowUp', async () => (await status()).x > 160);
      assert.equal((await status()).degrees, 0);
      await page.keyboard.down('Space');
      await screenshot(page, example);
      // Firing all round hits a chaser, from whichever side they come.
      await holdUntil(page, 'KeyD', async () => {
        const { degrees, score } = await status();
        return degrees > 0 && score > 0;
      });
    }));
}
