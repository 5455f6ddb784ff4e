// How games, moves and figures are put into words.

import type { Graded, Listed, Move, Row, Scene, Square } from "../desk/types";

const GAMES: Record<string, string> = { superscrabble: "Super Scrabble", wwf: "Words With Friends" };

const MISTAKES: Record<string, string> = {
  "wrong-challenge": "A wrong challenge",
  phony: "Challenged off",
  "missed-bingo": "Missed a bingo",
  exchange: "To play or to exchange",
  score: "Too few points",
  leave: "A poor leave",
  strategy: "Strategy",
};

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const gameName = (kind: string) => GAMES[kind] ?? capitalised(kind);

/** Of a set such as `wordfeud-dutch`. */
export const tilesName = (name: string) => `${name.split("-").map(capitalised).join(" ")} tiles`;

/** A tile's letters, without the marks that only a notation needs. */
export const lettersOf = (label: string) => label.replace(/[[\]?]/g, "").toUpperCase();

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Joins the parts that are there. */
export const joined = (parts: unknown[], separator = " · ") => parts.filter(Boolean).join(separator);

export function columnName(column: number): string {
  return (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

export const squareName = ({ row, column }: Square) => `${columnName(column)}${row + 1}`;

export function moveName({ kind, at, word, count }: Move) {
  if (kind === "pass") return "Pass";
  if (kind === "exchange") return `Exchange ${word || count}`;
  if (kind === "vowel" || kind === "consonant") return `Draw a ${kind}`;
  return at ? `${at} ${word}` : word;
}

/** A figure with its sign, and with none if it rounds to nothing. */
export function signed(value: number, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return `${Number(size) === 0 ? "" : value < 0 ? "−" : "+"}${size}`;
}

export const points = (value: number) => String(value).replace("-", "−");

export const percent = (share: number, digits = 0) => `${Math.abs(100 * share).toFixed(digits)}%`;

/** A chance that is only estimated never reads as a certainty. */
export const estimate = (chance: number) => (chance > 0.999 ? ">99.9%" : chance < 0.001 ? "<0.1%" : percent(chance, 1));

/** Whether a name only stands in for one. */
export const isNameless = (name: string) => /^(Player \d|You|Opponent( \d)?)$/.test(name);

interface Seating {
  players: string[];
  me: number | null;
}

const isYou = ({ players, me }: Seating, seat: number) => seat === me || players[seat] === "You";

export const who = (game: Seating, seat: number) => (isYou(game, seat) ? "You" : game.players[seat]);

/** `your` is for the middle of a sentence. */
export const whose = (game: Seating, seat: number, your: "Your" | "your" = "Your") =>
  isYou(game, seat) ? your : `${game.players[seat]}’s`;

export function result(game: Seating & { scores: number[]; winner: number | null; rows?: Row[] }) {
  const { scores, winner } = game;
  if (scores.length === 1) return `Finished with ${points(scores[0])}`;
  if (winner === null) return "A tie";
  const resigned = game.rows?.find((row) => row.kind === "resigned");
  if (resigned) return `${who(game, winner)} won: ${who(game, resigned.seat).replace(/^You$/, "you")} resigned`;
  const margin = scores[winner] - Math.max(...scores.filter((_, seat) => seat !== winner));
  return `${who(game, winner)} won${margin > 0 ? ` by ${margin}` : ""}`;
}

/** What a game is called if its user has not named it. */
export function usualTitle({ players, me }: Seating, kind: string) {
  const others = players.filter((_, seat) => seat !== me);
  return players.length < 2 ? gameName(kind) : others.join(me === null ? " v " : ", ");
}

export const sceneTitle = (scene: Scene) =>
  scene.title ?? (scene.duplicate ? "Duplicate" : usualTitle(scene, scene.game));

export function listedTitle({ title, summary, me, name }: Listed) {
  if (title || !summary) return title ?? name;
  // A game that came from elsewhere has the name that it was saved under.
  const isNamedByUser = !/-[0-9a-f]{8}$/.test(name);
  if (isNamedByUser && me === null && summary.players.every(isNameless)) return name;
  return summary.is_duplicate ? "Duplicate" : usualTitle({ ...summary, me }, summary.kind);
}

/** The game, its words and its tiles. */
export const sceneFacts = ({ game, list, family, tile_set }: Scene) =>
  joined([gameName(game), list, family === "crossword" && tilesName(tile_set ?? "english")]);

export const mistakeName = ({ mistake, phonies }: Graded) =>
  phonies.length ? `${phonies.join(", ")} is no word` : (MISTAKES[mistake ?? ""] ?? "A mistake");

/** What a move gave up. */
export function lossOf({ chance_lost, equity_lost }: Graded) {
  const chance = chance_lost >= 0.001 && `${percent(chance_lost, 1)} of the chance to win`;
  const loss = joined([equity_lost >= 0.5 && counted(Math.round(equity_lost), "point"), chance], " and ");
  return loss && `about ${loss}`;
}

/** A clock's face, such as `24:59`, or `−0:05` in overtime. */
export function clockFace(milliseconds: number) {
  const seconds = Math.ceil(Math.abs(milliseconds) / 1000);
  return `${milliseconds < 0 ? "−" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** `seconds` are since 1970. */
export function ago(seconds: number) {
  const minutes = Math.floor((Date.now() / 1000 - seconds) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(1000 * seconds).toLocaleDateString("en", { day: "numeric", month: "short" });
}

export function eventName({ kind, move, tiles }: Row) {
  const names = {
    move: move && moveName(move),
    lost_turn: "Lost a turn",
    withdrawn: "Challenged off",
    bonus: "Bonus for a challenge",
    gained: `Gains for ${tiles}`,
    lost: `Loses for ${tiles}`,
    overtime: "Overtime",
    resigned: "Resigned",
  };
  return names[kind];
}
