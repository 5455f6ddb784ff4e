// The guards of `cazique serve`, and the protocol at /ws.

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
    for (const path of ["/ws", "/desk"]) {
      assert.equal(await status(path, { ...upgrade, Origin: "http://other.test" }), 403);
      assert.equal(await status(path, upgrade), 403);
      assert.equal(await status(path, { ...upgrade, Origin: server.address.slice(0, -1) }), 101);
    }

    const [club, rules, words] = [
      "tests/samples/club.gcg",
      "tests/samples/pocket-v1.toml",
      "dictionaries/english.txt",
    ].map(inProject);
    const refused = [
      `position gcg ${club}`,
      `setoption name Game value ${rules}`,
      `setoption name Lexicon value ${words}`,
      `setoption name DataPath value ${server.home}`,
      `position cgp 7/7/7/7/7/7/7 / 0/0 0 game ${rules};`,
      `game load ${JSON.stringify(JSON.stringify({ version: 1, game: rules }))}`,
      "game save ../outside",
      "setoption name Threads value 200",
      "setoption name EndgameHash value 60000",
      "go threads 200",
    ];
    const outcomes = await page.evaluate(async (refused) => {
      const open = () =>
        new Promise((done) =>
          Object.assign(new WebSocket(`ws://${location.host}/ws`), {
            onopen: ({ target }) => done(target),
            onerror: () => done(),
          }),
        );
      // The page has one seat, and each of the others is had as soon as an earlier holder has let go.
      const sockets = [];
      while (sockets.length < 7) sockets.push(...[await open()].filter(Boolean));
      const isFull = !(await open());
      const errors = [];
      for (const command of refused) {
        const lines = [];
        sockets[0].send(`position startpos\nrack AB\n${command}\nlexicons`);
        await new Promise((done) => {
          sockets[0].onmessage = ({ data }) => (data.startsWith("info lexicons") ? done() : lines.push(data));
        });
        errors.push(lines.find((line) => line.startsWith("info string error")));
      }
      // A seat is free again only once its search has stopped.
      sockets[0].send("position startpos\nrack AEINRST\ngo movetime 900000");
      await new Promise((done) => (sockets[0].onmessage = done));
      sockets[0].close();
      while (!(await open()));
      sockets[1].send("x".repeat(2 << 20));
      await new Promise((done) => (sockets[1].onclose = done));
      return { errors, isFull };
    }, refused);
    refused.forEach((command, at) => assert.ok(outcomes.errors[at], command));
    assert.ok(outcomes.isFull);
  },
);
