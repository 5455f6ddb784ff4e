// The screen of one game.

import { boardView } from "./board.js";
import { candidatesView } from "./candidates.js";
import { actionsView, brushesView, statusView } from "./controls.js";
import { button, h, icon, iconButton } from "./dom.js";
import { duplicateView } from "./duplicate.js";
import { entry } from "./entry.js";
import { keysView } from "./keys.js";
import { openAddList } from "./library.js";
import { factsOf, openGameMenu, openPlayer, titleOf } from "./menus.js";
import { counted, points } from "./phrases.js";
import { rackView, wordView } from "./rack.js";
import { reviewView } from "./review.js";
import { sheetView } from "./sheet.js";
import { goTo, isAtEnd, scene, showTab, table } from "./table.js";
import { unseenView } from "./unseen.js";
import { heat, prepareWhy, whyView } from "./why.js";

export const backLink = () =>
  h("a.button.bare.square-button", { href: "#/", "aria-label": "Your games", title: "Your games" }, icon("back"));

function scoresView() {
  const { players, scores, mover, over, winner, family, bag, turns_left } = scene();
  const player = (/** @type {string} */ name, /** @type {number} */ seat) =>
    h(
      `button.player.seat-${seat}`,
      { type: "button", onclick: () => openPlayer(seat), "aria-current": over ? seat === winner : seat === mover },
      h("span", name),
      h("strong", points(scores[seat])),
    );
  const pool = turns_left
    ? [h("strong", turns_left), h("span", turns_left === 1 ? "turn left" : "turns left")]
    : [h("strong", bag), h("span", "in bag")];
  return h(
    `div.scores.${family}#scores`,
    { class: { crowded: players.length > 2 } },
    players.map(player),
    family === "crossword" && h("p.pool", pool),
  );
}

/** The board, the rack and the buttons, with some panels beside or below them. @param {Child} panels */
export function tableView(panels) {
  const { family, missing_list, list } = scene();
  const isSetup = table.mode === "setup";
  const hasKeys = entry.hasKeys && family === "crossword";
  return h(
    `main.table.${family}`,
    { key: "table", class: { typing: hasKeys } },
    h("div.stage", family === "backwords" ? wordView() : boardView(heat())),
    h(
      "div.side",
      missing_list &&
        h(
          "p.notice",
          h("span.grow", `${missing_list} is not installed, so ${list} is used.`),
          button(`Add ${missing_list}`, () => openAddList(missing_list)),
        ),
      statusView(),
      isSetup ? family === "crossword" && brushesView() : family !== "letterpress" && rackView(),
      actionsView(),
      hasKeys && keysView(),
      h("div.panels", panels),
    ),
  );
}

function panelsView() {
  const { family, duplicate, turn, turns } = scene();
  if (table.mode === "setup") {
    return h(
      "p.empty",
      "Enter the board as it stood when you began to follow it. Each change is saved",
      turns > 0 && `, and the ${counted(turns, "move")} since then will be scored again`,
      ".",
    );
  }
  /** @type {[import("./table.js").Tab, string, () => Child][]} */
  const tabs = [
    ["best", "Best", candidatesView],
    ["why", "Why", whyView],
    ["moves", duplicate ? "Sheet" : "Moves", duplicate ? duplicateView : sheetView],
    ["tiles", family === "letterpress" ? "Words" : "Tiles", unseenView],
    ["review", "Review", reviewView],
  ];
  const offered = tabs.slice(0, duplicate ? 4 : 5);
  const [tab, label, view] = offered.find(([name]) => name === table.tab) ?? tabs[0];
  // A wide screen has the moves in view all the time.
  const hasColumn = matchMedia("(min-width: 1240px) and (min-aspect-ratio: 3/2)").matches;
  const shown = hasColumn && tab === "moves" ? tabs[0] : /** @type {const} */ ([tab, label, view]);
  const tabButton = (/** @type {(typeof tabs)[number]} */ [name, text]) =>
    !(hasColumn && name === "moves") &&
    button(text, () => showTab(name), { class: { tab: true }, "aria-pressed": name === shown[0] });
  const panel = (/** @type {string} */ name, /** @type {Child} */ content, selector = "section.panel") =>
    h(selector, { key: name, "aria-label": name, tabindex: 0 }, h("h2.padded", name), content);
  return [
    h(
      "nav.tabs",
      { "aria-label": "Panels and turns" },
      !duplicate && iconButton("back", "Previous turn", () => goTo((now) => now - 1), { disabled: turn === 1 }),
      offered.map(tabButton),
      !duplicate && iconButton("forward", "Next turn", () => goTo((now) => now + 1), { disabled: isAtEnd() }),
    ),
    panel(shown[1], shown[2]()),
    hasColumn && panel(tabs[2][1], tabs[2][2](), "section.panel.column"),
  ];
}

export function gameView() {
  if (!table.scene) {
    return [
      h("header.bar", backLink(), h("h1", "Cazique")),
      h("main.page", { key: "waiting" }, table.problem && h("p.problem", table.problem)),
    ];
  }
  prepareWhy();
  const now = scene();
  return [
    h(
      "header.bar.of-game",
      backLink(),
      h("div.heading", h("h1", titleOf(now)), h("p.faint", factsOf(now))),
      scoresView(),
      iconButton("more", "Game menu", openGameMenu),
    ),
    tableView(panelsView()),
  ];
}
