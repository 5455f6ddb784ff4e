// The game on the table. Every change to it goes through `edit`, one at a time.

import { app, navigate, redraw, toast } from "./app.js";
import { Refusal, ask, change, complain } from "./desk.js";
import { sound } from "./sound.js";

/** @typedef {"best" | "why" | "moves" | "tiles" | "review"} Tab */

export const table = {
  /** @type {Scene | undefined} */
  scene: undefined,
  /** Why the game does not open. */
  problem: "",
  /** @type {Tab} */
  tab: "best",
  /** What a move that is entered does; or `setup`, in which the first position is edited. @type {"play" | "correct" | "insert" | "setup"} */
  mode: "play",
  /** In a drill, this takes the move in place of the game. @type {((attempt: Attempt) => Promise<unknown>) | undefined} */
  examiner: undefined,
  /** Each is called with every new scene, and the one before it. @type {((scene: Scene, before?: Scene) => void)[]} */
  observers: [],
};

/** The scene, where there is sure to be one. */
export const scene = () => /** @type {Scene} */ (table.scene);

/** @returns {Spot} */
export function spot() {
  const { name, revision, line, turn } = scene();
  return { game: name, revision, line, turn };
}

export const isAtEnd = () => scene().turn > scene().turns;

/** Whether a person may enter the move that is due. */
export const mayMove = () => !scene().over && !scene().computers.includes(scene().mover);

/** Whether the rack in view is that of the player on turn, and all of it. */
export function isRackKnown() {
  const { racks, held, mover, viewer } = scene();
  return viewer === mover && racks[mover].length === held[mover];
}

let queue = Promise.resolve();
/** Counts the games that were opened, so that work for an earlier one is dropped. */
let visits = 0;

/** @param {Scene} next */
function show(next) {
  const before = table.scene;
  [table.scene, table.problem] = [next, ""];
  table.observers.forEach((observer) => observer(next, before));
  remember();
}

/** Puts the turn in view into the address, so that a reload comes back to it. */
export function remember() {
  redraw();
  if (!table.scene || table.examiner || !location.hash.startsWith(`#/game/${table.scene.name}`)) return;
  const { name, line, turn } = table.scene;
  const view = table.mode === "setup" ? "setup" : table.tab;
  history.replaceState(null, "", `#/game/${name}/${line}/${isAtEnd() && view !== "setup" ? "end" : turn}/${view}`);
}

/**
 * Gets a scene once all earlier work is done, and shows it.
 * @param {() => Promise<Scene | undefined> | undefined} work
 */
function enqueue(work) {
  const visit = visits;
  const done = queue.then(async () => {
    const next = visit === visits ? await work() : undefined;
    if (next && visit === visits) show(next);
    return next;
  });
  queue = done.then(
    () => {},
    () => {},
  );
  return done;
}

export function leave() {
  visits++;
  Object.assign(table, { scene: undefined, problem: "", mode: "play", examiner: undefined });
}

/** @param {Spot} first */
export function open(first) {
  return enqueue(() => ask({ ask: "show", spot: first })).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    table.problem = error.kind === "lost" ? "" : error.message;
    redraw();
  });
}

/** Reads the game again, which another window may have changed. */
export function refresh() {
  return enqueue(async () => {
    const next = table.scene && (await ask({ ask: "show", spot: spot() }));
    if (next?.turn !== table.scene?.turn) table.mode = "play";
    return next;
  }).catch((error) => {
    complain(error);
    if (error.kind === "gone") navigate("");
  });
}

/**
 * Shows a turn. With none, it shows the end of the line.
 * @param {number | ((turn: number) => number)} [turn]
 * @param {number} [line]
 * @param {typeof table.mode} [mode]
 */
export function goTo(turn, line, mode = "play") {
  return enqueue(async () => {
    const wanted = typeof turn === "function" ? Math.max(1, turn(scene().turn)) : turn;
    const next = await ask({ ask: "show", spot: { ...spot(), turn: wanted, line: line ?? scene().line } });
    table.mode = next.revision === scene().revision ? mode : "play";
    return next;
  }).catch(complain);
}

/**
 * Changes the game. A refusal is thrown.
 * @param {object | ((scene: Scene) => object | undefined)} what as a function, it sees the game when its turn comes
 */
export function tryEdit(what) {
  const seen = table.scene?.revision;
  return enqueue(async () => {
    const own = typeof what === "function" ? what(scene()) : what;
    if (!own) return undefined;
    // An edit that was made for one state of the game must not be applied to a later one.
    const revision = typeof what === "function" ? scene().revision : seen;
    try {
      /** @type {Scene} */
      const next = await change({ ask: "edit", spot: { ...spot(), revision }, edit: own });
      // An offer to undo, or a refusal, is about an earlier edit.
      if (next.remarks.length || app.toast?.action || app.toast?.isError) toast(next.remarks.join(" "));
      return next;
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind !== "stale") throw error;
      void refresh();
      throw new Refusal("stale", "The game had changed elsewhere, so that was not done. This is how it stands now.");
    }
  });
}

/**
 * The same, with a refusal told to the user. Returns the new scene if there is one.
 * @param {Parameters<typeof tryEdit>[0]} what
 * @param {string} [news] what to say of it, with an offer to undo it
 */
export async function edit(what, news) {
  try {
    const next = await tryEdit(what);
    if (next && news) toast([news, ...next.remarks].join(" "), { action: ["Undo", () => edit({ do: "revert" })] });
    return next;
  } catch (error) {
    complain(error);
    sound("refused");
  }
}

/** @param {Tab} tab */
export function showTab(tab) {
  table.tab = tab;
  remember();
}
