// Moves and boards as the protocol writes them. Whether they are legal is for the engine to say.

/** @param {number} column */
export const columnName = (column) => (column < 26 ? "" : "A") + String.fromCharCode(65 + (column % 26));

/** @param {Square} square */
export const squareName = ({ row, column }) => columnName(column) + (row + 1);

/**
 * @param {Square} a
 * @param {Square} b
 */
export const isSame = (a, b) => a.row === b.row && a.column === b.column;

/** @param {Face[]} faces */
export const writeTiles = (faces) => faces.map((face) => face.label).join("");

/** @param {string} label */
export const letters = (label) => label.replace(/[[\]]/g, "");

/** @param {string} move */
export function spoken(move) {
  if (move.startsWith("ex.")) return `exchange ${move.slice(3)}`;
  if (move.startsWith("play.")) return move.slice(5);
  return /^[A-Z]+\.([A-E][1-5])+$/.test(move) ? move.split(".")[0] : move.replace(".", " ");
}

/**
 * What a move would put on the board, or which squares it would use.
 * @param {string} move
 * @param {Scene} scene
 * @returns {Mark[]}
 */
export function marksOf(move, scene) {
  const [first, second = ""] = move.split(".");
  if (scene.family === "letterpress") {
    const names = second.match(/../g) ?? [];
    return names.map((name, at) => ({
      row: Number(name[1]) - 1,
      column: name.charCodeAt(0) - 65,
      order: at + 1,
    }));
  }
  const number = first.match(/\d+/);
  if (!number || scene.family !== "crossword") return [];
  const isDown = number.index !== 0;
  const column = scene.board.findIndex((_, at) => columnName(at) === first.replace(number[0], ""));
  const marks = (second.match(/\[.*?\]|./gu) ?? []).map((label, at) => {
    const known = scene.unseen.find(([face]) => face.label === label)?.[0];
    const face = known ?? { label, value: 0, blank: true };
    return { row: Number(number[0]) - 1 + (isDown ? at : 0), column: column + (isDown ? 0 : at), face };
  });
  return marks.filter(({ row, column }) => !scene.board[row][column].tile);
}

/**
 * The play that puts down these tiles, if they make one unbroken line.
 * @param {Mark[]} placed
 * @param {Scene} scene
 */
export function writePlay(placed, scene) {
  /** @param {Square} square */
  const label = (square) =>
    (placed.find((mark) => isSame(mark, square))?.face ?? scene.board[square.row]?.[square.column]?.tile)
      ?.label;
  /** @param {boolean} isDown */
  const along = (isDown) => {
    /** @param {number} step */
    const at = (step) => ({
      row: placed[0].row + (isDown ? step : 0),
      column: placed[0].column + (isDown ? 0 : step),
    });
    let start = 0;
    while (label(at(start - 1))) start -= 1;
    /** @type {Square[]} */
    const squares = [];
    while (label(at(start + squares.length))) squares.push(at(start + squares.length));
    const [{ row, column }] = squares;
    const isWhole =
      squares.length > 1 && placed.every((mark) => squares.some((square) => isSame(mark, square)));
    return isWhole
      ? `${isDown ? squareName(squares[0]) : row + 1 + columnName(column)}.${squares.map(label).join("")}`
      : undefined;
  };
  return along(false) ?? along(true);
}

/** @param {(string | undefined)[][]} labels */
export const writeBoard = (labels) =>
  labels
    .map((row) =>
      row
        .map((label) => label ?? ".")
        .join("")
        .replace(/\.+/g, (gap) => String(gap.length)),
    )
    .join("/");

/** @param {GameEvent} event */
export const moveOf = ({ deed }) => (typeof deed === "string" ? undefined : deed.move);
