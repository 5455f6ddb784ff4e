// Files that the user takes away.

import { ask } from "../desk/requests";
import type { Format } from "../desk/types";
import { library } from "./library";

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** In the user's own time zone. */
const today = () => new Date().toLocaleDateString("sv");

/** Saves a game under a name such as `2027-01-02 Ann v Bob.gcg`. */
export async function saveGame(game: string, title: string, format: Format) {
  const name = title
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .slice(0, 60);
  download(`${today()} ${name || "game"}.${format}`, await ask({ ask: "export", game, format }));
}

export async function saveBackup() {
  download(`cazique-${today()}.backup.json`, await ask({ ask: "backup" }));
  // A store that is full takes no note of the backup, which is made all the same.
  await library.prefer({ backed_up: Math.ceil(Date.now() / 1000) }).catch(() => {});
}
