// What the engine works on for the turn in view: always the most urgent thing that is not yet known.

import { redraw } from "./app.js";
import { Refusal, ask, complain, search, stopSearch } from "./desk.js";
import { entry } from "./entry.js";
import { sound } from "./sound.js";
import { edit, isAtEnd, scene, spot, table } from "./table.js";

/** The searches that run by themselves, and the one that the user can ask for. */
const [GLANCE_MS, USUAL_MS, LONG_MS] = [500, 3000, 30_000];
/** A turn that is only stepped through, or a rack that is still being typed, needs no search. */
const SETTLING_MS = 200;
/** The computer's move is easier to follow if it does not come at once. */
const COMPUTER_PAUSE_MS = 450;

const blank = () => ({
  /** @type {Findings | undefined} */
  findings: undefined,
  /** The time of the longest search that has ended, and of the longest that is wanted. */
  searched: 0,
  wanted: USUAL_MS,
  /** By the text of a move. @type {Map<string, Explanation>} */
  explanations: new Map(),
  /** @type {Inference | undefined} */
  inference: undefined,
  /** By job, why it was refused. @type {Map<string, string>} */
  refusals: new Map(),
  isHinted: false,
  isListing: false,
  since: performance.now(),
});

export let known = blank();
export const engine = {
  /** The name of the job that is running. */
  job: "",
  /** Whether the engine plays a game of Backwords by itself. */
  isWatched: false,
  /** Work for when there is nothing more urgent. @type {(() => Job | undefined)[]} */
  chores: [],
};

/** @typedef {[name: string, work: () => Promise<unknown>]} Job */

/** Forgets what was found, as after a change of words. */
export function rethink() {
  known = { ...blank(), isHinted: known.isHinted };
  interrupt();
}

function interrupt() {
  engine.job = "";
  stopSearch();
  redraw();
}

table.observers.push((now, before) => {
  const key = (/** @type {Scene | undefined} */ own) => [own?.name, own?.revision, own?.line, own?.turn].join();
  if (key(now) === key(before)) return;
  known = blank();
  if (now.name !== before?.name || now.over) engine.isWatched = false;
  interrupt();
});

/** Whether the best moves would give away what the user is to find. */
export function isSecret() {
  const { is_dealt, over, duplicate } = scene();
  return Boolean(table.examiner) || (is_dealt && !over && (isAtEnd() || Boolean(duplicate)) && !known.isHinted);
}

/** Whether there is a rack, or a grid, to find moves for. */
export function hasMoves() {
  const { over, family, racks, mover, viewer } = scene();
  return !over && table.mode !== "setup" && (family === "letterpress" || (viewer === mover && racks[mover].length > 0));
}

function mayInfer() {
  const { family, players, rows, turn, bag, over, viewer, mover, duplicate } = scene();
  const last = rows.findLast((row) => row.turn === turn - 1);
  return (
    family === "crossword" &&
    players.length === 2 &&
    !duplicate &&
    bag > 0 &&
    !over &&
    viewer === mover &&
    last?.kind === "move"
  );
}

/** The move that an explanation would be about. */
export const subject = () => entry.chosen ?? (entry.trial ? entry.trial.move : known.findings?.candidates[0]?.move);

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * @param {number} milliseconds
 * @returns {Job}
 */
function analysis(milliseconds) {
  const own = known;
  // The first rounds of a longer search know less than the end of a shorter one.
  const take = (/** @type {Findings} */ findings, isFinal = false) => {
    if (!isFinal && findings.milliseconds < own.searched) return;
    own.findings = findings;
    own.explanations.clear();
    redraw();
  };
  const work = async () => {
    const findings = await search({ ask: "analyse", spot: spot(), milliseconds }, take);
    take(findings, true);
    own.searched = findings.is_proven ? Infinity : milliseconds;
  };
  return [`analyse ${milliseconds}`, work];
}

async function playForComputer() {
  const [own, { revision }] = [known, scene()];
  const [move] = await Promise.all([search({ ask: "choose", spot: spot() }), pause(COMPUTER_PAUSE_MS)]);
  if (own !== known) return;
  const next = await edit((now) =>
    now.revision === revision && isAtEnd() ? { do: "play", attempt: { move } } : undefined,
  );
  if (next) sound(next.over ? "end" : "tile");
  else own.refusals.set("choose", "");
}

/** @returns {Generator<Job | false | undefined>} */
function* jobs() {
  const own = known;
  if (table.scene) {
    const { computers, mover, over, family } = scene();
    const isOpen = hasMoves() && !isSecret() && entry.target !== "rack";
    const move = isOpen && table.tab === "why" && family === "crossword" ? subject()?.text : undefined;
    yield (computers.includes(mover) || engine.isWatched) && !over && isAtEnd() && ["choose", playForComputer];
    yield isOpen && own.searched < GLANCE_MS && analysis(GLANCE_MS);
    yield (
      move !== undefined &&
      !own.explanations.has(move) && [
        `explain ${move}`,
        async () => own.explanations.set(move, await search({ ask: "explain", spot: spot(), move })),
      ]
    );
    yield (
      table.tab === "tiles" &&
      mayInfer() &&
      !own.inference && ["infer", async () => (own.inference = await search({ ask: "infer", spot: spot() }))]
    );
    // An explanation agrees with the figures that it was made from, so those hold still under it.
    yield isOpen && move === undefined && table.tab !== "review" && own.searched < own.wanted && analysis(own.wanted);
  }
  for (const chore of engine.chores) yield chore();
}

/** The moves as they rank without lookahead come at once, and wait for no search. */
function list() {
  const own = known;
  if (!table.scene || !hasMoves() || isSecret() || own.isListing) return;
  own.isListing = true;
  ask({ ask: "analyse", spot: spot() }).then(
    (findings) => {
      own.findings ??= findings;
      redraw();
    },
    (error) => own.refusals.set("list", error.message),
  );
}

let [timer, runs] = [0, 0];

/** Starts the job that is due. It is called after each drawing. */
export function think() {
  list();
  const own = known;
  const [name, work] = [...jobs()].find((job) => job && !own.refusals.has(job[0])) || ["", undefined];
  if (name === engine.job) return;
  if (engine.job) interrupt();
  const wait = own.since + SETTLING_MS - performance.now();
  clearTimeout(timer);
  if (wait > 0) timer = window.setTimeout(think, wait);
  if (!work || wait > 0) return;
  const run = ++runs;
  engine.job = name;
  redraw();
  work()
    .catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (error.kind !== "stopped") own.refusals.set(name, error.message);
      if (name === "choose" && error.kind === "refused") complain(error);
    })
    .finally(() => {
      if (run === runs) engine.job = "";
      redraw();
    });
}

export function thinkLonger() {
  [known.searched, known.wanted] = [Math.min(known.searched, USUAL_MS), LONG_MS];
  redraw();
}

export function stopThinking() {
  known.wanted = known.searched = Math.max(known.searched, GLANCE_MS);
  redraw();
}

export function hint() {
  known.isHinted = true;
  redraw();
}
