// Drives pages in the Chromium that CHROMIUM names, or else the one on the PATH.

import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { Page } from 'playwright-core' */

/**
 * Opens a page for one test, which fails if the page reports any error.
 * @param {string} address
 * @param {(page: Page, seen: { logs: string[], requests: string[] }) => Promise<void>} use
 */
export async function visit(address, use) {
  const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium').toString().trim();
  const browser = await chromium.launch({ executablePath });
  /** @type {Record<'errors' | 'logs' | 'requests', string[]>} */
  const seen = { errors: [], logs: [], requests: [] };
  try {
    const page = await browser.newPage({ viewport: { width: 1024, height: 700 } });
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => seen.errors.push(String(error)));
    page.on('console', (line) =>
      (line.type() === 'error' ? seen.errors : seen.logs).push(line.text()),
    );
    page.on('request', (request) => seen.requests.push(request.url()));
    await page.goto(address);
    await use(page, seen);
  } finally {
    await browser.close();
    assert.deepEqual(seen.errors, []);
  }
}

/**
 * Waits for a condition rather than a time, so that a slow machine changes nothing.
 * @param {() => boolean | Promise<boolean>} holds
 */
export async function until(holds) {
  for (const end = Date.now() + 90_000; !(await holds()); ) {
    assert(Date.now() < end, `it never came true that ${holds}`);
    await new Promise((resume) => setTimeout(resume, 15));
  }
}

/**
 * @param {Page} page
 * @param {string} key
 * @param {() => Promise<boolean>} holds
 */
export async function holdUntil(page, key, holds) {
  await page.keyboard.down(key);
  await until(holds);
  await page.keyboard.up(key);
}

/**
 * Leaves a picture in target/screenshots, for a person to look at.
 * @param {Page} page
 * @param {string} name
 */
export function screenshot(page, name) {
  const path = new URL(`../../../../target/screenshots/${name}.png`, import.meta.url);
  return page.screenshot({ path: fileURLToPath(path) });
}
