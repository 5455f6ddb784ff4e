// Tiles that are laid or typed but not yet played, and the order of the rack, last through a reload.

import { readLocal, writeLocal } from "../app/library";
import { watch } from "../app/state";
import type { PlacedTile } from "../desk/types";
import { Laying } from "./entry/laying";
import { Path } from "./entry/path";
import { RackEntry } from "./entry/rack";
import type { Table } from "./table";
import { inOrderOf } from "./tiles";

interface Unplayed {
  /** The turn that the rest is true of. */
  bookmark: string;
  order: { label: string }[];
  placed?: PlacedTile[];
  typedRack?: string[];
}

export function forgetUnplayed(game: string) {
  for (const kind of ["unplayed", "clock"]) writeLocal(`${kind} ${game}`, undefined);
}

/** Puts back what was kept for a game, and keeps it from now on. Returns the way to stop. */
export function keepUnplayed(table: Table) {
  const key = `unplayed ${table.scene.name}`;
  const bookmark = () => JSON.stringify([table.bookmark, table.mode]);
  const kept = readLocal<Unplayed>(key);
  if (kept?.bookmark === bookmark()) {
    table.rack = inOrderOf(kept.order, table.rack);
    const entry = kept.typedRack ? (table.entry = new RackEntry(table)) : kept.placed && table.clear();
    if (entry instanceof RackEntry && kept.typedRack) entry.labels = kept.typedRack;
    if ((entry instanceof Laying || entry instanceof Path) && kept.placed) entry.restore(kept.placed);
  }
  const read = (): Unplayed | undefined => {
    const { entry, rack, scene } = table;
    const placed = (entry instanceof Laying || entry instanceof Path) && entry.placed.length ? entry.placed : undefined;
    const typedRack = entry instanceof RackEntry && entry.isChanged ? entry.labels : undefined;
    const isArranged = rack.some((face, at) => face.label !== scene.racks[scene.viewer][at]?.label);
    return placed || typedRack || isArranged ? { bookmark: bookmark(), order: rack, placed, typedRack } : undefined;
  };
  return watch(read, (unplayed) => writeLocal(key, unplayed));
}
