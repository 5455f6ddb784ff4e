// The rack, whose tiles are tapped or dragged, and the word that is spelt from it in Backwords.

import { redraw } from "./app.js";
import { squareOf, tile } from "./board.js";
import { button, h, iconButton } from "./dom.js";
import { clear, editRack, entry, mayEditRack, moveOnRack, shuffle, tapRack, usedPlaces } from "./entry.js";
import { lettersOf, whose } from "./phrases.js";
import { scene } from "./table.js";

/** A press that moves less than this is a tap. */
const SLACK_PX = 8;

/** @type {{at: number, startX: number, startY: number, x: number, y: number, hasMoved: boolean} | undefined} */
let drag;
let dropped = -Infinity;

/** @param {number} at */
const handlers = (at) => ({
  onpointerdown(/** @type {PointerEvent} */ { clientX, clientY, pointerId, currentTarget }) {
    if (entry.target !== "board" || scene().family !== "crossword") return;
    drag = { at, startX: clientX, startY: clientY, x: 0, y: 0, hasMoved: false };
    /** @type {Element} */ (currentTarget).setPointerCapture(pointerId);
  },
  onpointermove(/** @type {PointerEvent} */ { clientX, clientY }) {
    if (!drag) return;
    [drag.x, drag.y] = [clientX - drag.startX, clientY - drag.startY];
    drag.hasMoved ||= Math.hypot(drag.x, drag.y) > SLACK_PX;
    if (drag.hasMoved) redraw();
  },
  onpointercancel() {
    drag = undefined;
    redraw();
  },
  onpointerup(/** @type {PointerEvent} */ { clientX, clientY, currentTarget, timeStamp }) {
    const hasMoved = drag?.hasMoved;
    drag = undefined;
    if (!hasMoved) return;
    dropped = timeStamp;
    const under = document
      .elementsFromPoint(clientX, clientY)
      .filter((element) => !(/** @type {Element} */ (currentTarget).contains(element)));
    const square = under.map(squareOf).find(Boolean);
    const place = under.map((element) => element.getAttribute("data-place")).find(Boolean);
    if (square) tapRack(at, square);
    else if (place) moveOnRack(at, Number(place));
    redraw();
  },
  // A drop is followed by a click, which is no tap.
  onclick: (/** @type {MouseEvent} */ { timeStamp }) => timeStamp - dropped > 50 && tapRack(at),
});

export function rackView() {
  const { held, viewer, family, rack_size } = scene();
  const [used, isEditing] = [usedPlaces(), entry.target === "rack"];
  const tiles = entry.rack.map((face, at) => {
    const moved = drag?.at === at && drag.hasMoved ? drag : undefined;
    const isUsed = used.includes(at);
    return tile(face, "button", {
      ...handlers(at),
      type: "button",
      "data-place": at,
      "aria-label": `${isEditing ? "Remove " : ""}${lettersOf(face.label) || "Blank"}`,
      "aria-pressed": isEditing ? undefined : isUsed,
      class: {
        used: isUsed && entry.target !== "exchange",
        picked: isUsed && entry.target === "exchange",
        dragged: moved,
      },
      vars: moved && { x: `${moved.x}px`, y: `${moved.y}px` },
    });
  });
  const gap = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    mayEditRack()
      ? button("", editRack, { class: { gap: true, next: isEditing && at === 0 }, "aria-label": "Add a tile" })
      : h("span.gap");
  const gaps = Array.from({ length: (family === "backwords" ? rack_size : held[viewer]) - tiles.length }, gap);
  const tool = mayEditRack()
    ? iconButton("edit", "Change the rack", isEditing ? clear : editRack, { "aria-pressed": isEditing })
    : iconButton("shuffle", "Shuffle", shuffle);
  return h(
    `div.rack.${family}`,
    { role: "group", "aria-label": `${whose(scene(), viewer)} rack`, class: { editing: isEditing } },
    h("div.tiles", tiles, gaps),
    tool,
  );
}

/** In Backwords, the word so far, over what each of its letters is multiplied by. */
export function wordView() {
  const { rack_size, unseen } = scene();
  const faceOf = (/** @type {string} */ label) =>
    entry.rack.find((face) => face.label === label) ?? { label, value: 0 };
  const faces = entry.chosen ? [...entry.chosen.word].map(faceOf) : entry.picked.map((at) => entry.rack[at]);
  const slot = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    h("div.slot", faces[at] ? tile(faces[at]) : h("span.gap"), h("small", `×${2 ** at}`));
  const left = unseen.reduce((sum, [, count]) => sum + count, 0);
  return h(
    "div.spelling",
    h(
      "div.slots",
      { role: "img", "aria-label": `The word so far: ${faces.map((face) => face.label).join("")}` },
      Array.from({ length: rack_size }, slot),
    ),
    h("p.faint", `${left} in the bag`),
  );
}
