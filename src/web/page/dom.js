// Describes the page as plain objects, and changes the real one to match. Text is only ever text.

const SVG = "http://www.w3.org/2000/svg";
/** Set as properties, and only when the description changes, so that typing is never overwritten. */
const LIVE = ["value", "checked"];

/** @type {WeakMap<Node, VNode>} */
const described = new WeakMap();

/**
 * An element such as `button.main#play`. An object that comes first holds its attributes, its
 * handlers (`onclick`), its CSS `vars`, and a `key` that tells it from another in the same place.
 * @param {string} selector
 * @param {(Record<string, any> | Child)[]} rest
 * @returns {VNode}
 */
export function h(selector, ...rest) {
  const [name, id] = selector.split("#");
  const [tag, ...classes] = name.split(".");
  const first = rest[0];
  const hasProps = first && typeof first === "object" && !Array.isArray(first) && !("tag" in first);
  /** @type {Record<string, any>} */
  const props = { id, ...(hasProps ? first : {}) };
  const switched = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
  props.class = [...classes, ...switched].join(" ") || undefined;
  const children = /** @type {any[]} */ (rest.slice(hasProps ? 1 : 0)).flat(Infinity);
  // What is left out keeps its place, so that the elements after it keep theirs.
  const shown = (/** @type {any} */ child) => (child?.tag ? child : child || child === 0 ? String(child) : "");
  return { tag, props, children: children.map(shown) };
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, any>} old
 * @param {Record<string, any>} props
 */
function setProps(element, old, props) {
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (value === old[name] || name === "key") continue;
    if (name === "vars") {
      for (const key in { ...old.vars, ...value }) element.style.setProperty(`--${key}`, value?.[key] ?? "");
    } else if (name.startsWith("on") || LIVE.includes(name)) {
      Object.assign(element, { [name]: value ?? null });
    } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
}

/**
 * @param {Element} parent
 * @param {(VNode | string)[]} children
 */
export function patch(parent, children) {
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    const put = (/** @type {Node} */ node) => (old ? parent.replaceChild(node, old) : parent.append(node));
    if (typeof child === "string") {
      if (!(old instanceof Text)) put(new Text(child));
      else if (old.data !== child) old.data = child;
      return;
    }
    const before = old && described.get(old);
    const isSame = before?.tag === child.tag && before.props.key === child.props.key;
    const isDrawing = child.tag === "svg" || parent.namespaceURI === SVG;
    const make = () => (isDrawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag));
    const element = /** @type {HTMLElement} */ (isSame ? old : make());
    patch(element, child.children);
    setProps(element, isSame ? before.props : {}, child.props);
    described.set(element, child);
    if (!isSame) put(element);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  more: "M5 12h.01M12 12h.01M19 12h.01",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  shuffle: "M3 7h3l11 10h4M3 17h3l11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  "zoom-in": "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-6-6M10 7v6M7 10h6",
  "zoom-out": "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-6-6M7 10h6",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  across: "M4 12h16M14 6l6 6-6 6",
  down: "M12 4v16M6 14l6 6 6-6",
  hide: "M5 9l7 7 7-7",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [props]
 */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [props]
 */
export const iconButton = (name, label, onclick, props) =>
  h("button.bare.square-button", { type: "button", onclick, "aria-label": label, title: label, ...props }, icon(name));

/** @param {string} selector */
export const focusOn = (selector) =>
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({ preventScroll: true });
