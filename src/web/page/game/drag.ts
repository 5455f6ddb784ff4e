// Dragging a tile, by finger or mouse: from the rack or the board, to either.

import type { Square } from "../desk/types";

/** A press that moves less than this is a tap. */
const SLACK_PX = 8;

/** Where a tile was let go. With neither, it was somewhere else. */
export interface Drop {
  square?: Square;
  place?: number;
}

export function squareOf(target: unknown): Square | undefined {
  const data = target instanceof Element && target.closest<HTMLElement>(".cell")?.dataset;
  return data ? { row: Number(data.row), column: Number(data.column) } : undefined;
}

/** Follows a press on a tile. If it turns into a drag, a copy of the tile follows the pointer until it is dropped. */
export function startDrag(press: PointerEvent, tile: HTMLElement, dropped: (drop: Drop) => void) {
  if (press.button !== 0 || !press.isPrimary) return;
  const controller = new AbortController();
  const { signal } = controller;
  let ghost: HTMLElement | undefined;

  function move({ clientX, clientY }: PointerEvent) {
    if (!ghost && Math.hypot(clientX - press.clientX, clientY - press.clientY) <= SLACK_PX) return;
    if (!ghost) {
      ghost = Object.assign(document.createElement("span"), { className: "tile ghost", textContent: tile.textContent });
      tile.closest(".table")?.append(ghost);
      tile.dataset.lifted = "";
    }
    ghost.style.translate = `${clientX}px ${clientY}px`;
  }

  function end({ type, clientX, clientY }: PointerEvent) {
    controller.abort();
    if (!ghost) return;
    ghost.remove();
    delete tile.dataset.lifted;
    if (type === "pointercancel") return;
    // A mouse follows its drop with a click, which is no tap.
    const swallow = (click: Event) => click.stopPropagation();
    addEventListener("click", swallow, { capture: true, once: true });
    setTimeout(() => removeEventListener("click", swallow, true));
    const under = document.elementFromPoint(clientX, clientY);
    const place = under?.closest<HTMLElement>("[data-place]")?.dataset.place;
    dropped({ square: squareOf(under), place: place === undefined ? undefined : Number(place) });
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
