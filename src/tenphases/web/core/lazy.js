import { about, Refusal } from "./api.js";
import { say } from "./words.js";

/**
 * Return the result of a dynamic `import()`, or reload the page if the import fails. An upgraded
 * server no longer has this release's files, and a browser remembers a failed import, so only a
 * reload helps. Throw instead if the server is unreachable or the reload has been tried.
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
