// What the desk answers; `src/web/desk` has the other side of each. Seats count from 0, and turns from 1.

export interface Square {
  row: number;
  column: number;
}
export interface Face {
  label: string;
  value: number;
  blank?: boolean;
}
export interface Cell {
  tile?: Face;
  premium?: [number, number];
  owner?: number;
  defended?: boolean;
  fresh?: boolean;
}

export interface Move {
  /** Only ever sent back. */
  text: string;
  kind: "play" | "claim" | "spell" | "exchange" | "vowel" | "consonant" | "pass";
  at: string | null;
  word: string;
  count: number;
  tiles: (Square & Face)[];
}

export interface Row {
  turn: number;
  seat: number;
  kind: "move" | "withdrawn" | "bonus" | "gained" | "lost" | "overtime" | "resigned";
  move: Move | null;
  tiles: string;
  score: number;
  computed: number;
  total: number;
  notes: string[];
}

export interface Spot {
  game: string;
  revision?: string;
  line?: number;
  turn?: number;
}

export interface Scene {
  name: string;
  revision: string;
  title: string | null;
  family: "crossword" | "letterpress" | "backwords";
  game: string;
  board: Cell[][];
  racks: Face[][];
  held: number[];
  rack_size: number;
  bag: number;
  unseen: [Face, number][];
  may_exchange: boolean;
  turns_left?: number | null;
  list: string;
  missing_list: string | null;
  tile_set: string | null;
  position: string;
  players: string[];
  me: number | null;
  computers: number[];
  is_dealt: boolean;
  viewer: number;
  scores: number[];
  mover: number;
  over: boolean;
  winner: number | null;
  played: string[];
  may_challenge: boolean;
  may_revert: boolean;
  is_held_unknown: boolean;
  line: number;
  turn: number;
  turns: number;
  rows: Row[];
  variations: { number: number; turn: number; moves: Move[] }[];
  notes: string[];
  remarks: string[];
  duplicate?: DuplicateSheet;
}

export interface DuplicateSheet {
  turns: { rack: string; top: Move; score: number; answers: ({ move: Move; score: number; bad: boolean } | null)[] }[];
  tops: number;
  players: { name: string; total: number; percentage: number | null; has_answered: boolean }[];
}

export interface Put extends Square {
  label: string;
  blank: boolean;
}
export type Attempt =
  | { tiles: Put[] }
  | { path: Square[] }
  | { word: string[] }
  | { exchange: string[] }
  | { swap: number }
  | { move: string };

export interface Trial {
  move: Move | null;
  problem: string | null;
  offers_blank: boolean;
  score: number;
  bonus: number;
  words: { word: string; score: number; is_listed: boolean | null }[];
  leave: string | null;
}

export interface Found {
  move: Move;
  score: number;
  leave: string;
  equity: number;
  chance: number | null;
  spread: number | null;
  line: Move[];
  draws: [wins: string[], ties: string[], losses: string[]] | null;
}

export interface Findings {
  mode: string;
  depth: number;
  nodes: number;
  milliseconds: number;
  is_proven: boolean;
  candidates: Found[];
}

export interface Explanation {
  summary?: string[];
  reasons: string[];
  /** The move that it is compared with. */
  other: Move | null;
  heat: number[][] | null;
  replies: { move: Move; score: number; share: number }[];
  parts: [name: string, points: number][];
}

export interface Inference {
  odds: { tile: string; chance: number; usual: number }[];
  leaves: [leave: string, chance: number][];
}
export interface LookedUp {
  words: string[];
  unknown?: string[];
  definitions?: Record<string, string>;
}

export interface Summary {
  kind: string;
  players: string[];
  scores: number[];
  mover: number;
  over: boolean;
  winner: number | null;
  is_duplicate: boolean;
}
export interface Listed {
  name: string;
  title: string | null;
  me: number | null;
  changed: number;
  summary: Summary | null;
  error: string | null;
}

export interface Home {
  games: Listed[];
  deleted: Listed[];
  kinds: string[];
  lists: { name: string; tiles: string; may_remove: boolean }[];
  usual_list: string;
  tile_sets: string[];
  problem: string | null;
  settings: {
    banned: Record<string, string[]>;
    allowed: Record<string, string[]>;
    preferences: Record<string, unknown>;
  };
}

export interface Graded {
  turn: number;
  seat: number;
  move: Move;
  /** The mover's chance of winning after it. */
  chance: number | null;
  best: Move | null;
  chance_lost: number;
  equity_lost: number;
  mistake: string | null;
  phonies: string[];
  /** Whether a search would give it one. */
  is_due: boolean;
}

export interface Season {
  games: {
    name: string;
    opponents: string[];
    score: number;
    opponent_score: number;
    result: string;
    luck: number | null;
    mistakes: number;
    equity_lost: number;
  }[];
  summary: string[];
  worst: { name: string; turn: Graded }[];
  missed_bingos: { name: string; turn: Graded }[];
  /** The turns that are still to be graded. */
  due: { game: string; turn: number }[];
}

export interface Puzzle {
  game: string;
  turn: number;
  played: Move;
}
export interface Solved {
  verdict: "best" | "good" | "wrong";
  best: Move;
  reasons: string[];
}


export type Setup =
  | { set: "tile"; row: number; column: number; label: string | null; blank: boolean }
  | { set: "premium"; row: number; column: number; premium: [number, number] }
  | { set: "score"; seat: number; points: number }
  | { set: "mover"; seat: number }
  | { set: "held"; held: number[] }
  | { set: "turns_left"; turns: number }
  | { set: "list"; list: string }
  | { set: "letters"; letters: string }
  | { set: "owner"; row: number; column: number; owner: number | null }
  | { set: "played"; words: string };

export type Edit =
  | { do: "play" | "correct" | "insert"; attempt: Attempt }
  | { do: "explore"; moves: string[] }
  | { do: "remove" | "withdraw"; turn: number }
  | { do: "take_back" | "challenge" | "promote" | "discard" | "revert" }
  | { do: "rack"; turn: number; rack: string }
  | { do: "score"; turn: number; points: number | null }
  | { do: "total"; seat: number; points: number }
  | { do: "name"; seat: number; name: string }
  | { do: "me"; seat: number | null }
  | { do: "note"; turn: number; text: string }
  | { do: "bonus"; turn: number; points: number }
  | { do: "resign"; seat: number }
  | { do: "setup"; setup: Setup };

export type Way = "follow" | "computer" | "duplicate";
export type Verdict = "banned" | "allowed" | "listed";

export type Request =
  | { ask: "home" }
  | { ask: "prefer"; preferences: Record<string, unknown> }
  | {
      ask: "new";
      kind: string;
      list: string;
      way: Way;
      players: string[];
      me: number;
      strength: number;
      challenge_rule: string;
      letters: string | null;
    }
  | { ask: "import"; text?: string; kind: string; list: string }
  | { ask: "export"; game: string; format: "gcg" | "json" }
  | { ask: "rename"; game: string; title: string }
  | { ask: "delete"; game: string }
  | { ask: "undelete"; game: string }
  | { ask: "forget"; game: string }
  | { ask: "show"; spot: Spot }
  | { ask: "edit"; spot: Spot; edit: Edit }
  | { ask: "try"; spot: Spot; attempt: Attempt; is_correction: boolean }
  | { ask: "analyse"; spot: Spot; milliseconds?: number }
  | { ask: "choose"; spot: Spot }
  | { ask: "explain"; spot: Spot; move: string; other?: string }
  | { ask: "infer"; spot: Spot }
  | { ask: "words"; spot: Spot; look_up: string; text: string }
  | { ask: "review"; spot: Spot; turn?: number }
  | { ask: "season" }
  | { ask: "puzzles" }
  | { ask: "solve"; spot: Spot; attempt?: Attempt }
  | { ask: "judge"; list: string; word: string; verdict: Verdict }
  | { ask: "upload"; piece: string; is_first: boolean }
  | { ask: "add_list"; file: string; name: string; tiles: string | null; encoding: string | null; no_names: boolean; fits: boolean }
  | { ask: "remove_list"; list: string }
  | { ask: "backup" }
  | { ask: "restore" };

export interface Answers {
  home: Home;
  new: Scene;
  import: Scene;
  export: string;
  delete: string;
  show: Scene;
  edit: Scene;
  try: Trial;
  analyse: Findings;
  choose: string;
  explain: Explanation;
  infer: Inference;
  words: LookedUp;
  review: Graded[];
  season: Season;
  puzzles: Puzzle[];
  solve: Solved;
  add_list: { name: string; words: number; tiles: string | null; remarks: string[] };
  backup: string;
  restore: { games: number; lists: number; remarks: string[] };
}
