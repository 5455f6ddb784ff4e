// The grades of one line of one state of a game. The desk stores each, so it is searched for once.

import { state } from "../app/state";
import { Job } from "../desk/jobs";
import { ask, refusal, search } from "../desk/requests";
import type { Graded, Bookmark } from "../desk/types";
import type { Table } from "./table";

export class Review {
  @state accessor turns: Graded[] | undefined;
  @state accessor jobs: Job[] = [];
  readonly #bookmark: Bookmark;
  #isAsked = false;

  constructor(private readonly table: Table) {
    this.#bookmark = table.bookmark;
  }

  get nextJob() {
    return this.jobs.find((job) => job.isDue);
  }

  get mistakes() {
    return this.turns?.filter((turn) => turn.mistake || turn.phonies.length) ?? [];
  }

  async load() {
    if (this.#isAsked || this.table.scene.duplicate || this.table.scene.is_shared) return;
    this.#isAsked = true;
    try {
      this.turns = await ask({ ask: "review", bookmark: this.#bookmark });
      this.jobs = this.turns.filter((turn) => turn.is_due).map(({ turn }) => new Job(() => this.#grade(turn)));
    } catch (error) {
      this.#isAsked = false;
      if (refusal(error).kind !== "stale") this.table.screen.complain(error);
    }
  }

  async #grade(turn: number) {
    const [graded] = await search({ ask: "review", bookmark: this.#bookmark, turn });
    this.turns = this.turns?.map((old) => (old.turn === turn ? (graded ?? old) : old));
  }

  /** Goes to a mistake, with the better move on the board and the two side by side. */
  async open({ turn, best }: Graded) {
    if (!(await this.table.goTo(turn))) return;
    if (best) this.table.choose(best);
    this.table.tab = "why";
  }
}
