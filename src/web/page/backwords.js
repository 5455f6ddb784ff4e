// Backwords: play, or watch the engine play.

import { tile } from "./board.js";
import { analyse, isHinted } from "./candidates.js";
import { byId, enable, field, fill, make, onClick, say } from "./dom.js";
import { ask, option, valueOf } from "./engine.js";
import { writeTiles } from "./notation.js";
import { sound } from "./sound.js";
import { act, chosenWords, freshSeed, play, playBest, scene, unlessLost } from "./table.js";

const fresh = () => [option("Game", "backwords"), ...chosenWords(), freshSeed(), "game deal"];

/** The places on the rack of the word's tiles. @type {number[]} */
let word = [];
let position = "";

const isWordDue = () => scene.held[0] === scene.rack_size && !scene.over;
const move = () => `play.${writeTiles(word.map((at) => scene.racks[0][at]))}`;

async function preview() {
  const asked = move();
  const [verdict = ""] = word.length > 2 ? await ask(["stop", `check ${asked}`]) : [];
  if (asked !== move()) return;
  byId("back-play").textContent = valueOf(verdict, "legal")
    ? `Play for ${valueOf(verdict, "score")}`
    : "Play";
  if (word.length) say(verdict.split(" illegal ")[1] ?? "");
}

/** @param {number[]} places */
function spell(places) {
  word = places;
  const held = scene.racks[0].map((face, at) => {
    const element = tile(face, word.includes(at) ? "button.gone" : "button");
    element.ariaLabel = `${face.label}, tile ${at + 1}`;
    element.onclick = () => touch(at);
    return element;
  });
  fill("rack", held);
  const slot = (/** @type {number} */ at) =>
    make(
      "div.slot",
      make("div.square", at < word.length ? tile(scene.racks[0][word[at]]) : ""),
      `×${2 ** at}`,
    );
  fill(
    "slots",
    Array.from({ length: scene.rack_size }, (_, at) => slot(at)),
  );
  const canDraw = !scene.over && !isWordDue();
  enable({ "back-play": isWordDue() && word.length, vowel: canDraw, consonant: canDraw });
  preview().catch(unlessLost);
}

/** @param {number} at */
function touch(at) {
  if (!isWordDue()) return;
  sound("tile");
  spell(word.includes(at) ? word.filter((other) => other !== at) : [...word, at]);
}

/** @type {Activity} */
export default {
  fresh,
  key(key) {
    const kind = { v: "vowel", c: "consonant" }[key.toLowerCase()];
    if (!isWordDue()) return void (kind && play(`draw.${kind}`));
    if (key === "Enter") return void play(move());
    if (key === "Escape" || key === "Backspace") return spell(key === "Escape" ? [] : word.slice(0, -1));
    const at = scene.racks[0].findIndex((face, at) => face.label === key.toUpperCase() && !word.includes(at));
    if (at < 0) sound("refused");
    else touch(at);
  },
  draw(scene) {
    spell(position === scene.position ? word : []);
    position = scene.position;
  },
  async think(scene, isCurrent) {
    if (field("watch").checked && !scene.over) await playBest(isCurrent, 10, 200);
    else if (isHinted(scene)) await analyse(scene, isCurrent);
  },
};

field("watch").onchange = () => void act([]);
onClick({
  "back-play": () => void play(move()),
  "back-deal": () => void act(fresh()),
  vowel: () => void play("draw.vowel"),
  consonant: () => void play("draw.consonant"),
});
