/** @import {Child} from "../core/dom.js" */
import { h } from "../core/dom.js";
import { backOneSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { oneLineForm, textBox } from "./controls.js";

/**
 * Open a sheet that asks for a name and passes it to `save`. The sheet stays open, with what was
 * typed, if `save` throws or resolves to false.
 * @param {{title: string, name?: string, about?: string, action: string,
 *   more?: () => Child, other?: Child}} words
 * @param {(name: string) => Promise<unknown>} save
 */
export function askName({ title, name = "", about, action, more, other }, save) {
  const typed = { name };
  const change = (/** @type {string} */ text) => Object.assign(typed, { name: text });
  const submit = () => save(typed.name).then((saved) => saved === false || backOneSheet());
  openSheet(() => {
    const box = textBox(say("page.name"), typed.name, change, {
      dir: "auto",
      "data-first-focus": true,
    });
    return {
      title,
      body: [about && h("p", null, about), more?.(), oneLineForm(box, action, submit)],
      actions: other,
    };
  });
}

/**
 * @param {string} name
 * @param {(name: string) => Promise<unknown>} save
 */
export function rename(name, save) {
  askName({ title: say("page.new_name"), name, action: say("page.save") }, save);
}
