// The guards of `cazique serve`.

import assert from "node:assert/strict";
import { request } from "node:http";
import { inProject } from "./harness.js";
import { onPage } from "./visit.js";

onPage(
  "the server answers only its own page, within limits",
  ["server desktop"],
  async ({ page }, { host: server }) => {
    const upgrade = {
      Connection: "Upgrade",
      Upgrade: "websocket",
      "Sec-WebSocket-Version": "13",
      "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    };
    const status = (path, headers) =>
      new Promise((done) => {
        const sent = request({ host: "127.0.0.1", port: server.port, path, headers }, (response) =>
          done(response.resume().statusCode),
        );
        sent.on("upgrade", (response, socket) => done(socket.destroy() && response.statusCode)).end();
      });
    assert.equal(await status("/", { Host: `other.test:${server.port}` }), 403);
    assert.equal(await status("/desk", { ...upgrade, Origin: "http://other.test" }), 403);
    assert.equal(await status("/desk", upgrade), 403);
    assert.equal(await status("/desk", { ...upgrade, Origin: server.address.slice(0, -1) }), 101);

    // A page chooses data only by name, so each of these paths is refused.
    const [rules, words] = ["tests/samples/pocket-v1.toml", "dictionaries/english.txt"].map(inProject);
    const start = { ask: "new", kind: "scrabble", list: "english", way: "follow", players: ["A", "B"], me: 0 };
    const usual = { ...start, strength: 5, challenge_rule: "void" };
    const importing = (text) => ({ ask: "import", text, kind: "scrabble", list: "english" });
    const refused = [
      { ...usual, kind: rules },
      { ...usual, list: words },
      importing(`7/7/7/7/7/7/7 / 0/0 0 game ${rules};`),
      importing(JSON.stringify({ version: 1, game: rules })),
      { ask: "export", game: "../outside", format: "json" },
    ];
    const answers = await page.evaluate(
      async (requests) => {
        const socket = new WebSocket(`ws://${location.host}/desk`);
        await new Promise((done) => (socket.onopen = done));
        const answers = [];
        for (const request of requests) {
          socket.send(JSON.stringify({ ...request, id: 1 }));
          await new Promise((done) => {
            socket.onmessage = ({ data }) => JSON.parse(data).id === 1 && done(answers.push(JSON.parse(data)));
          });
        }
        socket.send("x".repeat(2 << 20));
        await new Promise((done) => (socket.onclose = done));
        return answers;
      },
      [usual, ...refused],
    );
    assert.ok(answers[0].result);
    refused.forEach((request, at) => assert.ok(answers[at + 1].error, JSON.stringify(request)));
  },
);
