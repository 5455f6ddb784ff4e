// Grades all the user's turns, one at a time, for as long as a screen needs them.

import { useLayoutEffect, useState } from "preact/hooks";
import { counted } from "../app/phrases";
import { useScreen } from "../app/screen";
import { state } from "../app/state";
import { Job, runJobs } from "../desk/jobs";
import { ask, search } from "../desk/requests";
import type { Season } from "../desk/types";

class Grading {
  /** It is worked out again after each game. */
  @state accessor season: Season | undefined;
  @state accessor jobs: Job[] = [];

  get left() {
    return this.jobs.filter((job) => job.isDue).length;
  }

  async start() {
    const { due } = (this.season = await ask({ ask: "season" }));
    this.jobs = due.map(
      ({ game, turn }, at) =>
        new Job(async () => {
          await search({ ask: "review", bookmark: { game }, turn });
          if (due[at + 1]?.game !== game) this.season = await ask({ ask: "season" });
        }),
    );
  }
}

export function useGrading() {
  const [screen, [grading]] = [useScreen(), useState(() => new Grading())];
  useLayoutEffect(() => {
    grading.start().catch(screen.complain);
    return runJobs(() => grading.jobs);
  }, []);
  return grading;
}

export function GradingNotice({ left }: { left: number }) {
  if (!left) return null;
  return (
    <p class="notice" id="grading">
      Grading your games… {counted(left, "turn")} to go.
    </p>
  );
}
