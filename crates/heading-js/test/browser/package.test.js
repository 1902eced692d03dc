// The packed package, installed in an empty project outside the checkout.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createPlainServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build, createServer, preview } from 'vite';
import { until, visit } from './chromium.js';

const source = fileURLToPath(new URL('../..', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'heading-'));
after(() => rmSync(root, { recursive: true }));

/** @param {string[]} command */
const run = (...[program, ...words]) =>
  execFileSync(program, words, { cwd: root, encoding: 'utf8' }).trim();

run('npm', 'pack', '--silent', source);
const [tarball] = readdirSync(root);
writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
run('npm', 'install', '--offline', '--no-audit', `./${tarball}`);
cpSync(join(source, 'test/consumer'), root, { recursive: true });
cpSync(join(source, 'examples/public'), root, { recursive: true });

/** A circle of radius 6 and one of 10 rest against the wall at 128, which the shots hit. */
const PRINTED = '122 118 128';
const server = { host: '127.0.0.1', port: 0 };

/**
 * @param {string} address
 * @param {string} expected
 */
const prints = (address, expected) =>
  visit(address, async (_, { logs, requests }) => {
    await until(() => logs.some((line) => /^\d/.test(line)));
    assert(logs.includes(expected), `it printed ${logs}`);
    assert.deepEqual(
      requests.filter((request) => /full/.test(request)),
      [],
    );
  });

test('it type-checks, and runs in Node', () => {
  const strictly = [
    '--strict',
    '--exactOptionalPropertyTypes',
    '--module',
    'nodenext',
    '--target',
    'es2022',
  ];
  run(join(source, 'node_modules/.bin/tsc'), ...strictly, 'main.ts', 'level.ts');
  assert.equal(run('node', 'main.js'), PRINTED);
  assert.equal(run('node', 'level.js'), '32 5');
});

test("it runs under Vite's development server", async (context) => {
  const vite = await (await createServer({ root, server, logLevel: 'error' })).listen();
  context.after(() => vite.close());
  await prints(`${vite.resolvedUrls?.local[0]}`, PRINTED);
});

test('a bundle of the simulation leaves the rest out', async (context) => {
  await build({ root, logLevel: 'error' });
  const files = readdirSync(join(root, 'dist/assets')).filter((name) => name.endsWith('.wasm'));
  assert.match(files.join(), /^core_bg[^,]*$/);
  const vite = await preview({ root, preview: server });
  context.after(() => vite.close());
  await prints(`${vite.resolvedUrls?.local[0]}`, PRINTED);
});

test('it runs from a script tag, on a server that knows nothing of wasm', async (context) => {
  const plain = createPlainServer(({ url = '' }, response) => {
    response.setHeader('Content-Type', url.endsWith('.html') ? 'text/html' : 'text/javascript');
    response.end(readFileSync(join(root, url)));
  });
  context.after(() => plain.close());
  await once(plain.listen(server), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (plain.address());
  await prints(`http://127.0.0.1:${port}/plain.html`, '160');
});
