// The first position of a game that had begun before it was followed. Each change is saved at once.

import { lettersOf } from "../../app/phrases";
import { sound } from "../../app/sound";
import { state } from "../../app/state";
import type { Square } from "../../desk/types";
import { isSame, step } from "../tiles";
import { Entry } from "./entry";

/** What a square multiplies a letter by, and a word. */
export type Premium = [letter: number, word: number];

export class SetupEntry extends Entry {
  override readonly dependsOnRack = false;
  /** Where the next letter goes, which is off the board after a word that ends at its edge. */
  @state accessor next: Square | undefined;
  @state accessor isDown = false;
  /** The premium that a tap paints. */
  @state accessor brush: Premium | undefined;

  get #isCrossword() {
    return this.table.scene.family === "crossword";
  }

  override get cursor() {
    return this.next && this.table.cellAt(this.next) && this.next;
  }

  override get direction() {
    return !this.#isCrossword ? undefined : this.isDown ? "down" : "across";
  }

  override moveCursor(square: Square) {
    this.next = square;
  }

  override tapSquare(square: Square) {
    const { setUp, scene } = this.table;
    const [wasThere, { owner = -1, premium }] = [isSame(square, this.next), this.table.cellAt(square)];
    this.next = square;
    if (!this.#isCrossword) return this.colour(owner + 1 < scene.players.length ? owner + 1 : null);
    if (this.brush) {
      return void setUp({ set: "premium", ...square, premium: `${premium}` === `${this.brush}` ? [1, 1] : this.brush });
    }
    [this.isDown, this.hasKeys] = [wasThere && !this.isDown, true];
  }

  /** In Letterpress, gives the square at the cursor to a player, or to nobody. */
  colour(owner: number | null) {
    if (this.cursor) void this.table.setUp({ set: "owner", ...this.cursor, owner });
  }

  turn() {
    this.isDown = !this.isDown;
  }

  override pressSpace() {
    if (this.#isCrossword && !this.brush) this.turn();
    else super.pressSpace();
  }

  type(label: string, isBlank = false) {
    if (!this.#isCrossword) return;
    const [square, blank] = [this.next ?? this.table.centre, isBlank || this.isBlankNext];
    this.isBlankNext = false;
    if (!this.table.cellAt(square)) {
      this.table.screen.say(`The board has no room for the ${lettersOf(label)}.`, { isError: true });
      return sound("refused");
    }
    void this.table.setUp({ set: "tile", ...square, label, blank });
    this.next = step(square, this.isDown);
  }

  erase() {
    if (!this.next || !this.#isCrossword) return;
    const before = step(this.next, this.isDown, -1);
    if (!this.table.cellAt(this.next)?.tile && this.table.cellAt(before)) this.next = before;
    void this.table.setUp({ set: "tile", ...this.next, label: null, blank: false });
  }

  tapRack() {}
}
