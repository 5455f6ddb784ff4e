// Letterpress: a grid to set up and analyse, or a game against the computer.

import { cursor, drawBoard, overlay } from "./board.js";
import { analyse, isHinted } from "./candidates.js";
import { byId, enable, field, onClick, setField } from "./dom.js";
import { option } from "./engine.js";
import { isSame, squareName } from "./notation.js";
import { deal } from "./play.js";
import { sound } from "./sound.js";
import { act, answer, chosenWords, computerOf, freshSeed, play, scene } from "./table.js";

const [LETTERS, OWNERS, MOVER, PLAYED] = [0, 1, 2, 4];
const game = () => [option("Game", "letterpress"), ...chosenWords()];

/** @type {Square[]} */
let path = [];
let position = "";

/** @param {Square} square */
const letterOn = ({ row, column }) => scene.board[row][column].tile?.label ?? "";
const canPlay = () => !scene.over && computerOf(scene) !== scene.mover;

/** @param {Square[]} squares */
function spell(squares) {
  path = squares;
  overlay.placed = path.map((square, at) => ({ ...square, order: at + 1 }));
  byId("word").textContent = path.map(letterOn).join("");
  enable({ "press-play": canPlay() && path.length, "press-pass": canPlay() });
  drawBoard();
}

/**
 * Sets the position again, with one of its fields changed.
 * @param {number} at
 * @param {(old: string) => string} edit
 */
function revise(at, edit) {
  void act((scene) => [
    `position fen ${scene.position
      .split(" ")
      .map((text, index) => (index === at ? edit(text) : text))
      .join(" ")}`,
  ]);
}

/**
 * @param {Square} square
 * @param {(owner: string) => string} next
 */
function colour({ row, column }, next) {
  const at = 6 * row + column;
  revise(OWNERS, (owners) => owners.slice(0, at) + next(owners[at]) + owners.slice(at + 1));
}

/** @param {Square} square */
function touch({ row, column }) {
  if (field("colouring").checked) return colour({ row, column }, (owner) => "12."[".12".indexOf(owner)]);
  const others = path.filter((square) => !isSame(square, { row, column }));
  sound("tile");
  spell(others.length < path.length ? others : [...path, { row, column }]);
}

const submit = () =>
  void (canPlay() && path.length && play(`${path.map(letterOn).join("")}.${path.map(squareName).join("")}`));

/** @type {Activity} */
export default {
  fresh: () => [...game(), freshSeed(), "position startpos"],
  touch,
  key(key) {
    if (key === " ") return touch(cursor);
    if (key === "Enter") return submit();
    if (key === "Escape" || key === "Backspace") return spell(key === "Escape" ? [] : path.slice(0, -1));
    if ("012".includes(key)) return colour(cursor, () => key.replace("0", "."));
    const squares = scene.board.flatMap((cells, row) => cells.map((_, column) => ({ row, column })));
    const free = squares.filter(
      (square) => letterOn(square) === key.toUpperCase() && !path.some((used) => isSame(used, square)),
    );
    const isMine = (/** @type {Square} */ { row, column }) =>
      scene.board[row][column].owner === scene.mover || scene.board[row][column].defended;
    const square = free.find((square) => !isMine(square)) ?? free[0];
    if (square) spell([...path, square]);
    sound(square ? "tile" : "refused");
  },
  draw(scene) {
    const fields = scene.position.split(" ");
    setField("grid", fields[LETTERS].replaceAll("/", " "));
    setField("press-mover", fields[MOVER]);
    setField("played", fields[PLAYED].replace("-", "").replaceAll(",", " "));
    spell(position === scene.position ? path : []);
    position = scene.position;
  },
  async think(scene, isCurrent) {
    const wantsWords = computerOf(scene) === undefined || isHinted(scene);
    if (!(await answer(scene, isCurrent)) && wantsWords) await analyse(scene, isCurrent);
  },
};

field("grid").oninput = field("grid").onchange = (event) => {
  const typed = field("grid").value.replace(/[\s/]/g, "");
  if (typed.length === 25 || event.type === "change")
    revise(LETTERS, () => typed.match(/.{1,5}/g)?.join("/") ?? "-");
};
field("played").onchange = () =>
  revise(
    PLAYED,
    () =>
      field("played")
        .value.trim()
        .split(/[\s,]+/)
        .join(",") || "-",
  );
field("press-mover").onchange = () => revise(MOVER, () => field("press-mover").value);
onClick({
  "press-play": submit,
  "press-pass": () => void play("pass"),
  "press-clear": () => spell([]),
  "press-grid": () => void act([...game(), freshSeed(), "position startpos"]),
  "press-deal": () => void act([...game(), ...deal()]),
});
