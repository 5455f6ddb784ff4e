// Starting a game, and importing one.

import { app, navigate, toast } from "./app.js";
import { Refusal, change, prefer, upload } from "./desk.js";
import { attempt, choiceField, closeDialog, fileField, openDialog, switchField, textField } from "./dialog.js";
import { h } from "./dom.js";
import { gameName, tilesName } from "./phrases.js";

/** Text beyond this goes as a file does. */
const LONGEST_TEXT = 100_000;
const PLACES = ["First", "Second", "Third", "Fourth"];

/** @returns {Choices} */
function lastChoices() {
  const { settings, lists = [], usual_list = "english" } = app.home ?? {};
  /** @type {Choices} */
  const choices = {
    kind: "scrabble",
    list: "",
    way: "follow",
    seats: 2,
    me: 0,
    name: "You",
    strength: 5,
    challenge_rule: "void",
    ...settings?.preferences.choices,
  };
  return { ...choices, list: lists.some(({ name }) => name === choices.list) ? choices.list : usual_list };
}

/** @param {string} kind */
const isCrossword = (kind) => !["letterpress", "backwords"].includes(kind);

/** @param {{kind: string}} draft */
const kindField = (draft) =>
  choiceField(
    "Game",
    draft,
    "kind",
    (app.home?.kinds ?? []).map((kind) => [kind, gameName(kind)]),
  );

/**
 * @param {{list: string}} draft
 * @param {boolean} [hasTiles]
 */
export const listField = (draft, hasTiles = true) =>
  choiceField(
    "Word list",
    draft,
    "list",
    (app.home?.lists ?? []).map(({ name, tiles }) => [name, hasTiles ? `${name} · ${tilesName(tiles)}` : name]),
  );

/**
 * @param {Scene} scene
 * @param {string} [view]
 */
function enter(scene, view = "") {
  navigate(`game/${scene.name}${view}`);
  toast(scene.remarks.slice(0, 3).join(" "));
}

export function openNewGame() {
  const draft = { ...lastChoices(), letters: "", isUnderWay: false };
  const others = { 0: "", 1: "", 2: "" };
  /** What the game allows of the choices. The rest stay as they are, for another game. */
  const chosen = () => {
    const hasSeats = isCrossword(draft.kind);
    const way = draft.kind === "backwords" || (draft.way === "duplicate" && !hasSeats) ? "computer" : draft.way;
    const least = way === "duplicate" ? 1 : 2;
    const seats = draft.kind === "backwords" ? 1 : hasSeats ? Math.max(draft.seats, least) : 2;
    return { way, seats, me: way === "duplicate" ? 0 : Math.min(draft.me, seats - 1) };
  };

  function body() {
    const { way, seats, me } = chosen();
    const [hasTiles, isAlone] = [isCrossword(draft.kind), draft.kind === "backwords"];
    /** @type {[string, string][]} */
    const ways = [
      ["follow", "Follow a game"],
      ["computer", "Play Cazique"],
      ["duplicate", "Duplicate"],
    ];
    const numbers = (way === "duplicate" ? [1, 2, 3, 4] : [2, 3, 4]).map(
      (count) => /** @type {[number, string]} */ ([count, String(count)]),
    );
    // These show what the game allows, and store what is chosen.
    const shown = { way, seats, me };
    const keep = (/** @type {keyof typeof shown} */ name) => ({
      isOpen: name === "way",
      changed: () => void Object.assign(draft, { [name]: shown[name] }),
    });
    const nameField = (/** @type {0 | 1 | 2} */ at) =>
      way !== "computer" &&
      at < seats - 1 &&
      textField(seats > 2 ? `Opponent ${at + 1}` : "Opponent", others, at, {
        placeholder: "Their name",
        maxlength: 40,
      });
    return [
      kindField(draft),
      listField(draft, hasTiles),
      !isAlone && choiceField("How", shown, "way", ways.slice(0, hasTiles ? 3 : 2), keep("way")),
      h(
        "p.faint",
        isAlone
          ? "One player spells words from nine tiles. Each letter scores double the one before."
          : {
              follow: "You play elsewhere and enter each move here, to see your best ones.",
              computer: "The tiles are dealt, and Cazique plays the other seats.",
              duplicate: "Everyone has the same rack, and the top play goes on the board.",
            }[way],
      ),
      h(
        "div.pair",
        hasTiles && choiceField("Players", shown, "seats", numbers, keep("seats")),
        !isAlone &&
          way !== "duplicate" &&
          choiceField(
            "You go",
            shown,
            "me",
            PLACES.slice(0, seats).map((place, seat) => [seat, place]),
            keep("me"),
          ),
        nameField(0),
        nameField(1),
        nameField(2),
        !isAlone &&
          way === "computer" &&
          choiceField(
            "Strength",
            draft,
            "strength",
            Array.from({ length: 10 }, (_, at) => [
              at + 1,
              `${at + 1}${{ 0: " · beginner", 9: " · strongest" }[at] ?? ""}`,
            ]),
          ),
        hasTiles &&
          way === "computer" &&
          choiceField("Challenges", draft, "challenge_rule", [
            ["void", "None: bad words are refused"],
            ["single", "Free"],
            ["five_point", "Cost 5 points"],
            ["ten_point", "Cost 10 points"],
            ["double", "Cost a turn"],
          ]),
      ),
      way === "follow" &&
        draft.kind === "letterpress" &&
        textField("The 25 letters, row by row", draft, "letters", {
          class: { letters: true },
          autocapitalize: "characters",
          placeholder: "Leave empty for a random grid",
        }),
      way === "follow" &&
        switchField(
          "It has begun: I will enter the board as it stands",
          draft.isUnderWay,
          (isOn) => (draft.isUnderWay = isOn),
        ),
    ];
  }

  async function start() {
    const { way, seats, me } = chosen();
    const { letters, isUnderWay, ...choices } = draft;
    const usual = (/** @type {number} */ at) =>
      `${way === "computer" ? "Cazique" : "Opponent"}${seats > 2 ? ` ${at + 1}` : ""}`;
    const players = Object.values(others)
      .slice(0, seats - 1)
      .map((name, at) => (way !== "computer" && name.trim()) || usual(at));
    players.splice(me, 0, draft.name);
    const grid = draft.kind === "letterpress" && letters.trim() ? letters : null;
    const scene = await change({ ask: "new", ...choices, way, me, players, letters: grid });
    enter(scene, way === "follow" && isUnderWay ? "/0/1/setup" : "");
    void prefer({ choices });
  }

  openDialog({ title: "New game", body, submit: ["Start", start] });
}

/** @param {File} [dropped] */
export function openImport(dropped) {
  const draft = { ...lastChoices(), text: "" };
  /** @param {string | Blob} source */
  async function read(source) {
    const text = typeof source === "string" && source.length < LONGEST_TEXT ? source : undefined;
    if (text?.trim() === "") throw new Refusal("refused", "Paste a position or a game, or choose a file.");
    if (text === undefined) await upload(new Blob([source]));
    enter(await change({ ask: "import", text, kind: draft.kind, list: draft.list }));
  }
  const readFile = async (/** @type {File} */ file) => (await attempt(() => read(file))) && closeDialog();
  openDialog({
    title: "Import",
    body: () => [
      fileField("Choose a GCG or a saved game", readFile),
      textField("Or paste a position (CGP) or a game (GCG)", draft, "text", { rows: 4, class: { code: true } }),
      h("p.faint", "If it does not name its own:"),
      kindField(draft),
      listField(draft, isCrossword(draft.kind)),
    ],
    submit: ["Open", () => read(draft.text)],
  });
  if (dropped) void readFile(dropped);
}
