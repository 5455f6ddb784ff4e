// What each host's `link.js` offers: a WebSocket under `cazique serve`, and workers on the static site.

/** How a link tells the page of anything but an answer. */
export interface Listener {
  hear(message: string): void;
  /** Every request in hand is lost. The text says why, and is empty once all is well again. */
  trouble(text: string): void;
  /** Something that stays true, such as that nothing can be saved. */
  warn(text: string): void;
  /** Whether the browser is free to clear what is stored. */
  atRisk(isAtRisk: boolean): void;
}

export interface Envelope {
  id: number;
  lane: "quick" | "search";
  milliseconds?: number | null;
}

export interface Link {
  send(request: Envelope): void;
  stopSearch(): void;
  /** Where the user's data is, as the end of a sentence. */
  place: string;
}
