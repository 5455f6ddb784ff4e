// What lies between the board and the panels: the line that says how things stand, and the buttons.

import { redraw } from "./app.js";
import { board, premiumClass, premiumName, premiumWords, toggleZoom } from "./board.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, h, iconButton } from "./dom.js";
import { attempt, clear, commit, entry, startExchange } from "./entry.js";
import { openFacts } from "./menus.js";
import { counted, moveName, result, signed, who, whose } from "./phrases.js";
import { edit, goTo, isAtEnd, isRackKnown, mayMove, scene, table } from "./table.js";
import { engine } from "./thinking.js";

/** @type {[number, number][]} */
const BRUSHES = [
  [2, 1],
  [3, 1],
  [1, 2],
  [1, 3],
  [1, 1],
];

/** @param {Trial} trial */
function verdict({ move, problem, words, score, offers_blank, leave }) {
  if (!move) return h("span.bad", problem);
  const unknown = words.filter((word) => !word.is_listed).map(({ word }) => word);
  const kept = isRackKnown() && leave && `, keeping ${leave}`;
  return [
    h("strong", moveName(move)),
    words.length > 0 && ` scores ${score}`,
    unknown.length
      ? [". ", h("span.bad", `Not in ${scene().list}: ${unknown.join(", ")}`)]
      : offers_blank
        ? ", with a blank for the tile that is missing"
        : kept,
  ];
}

function prompt() {
  const now = scene();
  const { turn, mover, family, rows } = now;
  if (table.mode === "setup") {
    if (family === "letterpress") return "Tap a square to change its colour.";
    return entry.brush ? "Tap the squares that have this premium." : "Tap a square and type. Tap it again to go down.";
  }
  if (entry.target === "rack") {
    const missing = now.held[mover] - entry.rack.length;
    const own = whose(now, mover).replace("Your", "your");
    return missing
      ? `Type ${own} ${entry.rack.length ? counted(missing, "new tile") : "tiles"}.`
      : "Tap a tile to take it off the rack.";
  }
  if (entry.isBlankNext) return "Choose the blank’s letter.";
  if (entry.trial && attempt()) return verdict(entry.trial);
  if (entry.target === "exchange") return "Tap the tiles to exchange.";
  const due = rows.find((row) => row.turn === turn)?.move;
  if (table.mode === "correct" && due) return `Enter turn ${turn} as it was, in place of ${moveName(due)}.`;
  if (table.mode === "insert") return `Enter the move that came before turn ${turn}.`;
  if (now.over) return h("strong", result(now));
  if (table.examiner) return "Find the best move.";
  const top = now.duplicate?.turns.at(-1);
  if (top) return [`Top: ${moveName(top.top)} ${signed(top.score)}. `, h("strong", `${whose(now, mover)} turn`)];
  const last = rows.find((row) => row.turn === turn - 1);
  const news =
    last?.move && `${who(now, last.seat)}: ${moveName(last.move)}${last.score ? ` ${signed(last.score)}` : ""}. `;
  const next = due
    ? `Next: ${moveName(due)}`
    : now.computers.includes(mover)
      ? `${now.players[mover]} is thinking…`
      : `${whose(now, mover)} turn`;
  return [news, h("strong", next)];
}

export function statusView() {
  const { family, line } = scene();
  const hasBoard = family === "crossword";
  const showKeys = () => {
    entry.hasKeys = !entry.hasKeys;
    document.body.classList.toggle("wants-keys", entry.hasKeys);
    redraw();
  };
  return h(
    "div.status",
    line > 0 && button("Back to game", () => goTo(undefined, 0), { class: { chip: true } }),
    h("p.grow#status", { role: "status" }, prompt()),
    hasBoard && iconButton("keys", "Show the letters", showKeys, { class: { "with-mouse": true } }),
    hasBoard &&
      iconButton(board.isZoomed ? "zoom-out" : "zoom-in", board.isZoomed ? "Zoom out" : "Zoom in", toggleZoom),
  );
}

export function brushesView() {
  /** @param {[number, number] | undefined} brush */
  const take = (brush) => () => {
    Object.assign(entry, { brush, hasKeys: !brush && entry.hasKeys });
    redraw();
  };
  const premium = (/** @type {[number, number]} */ own) =>
    button(premiumName(own) || "None", take(own), {
      class: { [premiumClass(own)]: true },
      "aria-pressed": entry.brush === own,
      "aria-label": `${premiumName(own) || "None"}: paint ${premiumWords(own) || "no premium"}`,
    });
  return h(
    "div.brushes",
    { role: "group", "aria-label": "What a tap puts down" },
    button("Tiles", take(undefined), { "aria-pressed": !entry.brush }),
    BRUSHES.map(premium),
  );
}

/** An exchange by a player whose tiles are not known is only a number. */
function openSwap() {
  const { held, mover, bag } = scene();
  const swap = (/** @type {number} */ count) => () => {
    closeDialog();
    void commit({ swap: count });
  };
  const counts = Array.from({ length: Math.min(held[mover], bag) }, (_, at) =>
    button(at + 1, swap(at + 1), { class: { grow: true } }),
  );
  openDialog({ title: "How many tiles were exchanged?", body: () => h("div.buttons", counts) });
}

/**
 * A button that takes a turn, and so ignores the rest of a double click.
 * @param {string} label
 * @param {string} move
 * @param {boolean} isAllowed
 */
const turnButton = (label, move, isAllowed) =>
  button(label, ({ detail }) => (detail < 2 || move !== "pass") && commit({ move }), {
    key: label,
    disabled: !isAllowed,
  });

export function actionsView() {
  const now = scene();
  const { family, is_dealt, duplicate } = now;
  if (table.mode === "setup") {
    return h(
      "div.actions",
      button(family === "crossword" ? "Scores and turn" : "Letters, words and turn", openFacts),
      h("button.main.grow", { key: "done", onclick: () => goTo() }, "Done"),
    );
  }
  const [own, { trial }, isAllowed] = [attempt(), entry, mayMove()];
  const verb =
    { correct: "Replace", insert: "Insert" }[String(table.mode)] ??
    (table.examiner || duplicate ? "Answer" : isAtEnd() ? "Play" : "Try");
  const label =
    entry.target === "exchange" ? "Exchange" : own && trial?.words.length ? `${verb} for ${trial.score}` : verb;
  const isReady = own && isAllowed && !trial?.problem;
  const isIdle = !own && entry.target !== "exchange";
  const watch = () => {
    engine.isWatched = !engine.isWatched;
    redraw();
  };
  const isWordDue = entry.rack.length === now.rack_size;
  const others = {
    crossword: [
      turnButton("Pass", "pass", isAllowed),
      !duplicate &&
        button("Exchange", isRackKnown() ? startExchange : openSwap, { disabled: !isAllowed || !now.may_exchange }),
      is_dealt &&
        now.may_challenge &&
        isAllowed &&
        isAtEnd() &&
        !table.examiner &&
        button("Challenge", () => edit({ do: "challenge" })),
    ],
    letterpress: [turnButton("Pass", "pass", isAllowed)],
    backwords: [
      turnButton("Vowel", "draw.vowel", isAllowed && !isWordDue),
      turnButton("Consonant", "draw.consonant", isAllowed && !isWordDue),
      button("Watch", watch, { "aria-pressed": engine.isWatched, disabled: now.over }),
    ],
  }[family];
  const mayTakeBack =
    isAtEnd() &&
    (duplicate
      ? duplicate.turns.length > 0 || now.mover > 0
      : now.rows.some((row) => !now.computers.includes(row.seat)));
  const takeBack = () =>
    edit({ do: "take_back" }, duplicate ? "Taken back." : "Taken back. The move stays as a variation.");
  const leave =
    table.mode !== "play"
      ? button("Cancel", () => goTo())
      : !table.examiner &&
        (isAtEnd()
          ? iconButton("undo", "Take back", takeBack, { disabled: !mayTakeBack })
          : button("To the end", () => goTo()));
  return h(
    "div.actions",
    h("div.others", isIdle ? [leave, others] : button("Clear", clear, { key: "clear" })),
    h("button.main.grow#play", { type: "button", disabled: !isReady, onclick: () => commit() }, label),
  );
}
