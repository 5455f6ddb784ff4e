// Tiles that are typed, tapped or dragged onto a crossword board.

import { lettersOf } from "../../app/phrases";
import { sound } from "../../app/sound";
import { state } from "../../app/state";
import type { PlacedTile, Square, Trial } from "../../desk/types";
import { faceOf, isSame, step } from "../tiles";
import { Entry } from "./entry";

/** A blank has no label until its letter is chosen. */
type Letter = Pick<PlacedTile, "label" | "blank">;

/** Where some typed letters land. */
interface Reading {
  tiles: PlacedTile[];
  /** The next square, which may be off the board. */
  next?: Square;
  /** The letters that ran off the edge. */
  spare: Letter[];
  /** Whether the last letter was taken for a tile that is on the board already. */
  endsOnBoardTile: boolean;
}

/** A move that cannot be made ranks lowest, and one whose words are all good highest. */
const rank = (trial?: Trial) => (!trial?.move ? 0 : trial.words.some((word) => word.is_listed === false) ? 1 : 2);

export class Laying extends Entry {
  override readonly dependsOnRack = false;
  /** The tiles whose squares are settled. */
  @state accessor fixed: PlacedTile[] = [];
  /** The letters that have been typed since, and where they start. */
  @state accessor typed: Letter[] = [];
  @state accessor start: Square | undefined;
  @state accessor isDown = false;
  /** The reading that the user has asked for. */
  @state accessor preferred: number | undefined;

  /** People type a whole word, with the letters that it plays through, or only their own tiles. */
  get #readings(): Reading[] {
    const [whole, own] = [this.#read(true), this.#read(false)];
    return whole.tiles.length === own.tiles.length || own.spare.length ? [whole] : [whole, own];
  }

  #read(isWholeWord: boolean): Reading {
    const reading: Reading = { tiles: [], next: this.start, spare: [], endsOnBoardTile: false };
    for (const letter of this.typed) {
      const from = reading.next!;
      const through = isWholeWord && !letter.blank && this.table.cellAt(from)?.tile;
      reading.endsOnBoardTile = Boolean(through && lettersOf(through.label) === lettersOf(letter.label));
      const square = reading.endsOnBoardTile ? from : this.#freeFrom(from);
      if (!this.table.cellAt(square)) reading.spare.push(letter);
      else if (!reading.endsOnBoardTile) reading.tiles.push({ ...square, ...letter });
      reading.next = step(square, this.isDown);
    }
    return reading;
  }

  #freeFrom(square: Square): Square {
    const isTaken = this.table.cellAt(square)?.tile || this.fixed.some((put) => isSame(put, square));
    return isTaken ? this.#freeFrom(step(square, this.isDown)) : square;
  }

  override get choice() {
    if (this.#readings.length < 2) return 0;
    const [whole, own] = this.trials;
    return this.preferred ?? Number(this.#readings[0].tiles.length > 0 && rank(own) > rank(whole));
  }

  get #reading() {
    return this.#readings[this.choice];
  }

  /** The other move that the typing may mean, if that is worth offering. */
  get alternative() {
    const readings = this.#readings;
    const other = readings.length > 1 ? this.trials[1 - this.choice] : undefined;
    const mayHaveLostLetter = readings[0].endsOnBoardTile && this.typed.length > 1;
    const isLikely = mayHaveLostLetter || this.preferred !== undefined || rank(other) >= rank(this.trial);
    return isLikely && readings[0].tiles.length ? (other?.move ?? undefined) : undefined;
  }

  takeAlternative() {
    this.preferred = 1 - this.choice;
  }

  get placed(): PlacedTile[] {
    return [...this.fixed, ...this.#reading.tiles];
  }

  /** The letters for which the board has no room. */
  get spare() {
    return this.#reading.spare.map(({ label }) => lettersOf(label)).join("");
  }

  get needsLetter() {
    return this.fixed.some((put) => !put.label);
  }

  get lastTyped() {
    return this.typed.at(-1);
  }

  override get isEmpty() {
    return !this.fixed.length && !this.typed.length;
  }

  override get attempts() {
    if (!this.placed.length || this.spare || this.needsLetter) return [];
    return this.#readings.map(({ tiles }) => ({ tiles: [...this.fixed, ...tiles] }));
  }

  override get tiles() {
    const judged = this.trials[this.choice]?.move?.tiles ?? [];
    const isMadeBlank = (put: PlacedTile) =>
      judged.some((own) => own.blank && isSame(own, put) && lettersOf(own.label) === lettersOf(put.label));
    return this.placed.map((put) => ({
      ...faceOf(this.table.scene, put.label),
      ...put,
      blank: put.blank || isMadeBlank(put),
    }));
  }

  override get cursor() {
    const { next } = this.#reading;
    return next && this.table.cellAt(next) && next;
  }

  override get direction() {
    return this.isDown ? "down" : "across";
  }

  restore(placed: PlacedTile[]) {
    placed.forEach((put) => this.#fix(put));
    this.hasKeys = this.needsLetter || !this.table.isRackKnown;
  }

  /** Leaves what was typed where it lies, so that what follows cannot move it. */
  #settle() {
    [this.fixed, this.start, this.typed, this.preferred] = [this.placed, this.#reading.next, [], undefined];
  }

  #fix(put: PlacedTile) {
    const last = this.fixed.at(-1);
    if (last && (put.row === last.row) !== (put.column === last.column)) this.isDown = put.column === last.column;
    [this.fixed, this.start] = [[...this.fixed, put], step(put, this.isDown)];
  }

  type(label: string, isBlank = false) {
    if (!this.table.mayMove) return;
    const blank = isBlank || this.isBlankNext;
    this.isBlankNext = false;
    if (this.needsLetter) {
      const unnamed = this.fixed.findIndex((put) => !put.label);
      this.fixed = this.fixed.with(unnamed, { ...this.fixed[unnamed], label });
      this.hasKeys = this.needsLetter;
    } else {
      this.start ??= this.table.centre;
      this.typed = [...this.typed, { label, blank }];
    }
    sound(this.spare ? "refused" : "tile");
  }

  erase() {
    const last = this.fixed.at(-1);
    if (this.typed.length) this.typed = this.typed.slice(0, -1);
    else if (last) [this.fixed, this.start] = [this.fixed.slice(0, -1), { row: last.row, column: last.column }];
  }

  turn() {
    this.isDown = !this.isDown;
    // After one tile, the word can still go either way.
    if (this.fixed.length === 1 && !this.typed.length) this.start = step(this.fixed[0], this.isDown);
  }

  override pressSpace() {
    if (this.start) this.turn();
    else this.moveCursor(this.table.centre);
  }

  override moveCursor(square: Square) {
    this.#settle();
    this.start = square;
  }

  override tapSquare(square: Square) {
    const { mayMove, isRackKnown, mode } = this.table;
    if (!mayMove) return;
    if (isSame(square, this.cursor) && !this.placed.some((put) => isSame(put, square))) return this.turn();
    this.#settle();
    const own = this.fixed.find((put) => isSame(put, square));
    if (own && !isRackKnown) this.fixed = this.fixed.map((put) => (put === own ? { ...put, blank: !put.blank } : put));
    else this.lift(square);
    if (!this.fixed.length) this.isDown = false;
    this.hasKeys = mode !== "play" || !isRackKnown || this.needsLetter;
  }

  /** Takes back any tile on a square, and goes on from there. */
  lift(square: Square) {
    this.#settle();
    [this.fixed, this.start] = [this.fixed.filter((put) => !isSame(put, square)), square];
  }

  tapRack(place: number) {
    const isBoardEmpty = this.table.scene.board.flat().every((cell) => !cell.tile);
    const from = this.#reading.next ?? (isBoardEmpty && this.table.centre);
    if (from) this.dropFromRack(place, this.#freeFrom(from));
    else this.table.screen.say("Tap the square where the word starts, and then its tiles.");
  }

  dropFromRack(place: number, square: Square) {
    const { mayMove, scene, rack } = this.table;
    if (!mayMove || scene.viewer !== scene.mover || this.usedPlaces.includes(place)) return;
    const { label } = rack[place];
    this.#drop(label === "?" ? { label: "", blank: true } : { label, blank: false }, square);
  }

  dropFromBoard(from: Square, square: Square) {
    const put = this.placed.find((put) => isSame(put, from));
    if (!put || !this.#isFree(square)) return;
    this.lift(from);
    this.#drop({ label: put.label, blank: put.blank }, square);
  }

  #isFree(square: Square) {
    const cell = this.table.cellAt(square);
    return cell && !cell.tile && !this.placed.some((put) => isSame(put, square));
  }

  #drop(letter: Letter, square: Square) {
    if (!this.#isFree(square)) return sound("refused");
    this.#settle();
    this.#fix({ ...square, ...letter });
    this.hasKeys ||= this.needsLetter;
    sound("tile");
  }
}
