// A smoke test of the site in Firefox and WebKit. A script that is added to the page drives it, and reports back.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Site, inProject, which } from "./harness.js";

async function drive() {
  const report = (text) => fetch(`report?${encodeURIComponent(text)}`);
  addEventListener("error", ({ message }) => report(message));
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  async function find(selector, text = "") {
    for (;;) {
      const found = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text));
      if (found) return found;
      await new Promise((done) => setTimeout(done, 50));
    }
  }
  if (location.hash) {
    const status = (await find("#status", "turn")).textContent;
    const files = [new File([await (await fetch("picture.png")).blob()], "picture.png")];
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { files } }));
    await find(".chosen", "%");
    return report(`${status}; ${(await find(".heading p")).textContent}`);
  }
  (await find("button", "New game")).click();
  (await find("button", "Start")).click();
  await find("#status", "Type your tiles");
  for (const key of "quizaer") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await find(".candidate", "%");
  (await find(".candidate", "8D QUAIR")).click();
  (await find("#play", "Play for 48")).click();
  await find("#status", "Opponent’s turn");
  location.reload();
}

/** By browser, the command that opens an address with a new profile. */
const BROWSERS = {
  Firefox(profile, address) {
    // With no names to look up, it calls nobody but the site.
    writeFileSync(
      join(profile, "user.js"),
      'user_pref("network.dns.disabled", true);\nuser_pref("network.connectivity-service.enabled", false);\n',
    );
    return [process.env.FIREFOX ?? which("firefox-esr"), "--headless", "--no-remote", "--profile", profile, address];
  },
  // This is WebKitGTK, which has Safari's engine and none of its policies on storage.
  WebKit(_, address) {
    const installed = () => execSync("dpkg --listfiles libwebkit2gtk-4.1-0 | grep /MiniBrowser$").toString().trim();
    return [which("xvfb-run"), "--auto-servernum", process.env.WEBKIT ?? installed(), address];
  },
};

for (const [name, command] of Object.entries(BROWSERS)) {
  test(
    `${name} analyses a rack, keeps its move through a reload, and reads a picture`,
    { timeout: 300_000 },
    async (context) => {
      const [site, profile] = [await new Site().start(), mkdtempSync(join(tmpdir(), "cazique-"))];
      const page = readFileSync(inProject("target/site/index.html"), "utf8");
      site.overrides = {
        "drive.js": `(${drive})();`,
        "index.html": page.replace("</body>", '<script src="drive.js"></script></body>'),
        "picture.png": readFileSync(inProject("tests/pictures/crossplay.png")),
      };
      const report = new Promise((done) =>
        site.server.on("request", ({ url }) => url.includes("report?") && done(decodeURIComponent(url.split("?")[1]))),
      );
      const [program, ...options] = command(profile, site.address);
      // As a group of its own, it ends together with any display that it has started.
      const browser = spawn(program, options, {
        env: { HOME: profile, PATH: process.env.PATH },
        stdio: "ignore",
        detached: true,
      });
      const ended = once(browser, "exit");
      context.after(async () => {
        if (browser.exitCode === null) process.kill(-browser.pid);
        await Promise.all([ended, site.stop()]);
        rmSync(profile, { recursive: true, maxRetries: 10 });
      });
      assert.equal(
        await Promise.race([report, ended]),
        "You: 8D QUAIR +48. Opponent’s turn; Crossplay · american · English tiles",
      );
    },
  );
}
