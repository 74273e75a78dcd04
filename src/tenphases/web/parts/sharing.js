import { h } from "../core/dom.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button } from "./controls.js";

/**
 * Return a read-only box with a link or a text, and a button that shares it, or else copies it.
 * @param {string} label
 * @param {{url?: string, text?: string}} what
 */
export function shareBox(label, what) {
  const value = what.url ?? what.text ?? "";
  const tag = what.url ? "input" : "textarea";
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const pass = () => {
    if ("share" in navigator) return navigator.share(what).catch(() => {});
    // On home Wi-Fi the page is not a secure context, and has no Clipboard API.
    const box = [...document.querySelectorAll(tag)].filter((one) => one.value === value).at(-1);
    box?.select();
    box?.setSelectionRange(0, value.length); // iOS ignores select() alone
    notice(say(document.execCommand("copy") ? "page.copied" : "page.copy_by_hand"));
  };
  return h(
    "div.one-line",
    null,
    h(`${tag}.text-box`, {
      readonly: true,
      rows: what.url ? null : 3,
      value,
      "aria-label": label,
      onfocus,
    }),
    button("plain", say("share" in navigator ? "page.share" : "page.copy"), pass),
  );
}
