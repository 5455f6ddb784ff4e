// The dialogs of a whole game: its menu, its players, and the facts of its first position.

import { app, navigate, toast } from "./app.js";
import { complain } from "./desk.js";
import { choiceField, menu, openDialog, switchField, textField, wholeNumber } from "./dialog.js";
import { h } from "./dom.js";
import { deleteGame, openRename, saveFile } from "./home.js";
import { openSettings } from "./library.js";
import { listField } from "./new-game.js";
import { gameName, tilesName, usualTitle } from "./phrases.js";
import { openNote } from "./sheet.js";
import { edit, goTo, isAtEnd, refresh, scene, tryEdit } from "./table.js";
import { rethink } from "./thinking.js";
import { openLookUp } from "./unseen.js";

/** @param {Scene} own */
export const titleOf = (own) => own.title ?? (own.duplicate ? "Duplicate" : usualTitle({ ...own, kind: own.game }));

/** The game, its words and its tiles. @param {Scene} own */
export const factsOf = ({ game, list, family, tile_set }) =>
  [gameName(game), list, family === "crossword" && tilesName(tile_set ?? "english")].filter(Boolean).join(" · ");

/** @param {object} setup */
const setUp = (setup) => tryEdit(() => ({ do: "setup", setup }));

/** @param {number} seat */
export function openPlayer(seat) {
  const { players, scores, me, is_dealt, family } = scene();
  const draft = { name: players[seat], score: String(scores[seat]), isMe: me === seat };
  const hasScore = !is_dealt && family === "crossword";
  async function save() {
    const total = hasScore ? wholeNumber(draft.score) : scores[seat];
    if (draft.name !== players[seat]) await tryEdit(() => ({ do: "name", seat, name: draft.name }));
    if (total !== scores[seat]) await tryEdit(() => ({ do: "total", seat, points: total }));
    if (draft.isMe !== (me === seat)) await tryEdit(() => ({ do: "me", seat: draft.isMe ? seat : null }));
  }
  openDialog({
    title: players[seat],
    body: () => [
      textField("Name", draft, "name", { maxlength: 40 }),
      hasScore && textField("Score", draft, "score", { inputmode: "numeric" }),
      !is_dealt && switchField("This is me", draft.isMe, (isOn) => (draft.isMe = isOn)),
    ],
    submit: ["Save", save],
  });
}

/** What the first position holds beside its board. */
export function openFacts() {
  const now = scene();
  const { players, family, turns_left } = now;
  const letters = now.board.map((cells) => cells.map((cell) => cell.tile?.label).join("")).join(" ");
  const first = { mover: now.mover, turns: turns_left, letters, played: now.played.join(" ") };
  const [draft, scores] = [{ ...first }, now.scores.map(String)];
  async function save() {
    const totals = scores.map(wholeNumber);
    for (const [seat, points] of totals.entries())
      if (points !== now.scores[seat]) await setUp({ set: "score", seat, points });
    if (draft.letters !== first.letters) await setUp({ set: "letters", letters: draft.letters });
    if (draft.played !== first.played) await setUp({ set: "played", words: draft.played });
    if (draft.mover !== first.mover) await setUp({ set: "mover", seat: draft.mover });
    if (draft.turns !== first.turns) await setUp({ set: "turns_left", turns: draft.turns });
  }
  const typed = { class: { letters: true }, autocapitalize: "characters" };
  openDialog({
    title: "The first position",
    body: () => [
      family === "crossword"
        ? h(
            "div.pair",
            players.map((name, seat) => textField(`Score: ${name}`, scores, seat, { inputmode: "numeric" })),
          )
        : [
            textField("The 25 letters, row by row", draft, "letters", typed),
            textField("Words played", draft, "played", { ...typed, rows: 2 }),
          ],
      choiceField(
        "On turn",
        draft,
        "mover",
        players.map((name, seat) => [seat, name]),
        { isOpen: true },
      ),
      Boolean(turns_left) &&
        choiceField(
          "Turns left",
          draft,
          "turns",
          players.map((_, at) => [at + 1, String(at + 1)]),
          { isOpen: true },
        ),
    ],
    submit: ["Save", save],
  });
}

function openWords() {
  const draft = { list: scene().list };
  openDialog({
    title: "Word list",
    body: () => [
      listField(draft, scene().family === "crossword"),
      h("p.faint", "The moves stay, and are scored with that list’s tiles."),
    ],
    submit: ["Use this list", () => setUp({ set: "list", list: draft.list }).then(rethink)],
  });
}

function openPosition() {
  const { position } = scene();
  openDialog({
    title: "This position",
    body: () =>
      textField("As text, which names its game", { position }, "position", {
        rows: 6,
        readonly: true,
        class: { code: true },
      }),
    submit: navigator.clipboard && [
      "Copy",
      () =>
        navigator.clipboard.writeText(position).then(
          () => toast("Copied."),
          () => toast("This browser does not let a page copy.", { isError: true }),
        ),
    ],
  });
}

export function openGameMenu() {
  const now = scene();
  const { name, family, is_dealt, over, duplicate } = now;
  const title = titleOf(now);
  const remove = () => {
    navigate("");
    deleteGame(name, title).catch(complain);
  };
  /** @type {(name: string, seat: number) => false | [string, () => unknown]} */
  const resign = (player, seat) =>
    !now.computers.includes(seat) && [
      seat === now.me ? "Resign" : `${player} resigns`,
      () => edit({ do: "resign", seat }, "The game is resigned."),
    ];
  openDialog({
    title,
    body: () => [
      h("p.faint#facts", factsOf(now)),
      menu([
        now.may_revert && !is_dealt && ["Undo the last change", () => edit({ do: "revert" })],
        !is_dealt && [
          family === "crossword" ? "Edit the first position and the premiums" : "Edit the first position",
          () => goTo(1, 0, "setup"),
        ],
        ["Look up words", openLookUp],
        !duplicate && ["Note on the game", () => openNote(0, now.notes)],
        ["Rename", () => openRename(name, title, refresh)],
        !is_dealt && app.home && ["Change the word list", openWords],
        Boolean(now.position) && ["Copy the position", openPosition],
        family === "crossword" && !duplicate && ["Save as GCG", () => saveFile(name, "gcg")],
        ["Save as a file, with variations", () => saveFile(name, "json")],
        ...(!over && isAtEnd() && !duplicate && now.players.length > 1 ? now.players.map(resign) : []),
        app.home && ["Settings", openSettings],
        ["Delete", remove],
      ]),
    ],
  });
}
