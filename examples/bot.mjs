// A bot that plays a game against itself. After `bindings/web/build`: node examples/bot.mjs
// In a project of your own, install that folder and import from "cazique".
import { Engine } from "../target/npm/index.js";

const engine = await Engine.create();

/** Sends a command, and returns what follows the words that close its answer. */
async function ask(command, closing) {
  const lines = await engine.send(command);
  const answer = lines.findLast((line) => line.startsWith(closing));
  if (!answer) throw new Error(lines.join("\n"));
  return answer.slice(closing.length).trim();
}

let view = JSON.parse(await ask("game deal\nview", "info view"));
while (!view.over) {
  const move = await ask("go movetime 50", "bestmove");
  console.log(`player ${view.mover + 1}: ${move}`);
  view = JSON.parse(await ask(`game move ${move}\nview`, "info view"));
}
console.log("final score:", ...view.scores);
