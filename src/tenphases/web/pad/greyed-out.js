/** Disabling the controls of a score pad that need the server, while it cannot be reached. */
/** @import {Child, VNode} from "../core/dom.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";

const CONTROLS = ["button", "input", "select"];

/**
 * Return `parts` with every control in them disabled if `isGreyed`, or else unchanged.
 * @param {boolean} isGreyed
 * @param {Child} parts
 * @returns {Child}
 */
export function greyedOutIf(isGreyed, parts) {
  if (!isGreyed || !parts || typeof parts !== "object") return parts;
  if (Array.isArray(parts)) return parts.map((part) => greyedOutIf(true, part));
  const node = /** @type {VNode} */ (parts);
  const tag = node.tag === "a" ? "button" : node.tag; // a link cannot be disabled
  if (CONTROLS.includes(tag)) return { ...node, tag, props: { ...node.props, disabled: true } };
  return { ...node, children: /** @type {VNode[]} */ (greyedOutIf(true, node.children)) };
}

export function offlineNote() {
  return h("p.callout", { key: "offline", role: "status" }, say("page.pad.needs_link"));
}
