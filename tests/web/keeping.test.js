// Word lists, backups, and what each host does when it cannot be reached or cannot store.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Server, inProject } from "./harness.js";
import { BOTH_HOSTS, onPage } from "./visit.js";

onPage(
  "a list brings its tiles, and one file moves everything to another host",
  BOTH_HOSTS,
  async (user, { newProfile, newWindow }) => {
    await user.press("Settings");
    await user.press("Add a word list…");
    await user.giveFile("Choose a file", "mots.txt", Buffer.from("kayak\nété\nyak\nc\x9cur\n", "latin1"));
    await user.choose("Tiles", "French tiles");
    await user.field("Learn what").uncheck();
    await user.press("Add");
    await user.see("dialog .problem", "the Encoding menu");
    await user.choose("Encoding", "Western European");
    await user.look("add-list");
    await user.submit();
    await user.see("#toast", "Added mots: 4 words, with French tiles");
    await user.press("Dismiss");
    await user.newGame("Scrabble", { "Word list": "mots · French tiles" });
    await user.draw("?AYAKET");
    await user.see(".candidate", /kAYAK|KAYAk/);
    await user.see(".rack [data-value='10']", "K");
    await user.menu("Settings");
    await user.touch(user.page.getByRole("button", { name: /^mots/ }));
    await user.field("Word").fill("kayak");
    await user.press("Ban");
    await user.see("dialog li", "KAYAK");
    await user.look("bans");
    await user.press("Close");
    await user.seeNo(".candidate", /kayak/i);
    await user.menu("Settings");
    await user.look("settings");
    const backup = await user.download(() => user.press("Back up"));

    const server = await new Server().start();
    try {
      const other = await newWindow(server.address, await newProfile(server));
      await other.press("Settings");
      await other.giveFile("Restore", "notes.txt", "{}");
      await other.see("dialog .problem", "no backup");
      for (const news of ["1 game and 1 word list", "0 games and 0 word lists"]) {
        await other.giveFile("Restore", "backup.json", backup);
        await other.see("dialog", `Restored ${news}`);
      }
      await other.press("Close");
      await other.touch(other.page.locator(".game-card a"));
      await other.see(".candidate", "YAK");
      assert.doesNotMatch(await other.page.textContent("#candidates"), /kayak/i);
    } finally {
      await server.remove();
    }
  },
);

onPage(
  "the first release's games and bans are there, through a restart and past eight windows",
  ["server desktop"],
  async (user, { host, newWindow }) => {
    for (const [sample, name] of [
      ["crossword", "web-play"],
      ["letterpress", "web-letterpress"],
    ]) {
      cpSync(inProject(`tests/samples/${sample}-v1.json`), join(host.data, `games/${name}.json`));
    }
    await user.page.evaluate(() => localStorage.setItem("banned", '["QI"]'));
    await user.page.goto(`${host.address}#play`);
    await user.page.reload();
    await user.see(".game-card", "Letterpress");
    await user.press("Settings");
    await user.see("dialog", "1 banned");
    await user.press("Close");
    await user.page.click("[href='#/game/web-play']");
    await user.see("#moves li");

    await host.stop();
    await user.see("#banner", "Cazique has stopped");
    await host.start();
    await user.seeNo("#banner");
    await user.press("Previous turn");
    await user.see("#status", "Next:");

    await user.page.evaluate(async () => {
      const open = () =>
        new Promise((done) => (new WebSocket(`ws://${location.host}/desk`).onopen = ({ target }) => done(target)));
      window.sockets = await Promise.all(Array.from({ length: 7 }, open));
    });
    const ninth = await newWindow();
    await ninth.see("#banner", "open in 8 windows already");
    await user.page.evaluate(() => window.sockets[0].close());
    await ninth.see(".game-card");
    await ninth.seeNo("#banner");
  },
);

onPage(
  "the site works offline, and updates without losing a game",
  ["site phone"],
  async (user, { host, newWindow }) => {
    await user.newGame("Scrabble", { opponent: "Ann" });
    await user.page.waitForFunction(() => navigator.serviceWorker.controller);
    const session = await user.page.context().newCDPSession(user.page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    await host.stop();
    await user.page.reload();
    await user.draw("QUIZAER");
    await user.see(".candidate", "%");

    const file = (name) => readFileSync(inProject(`target/site/${name}`), "utf8");
    host.overrides = {
      "offline.js": file("offline.js").replace('RELEASE = "', 'RELEASE = "next'),
      "index.html": file("index.html").replace("<body>", "<body data-next>"),
    };
    await host.start();
    await user.page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
    });
    // The new release takes over some time after the last window has closed.
    const address = user.page.url();
    let later = user;
    while (!(await later.page.locator("body[data-next]").count())) {
      await later.page.close();
      await new Promise((done) => setTimeout(done, 300));
      later = await newWindow(address);
    }
    await later.see(".candidate", "QUIZ");
  },
);

onPage(
  "a full store refuses a move in plain words, and loses nothing",
  ["site phone"],
  async (user) => {
    await user.newGame("Scrabble", { "You go": "Second" });
    await user.put("8G", "QUIZ");
    await user.page.evaluate(() => (window.isFull = true));
    await user.press("Play for 44");
    await user.see("#toast", "storage is full");
    await user.scores(0, 0);
    await user.page.evaluate(() => (window.isFull = false));
    await user.play("Play for 44");
    await user.page.reload();
    await user.scores(44, 0);
  },
  () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.isFull) throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, values);
    };
  },
);

onPage(
  "with no store, the site says so and still plays and backs up",
  ["site phone"],
  async (user) => {
    await user.see("#banner", "does not let Cazique store anything");
    await user.newGame("Scrabble", { opponent: "Ann" });
    await user.draw("QUIZAER");
    await user.see(".candidate", "%");
    await user.menu("Settings");
    assert.match(JSON.parse(await user.download(() => user.press("Back up"))).games[0].record, /AEIQRUZ/);
  },
  () => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  },
);

onPage(
  "a browser that may clear the games is heeded, and one that stores no Blob still keeps a list",
  ["site phone"],
  async (user, { host, newWindow, newProfile }) => {
    await user.press("Settings");
    await user.press("Add a word list…");
    const words = readFileSync(inProject("dictionaries/english.txt"), "utf8").slice(0, 300_000).replace(/\S*$/, "");
    await user.giveFile("Choose a file", "long.txt", words);
    await user.field("Learn what").uncheck();
    await user.submit();
    await user.newGame("Scrabble", { opponent: "Ann", "Word list": "long · English tiles" });
    await user.page.reload();
    await user.draw("ABACIST");
    await user.see(".candidate");
    await user.seeNo(".notice");
    await user.home();
    await user.see("#risk", "seven days");
    await user.look("risk");
    const backup = await user.download(() => user.pressIn("#risk", "Back up"));
    await user.seeNo("#risk");

    // On an iPhone, an app on the home screen has a store of its own.
    const profile = await newProfile();
    await profile.addInitScript(() => {
      const real = matchMedia;
      window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);
    });
    const app = await newWindow(host.address, profile);
    await app.see("#carry-over");
    await app.giveFile("Restore", "backup.json", backup);
    await app.see(".game-card", "Ann");
  },
  () => {
    if (navigator.storage) navigator.storage.persist = async () => false;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException("Error preparing Blob/File data", "UnknownError");
      return put.call(this, value, key);
    };
  },
);
