// What stands beside the board: the scores, the unseen tiles and the scoresheet.

import { button, byId, enable, field, fill, make, onClick, say, setField, signed } from "./dom.js";
import { after, ask, errorIn, lexicons, option } from "./engine.js";
import { letters, moveOf, spoken } from "./notation.js";
import { act, change, computerOf, painters, scene } from "./table.js";

const DEEDS = { withdrawn: "challenged off", bonus: "challenge bonus", time: "overtime" };

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export const nameOf = ({ record }, seat) => record.players[seat].name || record.players[seat].nickname;

/** @param {Scene} scene */
export const turnsOf = (scene) => scene.record.events.filter(moveOf).length;

/** @param {number} turn how many moves are made */
export const goTo = (turn) =>
  void act((scene) => [`game turn ${Math.max(0, Math.min(turn, turnsOf(scene))) + 1}`]);

/** @param {Scene} scene */
function result(scene) {
  if (scene.family === "backwords") {
    const isStuck = scene.held[0] === scene.rack_size && scene.record.resigned === undefined;
    return `Game over: ${scene.scores[0]} points.${isStuck ? " The rack holds no word." : ""}`;
  }
  if (scene.winner === null) return "Game over: a draw.";
  return `Game over: ${nameOf(scene, scene.winner)} won${scene.record.resigned === undefined ? "" : " by resignation"}.`;
}

/** @param {Scene} scene */
function drawSheet(scene) {
  const canStep = ["analyse", "review"].includes(document.body.dataset.activity ?? "");
  let turns = 0;
  const rows = scene.record.events.map((event) => {
    const [move, { deed }] = [moveOf(event), event];
    const isSecret = move?.startsWith("ex.") && computerOf(scene) === event.player && !canStep;
    const text =
      typeof deed === "string"
        ? DEEDS[deed]
        : isSecret
          ? "exchange"
          : move
            ? spoken(move)
            : `left: ${deed.leftover}`;
    const turn = move ? turns++ : -1;
    const what =
      move && canStep ? button("button.move", text, () => goTo(turn), `Turn ${turn + 1}: ${text}`) : text;
    const cells = [
      move ? String(turn + 1) : "",
      nameOf(scene, event.player),
      what,
      signed(event.score),
      String(event.total),
    ];
    const row = make(turn === scene.turn ? "tr.current" : "tr", ...cells.map((cell) => make("td", cell)));
    row.dataset.turn = String(turn + 1);
    return row;
  });
  fill("events", rows);
  const [sheet, current] = [byId("sheet"), rows.find((row) => row.matches(".current")) ?? rows.at(-1)];
  sheet.hidden = !rows.length;
  sheet.scrollTop = (current?.offsetTop ?? 0) - sheet.clientHeight / 2;
}

/** @param {"gcg" | "json"} format */
function download(format) {
  void change(async () => {
    const lines = await ask([`game export ${format === "gcg" ? "gcg full" : format}`]);
    const text = after(lines, "info export");
    if (!text) return say(errorIn(lines) ?? "", true);
    const href = URL.createObjectURL(new Blob([JSON.parse(text)]));
    Object.assign(make("a"), { href, download: `${scene.game}.${format}` }).click();
  });
}

onClick({
  "export-gcg": () => download("gcg"),
  "export-json": () => download("json"),
  earlier: () => goTo(scene.turn - 1),
  later: () => goTo(scene.turn + 1),
  undo: () => void act(["game undo"]),
  resign: () => void (confirm("Resign this game?") && act(["game resign"])),
});
field("lexicon").onchange = () => void act([option("Lexicon", field("lexicon").value), "isready"]);

painters.push((scene) => {
  const seats = scene.family === "backwords" ? [0] : [0, 1];
  const player = (/** @type {number} */ seat) =>
    make(
      `div.seat${seat}${seat === scene.mover && !scene.over ? ".mover" : ""}`,
      make("span", seats.length > 1 ? nameOf(scene, seat) : "Score"),
      make("strong", String(scene.scores[seat])),
    );
  fill("scores", seats.map(player));
  byId("result").textContent = scene.over ? result(scene) : "";

  const kinds = scene.unseen.filter(([, count]) => count > 0);
  byId("bag").textContent =
    `${kinds.reduce((sum, [, count]) => sum + count, 0)} unseen, ${scene.bag} in the bag`;
  fill(
    "unseen",
    kinds.map(([face, count]) => make("span", letters(face.label), make("sub", String(count)))),
  );
  drawSheet(scene);

  fill(
    "lexicon",
    [...new Set([...lexicons, scene.lexicon])].map((name) => new Option(name)),
  );
  field("lexicon").value = scene.lexicon;
  if (scene.family === "crossword") {
    const games = /** @type {HTMLSelectElement} */ (byId("game"));
    if (![...games.options].some(({ value }) => value === scene.game)) games.append(new Option(scene.game));
    setField("game", scene.game);
  }
  if (scene.record.dealer) setField("strength", scene.record.dealer.strength);
  enable({
    "export-gcg": scene.family === "crossword" && !scene.record.start,
    earlier: scene.turn > 0,
    later: scene.turn < turnsOf(scene),
    undo: scene.turn > 0,
    resign: !scene.over && computerOf(scene) !== undefined,
    hint: !scene.over && computerOf(scene) !== scene.mover,
  });
});
