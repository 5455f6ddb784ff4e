// Requests to the desk, which holds the rules, the games and the engine.

import { state } from "../app/state";
import { connect } from "./link.js";
import type { Envelope } from "./transport";
import type { Answers, Request } from "./types";

/** In base64 it still fits a message. */
const PIECE_BYTES = 600_000;

export class Refusal extends Error {
  constructor(
    message: string,
    readonly kind: "refused" | "stale" | "gone" | "lost" | "stopped" = "refused",
  ) {
    super(message);
  }
}

/** An error as a refusal. Anything else is a fault in the page, and is thrown on. */
export function refusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

class Connection {
  /** Why nothing can be done just now. */
  @state accessor trouble = "";
  @state accessor warning = "";
  @state accessor isAtRisk = false;
  /** Long work that the engine is doing. */
  @state accessor task: { task: string; done: number } | undefined;
  /** Fires `change` when what is saved may have changed behind this window's back. */
  readonly elsewhere = new EventTarget();
}
export const connection = new Connection();

const catchUp = () => connection.elsewhere.dispatchEvent(new Event("change"));
const otherWindows = new BroadcastChannel("cazique");
otherWindows.onmessage = catchUp;
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

type Answer<R extends Request> = R["ask"] extends keyof Answers ? Answers[R["ask"]] : unknown;

interface Pending {
  done(result: unknown): void;
  fail(error: Refusal): void;
  hear?(part: unknown): void;
}
const pending = new Map<number, Pending>();
let [lastId, searchId] = [0, 0];

const link = connect({
  hear(text) {
    const message = JSON.parse(text);
    connection.task = "task" in message && message.done < 1 ? message : undefined;
    const request = pending.get(message.id);
    if ("part" in message) return request?.hear?.(message.part);
    pending.delete(message.id);
    if (message.error) request?.fail(new Refusal(message.error.message, message.error.kind));
    else request?.done(message.result);
  },
  trouble(text) {
    [connection.trouble, connection.task] = [text, undefined];
    if (!text) return void catchUp();
    pending.forEach(({ fail }) => fail(new Refusal(text, "lost")));
    pending.clear();
  },
  warn: (text) => void (connection.warning = text),
  atRisk: (isAtRisk) => void (connection.isAtRisk = isAtRisk),
});

export const { place } = link;

function send<R extends Request>(lane: Envelope["lane"], request: R, hear?: (part: Answer<R>) => void) {
  return new Promise<Answer<R>>((done, fail) => {
    pending.set(++lastId, { done, fail, hear });
    link.send({ ...request, id: lastId, lane });
  });
}

export const ask = <R extends Request>(request: R) => send("quick", request);

/** A request that changes what is saved, of which other windows are told. */
export async function change<R extends Request>(request: R) {
  const result = await ask(request);
  otherWindows.postMessage("changed");
  return result;
}

export function stopSearch() {
  const request = pending.get(searchId);
  if (!request) return;
  pending.delete(searchId);
  link.stopSearch();
  request.fail(new Refusal("", "stopped"));
}

/** Long work, for which no other request waits. It stops the search before it. */
export function search<R extends Request>(request: R, hearPart?: (part: Answer<R>) => void) {
  stopSearch();
  searchId = lastId + 1;
  return send("search", request, hearPart);
}

let uploads: Promise<unknown> = Promise.resolve();

/** Gives the desk a file, and then the request that takes it. The desk holds one file at a time. */
export function changeWith<R extends Request>(file: Blob, request: R) {
  const done = uploads.then(async () => {
    for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES) {
      await ask({ ask: "upload", piece: await base64(file.slice(start, start + PIECE_BYTES)), is_first: start === 0 });
    }
    return change(request);
  });
  uploads = done.catch(() => {});
  return done;
}

function base64(piece: Blob) {
  return new Promise<string>((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => fail(new Refusal("That file cannot be read."));
    reader.readAsDataURL(piece);
  });
}
