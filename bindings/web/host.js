// What the module imports: its files, and a way to speak before it returns. This runs in a worker.

/** By path. A large file is a Blob, which takes no memory until it is read. @type {Map<string, Uint8Array | Blob>} */
export const files = new Map();
/** The paths that the module has written or removed. @type {Set<string>} */
export const changed = new Set();
/** @type {{hear: (text: string) => void}} */
export const listener = { hear() {} };

/** @param {string} folder */
export function list(folder) {
  const below = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
  return below.map((path) => path.slice(folder.length + 1)).filter((name) => !name.includes("/"));
}

/** @param {string} path */
export const has = (path) => files.has(path);

/** @param {string} path */
export function read(path) {
  const file = files.get(path);
  if (!(file instanceof Blob)) return file;
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  } catch {
    // Another window has replaced it. To the engine it is missing, and an index is built again.
    return undefined;
  }
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes a view of the module's memory, which must be copied
 */
export function write(path, bytes) {
  files.set(path, bytes.slice());
  changed.add(path);
}

/** @param {string} path */
export function remove(path) {
  files.delete(path);
  changed.add(path);
}

/** @param {string} text */
export const say = (text) => listener.hear(text);
