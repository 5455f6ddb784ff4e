// Modules and workers in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

export const compile = async () => WebAssembly.compile(await readFile(new URL("./cazique_bg.wasm", import.meta.url)));

/** @returns {Thread} */
export function spawn() {
  // Flags such as --input-type are for the main script alone.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  const forget = () => worker.removeAllListeners("message").removeAllListeners("error");
  return {
    ask(message, hear, fail) {
      worker.on("message", hear).on("error", fail).ref();
      worker.postMessage(message);
    },
    rest: () => forget().unref(),
    end: () => void forget().terminate(),
  };
}
