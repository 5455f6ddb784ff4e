// The second tap of a double tap must not land on a control that the first one brought there.

const DOUBLE_TAP_MS = 450;
const CONTROLS = "button, a, label, summary, [role=grid]";

let stop = () => {};

/** For a moment after each tap, a new control at that point ignores pointers. */
export function guardSecondTaps() {
  addEventListener("click", guard, true);
}

function guard({ target, clientX, clientY, detail }: MouseEvent) {
  const tapped = target instanceof Element && target.closest(CONTROLS);
  // A click that a key made has no place.
  if (!tapped || detail === 0) return;
  stop();
  const shielded: Element[] = [];
  const observer = new MutationObserver(() => {
    const under = document.elementFromPoint(clientX, clientY);
    const control = under?.matches("dialog") ? under : under?.closest(CONTROLS);
    if (!control || control === tapped) return;
    control.setAttribute("data-settling", "");
    shielded.push(control);
  });
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
  const timer = setTimeout(() => stop(), DOUBLE_TAP_MS);
  stop = () => {
    clearTimeout(timer);
    observer.disconnect();
    shielded.forEach((control) => control.removeAttribute("data-settling"));
  };
}
