// The engine's side of its worker. index.d.ts describes it.

import { compile, spawn } from "#platform";

/** Commands that change nothing, and so need not be repeated to a new worker. */
const ONLY_ASKS =
  /^\s*(go|explain|words|check|breakdown|show|query|isready|siu|uci|ugi|lexicons|game\s+(grade|export|list))\b/i;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

export class Engine {
  #setup;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The commands that made the engine what it is. @type {string[]} */
  #history = [];
  /** @type {((reason: unknown) => void) | undefined} */
  #abandon;
  #isClosed = false;

  /** @param {{module: WebAssembly.Module, files: Record<string, string | Uint8Array>}} setup */
  constructor(setup) {
    this.#setup = setup;
  }

  static async create({ files = {} } = {}) {
    const engine = new Engine({ module: await (compiled ??= compile()), files });
    await engine.send("");
    return engine;
  }

  /**
   * @param {string} commands
   * @param {{onLine?: (line: string) => void, signal?: AbortSignal}} [options]
   */
  async send(commands, options = {}) {
    if (typeof commands !== "string") throw new TypeError("the commands must be one string");
    const done = this.#queue.then(() => this.#obey(commands, options));
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {string} commands
   * @param {{onLine?: (line: string) => void, signal?: AbortSignal}} options
   * @returns {Promise<string[]>}
   */
  #obey(commands, { onLine, signal }) {
    signal?.throwIfAborted();
    if (this.#isClosed) throw new Error("the engine is closed");
    const start = this.#thread ? {} : { ...this.#setup, history: this.#history.join("\n") };
    const thread = (this.#thread ??= spawn());
    const abort = () => this.#abandon?.(signal?.reason);
    signal?.addEventListener("abort", abort);
    /** @type {string[]} */
    const lines = [];
    return new Promise((done, fail) => {
      // Nothing can signal a busy worker, so it is ended, and the next is told all that this one was.
      this.#abandon = (reason) => {
        thread.end();
        this.#thread = undefined;
        fail(reason);
      };
      /** @param {string | null} text null once all is done */
      const hear = (text) => {
        if (text === null) return done(undefined);
        for (const line of text.split("\n").slice(0, -1)) {
          lines.push(line);
          onLine?.(line);
        }
      };
      thread.ask({ ...start, commands }, hear, this.#abandon);
    })
      .then(() => {
        commands.split("\n").forEach((line) => this.#remember(line));
        return lines;
      })
      .finally(() => {
        signal?.removeEventListener("abort", abort);
        this.#abandon = undefined;
        thread.rest();
      });
  }

  /** @param {string} line */
  #remember(line) {
    // A new position makes all before it void but the options, unless a game was saved on the way.
    if (/^\s*position\b/i.test(line) && !this.#history.some((old) => /^\s*game\s+save\b/i.test(old))) {
      this.#history = this.#history.filter((old) => /^\s*setoption\b/i.test(old));
    }
    if (line.trim() && !ONLY_ASKS.test(line)) this.#history.push(line);
  }

  close() {
    this.#isClosed = true;
    this.#abandon?.(new Error("the engine is closed"));
    this.#thread?.end();
  }
}
