// The review of the line in view: the chances turn by turn, and the mistakes. Grades are stored.

import { redraw } from "./app.js";
import { ask, complain, search } from "./desk.js";
import { h } from "./dom.js";
import { choose } from "./entry.js";
import { counted, moveName, percent, who, whose } from "./phrases.js";
import { goTo, scene, spot, table } from "./table.js";
import { engine } from "./thinking.js";

/** @type {Record<string, string>} */
const MISTAKES = {
  phony: "Challenged off",
  "missed-bingo": "Missed a bingo",
  exchange: "To play or to exchange",
  score: "Too few points",
  leave: "A poor leave",
  strategy: "Strategy",
};

/** @type {{key: string, turns?: Graded[]}} */
let review = { key: "" };

const isShown = () =>
  Boolean(table.scene) && table.tab === "review" && !table.examiner && !scene().duplicate && table.mode !== "setup";

/** The grades of the line in view. The stored ones are asked for as soon as they are missed. */
function grades() {
  const { name, revision, line } = scene();
  const key = [name, revision, line].join();
  if (key !== review.key) {
    const own = (review = { key, turns: undefined });
    ask({ ask: "review", spot: spot() }).then(
      (turns) => {
        own.turns = turns;
        redraw();
      },
      (error) => error.kind === "stale" || complain(error),
    );
  }
  return review.turns;
}

engine.chores.push(() => {
  const turns = isShown() ? grades() : undefined;
  const due = turns?.find((turn) => turn.is_due);
  if (!turns || !due) return undefined;
  const grade = async () => {
    const [graded] = await search({ ask: "review", spot: spot(), turn: due.turn });
    turns[turns.indexOf(due)] = { ...graded, is_due: false };
  };
  return [`grade ${due.turn}`, grade];
});

/** What a move gave up. @param {Graded} turn */
export function lossOf({ chance_lost, equity_lost }) {
  const [chance, equity] = [chance_lost >= 0.001, equity_lost >= 0.5];
  return [chance && `${percent(chance_lost, 1)} of the chance`, equity && counted(Math.round(equity_lost), "point")]
    .filter(Boolean)
    .join(", ");
}

/** @param {Graded} turn */
export const mistakeName = ({ mistake, phonies }) =>
  phonies.length ? `${phonies.join(", ")} is no word` : (MISTAKES[mistake ?? ""] ?? "A mistake");

/**
 * @param {Graded[]} turns
 * @param {number} seat whose chances are drawn
 */
function plot(turns, seat) {
  const now = scene();
  const [width, height, margin] = [340, 68, 6];
  const x = (/** @type {number} */ turn) =>
    margin + ((width - 2 * margin) * (turn - 1)) / Math.max(1, turns.length - 1);
  const dots = turns.flatMap((turn) => {
    // With more than two players, one's chance does not give another's.
    if (turn.chance === null || (turn.seat !== seat && now.players.length > 2)) return [];
    const chance = turn.seat === seat ? turn.chance : 1 - turn.chance;
    return [{ turn, cx: x(turn.turn), cy: margin + (height - 2 * margin) * (1 - chance) }];
  });
  const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    void goTo(1 + Math.round(((clientX - box.left) / box.width) * (turns.length - 1)));
  };
  const label = `${whose(now, seat)} chance of winning, turn by turn`;
  return (
    dots.length > 0 &&
    h(
      "figure",
      h("figcaption.faint", label),
      h(
        "svg.plot#plot",
        { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, onclick },
        h("line.even", { x1: 0, x2: width, y1: height / 2, y2: height / 2 }),
        now.turn <= turns.length && h("line.here", { x1: x(now.turn), x2: x(now.turn), y1: 0, y2: height }),
        h("polyline", { points: dots.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
        dots.map(({ turn, cx, cy }) =>
          h("circle", { cx, cy, r: turn.mistake ? 4 : 2, class: { mistake: turn.mistake } }),
        ),
      ),
    )
  );
}

/** @param {Graded} turn */
function mistakeView(turn) {
  const show = async () => (await goTo(turn.turn)) && choose(turn.best ?? undefined);
  const better =
    turn.mistake && turn.best && `${moveName(turn.best)} was better${lossOf(turn) && ` by ${lossOf(turn)}`}`;
  return h(
    "li",
    h(
      "button.step.tall",
      { type: "button", onclick: show, "aria-current": turn.turn === scene().turn },
      h(`span.ply.seat-${turn.seat}`, turn.turn),
      h(
        "span.grow",
        h("strong", `${who(scene(), turn.seat)}: ${moveName(turn.move)}`),
        h("small", [mistakeName(turn), better].filter(Boolean).join(". ")),
      ),
    ),
  );
}

export function reviewView() {
  const turns = grades();
  if (!turns?.length) return h("p.empty", turns ? "There is no move to review yet." : "Reading the grades…");
  const due = turns.filter((turn) => turn.is_due).length;
  const graded = turns.filter((turn) => turn.best).length;
  const mistakes = turns.filter((turn) => turn.mistake || turn.phonies.length);
  const skipped = turns.length - graded - due;
  const tally = `${counted(mistakes.filter((turn) => turn.mistake).length, "mistake")} in ${counted(graded, "graded turn")}.`;
  return [
    h(
      "div.prose",
      plot(turns, scene().me ?? 0),
      h(
        "p.faint#grading",
        due ? `Grading… ${counted(due, "turn")} to go.` : tally,
        !due && skipped > 0 && ` ${skipped} had no full rack to grade by.`,
      ),
    ),
    mistakes.length > 0 && h("ol.rows#mistakes", { "aria-label": "Mistakes" }, mistakes.map(mistakeView)),
  ];
}
