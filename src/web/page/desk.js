// Requests to the desk, which holds the rules, the games and the engine.

import { app, redraw, toast } from "./app.js";
import { connect } from "./link.js";

/** In base64 it still fits a message. */
const PIECE_BYTES = 600_000;

export class Refusal extends Error {
  /**
   * @param {"refused" | "stale" | "gone" | "lost" | "stopped"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @type {Map<number, {done: (result: any) => void, fail: (error: Refusal) => void, hear?: (part: any) => void}>} */
const pending = new Map();
let [lastId, searchId] = [0, 0];

/** Each is called when the saved data may have changed behind this window's back. @type {(() => void)[]} */
export const watchers = [];
const catchUp = () => watchers.forEach((watcher) => watcher());
const otherWindows = new BroadcastChannel("cazique");
otherWindows.onmessage = catchUp;
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

export const link = connect({
  hear(text) {
    const message = JSON.parse(text);
    if ("task" in message || app.task) {
      app.task = message.done < 1 ? message : undefined;
      redraw();
    }
    const request = pending.get(message.id);
    if ("part" in message) return request?.hear?.(message.part);
    pending.delete(message.id);
    if (message.error) request?.fail(new Refusal(message.error.kind, message.error.message));
    else request?.done(message.result);
  },
  trouble(text) {
    [app.trouble, app.task] = [text, undefined];
    redraw();
    if (!text) return catchUp();
    pending.forEach(({ fail }) => fail(new Refusal("lost", text)));
    pending.clear();
  },
  warn(text) {
    app.warning = text;
    redraw();
  },
});

/**
 * @param {"quick" | "search"} lane
 * @param {object} request
 * @param {(part: any) => void} [hear]
 * @returns {Promise<any>}
 */
function send(lane, request, hear) {
  return new Promise((done, fail) => {
    pending.set(++lastId, { done, fail, hear });
    link.send({ ...request, id: lastId, lane });
  });
}

/** @param {{ask: string} & Record<string, unknown>} request */
export const ask = (request) => send("quick", request);

/**
 * A request that changes what is saved, of which other windows are told.
 * @param {{ask: string} & Record<string, unknown>} request
 */
export async function change(request) {
  const result = await ask(request);
  otherWindows.postMessage("changed");
  return result;
}

export function stopSearch() {
  const request = pending.get(searchId);
  if (!request) return;
  pending.delete(searchId);
  link.stopSearch();
  request.fail(new Refusal("stopped", ""));
}

/**
 * Long work, for which no other request waits. It stops the search before it.
 * @param {{ask: string} & Record<string, unknown>} request
 * @param {(part: any) => void} [hear] gets what is found on the way
 */
export function search(request, hear) {
  stopSearch();
  searchId = lastId + 1;
  return send("search", request, hear);
}

/** Tells the user of a refusal. Anything else is a fault in the page. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.kind !== "lost" && error.kind !== "stopped") toast(error.message, { isError: true });
}

/** Gives the desk a file, for the request that follows. @param {Blob} file */
export async function upload(file) {
  for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES) {
    const reader = new FileReader();
    await new Promise((done, fail) => {
      reader.onload = done;
      reader.onerror = () => fail(new Refusal("refused", "That file cannot be read."));
      reader.readAsDataURL(file.slice(start, start + PIECE_BYTES));
    });
    await ask({ ask: "upload", piece: String(reader.result).split(",")[1] ?? "", is_first: start === 0 });
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function loadHome() {
  /** @type {Home} */
  const home = await ask({ ask: "home" });
  app.home = home;
  redraw();
  return home;
}

/** @param {Home["settings"]["preferences"]} preferences */
export function prefer(preferences) {
  Object.assign(app.home?.settings.preferences ?? {}, preferences);
  return change({ ask: "prefer", preferences }).catch(complain);
}
