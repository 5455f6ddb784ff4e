// Review: a recorded game, graded turn by turn.

import { GLANCE, SEARCHES, deepen, list } from "./candidates.js";
import { button, byId, field, fill, make, onClick, percent, say } from "./dom.js";
import { after, ask, option } from "./engine.js";
import { key, touch } from "./entry.js";
import { moveOf, spoken } from "./notation.js";
import { goTo, nameOf, turnsOf } from "./sheet.js";
import { act, change, scene } from "./table.js";

const TURN_MS = 500;
const MOST_BYTES = 400_000;
const [WIDTH, HEIGHT] = [400, 110];

/**
 * The game that is graded, and its turns so far.
 * @type {{events: string, count: number, turns: GradedTurn[]}}
 */
let game = { events: "", count: 0, turns: [] };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Scene} scene */
function drawPlot(scene) {
  const x = (/** @type {number} */ turn) => (WIDTH * turn) / (game.count + 1);
  const points = game.turns.flatMap(({ turn, player, grade }) => {
    const chance = grade?.played.chance ?? null;
    return chance === null
      ? []
      : {
          turn,
          x: x(turn),
          y: 6 + (HEIGHT - 12) * (player ? chance : 1 - chance),
          isMistake: grade?.mistake,
        };
  });
  const dots = points.map((point) => {
    const dot = shape("circle", { cx: point.x, cy: point.y, r: 4, class: point.isMistake ? "mistake" : "" });
    dot.onclick = () => jump(point.turn);
    return dot;
  });
  const lines = [
    shape("line", { x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    shape("line", { x1: x(scene.turn + 1), x2: x(scene.turn + 1), y2: HEIGHT }),
  ];
  fill("plot", [
    ...lines,
    shape("polyline", { points: points.map((point) => `${point.x},${point.y}`).join(" ") }),
    ...dots,
  ]);
  const progress =
    game.turns.length < game.count ? ` Grading turn ${game.turns.length + 1} of ${game.count}…` : "";
  byId("plot-caption").textContent = `The chance that ${nameOf(scene, 0)} wins.${progress}`;
}

/** @param {number} turn of the game itself, from 1 */
function jump(turn) {
  if (scene.is_other_line) void act(["game back"]);
  goTo(turn - 1);
}

/** @param {GradedTurn} turn */
function verdict({ move, grade, ungraded }) {
  if (!grade) return `${spoken(move)} is ungraded: ${ungraded}.`;
  if (grade.best.move === grade.played.move) return `${spoken(move)} was the best move.`;
  return `${spoken(move)} gave up ${percent(grade.chance_lost)} and ${grade.equity_lost.toFixed(1)} of equity against ${spoken(grade.best.move)}.`;
}

/** @param {Scene} scene */
function draw(scene) {
  const events = JSON.stringify([scene.lexicon, scene.record.events]);
  if (!scene.is_other_line && events !== game.events) game = { events, count: turnsOf(scene), turns: [] };
  byId("graded").hidden = !game.count;
  byId("main-line").hidden = !scene.is_other_line;
  drawPlot(scene);
  const mistake = (/** @type {GradedTurn} */ { turn, move, grade }) =>
    grade?.mistake
      ? button(
          "button.chip.mistake",
          `${turn}. ${spoken(move)} −${percent(grade.chance_lost)}`,
          () => jump(turn),
          `Turn ${turn}: ${grade.mistake}`,
        )
      : [];
  fill("mistakes", game.turns.flatMap(mistake));
  const [graded, notes = []] = scene.is_other_line
    ? []
    : [game.turns[scene.turn], scene.record.events.filter(moveOf)[scene.turn]?.notes];
  fill("verdict", [graded ? verdict(graded) : "", ...notes.map((note) => make("blockquote", note))]);
}

/**
 * Old files are in ISO 8859-1 unless they declare another encoding, and some editors write UTF-16.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", {
      fatal: true,
    }).decode(bytes);
  } catch {
    const western = new TextDecoder("latin1").decode(bytes);
    const declared = /^#character-encoding\s+(\S+)/im.exec(western)?.[1];
    try {
      return new TextDecoder(declared ?? "latin1", { fatal: true }).decode(bytes);
    } catch {
      return western;
    }
  }
}

/** @param {string} text a JSON string */
function load(text) {
  if (location.hash !== "#review") history.pushState(null, "", "#review");
  dispatchEvent(new Event("hashchange"));
  void act([option("Game", "default"), option("Lexicon", "default"), `game load ${text}`, "game turn 1"]);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (file && file.size > MOST_BYTES) say(`${file.name} is too large to be a game`, true);
  else if (file) load(JSON.stringify(decode(new Uint8Array(await file.arrayBuffer()))));
  field("file").value = "";
}

/** @type {Activity} */
export default {
  fresh: () => [option("Game", "scrabble"), "position startpos"],
  keepsMainLine: true,
  draw,
  key,
  touch,
  async think(scene, isCurrent) {
    await list(isCurrent);
    await deepen(GLANCE, isCurrent);
    while (isCurrent() && !scene.is_other_line && game.turns.length < game.count) {
      const graded = after(
        await ask([`game grade ${game.turns.length + 1} movetime ${TURN_MS}`]),
        "info grade",
      );
      if (!graded || !isCurrent()) return;
      game.turns.push(JSON.parse(graded));
      draw(scene);
    }
    await deepen(SEARCHES, isCurrent);
  },
};

field("file").onchange = () => void openFile(field("file").files?.[0]);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  void openFile(event.dataTransfer?.files[0]);
};
onClick({
  "main-line": () => void act(["game back"]),
  "to-review": () =>
    void change(async () => load(after(await ask(["game export json"]), "info export") ?? "")),
});
