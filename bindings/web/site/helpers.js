// A long search over sampled worlds, on every core.
//
// Each helper is a worker that searches the same position in worlds of its own, and the desk then
// pools their findings. Each needs its own copy of the word list, so none outlasts its search.

import { Lane } from "./lane.js";

/** @import { Envelope, Listener } from "../../../src/web/page/desk/transport" */

/** A shorter search is not worth the helpers' start, memory and power. */
const LONG_MS = 5000;
/** A helper's search is so much shorter, for its start, and it may be so much late. */
const START_MS = 1000;
const MOST_HELPERS = 7;
/** For a browser that does not tell. */
const USUAL_GIGABYTES = 3;

/** One for each spare core, but no more than one for each gigabyte of the device. */
function count() {
  const { hardwareConcurrency = 1, deviceMemory = USUAL_GIGABYTES } =
    /** @type {{hardwareConcurrency?: number, deviceMemory?: number}} */ (navigator);
  return Math.min(hardwareConcurrency - 1, Math.floor(deviceMemory), MOST_HELPERS);
}

/** The lane for searches, with the helpers of the one in hand. */
export class SearchLane {
  /** @type {Lane} */
  #lead;
  /** @type {Listener} */
  #listener;
  /** @type {Promise<unknown>} */
  #ready;
  /** @type {Lane[]} */
  #helpers = [];
  /** The request that is still wanted. */
  #wanted = 0;

  /**
   * @param {Listener} listener
   * @param {Promise<unknown>} ready
   */
  constructor(listener, ready) {
    [this.#lead, this.#listener, this.#ready] = [new Lane(listener, ready), listener, ready];
  }

  stop() {
    this.#wanted = 0;
    this.#lead.stop();
    this.#dismiss();
  }

  #dismiss() {
    this.#helpers.splice(0).forEach((helper) => helper.close());
  }

  /** @param {Envelope} request */
  async ask(request) {
    const { id, milliseconds } = request;
    this.#wanted = id;
    /** @type {unknown[]} */
    const contributions = [];
    /** @type {Promise<unknown> | undefined} */
    let helping;
    const answer = await this.#lead.ask(request, (report) => {
      this.#listener.hear(report);
      if (helping || this.#wanted !== id || !milliseconds || milliseconds < LONG_MS) return;
      const { part } = JSON.parse(report);
      if (part?.is_sampled) helping = this.#help(request, milliseconds - part.milliseconds, contributions);
    });
    if (!helping || this.#wanted !== id) return answer;
    const hasEnded = "result" in JSON.parse(answer);
    if (hasEnded) await Promise.race([helping, new Promise((done) => setTimeout(done, START_MS))]);
    if (this.#wanted !== id) return answer;
    this.#dismiss();
    if (!hasEnded || !contributions.length) return answer;
    const pooling = { id, lane: request.lane, ask: "pool", contributions };
    const pooled = await this.#lead.ask(pooling);
    return "result" in JSON.parse(pooled) ? pooled : answer;
  }

  /**
   * A helper that fails, as for lack of memory, only adds nothing.
   * @param {Envelope} request
   * @param {number} left the milliseconds that the search still has
   * @param {unknown[]} contributions
   */
  #help(request, left, contributions) {
    const unheard = { ...this.#listener, hear() {} };
    this.#helpers = Array.from({ length: left > START_MS ? count() : 0 }, () => new Lane(unheard, this.#ready));
    return Promise.all(
      this.#helpers.map(async (helper, number) => {
        const helping = { ...request, ask: "help", number, milliseconds: left - START_MS };
        const { result } = JSON.parse(await helper.ask(helping));
        if (result) contributions.push(result);
      }),
    );
  }
}
