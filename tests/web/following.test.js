// Following a game that is played elsewhere, and never losing one.

import assert from "node:assert/strict";
import { BOTH_DEVICES, BOTH_HOSTS, onPage } from "./visit.js";

const QUIZ = "15/15/15/15/15/15/15/6QUIZ5/15/15/15/15/15/15/15";

/** Ann has answered QUIZ, and the user is asked for four new tiles. */
async function twoTurns(user) {
  await user.newGame("Scrabble", { opponent: "Ann" });
  await user.draw("QUIZAER");
  await user.candidate("8G QUIZ");
  await user.play("Play for 44");
  await user.see("#status", "Ann’s turn");
  await user.put("J8", "ZOO");
  await user.play("Play for 14");
  await user.scores(44, 14);
}

onPage("a game is followed in two windows, through a reload", BOTH_HOSTS, async (user, { newWindow }) => {
  await twoTurns(user);
  await user.see("#status", "Type your 4 new tiles");
  assert.equal(await user.page.locator(".rack .tile").count(), 3);
  await user.page.reload();
  await user.draw("STIN");
  await user.see(".candidate", /%/);
  await user.candidate("keeps nothing");
  await user.see(".tile.laid");
  await user.scores(44, 14);
  await user.look("follow");
  await user.press("Clear");
  await user.press("Exchange");
  await user.pressIn(".rack", "I");
  await user.play("Exchange");
  await user.see("#status", "Ann’s turn");

  // The second window enters Ann's exchange, and the first catches up by itself.
  const other = await newWindow(user.page.url());
  await other.see("#status", "Ann’s turn");
  await other.press("Exchange");
  await other.pressIn("dialog", "3");
  await other.see("#status", "Type your 1 new tile");
  await user.page.bringToFront();
  await user.draw("D");
  await user.page.getByRole("button", { name: "Pass" }).dblclick();
  await user.see("#status", "You: Pass. Ann’s turn");
  await user.put("10J", "OX");
  await user.look("keys");
  await user.play("Play for 9");
  await user.scores(44, 23);
  await other.scores(44, 23);
  const gcg = await user.download(() => user.menu("Save as GCG"));
  assert.deepEqual(
    gcg.match(/^>.*/gm).map((line) => line.split(" ").slice(2).join(" ")),
    ["8G QUIZ +44 44", "J8 .OO +14 14", "-I +0 44", "-3 +0 14", "- +0 44", "10J .X +9 23"],
  );
  assert.match(await user.download(() => user.menu("Save as a web page")), /^<!doctype html>.*QUIZ/is);
  await user.home();
  await user.see(".game-card", /Ann.*44 – 23Your turn/);
});

onPage(
  "a window that missed a change catches up, and overwrites nothing",
  BOTH_HOSTS,
  async (user, { newWindow }) => {
    await user.paste(`${QUIZ} AEINRST/ 0/44 0`);
    const other = await newWindow(user.page.url());
    await other.see(".candidate");
    await user.press("Pass");
    await user.see("#status", "You: Pass");
    await other.page.evaluate(() => document.querySelector(".actions button:nth-child(2)").click());
    await other.see("#toast", "changed elsewhere");
    await other.see("#status", "You: Pass. Opponent’s turn");
  },
  () => {
    // Neither window hears of the other.
    BroadcastChannel.prototype.postMessage = () => {};
    for (const event of ["focus", "visibilitychange"])
      addEventListener(event, (own) => own.target instanceof Element || own.stopImmediatePropagation(), true);
  },
);

onPage("slips are corrected, and other moves become variations", BOTH_DEVICES, async (user) => {
  await twoTurns(user);
  await user.touch(user.page.locator(".player", { hasText: "Ann" }));
  await user.field("Score").fill("20");
  await user.submit();
  await user.scores(44, 20);
  await user.tab("Moves");
  await user.see("#moves", /8G QUIZ.*J8 ZOO/);

  await user.press("Change turn 2");
  await user.look("turn");
  await user.press("Correct the move");
  await user.see("#status", "in place of J8 ZOO");
  await user.put("J8", "ZED");
  await user.play("Replace for 17");
  await user.scores(44, 23);
  await user.pressIn("#toast", "Undo");
  await user.scores(44, 20);

  await user.tab("Moves");
  await user.press("Change turn 1");
  await user.press("Add a note");
  await user.field("Note").fill("<img src=x> too quick");
  await user.submit();
  await user.see(".note", "<img src=x> too quick");
  await user.press("Change turn 1");
  await user.press("Try another move");
  await user.tab("Best");
  await user.candidate("8D QUAIR");
  await user.play("Try for 48");
  await user.scores(48, 0);
  await user.page.reload();
  await user.tab("Moves");
  await user.see("#variations", "8D QUAIR");
  await user.look("variation");
  await user.press("To the game");
  await user.scores(44, 20);
});

onPage("a game is joined in the middle, on a painted board", BOTH_DEVICES, async (user) => {
  await user.newGame("Wordfeud", { opponent: "Bob", isUnderWay: true });
  await user.put("8H", "PIZZA");
  await user.see("#toast", "No Z is left, so that one is a blank");
  await user.see("#square-L8 .tile");
  await user.press("Dismiss");
  await user.touch(user.page.getByRole("button", { name: /^3W/ }));
  await user.square("M8");
  await user.see("#square-M8.word-3");
  await user.look("setup");
  await user.press("Scores and turn");
  await user.field("Score: You").fill("31");
  await user.field(/^Bob$/).check();
  await user.submit();
  await user.press("Done");
  await user.see("#status", "Bob’s turn");
  await user.put("8M", "S");
  await user.play("Play for 51");
  await user.scores(31, 51);

  // A tile of the first position was a slip. The move stays, and is scored again.
  await user.menu("Edit the first position and the premiums");
  await user.see(".brushes");
  await user.put("8H", "F");
  await user.see("#square-H8", "F");
  await user.press("Done");
  await user.see("#status", /Type your/);
  await user.scores(31, 51);
  await user.see("#square-M8", "S");
  await user.tab("Moves");
  await user.see("#moves", "FIZzAS");
  await user.menu("Zoom in");
  assert.ok((await user.page.locator("#square-H8").boundingBox()).width >= 44);
  await user.look("zoom");
});

onPage("games are renamed, deleted and brought back", BOTH_DEVICES, async (user) => {
  await user.see(".welcome");
  await user.look("welcome");
  await user.newGame("Crossplay", { opponent: "Ann" });
  await user.home();
  await user.newGame("Super Scrabble", { opponent: "Bob", "You go": "Second" });
  await user.see("#square-U21");
  await user.look("super");
  await user.home();
  await user.press("More for Ann");
  await user.press("Rename");
  await user.field("Name").fill("<b>Club</b>");
  await user.submit();
  await user.see(".game-card", /<b>Club<\/b>Crossplay · Ann/);
  await user.see(".game-card", /BobSuper Scrabble.*Bob’s turn/);
  await user.look("home");
  for (const undo of [
    () => user.pressIn("#toast", "Undo"),
    () => user.press("1 deleted game").then(() => user.press("Bring back")),
  ]) {
    await user.press("More for <b>Club</b>");
    await user.press("Delete");
    await user.seeNo(".game-card", "Club");
    await undo();
    await user.see(".game-card", "Club");
  }
});

onPage("tiles are typed, dragged and played by keyboard alone", ["server desktop"], async (user) => {
  const { keyboard } = user.page;
  await user.newGame("Scrabble", { "You go": "Second" });
  await keyboard.press("ArrowLeft");
  await user.see("#square-H8.cursor");
  // As with Caps Lock, these are capitals without Shift.
  for (const key of "PIZZAS") await user.page.dispatchEvent("#board", "keydown", { key, bubbles: true });
  await user.see("#status", /8H PI(zZ|Zz)AS scores \d+, with a blank/);
  assert.equal(await user.page.locator(".laid.blank").count(), 1);
  await keyboard.press("Enter");
  await user.draw("TOEDRUN");
  for (const [letter, square] of ["OH9", "TH10"].map((text) => [text[0], text.slice(1)])) {
    await user.page
      .locator(".rack")
      .getByLabel(letter, { exact: true })
      .dragTo(user.page.locator(`#square-${square}`));
  }
  await user.see("#status", "H8 POT scores 5");
  await keyboard.press("Enter");
  await user.see("#status", "You: H8 POT +5");
  await keyboard.press("PageUp");
  await user.see("#status", "Next: H8 POT");
  await user.page.locator(".candidate").first().focus();
  await keyboard.press("Enter");
  await user.see(".tile.laid");
  await keyboard.press("Enter");
  await user.see("#variations li");
});
