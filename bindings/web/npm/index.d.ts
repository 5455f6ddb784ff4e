export interface EngineOptions {
  /**
   * Word lists, rules, games and screenshots by file name. `{ "CSW24.txt": text }` makes `CSW24` a value of the option
   * `Lexicon`, and `{ "shot.png": bytes }` is read by `position gcg shot.png`.
   */
  files?: Record<string, string | Uint8Array>;
}

export interface SendOptions {
  /** Gets each line as it comes. */
  onLine?: (line: string) => void;
  /** Stops the work, and rejects. The engine is then as it was before these commands. */
  signal?: AbortSignal;
}

/** An engine in a worker of its own, which speaks Cazique's protocol on one thread. */
export class Engine {
  private constructor();
  static create(options?: EngineOptions): Promise<Engine>;
  /** Obeys commands, one a line, and gives their answers once all are done. Calls take turns. */
  send(commands: string, options?: SendOptions): Promise<string[]>;
  /** Frees the worker. An engine that is idle does not keep Node running. */
  close(): void;
}
