// A person at the page: what they do, and what must hold of every screen that they see.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { DEVICES, Server, Site, launch } from "./harness.js";

/** A busy machine is slow, and no test is about time. */
const PATIENCE_MS = Number(process.env.PATIENCE ?? 120_000);
const HOSTS = { server: Server, site: Site };

let browser;
after(() => browser?.close());

export class Visit {
  constructor(page, device) {
    Object.assign(this, { page, device });
  }

  /** With a finger on a phone, and with the mouse elsewhere. */
  touch = (locator) => (this.device === "phone" ? locator.tap() : locator.click());
  press = (name, within = this.page) => this.touch(within.getByRole("button", { name, exact: true }).first());
  pressIn = (selector, name) => this.press(name, this.page.locator(selector));
  square = (name) => this.touch(this.page.locator(`#square-${name}`));
  see = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor();
  seeNo = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor({ state: "hidden" });
  field = (label) => this.page.getByLabel(label).and(this.page.locator("input, select, textarea"));
  choose = (label, option) => this.field(new RegExp(`^${label}`)).selectOption({ label: option });

  /** On a phone by the keys on the screen, and elsewhere by the real ones. */
  async type(letters) {
    if (this.device !== "phone") return this.page.keyboard.type(letters.toLowerCase());
    for (const letter of letters) await this.pressIn(".keys", letter === "?" ? "Blank" : letter);
  }

  /** Submits the dialog, and waits for it to go. */
  async submit() {
    const form = await this.page.locator("dialog").elementHandle();
    await this.touch(this.page.locator("dialog .submit"));
    await form.waitForElementState("hidden");
  }

  async menu(item) {
    await this.press("Game menu");
    await this.pressIn("dialog", item);
  }

  /** A wide screen has the moves in view already. */
  async tab(name) {
    if ((name !== "Moves" && name !== "Sheet") || this.device === "phone") {
      if (await this.page.locator(".keys").isVisible()) await this.press("Hide the letters");
      await this.pressIn(".tabs", name);
    }
  }

  async home() {
    await this.touch(this.page.getByRole("link", { name: "Your games" }));
    await this.see("h1", "Cazique");
  }

  async newGame(game, { way, opponent, isUnderWay, letters, ...choices } = {}) {
    await this.press("New game");
    await this.choose("Game", game);
    if (way) await this.field(way).check();
    for (const [label, option] of Object.entries(choices)) await this.choose(label, option);
    if (opponent) await this.field("Opponent").fill(opponent);
    if (letters) await this.field("The 25 letters").fill(letters);
    if (isUnderWay) await this.field("It has begun").check();
    await this.submit();
    await this.see("#scores");
  }

  async paste(text, game) {
    await this.press("Import");
    await this.field("Or paste").fill(text);
    if (game) await this.choose("Game", game);
    await this.submit();
    await this.see("#scores");
  }

  /** Types the tiles that the page asks for. */
  async draw(letters) {
    await this.see("#status", /^Type your/);
    await this.type(letters);
    await this.seeNo(".rack.editing");
  }

  /** Puts a word down from a square, such as `8G` across or `G8` down. */
  async put(at, letters) {
    const isDown = /^\D/.test(at);
    const name = isDown ? at : at.replace(/(\d+)(\D+)/, "$2$1");
    await this.square(name);
    if (isDown) await this.square(name);
    await this.type(letters);
  }

  async play(label) {
    await this.see("#play", label);
    await this.touch(this.page.locator("#play"));
    await this.seeNo("#play");
  }

  /** Drags by finger on a phone, and with the mouse elsewhere. */
  async drag(from, to) {
    const [source, target] = [from, to].map((selector) => this.page.locator(selector).first());
    if (this.device !== "phone") return source.dragTo(target);
    const session = await this.page.context().newCDPSession(this.page);
    await source.tap({ trial: true });
    const centre = ({ x, y, width, height }) => [{ x: x + width / 2, y: y + height / 2 }];
    const [start, end] = [centre(await source.boundingBox()), centre(await target.boundingBox())];
    // The finger rests before it lifts. Otherwise it has flung, and the next tap only stops that.
    const steps = [
      ["touchStart", start, -0.6],
      ["touchMove", end, -0.4],
      ["touchEnd", [], 0],
    ];
    for (const [type, touchPoints, seconds] of steps)
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: Date.now() / 1000 + seconds });
  }

  /** Two quick taps on one point, the second once the screen has answered the first. */
  async doubleTap(name, isAnswered) {
    const button = this.page.getByRole("button", { name });
    await button.click({ trial: true });
    const { x, y, width, height } = await button.boundingBox();
    const [left, top] = [x + width / 2, y + height / 2];
    // The page's clock stands still meanwhile, so that a slow machine makes no second tap late.
    await this.page.clock.install();
    await this.page.clock.pauseAt(Date.now() + 600_000);
    const tap = () =>
      this.device === "phone" ? this.page.touchscreen.tap(left, top) : this.page.mouse.click(left, top);
    await tap();
    await isAnswered();
    await tap();
    await this.page.clock.resume();
  }

  candidate = (hasText) => this.touch(this.page.locator(".candidate", { hasText }).first());

  scores = (...scores) =>
    this.page.waitForFunction(
      (wanted) => [...document.querySelectorAll(".player strong")].map((one) => one.textContent).join() === wanted,
      scores.join(),
    );

  async download(act) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await file.path(), "utf8");
  }

  /** As a user drops a file on the page, or pastes one. */
  sendFile = (how, name, bytes) =>
    this.page.evaluate(
      ([how, name, base64]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        const [Kind, key] = how === "drop" ? [DragEvent, "dataTransfer"] : [ClipboardEvent, "clipboardData"];
        document.body.dispatchEvent(new Kind(how, { [key]: data, bubbles: true, cancelable: true }));
      },
      [how, name, Buffer.from(bytes).toString("base64")],
    );

  giveFile = (label, name, text) =>
    this.page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

  /** Checks the screen for width, touch and access. With SHOTS set to a folder, it is photographed too. */
  async look(name) {
    const { page, device } = this;
    for (const colorScheme of process.env.SHOTS ? ["light", "dark"] : [device === "phone" ? "dark" : "light"]) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      if (process.env.SHOTS)
        await page.screenshot({ path: `${process.env.SHOTS}/${device}-${colorScheme}-${name}.png` });
      if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
      const faults = await page.evaluate(async () => {
        // The squares are all alike, so one row of them stands for the rest.
        const { violations } = await window.axe.run(
          { exclude: ["#board > :not(:nth-child(8))"] },
          { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } },
        );
        const controls = [...document.querySelectorAll("button, a, select, textarea, input:not([type=checkbox])")];
        const isSmall = ({ offsetWidth, offsetHeight }) => offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 30;
        const wide = [...document.querySelectorAll("html, .screen, .hand, .panel, .dialog-body")].filter(
          (box) => box.scrollWidth > box.clientWidth,
        );
        const [toast, board] = ["#toast", ".frame"].map((one) => document.querySelector(one)?.getBoundingClientRect());
        const isCovered =
          toast && board && toast.top < board.bottom && toast.bottom > board.top + 12 && toast.left < board.right;
        return [
          ...(isCovered ? ["the toast covers the board"] : []),
          ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
          ...controls.filter(isSmall).map((control) => `too small: ${control.outerHTML}`),
          ...wide.map((box) => `too wide: ${box.className}`),
        ];
      });
      assert.deepEqual(faults, [], `${name} in ${colorScheme}`);
    }
  }
}

/** By mouse and by touch. The site is slow to start, so only a job in which the host matters runs on both hosts. */
export const BOTH_DEVICES = ["server desktop", "server phone"];
export const BOTH_HOSTS = ["server desktop", "site phone"];

/**
 * A test for each setting, with data of its own. No script may fail, and no request may go to another host.
 * ONLY, such as `server phone`, takes the place of the settings of each test that can run on that host.
 */
export function onPage(name, settings, body, initScript) {
  const { ONLY } = process.env;
  const isOnHost = (setting) => setting.split(" ")[0] === ONLY.split(" ")[0];
  for (const setting of ONLY ? (settings.some(isOnHost) ? [ONLY] : []) : settings) {
    test(`${name} (${setting})`, async (context) => {
      browser ??= await launch();
      const [kind, device] = setting.split(" ");
      const [host, faults] = [await new HOSTS[kind]().start(), []];
      const profiles = [];
      context.after(() => Promise.all(profiles.map((profile) => profile.close())).then(() => host.remove()));
      async function newProfile(own = host) {
        const profile = await browser.newContext(DEVICES[device]);
        profiles.push(profile);
        profile.setDefaultTimeout(PATIENCE_MS);
        profile.on("weberror", (error) => faults.push(error.error()));
        profile.on(
          "request",
          (request) => request.url().includes(new URL(own.address).origin) || faults.push(request.url()),
        );
        if (initScript) await profile.addInitScript(initScript);
        await own.prepare(profile);
        return profile;
      }
      async function newWindow(address = host.address, profile = profiles[0]) {
        const page = await profile.newPage();
        await page.goto(address);
        return new Visit(page, device);
      }
      await newProfile();
      const user = await newWindow();
      try {
        await body(user, { host, newWindow, newProfile });
      } catch (error) {
        if (process.env.SHOTS)
          await user.page.screenshot({
            path: `${process.env.SHOTS}/failed-${name.slice(0, 20).replace(/\W/g, "-")}.png`,
          });
        throw new Error(
          `${error.message}\nThe page said: ${await user.page.locator("#status, #toast, .problem, #banner").allTextContents()}\n${faults.join("\n")}`,
          { cause: error },
        );
      }
      assert.deepEqual(faults, []);
    });
  }
}
