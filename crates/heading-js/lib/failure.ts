// Errors in what is read here rather than in the wasm, worded as the wasm's are.

function shown(value: unknown): string {
  return String(typeof value === 'number' ? value : JSON.stringify(value));
}

export function refuse(name: string, expected: string, found: unknown): never {
  throw new Error(`${name} must be ${expected}, not ${shown(found)}`);
}

/** A misspelt option is an error too. */
export function checkOptions(name: string, options: object, keys: readonly string[]): void {
  if (typeof options !== 'object' || !options) refuse(name, 'an object of options', options);
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new Error(`there is no option ${shown(key)} here, only ${keys.join(', ')}`);
    }
  }
}
