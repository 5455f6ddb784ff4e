// The move that is being put together, and the tiles that are typed onto a rack or a first position.

import { redraw, toast } from "./app.js";
import { Refusal, ask, complain } from "./desk.js";
import { focusOn } from "./dom.js";
import { lettersOf } from "./phrases.js";
import { sound } from "./sound.js";
import { edit, isAtEnd, isRackKnown, mayMove, scene, spot, table } from "./table.js";

/** The scores that earn a fanfare. */
const GOOD = { crossword: 40, letterpress: 8, backwords: 400 };
/** A second press within this time is the rest of a double click, and no second turn. */
const DOUBLE_CLICK_MS = 450;

export const entry = {
  /** Where a letter goes. @type {"board" | "rack" | "exchange"} */
  target: "board",
  /** @type {Square | undefined} */
  cursor: undefined,
  isDown: false,
  /** On a crossword board, or the squares of a word in Letterpress. @type {Put[]} */
  placed: [],
  /** Places on the rack: those to exchange, or those of a word in Backwords. @type {number[]} */
  picked: [],
  /** A move from a list. @type {Move | undefined} */
  chosen: undefined,
  /** What the desk makes of all that. @type {Trial | undefined} */
  trial: undefined,
  /** The rack, in the order that its user has given it. @type {Face[]} */
  rack: [],
  isBlankNext: false,
  /** Whether the keys on the screen are out. */
  hasKeys: false,
  /** In the first position, the premium that a tap paints. @type {[number, number] | undefined} */
  brush: undefined,
};

/**
 * @param {Square | undefined} one
 * @param {Square | undefined} other
 */
export const isSame = (one, other) => one?.row === other?.row && one?.column === other?.column;

/** @param {Square} square */
const cellAt = ({ row, column }) => scene().board[row]?.[column];

/** @param {Square} square */
const placedAt = (square) => entry.placed.find((put) => isSame(put, square));

export const mayEditRack = () =>
  !scene().is_dealt && !scene().over && scene().viewer === scene().mover && !table.examiner;

/** @returns {Attempt | undefined} */
export function attempt() {
  const labels = entry.picked.map((at) => entry.rack[at].label);
  if (entry.chosen) return { move: entry.chosen.text };
  if (labels.length) return entry.target === "exchange" ? { exchange: labels } : { word: labels };
  if (!entry.placed.length) return undefined;
  return scene().family === "crossword" ? { tiles: entry.placed } : { path: entry.placed };
}

let trials = 0;

function changed() {
  const [own, number] = [attempt(), ++trials];
  if (!own) entry.trial = undefined;
  redraw();
  if (!own) return;
  ask({ ask: "try", spot: spot(), attempt: own, is_correction: table.mode !== "play" }).then(
    (trial) => {
      if (number === trials) entry.trial = trial;
      redraw();
    },
    (error) => (error instanceof Refusal && error.kind === "stale" ? undefined : complain(error)),
  );
}

export function clear() {
  Object.assign(entry, { placed: [], picked: [], chosen: undefined, isBlankNext: false, target: "board" });
  changed();
}

/** @param {Move | undefined} move */
export function choose(move) {
  clear();
  Object.assign(entry, { chosen: move, cursor: undefined, hasKeys: false, trial: undefined });
  changed();
}

table.observers.push((now, before) => {
  // The tiles that stay keep their order, and new ones follow.
  const fresh = [...now.racks[now.viewer]];
  const stays = (/** @type {Face} */ { label }) => {
    const at = fresh.findIndex((face) => face.label === label);
    return at < 0 ? [] : fresh.splice(at, 1);
  };
  const old = before?.name === now.name ? entry.rack : [];
  entry.rack = [...old.flatMap(stays), ...fresh];
  const isSameTurn = before?.name === now.name && before.line === now.line && before.turn === now.turn;
  if (isSameTurn && before.revision === now.revision) return changed();
  const hasSameRack = old.length === entry.rack.length && !fresh.length;
  if (isSameTurn && (table.mode === "setup" || before.mover === now.mover)) {
    if (!hasSameRack) Object.assign(entry, { picked: [], chosen: undefined });
    if (entry.target === "rack" && isRackKnown()) Object.assign(entry, { target: "board", hasKeys: false });
    return changed();
  }
  clear();
  Object.assign(entry, { cursor: undefined, hasKeys: false, brush: undefined });
  if (now.mover === now.me && table.mode === "play" && isAtEnd() && mayEditRack() && !isRackKnown()) editRack();
});

export function editRack() {
  clear();
  Object.assign(entry, { target: "rack", hasKeys: true, cursor: undefined });
}

/** @param {(labels: string[]) => string[]} revise */
function reviseRack(revise) {
  void edit((now) => {
    const labels = revise(entry.rack.map((face) => face.label));
    return labels.length > now.held[now.mover] ? undefined : { do: "rack", turn: now.turn, rack: labels.join("") };
  });
}

/**
 * The square so many steps on from another, if the board has it.
 * @param {Square} square
 * @param {number} steps
 */
function step({ row, column }, steps) {
  const next = entry.isDown ? { row: row + steps, column } : { row, column: column + steps };
  return cellAt(next) && next;
}

/** The first square from this one on that is empty. @param {Square | undefined} square */
function freeFrom(square) {
  while (square && (cellAt(square).tile || placedAt(square))) square = step(square, 1);
  return square;
}

export const centre = () => ({ row: scene().board.length >> 1, column: scene().board[0].length >> 1 });

/** The places on the rack of the tiles that are in the move. */
export function usedPlaces() {
  const shown = entry.trial?.move ?? entry.chosen;
  const used = [...entry.picked];
  if (scene().viewer !== scene().mover) return used;
  const tiles = shown?.kind === "play" ? shown.tiles.filter((tile) => !cellAt(tile).tile) : entry.placed;
  for (const { label, blank } of tiles) {
    const at = entry.rack.findIndex((face, at) => !used.includes(at) && face.label === (blank ? "?" : label));
    if (at >= 0) used.push(at);
  }
  return used;
}

/**
 * @param {string} label
 * @param {boolean} blank
 */
function put(label, blank) {
  const from = entry.cursor ?? centre();
  if (table.mode === "setup") {
    void setUp({ set: "tile", ...from, label, blank });
    entry.cursor = step(from, 1) || from;
    return redraw();
  }
  // People type a whole word, with the letters that it plays through.
  const through = !blank && cellAt(from).tile;
  if (through && lettersOf(through.label) === lettersOf(label)) {
    entry.cursor = step(from, 1) || from;
    return redraw();
  }
  const square = freeFrom(from);
  if (!square) return sound("refused");
  entry.placed = [...entry.placed, { ...square, label, blank }];
  Object.assign(entry, { chosen: undefined, cursor: step(square, 1) || square });
  sound("tile");
  changed();
}

/** In Letterpress, adds a square to the word or takes it out. @param {Square} square */
function toggle(square) {
  const others = entry.placed.filter((put) => !isSame(put, square));
  entry.placed = placedAt(square) ? others : [...others, { ...square, label: "", blank: false }];
  entry.chosen = undefined;
  sound("tile");
  changed();
}

/** A letter from either keyboard. @param {string} label a tile's own */
export function type(label, blank = false) {
  const { family, board, mover } = scene();
  [blank, entry.isBlankNext] = [blank || entry.isBlankNext, false];
  if (entry.target === "rack") return reviseRack((labels) => [...labels, label]);
  if (family === "crossword" && table.mode === "setup") return put(label, blank);
  if (!mayMove() || table.mode === "setup") return;
  if (entry.target === "exchange" || family === "backwords") {
    const at = entry.rack.findIndex((face, at) => face.label === label && !entry.picked.includes(at));
    return at < 0 ? sound("refused") : tapRack(at);
  }
  if (family === "crossword") return put(label, blank);
  const squares = board.flatMap((cells, row) => cells.map((cell, column) => ({ row, column, cell })));
  const free = squares.filter((square) => square.cell.tile?.label === label && !placedAt(square));
  const best = free.find(({ cell }) => cell.owner !== mover && !cell.defended) ?? free[0];
  return best ? toggle({ row: best.row, column: best.column }) : sound("refused");
}

export function typeBlank() {
  if (entry.target !== "board") return type("?");
  entry.isBlankNext = !entry.isBlankNext;
  redraw();
}

export function erase() {
  if (entry.target === "rack") return reviseRack((labels) => labels.slice(0, -1));
  if (table.mode === "setup") {
    if (!entry.cursor || scene().family !== "crossword") return;
    const square = cellAt(entry.cursor).tile ? entry.cursor : step(entry.cursor, -1) || entry.cursor;
    entry.cursor = square;
    return void setUp({ set: "tile", ...square, label: null, blank: false });
  }
  const last = entry.placed.at(-1);
  if (last) entry.cursor = { row: last.row, column: last.column };
  Object.assign(entry, { placed: entry.placed.slice(0, -1), picked: entry.picked.slice(0, -1), chosen: undefined });
  changed();
}

/** Edits the first position. Several such edits may be on their way at once. @param {object} setup */
export const setUp = (setup) => edit(() => ({ do: "setup", setup }));

export function turnCursor() {
  entry.isDown = !entry.isDown;
  // After one tile, the word can still go either way.
  if (entry.placed.length === 1) entry.cursor = step(entry.placed[0], 1) || entry.cursor;
  redraw();
}

/** @param {Square} square */
export function tapSquare(square) {
  const { family, players } = scene();
  const [wasThere, own] = [isSame(entry.cursor, square), placedAt(square)];
  if (entry.target !== "board") clear();
  entry.cursor = square;
  redraw();
  if (family === "letterpress" && table.mode === "setup") {
    const next = (cellAt(square).owner ?? -1) + 1;
    return void setUp({ set: "owner", ...square, owner: next < players.length ? next : null });
  }
  if (table.mode === "setup" && entry.brush) return void setUp({ set: "premium", ...square, premium: entry.brush });
  if (table.mode !== "setup" && !mayMove()) return;
  if (family === "letterpress") return toggle(square);
  entry.hasKeys = table.mode !== "play" || !isRackKnown();
  if (own && !isRackKnown())
    entry.placed = entry.placed.map((put) => (put === own ? { ...put, blank: !put.blank } : put));
  else if (own) entry.placed = entry.placed.filter((put) => put !== own);
  else if (wasThere) turnCursor();
  if (own && !isRackKnown()) entry.cursor = step(entry.placed[entry.placed.length - 1], 1) || square;
  entry.chosen = undefined;
  changed();
}

/**
 * @param {number} at a place on the rack
 * @param {Square} [square] where it was dropped
 */
export function tapRack(at, square) {
  const { label } = entry.rack[at];
  if (entry.target === "rack") return reviseRack((labels) => labels.filter((_, other) => other !== at));
  if (!mayMove() || scene().viewer !== scene().mover) return;
  if (entry.chosen) clear();
  if (entry.target === "exchange" || scene().family === "backwords") {
    entry.picked = entry.picked.includes(at) ? entry.picked.filter((other) => other !== at) : [...entry.picked, at];
    sound("tile");
    return changed();
  }
  if (usedPlaces().includes(at)) return;
  if (!square && !entry.cursor) return toast("Tap the square where the word starts, and then its tiles.");
  const last = entry.placed.at(-1);
  if (square && last && (square.row === last.row) !== (square.column === last.column))
    entry.isDown = square.column === last.column;
  entry.cursor = freeFrom(square ?? entry.cursor) ?? entry.cursor;
  if (label !== "?") return put(label, false);
  Object.assign(entry, { isBlankNext: true, hasKeys: true });
  redraw();
}

/**
 * @param {number} from
 * @param {number} to
 */
export function moveOnRack(from, to) {
  entry.rack.splice(to, 0, ...entry.rack.splice(from, 1));
  entry.picked = [];
  changed();
}

export function shuffle() {
  const keyed = entry.rack.map((face) => ({ face, key: Math.random() }));
  [entry.rack, entry.picked] = [keyed.sort((a, b) => a.key - b.key).map(({ face }) => face), []];
  changed();
}

export function startExchange() {
  clear();
  Object.assign(entry, { target: "exchange", cursor: undefined, hasKeys: false });
}

let isCommitting = false;
let committed = -Infinity;

/**
 * Makes a move: this one, or else the one that has been put together.
 * @param {Attempt} [given]
 */
export async function commit(given) {
  const own = given ?? attempt();
  const isRepeat = given && "move" in given && given.move === "pass" && performance.now() - committed < DOUBLE_CLICK_MS;
  if (!own || isCommitting || isRepeat || !mayMove()) return;
  const { mode, examiner } = table;
  const score = given ? 0 : (entry.trial?.score ?? 0);
  isCommitting = true;
  try {
    if (examiner) return await examiner(own).catch(complain);
    const news = { correct: "The move is corrected.", insert: "The move is inserted." }[String(mode)];
    table.mode = "play";
    const next = await edit({ do: mode, attempt: own }, news);
    if (!next) return void (table.mode = mode);
    sound(next.over ? "end" : score >= GOOD[next.family] ? "good" : "tile");
    if (matchMedia("(pointer: fine)").matches) focusOn("#board");
  } finally {
    [isCommitting, committed] = [false, given ? performance.now() : -Infinity];
  }
}
