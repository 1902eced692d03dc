/// <reference lib="esnext.disposable" preserve="true" />

/** Something that is kept in the wasm's memory. */
export abstract class Handle {
  /** @internal */
  declare raw: { free(): void };

  /** Gives its memory back now. Otherwise the garbage collector does, in its own time. */
  free(): void {
    this.raw.free();
    const message = `this ${this.constructor.name} has been freed`;
    Object.defineProperties(this, {
      free: { value() {} },
      raw: {
        get() {
          throw new Error(message);
        },
      },
    });
  }

  /** Frees it at the end of the block that declared it with `using`. */
  [Symbol.dispose](): void {
    this.free();
  }
}

/** @internal Wraps what the wasm has made, without running the class's constructor. */
export function adopt<T extends Handle>(kind: { prototype: T }, raw: T['raw']): T {
  return Object.assign(Object.create(kind.prototype), { raw });
}
