// The npm package, installed as a user installs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { inProject, program } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "cazique-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "package.json"), "{}");
execFileSync("npm", ["install", "--silent", "--offline", "--no-audit", "--install-links", inProject("target/npm")], {
  cwd: folder,
});
const { Engine } = await import(pathToFileURL(join(folder, "node_modules/cazique/index.js")));

test("a script gets its best move, and then ends by itself", () => {
  const script = `import { Engine } from "cazique";
    const engine = await Engine.create();
    const lines = await engine.send("position startpos moves 8G.QUIZ\\nrack AEINRS?\\ngo movetime 200");
    console.log(lines.at(-1));`;
  const said = execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: folder });
  assert.match(said.toString(), /^bestmove \w+\.[A-Za-z]{7,}\n$/);
});

test("it finds the moves that the native engine finds", async () => {
  const commands =
    "setoption name Eval value leaves\nsetoption name MultiPV value 300\nposition startpos moves 8G.QUIZ\nrack AEINRS?\ncheck 8A.NO\ngo gen\n";
  const untimed = (lines) => lines.filter((line) => line && !line.startsWith("info depth"));
  const native = execFileSync(program, { input: commands, env: { CAZIQUE_CACHE: inProject("target/tmp") } });
  assert.deepEqual(untimed(await (await Engine.create()).send(commands)), untimed(native.toString().split("\n")));
});

test("it reads a picture and a game by the names that they were given", async () => {
  const shot = readFileSync(inProject("tests/pictures/crossplay.png"));
  const engine = await Engine.create({ files: { "shot.png": shot, "one.gcg": ">a: AT 8G AT +4 4" } });
  assert.match((await engine.send("position gcg shot.png\ncheck K4.INGEsTA")).at(-1), /legal score 79/);
  assert.match((await engine.send("position gcg one.gcg\nshow")).at(-1), /\/6AT7\//);
});

test("a search is aborted, and the engine keeps its files, its options and its position", async () => {
  const engine = await Engine.create({ files: { "pets.txt": "cat\ndog\n" } });
  await engine.send("setoption name Lexicon value pets\nposition startpos\nrack ACTXYZW");
  const stop = new AbortController();
  await assert.rejects(engine.send("go sim movetime 900000", { signal: stop.signal, onLine: () => stop.abort() }), {
    name: "AbortError",
  });
  const lines = await engine.send("check 8G.CAT\ncheck 8G.ACT\nnonsense");
  assert.match(lines.join("\n"), /CAT legal score 10.*\n.*ACT is not in pets\ninfo string error unknown-command/);
  engine.close();
  await assert.rejects(engine.send("isready"), /closed/);
});
