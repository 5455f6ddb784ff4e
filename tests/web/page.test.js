// The web board in real Chromium. With SHOTS set to a folder, each view is also photographed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { after, before, test } from "node:test";
import { Server, inProject, launch } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A test with a server and a page of its own, on which no script may fail. */
function onPage(name, activity, body) {
  test(name, async (context) => {
    const [server, page, errors] = [
      await new Server().start(),
      await browser.newPage({ viewport: { width: 1200, height: 860 } }),
      [],
    ];
    context.after(() => page.close().then(() => server.remove()));
    page.setDefaultTimeout(activity === "backwords" ? 120_000 : 30_000);
    page.on("pageerror", (error) => errors.push(error)).on("dialog", (dialog) => dialog.accept());
    const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
    // Every deal is the same.
    await page.addInitScript(() => (crypto.getRandomValues = () => [7]));
    await page.goto(`${server.address}#${activity}`);
    await see(`body[data-activity=${activity}]`);
    await body({ page, server, see });
    assert.deepEqual(errors, []);
  });
}

/** Checks that a view fits a phone. */
async function look(page, name) {
  for (const [width, colorScheme] of [
    [375, "dark"],
    [1200, "light"],
  ]) {
    await page.setViewportSize({ width, height: 860 });
    await page.emulateMedia({ colorScheme });
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${name} overflows at ${width}`,
    );
    if (process.env.SHOTS)
      await page.screenshot({ path: `${process.env.SHOTS}/${name}-${width}.png`, fullPage: width < 800 });
  }
}

const square = (page, name) => page.locator(`[data-square=${name}]`);

async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return readFileSync(await download.path(), "utf8");
}

onPage("a position is typed, analysed and played on", "analyse", async ({ page, see }) => {
  await page.focus("#keys");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("qu?izx");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await page.keyboard.type("aeinrs?");
  await see("#moves tr", /F[68] [A-Za-z]{7}82.*%/);
  assert.match(await page.inputValue("#cgp"), /\/6QUiZ5\/.* \?AEINRS\//);

  await page.locator("#moves tr", { hasText: /F[68] [A-Za-z]{7}82/ }).first().hover();
  assert.equal(await page.locator(".square.pointed").count(), 7);
  await see("#detail", "Bingo 50");
  await page.locator("#detail").getByLabel("Ban SQUIZ").click();
  await see("#banned", "SQUIZ");
  await see("#moves tr");
  assert.doesNotMatch(await page.textContent("#moves"), /F[68] [A-Za-z]{7}82/);
  await page.locator("#moves tr").first().click();
  await see("#events tr");

  await page.fill("#cgp", "15/15 nonsense");
  await page.keyboard.press("Enter");
  await see("#message.error", "CGP");
  await page.fill("#cgp", readFileSync(inProject("positions/plays-scrabble.cgp"), "utf8").split("\n")[14]);
  await page.keyboard.press("Enter");
  await see("#moves tr", "%");
  await page.locator("#moves tr").nth(1).hover();
  await look(page, "analyse");
  await page.selectOption("#game", "superscrabble");
  await see("[data-square=U21]");
});

onPage(
  "a game survives a reload and a restart, and goes to review",
  "play",
  async ({ page, server, see }) => {
    await page.locator("#rack .tile:not(.blank)").first().dragTo(square(page, "A1"));
    await page.locator("#rack .tile:not(.blank)").last().dragTo(square(page, "B1"));
    await page.click("#submit");
    await see("#message.error", "must cover H8");
    await page.click("#recall");

    await page.click("#hint");
    const hinted = page.locator("#moves tr", { hasText: /^8[A-H] / }).first();
    const [at, word] = (await hinted.locator(".move").textContent()).split(" ");
    await square(page, "O15").click();
    await square(page, `${at[1]}8`).click();
    await page.keyboard.type(
      [...word].map((letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase())).join(""),
    );
    await see("#submit", /Play for \d+/);
    await page.keyboard.press("Enter");
    await see("#events tr:nth-child(2)", "Cazique");

    await page.click("#shuffle");
    await page.click("#exchange");
    await page.locator("#rack .tile").first().click();
    await page.click("#submit");
    await see("#events tr:nth-child(4)");
    const sheet = await page.textContent("#events");
    await look(page, "play");

    await page.reload();
    await see("#events", sheet);
    await server.stop();
    await see("#lost");
    await server.start();
    await page.locator("#lost").waitFor({ state: "hidden" });
    await page.click("#pass");
    await see("#events tr:nth-child(6)");
    await page.click("#resign");
    await see("#result", "Cazique won by resignation");
    assert.equal(JSON.parse(await saved(page, "#export-json")).events[0].deed.move, `${at}.${word}`);
    await page.click("#to-review");
    await see("#plot circle");
  },
);

onPage("a game is reviewed, and a bad file refused", "review", async ({ page, see }) => {
  const club = readFileSync(inProject("tests/samples/club.gcg"), "utf8").replace("Too quick.", "<img src=x>");
  const open = (text) =>
    page.setInputFiles("#file", { name: "game.gcg", mimeType: "text/plain", buffer: Buffer.from(text) });
  await open(club);
  await see("#verdict blockquote", "<img src=x>");
  await open(club.replace("+18 18", "+19 19"));
  await see("#message:not(.error)", /Line 6: .* scores 18, not 19/);
  await open(club);
  await open(club.replace("+18 18", "eighteen"));
  await see("#message.error", /Line 6: .* is not an event/);

  await see("#plot circle:nth-of-type(12)");
  await page.getByLabel("Turn 2: phony").click();
  await see("#events .current", "H8 BDGY");
  await see("#verdict", "gave up");
  await see("#moves tr", "%");
  await look(page, "review");
  await page.locator("#moves tr").first().click();
  await page.click("#main-line");
  assert.equal(await saved(page, "#export-gcg"), club);
});

onPage("a Letterpress grid is entered, and a game played through", "letterpress", async ({ page, see }) => {
  await page.fill("#grid", "catse ringl opdem ubhky wveat");
  await see("[data-square=B1]", "A");
  await page.check("#colouring");
  for (const name of ["A1", "B1", "A2", "E5", "E5"]) await square(page, name).click();
  await see("[data-square=A1].owner0.defended");
  await see("[data-square=E5].owner1");
  await page.uncheck("#colouring");
  await page.focus("#keys");
  await page.keyboard.type("sting\n");
  await see("#events", "STING");
  await see("#depth", "Depth");
  await page.locator("#moves tr").first().hover();
  await see(".square.pointed .order");
  await look(page, "letterpress");

  await page.selectOption("#strength", "9");
  await page.click("#press-deal");
  await see("#scores", "Cazique");
  while (!(await page.isVisible("#result"))) {
    const count = await page.locator("#events tr").count();
    await page.click("#press-pass");
    await page.locator(`#events tr:nth-child(${count + 2})`).waitFor();
  }
  await see("#result", "Cazique won");
});

onPage("Backwords is played, and watched", "backwords", async ({ page, see }) => {
  await page.click("#hint");
  const word = await page.locator("#moves .move").first().textContent();
  await page.focus("#keys");
  await page.keyboard.type(word);
  await see("#back-play", /Play for \d+/);
  await look(page, "backwords");
  await page.keyboard.press("Enter");
  await see("#events", word);
  await page.keyboard.press("v");
  await see("#events", "draw vowel");
  await page.check("#watch");
  await see("#events tr:nth-child(12)");
});

onPage("the server answers only its own page, within limits", "analyse", async ({ page, server }) => {
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
  };
  const status = (path, headers) =>
    new Promise((done) => {
      const sent = request({ host: "127.0.0.1", port: server.port, path, headers }, (response) =>
        done(response.resume().statusCode),
      );
      sent.on("upgrade", (response, socket) => done(socket.destroy() && response.statusCode)).end();
    });
  assert.equal(await status("/", { Host: `other.test:${server.port}` }), 403);
  assert.equal(await status("/ws", { ...upgrade, Origin: "http://other.test" }), 403);
  assert.equal(await status("/ws", upgrade), 403);
  assert.equal(await status("/ws", { ...upgrade, Origin: server.address.slice(0, -1) }), 101);

  const [club, rules, words] = [
    "tests/samples/club.gcg",
    "tests/samples/pocket-v1.toml",
    "dictionaries/english.txt",
  ].map(inProject);
  const refused = [
    `position gcg ${club}`,
    `setoption name Game value ${rules}`,
    `setoption name Lexicon value ${words}`,
    `setoption name DataPath value ${server.home}`,
    `position cgp 7/7/7/7/7/7/7 / 0/0 0 game ${rules};`,
    `game load ${JSON.stringify(JSON.stringify({ version: 1, game: rules }))}`,
    "game save ../outside",
    "setoption name Threads value 200",
    "setoption name EndgameHash value 60000",
    "go threads 200",
  ];
  const outcomes = await page.evaluate(async (refused) => {
    const { ask, errorIn } = await import("./engine.js");
    const open = () =>
      new Promise((done) =>
        Object.assign(new WebSocket(`ws://${location.host}/ws`), {
          onopen: ({ target }) => done(target),
          onerror: () => done(),
        }),
      );
    const errors = await Promise.all(
      refused.map((command) => ask(["position startpos", "rack AB", command]).then(errorIn)),
    );
    const sockets = [];
    for (let socket; (socket = await open());) sockets.push(socket);
    // A seat is free again only once its search has stopped.
    sockets[0].send("position startpos\nrack AEINRST\ngo movetime 900000");
    await new Promise((done) => (sockets[0].onmessage = done));
    sockets[0].close();
    while (!(await open()));
    sockets[1].send("x".repeat(2 << 20));
    await new Promise((done) => (sockets[1].onclose = done));
    return { errors, connections: sockets.length + 1 };
  }, refused);
  refused.forEach((command, at) => assert.ok(outcomes.errors[at], command));
  assert.equal(outcomes.connections, 8);
});
