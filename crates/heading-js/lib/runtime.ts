// Starts the wasm, and holds on to it. Both builds sit behind the same classes.

import type * as Core from '../wasm/core.js';

type Build = Omit<typeof Core, 'default' | 'initSync'>;
type Start = (options: {
  module_or_path: BufferSource | Response;
}) => Promise<{ memory: WebAssembly.Memory }>;

/** The wasm file: its address, or its bytes. */
export type WasmSource = URL | string | BufferSource;

/** @internal */
export let wasm = new Proxy({} as Build, {
  get() {
    throw new Error('await init() before using Heading');
  },
});

/** @internal */
export let memory: WebAssembly.Memory;

let starting: Promise<void> | undefined;
let hasLevelsAndViews = false;

/** @internal */
export function start(build: Build & { default: Start }, source: WasmSource): Promise<void> {
  const isFull = 'RawLevel' in build;
  if (!starting) {
    hasLevelsAndViews = isFull;
    starting = instantiate(build, source);
    // A failed download may be tried again.
    starting.catch(() => {
      starting = undefined;
    });
  }
  if (isFull && !hasLevelsAndViews) {
    const advice = "call only the init() of 'heading-js/full', which serves both";
    return Promise.reject(new Error(`the init() of 'heading-js' has already run: ${advice}`));
  }
  return starting;
}

async function instantiate(build: Build & { default: Start }, source: WasmSource): Promise<void> {
  const isAddress = typeof source === 'string' || source instanceof URL;
  const response = isAddress
    ? await open(locate(source)).catch((cause: Error) => {
        throw new Error(`can't load ${source}: ${cause.message}`, { cause });
      })
    : source;
  ({ memory } = await build.default({ module_or_path: response }));
  wasm = build;
}

/** @internal An address relative to the page or, in Node, to the working directory. */
export function locate(address: URL | string): URL {
  if (address instanceof URL || /^(https?|file|blob|data):/i.test(address)) return new URL(address);
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  return base
    ? new URL(address, base)
    : process.getBuiltinModule('node:url').pathToFileURL(address);
}

/** @internal Node's `fetch` doesn't read files. */
export async function open(url: URL): Promise<Response | Uint8Array<ArrayBuffer>> {
  if (url.protocol === 'file:' && globalThis.process) {
    return process.getBuiltinModule('node:fs/promises').readFile(url);
  }
  return accepted(await fetch(url));
}

/** @internal An error page is not the file. */
export function accepted(response: Response): Response {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** @internal */
export function requireFull(): void {
  if (!memory || !hasLevelsAndViews) {
    throw new Error("await the init() of 'heading-js/full' before using levels or views");
  }
}
