// The moves of the line in view, its variations, and the corrections that a turn can take.

import { menu, openDialog, textField, wholeNumber } from "./dialog.js";
import { button, h, iconButton } from "./dom.js";
import { moveName, points, signed, who } from "./phrases.js";
import { edit, goTo, scene, tryEdit } from "./table.js";

/** @param {Row} row */
function deed({ kind, move, tiles }) {
  if (move) return moveName(move);
  const names = {
    withdrawn: "Challenged off",
    bonus: "Bonus for a challenge",
    gained: `Gains for ${tiles}`,
    lost: `Loses for ${tiles}`,
    overtime: "Overtime",
    resigned: "Resigned",
    move: "",
  };
  return names[kind];
}

/**
 * @param {number} turn 0 for the whole game
 * @param {string[]} notes
 */
export function openNote(turn, notes) {
  const draft = { text: notes.join("\n") };
  openDialog({
    title: turn ? `Note on turn ${turn}` : "Note on the game",
    body: () => textField("Note", draft, "text", { rows: 4, autofocus: true, spellcheck: "true", maxlength: 20_000 }),
    submit: ["Save", () => tryEdit(() => ({ do: "note", turn, text: draft.text }))],
  });
}

/** @param {Row} row */
function openFigures({ turn, tiles, score, computed }) {
  const draft = { score: String(score), rack: tiles };
  async function save() {
    const own = draft.score.trim() ? wholeNumber(draft.score) : computed;
    if (draft.rack !== tiles) await tryEdit(() => ({ do: "rack", turn, rack: draft.rack.replace(/\s/g, "") }));
    if (own !== score) await tryEdit(() => ({ do: "score", turn, points: own === computed ? null : own }));
  }
  openDialog({
    title: `Turn ${turn}`,
    body: () => [
      textField(`Score (by the rules, ${computed})`, draft, "score", { inputmode: "numeric", autofocus: true }),
      scene().family === "crossword" &&
        textField("Rack, with ? for a blank", draft, "rack", {
          class: { letters: true },
          autocapitalize: "characters",
        }),
    ],
    submit: ["Save", save],
  });
}

/** @param {number} turn */
function openBonus(turn) {
  const draft = { points: "5" };
  const save = () => {
    const bonus = Math.min(Math.max(wholeNumber(draft.points), 0), 10_000);
    return tryEdit(() => ({ do: "bonus", turn, points: bonus }));
  };
  openDialog({
    title: "The play stood",
    body: () => textField("Points for the challenge, or 0", draft, "points", { inputmode: "numeric", autofocus: true }),
    submit: ["Save", save],
  });
}

/** @param {Row} row */
function openTurn(row) {
  const { turn, move, notes } = row;
  const mayCorrect = !scene().is_dealt;
  const isPlay = mayCorrect && move?.kind === "play";
  openDialog({
    title: `Turn ${turn}: ${deed(row)}`,
    body: () =>
      menu([
        mayCorrect && ["Correct the move", () => goTo(turn, undefined, "correct")],
        mayCorrect && [
          scene().family === "crossword" ? "Correct its score or rack" : "Correct its score",
          () => openFigures(row),
        ],
        [notes.length ? "Edit the note" : "Add a note", () => openNote(turn, notes)],
        ["Try another move", () => goTo(turn)],
        isPlay && ["It was challenged off", () => edit({ do: "withdraw", turn }, "The play is taken off.")],
        isPlay && ["It was challenged, and stood", () => openBonus(turn)],
        mayCorrect && ["Insert a move before it", () => goTo(turn, undefined, "insert")],
        mayCorrect && ["Remove this turn", () => edit({ do: "remove", turn }, `Turn ${turn} is removed.`)],
      ]),
  });
}

/** @param {Row} row */
function rowView(row) {
  const now = scene();
  const { turn, seat, move, tiles, score, computed, total, notes } = row;
  const details = [who(now, seat), move && tiles, score !== computed && `${computed} by the rules`];
  return h(
    "li",
    h(
      "div.turn",
      h(
        "button.step",
        {
          type: "button",
          onclick: () => goTo(turn + 1),
          "aria-current": Boolean(move) && turn === now.turn - 1,
          class: { later: turn >= now.turn },
        },
        h(`span.ply.seat-${seat}`, move ? turn : ""),
        h("span.grow", h("strong", deed(row)), h("small", details.filter(Boolean).join(" · "))),
        h("span.score", row.kind !== "resigned" && signed(score)),
        h("span.score.faint", points(total)),
      ),
      move ? iconButton("more", `Change turn ${turn}`, () => openTurn(row)) : h("span.spacer.narrow"),
    ),
    notes.map((note) => h("p.note", note)),
  );
}

export function sheetView() {
  const { rows, variations, notes, line } = scene();
  const branch = (/** @type {Scene["variations"][number]} */ { number, turn, moves }) =>
    h(
      "li",
      h(
        "button.step",
        { type: "button", onclick: () => goTo(turn + 1, number), "aria-current": number === line },
        h("span.ply", turn),
        h("span.grow", moves.map(moveName).join(", ") || "Another ending"),
      ),
    );
  return [
    notes.map((note) => h("p.note", note)),
    line > 0 &&
      h(
        "div.buttons.padded",
        button(
          "Make this the game",
          () => edit({ do: "promote" }, "This line is now the game, and the old one a variation."),
          { class: { grow: true } },
        ),
        button("Delete variation", () => edit({ do: "discard" }, "The variation is deleted."), {
          class: { grow: true },
        }),
      ),
    rows.length ? h("ol.rows#moves", { "aria-label": "Moves" }, rows.map(rowView)) : h("p.empty", "No moves yet."),
    variations.length > 0 && [h("h3.padded", "Variations"), h("ul.rows#variations", variations.map(branch))],
  ];
}

let followed = "";

/** Keeps the turn in view in sight in the list. Called after each drawing. */
export function followTurn() {
  const row = document.querySelector("#moves [aria-current=true]");
  const key = row?.checkVisibility?.() === false ? "" : (row?.textContent ?? "");
  if (key && key !== followed) row?.scrollIntoView({ block: "nearest" });
  followed = key;
}
