// Settings: word lists, banned words, sound, and the backup.

import { app, toast } from "./app.js";
import { Refusal, ask, change, complain, download, link, loadHome, prefer, upload, watchers } from "./desk.js";
import { attempt, choiceField, fileField, openDialog, switchField, textField } from "./dialog.js";
import { button, h, iconButton } from "./dom.js";
import { counted, tilesName } from "./phrases.js";

/** @type {[string | null, string][]} */
const ENCODINGS = [
  [null, "Unicode (UTF-8 or UTF-16)"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
];

/** Has every screen read the words again. */
async function afterChange() {
  await loadHome();
  watchers.forEach((watcher) => watcher());
}

/**
 * @param {string} list
 * @param {string} word
 * @param {"banned" | "allowed" | "listed"} verdict
 */
export const judge = (list, word, verdict) => change({ ask: "judge", list, word, verdict }).then(afterChange);

/**
 * Bans or allows a word, and offers to undo that.
 * @param {string} list
 * @param {string} word
 * @param {"banned" | "allowed"} verdict
 */
export function overrule(list, word, verdict) {
  const undo = () => judge(list, word, "listed").catch(complain);
  const tell = () => toast(`${word} is now ${verdict} in games with ${list}.`, { action: ["Undo", undo] });
  return judge(list, word, verdict).then(tell, complain);
}

/** The first release kept its bans in the browser, for all lists alike. @param {Home} home */
export async function adoptOldSettings(home) {
  let [words, isMuted] = [/** @type {string[]} */ ([]), false];
  try {
    [words, isMuted] = [JSON.parse(localStorage.getItem("banned") ?? "[]"), localStorage.getItem("mute") === "true"];
  } catch {
    return;
  }
  for (const { name } of home.lists) for (const word of words) await judge(name, word, "banned");
  if (isMuted) await prefer({ is_muted: true });
  ["banned", "mute"].forEach((key) => localStorage.removeItem(key));
}

/** @param {string} [name] */
export function openAddList(name = "") {
  /** @type {{file?: File, name: string, tiles: string | null, encoding: string | null, no_names: boolean, fits: boolean}} */
  const draft = { name, tiles: null, encoding: null, no_names: false, fits: true };
  const choose = (/** @type {File} */ file) => {
    draft.file = file;
    draft.name ||= file.name.split(".")[0].replace(/[^\p{L}\p{N}_-]+/gu, "-");
  };
  async function add() {
    const { file, ...rest } = draft;
    if (!file) throw new Refusal("refused", "Choose the file that has the words.");
    await upload(file);
    const added = await change({ ask: "add_list", ...rest, name: rest.name.trim(), file: file.name });
    await afterChange();
    toast(
      [
        `Added ${added.name}: ${counted(added.words, "word")}, with ${tilesName(added.tiles ?? "english")}.`,
        ...added.remarks,
      ].join(" "),
    );
  }
  /** @type {[string | null, string][]} */
  const tiles = [
    [null, "As its name implies, or else English"],
    ...(app.home?.tile_sets ?? []).map((set) => /** @type {[string, string]} */ ([set, tilesName(set)])),
  ];
  openDialog({
    title: "Add a word list",
    body: () => [
      h("p.faint", "Text with a word on each line, a KWG, or a DAWG of Quackle’s."),
      fileField(draft.file?.name ?? "Choose a file", choose),
      textField("Name", draft, "name", { maxlength: 40 }),
      choiceField("Tiles", draft, "tiles", tiles),
      choiceField("Encoding", draft, "encoding", ENCODINGS),
      switchField("Leave out names, such as Aaron", draft.no_names, (isOn) => (draft.no_names = isOn)),
      switchField("Learn what new tiles are worth, in 15 s", draft.fits, (isOn) => (draft.fits = isOn)),
      app.task && h("label.field", h("span", app.task.task), h("progress", { value: app.task.done })),
    ],
    submit: ["Add", add],
  });
}

/** @param {string} list */
function openList(list) {
  const draft = { word: "" };
  /** @param {"banned" | "allowed"} verdict */
  const add = (verdict) =>
    attempt(async () => {
      for (const word of draft.word.split(/[\s,]+/).filter(Boolean)) await judge(list, word, verdict);
      draft.word = "";
    });
  /**
   * @param {"banned" | "allowed"} verdict
   * @param {string} heading
   */
  function words(verdict, heading) {
    const own = app.home?.settings[verdict][list] ?? [];
    const row = (/** @type {string} */ word) =>
      h(
        "li",
        h("span.grow", word),
        iconButton("close", `No longer ${verdict}: ${word}`, () => attempt(() => judge(list, word, "listed"))),
      );
    return own.length > 0 && [h("h3", heading), h("ul.items", own.map(row))];
  }
  const remove = () =>
    openDialog({
      title: `Remove ${list}?`,
      body: () => h("p", "Its games stay, and open with the usual list until you add it again."),
      submit: ["Remove", () => change({ ask: "remove_list", list }).then(afterChange).then(openSettings)],
    });
  openDialog({
    title: list,
    body: () => [
      h("p.faint", "Ban a word that your app refuses, or allow one that this list lacks."),
      textField("Word", draft, "word", { class: { letters: true }, autocapitalize: "characters" }),
      h(
        "div.buttons",
        button("Ban", () => add("banned"), { class: { grow: true } }),
        button("Allow", () => add("allowed"), { class: { grow: true } }),
      ),
      words("banned", "Banned"),
      words("allowed", "Allowed"),
      app.home?.lists.find(({ name }) => name === list)?.may_remove && button("Remove this list", remove),
    ],
  });
}

export function openSettings() {
  let news = "";
  const backUp = async () =>
    download(`cazique-${new Date().toISOString().slice(0, 10)}.backup.json`, await ask({ ask: "backup" }));
  /** @param {File} file */
  async function restore(file) {
    news = "";
    await upload(file);
    const { games, lists, remarks } = await change({ ask: "restore" });
    news = [
      `Restored ${counted(games, "game")} and ${counted(lists, "word list")} that you did not have.`,
      ...remarks,
    ].join(" ");
    await afterChange();
  }
  /** @param {Home["lists"][number]} list */
  function row({ name, tiles }) {
    const banned = app.home?.settings.banned[name]?.length;
    return button([name, h("small", tilesName(tiles), banned ? ` · ${banned} banned` : "")], () => openList(name));
  }
  openDialog({
    title: "Settings",
    body: () => [
      h("h3", "Word lists"),
      h(
        "div.menu",
        app.home?.lists.map(row),
        button("Add a word list…", () => openAddList()),
      ),
      h("h3", "Your data"),
      h(
        "p.faint",
        `It is kept ${link.place}. One file holds your games, lists and bans; restoring it only adds to what you have.`,
      ),
      h(
        "div.buttons",
        button("Back up", () => attempt(backUp), { class: { grow: true } }),
        fileField("Restore", (file) => attempt(() => restore(file))),
      ),
      news && h("p", { role: "status" }, news),
      switchField("Sounds", !app.home?.settings.preferences.is_muted, (isOn) => prefer({ is_muted: !isOn })),
    ],
  });
}
