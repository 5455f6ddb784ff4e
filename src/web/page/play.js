// Play: a crossword game against the computer.

import { chosenGame } from "./analyse.js";
import { focusBoard } from "./board.js";
import { analyse, hint, isHinted } from "./candidates.js";
import { field, onClick } from "./dom.js";
import { option } from "./engine.js";
import { key, touch } from "./entry.js";
import { act, answer, freshSeed } from "./table.js";

/** The commands that deal a game against the computer, as the menus have it. */
export const deal = () => [
  option("Strength", field("strength").value),
  freshSeed(),
  `game deal computer ${field("starter").value}`,
];

const fresh = () => [...chosenGame(), ...deal()];

/** @type {Activity} */
export default {
  fresh,
  key,
  touch,
  draw() {},
  async think(scene, isCurrent) {
    if (!(await answer(scene, isCurrent)) && isHinted(scene)) await analyse(scene, isCurrent);
  },
};

onClick({
  hint,
  "new-game": () => void act(fresh()).then(() => matchMedia("(pointer: fine)").matches && focusBoard()),
});
