// Drills: the user's own mistakes are set again, and those that are failed come back sooner.

import { redraw } from "./app.js";
import { ask, change, complain } from "./desk.js";
import { button, h } from "./dom.js";
import { choose } from "./entry.js";
import { backLink, tableView } from "./game.js";
import { moveName } from "./phrases.js";
import { gradingView, openSeason, season } from "./season.js";
import { sound } from "./sound.js";
import { leave, open, spot, table } from "./table.js";

const VERDICTS = {
  best: "That is the best move.",
  good: "That is nearly as good as the best.",
  wrong: "There was better.",
};

/** @type {{puzzles?: Puzzle[], puzzle?: Puzzle, solved?: Solved, isJudging?: boolean, asked: string[]}} */
let drill = { asked: [] };

/** @param {Puzzle} puzzle */
const nameOf = ({ game, turn }) => `${game} ${turn}`;

/** @param {Attempt} [attempt] with none, the user gives up */
async function answer(attempt) {
  const own = drill;
  if (own.solved || own.isJudging) return;
  own.isJudging = true;
  redraw();
  try {
    /** @type {Solved} */
    const solved = await change({ ask: "solve", spot: spot(), attempt });
    if (own !== drill || !table.examiner) return;
    drill = { ...own, solved, isJudging: false };
    sound(solved.verdict === "wrong" ? "refused" : "good");
    choose(solved.best);
  } finally {
    own.isJudging = false;
    redraw();
  }
}

async function next() {
  const own = drill;
  /** @type {Puzzle[]} */
  const puzzles = await ask({ ask: "puzzles" });
  if (own !== drill || location.hash !== "#/drill") return;
  // One that was just failed is due at once, but waits for the others.
  const lastAsked = (/** @type {Puzzle} */ one) => own.asked.lastIndexOf(nameOf(one));
  const [puzzle] = puzzles.sort((a, b) => lastAsked(a) - lastAsked(b));
  drill = { puzzles, puzzle, asked: puzzle ? [...own.asked, nameOf(puzzle)] : own.asked };
  leave();
  redraw();
  if (!puzzle) return;
  table.examiner = answer;
  await open({ game: puzzle.game, turn: puzzle.turn });
}

export function openDrill() {
  drill = { asked: [] };
  openSeason(() => void (drill.puzzle || next().catch(complain)));
}

/** @param {Puzzle} puzzle */
function panel({ played }) {
  const { solved, isJudging } = drill;
  const content = solved
    ? [
        h("h2#verdict", VERDICTS[solved.verdict]),
        h("p", `The best is ${moveName(solved.best)}. In the game you chose ${moveName(played)}.`),
        button("Next", () => next().catch(complain), { class: { main: true } }),
        h(
          "div.reasons",
          solved.reasons.map((reason) => h("p", reason)),
        ),
      ]
    : [
        h(
          "p.faint",
          isJudging
            ? "Weighing your move…"
            : "You had this position in one of your games, and there was a better move.",
        ),
        button("Show me", () => answer().catch(complain), { disabled: isJudging }),
      ];
  return h("section.panel.alone", { "aria-label": "The puzzle", tabindex: 0 }, h("div.prose", content));
}

export function drillView() {
  const { puzzle, puzzles, asked, solved } = drill;
  const scene = puzzle && table.scene;
  const left = (puzzles?.length ?? 0) - (solved ? 1 : 0);
  const standing =
    scene &&
    h(
      "p.faint",
      `${scene.scores[scene.mover]} – ${Math.max(...scene.scores.filter((_, seat) => seat !== scene.mover))} · ${scene.bag} in bag · ${left} due`,
    );
  const header = h(`header.bar.${scene ? "of-game" : "wide"}`, backLink(), h("h1.grow", "Drill"), standing, h("span"));
  if (scene) return [header, tableView(panel(puzzle))];
  const rest = asked.length
    ? "That is all for now. Each will come back before you forget it."
    : "Nothing is due. Puzzles come from your mistakes in games where your rack is known.";
  return [
    header,
    h(
      "main.page",
      { key: "drill" },
      gradingView(),
      puzzles && !puzzle && !season.report?.due.length && h("p.empty#rest", rest),
    ),
  ];
}
