// The best moves. A tap previews one, and the rows hold still while one may be about to be tapped.

import { redraw } from "./app.js";
import { board } from "./board.js";
import { button, h } from "./dom.js";
import { choose, commit, editRack, entry, mayEditRack } from "./entry.js";
import { counted, moveName, percent, points, result, signed, whose } from "./phrases.js";
import { isRackKnown, scene, showTab } from "./table.js";
import { engine, hasMoves, hint, isSecret, known, stopThinking, thinkLonger } from "./thinking.js";

/** How long the order stays after a finger or the mouse has last moved over the list. */
const HOLD_MS = 2000;

/** The rows as they were last drawn, and what they were drawn for. */
let drawn = { known, rows: /** @type {Found[]} */ ([]) };
let [isTouched, timer] = [false, 0];

/** @param {PointerEvent} event */
function touch({ type, buttons }) {
  clearTimeout(timer);
  isTouched = true;
  if (buttons && type !== "pointercancel") return;
  timer = window.setTimeout(() => {
    isTouched = false;
    redraw();
  }, HOLD_MS);
}

/** The candidates in their order; or, while that is held, the old rows with their latest figures. */
function rows() {
  const latest = known.findings?.candidates ?? [];
  const isHeld = (isTouched || entry.chosen) && drawn.known === known && drawn.rows.length > 0;
  const updated = (/** @type {Found} */ old) => latest.find(({ move }) => move.text === old.move.text) ?? old;
  drawn = { known, rows: isHeld ? drawn.rows.map(updated) : latest };
  return drawn.rows;
}

/** The candidate of a move, if it has been listed. @param {Move | null | undefined} move */
export const foundOf = (move) =>
  [...(known.findings?.candidates ?? []), ...(drawn.known === known ? drawn.rows : [])].find(
    (found) => found.move.text === move?.text,
  );

/** @param {Found} found */
function aside({ leave, line, draws, move }) {
  const { family } = scene();
  if (draws) return `wins ${draws[0].length} of ${counted(draws.flat().length, "draw")}`;
  if (line.length) return `then ${line.map(moveName).join(", ")}`;
  return family === "crossword" && move.kind !== "pass" ? (leave ? `keeps ${leave}` : "keeps nothing") : "";
}

/** @param {Found} found */
function worth({ chance, spread, equity, draws }) {
  if (scene().family === "backwords") return String(Math.round(spread ?? equity));
  if (spread !== null && !draws && scene().family === "crossword")
    return spread === 0 ? "tie" : `${spread > 0 ? "win" : "lose"} by ${Math.abs(spread)}`;
  if (scene().family === "letterpress")
    return Math.abs(equity) > 500 ? (equity > 0 ? "wins" : "loses") : signed(equity, 1);
  return chance === null ? "" : percent(chance, 1);
}

/** @param {Found} found */
function row(found) {
  const { move, score, equity } = found;
  const isChosen = entry.chosen?.text === move.text;
  /** @param {Move | undefined} over */
  const point =
    (over) =>
    (/** @type {PointerEvent} */ { pointerType }) => {
      if (pointerType !== "mouse" || board.pointed?.text === over?.text) return;
      board.pointed = over;
      redraw();
    };
  // Enter on the move that is shown already plays it. A second tap only puts it away.
  const onclick = (/** @type {MouseEvent} */ { detail }) =>
    isChosen && detail === 0 ? commit() : choose(isChosen ? undefined : move);
  return h(
    "li",
    h(
      "button.candidate",
      {
        type: "button",
        "aria-pressed": isChosen,
        onclick,
        onpointermove: point(move),
        onpointerleave: point(undefined),
      },
      h("span.grow", h("strong", moveName(move)), h("small", aside(found))),
      h("span.score", points(score)),
      h(
        "span.worth",
        h("strong", worth(found)),
        h(
          "small",
          { crossword: `equity ${signed(equity, 1)}`, backwords: "at the end", letterpress: "" }[scene().family],
        ),
      ),
    ),
  );
}

/** Why there is no list, with what can be done about that. */
export function noMovesView() {
  const now = scene();
  if (now.over)
    return h(
      "div.empty",
      h("p.result", result(now)),
      now.turns > 0 && !now.duplicate && button("Review the game", () => showTab("review")),
    );
  if (now.computers.includes(now.mover)) return h("p.empty", `${now.players[now.mover]} is thinking…`);
  if (isSecret())
    return h("div.empty", h("p", "The best moves are hidden while you play."), button("Show a hint", hint));
  if (mayEditRack())
    return h("div.empty", h("p", `${whose(now, now.mover)} rack is not known.`), button("Enter the rack", editRack));
  return h(
    "p.empty",
    `Enter ${whose(now, now.mover)} move: tap its first square, tap again to go down, and type it. Tap a tile that you typed to make it a blank.`,
  );
}

function progress() {
  const { findings } = known;
  const isSearching = engine.job.startsWith("analyse");
  const depth = findings?.depth ? `Looked ${counted(findings.depth, "move")} ahead` : "Ranked without looking ahead";
  const isPartial = scene().family === "crossword" && !isRackKnown();
  const text = findings?.is_proven ? "Proven" : isSearching ? "Thinking…" : depth;
  return h(
    "div.progress",
    h("span.grow.faint#progress", text, isPartial && ", with only part of the rack"),
    !findings?.is_proven && (isSearching ? button("Stop", stopThinking) : button("Think longer", thinkLonger)),
  );
}

export function candidatesView() {
  if (!hasMoves() || isSecret()) {
    board.pointed = undefined;
    return noMovesView();
  }
  const [shown, refusal] = [rows(), known.refusals.get("list")];
  if (!shown.some(({ move }) => move.text === board.pointed?.text)) board.pointed = undefined;
  if (!shown.length) return h("p.empty", refusal ?? "Finding moves…");
  const holding = {
    onpointerdown: touch,
    onpointermove: touch,
    onpointerup: touch,
    onpointercancel: touch,
    onpointerleave: touch,
  };
  return [h("ol.rows#candidates", { ...holding, "aria-label": "Best moves" }, shown.map(row)), progress()];
}
