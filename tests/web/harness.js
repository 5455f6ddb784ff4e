// A server with a home folder of its own, and Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

export class Server {
  home = mkdtempSync(join(tmpdir(), "cazique-"));
  port = 0;

  async start() {
    const env = { HOME: this.home, CAZIQUE_CACHE: inProject("target/tmp") };
    this.process = spawn(
      process.env.CAZIQUE ?? inProject("target/debug/cazique"),
      ["serve", "--port", this.port],
      { env },
    );
    [this.address] = await once(createInterface(this.process.stdout), "line");
    this.port = new URL(this.address).port;
    return this;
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
