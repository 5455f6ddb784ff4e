// Tiles that are picked from the rack: those to exchange, or in Backwords those of a word.

import { sound } from "../../app/sound";
import { state } from "../../app/state";
import { Entry } from "./entry";

export class Picking extends Entry {
  /** Places on the rack. */
  @state accessor picked: number[] = [];

  get isExchange() {
    return this.table.scene.family === "crossword";
  }

  override get attempts() {
    const labels = this.picked.flatMap((at) => this.table.rack[at]?.label ?? []);
    return !labels.length ? [] : [this.isExchange ? { exchange: labels } : { word: labels }];
  }

  override get isEmpty() {
    return !this.isExchange && !this.picked.length;
  }

  override get usedPlaces() {
    return this.picked;
  }

  tapRack(place: number) {
    if (!this.table.mayMove) return;
    this.picked = this.picked.includes(place) ? this.picked.filter((at) => at !== place) : [...this.picked, place];
    sound("tile");
  }

  type(label: string) {
    const place = this.table.rack.findIndex((face, at) => face.label === label && !this.picked.includes(at));
    if (place < 0) sound("refused");
    else this.tapRack(place);
  }

  override typeBlank() {
    this.type("?");
  }

  erase() {
    this.picked = this.picked.slice(0, -1);
  }
}
