// One worker with a desk in it: its requests in turn, and the files that they change.
//
// Without shared memory, which would need special headers, nothing can signal a busy worker. So a
// search that would not soon end by itself is stopped by ending its worker, and the next gets a new one.

import { Conflict, catchUp, dropCache, files, isCached, write } from "./files.js";

/** @import { Envelope, Listener } from "../../../src/web/page/desk/transport" */

/** A search that has no longer to run is left to finish, which is cheaper than a new worker. */
const PATIENCE_MS = 600;
const MOST_TRIES = 5;

export const compiled = fetch(new URL("cazique_bg.wasm", import.meta.url)).then(async (response) =>
  // Not every host names the type of a module, without which it cannot be compiled as it arrives.
  response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer()),
);

const newWorker = () => new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** This file runs ahead of the rest of the page, so the first worker loads while that does. @type {Worker[]} */
const early = [Object.assign(newWorker(), { onerror: () => early.pop() })];

export class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** The stamps of the files that the worker has. @type {Map<string, string>} */
  #stamps = new Map();
  /** @type {((reply?: {answer: string, written: Update[]}) => void) | undefined} */
  #settle;
  /** What hears the reports on the request in hand. @type {(report: string) => void} */
  #hear = () => {};
  #ends = 0;
  /** @type {Promise<unknown>} */
  #queue;
  /** @type {Listener} */
  #listener;
  /** Requests up to this one are no longer wanted. */
  #dropped = 0;
  #latest = 0;

  /**
   * @param {Listener} listener
   * @param {Promise<unknown>} ready
   */
  constructor(listener, ready) {
    [this.#listener, this.#queue] = [listener, ready];
  }

  #start() {
    if (this.#worker) return this.#worker;
    const worker = early.pop() ?? newWorker();
    worker.onmessage = ({ data }) => ("report" in data ? this.#hear(data.report) : this.#settle?.(data));
    worker.onerror = (event) => {
      event.preventDefault();
      this.#end();
    };
    return (this.#worker = worker);
  }

  #end() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#stamps.clear();
    this.#settle?.();
  }

  stop() {
    this.#dropped = this.#latest;
    if (this.#settle && this.#ends - performance.now() > PATIENCE_MS) this.#end();
  }

  /** Drops every request, and gives the worker's memory back. */
  close() {
    this.#dropped = this.#latest;
    this.#end();
  }

  /**
   * Returns the answer, which may be a refusal.
   * @param {Envelope} request
   * @param {(report: string) => void} hear
   */
  ask(request, hear = this.#listener.hear) {
    const { id } = request;
    this.#latest = id;
    const refuse = (/** @type {string} */ message) => JSON.stringify({ id, error: { kind: "refused", message } });
    const explain = (/** @type {Error} */ error) =>
      error?.name === "QuotaExceededError"
        ? "This browser’s storage is full, so that was not done. All that you saved before is safe. Free some space, or remove a word list, and try again."
        : `This browser would not store that, so it was not done (${error?.message}). All that you saved before is safe.`;
    const answered = this.#queue.then(async () => {
      this.#hear = hear;
      const answer = await this.#obey(request).catch((error) => refuse(explain(error)));
      return answer ?? refuse("The engine stopped, perhaps for lack of memory. Nothing was changed.");
    });
    this.#queue = answered;
    return answered;
  }

  /** @param {Envelope} request */
  async #obey(request) {
    for (let tries = 1; ; tries++) {
      await catchUp();
      const module = await compiled;
      if (request.id <= this.#dropped) return undefined;
      const basis = new Map([...files].map(([path, { stamp }]) => [path, stamp]));
      const reply = await this.#run(module, request, basis);
      if (!reply) return undefined;
      // Whatever becomes of these, the worker is given each as it then stands.
      reply.written.forEach(([path]) => this.#stamps.set(path, ""));
      write(reply.written.filter(([path]) => isCached(path))).catch(() => {});
      try {
        await save(
          reply.written.filter(([path]) => !isCached(path)),
          basis,
          this.#listener,
        );
        return reply.answer;
      } catch (error) {
        if (!(error instanceof Conflict) || tries === MOST_TRIES) throw error;
      }
    }
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Envelope} request
   * @param {Map<string, string>} stamps
   * @returns {Promise<{answer: string, written: Update[]} | undefined>}
   */
  #run(module, request, stamps) {
    const paths = [...new Set([...stamps.keys(), ...this.#stamps.keys()])];
    const updates = paths
      .filter((path) => stamps.get(path) !== this.#stamps.get(path))
      .map((path) => [path, files.get(path)?.content]);
    this.#start().postMessage({ module, request: JSON.stringify(request), updates });
    [this.#stamps, this.#ends] = [new Map(stamps), performance.now() + (request.milliseconds ?? 0)];
    return new Promise((done) => {
      this.#settle = (reply) => {
        this.#settle = undefined;
        done(reply);
      };
    });
  }
}

let isAsked = false;

/**
 * @param {Update[]} updates
 * @param {Map<string, string>} basis
 * @param {Listener} listener
 */
async function save(updates, basis, listener) {
  if (!updates.length) return;
  await write(updates, basis).catch(async (error) => {
    if (error?.name !== "QuotaExceededError") throw error;
    await dropCache();
    await write(updates, basis);
  });
  // Firefox puts the question to its user, so it waits until there is something to keep.
  if (!isAsked) heed(navigator.storage?.persist?.(), listener);
  isAsked = true;
}

/**
 * Unless a browser has promised to keep the games, it may clear them without asking.
 * @param {Promise<boolean> | undefined} isPromised
 * @param {Listener} listener
 */
export function heed(isPromised, listener) {
  Promise.resolve(isPromised).then(
    (is) => listener.atRisk(!is),
    () => listener.atRisk(true),
  );
}
