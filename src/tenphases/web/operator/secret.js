/** The operator's secret, which comes in the link that the program opens and stays in this browser. */
import { cache } from "../phone/cache.js";

const IN_LINK = /^#operator=([\w.~%-]+)/;

/** Keep the secret from the address bar, if it is there. Return whether this browser has one. */
export function takeOperatorSecret() {
  // A link that is pasted into an open tab changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => IN_LINK.test(location.hash) && location.reload());
  const secret = IN_LINK.exec(location.hash)?.[1];
  if (secret) {
    cache.setItem("operator", secret);
    // Or it would be on show to the room, and in any link that is copied from here.
    history.replaceState(null, "", location.pathname + location.search);
  }
  return cache.getItem("operator") !== null;
}
