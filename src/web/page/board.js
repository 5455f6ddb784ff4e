// Draws the board, and keeps its cursor.

import { byId, field, make } from "./dom.js";
import { columnName, isSame, letters, squareName } from "./notation.js";
import { activity, painters, scene } from "./table.js";

export const cursor = { row: 7, column: 7, isDown: false };
/**
 * What is drawn over the game: the player's own tiles, and a move that is pointed at.
 * @type {{placed: Mark[], pointed: Mark[]}}
 */
export const overlay = { placed: [], pointed: [] };

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Face} face
 * @param {string} [name] its tag and classes
 */
export function tile(face, name = "span") {
  const text = face.label === "?" ? "" : letters(face.label).toUpperCase();
  const element = make(`${name}.tile${face.blank ? ".blank" : ""}`, text);
  if (face.value && scene.family !== "letterpress") element.append(make("sub", String(face.value)));
  return element;
}

/**
 * @param {Cell} cell
 * @param {Square} square
 */
function drawCell(cell, square) {
  const [placed, pointed] = [overlay.placed, overlay.pointed].map((marks) =>
    marks.find((mark) => isSame(mark, square)),
  );
  const [mark, element] = [placed ?? pointed, make("div.square")];
  const face = mark?.face ?? cell.tile;
  const [letter, word] = cell.premium ?? [1, 1];
  const premium = word > 1 ? `${word}W` : letter > 1 ? `${letter}L` : "";
  Object.assign(element.dataset, {
    square: squareName(square),
    row: square.row,
    column: square.column,
    premium,
  });
  element.append(face ? tile(face) : premium);
  if (mark?.order) element.append(make("span.order", String(mark.order)));
  const states = {
    placed,
    pointed: !placed && pointed,
    fresh: cell.fresh,
    defended: cell.defended,
    cursor: isSame(cursor, square),
  };
  for (const [name, state] of Object.entries(states)) element.classList.toggle(name, Boolean(state));
  if (cell.owner !== undefined) element.classList.add(`owner${cell.owner}`);
  return element;
}

export function drawBoard() {
  const [board, size] = [byId("board"), scene.board.length];
  board.hidden = size === 0;
  board.className = `${scene.family} ${cursor.isDown ? "down" : "across"}`;
  board.style.setProperty("--size", String(size));
  if (size && Math.max(cursor.row, cursor.column) >= size) cursor.row = cursor.column = size >> 1;
  const heading = [make("span"), ...scene.board.map((_, column) => make("span.label", columnName(column)))];
  const rows = scene.board.flatMap((cells, row) => [
    make("span.label", String(row + 1)),
    ...cells.map((cell, column) => drawCell(cell, { row, column })),
  ]);
  board.replaceChildren(...heading, ...rows);
  const held = scene.board[cursor.row]?.[cursor.column]?.tile?.label ?? "empty";
  byId("where").textContent = size
    ? `${squareName(cursor)}, ${held}, ${cursor.isDown ? "down" : "across"}`
    : "";
}

/**
 * Moves the cursor, and says whether there was room.
 * @param {number} rows
 * @param {number} columns
 */
function shift(rows, columns) {
  const hasRoom = Boolean(scene.board[cursor.row + rows]?.[cursor.column + columns]);
  if (hasRoom) [cursor.row, cursor.column] = [cursor.row + rows, cursor.column + columns];
  return hasRoom;
}

/** @param {number} count squares along the direction of typing */
export const advance = (count) => (cursor.isDown ? shift(count, 0) : shift(0, count));

export function turnCursor() {
  cursor.isDown = !cursor.isDown;
  drawBoard();
}

/**
 * @param {Element | null} element
 * @returns {Square | undefined}
 */
export function squareOf(element) {
  const data = /** @type {HTMLElement | null | undefined} */ (element?.closest(".square"))?.dataset;
  return data && { row: Number(data.row), column: Number(data.column) };
}

/** Keys go to a hidden field, which also brings up a phone's keyboard. */
export const focusBoard = () => field("keys").focus({ preventScroll: true });

field("keys").onkeydown = (event) => {
  const isNamed = ["Enter", "Escape", "Backspace", "Delete"].includes(event.key);
  if (!scene || !(isNamed || event.key in ARROWS)) return;
  event.preventDefault();
  if (isNamed) return activity.key(event.key);
  shift(...ARROWS[event.key]);
  drawBoard();
};
field("keys").oninput = () => {
  const typed = field("keys").value;
  field("keys").value = "";
  for (const key of scene ? typed : "") activity.key(key);
};
byId("board").onclick = (event) => {
  const square = squareOf(/** @type {Element} */ (event.target));
  if (!square) return;
  const again = isSame(cursor, square);
  Object.assign(cursor, square);
  // On a phone, a keyboard is wanted only where there are no tiles to touch.
  if (!matchMedia("(pointer: coarse)").matches || !activity.touch) focusBoard();
  if (activity.touch) activity.touch(square, again);
  else if (again) cursor.isDown = !cursor.isDown;
  drawBoard();
};
painters.push(() => {
  overlay.pointed = [];
  drawBoard();
});
