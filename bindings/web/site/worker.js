// A desk in a worker. Each request brings the files that have changed, and takes back those that it changed.

import { Desk, initSync } from "./cazique.js";
import { changed, files, listener } from "./host.js";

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
  const written = [...changed].map((path) => [path, files.get(path)]);
  changed.clear();
  postMessage({ answer, written });
};
