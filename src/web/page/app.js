// What every screen shares: the state of the whole page, redrawing it, and short messages.

const TOAST_MS = 7000;

export const app = {
  /** @type {Home | undefined} */
  home: undefined,
  /** @type {{text: string, isError?: boolean, action?: [string, () => unknown]} | undefined} */
  toast: undefined,
  /** Why nothing can be done just now. */
  trouble: "",
  warning: "",
  /** Long work that the engine is doing. @type {{task: string, done: number} | undefined} */
  task: undefined,
  draw() {},
};

let isDue = false;

/** Draws the page again once the code that is running has finished. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    app.draw();
  });
}

let timer = 0;

/**
 * @param {string} text
 * @param {{isError?: boolean, action?: [string, () => unknown]}} [options]
 */
export function toast(text, options) {
  app.toast = text ? { text, ...options } : undefined;
  clearTimeout(timer);
  if (text) timer = window.setTimeout(() => toast(""), TOAST_MS + 40 * text.length);
  redraw();
}

/** @param {string} route */
export const navigate = (route) => void (location.hash = `#/${route}`);
