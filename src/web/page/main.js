// Chooses the screen by the address, and draws it with what lies over every screen.

import { app, redraw, toast } from "./app.js";
import { board, followCursor } from "./board.js";
import { complain, loadHome, watchers } from "./desk.js";
import { closeDialog, dialogView, showDialog } from "./dialog.js";
import { button, h, iconButton, patch } from "./dom.js";
import { drillView, openDrill } from "./drill.js";
import { gameView } from "./game.js";
import { homeView } from "./home.js";
import { adoptOldSettings } from "./library.js";
import { titleOf } from "./menus.js";
import { openImport } from "./new-game.js";
import { openSeason, season, seasonView } from "./season.js";
import { followTurn } from "./sheet.js";
import { leave, open, refresh, table } from "./table.js";
import { known, rethink, think } from "./thinking.js";

const TABS = /** @type {const} */ (["best", "why", "moves", "tiles", "review"]);

/** @type {() => Child} */
let screen = homeView;

function route() {
  const [, place, game, line, turn, view] = location.hash.split("/");
  const number = (/** @type {string | undefined} */ text) => (/^\d{1,6}$/.test(text ?? "") ? Number(text) : undefined);
  leave();
  rethink();
  [season.isWanted, board.isZoomed] = [false, false];
  screen = { game: gameView, season: seasonView, drill: drillView }[place] ?? homeView;
  if (place === "game") {
    Object.assign(table, {
      tab: TABS.find((tab) => tab === view) ?? "best",
      mode: view === "setup" ? "setup" : "play",
    });
    void open({ game: game ?? "", line: number(line), turn: number(turn) });
  }
  if (place === "season") openSeason();
  if (place === "drill") openDrill();
}

/** The words that count, as far as the page knows them. A change makes old findings untrue. */
const words = () => JSON.stringify([app.home?.lists, app.home?.settings.banned, app.home?.settings.allowed]);
let wordsSeen = "";

async function catchUp() {
  if (screen === gameView && !table.scene && !app.home) route();
  if (table.scene) void refresh();
  await loadHome();
  if ((wordsSeen && wordsSeen !== words()) || known.refusals.size) rethink();
  wordsSeen = words();
}

function toastView() {
  const { text, isError, action } = app.toast ?? {};
  const act = () => {
    toast("");
    action?.[1]();
  };
  const content =
    text &&
    h(
      "div.toast#toast",
      { class: { error: isError } },
      h("p.grow", text),
      action && button(action[0], act),
      iconButton("close", "Dismiss", () => toast("")),
    );
  return h("div.toasts", { role: "status" }, content);
}

app.draw = () => {
  const notice = app.trouble || app.warning;
  const task = app.task && h("div.task", h("label", `${app.task.task}…`, h("progress", { value: app.task.done })));
  const notices = h(
    "aside.notices",
    { "aria-label": "Notices" },
    notice && h("p.banner#banner", { role: "alert" }, notice),
    task,
    toastView(),
  );
  patch(/** @type {Element} */ (document.getElementById("app")), [
    notices,
    h("div.screen", screen()),
    dialogView() ?? "",
  ]);
  document.title = table.scene && !table.examiner ? `${titleOf(table.scene)} · Cazique` : "Cazique";
  showDialog();
  followCursor();
  followTurn();
  think();
};

addEventListener("hashchange", () => {
  closeDialog();
  route();
  loadHome().catch(complain);
});
addEventListener("resize", redraw);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openImport(file);
});
watchers.push(() => void catchUp().catch(complain));

route();
loadHome()
  .then((home) => {
    wordsSeen = words();
    return adoptOldSettings(home);
  })
  .catch(complain);
