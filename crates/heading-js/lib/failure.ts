// Errors in what is read here rather than in the wasm, worded as the wasm's are.

import { wasm } from './runtime.js';
import { send } from './wire.js';

export function refuse(name: string, expected: string, found: unknown): never {
  send(found);
  throw new Error(`${name} must be ${expected}, not ${wasm.show()}`);
}

/** For options whose names the wasm checks. Taking a function or a number apart would hide it. */
export function checkObject(name: string, options: object): void {
  if (typeof options !== 'object' || !options) refuse(name, 'an object of options', options);
}

/** A misspelt option is an error too. */
export function checkOptions(name: string, options: object, keys: readonly string[]): void {
  checkObject(name, options);
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new Error(`there is no option "${key}" here, only ${keys.join(', ')}`);
    }
  }
}
