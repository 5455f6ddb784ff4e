// A rack that is being typed. The game gets it only when it is whole, or when the user says that it is done.

import { lettersOf } from "../../app/phrases";
import { sound } from "../../app/sound";
import { state } from "../../app/state";
import type { Square } from "../../desk/types";
import type { Table } from "../table";
import { inOrderOf } from "../tiles";
import { Entry } from "./entry";

export class RackEntry extends Entry {
  override readonly isRack = true;
  @state accessor labels: string[] = this.table.rack.map((face) => face.label);
  #isSending = false;

  constructor(table: Table) {
    super(table);
    this.hasKeys = true;
  }

  /** On a board of two that was copied with the bag empty, the rack itself tells how many tiles each holds. */
  get isSizeKnown() {
    const { family, bag, turns, held } = this.table.scene;
    return family !== "crossword" || bag > 0 || turns > 0 || held.length > 2;
  }

  get size() {
    const { held, viewer, rack_size } = this.table.scene;
    return this.isSizeKnown ? held[viewer] : Math.min(rack_size, held[0] + held[1] - 1);
  }

  get isChanged() {
    return this.labels.join() !== this.table.rack.map((face) => face.label).join();
  }

  override get isEmpty() {
    return false;
  }

  type(label: string) {
    const { scene, rack, screen } = this.table;
    const copies = (labels: string[]) => labels.filter((own) => own === label).length;
    const unseen = scene.unseen.find(([face]) => face.label === label)?.[1] ?? 0;
    if (this.labels.length >= this.size) return sound("refused");
    if (copies(this.labels) >= unseen + copies(rack.map((face) => face.label))) {
      screen.say(`No ${lettersOf(label) || "blank"} is left. If the board has one too many, it may be a blank.`);
      return sound("refused");
    }
    this.labels = [...this.labels, label];
    sound("tile");
    if (this.labels.length === this.size) void this.finish();
  }

  override typeBlank() {
    this.type("?");
  }

  erase() {
    this.labels = this.labels.slice(0, -1);
  }

  tapRack(place: number) {
    this.labels = this.labels.filter((_, at) => at !== place);
  }

  override tapSquare(square: Square) {
    this.leave()?.tapSquare(square);
  }

  override moveCursor(square: Square) {
    this.leave()?.moveCursor(square);
  }

  /** Goes on to a move, with as much of the rack as is typed, unless that would pass for all of it. */
  leave() {
    if (!this.isSizeKnown && this.isChanged) return this.table.screen.say("Finish the rack first, or cancel it.");
    void this.finish();
    return this.table.clear();
  }

  async finish() {
    const { table, labels } = this;
    if (this.#isSending) return;
    this.#isSending = true;
    const isTaken = !this.isChanged || ((await this.#sendSize()) && (await this.#sendRack()));
    this.#isSending = false;
    if (!isTaken) return;
    table.rack = inOrderOf(
      labels.map((label) => ({ label })),
      table.rack,
    );
    if (table.entry === this) table.clear();
  }

  async #sendSize() {
    const { held, viewer, is_held_unknown } = this.table.scene;
    const { length } = this.labels;
    if (this.isSizeKnown || !length || (length === held[viewer] && !is_held_unknown)) return true;
    return this.table.setUp({
      set: "held",
      held: held.map((_, seat) => (seat === viewer ? length : held[0] + held[1] - length)),
    });
  }

  #sendRack() {
    const [{ turn, viewer, mover }, rack] = [this.table.scene, this.labels.join("")];
    return this.table.edit(viewer === mover ? { do: "rack", turn, rack } : { do: "last_rack", seat: viewer, rack });
  }
}
