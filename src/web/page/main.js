// Connects, and shows the activity that the address names.

import analyse from "./analyse.js";
import backwords from "./backwords.js";
import { overlay } from "./board.js";
import { banCommand } from "./candidates.js";
import { byId } from "./dom.js";
import { connect } from "./engine.js";
import letterpress from "./letterpress.js";
import play from "./play.js";
import review from "./review.js";
import { open, painters } from "./table.js";

/** @type {Record<string, Activity>} */
const ACTIVITIES = { analyse, play, review, letterpress, backwords };

const current = () => Object.keys(ACTIVITIES).find((name) => `#${name}` === location.hash) ?? "analyse";

/** @param {string[]} setup */
function show(setup) {
  const name = current();
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  document.body.ariaBusy = "true";
  byId("wait").hidden = name !== "backwords";
  void open(name, ACTIVITIES[name], setup);
}

// This painter comes first, because the others ask which activity is shown.
painters.unshift(() => {
  if (document.body.dataset.activity !== current()) overlay.placed = [];
  Object.assign(document.body, { ariaBusy: "false" }).dataset.activity = current();
  byId("wait").hidden = true;
  for (const part of document.querySelectorAll("[data-for]"))
    part.classList.toggle("absent", !part.getAttribute("data-for")?.includes(current()));
});
onhashchange = () => show([]);
connect((isOpen) => {
  byId("lost").hidden = isOpen;
  byId("table").inert = !isOpen;
  if (isOpen) show([banCommand()]);
});
