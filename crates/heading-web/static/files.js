// The files that were dropped. Each is read only when a level asks for it.

/** @typedef {{ path: string, file: File }} Dropped */

/** What may be a level, the likeliest first. A `.json` may be a tileset, and a `.txt` a licence. */
const LEVEL_ENDINGS = ['.tmx', '.tmj', '.ldtk', '.map', '.json', '.txt'];
/** The level reader's own limit, which is checked here before the file is in memory. */
const MOST_MEBIBYTES = 128;

/**
 * The parts of a path, from its name back to its top folder.
 * @param {string} path
 */
const partsOf = (path) => path.toLowerCase().normalize().split('/').reverse();

export class Files {
  /** By name. @type {Map<string, Dropped[]>} */
  #dropped = new Map();
  /** @type {Map<Dropped, Uint8Array>} */
  #read = new Map();
  /** @type {Set<Dropped>} */
  #wanted = new Set();
  /** The names that were asked for, and weren't there. @type {Set<string>} */
  #missing = new Set();

  /** @param {Dropped[]} files */
  add(files) {
    for (const dropped of files) {
      const [name] = partsOf(dropped.path);
      const others = this.#dropped.get(name)?.filter(({ path }) => path !== dropped.path) ?? [];
      this.#dropped.set(name, [dropped, ...others]);
      this.#missing.delete(name);
    }
  }

  /** @param {Dropped[]} files */
  lacksAnyOf(files) {
    return files.some(({ path }) => this.#missing.has(partsOf(path)[0]));
  }

  /** The paths of the files that may be levels. */
  levels() {
    const paths = [...this.#dropped.values()]
      .flat()
      .map(({ path }) => path)
      .sort();
    return LEVEL_ENDINGS.flatMap((ending) =>
      paths.filter((path) => path.toLowerCase().endsWith(ending)),
    );
  }

  /**
   * Loose files lose their folders, so a path finds the file that ends most like it.
   * @param {string} path
   */
  bytes(path) {
    const parts = partsOf(path);
    /** @param {Dropped} dropped */
    const likeness = (dropped) =>
      [...partsOf(dropped.path), ''].findIndex((part, index) => part !== parts[index]);
    const [best] = (this.#dropped.get(parts[0]) ?? []).toSorted(
      (a, b) => likeness(b) - likeness(a),
    );
    if (!best) this.#missing.add(parts[0]);
    else if (!this.#read.has(best)) this.#wanted.add(best);
    return this.#read.get(best);
  }

  /** Reads what has been asked for, and says whether there was anything. */
  async catchUp() {
    const wanted = [...this.#wanted];
    this.#wanted.clear();
    for (const dropped of wanted) {
      if (dropped.file.size > MOST_MEBIBYTES * 2 ** 20) {
        throw new Error(`${dropped.path}: it is past the limit of ${MOST_MEBIBYTES} MiB`);
      }
      this.#read.set(dropped, new Uint8Array(await dropped.file.arrayBuffer()));
    }
    return wanted.length > 0;
  }
}

/**
 * Every file of a drop, with those in its folders.
 * @param {DataTransfer} transfer
 * @returns {Promise<Dropped[]>}
 */
export async function filesOf(transfer) {
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...ends) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...ends),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** A folder is listed a part at a time. @type {FileSystemEntry[]} */
    const entries = await new Promise((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return (await Promise.all(found)).flat();
    found.push(...entries.map(filesIn));
  }
}
