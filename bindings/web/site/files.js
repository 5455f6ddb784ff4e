// The data folder and the cache, as files in IndexedDB. Several windows may share them.
//
// Each file has a stamp that changes with it. A write names the stamps that it is based on, and is
// refused as a whole if another window has changed one of those files since.

const [FILES, STAMPS] = ["files", "stamps"];
/** The key of the stamp that changes with any file. */
const ANY = "*";

/** As they were when last read. @type {Map<string, {content: Content, stamp: string}>} */
export const files = new Map();
/** @type {string | undefined} */
let seen;
/** @type {IDBDatabase | undefined} */
let database;

/** The files could not be written, and nothing has changed. */
export class Conflict extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

const newStamp = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Returns whether the browser lets anything be stored. If not, files last as long as the window. */
export async function open() {
  try {
    const request = indexedDB.open("cazique", 1);
    request.onupgradeneeded = () => [FILES, STAMPS].forEach((name) => request.result.createObjectStore(name));
    database = await outcome(request);
  } catch {
    return false;
  }
  return true;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  const start = () => database?.transaction([FILES, STAMPS], mode, { durability: "strict" });
  try {
    return start();
  } catch (error) {
    // A phone may close the database of a page that it has put to sleep.
    if (!(await open())) throw error;
    return start();
  }
}

/** Reads whatever other windows have changed. */
export async function catchUp() {
  const transaction = await begin("readonly");
  if (!transaction) return;
  const [contents, stamps] = [FILES, STAMPS].map((name) => transaction.objectStore(name));
  const latest = await outcome(stamps.get(ANY));
  if (latest === seen) return;
  const [paths, all] = await Promise.all([outcome(stamps.getAllKeys()), outcome(stamps.getAll())]);
  const stored = new Map(paths.map((path, at) => [String(path), all[at]]));
  stored.delete(ANY);
  const outdated = [...stored].filter(([path, stamp]) => files.get(path)?.stamp !== stamp);
  const fresh = await Promise.all(outdated.map(([path]) => outcome(contents.get(path))));
  for (const path of files.keys()) if (!stored.has(path) && !isCached(path)) files.delete(path);
  outdated.forEach(([path, stamp], at) => files.set(path, { content: fresh[at], stamp }));
  seen = latest;
}

/** Whether a file can be made again, and so need not be stored. @param {string} path */
export const isCached = (path) => path.startsWith("/cache/");

/**
 * Writes all of these files or none.
 * @param {Update[]} updates
 * @param {Map<string, string>} [basis] the stamp that each must still have
 */
export async function write(updates, basis) {
  try {
    await store(updates, basis);
  } catch (error) {
    const isOfBlob = !(error instanceof Conflict) && updates.some(([, content]) => content instanceof Blob);
    if (!isOfBlob || /** @type {Error} */ (error)?.name === "QuotaExceededError") throw error;
    // A private window of Safari stores bytes, but no Blob.
    await store(await Promise.all(updates.map(asBytes)), basis);
  }
}

/**
 * @param {Update} update
 * @returns {Promise<Update>}
 */
const asBytes = async ([path, content]) => [
  path,
  content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content,
];

/**
 * @param {Update[]} updates
 * @param {Map<string, string>} [basis]
 */
async function store(updates, basis) {
  if (!updates.length) return;
  const stamp = newStamp();
  const keep = () =>
    updates.forEach(([path, content]) => (content ? files.set(path, { content, stamp }) : files.delete(path)));
  if (!basis) keep();
  const transaction = await begin("readwrite");
  if (transaction) {
    const ended = new Promise((done, fail) => {
      transaction.oncomplete = done;
      transaction.onabort = () => fail(transaction.error);
    });
    ended.catch(() => {});
    const [contents, stamps] = [FILES, STAMPS].map((name) => transaction.objectStore(name));
    const now = await Promise.all(updates.map(([path]) => outcome(stamps.get(path))));
    if (basis && updates.some(([path], at) => now[at] !== basis.get(path))) throw new Conflict();
    try {
      for (const [path, content] of updates) {
        if (content) void [contents.put(content, path), stamps.put(stamp, path)];
        else void [contents.delete(path), stamps.delete(path)];
      }
      stamps.put(stamp, ANY);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await ended;
  }
  keep();
}

/** Makes room by dropping the stored cache. This window keeps its copy. */
export async function dropCache() {
  const transaction = await begin("readwrite");
  const cache = IDBKeyRange.bound("/cache/", "/cache0");
  await Promise.all([FILES, STAMPS].map((name) => transaction && outcome(transaction.objectStore(name).delete(cache))));
}
