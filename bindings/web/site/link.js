// The way to the desk on the static site: two workers, so that no edit waits for a search.

import { open } from "./files.js";
import { SearchLane } from "./helpers.js";
import { Lane, compiled, heed } from "./lane.js";

/** @import { Link, Listener } from "../../../src/web/page/desk/transport" */

/**
 * @param {Listener} listener
 * @returns {Link}
 */
export function connect(listener) {
  const ready = Promise.all([open(), compiled]).then(
    ([isStored]) =>
      isStored ||
      listener.warn(
        "This browser does not let Cazique store anything, so your games last only while this page is open. Back them up in Settings.",
      ),
    () => {
      listener.trouble(
        "The engine cannot be loaded. Check your connection and reload; a browser from before 2023 cannot run it.",
      );
      return new Promise(() => {});
    },
  );
  heed(navigator.storage?.persisted?.(), listener);
  const [quick, search] = [new Lane(listener, ready), new SearchLane(listener, ready)];
  // What it fetches has arrived by now, so it is not fetched twice at once.
  void ready.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
  return {
    send: (request) => void (request.lane === "search" ? search : quick).ask(request).then(listener.hear),
    stopSearch: () => search.stop(),
    place: "in this browser, on this device",
  };
}
