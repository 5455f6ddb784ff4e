// The squares of a word in Letterpress, in order.

import { sound } from "../../app/sound";
import { state } from "../../app/state";
import type { PlacedTile, Square } from "../../desk/types";
import { isSame } from "../tiles";
import { Entry } from "./entry";

export class Path extends Entry {
  @state accessor placed: PlacedTile[] = [];
  @state accessor focus: Square | undefined;

  override get attempts() {
    return this.placed.length ? [{ path: this.placed }] : [];
  }

  override get tiles() {
    return this.placed.map((put) => ({ ...put, value: 0 }));
  }

  override get cursor() {
    return this.focus;
  }

  restore(placed: PlacedTile[]) {
    this.placed = placed;
  }

  override moveCursor(square: Square) {
    this.focus = square;
  }

  /** Adds a square to the word, or takes it out. */
  override tapSquare({ row, column }: Square) {
    this.focus = { row, column };
    if (!this.table.mayMove) return;
    const others = this.placed.filter((put) => !isSame(put, this.focus));
    this.placed = others.length < this.placed.length ? others : [...others, { row, column, label: "", blank: false }];
    sound("tile");
  }

  /** Adds a square with that letter: one that changes hands, if there is one. */
  type(label: string) {
    const { board, mover } = this.table.scene;
    const squares = board.flatMap((cells, row) => cells.map((cell, column) => ({ row, column, cell })));
    const free = squares.filter((at) => at.cell.tile?.label === label && !this.placed.some((put) => isSame(put, at)));
    const best = free.find(({ cell }) => cell.owner !== mover && !cell.defended) ?? free[0];
    if (best) this.tapSquare(best);
    else sound("refused");
  }

  erase() {
    this.placed = this.placed.slice(0, -1);
  }

  tapRack() {}
}
