// The time that the player on turn has used since the desk last counted it. It runs while the game is on the screen.

import { readLocal, writeLocal } from "../app/library";
import { state, watch } from "../app/state";
import type { Table } from "./table";

const TICK_MS = 250;

export class Clock {
  @state accessor spent = 0;

  constructor(private readonly table: Table) {}

  /** In milliseconds, which are below zero in overtime. A computer has no clock. */
  leftFor(seat: number) {
    const { clock } = this.table.scene;
    const left = clock?.left[seat] ?? undefined;
    return left !== undefined && seat === clock?.running ? left - this.spent : left;
  }

  /** Returns the way to stop. */
  start() {
    if (!this.table.scene.clock) return () => {};
    const key = `clock ${this.table.scene.name}`;
    const counted = () => JSON.stringify(this.table.scene.clock);
    const stop = watch(counted, (clock) => {
      const kept = readLocal<{ clock: string; spent: number }>(key);
      this.spent = kept?.clock === clock ? kept.spent : 0;
      if (!this.spent) writeLocal(key, undefined);
    });
    let last = performance.now();
    const timer = setInterval(() => {
      // A phone that has slept has not been thinking.
      const passed = Math.min(performance.now() - last, 4 * TICK_MS);
      last = performance.now();
      if (document.hidden || this.table.scene.clock?.running === null) return;
      this.spent += Math.round(passed);
      writeLocal(key, { clock: counted(), spent: this.spent });
    }, TICK_MS);
    return () => {
      stop();
      clearInterval(timer);
    };
  }
}
