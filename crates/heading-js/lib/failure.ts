// The wording of errors. The wasm calls `shown` too, and so needs no number formatting of its own.

/** A value as its user would have written it, even after rounding to 32 bits. */
export function shown(value: unknown): string {
  if (typeof value !== 'number') return String(JSON.stringify(value));
  return String(Math.fround(value) === value && value % 1 ? +value.toPrecision(7) : value);
}

export function refuse(name: string, expected: string, found: unknown): never {
  throw new Error(`${name} must be ${expected}, not ${shown(found)}`);
}

/** For options that are read here rather than in the wasm: a misspelt one is an error too. */
export function checkOptions(name: string, options: object, keys: readonly string[]): void {
  if (typeof options !== 'object' || !options) refuse(name, 'an object of options', options);
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new Error(`there is no option ${shown(key)} here, only ${keys.join(', ')}`);
    }
  }
}
