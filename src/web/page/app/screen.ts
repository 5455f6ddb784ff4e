// A screen lasts from one address to the next. Its message and its dialog end with it.

import { signal } from "@preact/signals";
import { type VNode, createContext } from "preact";
import { useContext } from "preact/hooks";
import { refusal } from "../desk/requests";
import type { Scene } from "../desk/types";
import { state } from "./state";

const TOAST_MS = 6000;

export interface Toast {
  text: string;
  isError?: boolean;
  action?: [label: string, act: () => unknown];
}

/** A screenshot, which only the screen that it led to keeps, and where its board is. */
export interface Picture {
  file: Blob;
  frame: [left: number, top: number, right: number, bottom: number];
}

let count = 0;

export class Screen {
  readonly key = ++count;
  /** The parts of its address. */
  readonly path = location.hash.split("/").slice(1);
  @state accessor toast: Toast | undefined;
  @state accessor dialog: { key: number; content: VNode } | undefined;
  #timer = 0;

  /** `scene` is the game that it opens with, if the screen before had that in hand. */
  constructor(
    readonly scene?: Scene,
    readonly picture?: Picture,
  ) {}

  say(text: string, options?: Omit<Toast, "text">) {
    this.toast = text ? { text, ...options } : undefined;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.say(""), TOAST_MS + 40 * text.length);
  }

  /** Tells the user of a refusal. */
  complain = (error: unknown): undefined => {
    const { kind, message } = refusal(error);
    if (kind !== "lost" && kind !== "stopped") this.say(message, { isError: true });
  };

  open(content: VNode) {
    if (this !== screen.value) return;
    this.dialog = { key: ++count, content };
    if (isOnDialogEntry) return;
    history.replaceState("below", "");
    history.pushState("dialog", "");
    isOnDialogEntry = true;
  }

  close = () => void (this.dialog = undefined);

  /** Changes the address to one that shows this screen as it now is, so that a reload comes back to it. */
  remember(route: string) {
    if (this !== screen.value || location.hash === `#/${route}`) return;
    history.replaceState(history.state, "", (address = `#/${route}`));
  }
}

export const screen = signal(new Screen());
export const ScreenContext = createContext(screen.value);
export const useScreen = () => useContext(ScreenContext);

/**
 * So that Back closes a dialog, opening one adds an entry to the history. Closing it leaves the entry
 * for the next, as going back takes time and could cross with that.
 */
let isOnDialogEntry = history.state === "dialog";
let address = location.hash;

export function navigate(route: string, scene?: Scene, picture?: Picture) {
  history[isOnDialogEntry ? "replaceState" : "pushState"](null, "", (address = `#/${route}`));
  isOnDialogEntry = false;
  return (screen.value = new Screen(scene, picture));
}

addEventListener("popstate", ({ state }) => {
  const hasLeftDialogEntry = isOnDialogEntry && state === "below";
  isOnDialogEntry = state === "dialog";
  if (!hasLeftDialogEntry) {
    address = location.hash;
    screen.value = new Screen();
    return;
  }
  history.replaceState(null, "", address || "#/");
  if (screen.value.dialog) screen.value.close();
  else history.back();
});
