// What the desk answers; `src/web/desk` has the other side of each. Seats count from 0, and turns from 1.

interface Square {
  row: number;
  column: number;
}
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

interface Move {
  /** Only ever sent back. */
  text: string;
  kind: "play" | "claim" | "spell" | "exchange" | "vowel" | "consonant" | "pass";
  at: string | null;
  word: string;
  count: number;
  tiles: (Square & Face)[];
}

interface Row {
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

interface Spot {
  game: string;
  revision?: string;
  line?: number;
  turn?: number;
}

interface Scene {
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
  line: number;
  turn: number;
  turns: number;
  rows: Row[];
  variations: { number: number; turn: number; moves: Move[] }[];
  notes: string[];
  remarks: string[];
  duplicate?: DuplicateSheet;
}

interface DuplicateSheet {
  turns: { rack: string; top: Move; score: number; answers: ({ move: Move; score: number; bad: boolean } | null)[] }[];
  tops: number;
  players: { name: string; total: number; percentage: number | null; has_answered: boolean }[];
}

interface Put extends Square {
  label: string;
  blank: boolean;
}
type Attempt =
  | { tiles: Put[] }
  | { path: Square[] }
  | { word: string[] }
  | { exchange: string[] }
  | { swap: number }
  | { move: string };

interface Trial {
  move: Move | null;
  problem: string | null;
  offers_blank: boolean;
  score: number;
  bonus: number;
  words: { word: string; score: number; is_listed: boolean }[];
  leave: string | null;
}

interface Found {
  move: Move;
  score: number;
  leave: string;
  equity: number;
  chance: number | null;
  spread: number | null;
  line: Move[];
  draws: [wins: string[], ties: string[], losses: string[]] | null;
}

interface Findings {
  mode: string;
  depth: number;
  nodes: number;
  milliseconds: number;
  is_proven: boolean;
  candidates: Found[];
}

interface Explanation {
  reasons: string[];
  /** The move that it is compared with. */
  other: Move | null;
  heat: number[][] | null;
  replies: { move: Move; score: number; share: number }[];
  parts: [name: string, points: number][];
}

interface Inference {
  odds: { tile: string; chance: number; usual: number }[];
  leaves: [leave: string, chance: number][];
}
interface LookedUp {
  words: string[];
  unknown?: string[];
  definitions?: Record<string, string>;
}

interface Summary {
  kind: string;
  players: string[];
  scores: number[];
  mover: number;
  over: boolean;
  winner: number | null;
  is_duplicate: boolean;
}
interface Listed {
  name: string;
  title: string | null;
  me: number | null;
  changed: number;
  summary: Summary | null;
  error: string | null;
}

/** The choices for a new game, which are remembered for the next. */
interface Choices {
  kind: string;
  list: string;
  way: "follow" | "computer" | "duplicate";
  seats: number;
  me: number;
  name: string;
  strength: number;
  challenge_rule: string;
}

interface Home {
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
    preferences: { choices?: Partial<Choices>; is_muted?: boolean };
  };
}

interface Graded {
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

interface Season {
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

interface Puzzle {
  game: string;
  turn: number;
  played: Move;
}
interface Solved {
  verdict: "best" | "good" | "wrong";
  best: Move;
  reasons: string[];
}

/** How a transport tells the page of anything but an answer. */
interface Listener {
  hear(message: string): void;
  /** Every request in hand is lost. The text says why, and is empty once all is well again. */
  trouble(text: string): void;
  /** Something that stays true, such as that nothing can be saved. */
  warn(text: string): void;
}

interface Link {
  send(request: { id: number; lane: "quick" | "search"; milliseconds?: number }): void;
  stopSearch(): void;
  /** Where the user's data is, as the end of a sentence. */
  place: string;
}

interface VNode {
  tag: string;
  props: Record<string, any>;
  children: (VNode | string)[];
}
type Child = VNode | string | number | false | null | undefined | Child[];
