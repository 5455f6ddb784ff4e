// Both keyboards: the real one, and the one on the screen, which has just the game's own tiles.

import { redraw } from "./app.js";
import { isDialogOpen } from "./dialog.js";
import { button, focusOn, h, icon } from "./dom.js";
import {
  attempt,
  centre,
  clear,
  commit,
  editRack,
  entry,
  erase,
  mayEditRack,
  setUp,
  tapSquare,
  turnCursor,
  type,
  typeBlank,
} from "./entry.js";
import { lettersOf } from "./phrases.js";
import { goTo, scene, table } from "./table.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const alphabet = () =>
  scene()
    .unseen.map(([face]) => face)
    .filter((face) => face.label !== "?");

/**
 * Types the tile that a key means. A key that makes one tile with the last, as H after C in
 * Spanish, replaces that.
 * @param {string} key
 * @param {boolean} blank
 */
function typeKey(key, blank) {
  const letter = key.toUpperCase();
  if (scene().family !== "crossword") return type(letter);
  const find = (/** @type {(letters: string) => boolean} */ test) =>
    alphabet().find((face) => test(lettersOf(face.label)));
  const last = entry.target === "board" && entry.placed.at(-1);
  const joined = last && find((letters) => letters === lettersOf(last.label) + letter);
  if (joined) erase();
  const bare = letter.normalize("NFD")[0];
  const face =
    joined ||
    [letter, bare].map((own) => find((letters) => letters === own)).find(Boolean) ||
    find((letters) => letters.startsWith(letter));
  if (face) type(face.label, blank || Boolean(joined && last && last.blank));
}

/** @param {[number, number]} step */
function moveCursor([rows, columns]) {
  const from = entry.cursor ?? centre();
  const next = entry.cursor ? { row: from.row + rows, column: from.column + columns } : from;
  if (entry.target === "rack") clear();
  if (scene().board[next.row]?.[next.column]) entry.cursor = next;
  redraw();
}

/**
 * Returns whether the key meant anything.
 * @param {KeyboardEvent} event
 */
function press({ key, shiftKey, target }) {
  const element = /** @type {HTMLElement} */ (target);
  const { family, board } = scene();
  const isOnControl = Boolean(element.closest("button, a"));
  const isOnBoard = board.length > 0 && (element.id === "board" || element === document.body);
  const history = { PageUp: -1, PageDown: 1, "[": -1, "]": 1 }[key];
  if (history && !table.examiner && !scene().duplicate) void goTo((turn) => turn + history);
  else if (key in ARROWS && isOnBoard) moveCursor(ARROWS[key]);
  else if (key === "Escape") {
    entry.hasKeys = false;
    clear();
  } else if (key === "Backspace" || key === "Delete") erase();
  else if (key === "?" || key === "*") typeBlank();
  else if (key === "/" && mayEditRack()) editRack();
  else if (key === "Enter" && attempt() && (!isOnControl || element.closest(".rack"))) void commit();
  else if (key === "Enter" && entry.target === "rack" && !isOnControl) clear();
  else if (key === " " && isOnBoard) {
    if (family === "crossword" && !entry.brush) turnCursor();
    else tapSquare(entry.cursor ?? centre());
  } else if (/^[012]$/.test(key) && family === "letterpress" && table.mode === "setup" && entry.cursor) {
    void setUp({ set: "owner", ...entry.cursor, owner: key === "0" ? null : Number(key) - 1 });
  } else if (/^\p{L}$/u.test(key)) {
    // With Caps Lock a letter is a capital too, so only Shift itself asks for a blank.
    typeKey(key, shiftKey);
    focusOn("#board");
  } else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select");
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && event.key.length > 1);
  if (table.scene && !isDialogOpen() && !isTyping && !isShortcut && press(event)) event.preventDefault();
});

export function keysView() {
  const isOnBoard = entry.target === "board";
  const hide = () => {
    entry.hasKeys = false;
    if (isOnBoard) redraw();
    else clear();
  };
  const control = (/** @type {string} */ label) => ({ "aria-label": label, title: label, class: { control: true } });
  return h(
    "div.keys",
    // A tap must leave the focus where the real keyboard needs it.
    { role: "group", "aria-label": "Letters", onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    alphabet().map((face) => button(lettersOf(face.label), () => type(face.label))),
    button("?", typeBlank, { ...control("Blank"), "aria-pressed": entry.isBlankNext }),
    isOnBoard &&
      button(
        icon(entry.isDown ? "down" : "across"),
        turnCursor,
        control(entry.isDown ? "Down; turn to across" : "Across; turn to down"),
      ),
    button(icon("erase"), erase, control("Erase")),
    button(icon("hide"), hide, control("Hide the letters")),
  );
}
