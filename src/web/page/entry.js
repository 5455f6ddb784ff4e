// The rack, and laying its tiles on a crossword board by typing, dragging or touching.

import { advance, cursor, drawBoard, overlay, squareOf, tile, turnCursor } from "./board.js";
import { byId, enable, field, fill, make, onClick, say } from "./dom.js";
import { after, ask, stop, valueOf } from "./engine.js";
import { isSame, writePlay, writeTiles } from "./notation.js";
import { sound } from "./sound.js";
import { computerOf, painters, play, scene, unlessLost } from "./table.js";

/** How far a pointer must move, in pixels, before a touch is a drag. */
const DRAG = 6;

/** @typedef {{face: Face, mark?: Mark, isChosen?: boolean}} Held a tile of the rack, perhaps on the board */
/** @type {Held[]} */
let rack = [];
let [position, isExchanging] = ["", false];

const canLay = () => ["play", "review"].includes(document.body.dataset.activity ?? "") && !scene.over;
const isMyTurn = () =>
  canLay() && (computerOf(scene) !== scene.mover || document.body.dataset.activity === "review");
const currentPlay = () => (overlay.placed.length ? writePlay(overlay.placed, scene) : undefined);

/** @param {Square} square */
const isFree = (square) =>
  !scene.board[square.row][square.column].tile && !overlay.placed.some((mark) => isSame(mark, square));

function draw() {
  overlay.placed = rack.flatMap((held) => held.mark ?? []);
  const tiles = rack.map((held, at) => {
    const element = tile(held.face, `button${held.mark ? ".gone" : ""}`);
    element.ariaLabel = `${held.face.label}, tile ${at + 1}`;
    element.ariaPressed = isExchanging ? String(Boolean(held.isChosen)) : null;
    element.onclick = () => touchTile(held);
    element.onpointerdown = (event) => drag(event, held);
    return element;
  });
  fill("rack", tiles);
  byId("submit").textContent = isExchanging ? "Exchange these" : "Play";
  byId("exchange").ariaPressed = String(isExchanging);
  const isReady = isExchanging ? rack.some((held) => held.isChosen) : overlay.placed.length;
  enable({ submit: isMyTurn() && isReady, pass: isMyTurn(), exchange: isMyTurn() && scene.may_exchange });
  drawBoard();
}

/** Shows what the tiles on the board would score. */
async function preview() {
  const move = currentPlay();
  if (!move || !isMyTurn())
    return say(overlay.placed.length > 1 && !move ? "the tiles are not in one unbroken line" : "");
  stop();
  const verdict = after(await ask([`check ${move}`]), `info check move ${move}`) ?? "";
  if (move !== currentPlay()) return;
  if (verdict.startsWith("illegal")) return say(verdict.slice("illegal ".length));
  byId("submit").textContent = `Play for ${valueOf(verdict, "score")}`;
  say(verdict.split(" words ")[1]?.replaceAll(" ", ", ").replaceAll(":", " ") ?? "");
}

function changed() {
  draw();
  preview().catch(unlessLost);
}

/** @returns {Promise<string>} */
function askLetter() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("blank"));
  field("blank-letter").value = "";
  field("blank-letter").oninput = () => dialog.close();
  dialog.showModal();
  return new Promise((done) => (dialog.onclose = () => done(field("blank-letter").value.trim())));
}

/**
 * @param {Held} held
 * @param {Square} square
 * @param {string} letter what a blank stands for
 */
function lay(held, { row, column }, letter) {
  held.mark = {
    row,
    column,
    face: held.face.blank ? { ...held.face, label: letter.toLowerCase() } : held.face,
  };
  overlay.placed.push(held.mark);
  Object.assign(cursor, { row, column });
  while (!isFree(cursor) && advance(1));
  sound("tile");
  changed();
}

/**
 * @param {Held} held
 * @param {Square} square
 */
async function drop(held, square) {
  const letter = held.face.blank ? (held.mark?.face?.label ?? (await askLetter())) : held.face.label;
  if (letter && isFree(square)) lay(held, square, letter);
}

/** @param {Held} held */
function touchTile(held) {
  if (!canLay()) return;
  if (isExchanging) held.isChosen = !held.isChosen;
  else if (held.mark) held.mark = undefined;
  else while (!isFree(cursor) && advance(1));
  if (isExchanging || overlay.placed.length > rack.filter((other) => other.mark).length) changed();
  else void drop(held, { ...cursor });
}

/**
 * @param {PointerEvent} start
 * @param {Held} held
 */
function drag(start, held) {
  if (!canLay() || isExchanging) return;
  const ghost = make("div.ghost", tile(held.mark?.face ?? held.face));
  document.onpointermove = ({ clientX, clientY }) => {
    if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > DRAG) document.body.append(ghost);
    ghost.style.translate = `${clientX}px ${clientY}px`;
  };
  document.onpointerup = document.onpointercancel = ({ clientX, clientY, type }) => {
    document.onpointermove = document.onpointerup = document.onpointercancel = null;
    if (!ghost.isConnected) return;
    ghost.remove();
    const target = type === "pointerup" ? document.elementFromPoint(clientX, clientY) : null;
    const square = squareOf(target);
    if (square) return void drop(held, square);
    const place = [...byId("rack").children].findIndex((child) => child.contains(target));
    if (place >= 0) rack.splice(place, 0, ...rack.splice(rack.indexOf(held), 1));
    held.mark = undefined;
    changed();
  };
}

export function recall() {
  rack = rack.map(({ face }) => ({ face }));
  isExchanging = false;
  changed();
}

function submit() {
  const chosen = rack.filter((held) => held.isChosen).map((held) => held.face);
  const move = isExchanging ? `ex.${writeTiles(chosen)}` : currentPlay();
  if (move && isMyTurn()) void play(move);
  else sound("refused");
}

/**
 * A letter takes its tile, or else a blank. With Shift it takes a blank first.
 * @param {string} key
 */
export function key(key) {
  if (key === " ") return turnCursor();
  if (key === "Enter") return submit();
  if (key === "Escape") return recall();
  if (!canLay()) return;
  if (key === "Backspace" || key === "Delete") {
    const last = rack
      .filter((held) => held.mark)
      .sort(({ mark: a = cursor }, { mark: b = cursor }) => a.row + a.column - b.row - b.column)
      .pop();
    if (last?.mark) [cursor.row, cursor.column, last.mark] = [last.mark.row, last.mark.column, undefined];
    return changed();
  }
  const free = rack.filter((held) => !held.mark && !held.isChosen);
  const [lettered, blank] = [key.toUpperCase(), "?"].map((label) =>
    free.find((held) => held.face.label === label),
  );
  if (isExchanging) return lettered && touchTile(lettered);
  // The letter of a tile that is played through may be typed or not.
  const through = scene.board[cursor.row][cursor.column].tile;
  if (through?.label.toUpperCase() === key.toUpperCase()) return void (advance(1), drawBoard());
  while (!isFree(cursor) && advance(1));
  const held = key === key.toLowerCase() ? (lettered ?? blank) : (blank ?? lettered);
  if (!held || !isFree(cursor) || !/\p{L}/u.test(key)) return sound("refused");
  const square = { ...cursor };
  lay(held, square, key);
  Object.assign(cursor, square);
  advance(1);
  drawBoard();
}

/**
 * @param {Square} square
 * @param {boolean} again
 */
export function touch(square, again) {
  const held = rack.find(({ mark }) => mark && isSame(mark, square));
  if (held) touchTile(held);
  else if (again) turnCursor();
}

byId("board").onpointerdown = (event) => {
  const square = squareOf(/** @type {Element} */ (event.target));
  const held = square && rack.find(({ mark }) => mark && isSame(mark, square));
  if (held) drag(event, held);
};
onClick({
  submit,
  recall,
  pass: () => void play("pass"),
  shuffle() {
    rack = rack
      .map((held) => /** @type {const} */ ([Math.random(), held]))
      .sort((a, b) => a[0] - b[0])
      .map((pair) => pair[1]);
    draw();
  },
  exchange() {
    const wasExchanging = isExchanging;
    recall();
    isExchanging = !wasExchanging;
    draw();
    say(isExchanging ? "choose the tiles to exchange" : "");
  },
});
painters.push((scene) => {
  if (scene.family !== "crossword") return void (position = "");
  const computer = computerOf(scene);
  const faces = scene.racks[computer === scene.mover ? 1 - computer : scene.mover];
  // The player's order is kept for as long as the tiles are the same.
  const sorted = (/** @type {Face[]} */ some) =>
    some
      .map((face) => face.label)
      .sort()
      .join();
  const kept =
    sorted(faces) === sorted(rack.map((held) => held.face)) ? rack.map((held) => held.face) : faces;
  if (position !== scene.position)
    [position, rack, isExchanging] = [scene.position, kept.map((face) => ({ face })), false];
  draw();
});
