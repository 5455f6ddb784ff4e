// How games, moves and figures are put into words.

/** @type {Record<string, string>} */
const GAMES = { superscrabble: "Super Scrabble", wwf: "Words With Friends" };

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} kind */
export const gameName = (kind) => GAMES[kind] ?? capitalised(kind);

/** @param {string} name such as `wordfeud-dutch` */
export const tilesName = (name) => `${name.split("-").map(capitalised).join(" ")} tiles`;

/** A tile's letters, without the marks that only a notation needs. @param {string} label */
export const lettersOf = (label) => (label === "?" ? "" : label.replace(/[[\]?]/g, "").toUpperCase());

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Square} square */
export function squareName({ row, column }) {
  const letter = (/** @type {number} */ number) => String.fromCharCode(65 + number);
  return `${column < 26 ? "" : letter(Math.floor(column / 26) - 1)}${letter(column % 26)}${row + 1}`;
}

/** @param {Move} move */
export function moveName({ kind, at, word, count }) {
  if (kind === "pass") return "Pass";
  if (kind === "exchange") return `Exchange ${word || count}`;
  if (kind === "vowel" || kind === "consonant") return `Draw a ${kind}`;
  return at ? `${at} ${word}` : word;
}

/**
 * A figure with its sign, and with none if it rounds to nothing.
 * @param {number} value
 * @param {number} [digits]
 */
export function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return `${Number(size) === 0 ? "" : value < 0 ? "−" : "+"}${size}`;
}

/** @param {number} value */
export const points = (value) => String(value).replace("-", "−");

/**
 * @param {number} share
 * @param {number} [digits]
 */
export const percent = (share, digits = 0) => `${Math.abs(100 * share).toFixed(digits)}%`;

/**
 * @param {{players: string[], me: number | null}} game
 * @param {number} seat
 */
const isYou = ({ players, me }, seat) => seat === me || players[seat] === "You";

/**
 * @param {{players: string[], me: number | null}} game
 * @param {number} seat
 */
export const whose = (game, seat) => (isYou(game, seat) ? "Your" : `${game.players[seat]}’s`);

/**
 * @param {{players: string[], me: number | null}} game
 * @param {number} seat
 */
export const who = (game, seat) => (isYou(game, seat) ? "You" : game.players[seat]);

/** @param {{players: string[], me: number | null, scores: number[], winner: number | null, rows?: Row[]}} game */
export function result(game) {
  const { scores, winner } = game;
  if (scores.length === 1) return `Finished with ${points(scores[0])}`;
  if (winner === null) return "A tie";
  const resigned = game.rows?.find((row) => row.kind === "resigned");
  if (resigned) return `${who(game, winner)} won: ${who(game, resigned.seat).replace(/^You$/, "you")} resigned`;
  const margin = scores[winner] - Math.max(...scores.filter((_, seat) => seat !== winner));
  return `${who(game, winner)} won${margin > 0 ? ` by ${margin}` : ""}`;
}

/** What a game is called if its user has not named it. @param {{players: string[], me: number | null, kind: string}} game */
export function usualTitle({ players, me, kind }) {
  const others = players.filter((_, seat) => seat !== me);
  return players.length < 2 ? gameName(kind) : others.join(me === null ? " v " : ", ");
}

/** @param {number} seconds since 1970 */
export function ago(seconds) {
  const minutes = Math.floor((Date.now() / 1000 - seconds) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(1000 * seconds).toLocaleDateString("en", { day: "numeric", month: "short" });
}
