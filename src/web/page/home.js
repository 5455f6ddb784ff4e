// The first screen: the user's games.

import { app, toast } from "./app.js";
import { change, complain, download, ask, link, loadHome } from "./desk.js";
import { menu, openDialog, textField } from "./dialog.js";
import { button, h, icon, iconButton } from "./dom.js";
import { openSettings } from "./library.js";
import { openImport, openNewGame } from "./new-game.js";
import { ago, counted, gameName, points, result, usualTitle, whose } from "./phrases.js";

/** @param {Listed} listed */
export function titleOf({ title, summary, me, name }) {
  if (title || !summary) return title ?? name;
  // A game that came from elsewhere has the name that it was saved under.
  if (me === null && summary.players.every((player) => /^Player \d$/.test(player))) return name;
  return summary.is_duplicate ? "Duplicate" : usualTitle({ ...summary, me });
}

/**
 * @param {string} game
 * @param {string} title
 * @param {() => unknown} done
 */
export function openRename(game, title, done) {
  const draft = { title };
  openDialog({
    title: "Rename",
    body: () => textField("Name", draft, "title", { autofocus: true, maxlength: 200 }),
    submit: ["Rename", () => change({ ask: "rename", game, title: draft.title }).then(done)],
  });
}

/** @param {string} game */
const undelete = (game) => change({ ask: "undelete", game }).then(loadHome).catch(complain);

/**
 * @param {string} game
 * @param {string} title
 */
export async function deleteGame(game, title) {
  const kept = await change({ ask: "delete", game });
  await loadHome();
  toast(`Deleted “${title}”.`, { action: ["Undo", () => undelete(kept)] });
}

/**
 * @param {string} game
 * @param {"gcg" | "json"} format
 */
export const saveFile = (game, format) =>
  ask({ ask: "export", game, format }).then((text) => download(`${game}.${format}`, text), complain);

/** @param {Listed} listed */
function openMenu(listed) {
  const title = titleOf(listed);
  openDialog({
    title,
    body: () =>
      menu([
        ["Rename", () => openRename(listed.name, title, loadHome)],
        ["Save as a file", () => saveFile(listed.name, "json")],
        ["Delete", () => deleteGame(listed.name, title).catch(complain)],
      ]),
  });
}

function openDeleted() {
  /** @param {Listed} listed */
  const forget = (listed) =>
    openDialog({
      title: "Delete for good?",
      body: () => h("p", `“${titleOf(listed)}” cannot be brought back after this.`),
      submit: ["Delete for good", () => change({ ask: "forget", game: listed.name }).then(loadHome).then(openDeleted)],
    });
  const row = (/** @type {Listed} */ listed) =>
    h(
      "li",
      h("span.grow", titleOf(listed), h("small", listed.summary && gameName(listed.summary.kind))),
      button("Bring back", () => undelete(listed.name)),
      iconButton("close", `Delete ${titleOf(listed)} for good`, () => forget(listed)),
    );
  openDialog({
    title: "Deleted games",
    body: () => (app.home?.deleted.length ? h("ul.items", app.home.deleted.map(row)) : h("p.faint", "There are none.")),
  });
}

/** @param {Listed} listed */
function card(listed) {
  const { name, summary, me, changed, error } = listed;
  const title = titleOf(listed);
  const game = summary && { ...summary, me };
  const first = me ?? 0;
  const scores = game && [game.scores[first], ...game.scores.filter((_, seat) => seat !== first)];
  const others = game?.players.filter((_, seat) => seat !== me) ?? [];
  const isNamedOtherwise = game && game.players.length > 1 && title !== usualTitle(game);
  const details = game && [gameName(game.kind), isNamedOtherwise && others.join(", "), changed && ago(changed)];
  const state = game && (game.over ? result(game) : `${whose(game, game.mover)} turn`);
  return h(
    "li.game-card",
    { key: name },
    h(
      "a",
      { href: `#/game/${name}` },
      h(
        `span.badge.kind-${summary?.kind.replace(/\W/g, "")}`,
        { "aria-hidden": true },
        summary
          ? gameName(summary.kind)
              .replace(/[^A-Z]/g, "")
              .slice(0, 2)
          : "!",
      ),
      h("span.grow", h("strong", title), h("small", error ?? details?.filter(Boolean).join(" · "))),
      game &&
        h(
          "span.standing",
          h("strong", scores?.map(points).join(" – ")),
          h("small", { class: { yours: !game.over && game.mover === me } }, state),
        ),
    ),
    iconButton("more", `More for ${title}`, () => openMenu(listed)),
  );
}

/** @param {Listed} listed */
function groupOf({ summary, me }) {
  if (!summary) return "Cannot be opened";
  if (summary.over) return "Finished";
  return me === null ? "Unfinished" : summary.mover === me ? "Your turn" : "Their turn";
}

const welcome = () =>
  h(
    "section.welcome",
    h(
      "div.word",
      { "aria-hidden": true },
      [..."CAZIQUE"].map((letter) => h("span.tile", letter)),
    ),
    h("h2", "Find the best move in your word games"),
    h(
      "p",
      "Follow a game that you play elsewhere, one move at a time, or play the computer. Scrabble, Crossplay, Words With Friends, Wordfeud, Letterpress and more.",
    ),
  );

export function homeView() {
  const { games = [], deleted = [], problem } = app.home ?? {};
  const groups = ["Your turn", "Their turn", "Unfinished", "Finished", "Cannot be opened"].map((heading) => {
    const own = games.filter((game) => groupOf(game) === heading);
    return own.length > 0 && h("section", h("h2", heading), h("ul.cards", own.map(card)));
  });
  return [
    h(
      "header.bar.wide",
      h("img", { src: "icon.svg", alt: "", width: 32, height: 32 }),
      h("h1.grow", "Cazique"),
      iconButton("settings", "Settings", openSettings, { disabled: !app.home }),
    ),
    h(
      "main.page",
      { key: "home" },
      problem && h("p.problem", problem),
      app.home && !games.length && welcome(),
      app.home && [
        h(
          "div.buttons",
          h("button.main.grow", { onclick: openNewGame }, icon("plus"), "New game"),
          button("Import", () => openImport()),
        ),
        games.length > 0 &&
          h(
            "nav.buttons",
            { "aria-label": "Study" },
            h("a.button.grow", { href: "#/season" }, "Your season"),
            h("a.button.grow", { href: "#/drill" }, "Drill your mistakes"),
          ),
        groups,
        h(
          "p.footnote",
          `Your games are kept ${link.place}.`,
          deleted.length > 0 && button(counted(deleted.length, "deleted game"), openDeleted, { class: { link: true } }),
        ),
      ],
    ),
  ];
}
