// The simulation, with levels and views.

import * as full from '../wasm/full.js';
import { start, type WasmSource } from './runtime.js';

export * from './level.js';
export * from './simulation.js';
export * from './view.js';

/** Loads the wasm, by default from beside this module. Await it before any other call. */
export function init(wasm?: WasmSource): Promise<void> {
  return start(full, wasm ?? new URL('../wasm/full_bg.wasm', import.meta.url));
}
