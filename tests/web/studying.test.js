// What the engine knows, on the board: explanations, endings, reviews and drills.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "./harness.js";
import { BOTH_DEVICES, BOTH_HOSTS, onPage } from "./visit.js";

const ENDGAME =
  "ARbORIOS7/7HOM5/7OBI5/7TEN5/1LURDANE1I5/8EM5/2V5R6/ULEX3DUNGY2O/2G5C2O2A/1KA2NERTZ1WAQF/JoNESES1A1GIP2/ARIA4T1EEL2/B1C4FE1T1I2/O6L1HAUTE1/T6Y3PEDS DIIINOV/W 436/448 0";
const ONE_IN_THE_BAG =
  "7T3VIEW/7R1KYE3/7AVIATIC1/7C1PESO2/7h7/6PETTIEsT1/7I2FEH2/3HOORD4AUA/2ZOBO9/1WAGONED1F1G3/2N3MAXIMAL2/2JO3YUG1DI2/2AN7IN2/2SEN6D3/3R2BRENTS3 AEIQRUU/ 383/382 0";

onPage("a move is explained, rows hold still, and a cross-word is banned", BOTH_DEVICES, async (user) => {
  await user.paste(">ann: ADEFTWZ 8D WAFTED +34 34\n#rack2 AEGLOQX");
  await user.see(".candidate");
  await user.touch(user.page.locator(".candidate").nth(2));
  const order = () => user.page.locator(".candidate .grow strong").allTextContents();
  const held = await order();
  await user.see("#progress", "Looked");
  assert.deepEqual(await order(), held);

  await user.press("Clear");
  await user.square("D9");
  for (const letter of "OX") await user.pressIn(".rack", letter);
  await user.see("#status", "9D OX scores");
  await user.tab("Why");
  await user.see("#reasons", "9D OX");
  await user.see(".cell.hot");
  await user.look("why");
  assert.doesNotMatch(await user.page.locator(".panel").first().innerText(), /worlds|playouts/);
  await user.touch(user.page.locator("#figures summary"));
  await user.see("#figures", /Against .*Score.*Likeliest replies/);
  await user.touch(user.page.getByRole("button", { name: "Ban WO" }));
  await user.see("#status", "Not in english: WO");
  await user.page.reload();
  await user.tab("Tiles");
  await user.see("#unseen", "%");
  await user.look("tiles");
  await user.menu("Should I challenge?");
  await user.see("#decision", /WAFTED/);
  await user.look("challenge");
  await user.press("Close");
  await user.menu("Look up words");
  await user.field("Letters").fill("wo ax");
  await user.press("Look up");
  await user.see("dialog", "Not in english: WO");
  await user.look("look-up");
});

onPage("an endgame has its line, and a pre-endgame its draws", BOTH_HOSTS, async (user) => {
  await user.paste(ENDGAME);
  await user.see("#progress", "Proven");
  await user.see(".candidate", /2H HOMINOID.*then F5 AW.*lose by 7/);
  await user.tab("Why");
  await user.touch(user.page.locator("#line button", { hasText: "F5 AW" }));
  await user.see("#square-F6 .reply", "W");
  await user.look("endgame");
  await user.press("Explore this line");
  await user.scores(464, 448);
  await user.press("Next turn");
  await user.see("#status", "Opponent won by 7");
  await user.home();
  await user.see(".game-card", "436 – 448Your turn");

  await user.paste(ONE_IN_THE_BAG);
  await user.see(".candidate", /(wins|may win) \d of 5 draws/);
  await user.tab("Why");
  await user.see("#draws", /(Wins|May win) \d of 5 draws/);
  await user.touch(user.page.locator("#draws summary"));
  await user.look("draws");
});

onPage("a position names its game, and keeps its last turn when a score changes", BOTH_DEVICES, async (user) => {
  await user.press("Import");
  await user.field("Or paste").fill("15/15 nonsense");
  await user.press("Open");
  await user.see("dialog .problem", "CGP");
  assert.equal(await user.field("Or paste").inputValue(), "15/15 nonsense");
  await user.look("import");
  // With its dealer, the computer would take the last turn at once.
  const record = JSON.parse(readFileSync(inProject("tests/cases/crossplay-last-turn.json")));
  await user.giveFile("Choose GCG", "last.json", JSON.stringify({ ...record, dealer: undefined }));
  await user.see("#scores", "1turn left");
  await user.menu("Copy the position");
  const position = await user.field("As text").inputValue();
  await user.press("Close");
  await user.home();

  await user.paste(`${position} lex CSW21;`, "Scrabble");
  await user.see(".notice", "CSW21 is not installed, so american is used.Add CSW21");
  await user.touch(user.page.locator(".player").first());
  await user.field("Score").fill("999");
  await user.submit();
  await user.see("#scores", /999.*1turn left/);
  await user.menu("Edit the first position and the premiums");
  await user.press("Scores and turn");
  await user.field(/^2$/).check();
  await user.submit();
  await user.see("#scores", "2turns left");
  await user.press("Game menu");
  await user.see("#facts", "Crossplay");
});

onPage("a game is reviewed once, and its mistakes make a season and drills", BOTH_HOSTS, async (user) => {
  const gcg =
    "#player1 ann Ann\n#player2 bob Bob\n>ann: AEINRST 8G AT +4 4\n>bob: EOQUVXZ H7 E.Z +12 12\n>ann: EINORST -O +0 4\n";
  await user.paste(gcg.replace("+4 4", "+5 5").replace("+0 4", "+0 5"));
  await user.see("#toast", /Line 3: 8G AT scores 4, not 5/);
  await user.press("Dismiss");
  await user.look("who");
  await user.pressIn(".notice", "Ann");
  await user.seeNo(".notice");
  await user.tab("Review");
  await user.see("#grading", "3 mistakes in 3 graded turns");
  await user.see("#mistakes", "ETZ is no word");
  await user.look("review");
  const grades = await user.page.textContent("#mistakes");
  await user.touch(user.page.locator("#mistakes button", { hasText: "8G AT" }));
  await user.see("#comparison", /You played8G ATCazique prefers8\w [AEINRST]{7}/);
  await user.see("#reasons", /than 8G AT.*scores \d+ more/);
  await user.look("mistake");
  await user.tab("Best");
  await user.see(".candidate", /8G ATplayed/);
  await user.tab("Why");
  await user.press("Next mistake");
  await user.see("#comparison", "Bob playedH7 ETZ");
  await user.page.reload();
  await user.see("#comparison", "Bob playedH7 ETZ");
  await user.tab("Review");
  await user.see("#mistakes");
  assert.equal(await user.page.textContent("#mistakes"), grades);

  await user.home();
  await user.touch(user.page.getByRole("link", { name: "Your season" }));
  await user.see(".game-card", "Missed a bingo");
  await user.look("season");
  await user.home();
  await user.touch(user.page.getByRole("link", { name: "Drill your mistakes" }));
  await user.see("header", "2 due");
  await user.see("#unseen", "Q1");
  await user.look("puzzle");
  await user.press("Pass");
  await user.see("#verdict", "There was better");
  await user.look("drill");
  await user.press("Next");
  await user.press("Show me");
  await user.see("#verdict");
  await user.home();
  await user.see(".game-card", "5 – 12");
});

onPage("many games are imported at once, and the user is asked once who they are", ["server phone"], async (user) => {
  const gcg = (first, second) =>
    `#player1 a ${first}\n#player2 b ${second}\n>a: AEINRST 8G AT +4 4\n>b: EOQUVXZ 9G XU +25 25\n`;
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await user.press("Import");
  const files = [file("1.gcg", gcg("Ann", "Bob")), file("2.gcg", gcg("Cy", "Ann")), file("3.gcg", ">a: 8G")];
  await user.page.getByLabel("Choose GCG").setInputFiles(files);
  await user.see("dialog", /Imported 2 games.*3\.gcg: .*Which player are you/);
  await user.look("imported");
  await user.press("Ann 2 games");
  await user.see(".game-card", /Bob.*4 – 25Your turn/);
  await user.see(".game-card", /Cy.*25 – 4Cy’s turn/);
  await user.sendFile("drop", "4.gcg", gcg("Di", "Ann"));
  await user.see("#status", "You: 9G XU");
  const [saved] = await Promise.all([user.page.waitForEvent("download"), user.menu("Save as GCG")]);
  assert.match(saved.suggestedFilename(), /^\d{4}-\d\d-\d\d Di\.gcg$/);
});

onPage(
  "a long search has a helper on each spare core, until it ends",
  ["site phone"],
  async (user) => {
    const workers = async (count) => {
      for (let looks = 0; looks < 1200 && user.page.workers().length !== count; looks++) {
        await user.page.waitForTimeout(50);
      }
      assert.equal(user.page.workers().length, count);
    };
    await user.paste(">ann: ADEFTWZ 8D WAFTED +34 34\n#rack2 AEGLOQX");
    await user.see("#progress", "Looked");
    assert.equal(user.page.workers().length, 2);
    await user.press("Think longer");
    await workers(3);
    await user.press("Stop");
    await workers(1);

    await user.press("Think longer");
    await workers(3);
    await user.see("#progress", "Looked");
    await workers(2);
    assert.equal(await user.page.evaluate(() => window.pooled), 1);
    await user.tab("Why");
    await user.see("#reasons");
  },
  () => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const request = JSON.parse(message.request);
      window.pooled ??= request.contributions?.length;
      // Shorter searches, in which even a busy machine's helper is on time.
      if (request.milliseconds > 20_000) request.milliseconds = request.ask === "help" ? 3000 : 15_000;
      post.call(this, { ...message, request: JSON.stringify(request) });
    };
  },
);
