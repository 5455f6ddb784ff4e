// From a screenshot to the best move.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "./harness.js";
import { BOTH_HOSTS, onPage } from "./visit.js";

const path = (name) => inProject(`tests/pictures/${name}`);

onPage("a screenshot gives the best move, and the next one goes to its own game", BOTH_HOSTS, async (user) => {
  await user.page.getByLabel("Read a screenshot").setInputFiles(path("zoomed.png"));
  await user.see("dialog .problem", "no whole board");
  await user.look("refused");
  await user.page.getByLabel("Choose another screenshot").setInputFiles(path("crossplay.png"));
  await user.see(".chosen");
  await user.see(".tile.laid");
  await user.see(".heading", "Crossplay · american");
  await user.look("crossplay");
  const game = user.page.url().split("/game/")[1].split("/")[0];

  await user.sendFile("paste", "image.png", readFileSync(path("letterpress.png")));
  await user.see(".frame.letterpress");
  await user.sendFile("drop", "later.png", readFileSync(path("crossplay-later.png")));
  await user.see("#toast", "Added 10I RATING and N5 FLYING");
  assert.ok(user.page.url().includes(game));
  await user.tab("Moves");
  await user.see("#moves", /RATING.*FLYING/);
  await user.menu("Undo the last change");
  await user.see(".panel", "No moves yet");
  await user.home();
  assert.equal(await user.page.locator(".game-card").count(), 2);
});

onPage("a square in doubt is lit until it has been checked", ["server phone"], async (user) => {
  await user.page.getByLabel("Read a screenshot").setInputFiles(path("wwf-laid.png"));
  await user.see(".cell.doubtful");
  await user.look("doubtful");
  const squares = await user.page.locator(".cell.doubtful").evaluateAll((cells) => cells.map(({ id }) => id.slice(7)));
  await user.square(squares[0]);
  await user.see(".crop");
  await user.look("check");
  await user.choose("Its tile", "A");
  await user.submit();
  await user.see(`#square-${squares[0]}:not(.doubtful)`, "A");
  await user.page.reload();
  await user.see(`#square-${squares[0]}:not(.doubtful)`, "A");
  assert.equal(await user.page.locator(".cell.doubtful").count(), squares.length - 1);
});

onPage("a picture comes from the share sheet, and is not kept", ["site phone"], async (user, { host }) => {
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  // The page's own policy allows no form, so this one stands in for Android's.
  const { share_target } = JSON.parse(readFileSync(inProject("target/site/cazique.webmanifest")));
  host.overrides["sheet.html"] =
    `<form method="${share_target.method}" enctype="${share_target.enctype}" action="${share_target.action}">` +
    `<input type="file" name="${share_target.params.files[0].name}"><button>Share</button></form>`;
  await user.page.goto(`${host.address}sheet.html`);
  await user.page.locator("input").setInputFiles(path("wwf.jpg"));
  await user.page.locator("button").click();
  await user.see(".chosen");
  await user.see(".heading", "Words With Friends");
  assert.equal(await user.page.evaluate(async () => (await fetch("shared")).status), 404);
});

onPage("a doubtful word is only worth a try, and one tap bans it", ["server phone"], async (user) => {
  await user.paste(`${Array(15).fill(15).join("/")} ?EILTWZ/ 0/0 0`, "Crossplay");
  await user.see(".worth-a-try", /TWIZZLE may be refused.*worth a try/);
  assert.doesNotMatch(await user.page.locator(".candidate").first().textContent(), /TWIZZLE/i);
  await user.touch(user.page.locator(".worth-a-try .candidate").first());
  await user.see("#status", "Your app may refuse TWIZZLE");
  await user.look("worth-a-try");
  await user.press("Ban TWIZZLE");
  await user.seeNo(".worth-a-try", "TWIZZLE");
  await user.see(".chosen");
});
