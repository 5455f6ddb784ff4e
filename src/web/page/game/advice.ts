// What the engine makes of one position with one set of words. A change of either makes a new one.

import { sound } from "../app/sound";
import { state } from "../app/state";
import { Job } from "../desk/jobs";
import { ask, refusal, search } from "../desk/requests";
import type { Explanation, Findings, Move, Bookmark } from "../desk/types";
import type { Table } from "./table";

/** The searches that run by themselves, and the one that the user can ask for. */
const [GLANCE_MS, USUAL_MS, LONG_MS] = [500, 3000, 30_000];
/** A turn that is only stepped through needs no search. */
const SETTLING_MS = 200;
/** The computer's move is easier to follow if it does not come at once. */
const COMPUTER_PAUSE_MS = 450;

let count = 0;

export class Advice {
  readonly key = ++count;
  @state accessor findings: Findings | undefined;
  /** Why no moves can be listed. */
  @state accessor problem: string | undefined;
  @state accessor isSettled = false;
  /** The search that follows the first glance, unless the user has stopped it. */
  @state accessor deeper: Job | undefined = this.#analysis(USUAL_MS);
  readonly glance = this.#analysis(GLANCE_MS);
  readonly inference = new Job(() => search({ ask: "infer", bookmark: this.#bookmark }));
  readonly #computer = new Job(() => this.#playForComputer());
  readonly #explanations = new Map<string, Job<Explanation>>();
  readonly #table: Table;
  readonly #bookmark: Bookmark;
  /** The time of the longest search that has ended. */
  #searched = 0;
  #isListed = false;

  constructor(table: Table) {
    [this.#table, this.#bookmark] = [table, table.bookmark];
    setTimeout(() => (this.isSettled = true), SETTLING_MS);
  }

  /** Whether there is a rack, or a grid, to find moves for. */
  get hasMoves() {
    const { over, family, racks, mover, viewer } = this.#table.scene;
    const hasRack = family === "letterpress" || (viewer === mover && racks[mover].length > 0);
    return !over && this.#table.mode !== "setup" && hasRack;
  }

  /** Whether the best moves would give away what the user is to find. */
  get isSecret() {
    const { scene, examiner, isAtEnd, isHinted, isCovered } = this.#table;
    return Boolean(examiner) || isCovered || (scene.is_dealt && !scene.over && isAtEnd && !isHinted);
  }

  get isOpen() {
    const { entry, mustAskHeld } = this.#table;
    return this.hasMoves && !this.isSecret && !entry.isRack && !mustAskHeld;
  }

  get best(): Move | undefined {
    return this.findings?.candidates[0]?.move;
  }

  get isThinking() {
    return !this.findings?.is_proven && (this.glance.isDue || Boolean(this.deeper?.isDue));
  }

  get hasFailed() {
    const jobs = [this.glance, this.deeper, this.inference, this.#computer, ...this.#explanations.values()];
    return this.problem !== undefined || jobs.some((job) => job?.problem !== undefined);
  }

  get #mayInfer() {
    const { family, players, rows, turn, bag, over, viewer, mover, duplicate } = this.#table.scene;
    const followsMove = rows.findLast((row) => row.turn === turn - 1)?.kind === "move";
    const isDuel = family === "crossword" && players.length === 2 && !duplicate;
    return isDuel && bag > 0 && !over && viewer === mover && followsMove;
  }

  /** The move that Why is about: the one on the board, or else the best. */
  get subject(): Move | undefined {
    const { entry } = this.#table;
    return entry.attempts.length ? entry.move : this.best;
  }

  /** Compares the subject with the move that was played, or else with the best other one. */
  get explanation(): Job<Explanation> | undefined {
    const { tab, scene, played } = this.#table;
    const move = this.subject?.text;
    if (move === undefined || tab !== "why" || scene.family !== "crossword" || !this.isOpen) return undefined;
    const other = played?.move?.text === move ? undefined : played?.move?.text;
    const job =
      this.#explanations.get(move) ?? new Job(() => search({ ask: "explain", bookmark: this.#bookmark, move, other }));
    this.#explanations.set(move, job);
    return job;
  }

  /** From the most urgent on. */
  get jobs() {
    const { scene, tab, isAtEnd, isWatched } = this.#table;
    if (!this.isSettled) return [];
    const isUnproven = this.isOpen && !this.findings?.is_proven;
    return [
      (scene.computers.includes(scene.mover) || isWatched) && !scene.over && isAtEnd && this.#computer,
      isUnproven && this.glance,
      this.explanation,
      tab === "tiles" && this.#mayInfer && this.inference,
      // An explanation agrees with the figures that it was made from, so those hold still under it.
      isUnproven && !this.explanation && tab !== "review" && this.deeper,
    ];
  }

  /** The moves as they rank without lookahead come at once, and wait for no search. */
  list() {
    if (this.#isListed) return;
    this.#isListed = true;
    ask({ ask: "analyse", bookmark: this.#bookmark }).then(
      (findings) => (this.findings ??= findings),
      (error) => (this.problem = refusal(error).message),
    );
  }

  thinkLonger() {
    this.#searched = Math.min(this.#searched, USUAL_MS);
    this.deeper = this.#analysis(LONG_MS);
  }

  stop() {
    [this.glance.isDue, this.deeper] = [false, undefined];
  }

  #analysis(milliseconds: number) {
    const take = (findings: Findings) => {
      this.#explanations.clear();
      this.findings = findings;
    };
    return new Job(async () => {
      // The first rounds of a longer search know less than the end of a shorter one.
      const takePart = (part: Findings) => part.milliseconds >= this.#searched && take(part);
      take(await search({ ask: "analyse", bookmark: this.#bookmark, milliseconds }, takePart));
      this.#searched = milliseconds;
    });
  }

  async #playForComputer() {
    const table = this.#table;
    const pause = new Promise((done) => setTimeout(done, COMPUTER_PAUSE_MS));
    try {
      const [move] = await Promise.all([search({ ask: "choose", bookmark: this.#bookmark }), pause]);
      const next = await table.tryEdit(() => (table.advice === this ? { do: "play", attempt: { move } } : undefined));
      if (next) sound(next.over ? "end" : "tile");
    } catch (error) {
      if (refusal(error).kind === "refused") table.screen.complain(error);
      throw error;
    }
  }
}
