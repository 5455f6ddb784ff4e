// The figures of docs/web.md, in Chromium. `node bench.js size start` gives only those two.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { DEVICES, Server, Site, inProject, launch, program, which } from "./harness.js";

const ROUNDS = 5;
const lines = (path) =>
  readFileSync(inProject(path), "utf8")
    .split("\n")
    .filter((line) => /^[^#]/.test(line));
const positions = (path) => lines(path).map((line) => line.split(" ").slice(0, 4).join(" "));
const MIDDLES = positions("positions/plays-scrabble.cgp");
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (values, unit) =>
  `median ${median(values).toFixed(0)} ${unit}, from ${Math.min(...values).toFixed(0)} to ${Math.max(...values).toFixed(0)}`;

/** Imports a position as the dialog would. */
async function paste(text) {
  const { ask } = await import("./desk.js");
  const { name } = await ask({ ask: "import", text, kind: "scrabble", list: "english" });
  location.hash = `#/game/${name}`;
}

/** Notes when the first candidates have been painted, since the page began to load. */
function watch() {
  const isShown = () => document.querySelector(".candidate");
  window.shown = new Promise((done) =>
    new MutationObserver(() => isShown() && requestAnimationFrame(() => done(performance.now()))).observe(document, {
      childList: true,
      subtree: true,
    }),
  );
}

/** Does some work with a profile on disk, as a user's is. */
async function inNewProfile(work) {
  const folder = mkdtempSync(join(tmpdir(), "cazique-"));
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: process.env.CHROMIUM ?? which("chromium"),
    ...DEVICES.phone,
  });
  await context.addInitScript(watch);
  await work(context);
  await context.close();
  rmSync(folder, { recursive: true });
}

function size() {
  const folder = inProject("target/site");
  const bytes = readdirSync(folder).reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
  console.log(`size: ${(bytes / 1e6).toFixed(2)} MB, gzipped`);
}

async function start(site) {
  const [cold, warm] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await inNewProfile(async (context) => {
      let page = await context.newPage();
      await page.goto(site.address);
      await page.evaluate(paste, MIDDLES[14]);
      cold.push(await page.evaluate(() => window.shown));
      await page.locator("#progress", { hasText: "Looked" }).waitFor();
      const address = page.url();
      await page.close();
      page = await context.newPage();
      await page.goto(address);
      warm.push(await page.evaluate(() => window.shown));
    });
  }
  console.log(`first candidates, cold: ${spread(cold, "ms")}\nfirst candidates, warm: ${spread(warm, "ms")}`);
}

/** The same searches, of a fixed size, natively and in a worker. They take turns. */
async function speed(site, browser) {
  const page = await browser.newPage();
  site.overrides["blank.html"] = "";
  site.overrides["speed.js"] = `import init, { Protocol } from "./cazique.js"; import { listener } from "./host.js";
    const ready = init({ module_or_path: "cazique_bg.wasm" }).then(() => Protocol.create());
    onmessage = async ({ data }) => { let said = ""; listener.hear = (text) => (said += text); (await ready).send(data); postMessage(said); };`;
  await page.goto(`${site.address}blank.html`);
  const inWorker = (script) =>
    page.evaluate((script) => {
      const worker = (window.worker ??= new Worker("speed.js", { type: "module" }));
      worker.postMessage(script);
      return new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
    }, script);
  const script = `setoption name Threads value 1\n${MIDDLES.slice(8, 20)
    .map((position) => `position cgp ${position}\ngo sim iterations 3000\n`)
    .join("")}`;
  const rate = (said) => {
    const last = said.split("bestmove").flatMap((search) => [...search.matchAll(/time (\d+) nodes (\d+)/g)].slice(-1));
    const sum = (at) => last.reduce((total, match) => total + Number(match[at]), 0);
    return sum(2) / sum(1);
  };
  const shares = [];
  for (let round = 0; round < ROUNDS; round++) {
    shares.push((100 * rate(await inWorker(script))) / rate(execFileSync(program, { input: script }).toString()));
  }
  console.log(`lookahead against native, on one thread: ${spread(shares, "%")}`);
}

/** The page's process at its largest, through a cold start, lookahead and an endgame. It needs Linux. */
async function memory(site) {
  await inNewProfile(async (context) => {
    const page = await context.newPage();
    const session = await context.browser().newBrowserCDPSession();
    const peaks = new Map();
    async function sample() {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      for (const { id } of processInfo.filter(({ type }) => type === "renderer")) {
        const kilobytes = Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]);
        peaks.set(id, Math.max(peaks.get(id) ?? 0, kilobytes));
      }
    }
    const timer = setInterval(() => sample().catch(() => {}), 50);
    await page.goto(site.address);
    for (const position of [MIDDLES[14], MIDDLES[15], positions("positions/hard/endgames.cgp")[0]]) {
      await page.evaluate(paste, position);
      // The endgame, which comes last, may be proven between two looks at the page.
      await page.locator("#progress", { hasText: /Thinking|Proven/ }).waitFor();
      await page.locator("#progress", { hasText: /Looked|Proven/ }).waitFor();
    }
    clearInterval(timer);
    console.log(`memory of the page's process: ${(Math.max(...peaks.values()) / 1024).toFixed(0)} MB at most`);
  });
}

/** Under `cazique serve`, from a new position to its first candidates, with a search running. */
async function change(_, browser) {
  const [server, page, times] = [await new Server().start(), await browser.newPage(), []];
  await page.goto(server.address);
  for (const position of MIDDLES.slice(0, 40)) {
    await page.evaluate(() => (location.hash = ""));
    await page.getByText("New game").waitFor();
    await page.evaluate(watch);
    times.push(
      await page.evaluate(
        `(async (start) => { await (${paste})(${JSON.stringify(position)}); return (await shown) - start; })(performance.now())`,
      ),
    );
    await page.waitForTimeout(300);
  }
  console.log(`a new position under cazique serve: ${spread(times, "ms")}`);
  await server.remove();
}

const [site, browser] = [await new Site().start(), await launch()];
for (const bench of [size, start, speed, memory, change]) {
  if (process.argv.length === 2 || process.argv.includes(bench.name)) await bench(site, browser);
}
await Promise.all([browser.close(), site.stop()]);
