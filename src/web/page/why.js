// All that is known of one move: its words, why it ranks as it does, its line and its draws.

import { redraw } from "./app.js";
import { board } from "./board.js";
import { foundOf, noMovesView } from "./candidates.js";
import { button, h } from "./dom.js";
import { choose, entry } from "./entry.js";
import { overrule } from "./library.js";
import { moveName, percent, signed, who } from "./phrases.js";
import { edit, scene, table } from "./table.js";
import { hasMoves, isSecret, known, subject } from "./thinking.js";

/** The move whose line is on the board. */
let lined = "";

/** Called before each drawing. An explanation is always of a move that is on the board. */
export function prepareWhy() {
  const best = known.findings?.candidates[0];
  const isIdle =
    !entry.chosen && !entry.placed.length && !entry.picked.length && !entry.cursor && entry.target === "board";
  if (table.tab === "why" && isIdle && best && known.searched > 0 && hasMoves() && !isSecret()) choose(best.move);
  if (entry.chosen?.text !== lined) board.line = [];
}

const explanation = () => known.explanations.get(subject()?.text ?? "");

export const heat = () =>
  table.tab === "why" && !board.line.length && !board.pointed ? (explanation()?.heat ?? undefined) : undefined;

/** @param {Trial} trial */
function wordsView({ words, bonus }) {
  const { list } = scene();
  const chip = (/** @type {Trial["words"][number]} */ { word, score, is_listed }) =>
    button(
      [h("strong", word), score, h("span.verb", is_listed ? "Ban" : "Allow")],
      () => overrule(list, word, is_listed ? "banned" : "allowed"),
      { class: { bad: !is_listed } },
    );
  return (
    words.length > 0 &&
    h(
      "div.words#words",
      { role: "group", "aria-label": "Its words" },
      words.map(chip),
      bonus > 0 && h("span.faint", `and ${bonus} for a whole rack`),
    )
  );
}

/** @param {Found} found */
function lineView({ move, line }) {
  const { mover, players, duplicate } = scene();
  const moves = [move, ...line];
  const step = (/** @type {Move} */ own, /** @type {number} */ ply) => {
    const show = () => {
      choose(move);
      [lined, board.line] = [move.text, line.slice(0, ply)];
      redraw();
    };
    const label = [
      h("span.ply", ply + 1),
      h("span.grow", moveName(own)),
      h("small", who(scene(), (mover + ply) % players.length)),
    ];
    return h("li", button(label, show, { class: { step: true }, "aria-pressed": ply === board.line.length }));
  };
  const explore = () =>
    edit({ do: "explore", moves: moves.map(({ text }) => text) }, "The line is kept as a variation.");
  return (
    line.length > 0 && [
      h("h3", "Best play from here"),
      h("ol.rows#line", moves.map(step)),
      !duplicate && !scene().is_dealt && button("Explore this line", explore),
    ]
  );
}

/** @param {NonNullable<Found["draws"]>} draws */
function drawsView(draws) {
  const group = (/** @type {string} */ label, /** @type {number} */ at) =>
    draws[at].length > 0 &&
    h(
      `div.draws.${label.toLowerCase()}`,
      h("strong", label),
      draws[at].map((tiles) => h("span", tiles || "none")),
    );
  return [h("h3", "By the tiles in the bag"), h("div#draws", ["Wins", "Ties", "Loses"].map(group))];
}

/** @param {Explanation} own */
function explanationView({ reasons, parts, other, replies }) {
  const largest = Math.max(5, ...parts.map(([, value]) => Math.abs(value)));
  const part = (/** @type {[string, number]} */ [name, value]) =>
    h(
      "li",
      h("span", name),
      h("span.bar", h("i", { class: { below: value < 0 }, vars: { size: String(Math.abs(value) / largest) } })),
      h("span.score", signed(value, 1)),
    );
  const reply = (/** @type {Explanation["replies"][number]} */ { move, score, share }) =>
    h("li", h("span.grow", moveName(move)), h("span.score", score), h("span.score.faint", percent(share)));
  return [
    h(
      "div.reasons#reasons",
      reasons.map((reason) => h("p", reason)),
    ),
    other && parts.length > 0 && [h("h3", `Against ${moveName(other)}, in points`), h("ul.parts", parts.map(part))],
    replies.length > 0 && [
      h("h3", "Likeliest replies"),
      h("p.faint", "On the board, the redder a square, the more often the reply covers it."),
      h("ul.items.tight", replies.map(reply)),
    ],
  ];
}

export function whyView() {
  const { trial } = entry;
  const isOpen = hasMoves() && !isSecret();
  if (!isOpen && !trial?.move) return noMovesView();
  const move = subject();
  if (!move) return h("p.empty", trial?.problem ?? "Finding moves…");
  const [found, own] = [isOpen ? foundOf(move) : undefined, explanation()];
  const waiting = known.refusals.get(`explain ${move.text}`) ?? "Playing it out…";
  return h(
    "div.prose",
    found?.draws && drawsView(found.draws),
    found && lineView(found),
    trial && wordsView(trial),
    isOpen && scene().family === "crossword" && (own ? explanationView(own) : h("p.faint", waiting)),
  );
}
