// A move from a list, shown on the board.

import { state } from "../../app/state";
import type { Move } from "../../desk/types";
import type { Table } from "../table";
import { Entry } from "./entry";

export class Chosen extends Entry {
  /** The moves that follow it, as far as they are shown. */
  @state accessor line: Move[] = [];

  /** With no move `given`, it is whichever is best so far. */
  constructor(
    table: Table,
    readonly given?: Move,
  ) {
    super(table);
  }

  override get move() {
    return this.given ?? (this.table.advice.isOpen ? this.table.advice.best : undefined);
  }

  override get attempts() {
    return this.move ? [{ move: this.move.text }] : [];
  }

  override get trial() {
    const [trial] = this.trials;
    return !trial?.move || trial.move.text === this.move?.text ? trial : undefined;
  }

  override get tiles() {
    return this.move?.tiles ?? [];
  }

  /** It is the move that was on the screen, though a search may find a better one meanwhile. */
  override async finalAttempt() {
    return this.attempts[0];
  }

  type(label: string, isBlank = false) {
    this.table.clear().type(label, isBlank);
  }

  override typeBlank() {
    this.table.clear().typeBlank();
  }

  erase() {
    this.table.clear();
  }

  tapRack(place: number) {
    this.table.clear().tapRack(place);
  }
}
