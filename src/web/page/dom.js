// Making and finding elements. Text only ever goes in as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} name a tag, with any classes after dots
 * @param {...(Node | string)} children
 */
export function make(name, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/**
 * @param {string} name
 * @param {string} text
 * @param {() => void} action
 * @param {string} [label] what it is called, where the text does not say
 */
export function button(name, text, action, label) {
  const element = make(name, text);
  element.onclick = (event) => (event.stopPropagation(), action());
  if (label) element.title = element.ariaLabel = label;
  return element;
}

/**
 * Replaces an element's children, and keeps the focus on the one with the same name.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function fill(id, children) {
  const parent = byId(id);
  /** @param {Element} element */
  const name = (element) => element.ariaLabel ?? element.textContent;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...children);
  if (focused) [...parent.querySelectorAll("button")].find((other) => name(other) === name(focused))?.focus();
}

/**
 * Shows a value, unless the player is typing there.
 * @param {string} id
 * @param {string | number} value
 */
export function setField(id, value) {
  if (document.activeElement !== field(id)) field(id).value = String(value);
}

/** @param {Record<string, () => void>} actions by the id of a button */
export function onClick(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
}

/** @param {Record<string, unknown>} states by the id of a control */
export function enable(states) {
  for (const [id, state] of Object.entries(states)) field(id).disabled = !state;
}

/**
 * @param {string} text
 * @param {boolean} [isError]
 */
export function say(text, isError = false) {
  byId("message").textContent = text && text[0].toUpperCase() + text.slice(1);
  byId("message").classList.toggle("error", isError);
}

/** @param {number} chance */
export const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

/** @param {number} number */
export const signed = (number, digits = 0) => (number < 0 ? "" : "+") + number.toFixed(digits);
