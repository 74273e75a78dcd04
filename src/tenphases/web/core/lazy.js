import { about, Refusal } from "./api.js";
import { say } from "./words.js";

/**
 * A part of the page that is loaded when first wanted. An upgraded server no longer has the files
 * of this release, and a browser remembers a failed import, so only a reload helps.
 * @template T
 * @param {Promise<T>} importing
 * @returns {Promise<T>}
 */
export function lazily(importing) {
  return importing.catch(async () => {
    await about(); // with no network, a reload would lose the page
    const { release } = document.documentElement.dataset;
    if (history.state?.reloadedFrom === release)
      throw new Refusal({ message: say("page.no_answer") });
    history.replaceState({ ...history.state, reloadedFrom: release }, "");
    location.reload();
    return new Promise(() => {});
  });
}
