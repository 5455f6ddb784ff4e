// A desk in a worker. Each request brings the files that have changed, and takes back those that it changed.

import { Desk, initSync } from "./cazique.js";
import { changed, files, listener } from "./host.js";

/** A file of this size or more is passed around as a Blob. */
const LARGE_BYTES = 256 << 10;

/** @type {Desk | undefined} */
let desk;
listener.hear = (report) => postMessage({ report });

/** @param {MessageEvent<{module: WebAssembly.Module, request: string, updates: Update[]}>} event */
onmessage = ({ data: { module, request, updates } }) => {
  for (const [path, content] of updates) {
    if (content) files.set(path, content);
    else files.delete(path);
  }
  if (!desk) initSync({ module });
  desk ??= Desk.create();
  const answer = desk.answer(request);
  const written = [...changed].map((path) => {
    const file = files.get(path);
    if (file instanceof Uint8Array && file.length >= LARGE_BYTES)
      files.set(path, new Blob([/** @type {BlobPart} */ (file)]));
    return [path, files.get(path)];
  });
  changed.clear();
  postMessage({ answer, written });
};
