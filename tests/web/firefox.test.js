// A smoke test of the site in Firefox. A script that is added to the page drives it, and reports back.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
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
  if (location.hash) return report(`after a reload: ${(await find("#status", "turn")).textContent}`);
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

test("Firefox analyses a rack, and keeps its move through a reload", { timeout: 300_000 }, async (context) => {
  const [site, profile] = [await new Site().start(), mkdtempSync(join(tmpdir(), "cazique-"))];
  const page = readFileSync(inProject("target/site/index.html"), "utf8");
  site.overrides = {
    "drive.js": `(${drive})();`,
    "index.html": page.replace("</body>", '<script src="drive.js"></script></body>'),
  };
  const report = new Promise((done) =>
    site.server.on("request", ({ url }) => url.includes("report?") && done(decodeURIComponent(url.split("?")[1]))),
  );
  // With no names to look up, it calls nobody but the site.
  writeFileSync(
    join(profile, "user.js"),
    'user_pref("network.dns.disabled", true);\nuser_pref("network.connectivity-service.enabled", false);\n',
  );
  const program = process.env.FIREFOX ?? which("firefox-esr");
  const firefox = spawn(program, ["--headless", "--no-remote", "--profile", profile, site.address], {
    env: { HOME: profile },
    stdio: "ignore",
  });
  const ended = once(firefox, "exit");
  context.after(async () => {
    firefox.kill();
    await Promise.all([ended, site.stop()]);
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });
  assert.equal(await Promise.race([report, ended]), "after a reload: You: 8D QUAIR +48. Opponent’s turn");
});
