// The JSON of `view` and `game grade`, as protocol.md describes it, and the page's own shapes.

interface Face {
  label: string;
  value: number;
  blank?: boolean;
}
interface Cell {
  tile?: Face;
  premium?: [number, number];
  owner?: number;
  defended?: boolean;
  fresh?: boolean;
}
interface GameEvent {
  player: number;
  rack?: string;
  deed: { move?: string; leftover?: string } | "withdrawn" | "bonus" | "time";
  score: number;
  total: number;
  notes?: string[];
}
interface GameRecord {
  lexicon?: string;
  start?: string;
  players: { nickname: string; name: string }[];
  events: GameEvent[];
  resigned?: number;
  dealer?: { computer: number | null; strength: number };
}
interface Scene {
  family: "crossword" | "letterpress" | "backwords";
  game: string;
  lexicon: string;
  position: string;
  board: Cell[][];
  racks: Face[][];
  held: number[];
  scores: number[];
  rack_size: number;
  bag: number;
  unseen: [Face, number][];
  mover: number;
  over: boolean;
  winner: number | null;
  may_exchange: boolean;
  turn: number;
  is_other_line: boolean;
  record: GameRecord;
}
interface Finding {
  move: string;
  chance: number | null;
  equity: number;
}
interface GradedTurn {
  turn: number;
  player: number;
  move: string;
  ungraded: string | null;
  grade: {
    played: Finding;
    best: Finding;
    chance_lost: number;
    equity_lost: number;
    mistake: string | null;
  } | null;
}

interface Square {
  row: number;
  column: number;
}
/** A square with something drawn over it: a tile, or its place in a word. */
interface Mark extends Square {
  face?: Face;
  order?: number;
}
interface Breakdown {
  score: number;
  bingo: number;
  leave: string;
  words: { word: string; score: number; factor: number; letters: string[] }[];
}

/** One tab of the page. */
interface Activity {
  /** The commands that start it, when no game of it was saved. */
  fresh(): string[];
  draw(scene: Scene): void;
  /** Work that follows a change, for as long as `isCurrent` says so. */
  think(scene: Scene, isCurrent: () => boolean): Promise<void>;
  /** A character or a named key, typed at the board. */
  key(key: string): void;
  touch?(square: Square, again: boolean): void;
  /** Whether the saved game stays as it is while another line is tried. */
  keepsMainLine?: boolean;
}
