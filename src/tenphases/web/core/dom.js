/**
 * A small virtual DOM. Screens describe their elements with `h`, and `render` changes only what
 * differs. Elements are kept across updates, so focus, scrolling and a touch on a card survive
 * them. Text is never parsed as HTML.
 *
 * @typedef {{tag: string, props: Record<string, any>, children: (VNode | string)[]}} VNode
 * @typedef {VNode | string | number | false | null | undefined | Children} Child
 * @typedef {ReadonlyArray<Child>} Children
 */

import { attempt } from "./redraw.js";

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const ONE_AT_A_TIME = ["onclick", "onsubmit"];

/** @type {WeakMap<Node, VNode>} */
const described = new WeakMap();
/** @type {WeakSet<Node>} */
const busy = new WeakSet();

/**
 * Return a description of an element, for `render` to create or update.
 * @param {string} selector A tag with its fixed classes, like `button.card`.
 * @param {Record<string, any> | null} [props] Attributes, `on…` handlers, `key`, `class` as
 *   `{name: whether}` and `style` as `{property: value}`.
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  for (const [name, on] of Object.entries(props?.class ?? {})) if (on) classes.push(name);
  return { tag, props: { ...props, class: classes.join(" ") || null }, children: flat(children) };
}

/**
 * @param {Children} children
 * @returns {(VNode | string)[]}
 */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    if (child === false || child === null || child === undefined || child === "") return [];
    return typeof child === "object" ? /** @type {VNode} */ (child) : String(child);
  });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = flat(children).map((child) => {
    const place = spare.findIndex((node) => isSame(node, child));
    return patch(place < 0 ? create(parent, child) : spare.splice(place, 1)[0], child);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    const there = parent.childNodes[place];
    if (there !== node) parent.insertBefore(node, there ?? null);
  });
}

/**
 * @param {Node} node
 * @param {VNode | string} child
 */
function isSame(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = described.get(node);
  return old?.tag === child.tag && identity(old) === identity(child);
}

/** @param {VNode} node */
function identity({ props }) {
  return props.key ?? props.class?.split(" ")[0];
}

/**
 * @param {Element} parent
 * @param {VNode | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {any} node
 * @param {VNode | string} child
 * @returns {Node}
 */
function patch(node, child) {
  if (typeof child === "string") {
    if (node.data !== child) node.data = child;
    return node;
  }
  const old = described.get(node)?.props ?? {};
  described.set(node, child);
  for (const name of Object.keys({ ...old, ...child.props })) {
    if (old[name] !== child.props[name]) assign(node, name, child.props[name], old[name]);
  }
  render(node, child.children);
  // After the children, because a select needs its options first.
  for (const name of LIVE_PROPERTIES) {
    const value = child.props[name];
    if (value !== undefined && String(node[name]) !== String(value)) node[name] = value;
  }
  return node;
}

/**
 * @param {any} node
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function assign(node, name, value, old) {
  if (name === "key" || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith("on")) {
    const handle = ONE_AT_A_TIME.includes(name) ? unlessBusy(node, value) : value;
    node[name] = value ? (/** @type {Event} */ e) => void attempt(() => handle(e)) : null;
  } else if (name === "style") {
    // The Content-Security-Policy forbids the style attribute, but not this.
    for (const key of Object.keys({ ...old, ...value })) {
      node.style.setProperty(key, value?.[key] ?? "");
    }
  } else if (value === null || value === undefined) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    node.toggleAttribute(name, value);
  else node.setAttribute(name, value);
}

/**
 * Wrap an event handler so that it ignores events on `node` while an earlier call is still running.
 * A double tap then creates nothing twice.
 * @param {Node} node
 * @param {(event: Event) => unknown} action
 */
function unlessBusy(node, action) {
  return async (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    if (busy.has(node)) return;
    busy.add(node);
    try {
      await action(event);
    } finally {
      busy.delete(node);
    }
  };
}

/** @param {string} id The id of an element in index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
