// Games that are dealt here, and the games that are not crosswords.

import assert from "node:assert/strict";
import { BOTH_DEVICES, BOTH_HOSTS, onPage } from "./visit.js";

async function playHint(user) {
  await user.tab("Best");
  await user.press("Show a hint");
  await user.candidate();
  await user.play();
}

onPage("three play, and a double click is one pass", BOTH_HOSTS, async (user) => {
  await user.press("New game");
  await user.choose("Game", "Words With Friends");
  await user.field("Play Cazique").check();
  await user.choose("Players", "3");
  await user.choose("Strength", "7");
  await user.choose("Word list", "english · English tiles");
  await user.look("new-game");
  await user.submit();
  await playHint(user);
  await user.see("#status", /Cazique 2: .*Your turn/);
  await user.page.getByRole("button", { name: "Pass" }).dblclick();
  await user.tab("Moves");
  await user.see("#moves li:nth-child(6)");
  await user.see("#status", "Your turn");
  assert.equal(await user.page.locator("#moves li", { hasText: /^\dPassYou/ }).count(), 1);
  await user.look("play");
  await user.press("Take back");
  await user.seeNo("#moves li:nth-child(4)");
  await user.menu("Resign");
  await user.see("#status", /won: you resigned|A tie/);
  await user.home();
  await user.press("New game");
  assert.deepEqual(await user.page.locator("dialog option:checked").allTextContents(), [
    "Words With Friends",
    "english · English tiles",
    "3",
    "First",
    "7",
    "None",
    "None",
  ]);
});

onPage("two play duplicate", BOTH_DEVICES, async (user) => {
  await user.newGame("Scrabble", { way: "Duplicate", opponent: "Ann" });
  await playHint(user);
  await user.see("#status", "Ann’s turn");
  await user.press("Pass");
  await user.see(".tile.fresh");
  await user.page.reload();
  await user.tab("Sheet");
  await user.see("#standings", /You\d+ of \d+100\.0%Ann0 of \d+0\.0%/);
  await user.see("#tops", /You: .*, \d+ \(top\)Ann: .*, 0 \(−\d+\)/);
  await user.look("duplicate");
});

onPage("Letterpress is set up, followed to its end, and begun afresh", BOTH_DEVICES, async (user) => {
  await user.newGame("Letterpress", { letters: "catse ringl opdem ubhky wveat", isUnderWay: true });
  for (const name of ["A1", "B1", "A2", "E5"]) await user.square(name);
  await user.see("#square-E5 .owner-0");
  await user.square("E5");
  await user.see("#square-A1 .owner-0.defended");
  await user.see("#square-E5 .owner-1");
  await user.press("Letters, words and turn");
  await user.field("Words played").fill("car wh3y");
  await user.press("Save");
  await user.see("dialog .problem", /wh3y/i);
  await user.field("Words played").fill((await user.field("Words played").inputValue()).replace("3", "e"));
  await user.submit();
  await user.press("Done");
  await user.see(".candidate");
  await user.page.keyboard.press("1");
  for (const name of ["D1", "C1", "B2", "C2", "D2"]) await user.square(name);
  await user.see("#status", "STING scores 5");
  await user.look("letterpress");
  await user.play("Play for 5");
  await user.scores(8, 1);
  await user.press("Pass");
  await user.see("#status", "Your turn");
  await user.press("Pass");
  await user.see("#status", "You won by 7");
  await user.home();
  await user.newGame("Letterpress", { way: "Play Cazique" });
  await playHint(user);
  await user.see("#status", /Cazique: .*Your turn|won/);
  await user.home();
  await user.see(".game-card", "8 – 1You won by 7");
});

// The first game with a list learns for a long time, which the server's cache has done already.
onPage("Backwords is played, and watched", ["server desktop"], async (user) => {
  await user.newGame("Backwords");
  await user.press("Show a hint");
  const word = await user.page.locator(".candidate strong").first().textContent();
  await user.page.keyboard.type(word.toLowerCase());
  await user.see("#status", `${word} scores`);
  await user.look("backwords");
  await user.doubleTap(/^Play for \d+/, () => user.seeNo("#play"));
  await user.press("Vowel");
  await user.see("[aria-pressed=false]", "Watch");
  await user.tab("Moves");
  await user.see("#moves", "Draw a vowel");
  await user.press("Watch");
  await user.see("#moves li:nth-child(4)");
});

onPage("people share a device, with covered racks, a challenge and a clock", ["server phone"], async (user) => {
  await user.page.clock.install();
  await user.press("New game");
  await user.field("Play people").check();
  await user.field("Player 1").fill("Ann");
  await user.field("Player 2").fill("Bob");
  await user.choose("Challenges", "Cost a turn");
  await user.choose("Clock", "3 minutes each");
  await user.look("people");
  await user.submit();
  await user.see(".covered", "I am Ann");
  await user.look("covered");
  await user.press("I am Ann: show my tiles");
  const rack = user.page.locator(".rack .tile:not([aria-label=Blank])");
  await rack.first().waitFor();
  // Five tiles in the order of the alphabet hardly ever make a word, and a ban makes sure.
  const word = (await rack.allTextContents()).slice(0, 5).join("");
  for (let at = 0; at < 5; at++) await user.touch(rack.nth(at));
  await user.see("#status", `8H ${word} scores`);
  assert.doesNotMatch(await user.page.textContent("#status"), /Not in/);
  await user.page.clock.runFor(200_000);
  await user.see(".seat-0 .time.bad", "−0:");
  await user.play();
  await user.see(".covered", "I am Bob");
  assert.doesNotMatch(await user.page.textContent("#status"), /Not in/);
  await user.menu("Settings");
  await user.touch(user.page.getByRole("button", { name: /^english/ }));
  await user.field("Word").fill("12");
  await user.press("Allow");
  await user.see("dialog .problem", "12");
  await user.field("Word").fill(word);
  await user.press("Ban");
  await user.see("dialog li", word);
  await user.press("Close");
  await user.press("Challenge");
  await user.see("#status", "Ann: Challenged off");
  await user.page.reload();
  await user.see(".seat-0 .time.bad");
  await user.tab("Moves");
  assert.deepEqual(await user.page.locator("#moves small").allTextContents(), ["Ann", "Ann"]);
  assert.equal(await user.page.locator(".rack .tile").count(), 0);
  await user.menu("Bob resigns");
  await user.see("#moves", "OvertimeAnn−10");
});
