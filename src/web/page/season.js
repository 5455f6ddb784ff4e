// The user's season: all their games, graded together.

import { app, redraw } from "./app.js";
import { ask, complain, search } from "./desk.js";
import { h } from "./dom.js";
import { backLink } from "./game.js";
import { titleOf } from "./home.js";
import { capitalised, counted, moveName, points, signed } from "./phrases.js";
import { lossOf, mistakeName } from "./review.js";
import { engine } from "./thinking.js";

export const season = {
  /** @type {Season | undefined} */
  report: undefined,
  /** Whether a screen is open that needs every turn graded. */
  isWanted: false,
  /** Called when more has been graded. */
  changed() {},
};

export async function loadSeason() {
  season.report = await ask({ ask: "season" });
  season.changed();
  redraw();
}

/** @param {() => void} [changed] */
export function openSeason(changed = () => {}) {
  Object.assign(season, { report: undefined, isWanted: true, changed });
  loadSeason().catch(complain);
}

engine.chores.push(() => {
  const { report, isWanted } = season;
  const next = isWanted ? report?.due[0] : undefined;
  if (!report || !next) return undefined;
  const grade = async () => {
    await search({ ask: "review", spot: { game: next.game }, turn: next.turn });
    const due = report.due.slice(1);
    // The figures are worked out again after each game. A turn that got no grade is not tried twice.
    if (due[0]?.game !== next.game) await loadSeason();
    if (season.report) season.report.due = due;
  };
  return [`grade ${next.game} ${next.turn}`, grade];
});

export const gradingView = () =>
  Boolean(season.report?.due.length) &&
  h("p.notice#grading", `Grading your games… ${counted(season.report?.due.length ?? 0, "turn")} to go.`);

/** @param {string} name */
function nameOf(name) {
  const listed = app.home?.games.find((game) => game.name === name);
  return listed ? titleOf(listed) : name;
}

/** @param {Season["games"][number]} game */
function gameRow({ name, score, opponent_score, result, luck, mistakes, equity_lost }) {
  const details = [
    counted(mistakes, "mistake"),
    `${counted(Math.round(equity_lost), "point")} lost`,
    luck !== null && `luck ${signed(luck)}`,
  ];
  return h(
    "li.game-card",
    h(
      "a",
      { href: `#/game/${name}/0/end/review` },
      h("span.grow", h("strong", nameOf(name)), h("small", details.filter(Boolean).join(" · "))),
      h(
        "span.standing",
        h("strong", `${points(score)} – ${points(opponent_score)}`),
        h("small", { class: { yours: result === "win" } }, capitalised(result)),
      ),
    ),
  );
}

/** @param {Season["worst"][number]} found */
function turnRow({ name, turn }) {
  return h(
    "li.game-card",
    h(
      "a",
      { href: `#/game/${name}/0/${turn.turn}/best` },
      h(
        "span.grow",
        h("strong", `${moveName(turn.move)}${turn.best ? `, for ${moveName(turn.best)}` : ""}`),
        h("small", [mistakeName(turn), lossOf(turn), `${nameOf(name)}, turn ${turn.turn}`].filter(Boolean).join(" · ")),
      ),
    ),
  );
}

export function seasonView() {
  const { report } = season;
  /**
   * @param {string} heading
   * @param {VNode[]} rows
   */
  const section = (heading, rows) => rows.length > 0 && h("section", h("h2", heading), h("ul.cards", rows));
  const none = h(
    "p.empty",
    "A season has the crossword games in which you have a seat. In an imported game, tap your name and choose “This is me”.",
  );
  return [
    h("header.bar.wide", backLink(), h("h1", "Your season")),
    h(
      "main.page",
      { key: "season" },
      gradingView(),
      report && !report.games.length && none,
      report?.games.length
        ? [
            h(
              "div.reasons#summary",
              report.summary.map((sentence) => h("p", sentence)),
            ),
            section("Games", report.games.map(gameRow)),
            section("Worst mistakes", report.worst.map(turnRow)),
            section("Missed bingos", report.missed_bingos.map(turnRow)),
          ]
        : undefined,
    ),
  ];
}
