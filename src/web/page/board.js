// The board, with whatever is laid over it: a move, a line of play, or a heat map.

import { redraw } from "./app.js";
import { h } from "./dom.js";
import { entry, isSame, tapSquare } from "./entry.js";
import { lettersOf, percent, squareName } from "./phrases.js";
import { scene, table } from "./table.js";

/** Squares smaller than this are zoomed into at the first tap. */
const SMALLEST_PX = 19;

export const board = {
  isZoomed: false,
  /** A move that the mouse is over. @type {Move | undefined} */
  pointed: undefined,
  /** The moves that follow the chosen one, as far as they are shown. @type {Move[]} */
  line: [],
};

/**
 * @param {Face} face
 * @param {string} [selector]
 * @param {Record<string, any>} [props]
 */
export function tile({ label, value, blank }, selector = "span", props = {}) {
  const letters = lettersOf(label);
  const classes = { blank, long: letters.length > 1, ...props.class };
  return h(`${selector}.tile`, { ...props, class: classes, "data-value": value > 0 && !blank && value }, letters);
}

/** @param {[number, number]} premium */
export const premiumName = ([letter, word]) => `${letter > 1 ? `${letter}L` : ""}${word > 1 ? `${word}W` : ""}`;

/** @param {[number, number]} premium */
export const premiumClass = ([letter, word]) =>
  word > 1 ? `word-${Math.min(word, 4)}` : `letter-${Math.min(letter, 4)}`;

/** @param {[number, number]} premium */
export const premiumWords = ([letter, word]) =>
  [letter > 1 && `letter times ${letter}`, word > 1 && `word times ${word}`].filter(Boolean).join(", ");

/** The tiles that lie over the board, by square, each with the number of its move or of its letter. */
function overlay() {
  const { unseen, family } = scene();
  /** @type {Map<string, Face & {order?: number, isLater?: boolean}>} */
  const tiles = new Map();
  const valueOf = (/** @type {string} */ label) => unseen.find(([face]) => face.label === label)?.[0].value ?? 0;
  const shown = (!entry.placed.length && board.pointed) || entry.chosen;
  const judged = (/** @type {Put} */ put) =>
    entry.trial?.move?.tiles.find((own) => isSame(own, put) && lettersOf(own.label) === lettersOf(put.label));
  const first =
    shown?.tiles ??
    entry.placed.map((put) => ({ ...put, value: valueOf(put.label), blank: put.blank || judged(put)?.blank }));
  const moves = family === "crossword" && !board.pointed ? [first, ...board.line.map((move) => move.tiles)] : [first];
  moves.forEach((own, ply) =>
    own.forEach((face, at) => {
      const order = family === "letterpress" ? at + 1 : moves.length > 1 ? ply + 1 : undefined;
      if (!tiles.has(squareName(face))) tiles.set(squareName(face), { ...face, order, isLater: ply % 2 === 1 });
    }),
  );
  return tiles;
}

/** @param {EventTarget | null} target */
export function squareOf(target) {
  const data = target instanceof Element && /** @type {HTMLElement | null} */ (target.closest(".cell"))?.dataset;
  return data ? { row: Number(data.row), column: Number(data.column) } : undefined;
}

/** @param {MouseEvent} event */
function onclick({ target }) {
  const square = squareOf(target);
  if (!square) return;
  const width = /** @type {Element} */ (target).closest(".cell")?.clientWidth ?? 0;
  if (width < SMALLEST_PX && matchMedia("(pointer: coarse)").matches) board.isZoomed = true;
  tapSquare(square);
}

export function toggleZoom() {
  board.isZoomed = !board.isZoomed;
  redraw();
}

/** @param {number[][]} [heat] for each square, the share of replies that cover it */
export function boardView(heat) {
  const { board: cells, family, players } = scene();
  const [laid, isCrossword] = [overlay(), family === "crossword"];
  const hottest = Math.max(0.1, ...(heat?.flat() ?? []));
  const isEmpty = cells.every((row) => row.every((cell) => !cell.tile));

  /**
   * @param {Cell} cell
   * @param {Square} square
   */
  function cellView({ tile: own, premium, owner, defended, fresh }, square) {
    const name = squareName(square);
    const over = isCrossword && own ? undefined : laid.get(name);
    const share = own || over ? 0 : (heat?.[square.row]?.[square.column] ?? 0);
    const face = own ?? over;
    const isCursor = isSame(entry.cursor, square);
    const spoken = [
      name,
      face ? `${face.blank ? "blank " : ""}${lettersOf(face.label)}` : premium && premiumWords(premium),
      owner !== undefined && `${defended ? "defended" : "held"} by ${players[owner]}`,
      over && "in the move",
      share >= 0.01 && `covered by ${percent(share)} of replies`,
    ];
    const classes = {
      [premium ? premiumClass(premium) : "plain"]: true,
      cursor: isCursor,
      down: isCursor && entry.isDown,
      hot: share >= 0.01,
      centre: isEmpty && square.row === cells.length >> 1 && square.column === cells[0].length >> 1,
    };
    const tileClasses = {
      fresh: fresh && table.mode !== "setup",
      laid: over,
      later: over?.isLater,
      [`owner-${owner}`]: owner !== undefined,
      defended,
    };
    return h(
      `div.cell#square-${name}`,
      {
        role: "gridcell",
        "aria-label": spoken.filter(Boolean).join(", "),
        "data-row": square.row,
        "data-column": square.column,
        "data-premium": premium && premiumName(premium),
        class: classes,
        vars: share >= 0.01 ? { heat: String(share / hottest) } : undefined,
      },
      face &&
        tile(isCrossword ? face : { ...face, value: 0 }, "span", {
          class: tileClasses,
          "aria-hidden": true,
          "data-order": over?.order,
        }),
    );
  }

  const names = (/** @type {string} */ side, /** @type {Child[]} */ labels) =>
    isCrossword &&
    h(
      `div.names.${side}`,
      { "aria-hidden": true },
      labels.map((label) => h("span", label)),
    );
  const grid = h(
    "div.grid#board",
    {
      role: "grid",
      tabindex: 0,
      "aria-label": "Board",
      "aria-activedescendant": entry.cursor && `square-${squareName(entry.cursor)}`,
      onclick,
    },
    cells.map((own, row) =>
      h(
        "div",
        { role: "row" },
        own.map((cell, column) => cellView(cell, { row, column })),
      ),
    ),
  );
  return h(
    `div.frame.${family}`,
    {
      class: { zoomed: board.isZoomed && isCrossword, heated: heat },
      vars: { columns: String(cells[0].length), rows: String(cells.length) },
    },
    h(
      "div.board",
      names(
        "top",
        cells[0].map((_, column) => squareName({ row: 0, column }).slice(0, -1)),
      ),
      names(
        "side",
        cells.map((_, row) => row + 1),
      ),
      grid,
    ),
  );
}

let followed = "";

/** Keeps the cursor, or else the move, in view on a board that is zoomed. Called after each drawing. */
export function followCursor() {
  const cell =
    document.querySelector(".zoomed .cursor") ?? document.querySelector(".zoomed .laid, .zoomed .fresh")?.parentElement;
  const frame = document.querySelector(".zoomed");
  if (frame && cell && cell.id !== followed) {
    const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
    // The board moves only when it must, as a finger is on its way to the next square.
    const shift = (/** @type {number} */ at, /** @type {number} */ size) =>
      !followed || at < inner.width / 2 || at > size - 1.5 * inner.width ? at - size / 2 + inner.width / 2 : 0;
    frame.scrollBy(shift(inner.left - outer.left, outer.width), shift(inner.top - outer.top, outer.height));
  }
  followed = cell?.id ?? "";
}
