// Generated from the Rust types by `cargo test --lib page_types`. Do not edit.
// Seats count from 0, and turns from 1.

export type AddedList = { name: string, words: number, tiles: string | null, remarks: Array<string>, };

/** By the name of a request, what answers it. The others are answered with nothing. */
export type Answers = { home: Home, new: Scene, import: Scene, export: string, delete: string, show: Scene, edit: Scene, try: Trial, analyse: Findings, help: Contribution, pool: Findings, choose: string, explain: Explanation, infer: Inference, weigh: string, words: LookedUp, review: Array<Graded>, season: Season, puzzles: Array<Puzzle>, solve: Solved, add_list: AddedList, backup: string, restore: Restored, };

/** A move as it was given, which is yet to be read in its position. */
export type Attempt = { "move": string } | { "typed": string } | { "tiles": Array<PlacedTile> } | { "path": Array<PlacedTile> } | { "word": Array<string> } | { "exchange": Array<string> } | { "swap": number };

/** A turn of a line of a saved game. */
export type Bookmark = { game: string,
/**
 * The state of the game that the page has seen. Lines are numbered afresh in each.
 */
revision?: string | null,
/**
 * 0 is the main line, and any other the variation of that number.
 */
line?: number | null,
/**
 * From 1, or else the end of the line.
 */
turn?: number | null, };

export type Branch = { number: number, turn: number, moves: Array<Move>, };

/** One square of a board. */
export type Cell = {
/**
 * The tile on it.
 */
tile?: Face,
/**
 * What the square multiplies a letter by, and a word, unless both are 1.
 */
premium?: [number, number],
/**
 * In Letterpress, whose it is.
 */
owner?: number,
/**
 * In Letterpress, whether its owner has all its neighbours too.
 */
defended?: boolean,
/**
 * In the view of a game, whether the last move changed it.
 */
fresh?: boolean, };

/** What it costs to challenge a good word. */
export type ChallengeRule = "void" | "single" | "double" | "triple" | "five_point" | "ten_point";

export type Choices = { kind: string, list: string, way: Way,
/**
 * By seat.
 */
players: Array<string>,
/**
 * Where several people share the device, there is none.
 */
me?: number | null, strength: number, challenge_rule: ChallengeRule,
/**
 * The grid of a game of Letterpress that is played elsewhere.
 */
letters?: string | null,
/**
 * On each person's clock, in a game that is dealt.
 */
minutes?: number | null, };

/** What a search over sampled worlds has to add to another with a different seed. */
export type Contribution = { nodes: number, means: Array<Mean>, };

/** A square that a picture left in doubt. */
export type Doubt = { row: number, column: number,
/**
 * The turn that put its tile down, unless that is of the first position.
 */
turn: number | null, };

/** A play that would gain on the best, with words that an app may refuse. */
export type Doubtful = { move: Move, words: Array<string>, score: number, gain: number, };

/** How well a question was answered. */
export type DrillVerdict = "best" | "good" | "wrong";

export type DueTurn = { game: string, turn: number, };

export type DuplicateAnswer = { move: Move, score: number, bad: boolean, };

/** One player's result in a duplicate game. */
export type DuplicatePlayer = {
/**
 * What the player is called.
 */
name: string,
/**
 * The points of the finished turns.
 */
total: number,
/**
 * That total as a share of the tops, from 0 to 100. There is none until those have scored.
 */
percentage: number | null,
/**
 * Whether the player has answered the turn that is being played.
 */
has_answered: boolean, };

export type DuplicateSheet = { turns: Array<DuplicateTurn>, tops: number, players: Array<DuplicatePlayer>,
/**
 * The plays that the arbiter may still choose in place of the last top, which score the same.
 */
other_tops: Array<Move>, };

export type DuplicateTurn = { rack: string, top: Move, score: number,
/**
 * By player.
 */
answers: Array<DuplicateAnswer | null>, };

/** A change to the open game of a [`Session`](crate::Session), or to what is in view of it. */
export type Edit = { "do": "play", attempt: Attempt, score?: number | null, total?: number | null, } | { "do": "explore", moves: Array<string>, } | { "do": "take_back" } | { "do": "challenge", rule?: ChallengeRule | null, } | { "do": "resign", seat?: number | null, } | { "do": "correct", turn: number, attempt: Attempt, score?: number | null, } | { "do": "insert", turn: number, attempt: Attempt, } | { "do": "remove", turn: number, } | { "do": "rack", turn?: number | null, rack: string, } | { "do": "last_rack", seat: number, rack: string, } | { "do": "score", turn: number, points?: number | null, } | { "do": "total", seat: number, points: number, } | { "do": "withdraw", turn?: number | null, } | { "do": "bonus", turn?: number | null, points: number, } | { "do": "penalty", seat: number, points: number, } | { "do": "name", seat: number, name: string, } | { "do": "add_note", text: string, } | { "do": "note", turn?: number | null, text: string, } | { "do": "count", count: LeftoverCount, } | { "do": "layout", layout: string, } | { "do": "premium", squares: Array<string>, letter: number, word: number, } | { "do": "setup", setup: Setup, } | { "do": "promote" } | { "do": "discard" } | { "do": "answer", player: number, turn?: number | null, attempt: Attempt, } | { "do": "reveal" } | { "do": "top", attempt: Attempt, } | { "do": "go_to", turn?: number | null, } | { "do": "variation", number: number, } | { "do": "back" } | { "do": "revert" };

export type Explanation = {
/**
 * In a player's words.
 */
summary: Array<string>,
/**
 * With the figures.
 */
reasons: Array<string>,
/**
 * The move that it is compared with.
 */
other: Move | null,
/**
 * The parts of its lead over that, in points, each with its name.
 */
parts: Array<[string, number]>,
/**
 * By row and column, the share of replies that cover each square.
 */
heat: Array<Array<number>> | null, replies: Array<Reply>, };

/** What is printed on a tile. */
export type Face = {
/**
 * As a move or a rack writes it: `A`, `[CH]`, `?`, or in lowercase for a played blank.
 */
label: string,
/**
 * Its points.
 */
value: number,
/**
 * Whether it is a blank.
 */
blank?: boolean, };

/** Games that are played on one kind of board. */
export type Family = "crossword" | "letterpress" | "backwords";

export type Findings = { depth: number, milliseconds: number, nodes: number,
/**
 * Whether searches in other worlds would add to it.
 */
is_sampled: boolean, is_proven: boolean, candidates: Array<Found>, worth_a_try: Array<Doubtful>, };

export type Format = "gcg" | "html" | "json";

export type Found = { move: Move, score: number, leave: string, equity: number, chance: number | null, spread: number | null, line: Array<Move>,
/**
 * The draws that win, tie and lose.
 */
draws: [Array<string>, Array<string>, Array<string>] | null, };

/** How a game ended for one player. */
export type GameResult = "win" | "loss" | "tie" | "solo" | "unfinished";

/** One player's part in one game. */
export type GameRow = {
/**
 * The game's place among those given, from 0.
 */
game: number,
/**
 * What the game is called, such as its file.
 */
name: string,
/**
 * The player's seat.
 */
player: number,
/**
 * The names of the others.
 */
opponents: Array<string>,
/**
 * The player's final score.
 */
score: number,
/**
 * The highest of the others'.
 */
opponent_score: number,
/**
 * How it ended.
 */
result: GameResult,
/**
 * The lead that the player gained from the first position to the last.
 */
spread: number,
/**
 * The points that the draws were worth: the player's own, less the mean of the opponents'.
 */
luck: number | null,
/**
 * Whether `luck` covers every player's draws. Where a record lacks racks, it does not.
 */
luck_is_whole: boolean,
/**
 * The rest of the spread.
 */
play: number | null,
/**
 * How many of the player's turns were graded.
 */
graded: number,
/**
 * How many of those were mistakes.
 */
mistakes: number,
/**
 * The chance of winning that the mistakes gave up.
 */
chance_lost: number,
/**
 * The equity that they gave up.
 */
equity_lost: number,
/**
 * The bingos that the player made.
 */
bingos: number,
/**
 * Those that they missed.
 */
missed_bingos: number,
/**
 * Their phonies, whether those stood or not.
 */
phonies: number,
/**
 * The phonies that they let stand.
 */
missed_challenges: number, };

export type Graded = { turn: number, seat: number, move: Move,
/**
 * The mover's chance of winning after it.
 */
chance: number | null,
/**
 * There is none without a grade.
 */
best: Move | null, chance_lost: number, equity_lost: number, mistake: Mistake | null,
/**
 * Whether its figures are of an ending that the search did not prove.
 */
is_unproven: boolean, phonies: Array<string>, is_due: boolean, };

/** All that the first screen shows. */
export type Home = { games: Array<Listed>, deleted: Array<Listed>, kinds: Array<string>, lists: Array<InstalledList>,
/**
 * By kind of game, the list that it has unless another is chosen.
 */
usual_lists: { [key in string]: string }, tile_sets: Array<string>,
/**
 * Why the settings cannot be read.
 */
problem: string | null, settings: Settings, };

/** Reads a picture, a GCG, a record or a position: `text`, or else what was uploaded. */
export type Import = { text?: string | null,
/**
 * The game of a file that does not name its own.
 */
kind: string,
/**
 * It beats the file's own, unless it is `default` or the server's.
 */
list: string,
/**
 * By kind of game, the user's list for a file that names none.
 */
usual_lists: { [key in string]: string },
/**
 * The game that is open, which a picture is tried on first.
 */
open?: string | null, };

export type Inference = { odds: Array<TileOdds>,
/**
 * Each with its chance.
 */
leaves: Array<[string, number]>, };

export type InstalledList = { name: string,
/**
 * The set of tiles that it is played with.
 */
tiles: string, may_remove: boolean, };

/** How the other players' tiles count when one goes out. With two, the margin is the same either way. */
export type LeftoverCount = "transferred" | "doubled";

export type Listed = { name: string, title: string | null, me: number | null,
/**
 * When the page first had it and when it last changed it, in seconds since 1970.
 */
started: number, changed: number, summary: Summary | null,
/**
 * Why it does not open.
 */
error: string | null, };

export type LookedUp = { words: Array<string>, unknown: Array<string>, doubtful: Array<string>, definitions: { [key in string]: string }, };

export type Mean = { action: string, chance: number, equity: number, worlds: number, };

/** A kind of mistake, by what the better move had. */
export type Mistake = "phony" | "wrong-challenge" | "missed-bingo" | "exchange" | "score" | "leave" | "strategy";

export type Move = {
/**
 * In the protocol's notation, which the page only ever sends back.
 */
text: string, kind: MoveKind,
/**
 * Where a play starts, as players write that: `8G` across, and `G8` down.
 */
at: string | null,
/**
 * Its word, or the tiles that it exchanges.
 */
word: string,
/**
 * How many tiles that is.
 */
count: number,
/**
 * Every square of its word, those that it plays through too.
 */
tiles: Array<Placed>, };

export type MoveKind = "play" | "claim" | "spell" | "exchange" | "vowel" | "consonant" | "pass";

export type NamedTurn = { name: string, turn: Graded, };

export type NewList = {
/**
 * What the uploaded file was called, which tells its format.
 */
file: string, name: string,
/**
 * A set that ships, or else those that the list itself implies.
 */
tiles?: string | null, encoding?: string | null, no_names: boolean,
/**
 * Whether leaves are fitted to it, if none ship for its tiles.
 */
fits: boolean, };

export type Placed = { row: number, column: number,
/**
 * As a move or a rack writes it: `A`, `[CH]`, `?`, or in lowercase for a played blank.
 */
label: string,
/**
 * Its points.
 */
value: number,
/**
 * Whether it is a blank.
 */
blank?: boolean, };

/** A tile on a square. Rows and columns count from 0. */
export type PlacedTile = { row: number, column: number,
/**
 * The letter, as a real tile has it.
 */
label: string, blank: boolean, };

export type Puzzle = { game: string, turn: number, played: Move, };

export type Reply = { move: Move, score: number, share: number, };

export type Request = { "ask": "home" } | { "ask": "prefer", preferences: Record<string, unknown>, } | { "ask": "new" } & Choices | { "ask": "import" } & Import | { "ask": "export", game: string, format: Format, } | { "ask": "rename", game: string, title: string, } | { "ask": "delete", game: string, } | { "ask": "undelete", game: string, } | { "ask": "forget", game: string, } | { "ask": "show", bookmark: Bookmark, } | { "ask": "edit", bookmark: Bookmark, edit: Edit,
/**
 * The milliseconds that the clock has run since the last edit.
 */
spent?: number | null, } | { "ask": "sit", game: string, seat?: number | null, } | { "ask": "settle", game: string, row: number, column: number, } | { "ask": "try", bookmark: Bookmark, attempt: Attempt, is_correction: boolean, } | { "ask": "analyse", bookmark: Bookmark, milliseconds?: number | null, } | { "ask": "help", bookmark: Bookmark, milliseconds: number, number: number, } | { "ask": "pool", contributions: Array<Contribution>, } | { "ask": "choose", bookmark: Bookmark, } | { "ask": "explain", bookmark: Bookmark, move: string,
/**
 * What it is compared with, or else the best other move.
 */
other?: string | null, } | { "ask": "infer", bookmark: Bookmark, } | { "ask": "weigh", bookmark: Bookmark, rule: ChallengeRule, } | { "ask": "words", bookmark: Bookmark, look_up: string, text: string, } | { "ask": "review", bookmark: Bookmark, turn?: number | null, } | { "ask": "season" } | { "ask": "puzzles" } | { "ask": "solve", bookmark: Bookmark, attempt?: Attempt | null, } | { "ask": "judge", list: string, word: string, verdict: Verdict, } | { "ask": "upload", piece: string, is_first: boolean, } | { "ask": "add_list" } & NewList | { "ask": "remove_list", list: string, } | { "ask": "backup" } | { "ask": "restore" };

/** How many games and lists of a backup were new here. */
export type Restored = { games: number, lists: number, remarks: Array<string>, };

/** An event of the line in view. */
export type Row = {
/**
 * The turn that it is, or that it follows.
 */
turn: number, seat: number, kind: RowKind, move: Move | null,
/**
 * The rack of a move, or the tiles that are counted.
 */
tiles: string, score: number, computed: number, total: number,
/**
 * What the total should be, if somebody added up wrongly.
 */
sum: number | null,
/**
 * Why it cannot stand since a correction.
 */
waiting: string | null, notes: Array<string>, };

export type RowKind = "move" | "lost_turn" | "withdrawn" | "bonus" | "gained" | "lost" | "overtime" | "resigned";

export type Scene = { name: string, revision: string, title: string | null, list: string, missing_list: string | null,
/**
 * The name of its tiles, unless they are the game's own.
 */
tile_set: string | null,
/**
 * As text that can be pasted anywhere.
 */
position: string, me: number | null, computers: Array<number>, is_dealt: boolean,
/**
 * Whether several people are playing it at this device, so that each rack is its owner's secret.
 */
is_shared: boolean, clock: Times | null,
/**
 * The seat whose rack is shown.
 */
viewer: number, played: Array<string>, may_challenge: boolean, may_revert: boolean,
/**
 * Whether the user must say how many tiles each player holds, as `held` is only a guess.
 */
is_held_unknown: boolean,
/**
 * How the last tiles count, where the user may choose that.
 */
count: LeftoverCount | null, line: number, turn: number, turns: number, rows: Array<Row>, variations: Array<Branch>, notes: Array<string>, remarks: Array<string>, doubts: Array<Doubt>,
/**
 * If it has just been read from a picture, the left, top, right and bottom of the board there.
 */
frame: [number, number, number, number] | null, duplicate: DuplicateSheet | null,
/**
 * The kind of board.
 */
family: Family,
/**
 * The name of the game.
 */
game: string,
/**
 * The squares, row by row from the top. Backwords has none.
 */
board: Array<Array<Cell>>,
/**
 * By seat, the tiles that each player is known to hold. Backwords has an empty second list.
 */
racks: Array<Array<Face>>,
/**
 * By seat, how many tiles each player holds, known or not.
 */
held: Array<number>,
/**
 * How many tiles a full rack has.
 */
rack_size: number,
/**
 * How many tiles are in the bag.
 */
bag: number,
/**
 * Every kind of tile, with how many of it are neither on the board nor on the mover's rack.
 */
unseen: Array<[Face, number]>,
/**
 * Those of them that the mover threw back, and that nobody can have drawn since.
 */
in_bag?: Array<Face>,
/**
 * In a game that ends on last turns, how many are left once the bag is empty.
 */
turns_left?: number,
/**
 * Whether the bag allows an exchange.
 */
may_exchange: boolean, players: Array<string>, scores: Array<number>, mover: number, over: boolean, winner: number | null, };

export type Season = { summary: Array<string>, games: Array<GameRow>, worst: Array<NamedTurn>, missed_bingos: Array<NamedTurn>,
/**
 * The turns that are still to be graded.
 */
due: Array<DueTurn>, };

export type Settings = { version: number, lexicon: string | null,
/**
 * Counts the lists that were added or removed, so that each window knows to read its own again.
 */
list_changes: number, banned: { [key in string]: Array<string> }, allowed: { [key in string]: Array<string> },
/**
 * Only the page knows what these mean.
 */
preferences: Record<string, unknown>, };

/** A change to the first position of a game. Rows and columns count from 0. */
export type Setup = { "set": "tile", row: number, column: number, label: string | null, blank: boolean, } | { "set": "premium", row: number, column: number, premium: [number, number], } | { "set": "score", seat: number, points: number, } | { "set": "mover", seat: number, } | { "set": "held", held: Array<number>, } | { "set": "rack", tiles: string, } | { "set": "turns_left", turns: number, } | { "set": "list", list: string, } | { "set": "letters", letters: string, } | { "set": "owner", row: number, column: number, owner: number | null, } | { "set": "played", words: string, };

export type Solved = { verdict: DrillVerdict, best: Move, summary: Array<string>, reasons: Array<string>, };

/** A square, counted from 0 at the top left. It displays as players name it, such as `H8`. */
export type Square = {
/**
 * From the top.
 */
row: number,
/**
 * From the left.
 */
column: number, };

/** How a game stands at the end of its main line. */
export type Summary = {
/**
 * The revision of the record that this is true of.
 */
revision: string, kind: string,
/**
 * In a game that is dealt, the user's seat, if only one is not the computer's.
 */
person: number | null, is_duplicate: boolean, players: Array<string>, scores: Array<number>, mover: number, over: boolean, winner: number | null, };

export type TileOdds = { tile: string,
/**
 * The chance that their rack has one at least.
 */
chance: number,
/**
 * The same for a rack drawn at random.
 */
usual: number, };

export type Times = {
/**
 * By seat, in milliseconds, which are below zero in overtime. A computer has none.
 */
left: Array<number | null>, running: number | null, };

export type Trial = {
/**
 * There is none if it cannot be made.
 */
move: Move | null, problem: string | null,
/**
 * Whether it takes a blank for a letter that was put down as a real tile.
 */
offers_blank: boolean, score: number, bonus: number, words: Array<Word>, leave: string | null, };

/** What a person says of a word. */
export type Verdict = "banned" | "allowed" | "listed";

export type Way = "follow" | "deal" | "duplicate";

export type Word = { word: string, score: number,
/**
 * There is none while a challenge or an arbiter is yet to rule on it.
 */
is_listed: boolean | null,
/**
 * Whether an app may refuse it.
 */
is_doubtful: boolean, };
