// What the module imports: its files, and a way to speak before it returns. This runs in a worker.

/** A file of this size or more is a Blob. Node cannot read one without waiting, and so has none. */
const LARGE_BYTES = "FileReaderSync" in globalThis ? 256 << 10 : Infinity;
const MOST_READ_BYTES = 2 << 20;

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

/** @param {Uint8Array | Blob} content */
const sizeOf = (content) => (content instanceof Blob ? content.size : content.length);

/** @param {string} path */
export function size(path) {
  const file = files.get(path);
  return file && sizeOf(file);
}

/**
 * Sends a buffer to nobody, which frees it at once. A busy worker's garbage can wait for minutes.
 * @param {ArrayBuffer} buffer
 */
function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

/**
 * @param {string} path
 * @param {number} from
 * @param {Uint8Array} into a view of the module's memory
 */
export function read(path, from, into) {
  const [file, end] = [files.get(path), from + Math.min(into.length, MOST_READ_BYTES)];
  if (!file) return undefined;
  const give = (/** @type {Uint8Array} */ bytes) => {
    into.set(bytes);
    return bytes.length;
  };
  if (!(file instanceof Blob)) return give(file.subarray(from, end));
  try {
    const buffer = new FileReaderSync().readAsArrayBuffer(file.slice(from, end));
    const count = give(new Uint8Array(buffer));
    free(buffer);
    return count;
  } catch {
    // Another window has replaced it. To the engine it is missing, and an index is built again.
    return undefined;
  }
}

/** @type {(Uint8Array<ArrayBuffer> | Blob)[]} */
let pieces = [];

/** @param {Uint8Array<ArrayBuffer>} piece a view of the module's memory, which must be copied */
export function draft(piece) {
  pieces.push(piece.length >= LARGE_BYTES ? new Blob([piece]) : piece.slice());
}

/** @param {string} [path] */
export function endDraft(path) {
  const whole = pieces;
  pieces = [];
  if (path === undefined) return;
  const total = whole.reduce((sum, piece) => sum + sizeOf(piece), 0);
  files.set(path, total >= LARGE_BYTES ? new Blob(whole) : joined(/** @type {Uint8Array[]} */ (whole), total));
  changed.add(path);
}

/**
 * @param {Uint8Array[]} parts
 * @param {number} total
 */
function joined(parts, total) {
  const bytes = new Uint8Array(total);
  let end = 0;
  for (const part of parts) {
    bytes.set(part, end);
    end += part.length;
  }
  return bytes;
}

/** @param {string} path */
export function remove(path) {
  files.delete(path);
  changed.add(path);
}

/** @param {string} text */
export const say = (text) => listener.hear(text);
