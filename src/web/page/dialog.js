// The one dialog that can be open, and the fields of its forms.

import { redraw } from "./app.js";
import { Refusal } from "./desk.js";
import { button, h, iconButton } from "./dom.js";

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => Child} body
 * @property {[label: string, work: () => unknown]} [submit] a refusal is shown beside the form, which stays
 */

/** @type {(Dialog & {key: number, problem?: string, isBusy?: boolean}) | undefined} */
let dialog;
let count = 0;

export const isDialogOpen = () => dialog !== undefined;

/** @param {Dialog} next */
export function openDialog(next) {
  dialog = { ...next, key: ++count };
  redraw();
}

export function closeDialog() {
  dialog = undefined;
  // Closing it before it is removed gives the focus back to where that was.
  document.querySelector("dialog")?.close();
  redraw();
}

/**
 * Does some work for the open dialog, and returns whether it was accepted.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  const own = dialog;
  if (!own || own.isBusy) return false;
  [own.isBusy, own.problem] = [true, undefined];
  redraw();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    own.problem = error.message;
  } finally {
    own.isBusy = false;
    redraw();
  }
  return own.problem === undefined;
}

export function dialogView() {
  const own = dialog;
  if (!own) return undefined;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (own.submit && (await attempt(own.submit[1])) && dialog === own) closeDialog();
  };
  const onclose = () => dialog === own && closeDialog();
  const onmousedown = (/** @type {Event} */ event) => event.target === event.currentTarget && onclose();
  return h(
    "dialog",
    { key: own.key, "aria-labelledby": "dialog-title", onclose, onmousedown },
    h(
      "form",
      { onsubmit, "aria-busy": Boolean(own.isBusy) },
      h("div.dialog-head", h("h2#dialog-title", own.title), iconButton("close", "Close", closeDialog)),
      h("div.dialog-body", own.body()),
      own.problem && h("p.problem", { role: "alert" }, own.problem),
      own.submit && h("button.main.submit", { disabled: own.isBusy }, own.submit[0]),
    ),
  );
}

/** Called after each drawing. */
export function showDialog() {
  const element = document.querySelector("dialog");
  if (dialog && element && !element.open) element.showModal();
}

/**
 * A list of things to do. Each closes the menu first.
 * @param {([label: string, work: () => unknown] | false | undefined)[]} items
 */
export function menu(items) {
  const item = (/** @type {[string, () => unknown]} */ [label, work]) =>
    button(label, () => {
      closeDialog();
      work();
    });
  return h(
    "div.menu",
    items.map((entry) => entry && item(entry)),
  );
}

/**
 * @template T
 * @param {string} label
 * @param {T} draft
 * @param {keyof T} name
 * @param {Record<string, any>} [props] with `rows`, it has several lines
 */
export function textField(label, draft, name, props = {}) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    Object.assign(/** @type {object} */ (draft), { [name]: target.value });
    redraw();
  };
  const input = h(props.rows ? "textarea" : "input", {
    value: draft[name],
    oninput,
    autocomplete: "off",
    spellcheck: "false",
    ...props,
  });
  return h("label.field", { key: name }, h("span", label), input);
}

/**
 * @template T
 * @param {string} label
 * @param {T} draft
 * @param {keyof T} name
 * @param {[value: unknown, label: string][]} options
 * @param {{isOpen?: boolean, changed?: () => void}} [how] with `isOpen` all the options are in view
 */
export function choiceField(label, draft, name, options, { isOpen, changed } = {}) {
  const choose = (/** @type {number} */ at) => {
    Object.assign(/** @type {object} */ (draft), { [name]: options[at][0] });
    changed?.();
    redraw();
  };
  const chosen = options.findIndex(([value]) => value === draft[name]);
  if (isOpen) {
    const radio = (/** @type {[unknown, string]} */ [, text], /** @type {number} */ at) =>
      h(
        "label",
        h("input", { type: "radio", name, checked: at === chosen, onchange: () => choose(at) }),
        h("span", text),
      );
    return h("fieldset.field", { key: name }, h("legend", label), h("div.choices", options.map(radio)));
  }
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.selectedIndex);
  const select = h(
    "select",
    { value: String(chosen), onchange },
    options.map(([, text], at) => h("option", { value: String(at) }, text)),
  );
  return h("label.field", { key: name }, h("span", label), select);
}

/**
 * @param {string} label
 * @param {boolean | undefined} checked
 * @param {(isOn: boolean) => unknown} changed
 */
export function switchField(label, checked, changed) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    changed(target.checked);
    redraw();
  };
  return h("label.switch", h("input", { type: "checkbox", checked: Boolean(checked), onchange }), label);
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} chosen
 */
export function fileField(label, chosen) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    if (file) chosen(file);
    target.value = "";
    redraw();
  };
  return h("label.button.file", label, h("input", { type: "file", onchange }));
}

/**
 * A whole number as people type it, or a refusal.
 * @param {string} text
 */
export function wholeNumber(text) {
  const plain = text.trim().replace("−", "-");
  if (!/^[-+]?\d{1,8}$/.test(plain)) throw new Refusal("refused", `“${text}” is not a whole number.`);
  return Number(plain);
}
