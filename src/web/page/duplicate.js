// The sheet of a game of duplicate.

import { h } from "./dom.js";
import { moveName, signed } from "./phrases.js";
import { scene } from "./table.js";

export function duplicateView() {
  const { turns, tops, players } = /** @type {DuplicateSheet} */ (scene().duplicate);
  /** @param {DuplicateSheet["players"][number]} player */
  const standing = ({ name, total, percentage }) =>
    h(
      "li",
      h("span.grow", name),
      h("span.score", `${total} of ${tops}`),
      h("strong.score", percentage === null ? "" : `${percentage.toFixed(1)}%`),
    );
  /**
   * @param {DuplicateSheet["turns"][number]} turn
   * @param {number} at
   */
  function row({ rack, top, score, answers }, at) {
    const answer = (/** @type {(typeof answers)[number]} */ own, /** @type {number} */ seat) =>
      h(
        "small",
        `${players[seat].name}: ${own ? moveName(own.move) : "no play"}${own?.bad ? ", no word" : ""} (${signed((own?.score ?? 0) - score).replace(/^0$/, "top")})`,
      );
    return h(
      "li",
      h("span.ply", at + 1),
      h("span.grow", h("strong", moveName(top)), h("small", rack), answers.map(answer)),
      h("span.score", score),
    );
  }
  return h(
    "div.prose",
    h("ul.items.tight#standings", players.map(standing)),
    turns.length > 0 && [h("h3", "The tops, from the last"), h("ol.items#tops", turns.map(row).reverse())],
  );
}
