/** @import {Child} from "./dom.js" */
import { iconButton } from "../parts/icons.js";
import { byId, h, render } from "./dom.js";
import { catchBack } from "./navigation.js";
import { attempt, redraw } from "./redraw.js";
import { say } from "./words.js";

/**
 * The contents of the page's one modal dialog, which is called a sheet. It rises from the bottom on
 * a phone, and is a box in the middle on a desktop.
 * @typedef {{title: string, body?: Child, actions?: Child, onclose?: () => unknown,
 *   ignoresOutside?: boolean}} Sheet
 */

const STRAY_TAP_MS = 400;
const MOST_ACTIONS = 7;

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @type {{view: () => Sheet | null, onclose?: () => void, scrolled?: number}[]} */
const opened = [];
let shownTitle = "";

// A second Escape, or Android's Back, shuts the dialog even when another sheet lies beneath.
dialog.onclose = redraw;

/**
 * Open a sheet above any other. Each redraw calls `view` for its contents, and null closes it.
 * @param {() => Sheet | null} view
 * @param {() => void} [onclose]
 */
export function openSheet(view, onclose) {
  const beneath = opened.at(-1);
  if (beneath) beneath.scrolled ??= dialog.querySelector(".sheet-body")?.scrollTop;
  opened.push({ view, onclose });
  redraw();
}

/** Close every open sheet. `backOneSheet` closes only the top one. */
export function closeSheet() {
  while (opened.length) backOneSheet();
}

export function backOneSheet() {
  opened.pop()?.onclose?.();
}

/**
 * Show a sheet with a button for each choice, and resolve to the value of the one that is tapped.
 * @template T
 * @param {string} title
 * @param {{label: Child, value: T, style?: string}[]} choices
 * @param {Child} [body]
 * @returns {Promise<T | null>} Null if the sheet is closed with no choice.
 */
export function ask(title, choices, body) {
  return new Promise((resolve) => {
    const buttons = choices.map(({ label, value, style = "primary" }) => {
      const onclick = () => {
        resolve(value);
        backOneSheet();
      };
      return h(`button.button.${style}`, { type: "button", onclick }, label);
    });
    openSheet(
      // A long list of choices scrolls with the body.
      () =>
        buttons.length > MOST_ACTIONS
          ? { title, body: [body, h("div.menu", null, buttons)] }
          : { title, body, actions: buttons },
      () => resolve(null),
    );
  });
}

/**
 * @param {string} title
 * @param {string} yes
 * @param {Child} [body]
 */
export function confirmed(title, yes, body) {
  const no = { label: say("page.cancel"), value: false, style: "plain" };
  return ask(title, [no, { label: yes, value: true, style: "danger" }], body);
}

/**
 * Close the top sheet. If `hasWork`, first ask whether to discard the unsaved changes.
 * @param {boolean} hasWork
 */
export async function leaveIfSure(hasWork) {
  const choices = [
    { label: say("page.unsaved.drop"), value: true, style: "danger" },
    { label: say("page.unsaved.stay"), value: false, style: "primary" },
  ];
  if (!hasWork) return backOneSheet();
  if (await ask(say("page.unsaved"), choices)) backOneSheet();
}

function ignoreStrayTaps() {
  dialog.classList.add("arriving");
  setTimeout(() => dialog.classList.remove("arriving"), STRAY_TAP_MS);
}

/** @param {Sheet | null} pressing */
export function drawSheet(pressing) {
  let sheet = pressing;
  while (!sheet && opened.length) {
    sheet = opened[opened.length - 1].view();
    if (!sheet) backOneSheet();
  }
  if (!sheet) return hide();

  const { title, body, actions, onclose = backOneSheet, ignoresOutside } = sheet;
  const close = () => attempt(onclose);
  catchBack(onclose);
  dialog.oncancel = (event) => {
    event.preventDefault();
    close();
  };
  dialog.onclick = (event) => {
    const isStray = ignoresOutside || dialog.classList.contains("arriving");
    if (event.target === dialog && !isStray) close();
  };
  // It comes unasked, under a finger that was on its way to a card.
  if (pressing && shownTitle !== title) ignoreStrayTaps();
  const heading = h("h2", { id: "sheet-title", tabindex: -1 }, title);
  // Keyed, or a button that is waiting for an answer would become one of the question's own.
  render(
    byId("sheet-content"),
    h(
      "div.sheet-head",
      { key: `head ${title}` },
      heading,
      iconButton("close", say("page.close"), close),
    ),
    body ? h("div.sheet-body", { key: title, tabindex: 0 }, body) : null,
    actions ? h("div.sheet-actions", { key: `actions ${title}` }, actions) : null,
  );
  const top = opened.at(-1);
  if (!pressing && top?.scrolled !== undefined) {
    dialog.querySelector(".sheet-body")?.scrollTo(0, top.scrolled);
    top.scrolled = undefined;
  }
  if (!dialog.open) {
    // A modal dialog silences and covers everything outside it.
    dialog.append(byId("voice"));
    dialog.showModal();
  }
  if (shownTitle !== title || !dialog.contains(document.activeElement)) {
    const first = dialog.querySelector("[data-first-focus]") ?? byId("sheet-title");
    /** @type {HTMLElement} */ (first).focus();
  }
  shownTitle = title;
}

function hide() {
  if (!shownTitle) return;
  shownTitle = "";
  catchBack(null);
  dialog.close();
  document.body.append(byId("voice"));
  render(byId("sheet-content"));
}
