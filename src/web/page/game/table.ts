// One open game, and all the state that belongs to it. Closing the game ends that state.

import { batch } from "@preact/signals";
import { library } from "../app/library";
import { type Screen, navigate } from "../app/screen";
import { sound } from "../app/sound";
import { state, watch } from "../app/state";
import { type Job, runJobs } from "../desk/jobs";
import { Refusal, ask, change, connection, refusal } from "../desk/requests";
import type { Attempt, Edit, Face, Move, Scene, Setup, Bookmark, Square } from "../desk/types";
import { Advice } from "./advice";
import { Clock } from "./clock";
import { Chosen } from "./entry/chosen";
import type { Entry } from "./entry/entry";
import { Laying } from "./entry/laying";
import { Path } from "./entry/path";
import { Picking } from "./entry/picking";
import { RackEntry } from "./entry/rack";
import { SetupEntry } from "./entry/setup";
import { Review } from "./review";
import { inOrderOf } from "./tiles";
import { keepUnplayed } from "./unplayed";

export const TABS = ["best", "why", "moves", "tiles", "review"] as const;
export type Tab = (typeof TABS)[number];

/** What a move that is entered does. In `setup` the first position is edited instead. */
export type Mode = "play" | "correct" | "insert" | "setup";

/** The scores that earn a fanfare. */
const GOOD = { crossword: 40, letterpress: 8, backwords: 400 };

export interface TableOptions {
  tab?: Tab;
  mode?: Mode;
  /** In a drill, this takes the move in place of the game. */
  examiner?: (table: Table, attempt: Attempt) => Promise<unknown>;
}

/** As a function, an edit sees the game as it is when its turn in the queue comes. */
type Editing = Edit | ((scene: Scene) => Edit | undefined);

export class Table {
  @state accessor scene: Scene;
  @state accessor tab: Tab;
  @state accessor mode: Mode;
  /** What the user is putting together. A new turn always has a new one. */
  @state accessor entry: Entry;
  /** What the engine makes of the position in view. */
  @state accessor advice: Advice;
  @state accessor review: Review;
  /** The rack in view, in the order that its user has given it. */
  @state accessor rack: Face[];
  /** Counts the turns that have been in view. */
  @state accessor visit = 0;
  @state accessor isHinted = false;
  /** Whether the player on turn has asked to see their tiles, where several share the device. */
  @state accessor isRevealed = false;
  @state accessor isZoomed = false;
  /** Whether the keys on the screen are wanted beside a real keyboard. */
  @state accessor wantsKeys = false;
  /** Whether the engine plays a game of Backwords by itself. */
  @state accessor isWatched = false;
  /** The search that an open dialog is waiting for. */
  @state accessor question: Job | undefined;
  /** A move that the mouse is over. */
  @state accessor pointed: Move | undefined;
  readonly clock = new Clock(this);
  readonly examiner: TableOptions["examiner"];

  #queue: Promise<unknown> = Promise.resolve();
  #isCommitting = false;

  constructor(
    readonly screen: Screen,
    scene: Scene,
    { tab = "best", mode = "play", examiner }: TableOptions,
  ) {
    [this.scene, this.tab, this.mode, this.examiner] = [scene, tab, mode, examiner];
    this.rack = scene.racks[scene.viewer];
    this.advice = new Advice(this);
    this.review = new Review(this);
    this.entry = this.#firstEntry();
    if (screen.picture && this.advice.isOpen) this.choose();
  }

  /** Starts the work that goes on while the game is open. Returns the way to end it. */
  start(): () => void {
    const refresh = () => void this.refresh();
    connection.elsewhere.addEventListener("change", refresh);
    let { wordChanges } = library;
    const stops = [
      () => connection.elsewhere.removeEventListener("change", refresh),
      watch(
        () => library.wordChanges,
        (latest) => {
          if (latest !== wordChanges) this.#changeWords();
          wordChanges = latest;
        },
      ),
      watch(
        () => [this.entry, this.entry.attempts, this.advice],
        () => this.entry.judge(),
      ),
      watch(
        () => this.advice.isOpen && this.advice,
        (advice) => advice && advice.list(),
      ),
      watch(
        () => this.tab === "review" && this.review,
        (review) => review && review.load(),
      ),
      this.clock.start(),
      runJobs(() => [this.question, ...this.advice.jobs, this.tab === "review" && this.review.nextJob]),
      ...(this.examiner
        ? []
        : [
            keepUnplayed(this),
            watch(
              () => this.#route,
              (route) => this.screen.remember(route),
            ),
          ]),
    ];
    return () => stops.forEach((stop) => stop());
  }

  get #route() {
    const { name, line, turn } = this.scene;
    const isSetup = this.mode === "setup";
    return `game/${name}/${line}/${this.isAtEnd && !isSetup ? "end" : turn}/${isSetup ? "setup" : this.tab}`;
  }

  get bookmark(): Bookmark {
    const { name, revision, line, turn } = this.scene;
    return { game: name, revision, line, turn };
  }

  get isAtEnd() {
    return this.scene.turn > this.scene.turns;
  }

  /** Whether a person may enter the move that is due. */
  get mayMove() {
    return !this.scene.over && !this.scene.computers.includes(this.scene.mover) && !this.isCovered;
  }

  get isCovered() {
    return this.scene.is_shared && !this.isRevealed;
  }

  /** Whether the rack in view is that of the player on turn, and all of it. */
  get isRackKnown() {
    const { racks, held, mover, viewer } = this.scene;
    return viewer === mover && racks[mover].length === held[mover];
  }

  /** Whether only the user can say how the last tiles of a copied board are shared. */
  get mustAskHeld() {
    const { is_held_unknown, turns, held, viewer, mover } = this.scene;
    return is_held_unknown && this.mode !== "setup" && (turns > 0 || held.length > 2 || viewer !== mover);
  }

  /** The user's new tiles can be entered while another player is on turn. */
  get mayEditRack() {
    const { is_dealt, over, viewer, mover, family } = this.scene;
    const isFollowed = !is_dealt && !over && family !== "letterpress" && !this.examiner;
    return isFollowed && (viewer === mover || this.isAtEnd) && this.mode !== "setup" && !this.mustAskHeld;
  }

  /** The row of the move that was made from the position in view. */
  get played() {
    return this.scene.rows.find((row) => row.turn === this.scene.turn && row.move);
  }

  cellAt({ row, column }: Square) {
    return this.scene.board[row]?.[column];
  }

  get centre(): Square {
    const { board } = this.scene;
    return { row: board.length >> 1, column: (board[0]?.length ?? 0) >> 1 };
  }

  /** Drops whatever was being entered, and starts a move. */
  clear(): Entry {
    if (this.mode === "setup") return (this.entry = new SetupEntry(this));
    const kinds = { crossword: Laying, letterpress: Path, backwords: Picking };
    return (this.entry = new kinds[this.scene.family](this));
  }

  /** Shows a move on the board. With none, it shows whichever is best so far. */
  choose(move?: Move) {
    this.entry = new Chosen(this, move);
  }

  editRack() {
    if (this.mayEditRack) this.entry = new RackEntry(this);
  }

  startExchange() {
    this.entry = new Picking(this);
  }

  #firstEntry() {
    const { mover, me } = this.scene;
    const needsRack = mover === me && this.mode === "play" && this.isAtEnd && this.mayEditRack && !this.isRackKnown;
    return needsRack ? new RackEntry(this) : this.clear();
  }

  /** Gives the rack another order. `places` has each tile's present place. */
  arrange(places: number[]) {
    batch(() => {
      if (this.entry instanceof Picking) this.entry.picked = this.entry.picked.map((at) => places.indexOf(at));
      this.rack = places.map((at) => this.rack[at]);
    });
  }

  #changeWords() {
    batch(() => {
      [this.advice, this.review] = [new Advice(this), new Review(this)];
      // The move in view may have just been banned, so the next best takes its place.
      if (this.entry instanceof Chosen) this.choose();
    });
    void this.refresh();
  }

  #show(next: Scene, mode: Mode) {
    const [before, modeBefore] = [this.scene, this.mode];
    const differs = (of: (scene: Scene) => unknown) => JSON.stringify(of(before)) !== JSON.stringify(of(next));
    const isNewTurn =
      mode !== modeBefore ||
      differs(({ line, turn, mover, over, board }) => mode !== "setup" && [line, turn, mover, over, board]);
    batch(() => {
      [this.scene, this.mode, this.rack] = [next, mode, inOrderOf(this.rack, next.racks[next.viewer])];
      if (differs(({ revision, line, turn }) => [revision, line, turn]) || this.advice.hasFailed) {
        [this.advice, this.pointed] = [new Advice(this), undefined];
      }
      if (differs(({ revision, line }) => [revision, line])) this.review = new Review(this);
      // An offer to undo, or a refusal, is about the game as it was.
      const { action, isError } = this.screen.toast ?? {};
      if (next.revision !== before.revision && (action || isError)) this.screen.say("");
      if (next.over) this.isWatched = false;
      if (isNewTurn) this.isRevealed = false;
      if (isNewTurn) [this.entry, this.isHinted, this.visit] = [this.#firstEntry(), false, this.visit + 1];
      else if (differs(({ racks, viewer }) => racks[viewer]) && this.entry.dependsOnRack) this.clear();
    });
  }

  /** Gets a scene once all earlier work is done, and shows it. */
  #enqueue(work: () => Promise<[Scene, Mode] | undefined>) {
    const done = this.#queue.then(async () => {
      const shown = await work();
      if (shown) this.#show(...shown);
      return shown?.[0];
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Reads the game again, which another window may have changed. */
  refresh() {
    return this.#enqueue(async () => {
      const next = await ask({ ask: "show", bookmark: this.bookmark });
      return [next, next.turn === this.scene.turn ? this.mode : "play"];
    }).catch((error) => {
      const isShown = location.hash.startsWith(`#/game/${this.scene.name}/`);
      (refusal(error).kind === "gone" && isShown ? navigate("") : this.screen).complain(error);
    });
  }

  /** Shows a turn. With none, it shows the end of the line. */
  goTo(turn?: number | ((turn: number) => number), { line, mode = "play" }: { line?: number; mode?: Mode } = {}) {
    return this.#enqueue(async () => {
      const wanted = typeof turn === "function" ? Math.max(1, turn(this.scene.turn)) : turn;
      const next = await ask({
        ask: "show",
        bookmark: { ...this.bookmark, turn: wanted, line: line ?? this.scene.line },
      });
      return [next, next.revision === this.scene.revision ? mode : "play"];
    }).catch(this.screen.complain);
  }

  /** Changes the game. A refusal is thrown. */
  async tryEdit(editing: Editing) {
    const seen = this.bookmark;
    try {
      const next = await this.#enqueue(async () => {
        // An edit that was made for one state of the game must not be applied to a later one.
        const [edit, bookmark] = typeof editing === "function" ? [editing(this.scene), this.bookmark] : [editing, seen];
        if (!edit) return undefined;
        const next = await change({ ask: "edit", bookmark, edit, spent: this.clock.spent });
        const endsMode = edit.do === this.mode ? this.mode !== "setup" : next.turn !== this.scene.turn;
        return [next, endsMode ? "play" : this.mode];
      });
      if (next?.remarks.length) this.screen.say(next.remarks.join(" "));
      return next;
    } catch (error) {
      if (refusal(error).kind !== "stale") throw error;
      await this.refresh();
      throw new Refusal("The game had changed elsewhere, so that was not done. This is how it stands now.", "stale");
    }
  }

  /** The same, with a refusal told to the user. `news` is what to say of it, with an offer to undo it. */
  async edit(editing: Editing, news?: string) {
    try {
      const next = await this.tryEdit(editing);
      const undo = () => this.edit({ do: "revert" });
      if (next && news) this.screen.say([news, ...next.remarks].join(" "), { action: ["Undo", undo] });
      return next;
    } catch (error) {
      sound("refused");
      return this.screen.complain(error);
    }
  }

  /** Gives the user a seat, or none. Its name is theirs in the games that they import later. */
  async sit(seat: number | null) {
    await change({ ask: "sit", game: this.scene.name, seat });
    if (seat !== null) await library.rememberName(this.scene.players[seat]);
    await this.refresh();
  }

  /** Edits the first position. Several such edits may be on their way at once. */
  setUp = (setup: Setup) => this.edit(() => ({ do: "setup", setup }));

  /** Makes a move: this one, or else the one that has been put together. */
  async commit(given?: Attempt) {
    const { entry, mode, examiner } = this;
    if (this.#isCommitting || !this.mayMove || mode === "setup") return;
    this.#isCommitting = true;
    try {
      const attempt = given ?? (await entry.finalAttempt());
      if (!attempt || entry !== this.entry) return;
      if (examiner) return void (await examiner(this, attempt).catch(this.screen.complain));
      const score = given ? 0 : (entry.trial?.score ?? 0);
      const news = { play: undefined, correct: "The move is corrected.", insert: "The move is inserted." }[mode];
      const next = await this.edit(mode === "play" ? { do: mode, attempt } : { do: mode, attempt, turn: 0 }, news);
      if (next) sound(next.over ? "end" : score >= GOOD[next.family] ? "good" : "tile");
    } finally {
      this.#isCommitting = false;
    }
  }
}
