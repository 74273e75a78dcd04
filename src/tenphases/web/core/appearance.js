/** The settings that change how every screen looks. */
import { own } from "../phone/own.js";
import { isLargePrint } from "./print.js";

/** Mark the page's root with the print, the card back and the felt that this person has chosen. */
export function followAppearance() {
  const root = document.documentElement;
  root.classList.toggle("large-print", isLargePrint());
  for (const kind of /** @type {const} */ (["card-back", "felt"])) {
    const [name, chosen] = [`data-${kind}`, own.get(kind)];
    if (!chosen) root.removeAttribute(name);
    else if (root.getAttribute(name) !== chosen) root.setAttribute(name, chosen);
  }
}
