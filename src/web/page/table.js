// The game on the table. Every change goes through `act`, one at a time, and is saved.

import { field, say } from "./dom.js";
import { Lost, after, ask, errorIn, lexicons, option, stop } from "./engine.js";
import { sound } from "./sound.js";

/** @type {Scene} */
export let scene;
/** @type {Activity} */
export let activity;
/** @type {((scene: Scene) => void)[]} */
export const painters = [];

let slot = "";
let queue = Promise.resolve();
/** Counts changes, so that work on an older position knows to end. */
let changes = 0;

/** @param {unknown} error */
export function unlessLost(error) {
  if (!(error instanceof Lost)) throw error;
}

/**
 * Stops whatever the engine is doing, does some work, and then shows the game.
 * @param {() => Promise<unknown>} work
 */
export function change(work) {
  const number = ++changes;
  stop();
  const step = async () => {
    await work();
    const wasOver = scene?.over;
    scene = JSON.parse(after(await ask(["view"]), "info view") ?? "");
    if (!(activity.keepsMainLine && scene.is_other_line)) {
      const problem = errorIn(await ask([`game save ${slot}`]));
      if (problem) say(`the game could not be saved: ${problem}`, true);
    }
    for (const paint of [...painters, activity.draw]) paint(scene);
    if (scene.over && wasOver === false && scene.record.dealer) sound("end");
    const isCurrent = () => number === changes;
    if (isCurrent()) activity.think(scene, isCurrent).catch(unlessLost);
  };
  const done = queue.then(step).catch(unlessLost);
  queue = done.catch(() => {});
  return done;
}

/** The commands that choose the word list in the menu. */
export const chosenWords = () => (field("lexicon").value ? [option("Lexicon", field("lexicon").value)] : []);

/** A seed that no one can foresee. */
export const freshSeed = () => option("Seed", crypto.getRandomValues(new Uint32Array(1))[0]);

/** Opens the saved game under its own word list, or else starts one. */
async function reopen() {
  const lines = await ask([option("Lexicon", "default"), `game open ${slot}`, "view"]);
  const problem = errorIn(lines);
  if (!problem) {
    const { lexicon = "" } = JSON.parse(after(lines, "info view") ?? "").record;
    return lexicons.includes(lexicon) && ask([option("Lexicon", lexicon)]);
  }
  if (!problem.startsWith("no game is kept")) say(`the saved game cannot be opened: ${problem}`, true);
  const refusal = errorIn(await ask(activity.fresh()));
  if (refusal) say(refusal, true);
}

/**
 * Sends commands, which may depend on the game as it stands when their turn comes.
 * @param {string[] | ((scene: Scene) => string[])} commands
 * @returns {Promise<boolean>} whether they were accepted
 */
export async function act(commands) {
  let isAccepted = false;
  await change(async () => {
    const sent = Array.isArray(commands) ? commands : commands(scene);
    const lines = await ask(sent);
    const problem = errorIn(lines);
    isAccepted = !problem;
    say(problem ?? after(lines, "info string") ?? "", !isAccepted);
    if (isAccepted) return;
    sound("refused");
    // A refused position or rack leaves the engine without one.
    if (sent.some((command) => /^(position|setoption name Game)/.test(command))) await reopen();
    await ask([`game turn ${scene.turn + 1}`]);
  });
  return isAccepted;
}

/**
 * @param {string} name
 * @param {Activity} next
 * @param {string[]} setup
 */
export function open(name, next, setup) {
  return change(async () => {
    [slot, activity] = [`web-${name}`, next];
    say("");
    await ask(setup);
    await reopen();
  });
}

/** @param {Scene} scene */
export const computerOf = (scene) => scene.record.dealer?.computer ?? undefined;

/** @param {string} move */
export async function play(move) {
  const isAccepted = await act([`game move ${move}`]);
  const score = scene.record.events.at(-1)?.score ?? 0;
  if (isAccepted && !scene.over)
    sound(score >= { crossword: 40, letterpress: 8, backwords: 400 }[scene.family] ? "good" : "tile");
  return isAccepted;
}

/**
 * Makes the engine's move for whoever is on turn.
 * @param {() => boolean} isCurrent
 * @param {number} strength
 * @param {number} milliseconds
 */
export async function playBest(isCurrent, strength, milliseconds) {
  const pause = new Promise((done) => setTimeout(done, 300));
  const best = after(
    await ask([option("Strength", strength), option("MultiPV", 1), `go movetime ${milliseconds}`]),
    "bestmove",
  );
  await pause;
  if (best && isCurrent()) await play(best);
}

/**
 * Lets the computer move if it is on turn, and says whether it was.
 * @param {Scene} scene
 * @param {() => boolean} isCurrent
 */
export async function answer(scene, isCurrent) {
  const isOnTurn = computerOf(scene) === scene.mover && !scene.over;
  if (isOnTurn) await playBest(isCurrent, scene.record.dealer?.strength ?? 10, 1000);
  return isOnTurn;
}
