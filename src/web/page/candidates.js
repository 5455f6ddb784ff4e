// The best moves: listed at once, and then settled by longer and longer searches.

import { drawBoard, overlay } from "./board.js";
import { button, byId, fill, make, percent, signed } from "./dom.js";
import { after, ask, errorIn, option, valueOf } from "./engine.js";
import { letters, marksOf, spoken } from "./notation.js";
import { act, painters, play, scene } from "./table.js";

const SHOWN = 10;
/** Moves cannot be scored during a search, so all that it may bring up are scored before it. */
const SCORED = 24;
export const [GLANCE, SEARCHES] = [[400], [3000, 15000]];

/** @type {Finding[]} */
let findings = [];
/** @type {Map<string, Breakdown>} */
const breakdowns = new Map();
let [isProven, searched] = [false, 0];

/** @returns {string[]} */
const banned = () => JSON.parse(localStorage.getItem("banned") ?? "[]");
export const banCommand = () => option("Ban", banned().join(" ") || "default");

/** @param {string[]} words */
function setBanned(words) {
  localStorage.setItem("banned", JSON.stringify([...new Set(words)]));
  void act([banCommand()]);
}

/** @param {string} written */
function banButton(written) {
  const word = letters(written).toUpperCase();
  return button("button.quiet", "⊘", () => setBanned([...banned(), word]), `Ban ${word}`);
}

/** @param {string} move */
function point(move) {
  overlay.pointed = marksOf(move, scene);
  drawBoard();
  const { words = [], bingo = 0 } = breakdowns.get(move) ?? {};
  const lines = words.map(({ word, letters: points, factor, score }) => {
    const sum = points.map((pair) =>
      make("span", letters(pair.split(":")[0]), make("sub", pair.split(":")[1])),
    );
    return make(
      "li",
      make("span.letters", ...sum),
      factor > 1 ? ` × ${factor}` : "",
      ` = ${score} `,
      banButton(word),
    );
  });
  fill("detail", bingo ? [...lines, make("li", `Bingo ${bingo}`)] : lines);
}

function draw() {
  const rows = findings.slice(0, SHOWN).map(({ move, chance, equity }) => {
    const { score = "", leave = "", words = [] } = breakdowns.get(move) ?? {};
    const worth =
      scene.family === "letterpress" && Math.abs(equity) > 500
        ? equity > 0
          ? "wins"
          : "loses"
        : signed(equity, 1);
    const cells = [String(score), leave, worth, chance === null ? "" : percent(chance)].map((text) =>
      make("td", text),
    );
    const row = make(
      "tr",
      make(
        "td",
        button("button.move", spoken(move), () => void play(move)),
      ),
      ...cells,
      make("td", words[0] ? banButton(words[0].word) : ""),
    );
    row.onclick = () => void play(move);
    row.onpointerenter = () => point(move);
    row.addEventListener("focusin", () => point(move));
    return row;
  });
  fill("moves", rows);
  byId("candidates").classList.toggle("empty", !rows.length);
}

/**
 * @param {string} line
 * @returns {Finding | undefined}
 */
function findingIn(line) {
  const [move, chance, spread] = [
    valueOf(line, "move") ?? valueOf(line, "pv"),
    valueOf(line, "wp"),
    valueOf(line, "spread"),
  ];
  if (!move || line.startsWith("info string")) return undefined;
  if (spread && !chance) return { move, equity: Number(spread), chance: (Math.sign(Number(spread)) + 1) / 2 };
  return { move, equity: Number(valueOf(line, "eq")), chance: chance ? Number(chance) / 100 : null };
}

/** @param {() => boolean} isCurrent */
async function scoreFindings(isCurrent) {
  const moves = findings.map(({ move }) => move).filter((move) => !breakdowns.has(move));
  const lines = await ask(moves.map((move) => `breakdown ${move}`));
  if (!isCurrent()) return;
  /** @type {Breakdown} */
  let next = { score: 0, bingo: 0, leave: "", words: [] };
  for (const line of lines) {
    const number = (/** @type {string} */ name) => Number(valueOf(line, name) ?? 0);
    const [word, points] = [valueOf(line, "word"), line.split(" letters ")[1]];
    if (word && points)
      next.words.push({ word, score: number("score"), factor: number("factor"), letters: points.split(" ") });
    next.bingo += number("bingo");
    next.leave = valueOf(line, "leave")?.replace("-", "") ?? next.leave;
    if (!line.startsWith("info check")) continue;
    breakdowns.set(valueOf(line, "move") ?? "", { ...next, score: number("score") });
    next = { score: 0, bingo: 0, leave: "", words: [] };
  }
  draw();
}

/** @param {() => boolean} isCurrent */
export async function list(isCurrent) {
  const lines = await ask([option("Strength", 10), option("MultiPV", SCORED), "go gen"]);
  if (!isCurrent()) return;
  findings = lines.flatMap((line) => findingIn(line) ?? []);
  byId("depth").textContent = errorIn(lines) ? "Give the rack to see its moves." : "";
  await scoreFindings(isCurrent);
}

/**
 * @param {number[]} times milliseconds for each search
 * @param {() => boolean} isCurrent
 */
export async function deepen(times, isCurrent) {
  for (const time of times) {
    if (!isCurrent() || isProven || !findings.length) return;
    /** @type {Finding[]} */
    let round = [];
    let isNews = false;
    const lines = await ask([option("MultiPV", SHOWN), `go movetime ${time}`], (line) => {
      const finding = findingIn(line);
      if (!isCurrent()) return;
      if (valueOf(line, "nodes")) {
        // The first rounds of a search know less than the last search did.
        [round, isNews] = [[], Number(valueOf(line, "time")) >= searched];
        if (isNews)
          byId("depth").textContent =
            `Depth ${valueOf(line, "depth")}, ${Number(valueOf(line, "nodes")).toLocaleString()} positions`;
      } else if (finding && round.push(finding) >= Math.min(SHOWN, findings.length) && isNews) {
        findings = round;
        draw();
      }
    });
    if (!isCurrent() || !after(lines, "bestmove")) return;
    [findings, searched, isProven] = [
      round.length ? round : findings,
      time,
      lines.includes("info string proven"),
    ];
    if (isProven) byId("depth").textContent = "Proven";
    await scoreFindings(isCurrent);
  }
}

/**
 * @param {Scene} _scene
 * @param {() => boolean} isCurrent
 */
export async function analyse(_scene, isCurrent) {
  await list(isCurrent);
  await deepen([...GLANCE, ...SEARCHES], isCurrent);
}

/** The position for which the player asked for a hint. */
let hinted = "";

/** @param {Scene} scene */
export const isHinted = (scene) => hinted === scene.position;

export function hint() {
  hinted = scene.position;
  void act([]);
}

byId("moves").onpointerleave = () => {
  overlay.pointed = [];
  drawBoard();
};
painters.push(() => {
  [findings, isProven, searched] = [[], false, 0];
  breakdowns.clear();
  byId("depth").textContent = "";
  fill("detail", []);
  draw();
  const chips = banned().map((word) =>
    button(
      "button.chip",
      `${word} ×`,
      () => setBanned(banned().filter((other) => other !== word)),
      `Allow ${word} again`,
    ),
  );
  fill("banned", chips.length ? ["Banned: ", ...chips] : []);
});
