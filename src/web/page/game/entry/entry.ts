// What the user is putting together: a move, a rack, or a first position. Each kind takes the same taps and keys.

import { state } from "../../app/state";
import { ask, refusal } from "../../desk/requests";
import type { Attempt, Face, Move, Square, Trial } from "../../desk/types";
import type { Table } from "../table";

export type BoardTile = Square & Face;

export abstract class Entry {
  /** Whether the keys on the screen are out. */
  @state accessor hasKeys = false;
  @state accessor isBlankNext = false;
  /** What the desk made of each of the attempts, when it was last asked. */
  @state accessor trials: Trial[] = [];
  readonly isRack: boolean = false;
  /** Whether it means nothing with another rack. */
  readonly dependsOnRack: boolean = true;
  #judging: Promise<unknown> = Promise.resolve();
  #judged = "";

  constructor(protected readonly table: Table) {}

  /** The moves that it may mean: none so far, one, or two where typing is ambiguous. */
  get attempts(): Attempt[] {
    return [];
  }

  /** Which of those it is taken for. */
  get choice() {
    return 0;
  }

  get trial(): Trial | undefined {
    return this.attempts.length ? this.trials[this.choice] : undefined;
  }

  get move(): Move | undefined {
    return this.trial?.move ?? undefined;
  }

  get isEmpty() {
    return !this.attempts.length;
  }

  /** What it lays over the board. */
  get tiles(): BoardTile[] {
    return [];
  }

  get cursor(): Square | undefined {
    return undefined;
  }

  /** The direction of typing, if it has one. */
  get direction(): "across" | "down" | undefined {
    return undefined;
  }

  /** The places on the rack of the tiles that it takes. */
  get usedPlaces(): number[] {
    const { scene, rack } = this.table;
    const used: number[] = [];
    if (scene.viewer !== scene.mover) return used;
    for (const { label, blank } of this.tiles.filter((tile) => !this.table.cellAt(tile)?.tile)) {
      const at = rack.findIndex((face, at) => !used.includes(at) && face.label === (blank ? "?" : label));
      if (at >= 0) used.push(at);
    }
    return used;
  }

  /** A letter from either keyboard, as its tile's label. */
  abstract type(label: string, isBlank?: boolean): void;
  abstract erase(): void;
  abstract tapRack(place: number): void;

  typeBlank() {
    this.isBlankNext = !this.isBlankNext;
  }

  tapSquare(square: Square) {
    this.table.clear().tapSquare(square);
  }

  moveCursor(square: Square) {
    this.table.clear().moveCursor(square);
  }

  /** What Space does. */
  pressSpace() {
    this.tapSquare(this.cursor ?? this.table.centre);
  }

  /** Has the desk judge the attempts, unless it has done so. */
  judge() {
    const { attempts } = this;
    const { bookmark, mode, advice, screen } = this.table;
    const key = JSON.stringify([attempts, advice.key]);
    if (key === this.#judged) return this.#judging;
    this.#judged = key;
    const trials = attempts.map((attempt) => ask({ ask: "try", bookmark, attempt, is_correction: mode !== "play" }));
    return (this.#judging = Promise.all(trials).then(
      (trials) => key === this.#judged && (this.trials = trials),
      (error) => refusal(error).kind === "stale" || screen.complain(error),
    ));
  }

  /** The attempt to play, once it is clear which that is. */
  async finalAttempt(): Promise<Attempt | undefined> {
    await this.judge();
    return this.attempts[this.choice];
  }
}
