// The real keyboard.

import { lettersOf } from "../app/phrases";
import { Laying } from "./entry/laying";
import { RackEntry } from "./entry/rack";
import { SetupEntry } from "./entry/setup";
import type { Table } from "./table";

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const STEPS: Record<string, number> = { PageUp: -1, PageDown: 1, "[": -1, "]": 1 };

export const focusBoard = () => document.getElementById("board")?.focus({ preventScroll: true });

/** Types the tile that a key means. A key that makes one tile with the last, as H after C in Spanish, replaces that. */
function typeKey({ scene, entry }: Table, key: string, isBlank: boolean) {
  const letter = key.toUpperCase();
  if (scene.family !== "crossword") return entry.type(letter);
  const find = (test: (letters: string) => boolean) => scene.unseen.find(([{ label }]) => test(lettersOf(label)))?.[0];
  const last = entry instanceof Laying ? entry.lastTyped : undefined;
  const joined = last && find((letters) => letters === lettersOf(last.label) + letter);
  if (joined) {
    entry.erase();
    return entry.type(joined.label, isBlank || last.blank);
  }
  const face =
    find((letters) => letters === letter) ??
    find((letters) => letters === letter.normalize("NFD")[0]) ??
    find((letters) => letters.startsWith(letter));
  if (face) entry.type(face.label, isBlank);
}

function moveCursor(table: Table, [rows, columns]: [number, number]) {
  const from = table.entry.cursor;
  const next = from ? { row: from.row + rows, column: from.column + columns } : table.centre;
  if (table.cellAt(next)) table.entry.moveCursor(next);
}

/** Returns whether the key meant anything. */
function press(table: Table, { key, shiftKey }: KeyboardEvent, target: Element) {
  const { entry, scene } = table;
  const isOnControl = Boolean(target.closest("button, a, summary, input"));
  const isOnBoard = scene.board.length > 0 && (target.id === "board" || target === document.body);
  if (key in STEPS && !table.examiner && !scene.duplicate) void table.goTo((turn) => turn + STEPS[key]);
  else if (key in ARROWS && isOnBoard) moveCursor(table, ARROWS[key]);
  else if (key === "Escape") table.clear();
  else if (key === "Backspace" || key === "Delete") entry.erase();
  else if (key === "?" || key === "*") entry.typeBlank();
  else if (key === "/" && table.mayEditRack) table.editRack();
  else if (key === "Enter" && entry instanceof RackEntry && !isOnControl) void entry.finish();
  else if (key === "Enter" && entry.attempts.length && (!isOnControl || target.closest(".tiles"))) void table.commit();
  else if (key === " " && isOnBoard) entry.pressSpace();
  else if (/^[012]$/.test(key) && scene.family === "letterpress" && entry instanceof SetupEntry) {
    entry.colour(key === "0" ? null : Number(key) - 1);
  } else if (/^\p{L}$/u.test(key)) {
    // With Caps Lock a letter is a capital too, so only Shift itself asks for a blank.
    typeKey(table, key, shiftKey);
    focusBoard();
  } else return false;
  return true;
}

/** Gives the keys to a game. Returns the way to stop. */
export function listenToKeys(table: Table) {
  function listener(event: KeyboardEvent) {
    const target = event.target instanceof Element ? event.target : document.body;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && event.key.length > 1);
    if (!table.screen.dialog && !isShortcut && press(table, event, target)) event.preventDefault();
  }
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}
