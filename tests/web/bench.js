// The time from a change of rack to its first candidates on the page, with a search running.

import { readFileSync } from "node:fs";
import { Server, inProject, launch } from "./harness.js";

const [server, browser] = [await new Server().start(), await launch()];
const page = await browser.newPage();
await page.goto(server.address);
const lines = readFileSync(inProject("positions/plays-scrabble.cgp"), "utf8").split("\n");
const times = [];
for (const line of lines.filter((line) => /^[^#]/.test(line)).slice(0, 40)) {
  await page.locator("#cgp").fill(line.split(" ").slice(0, 4).join(" "));
  const time = await page.evaluate(async () => {
    const [start, moves] = [performance.now(), document.getElementById("moves")];
    let wasCleared = !moves.children.length;
    const shown = new Promise((done) =>
      new MutationObserver(() =>
        moves.children.length ? wasCleared && done() : (wasCleared = true),
      ).observe(moves, { childList: true }),
    );
    document.getElementById("cgp").blur();
    await shown;
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  times.push(time);
  await page.waitForTimeout(150);
}
times.sort((a, b) => a - b);
console.log(
  `${times.length} changes: median ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms`,
);
await Promise.all([browser.close(), server.remove()]);
