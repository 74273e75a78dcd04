/** @import {Child} from "../core/dom.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { isLargePrint } from "../core/print.js";
import { closeSheet } from "../core/sheet.js";
import { LANGUAGES, language, loadLanguage, say } from "../core/words.js";
import { LEVELS } from "../engine.js";
import { own } from "../phone/own.js";
import { iconButton } from "./icons.js";

/**
 * @param {"primary" | "plain" | "danger" | "quiet"} style
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} [props]
 */
export function button(style, label, action, props) {
  const onclick = () => action();
  return h(`button.button.${style}`, { type: "button", onclick, ...props }, label);
}

/**
 * Return a button for one row of a list. A screen reader reads the row's `name` after the label.
 * @param {string} name
 * @param {"plain" | "danger"} style
 * @param {string} label
 * @param {() => unknown} action
 */
export function buttonBeside(name, style, label, action) {
  return button(style, label, action, { key: label, "aria-label": `${label}: ${name}` });
}

/**
 * Return a control that downloads the result of `operation`. It is an ordinary link if the backend
 * has a URL for the file, since a messenger's built-in browser can save files in no other way.
 * @param {string} label
 * @param {"save_record" | "export_workbook"} operation
 * @param {object} request
 */
export function downloadButton(label, operation, request) {
  const way = backend.download(operation, request);
  if (typeof way !== "string") return button("plain", label, way);
  return h("a.button.plain", { href: way, download: "" }, label);
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} open
 */
export function fileButton(label, open) {
  const onchange = async (/** @type {any} */ { target }) => {
    const [file] = target.files;
    if (file) await open(file);
    target.value = "";
  };
  return h("label.button.plain", null, label, h("input.unseen", { type: "file", onchange }));
}

/**
 * Return a labelled row of buttons, one for each option, with the chosen one pressed.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} options
 * @param {T} chosen
 * @param {((value: T) => unknown) | null} choose Null makes the control read-only.
 */
export function segments(label, options, chosen, choose) {
  const buttons = options.map(([value, text]) => {
    const state = { "aria-pressed": value === chosen, disabled: !choose };
    return h("button", { type: "button", ...state, onclick: () => choose?.(value) }, text);
  });
  return h(
    "div.field",
    { key: label, role: "group", "aria-label": label },
    h("span.label", { "aria-hidden": true }, label),
    h("div.segments", null, buttons),
  );
}

/**
 * Return a drop-down list of `[value, text]` options.
 * @param {string} label
 * @param {[string, string][]} options
 * @param {string} value
 * @param {((value: string) => unknown) | null} choose Null makes the list read-only.
 */
export function select(label, options, value, choose) {
  const onchange = (/** @type {any} */ event) => choose?.(event.target.value);
  const items = options.map(([key, text]) => h("option", { key, value: key }, text));
  return h("select", { "aria-label": label, value, onchange, disabled: !choose }, items);
}

/**
 * Return `control` with a visible label above it. The control must have its own accessible name.
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("div.field", { key: label }, h("span.label", { "aria-hidden": true }, label), control);
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {((checked: boolean) => unknown) | null} change
 */
export function toggle(label, checked, change) {
  const onchange = () => change?.(!checked);
  const box = h("input", {
    type: "checkbox",
    role: "switch",
    checked,
    disabled: !change,
    onchange,
  });
  return h("label.toggle", null, h("span", null, label), box);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Record<string, unknown>} [props]
 */
export function textBox(label, value, change, props) {
  const oninput = (/** @type {any} */ event) => change(event.target.value);
  const named = { "aria-label": label, placeholder: label };
  return h("input.text-box", {
    type: "text",
    autocomplete: "off",
    ...named,
    value,
    oninput,
    ...props,
  });
}

/**
 * Return a form of one text box and a submit button. Enter also submits it.
 * @param {Child} box
 * @param {string} label
 * @param {() => unknown} submit
 * @param {string} [style]
 */
export function oneLineForm(box, label, submit, style = "primary") {
  const go = h(`button.button.${style}`, { type: "submit" }, label);
  return h("form.one-line", { onsubmit: () => submit() }, box, go);
}

/** Return the text box for the user's name. The name is stored, and shared by every screen. */
export function myNameBox() {
  const remember = (/** @type {string} */ name) => own.set("name", name);
  return textBox(say("page.your_name"), own.get("name") ?? "", remember, { dir: "auto" });
}

export function myName() {
  return own.get("name")?.trim() || say("page.default_name");
}

/** @param {"plain" | "quiet"} [style] */
export function languageSwitch(style = "quiet") {
  const all = Object.entries(LANGUAGES);
  const [other, name] = all[(all.findIndex(([code]) => code === language) + 1) % all.length];
  const change = async () => {
    await loadLanguage(other);
    own.set("language", other);
    backend.push?.renew();
  };
  return button(style, name, change, { lang: other, key: "language" });
}

export function printSwitch() {
  return toggle(say("page.large_print"), isLargePrint(), (on) => own.set("large-print", on));
}

/**
 * Return a page's header: a back arrow, the title and the `tools`.
 * @param {string} title
 * @param {Child} tools
 * @param {{label: string, path: string}} [back] The back arrow's label and destination.
 */
export function pageHead(title, tools, back = { label: say("page.home"), path: "/" }) {
  const arrow = iconButton("back", back.label, () => navigate(back.path));
  return h("header.page-head", null, arrow, h("h1", null, title), tools);
}

/**
 * Return the screen for a table, pad or circle that cannot be opened, and close any sheet.
 * @param {string} text The heading.
 * @param {string} why The code of the backend's refusal.
 * @param {Child} [more] Shown under the heading: what the user can do about it.
 */
export function missingPage(text, why, more) {
  closeSheet(); // it was about what is now gone
  const words =
    why === "damaged" ? h("h1", null, say("refusal.damaged")) : [h("h1", null, text), more];
  const home = button("plain", say("page.home"), () => navigate("/"), { key: "home" });
  return h("main.page.message", null, h("section.panel", null, words, home));
}

/**
 * Return a list in which each row has a title, an optional description and one button.
 * @param {{key: string | number, title: string, about?: Child, label: string,
 *   act: () => unknown}[]} rows
 */
export function actionList(rows) {
  const items = rows.map(({ key, title, about, label, act }) =>
    h(
      "li",
      { key },
      h("div", null, h("b", null, h("bdi", null, title)), about && h("small", null, about)),
      buttonBeside(title, "plain", label, act),
    ),
  );
  return h("ul.action-list", null, items);
}

/** @param {boolean} isLinked */
export function waitingPage(isLinked) {
  const waiting = backend.reachesOtherDevices ? "page.connecting" : "page.loading";
  return h("main.waiting", null, h("h1", null, isLinked ? say(waiting) : linkDownLine()));
}

export function linkDownLine() {
  return say(backend.hasTunnel ? "page.link_down.tunnel.brief" : "page.link_down");
}

/**
 * Return the alert that the connection to the server is lost.
 * @param {string} [usual] The message's key. Behind a tunnel, whose address may have changed,
 *   another message is used.
 */
export function linkDownNote(usual = "page.link_down") {
  return h(
    "p.link-down",
    { role: "alert" },
    say(backend.hasTunnel ? "page.link_down.tunnel" : usual),
  );
}

/**
 * Return a player's name in a `<bdi>`, so that a right-to-left name doesn't reorder nearby text.
 * @param {string} name
 */
export function nameTag(name) {
  return h("bdi.name", null, name);
}

/**
 * Return the bots' levels with their names, for a `select` or `segments`.
 * @returns {[string, string][]}
 */
export function levelOptions() {
  return LEVELS.map((level) => [level, say(`page.level.${level}`)]);
}
