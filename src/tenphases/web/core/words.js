/**
 * Translated text. It uses the same message files as Python's `tenphases.text`, with `{name}`
 * placeholders and plural forms.
 */
import { Refusal } from "./api.js";

export const LANGUAGES = { en: "English", ru: "Русский" };

export let language = "en";

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};

/** @param {readonly string[]} wishes */
export function firstLanguage(wishes) {
  return wishes.map((tag) => tag.slice(0, 2).toLowerCase()).find((t) => t in LANGUAGES) ?? "en";
}

/** @param {string} chosen */
export async function loadLanguage(chosen) {
  const answer = await fetch(new URL(`../text/${chosen}.json`, import.meta.url)).catch((error) => {
    throw Object.keys(messages).length ? new Refusal({ message: say("page.no_answer") }) : error;
  });
  // Only an old release's files go missing.
  if (answer.status === 404 && Object.keys(messages).length) location.reload();
  messages = await answer.json();
  language = chosen;
  document.documentElement.lang = chosen;
}

/**
 * Return the message for `key` in the current language, with its placeholders filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values] `count` chooses the plural form.
 */
export function say(key, values = {}) {
  const message = messages[key];
  if (message === undefined) throw new Error(`No words for ${key}`);
  const template =
    typeof message === "string"
      ? message
      : message[new Intl.PluralRules(language).select(Number(values.count))];
  // A line never begins with a dash.
  const bound = template.replaceAll(" —", "\u00a0—");
  return bound.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {string[]} names
 * @param {Intl.ListFormatType} [type]
 */
export function listOf(names, type) {
  return new Intl.ListFormat(language, { type }).format(names);
}

/** @param {number} value */
export function decimal(value) {
  return value.toLocaleString(language, { maximumFractionDigits: 1 });
}
