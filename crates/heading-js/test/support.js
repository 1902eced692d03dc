import assert from 'node:assert/strict';

/** @import { Vec2 } from 'heading-js' */

/**
 * @param {number | Vec2 | null | undefined} actual
 * @param {number | [number, number]} expected
 */
export function near(actual, expected, tolerance = 1e-3) {
  const parts = typeof actual === 'number' ? [actual] : [actual?.x ?? NaN, actual?.y ?? NaN];
  const isNear = [expected]
    .flat()
    .every((part, index) => Math.abs(part - parts[index]) <= tolerance);
  assert(isNear, `${JSON.stringify(actual)} is not near ${expected}`);
}

/**
 * @template T
 * @param {T | null | undefined} value
 * @returns {T}
 */
export function some(value) {
  assert(value !== null && value !== undefined);
  return value;
}

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;
