// All that the user has: games, word lists, bans and preferences.

import { ask, change, connection, refusal } from "../desk/requests";
import type { ChallengeRule, Home, Verdict } from "../desk/types";
import { isNameless } from "./phrases";
import { state } from "./state";

/** The choices for a new game, which are remembered for the next. */
export interface Choices {
  kind: string;
  /** The last list, which serves any game if it is one that the user added. */
  list: string;
  /** By kind of game, the list that the user picked for it. */
  lists: Record<string, string>;
  way: "follow" | "computer" | "people" | "duplicate";
  seats: number;
  me: number;
  name: string;
  strength: number;
  challenge_rule: ChallengeRule;
  /** For each person, or 0 for no clock. */
  minutes: number;
}

/** The desk stores these as they are, without reading them. */
export interface Preferences {
  choices?: Partial<Choices>;
  is_muted?: boolean;
  /** Whether every game wears Cazique's colours, and not its own app's. */
  is_plain?: boolean;
  /** The user's names in imported games. */
  names?: string[];
  /** When the last backup was made, in seconds since 1970. */
  backed_up?: number;
}

const USUAL_CHOICES: Choices = {
  kind: "scrabble",
  list: "",
  lists: {},
  way: "follow",
  seats: 2,
  me: 0,
  name: "You",
  strength: 5,
  challenge_rule: "void",
  minutes: 0,
};

class Library {
  @state accessor home: Home | undefined;
  /** Counts the changes to the words that are good. Each makes all earlier advice untrue. */
  @state accessor wordChanges = 0;
  #loading: Promise<Home> | undefined;

  load() {
    const words = ({ lists, settings }: Home) => JSON.stringify([lists, settings.banned, settings.allowed]);
    return (this.#loading = ask({ ask: "home" }).then((home) => {
      if (this.home && words(this.home) !== words(home)) this.wordChanges++;
      return (this.home = home);
    }));
  }

  loaded = async () => this.home ?? this.#loading ?? this.load();

  get preferences(): Preferences {
    return this.home?.settings.preferences ?? {};
  }

  async prefer(preferences: Preferences) {
    const { home } = this;
    if (home)
      this.home = { ...home, settings: { ...home.settings, preferences: { ...this.preferences, ...preferences } } };
    await change({ ask: "prefer", preferences: { ...preferences } });
  }

  get choices(): Choices {
    return { ...USUAL_CHOICES, ...this.preferences.choices };
  }

  /** By kind of game, the list that the user would want in place of the game's own. */
  get ownLists(): Record<string, string> {
    const [{ list, lists }, { kinds = [], lists: installed = [] }] = [this.choices, this.home ?? {}];
    const pick = (kind: string) =>
      installed.find(({ name }) => name === lists[kind]) ??
      installed.find((own) => own.name === list && own.may_remove);
    return Object.fromEntries(kinds.flatMap((kind) => (pick(kind) ? [[kind, pick(kind)!.name]] : [])));
  }

  listFor(kind: string) {
    return this.ownLists[kind] ?? this.home?.usual_lists[kind] ?? "english";
  }

  /** The words that are banned from a list or allowed in it, with those that hold for every list. */
  wordsOf(list: string, verdict: "banned" | "allowed") {
    const { banned = {}, allowed = {} } = this.home?.settings ?? {};
    const [own, opposite] = verdict === "banned" ? [banned, allowed] : [allowed, banned];
    const everywhere = own["*"]?.filter((word) => !opposite[list]?.includes(word)) ?? [];
    return [...new Set([...(own[list] ?? []), ...everywhere])].sort();
  }

  /** The seat with this name is the user's in every game that they import from now on. */
  async rememberName(name: string) {
    if (isNameless(name)) return;
    await this.prefer({ names: [...new Set([...(this.preferences.names ?? []), name])] });
  }

  async judge(list: string, word: string, verdict: Verdict) {
    await change({ ask: "judge", list, word, verdict });
    await this.load();
  }

  /** The first release kept its bans in the browser, for all lists alike. */
  async adoptOldSettings() {
    const words = readLocal<string[]>("banned") ?? [];
    for (const { name } of (await this.loaded()).lists)
      for (const word of words) await this.judge(name, word, "banned");
    // Only what was taken over is removed, as another window may have stored bans meanwhile.
    if (words.length) writeLocal("banned", undefined);
    if (readLocal("mute") === true) await this.prefer({ is_muted: true });
    writeLocal("mute", undefined);
  }
}

export const library = new Library();
connection.elsewhere.addEventListener("change", () => library.load().catch(refusal));

/** What is not worth a request, such as tiles that are laid but not played. A browser may refuse to keep it. */
export function readLocal<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeLocal(key: string, value: unknown) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It then lasts as long as the window.
  }
}
