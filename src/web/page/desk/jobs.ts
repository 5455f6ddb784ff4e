// The engine does one search at a time: always the most urgent that a screen still lacks.

import { state, watch } from "../app/state";
import { refusal, stopSearch } from "./requests";

/** A search that is done once. If it is interrupted, it starts again when it is next the most urgent. */
export class Job<T = unknown> {
  @state accessor result: T | undefined;
  /** Why it was refused. */
  @state accessor problem: string | undefined;
  @state accessor isDue = true;
  @state accessor isRunning = false;

  constructor(private readonly work: () => Promise<T>) {}

  async run() {
    this.isRunning = true;
    try {
      this.result = await this.work();
      this.isDue = false;
    } catch (error) {
      const { kind, message } = refusal(error);
      if (kind !== "stopped") [this.problem, this.isDue] = [message, false];
    } finally {
      this.isRunning = false;
    }
  }
}

/** Keeps the engine on the first of these jobs that is due. Returns the way to stop. */
export function runJobs(wanted: () => (Job | false | undefined)[]): () => void {
  let current: Job | undefined;
  const interrupt = () => void (current?.isRunning && stopSearch());
  const stop = watch(
    () => {
      const job = wanted().find((job) => job && job.isDue) || undefined;
      return { job, isRunning: job?.isRunning };
    },
    ({ job, isRunning }) => {
      if (job !== current) interrupt();
      current = job;
      if (!isRunning) void job?.run();
    },
  );
  return () => {
    stop();
    interrupt();
  };
}
