import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

test('the samples in the manual print what they say', () => {
  const cwd = new URL('../..', import.meta.url);
  const pages = ['README.md', '../../docs/javascript.md'].map((page) =>
    readFileSync(new URL(page, cwd), 'utf8'),
  );
  const samples = [...pages.join('').matchAll(/```js\n([^`]*) \/\/ ([\d ]+)\n```/g)];
  assert.equal(samples.length, 3);
  for (const [, input, printed] of samples) {
    assert.equal(
      execFileSync('node', ['--input-type=module'], { cwd, input }).toString().trim(),
      printed,
    );
  }
});
