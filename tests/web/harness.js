// The two hosts of the page, each with data of its own, and the browsers that visit them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const program = process.env.CAZIQUE ?? inProject("target/debug/cazique");
export const which = (name) => execFileSync("which", [name]).toString().trim();

export const DEVICES = {
  phone: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1366, height: 800 } },
};

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium") });

/** `cazique serve`, with a home folder of its own. */
export class Server {
  home = mkdtempSync(join(tmpdir(), "cazique-"));
  data = join(this.home, "cazique");
  port = 0;

  async start() {
    const env = { HOME: this.home, XDG_DATA_HOME: this.home, CAZIQUE_CACHE: inProject("target/tmp") };
    this.process = spawn(program, ["serve", "--port", this.port, "--threads", "1"], { env });
    [this.address] = await once(createInterface(this.process.stdout), "line");
    this.port = new URL(this.address).port;
    return this;
  }

  /** With LIVE set, the page comes from the disk, so that a change to it needs no build of the program. */
  async prepare(context) {
    if (!process.env.LIVE) return;
    await context.grantPermissions(["local-network-access"]);
    await context.route(`${this.address}**`, (route) => {
      const name = new URL(route.request().url()).pathname.slice(1) || "index.html";
      return route.fulfill({ path: inProject(`src/web/page/${name.startsWith("page.") ? "dist" : "static"}/${name}`) });
    });
  }

  async stop() {
    this.process.kill();
    await once(this.process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.home, { recursive: true });
  }
}

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** What `bindings/web/build` wrote, on a plain static host, under a path that is not its root. */
export class Site {
  /** By name, text that is served in the place of a file. */
  overrides = {};

  constructor(folder = inProject("target/site")) {
    this.folder = folder;
  }

  async start() {
    this.server = createServer((request, response) => {
      const name = request.url.match(/^\/some\/path\/([\w.-]*)(\?.*)?$/)?.[1];
      const path = join(this.folder, name || "index.html");
      if (name === undefined || !(name in this.overrides || existsSync(path))) return response.writeHead(404).end();
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
      response.end(this.overrides[name || "index.html"] ?? readFileSync(path));
    });
    await once(this.server.listen(this.port ?? 0, "127.0.0.1"), "listening");
    this.port = this.server.address().port;
    this.address = `http://127.0.0.1:${this.port}/some/path/`;
    return this;
  }

  async prepare() {}

  async stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  remove = () => this.stop();
}
