// The worker's side of an engine.

import { Protocol, initSync } from "./cazique.js";
import { changed, files, listener } from "./host.js";

/** @type {Protocol | undefined} */
let engine;

/**
 * The first message also brings the module, its files, and any commands that an earlier worker had.
 * @param {{commands: string, module: WebAssembly.Module, files: Record<string, string | Uint8Array>, history: string}} message
 * @param {(text: string | null) => void} say gets null once all is done
 */
export function obey(message, say) {
  if (!engine) {
    initSync({ module: message.module });
    for (const [name, content] of Object.entries(message.files)) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      // An option looks in the data folder, and `position gcg` takes a path from the root.
      files.set(`/data/${name}`, bytes).set(`/${name}`, bytes);
    }
    engine = Protocol.create();
    engine.send(message.history);
  }
  listener.hear = say;
  engine.send(message.commands);
  // An index is in the module's memory already, and nothing would read it from here.
  for (const path of changed) if (path.startsWith("/cache/")) files.delete(path);
  changed.clear();
  say(null);
}
