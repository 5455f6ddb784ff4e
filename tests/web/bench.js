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

/** Imports a position through the dialog, each step as soon as the page allows it. */
async function paste(text) {
  const find = (selector, label = "") =>
    new Promise((done) => {
      const look = () => {
        const found = [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(label));
        if (found) done(found);
        if (found) observer.disconnect();
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { childList: true, subtree: true });
      look();
    });
  if (location.hash.length > 2) location.hash = "#/";
  (await find("button", "Import")).click();
  const field = await find("textarea");
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => setTimeout(done));
  (await find("button", "Open")).click();
  await find("#scores");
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

/** With BASELINE set to the folder of another build of the site, the two take turns. */
async function start(site) {
  const sites = { "": site };
  if (process.env.BASELINE) sites[" of the baseline"] = await new Site(process.env.BASELINE).start();
  const times = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, { address }] of Object.entries(sites)) {
      await inNewProfile(async (context) => {
        let page = await context.newPage();
        await page.goto(address);
        await page.evaluate(paste, MIDDLES[14]);
        (times[`${name}, cold`] ??= []).push(await page.evaluate(() => window.shown));
        await page.locator("#progress", { hasText: "Looked" }).waitFor();
        const game = page.url();
        await page.close();
        page = await context.newPage();
        await page.goto(game);
        (times[`${name}, warm`] ??= []).push(await page.evaluate(() => window.shown));
      });
    }
  }
  for (const [name, own] of Object.entries(times)) console.log(`first candidates${name}: ${spread(own, "ms")}`);
  await sites[" of the baseline"]?.stop();
}

/** From a tap on a move, during a long search, to the frame that shows it on the board. */
async function tap(site) {
  await inNewProfile(async (context) => {
    const page = await context.newPage();
    await page.goto(site.address);
    await page.evaluate(paste, MIDDLES[14]);
    await page.getByRole("button", { name: "Think longer" }).tap();
    await page.evaluate(() => {
      window.taps = [];
      // A message that is posted from a frame's callback arrives once that frame has been painted.
      const afterFrame = (act) =>
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = act;
          port2.postMessage(null);
        });
      addEventListener("click", ({ timeStamp }) => afterFrame(() => window.taps.push(performance.now() - timeStamp)));
    });
    for (let count = 0; count < 30; count++)
      await page
        .locator(".candidate")
        .nth(count % 3)
        .tap();
    await page.locator("#progress", { hasText: "Thinking" }).waitFor();
    console.log(`a tap during a search: ${spread(await page.evaluate(() => window.taps), "ms")}`);
  });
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

/** The nodes of the page's long search with this machine's cores, against those with one. */
async function cores(site, browser) {
  const page = await browser.newPage();
  site.overrides["blank.html"] = "";
  await page.goto(`${site.address}blank.html`);
  const gains = await page.evaluate(
    async (positions) => {
      const cores = navigator.hardwareConcurrency;
      let [id, settle] = [0];
      const hear = (text) => "result" in JSON.parse(text) && settle(JSON.parse(text).result);
      const link = (await import("./link.js")).connect({ hear, atRisk() {} });
      const ask = (request) => new Promise((done) => ((settle = done), link.send({ ...request, id: ++id })));
      async function nodes(game, value) {
        Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true });
        return (await ask({ ask: "analyse", lane: "search", bookmark: { game }, milliseconds: 30_000 })).nodes;
      }
      const gains = [];
      for (const text of positions) {
        const { name } = await ask({ ask: "import", text, kind: "scrabble", list: "default" });
        gains.push((100 * (await nodes(name, cores))) / (await nodes(name, 1)));
      }
      return gains;
    },
    MIDDLES.slice(13, 16),
  );
  console.log(`a long search on every core against one: ${spread(gains, "%")}`);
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
for (const bench of [size, start, tap, speed, cores, memory, change]) {
  if (process.argv.length === 2 || process.argv.includes(bench.name)) await bench(site, browser);
}
await Promise.all([browser.close(), site.stop()]);
