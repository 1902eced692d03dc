// The simulation alone.

import * as core from '../wasm/core.js';
import { start, type WasmSource } from './runtime.js';

export * from './simulation.js';

/** Loads the wasm, by default from beside this module. Await it before any other call. */
export function init(wasm?: WasmSource): Promise<void> {
  return start(core, wasm ?? new URL('../wasm/core_bg.wasm', import.meta.url));
}
