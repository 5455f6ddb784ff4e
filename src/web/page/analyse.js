// Analyse: a position that is typed straight onto the board, or pasted.

import { advance, cursor, drawBoard, turnCursor } from "./board.js";
import { analyse } from "./candidates.js";
import { byId, field, onClick, setField } from "./dom.js";
import { option } from "./engine.js";
import { writeBoard, writeTiles } from "./notation.js";
import { act, chosenWords } from "./table.js";

/** Whether `?` was typed, which makes the next letter a blank. */
let isBlankNext = false;

export const chosenGame = () => [option("Game", field("game").value), ...chosenWords()];

/**
 * Sets the position again, with some of the fields of its CGP changed.
 * @param {(fields: string[], scene: Scene) => void} edit
 */
function revise(edit) {
  void act((scene) => {
    const fields = scene.position.replace(/ turns \d;/, "").split(" ");
    fields[1] = `${writeTiles(scene.racks[scene.mover])}/`;
    edit(fields, scene);
    return [`position cgp ${fields.join(" ")}`];
  });
}

/** @param {string | undefined} label */
function put(label) {
  const { row, column } = cursor;
  revise((fields, scene) => {
    const labels = scene.board.map((cells) => cells.map((cell) => cell.tile?.label));
    labels[row][column] = label;
    fields[0] = writeBoard(labels);
  });
}

/** @type {Activity} */
export default {
  fresh: () => [...chosenGame(), "position startpos"],
  think: analyse,
  draw(scene) {
    setField("my-rack", writeTiles(scene.racks[scene.mover]));
    setField("my-score", scene.scores[scene.mover]);
    setField("their-score", scene.scores[1 - scene.mover]);
    setField("cgp", scene.position);
  },
  key(key) {
    if (key === " ") return turnCursor();
    if (key === "Enter") return field("my-rack").select();
    if (key === "Backspace") advance(-1);
    if (key === "Backspace" || key === "Delete") put(undefined);
    if (/^\p{L}$/u.test(key)) {
      put(isBlankNext || key !== key.toLowerCase() ? key.toLowerCase() : key.toUpperCase());
      advance(1);
    }
    isBlankNext = key === "?";
    drawBoard();
  },
};

field("my-rack").oninput = () => {
  const rack = field("my-rack").value.replace(/[\s/]/g, "");
  void act([`rack ${rack || "/"}`]);
};
field("my-score").oninput = field("their-score").oninput = () => {
  const scores = ["my-score", "their-score"].map((id) => Math.trunc(Number(field(id).value)));
  revise((fields) => (fields[2] = scores.join("/")));
};
field("cgp").onfocus = () => field("cgp").select();
field("cgp").onchange = () =>
  void act([...chosenGame(), `position cgp ${field("cgp").value.replace(/^\s*(position\s+)?cgp\s/, "")}`]);
field("cgp").onpaste = () => setTimeout(() => field("cgp").blur());

const clear = () => void act([...chosenGame(), "position startpos"]);
onClick({ clear });
byId("game").onchange = () => document.body.dataset.activity === "analyse" && clear();
