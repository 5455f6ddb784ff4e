// Entering moves and racks, and the slips that people make on the way. Nothing may outlive its game or its entry.

import assert from "node:assert/strict";
import { BOTH_DEVICES, onPage } from "./visit.js";

const board = (rows) => Array.from({ length: 15 }, (_, at) => rows[at + 1] ?? "15").join("/");
const QUIZ = board({ 8: "6QUIZ5" });

/** The opponent is on turn, and their tiles are not known. */
async function afterPass(user, position) {
  await user.paste(`${position} AEINRST/ 0/44 0`);
  await user.press("Pass");
  await user.see("#status", "Opponent’s turn");
}

onPage("a toast, a menu and a direction end with what they belong to", ["server phone"], async (user) => {
  await afterPass(user, QUIZ);
  const first = user.page.url();
  await user.put("J8", "ZOO");
  await user.see("#status", "J8 ZOO scores 14");
  await user.press("Clear");
  await user.put("G8", "QI");
  await user.see("#status", "G8 QI scores");
  await user.play();
  await user.home();
  await afterPass(user, QUIZ);
  await user.press("Take back");
  await user.see("#toast", "Taken back");
  await user.look("toast");
  await user.page.evaluate((address) => (location.href = address), first);
  await user.see("#status", "Opponent: G8 QI");
  assert.equal(await user.page.locator("#toast").count(), 0);

  await user.press("Game menu");
  await user.look("menu");
  await user.page.goBack();
  await user.seeNo("dialog");
  assert.equal(user.page.url(), first);
  // A menu that is closed by hand leaves no step for Back to waste.
  await user.press("Game menu");
  await user.press("Close");
  await user.page.evaluate(() => history.back());
  await user.see("#status", /^Your turn/);
});

onPage("no typed letter is lost in silence", BOTH_DEVICES, async (user) => {
  await afterPass(user, board({ 7: "7E7", 8: "7E7", 9: "7L7" }));
  await user.put("7G", "BE");
  await user.see("#status", "7G BE scores");
  await user.press("Or BEE");
  await user.see("#status", "7G BEE scores");
  await user.press("Clear");
  await user.put("7G", "BER");
  await user.see("#status", "7G BEER scores");
  await user.look("through");
  await user.press("Clear");
  await user.put("7G", "BEER");
  await user.see("#status", "7G BEER scores");
  await user.press("Clear");
  await user.put("1L", "HOUSE");
  await user.see("#status", "no square for E");
  assert.ok(await user.page.locator("#play").isDisabled());
});

onPage("tiles are dragged, and stay through a reload", BOTH_DEVICES, async (user) => {
  await user.paste(`${QUIZ} ?AEIOST/ 0/44 0`);
  await user.drag(".rack [aria-label=O]", "#square-J9");
  await user.drag(".rack [aria-label=Blank]", "#square-K9");
  await user.see("#status", "Choose the blank’s letter");
  await user.pressIn(".keys", "O");
  await user.see("#square-K9 .laid.blank", "O");
  await user.drag("#square-K9 .laid", "#square-J10");
  await user.see("#status", "J8 ZOo scores");
  await user.drag(".rack [aria-label=T]", ".rack [aria-label=A]");
  await user.see(".rack", "TAEIOS");
  await user.page.reload();
  await user.see("#status", "J8 ZOo scores");
  await user.see(".rack", "TAEIOS");
  await user.drag("#square-J10 .laid", ".rack");
  await user.see("#status", "J8 ZO scores");

  await user.doubleTap("Clear", () => user.seeNo("#play"));
  await user.page.reload();
  await user.see("#status", /^Your turn/);
  await user.tab("Moves");
  await user.see(".panel", "No moves yet");
});

onPage(
  "a small phone shows the board, the rack and three moves, and bans in one tap",
  ["server phone"],
  async (user) => {
    await user.paste(`${QUIZ} ADEEITX/ 0/44 0`);
    await user.see("#progress", "Looked");
    await user.look("best");
    const box = (selector) => user.page.locator(selector).boundingBox();
    const [grid, third, tabs] = await Promise.all(["#board", "#candidates > :nth-child(3)", ".tabs"].map(box));
    assert.ok(grid.width >= 310 && third.y + third.height <= tabs.y + 0.5 && tabs.y + tabs.height <= 640);
    const tops = await user.page.locator(".rack .tile").evaluateAll((tiles) => tiles.map((tile) => tile.offsetTop));
    assert.equal(new Set(tops).size, 1);

    const word = (await user.page.locator(".candidate .move").first().textContent()).split(" ")[1];
    await user.candidate();
    await user.look("chosen");
    await user.press(`Ban ${word}`);
    await user.seeNo(".candidate .move", new RegExp(` ${word}$`));
    await user.see(".chosen");
    await user.pressIn("#toast", "Undo");
    await user.see(".candidate .move", word);
  },
);

onPage("a rack on a copied board is taken only when it is whole", ["server phone"], async (user) => {
  // Nine tiles are left: DIIINOSVW.
  const copied =
    "ARbORIOS7/7HOM5/7OBI5/7TEN5/1LURDANE1I5/8EM5/2V5R6/ULEX3DUNGY2O/2G5C2O2A/1KA2NERTZ1WAQF/JoNESES1A1GIP2/ARIA4T1EEL2/B1C4FE1T1I2/O6L1HAUTE1/T6Y3PED1";
  await user.paste(`${copied} / 436/448 0`);
  await user.see("#status", "Type your whole rack");
  await user.type("DIIN");
  await user.page.reload();
  await user.see(".rack.editing", "DIIN");
  assert.equal(await user.page.locator(".candidate").count(), 0);
  await user.type("Z");
  await user.see("#toast", "No Z is left");
  await user.type("O");
  await user.look("rack");
  await user.press("Done");
  await user.see(".candidate");
  await user.menu("Copy the position");
  assert.match(await user.field("As text").inputValue(), / DIINO\/(ISVW)? /);
});

onPage("after a board is copied, letters go to the rack", ["server desktop"], async (user) => {
  await user.newGame("Scrabble", { isUnderWay: true });
  await user.put("8H", "PIZZA");
  await user.see("#square-L8 .tile");
  await user.press("Done");
  await user.draw("AEINRST");
  await user.see(".candidate");
  assert.equal(await user.page.locator("#board .tile").count(), 5);
});

onPage("new tiles are entered on the opponent's turn, and their Z is then a blank", ["server phone"], async (user) => {
  await user.newGame("Scrabble", { opponent: "Ann" });
  await user.draw("TEARING");
  await user.square("H8");
  for (const letter of "TEA") await user.pressIn(".rack", letter);
  await user.play("Play for 6");
  await user.press("Add a tile");
  await user.draw("ZOO");
  await user.page.reload();
  await user.see("#status", "Ann’s turn");
  await user.put("J7", "ZAP");
  await user.see("#status", "J7 zAP scores 4, with a blank for Z");
  await user.play();
  await user.see(".candidate");
  await user.see(".rack", "Z");
  await user.page.reload();
  await user.menu("Undo the last change");
  await user.see("#status", "Ann’s turn");
});

onPage("a random board starts clear, and the keys follow the alphabet", ["server phone"], async (user) => {
  await user.press("Settings");
  await user.press("Add a word list…");
  await user.giveFile("Choose a file", "ord.txt", "år\nös\nära\nquiz\n");
  await user.choose("Tiles", "Wordfeud Swedish tiles");
  await user.field("Learn what").uncheck();
  await user.submit();
  await user.press("New game");
  await user.choose("Game", "Wordfeud");
  await user.choose("Word list", "ord · Wordfeud Swedish tiles");
  await user.field("The board is random").check();
  await user.submit();
  await user.see(".brushes");
  assert.equal(await user.page.locator("[data-premium]").count(), 0);
  await user.touch(user.page.getByRole("button", { name: /^2L/ }));
  await user.square("A1");
  await user.see("#square-A1.letter-2");
  await user.press("Done");
  await user.see(".keys", /PQR.*ÅÄ.?Ö/);
  await user.look("swedish");
});
